"""Models made of the solver: one machine, several for many classes, and the estimators."""
