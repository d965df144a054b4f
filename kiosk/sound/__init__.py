"""Internal: the frames and messages that listening and speech share."""
