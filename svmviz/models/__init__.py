"""Classifiers made of the solver: one machine, one-vs-one, and `SVC`."""
