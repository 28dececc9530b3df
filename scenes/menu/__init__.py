"""The main menu, and the pages that start a game from it."""
