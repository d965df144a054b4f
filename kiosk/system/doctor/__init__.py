"""Internal: testing each device, and saying how to mend what is wrong."""
