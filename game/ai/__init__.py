"""What the strong bots of every game share."""
