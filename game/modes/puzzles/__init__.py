"""Puzzles: the shipped ones, the mode that they are played in, and a person's own mistakes."""
