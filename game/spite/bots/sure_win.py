"""Finds a way to win this turn with only the cards in sight. It needs no numpy."""

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from game.core.cards import Card, Cards, without
from game.core.rules import Line, Move
from game.spite.stacks import HAND_SIZE, KING, QUEEN, RANK, loads, needs
from game.spite.view import View


class _Position(NamedTuple):
    """What a turn has made of the cards that were in sight."""

    hand: Cards
    side: tuple[Cards, ...]
    payoff: Cards
    wanted: tuple[int, ...]
    """The rank that each centre stack needs."""
    tops: tuple[tuple[int, Card], ...]
    """Each rival who may be loaded, and their pay-off card."""
    may_empty_hand: bool
    """It is false while drawing a new hand would end the game in a stalemate."""


def sure_win(view: View) -> Line:
    """Return moves that empty the pay-off pile whatever is drawn, or none if there is no such way."""
    me = view.me
    if me.payoff_size > len(me.payoff):
        return ()
    rivals = [(number, seat.payoff[-1]) for number, seat in enumerate(view.seats) if number != view.seat]
    start = _Position(
        view.hand,
        me.side,
        me.payoff,
        tuple(map(needs, view.centre)),
        tuple(rivals) if view.options.cutthroat else (),
        view.options.empty_stock != "draw" or view.stock + len(view.set_aside) >= HAND_SIZE,
    )
    queue: list[tuple[int, int, Line, _Position]] = [(0, 0, (), start)]
    seen: set[Hashable] = set()
    while queue:
        _, _, line, position = heappop(queue)
        for move, after in _plays(position):
            if not after.payoff:
                return (*line, move)
            hand = after.hand if after.tops else sorted(RANK[card] for card in after.hand)  # Only loads need suits.
            key = (*hand, after._replace(hand=(), wanted=tuple(sorted(after.wanted))))
            if key not in seen and (after.hand or after.may_empty_hand):
                seen.add(key)
                gap = _gap(after)
                # Lines that look shortest go first, or a hand of wild cards would be tried in every way.
                heappush(queue, (len(line) + gap, gap, (*line, move), after))
    return ()


def _gap(position: _Position) -> int:
    """Return how many cards the nearest centre stack needs before the pay-off card fits."""
    rank = RANK[position.payoff[-1]]
    return 0 if rank == KING else min((rank - need) % QUEEN for need in position.wanted)


def _plays(position: _Position) -> Iterator[tuple[Move, _Position]]:
    wanted = position.wanted
    tops = position.tops
    for source, card, rest in _lifts(position):
        for number, need in enumerate(wanted):
            if RANK[card] in (need, KING) and need not in wanted[:number]:
                built = (*wanted[:number], need % QUEEN + 1, *wanted[number + 1 :])
                # A stack that is cleared gives enough cards for a new hand.
                may_empty_hand = rest.may_empty_hand or need == QUEEN
                yield f"{source} centre:{number}", rest._replace(wanted=built, may_empty_hand=may_empty_hand)
        for i, (rival, top) in enumerate(tops):
            if loads(card, top) and not source.startswith("side"):
                yield f"{source} payoff:{rival}", rest._replace(tops=(*tops[:i], (rival, card), *tops[i + 1 :]))


def _lifts(position: _Position) -> Iterator[tuple[str, Card, _Position]]:
    """Yield each card that could be moved, with its source and the position without it."""
    side = position.side
    yield "payoff", position.payoff[-1], position._replace(payoff=position.payoff[:-1])
    for i, stack in enumerate(side):
        if stack:
            yield f"side:{i}", stack[-1], position._replace(side=(*side[:i], stack[:-1], *side[i + 1 :]))
    for card in position.hand:
        yield f"hand:{card}", card, position._replace(hand=without(position.hand, card))
