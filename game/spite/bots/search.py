"""The ways through a turn, as far as the next unknown card."""

from collections import deque
from typing import NamedTuple

from game.spite.bots.packing import AFTER, ALL, ONE, TOP, ranks_in
from game.spite.stacks import ACE, KING, QUEEN, SIDE_STACKS

HAND, PAYOFF = SIDE_STACKS, SIDE_STACKS + 1
"""Where a card comes from, when not from one of the side stacks, which go by their numbers."""

Play = tuple[int, int, int]
"""A card's source, its rank, and the rank that its centre stack needs."""
Discard = tuple[int, int]
"""A rank, and the side stack that it goes on."""
Layout = tuple[int, ...]
"""All that a turn changes: tallies of the hand and the centre's needs, the cards left to draw, and the side stacks."""

# How things stand where a way stops.
TURN_OVER, TO_DISCARD, PAID_OFF, TO_DRAW = STAGES = range(4)
Stop = tuple[int, ...]
"""A layout with its stage on the end."""
_NO_DRAWS = -1000
"""As the number of cards left to draw, lets a search go on with an empty hand."""


class Ways(NamedTuple):
    stops: list[Stop]
    came_from: dict[Layout, tuple[Layout, Play] | None]

    def plays_to(self, stop: Stop) -> list[Play]:
        plays, link = [], self.came_from[stop if stop[-1] == PAID_OFF else stop[:-1]]
        while link:
            plays.append(link[1])
            link = self.came_from[link[0]]
        return plays[::-1]


def ways(start: Layout, goal: int, forced_aces: bool, most: int) -> Ways:
    """About `most` stops at most. Runs on one centre stack come first, so that a short search still finds chains.

    The pay-off card, of rank `goal`, is played as soon as it fits: seeing the next one never hurts.
    """
    stops: list[Stop] = []
    came_from: dict[Layout, tuple[Layout, Play] | None] = {start: None}
    waiting = deque([(start, 0)])
    while waiting and (most > 0 or not stops):
        layout, running = waiting.popleft()
        # Only forced aces can use up the search with nowhere to stop. It then just plays them.
        overdue, most = most <= 0, most - 1
        if overdue:
            waiting.clear()
        hand, centre, to_draw = layout[:3]
        if not hand and to_draw > 0 and layout is not start:
            stops.append((*layout, TO_DRAW))
            continue
        if goal == KING or centre & ALL[goal]:
            for need in ranks_in(centre) if goal == KING else (goal,):
                paid = (hand, centre - ONE[need] + ONE[AFTER[need]], to_draw + QUEEN * (need == QUEEN), *layout[3:])
                stop = (*paid, PAID_OFF)
                # The same cards may lie like this with the pay-off card unplayed, so the key has to differ.
                came_from[stop] = (layout, (PAYOFF, goal, need))
                stops.append(stop)
            continue

        tops = (layout[3] & TOP, layout[4] & TOP, layout[5] & TOP, layout[6] & TOP)
        if not (forced_aces and centre & ALL[ACE] and (hand & ALL[ACE] or ACE in tops)):
            stops.append((*layout, TO_DISCARD))
        wild_showing = KING in tops
        for need in (ACE,) if overdue else ranks_in(centre):
            # A wild card from the hand is never better spent than the natural one beside it.
            held = need if hand & ALL[need] else KING if hand & ALL[KING] else 0
            if not (held or wild_showing or need in tops):
                continue
            following = AFTER[need]
            built = centre - ONE[need] + ONE[following]
            drawable = to_draw + QUEEN if need == QUEEN else to_draw
            results = [((hand - ONE[held], built, drawable, *layout[3:]), HAND, held)] if held else []
            for source, top in enumerate(tops):
                if top in (need, KING):
                    side = list(layout[3:])
                    side[source] >>= 4
                    results.append(((hand, built, drawable, *side), source, top))
            for result, source, rank in results:
                if overdue or result not in came_from:
                    came_from[result] = (layout, (source, rank, need))
                    (waiting.appendleft if need == running else waiting.append)((result, following))
    return Ways(stops, came_from)


def chain(start: Layout, goal: int, must_fill: int, most: int) -> list[Play]:
    """Plays that reach the pay-off card whatever is drawn on the way, ending with its own; or none.

    The hand may be emptied only with `must_fill` cards left to draw.
    """
    found = ways((*start[:2], start[2] if start[2] < must_fill else _NO_DRAWS, *start[3:]), goal, False, most)
    reaching = [stop for stop in found.stops if stop[-1] == PAID_OFF and (stop[0] or start[2] >= must_fill)]
    return min(map(found.plays_to, reaching), key=len, default=[])


def endings(stop: Stop) -> list[tuple[Discard | None, Stop]]:
    """Every distinct discard and what it leaves; with an empty hand, the pass."""
    hand, centre, to_draw, *side, _ = stop
    if not hand:
        return [(None, (*stop[:-1], TURN_OVER))]
    found: list[tuple[Discard | None, Stop]] = []
    ranks = ranks_in(hand)
    for number, pile in enumerate(side):
        if side.index(pile) == number:
            after = [hand, centre, to_draw, *side, TURN_OVER]
            for rank in ranks:
                after[0], after[3 + number] = hand - ONE[rank], pile << 4 | rank
                found.append(((rank, number), tuple(after)))
    return found
