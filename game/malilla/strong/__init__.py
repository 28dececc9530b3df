from game.malilla.bots import medium as expert
from game.malilla.bots import medium as hard

__all__ = ["expert", "hard"]
