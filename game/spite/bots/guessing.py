"""Dealing the unseen cards at random, in a way that fits what a seat can see."""

from collections import Counter
from functools import cached_property
from random import Random

import numpy as np

from game.spite.bots.chaining import TOP_THREE, fewest, gaps
from game.spite.bots.packing import NATURAL, TOP, stack, tally
from game.spite.bots.rings import ONES, Floats, Ints, seen_from
from game.spite.bots.table import Table
from game.spite.bots.tables import Tables, even_rolls, pick
from game.spite.stacks import KING, QUEEN, RANK
from game.spite.view import View

KINDS = 2 * QUEEN + 1
_CANDIDATES = 4
"""Hands drawn for each one that is dealt."""
_MISSED_CHANCE = (0.35, 0.55)
"""The odds of a hand that could have paid off: if the centre seems to be as the rival left it, and if not."""


def kinds(goals: Ints, needs: Ints) -> Ints:
    """By rank and table, what a card is to a player: wild, or so far below their pay-off card and playable or not."""
    ranks = np.arange(KING + 1)[:, None]
    found: Ints = (goals - ranks) % QUEEN + QUEEN * (ranks[:, None] == needs).any(axis=1)
    found[KING] = KINDS - 1
    return found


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
        goals, needs = [RANK[seat.payoff[-1]] for seat in view.seats], [[len(pile) + 1] for pile in view.centre]
        self._odds: list[list[float]] = keeping[kinds(np.array(goals), np.array(needs)).T].tolist()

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

    def deals(self, count: int, rng: np.random.Generator) -> Tables:
        """Duels with the next player, whose hand is seldom one that could have paid off from the centre as it is."""
        blank, is_disturbed = self._blank
        tried = _CANDIDATES * count
        unturned, hands = blank.unturned.repeat(tried, axis=1), np.zeros(tried, np.int64)
        odds = np.array(self._odds[self._rival])[:, None]
        for rolls in even_rolls(rng, (self._view.seats[self._rival].hand_size, tried)):
            ranks = pick(unturned * odds, rolls)
            unturned[ranks, np.arange(tried)] -= 1
            hands += ONES[ranks]

        lacking = _cards_lacking(blank, hands)
        in_order = (8 * lacking - (hands >> 4 * QUEEN)).argsort(kind="stable")
        likelihoods = np.where(lacking[in_order] > 0, 1, _MISSED_CHANCE[is_disturbed])
        chosen = in_order[pick(likelihoods[:, None], even_rolls(rng, (count,)))]
        tables = blank[np.zeros(count, np.int64)]
        tables.hands[1], tables.unturned = hands[chosen], unturned[:, chosen]
        return tables

    @property
    def _rival(self) -> int:
        assert self._view.seat is not None
        return (self._view.seat + 1) % len(self._view.seats)

    @cached_property
    def _blank(self) -> tuple[Tables, bool]:
        """With the rival's hand still to be dealt; and whether the centre may have changed since their turn."""
        table = self.deal(Random(0))
        is_disturbed = table.outlook().duels[0].is_disturbed
        table.hands[self._rival] = 0
        blank = Tables.of(table)
        for place, seat in enumerate((self._view.me, self._view.seats[self._rival])):
            for card in seat.payoff[-2:-1]:
                blank.next_goals[place] = RANK[card]
                blank.unturned[RANK[card]] -= 1
        return blank, is_disturbed


def _cards_lacking(table: Tables, hands: Ints) -> Ints:
    """How many cards each of these hands would leave the rival short of their pay-off card."""
    goals, tops = table.goals[1].repeat(len(hands)), table.sides[1] & TOP_THREE
    needs = seen_from(table.goals[1], ONES[table.needs].sum(axis=0))
    wilds = (hands >> 4 * QUEEN) + (tops & TOP == KING).sum()
    lacking: Ints = fewest(gaps(goals, tops, seen_from(goals, hands & NATURAL)), needs) - wilds
    return lacking


def _kept(unseen: list[int], odds: list[float], rng: Random) -> int:
    """Takes a card for a rival's hand. Players hold on to some cards, wild ones above all, and shed others."""
    return unseen.pop(rng.choices(range(len(unseen)), [odds[rank] for rank in unseen])[0])
