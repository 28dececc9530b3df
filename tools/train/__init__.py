"""Self-play training of the strong bots' weights."""
