"""Malilla's bots. The strong ones need numpy, which is slow to import, so they load on first use."""

from game.core.dial import Dial
from game.core.rules import Bot
from game.malilla.bots import basic
from game.malilla.view import View

DIAL = Dial({650: 6.6, 750: 4.9, 850: 3.7, 950: 2.75, 1050: 1.85, 1150: 0.95, 1250: 0}, expert=1310)
"""Its margins are in the points of a deal."""


def load(level: str) -> Bot:
    """Return the bot that plays at that level."""
    if level in ("easy", "medium"):
        return basic.easy if level == "easy" else basic.medium
    from game.malilla.bots import strong

    bots: dict[str, Bot] = {"dial": strong.dialled, "hard": strong.hard}
    return bots.get(level, strong.expert)


def appraiser(view: View) -> object:
    """Return what the review judges a decision in this view with."""
    from game.malilla.bots.review import Appraiser

    return Appraiser(view)
