"""What is notable in a trick of Malilla."""

from collections.abc import Sequence
from itertools import takewhile

from game.core.events import Event, Highlight, Moved
from game.core.rules import Move, Play
from game.malilla.tricks import PACK, POINTS, Trick, finished_tricks, points, winning
from game.malilla.view import View

RICH_TRICK = 11
"""A trick is rich if it is worth this many points, the one for the trick included."""
RICH_CARD = 2
"""A card feeds a partner if it is worth this many points."""


def highlights(before: View, events: Sequence[Event], earlier: int) -> list[Highlight]:
    """Return a card's highlights, given the view before it. They come once the trick is complete.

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
    return _of_trick(trick, before.trump) if len(trick) == 4 else []


def play_of(before: View, move: Move, earlier: int) -> Play | None:
    """Describe a trick for the arcade, as it stands after this card. It has a trick's highlights, and these besides.

    - `blanca`: the seat took it with a card that is worth nothing.
    - `plain`: the seat took it with a card that is no trump.
    - `trumps`: the seat took it, and it holds `size` trumps.
    - `streak`: the seat's side has taken `size` tricks in a row, with this one.
    - `last`: the seat took it, and it is the last of the deal.
    - `void`: the seat had no card of the suit led.
    - `duck`: the seat's side lost it, and put no points on it.
    """
    if not before.turned:
        return None
    assert before.turn is not None
    trump = before.trump
    trick = (*before.trick, (before.turn, move))
    taker, best = winning(trick, trump)
    takers = [winning(each, trump)[0] for each in finished_tricks(before.plays)]
    sizes = {
        "blanca": not POINTS[best],
        "plain": best[1] != trump,
        "trumps": [card[1] for _, card in trick].count(trump),
        "streak": 1 + len(list(takewhile(lambda seat: seat % 2 == taker % 2, reversed(takers)))),
        "last": len(before.plays) >= len(PACK) - 4,
    }
    found = _of_trick(trick, trump) + [Highlight(kind, taker, int(size)) for kind, size in sizes.items() if size]
    found += [Highlight("void", seat) for seat, card in trick if card[1] != trick[0][1][1]]
    if not points(play for play in trick if (play[0] - taker) % 2):
        found.append(Highlight("duck", (taker + 1) % 4))
    return Play(best, tuple(card for _, card in trick), found, is_complete=len(trick) == 4)


def _of_trick(trick: Trick, trump: str) -> list[Highlight]:
    taker, best = winning(trick, trump)
    worth = points(trick) + 1
    found = [Highlight("trick", taker, worth)]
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
