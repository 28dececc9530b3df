"""Malilla's Hard and Expert bots: a policy learned by self-play, and a search over the deals that fit."""

from game.malilla.strong.levels import expert, hard

__all__ = ["expert", "hard"]
