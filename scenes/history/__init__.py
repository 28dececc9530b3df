"""Looking back: the list of saved games, the viewer, and statistics."""
