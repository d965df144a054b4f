"""Internal: the commands, one module for each part of the game."""
