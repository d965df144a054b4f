"""Internal: the running kiosk, and the same game in a terminal."""
