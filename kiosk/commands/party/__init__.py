"""Internal: several characters at one table."""
