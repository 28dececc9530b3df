"""Saved games: their format, the folder that holds them, and what can be counted from them."""
