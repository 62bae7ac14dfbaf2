"""The dual solver. Start reading at `problem.py`, then `smo.py`, then `solve.py`."""
