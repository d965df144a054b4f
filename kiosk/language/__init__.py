"""Internal: words in, Requests out. Nothing else reads English."""
