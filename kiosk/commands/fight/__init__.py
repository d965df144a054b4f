"""Internal: fights, from setting one up to healing afterwards."""
