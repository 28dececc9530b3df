"""Dealing the unseen cards at random, in a way that fits what a seat can see."""

from collections import Counter
from random import Random

from game.spite.stacks import KING, QUEEN, RANK
from game.spite.strong.features import Floats
from game.spite.strong.packing import stack, tally
from game.spite.strong.table import Table
from game.spite.view import View

KINDS = 2 * QUEEN + 1


def kinds(goal: int, needs: set[int]) -> list[int]:
    """By rank, what a card is to a player: wild, or so far below their pay-off card and playable or not."""
    return [0, *((goal - rank) % QUEEN + QUEEN * (rank in needs) for rank in range(1, KING)), KINDS - 1]


class Dealer:
    """Deals tables that all look like one view."""

    def __init__(self, view: View, keeping: Floats) -> None:
        self._view = view
        known = [view.hand, view.set_aside, *view.centre, *(p for s in view.seats for p in (s.payoff, *s.side))]
        unseen = Counter(view.options.pack(len(view.seats))) - Counter(card for pile in known for card in pile)
        self._unseen = sorted(RANK[card] for card in unseen.elements())
        # A position written by hand may call for more cards than the decks hold.
        wanted = view.stock + sum(s.hand_size + s.payoff_size - len(s.payoff) for s in view.seats) - len(view.hand)
        self._unseen += [1 + i % KING for i in range(wanted - len(self._unseen))]
        hidden = Counter(self._unseen + [RANK[card] for seat in view.seats for card in seat.payoff[:-1]])
        hidden.update(RANK[card] for card in view.hand)
        self._hidden = [hidden[rank] for rank in range(KING + 1)]
        needs = {len(pile) + 1 for pile in view.centre}
        self._odds: list[list[float]] = [keeping[kinds(RANK[s.payoff[-1]], needs)].tolist() for s in view.seats]

    def deal(self, rng: Random) -> Table:
        view, unseen = self._view, self._unseen[:]
        assert view.seat is not None
        hands = []
        for number, seat in enumerate(view.seats):
            if number == view.seat:
                hands.append(tally(RANK[card] for card in view.hand))
            else:
                hands.append(tally(_kept(unseen, self._odds[number], rng) for _ in range(seat.hand_size)))
        rng.shuffle(unseen)
        payoffs = [
            [unseen.pop() for _ in range(seat.payoff_size - len(seat.payoff))] + [RANK[card] for card in seat.payoff]
            for seat in view.seats
        ]
        sides = [[stack(RANK[card] for card in pile) for pile in seat.side] for seat in view.seats]
        centre = [[RANK[card] for card in pile] for pile in view.centre]
        return Table(
            view.options, rng, view.seat, hands, payoffs, sides, centre,
            unseen[: view.stock], [RANK[card] for card in view.set_aside], self._hidden[:], view.passes,
        )  # fmt: skip


def _kept(unseen: list[int], odds: list[float], rng: Random) -> int:
    """Takes a card for a rival's hand. Players hold on to some cards, wild ones above all, and shed others."""
    return unseen.pop(rng.choices(range(len(unseen)), [odds[rank] for rank in unseen])[0])
