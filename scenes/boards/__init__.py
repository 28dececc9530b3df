"""How each game's piles and scores are shown."""
