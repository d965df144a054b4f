"""Internal: what only the GM may know."""
