"""The day's deal: its cards, the bots' marks, and each person's tries."""
