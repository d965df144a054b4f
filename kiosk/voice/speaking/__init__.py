"""Internal: turning the kiosk's lines into sound, and playing it."""
