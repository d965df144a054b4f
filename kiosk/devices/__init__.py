"""Internal: buttons, USB sticks, systemd and child processes."""
