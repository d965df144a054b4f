"""Internal: taking slips from the queue to a printer."""
