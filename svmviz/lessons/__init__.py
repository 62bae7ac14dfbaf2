"""The lessons, as data. `step.py` says what a step holds, and `course.py` lists them."""
