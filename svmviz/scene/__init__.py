"""The Scene: the points and every setting as one immutable value, and its fit."""
