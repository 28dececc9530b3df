"""Spite & Malice's bots. The strong ones need numpy, which is slow to import, so they load on first use."""

from game.core.rules import Bot
from game.spite.bots import basic
from game.spite.view import View


def load(level: str) -> Bot:
    """Return the bot that plays at that level."""
    if level in ("easy", "medium"):
        return basic.easy if level == "easy" else basic.medium
    from game.spite.bots import strong

    return strong.hard if level == "hard" else strong.expert


def appraiser(view: View) -> object:
    """Return what the review judges a decision in this view with."""
    from game.spite.bots.review import Appraiser

    return Appraiser(view)
