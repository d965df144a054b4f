"""Internal: a campaign's state and what play does to it."""
