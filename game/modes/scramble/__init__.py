"""Scramble as a way to play: its series, its handicaps and its line-ups."""
