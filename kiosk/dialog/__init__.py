"""Internal: the engine that runs commands as forms. It is handed the commands, and knows none."""
