"""Internal: the command table, its forms, and the Reply that each turn yields."""
