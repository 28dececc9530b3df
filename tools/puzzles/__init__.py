"""Mines the puzzles in `seeds/puzzles/` from games between bots."""
