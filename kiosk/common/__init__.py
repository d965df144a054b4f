"""Internal: what any part may use: settings, files, text, child processes and models."""
