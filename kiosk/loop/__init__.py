"""Internal: the main loop that joins the game to its devices."""
