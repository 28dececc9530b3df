"""How each game is presented."""
