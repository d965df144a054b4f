"""Internal: the child process that serves the phones' page. It holds no rule of the game."""
