"""Internal: the hardware, each part failing alone."""
