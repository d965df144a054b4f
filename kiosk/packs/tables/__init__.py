"""Internal: random tables, in the shapes that people publish them."""
