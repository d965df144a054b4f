"""Internal: everything that is kept, in one SQLite file."""
