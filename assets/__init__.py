"""Internal: the words that ship with the kiosk."""
