"""What a side's gauge shows: its score on the way to 35, or in a game of one deal, its share of the deal's 70."""

from typing import NamedTuple

from game.core.events import Facts
from game.malilla.rules import HALF
from game.malilla.tricks import POINTS, Trick, finished_tricks, points, winning
from game.malilla.view import SIDES, Options


class Gauge(NamedTuple):
    """Holds how far a side has got."""

    points: int
    goal: int
    to_beat: int = 0
    """In a game of one deal, the side wins if it takes more than this."""
    bonus: int = 0
    """In a game of one deal, what the side scored for the turned card."""


def gauge_of(facts: Facts, side: int, options: Options) -> Gauge:
    if options.deals != 1:
        return Gauge(facts.get("score", (0, 0))[side], HALF)
    if not (turned := facts.get("turned")):
        return Gauge(0, 2 * HALF, HALF)
    _, taken = tricks_and_points(facts["plays"], turned[1], side)
    worth = POINTS[turned] if options.turned_points else 0
    if facts["dealer"] in SIDES[side]:
        return Gauge(taken, 2 * HALF, HALF - worth, worth)
    return Gauge(taken, 2 * HALF, HALF + worth)


def tricks_and_points(plays: Trick, trump: str, side: int) -> tuple[int, int]:
    taken = [trick for trick in finished_tricks(plays) if winning(trick, trump)[0] in SIDES[side]]
    return len(taken), sum(points(trick) + 1 for trick in taken)
