"""Internal: slips as pictures or plain text."""
