from game.spite.bots import medium as expert
from game.spite.bots import medium as hard

__all__ = ["expert", "hard"]
