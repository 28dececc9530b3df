"""Reads the game aloud. None of it is loaded until speech is turned on."""
