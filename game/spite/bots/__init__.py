"""Spite & Malice's bots. The strong ones need numpy, which is slow to import, so they load on first use."""

from game.core.dial import Dial
from game.core.rules import Bot
from game.spite.bots import basic
from game.spite.view import View

DIAL = Dial(
    {700: 2.7, 800: 2.12, 900: 1.66, 1000: 1.32, 1100: 1.06, 1200: 0.84, 1300: 0.62, 1400: 0.38, 1500: 0}, expert=1550
)
"""Its margins are in pay-off cards."""


def load(level: str) -> Bot:
    """Return the bot that plays at that level."""
    if level in ("easy", "medium"):
        return basic.easy if level == "easy" else basic.medium
    from game.spite.bots import strong

    bots: dict[str, Bot] = {"dial": strong.dialled, "hard": strong.hard}
    return bots.get(level, strong.expert)


def appraiser(view: View) -> object:
    """Return what the review judges a decision in this view with."""
    from game.spite.bots.review import Appraiser

    return Appraiser(view)
