"""Scramble on the screen: taking seats, the table that everyone plays on at once, its results and its replay."""
