"""The dual solver. Start reading at `problem.py`, then `smo.py`, `descent.py` and `solve.py`."""
