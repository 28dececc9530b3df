"""Scramble as a way to play: its series and handicaps, and its lesson."""
