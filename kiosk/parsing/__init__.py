"""Internal: the tools for reading a sentence. They know nothing of the game."""
