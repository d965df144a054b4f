"""Internal: hearing and speaking."""
