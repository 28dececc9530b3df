"""How a bot spends its time on the sudden clock. It goes only by what everyone can see, and never by its cards."""

from random import Random
from typing import NamedTuple

from game.core.rules import SuddenClock

SHORT_SHARE = 0.2
"""A bot is short of time when less than this share of its bank is left."""
HURRIED_LOSS = 200
"""The rating points by which it then plays worse."""

_UNHURRIED_SHARE = 0.4
"""With less than this share of its bank, a bot moves the faster the less it has."""
_FASTEST = 0.55
"""The share of its usual time that it needs even with none to spare."""
_MOOD = 0.18
_WHIM = 0.4
"""The spread of the logarithm of a bot's time, from game to game and from move to move."""
_LONGEST = 2.5
"""No move takes more than so many times the usual."""


class Tempo(NamedTuple):
    """One bot's way with time in one game."""

    clock: SuddenClock
    seed: str
    """The same game always gets the same times, so that reopening it changes nothing."""
    is_partner: bool = False
    """Whether it is on a person's side. It then keeps well within its time, so as never to lose the game for them."""

    def seconds(self, position: int, begins_turn: bool, left: float) -> float:
        """Return how long the bot takes over its next move, with that many seconds on its clock."""
        usual = self.clock.first_move if begins_turn else self.clock.later_move
        mood = Random(self.seed).lognormvariate(0, _MOOD)
        whim = min(_LONGEST, Random(f"{self.seed}/{position}").lognormvariate(0, _WHIM))
        haste = min(1, _FASTEST + (1 - _FASTEST) * left / (_UNHURRIED_SHARE * self.clock.seconds))
        seconds = usual * mood * whim * haste
        return min(seconds / 2, left / 10) if self.is_partner else seconds

    def is_short(self, left: float) -> bool:
        return left < SHORT_SHARE * self.clock.seconds
