"""The hosts' Python halves. `bundle/` is built from the browser's source in `frontend/`."""
