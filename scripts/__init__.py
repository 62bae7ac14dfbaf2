"""Tools that drive the real app: shared by the browser tests and the benchmarks."""
