"""Internal: a setting pack in play: its tracks, moves and prompts."""
