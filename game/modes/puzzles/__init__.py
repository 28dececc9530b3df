"""Puzzles: the shipped ones, the mode that they are played in, and each person's progress."""
