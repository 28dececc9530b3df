"""Spite & Malice's Hard and Expert bots, which plan whole turns and judge them with a small learned network."""

from game.spite.strong.bots import expert, hard

__all__ = ["expert", "hard"]
