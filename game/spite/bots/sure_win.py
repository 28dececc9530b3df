"""Finds a way to win this turn with only the cards in sight. It needs no numpy."""

from collections.abc import Hashable
from heapq import heappop, heappush

from game.core.rules import Moves
from game.spite.moves import SeatCards
from game.spite.stacks import HAND_SIZE, QUEEN, RANK, gap
from game.spite.view import View


def sure_win(view: View) -> Moves:
    """Return moves that empty the pay-off pile whatever is drawn, or none if there is no such way."""
    if view.me.payoff_size > len(view.me.payoff):
        return ()
    # The hand may not be emptied while drawing a new one would end the game in a stalemate.
    could_draw = view.options.empty_stock != "draw" or view.stock + len(view.set_aside) >= HAND_SIZE
    queue: list[tuple[int, int, Moves, SeatCards, bool]] = [(0, 0, (), view.cards, could_draw)]
    seen: set[Hashable] = set()
    while queue:
        _, _, line, cards, could_draw = heappop(queue)
        for move in cards.builds(cards.distinct_stacks()) + cards.loads():
            after = cards.after(move)
            if not after.payoff:
                return (*line, move)
            # A stack that is cleared gives enough cards for a new hand.
            can_draw = could_draw or after.wanted.count(QUEEN) < cards.wanted.count(QUEEN)
            # Only loads need suits.
            hand = after.hand if view.options.cutthroat else sorted([RANK[card] for card in after.hand])
            key = (*hand, after.side, after.payoff, *sorted(after.wanted), after.rival_tops, can_draw)
            if key not in seen and (after.hand or can_draw):
                seen.add(key)
                to_go = gap(RANK[after.payoff[-1]], after.wanted)
                # Lines that look shortest go first, or a hand of wild cards would be tried in every way.
                heappush(queue, (len(line) + to_go, to_go, (*line, move), after, can_draw))
    return ()
