"""Internal: drawing with pygame."""
