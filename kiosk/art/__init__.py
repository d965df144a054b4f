"""Internal: type and drawings that the screen and the paper share."""
