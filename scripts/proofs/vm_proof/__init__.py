"""The installed kiosk, proved in a virtual machine. See docs/figures.md."""
