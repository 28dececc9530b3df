"""What is notable in a trick of Malilla."""

from collections.abc import Sequence

from game.core.events import Event, Highlight, Moved
from game.malilla.tricks import POINTS, points, winning
from game.malilla.view import View

RICH_TRICK = 11
"""A trick is rich if it is worth this many points, the one for the trick included."""
RICH_CARD = 2
"""A card feeds a partner if it is worth this many points."""


def highlights(before: View, events: Sequence[Event], earlier: int) -> list[Highlight]:
    """Return a card's highlights, given the view before it. All but the first come once the trick is complete.

    - `gift`: the seat put `size` points more than it had to on a trick that its side could no longer take. Only
      its own view shows this.
    - `trick`: the seat took it. Its size is its worth, the trick's own point included.
    - `rich`: the same, if it is worth `RICH_TRICK` or more.
    - `malilla`: the seat took it with a seven.
    - `trump`: the seat took it by trumping the other seat, a rival who would have won it.
    - `feed`: the seat put a card worth `size` on it for the other seat, its partner, who was already winning.
    """
    if not before.turned:
        return []
    played = events[0]
    assert isinstance(played, Moved) and played.cards[0] and before.turn is not None
    trick = (*before.trick, (before.turn, played.cards[0]))
    taker, best = winning(trick, before.trump)
    found = []
    given = points(trick[-1:]) - min((POINTS[card] for card in before.legal), default=POINTS[played.cards[0]])
    if given and len(trick) > 2 and (taker - before.turn) % 2:
        found.append(Highlight("gift", before.turn, given))
    if len(trick) < 4:
        return found
    worth = points(trick) + 1
    found.append(Highlight("trick", taker, worth))
    if worth >= RICH_TRICK:
        found.append(Highlight("rich", taker, worth))
    if best[0] == "7":
        found.append(Highlight("malilla", taker))
    led = trick[0][1][1]
    rival, _ = winning(trick, led)
    if best[1] != led and (rival - taker) % 2:
        found.append(Highlight("trump", taker, worth, rival))
    for seat, card in trick[trick.index((taker, best)) + 1 :]:
        if seat == (taker + 2) % 4 and POINTS[card] >= RICH_CARD:
            found.append(Highlight("feed", seat, POINTS[card], taker))
    return found
