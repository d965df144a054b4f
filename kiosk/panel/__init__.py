"""Internal: what the buttons do, and what is on view."""
