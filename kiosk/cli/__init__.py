"""Internal: the bound-kiosk command."""
