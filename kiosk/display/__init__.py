"""Internal: the screen, and what the buttons do on it."""
