"""Ways to reach the same optimum sooner. `descent.py` puts them together."""
