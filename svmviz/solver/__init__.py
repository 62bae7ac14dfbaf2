"""The dual solver. Read `problem.py`, `smo.py` and `certificate.py`, in that order.

Those three are all of SMO. `solve.py` decides when to stop, and `fast/` only saves time.
"""
