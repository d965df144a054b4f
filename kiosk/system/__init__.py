"""Internal: the machine: its switches, sticks, service and doctor."""
