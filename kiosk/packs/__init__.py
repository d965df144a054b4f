"""Internal: the players' own tables and lists, read from their files."""
