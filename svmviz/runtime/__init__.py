"""The server: each visitor's state, the job runner, the memory budget and the warm-up."""
