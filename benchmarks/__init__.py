"""Side-by-side timings. `make bench` runs them all; docs/benchmarks.md has the method."""
