"""Internal: the commands that steer the kiosk itself."""
