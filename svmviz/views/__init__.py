"""What each page shows for a Scene, as plain data for the browser to draw."""
