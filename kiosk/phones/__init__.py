"""Internal: what each phone may see and do. It runs on the main loop, and knows no HTTP."""
