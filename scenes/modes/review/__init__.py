"""The review of a game: its chart and costliest moves, and a table to try each of them again."""
