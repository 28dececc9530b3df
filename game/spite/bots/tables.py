"""Many two-player tables at once, for self-play and for looking ahead.

Face-down cards have no order: each is drawn by a roll of the dice when it is needed, so tables that are given the same
rolls meet the same luck.
"""

from dataclasses import dataclass, fields

import numpy as np

from game.spite.bots.packing import IN_SIGHT
from game.spite.bots.rings import ONES, Bools, Floats, Ints, digits
from game.spite.bots.search import HAND, PAYOFF
from game.spite.bots.table import Table
from game.spite.stacks import HAND_SIZE, KING, QUEEN, SIDE_STACKS

RANKS = KING + 1
ROLLS = 1 + HAND_SIZE
"""What a step may use: one for a pay-off card, and then one for each card drawn."""
_MOST_STACKS = 7
_NATURALS = np.arange(1, KING)


@dataclass(slots=True)
class Tables:
    """The last axis of each array is the table. Where there is a pair, the player to move is first."""

    hands: Ints
    sides: Ints
    goals: Ints
    next_goals: Ints
    """0 unless a load has left it face up."""
    left: Ints
    needs: Ints
    """Of each centre stack, and 0 for a stack that this table doesn't have."""
    wilds: Ints
    """For each centre stack, a bit for each rank that a wild card stands for."""
    unturned: Ints
    """By rank, the cards that are under the pay-off cards or among the `undealt`."""
    undealt: Ints
    """How many cards of the stock are taken from the `unturned`."""
    reshuffled: Ints
    """By rank, the rest of the stock."""
    set_aside: Ints
    passes: Ints
    is_over: Bools
    recycles_now: Bools
    must_fill: Bools

    @classmethod
    def of(cls, table: Table) -> "Tables":
        """The player to move against the next. That rival's hand is as it is at `table`; no other hidden card is."""
        seats = [table.turn, (table.turn + 1) % len(table.hands)]
        hands, absent = np.array([table.hands[seat] for seat in seats]), [0] * (_MOST_STACKS - len(table.centre))
        values = [
            hands,
            [[pile & IN_SIGHT for pile in table.sides[seat]] for seat in seats],
            [table.payoffs[seat][-1] for seat in seats],
            [0, 0],
            [len(table.payoffs[seat]) for seat in seats],
            [len(pile) + 1 for pile in table.centre] + absent,
            [sum(2 << i for i, rank in enumerate(pile) if rank == KING) for pile in table.centre] + absent,
            table.hidden - by_rank(hands).sum(axis=1),
            len(table.stock),
            [0] * RANKS,
            [table.set_aside.count(rank) for rank in range(RANKS)],
            max(0, table.passes + 2 - len(table.hands)),
            table.is_over,
            table.options.recycle == "now",
            table.options.empty_stock == "draw",
        ]
        return cls(*(np.array(value)[..., None] for value in values))

    def __len__(self) -> int:
        return len(self.passes)

    def __getitem__(self, which: Ints) -> "Tables":
        """A copy."""
        return Tables(*(array.take(which, axis=-1) for array in self.arrays()))

    def __setitem__(self, which: Ints, other: "Tables") -> None:
        for array, part in zip(self.arrays(), other.arrays(), strict=True):
            array[..., which] = part

    def arrays(self) -> list[np.ndarray]:
        return [getattr(self, field.name) for field in fields(self)]

    def outlooks(self) -> tuple[Ints, Ints]:
        """What the player to move can see: a `Layout` and a `Duel`, each as a column."""
        needs, sizes = ONES[self.needs].sum(axis=0), self.hands % 15
        to_draw = self.undealt + (self.reshuffled + self.set_aside).sum(axis=0)
        unseen = self.unturned + self.reshuffled + by_rank(self.hands[1])
        unseen[self.next_goals, np.arange(len(self))] += self.next_goals > 0
        shares = np.minimum(15, (unseen * (52 / unseen.sum(axis=0).clip(1)) + 0.5).astype(np.int64))
        duels = [self.goals[0], self.left[0], self.goals[1], self.left[1], sizes[1], ONES[:RANKS] @ shares]
        return (
            np.vstack([self.hands[0], needs, to_draw, self.sides[0]]),
            np.vstack([*duels, self.sides[1], needs, sizes[0] < HAND_SIZE]),
        )

    def play(self, plays: list[Ints], rolls: Floats) -> None:
        """Follows a way at every table, as far as its new pay-off card or its new hand."""
        has_played, has_paid = np.zeros((2, len(self)), bool)
        for play in plays:
            at = np.flatnonzero(play[1])
            sources, ranks, needs = play[:, at]
            has_played[at], has_paid[at] = True, sources == PAYOFF
            self.hands[0, at] -= ONES[ranks] * (sources == HAND)
            self.sides[0, sources % SIDE_STACKS, at] >>= 4 * (sources < SIDE_STACKS)
            piles = (self.needs[:, at] == needs).argmax(axis=0)
            self.needs[piles, at] += 1
            self.wilds[piles, at] |= (ranks == KING) << needs
            if (is_full := needs == QUEEN).any():
                self._clear(piles[is_full], at[is_full])
        self.passes[has_played] = 0
        self.left[0] -= has_paid
        self.is_over |= self.left[0] == 0
        self._turn_up(np.flatnonzero(has_paid & ~self.is_over), rolls[0])
        self._fill_hands(has_played & (self.hands[0] == 0), rolls)

    def end_turn(self, is_ending: Bools, discards: Ints, rolls: Floats) -> None:
        """With a column of rank and side stack for each table that is ending its turn. Rank 0 passes."""
        at, (ranks, numbers) = np.flatnonzero(is_ending), discards
        self.hands[0, at] -= ONES[ranks]
        self.sides[0, numbers, at] = (self.sides[0, numbers, at] << 4 * (ranks > 0) | ranks) & IN_SIGHT
        self.passes[at] = (self.passes[at] + 1) * (ranks == 0)
        self.is_over |= self.passes == 2
        self.hand_over(is_ending, rolls)

    def hand_over(self, is_ending: Bools, rolls: Floats) -> None:
        for pair in (self.hands, self.sides, self.goals, self.next_goals, self.left):
            pair[...] = np.where(is_ending, pair[::-1], pair)
        self._fill_hands(is_ending, rolls)

    def _clear(self, piles: Ints, at: Ints) -> None:
        were_wild = self.wilds[piles, at] >> _NATURALS[:, None] & 1
        self.set_aside[1:, at] += np.vstack([1 - were_wild, were_wild.sum(axis=0)])
        self.needs[piles, at], self.wilds[piles, at] = 1, 0
        self._recycle(at[self.recycles_now[at]])

    def _recycle(self, at: Ints) -> None:
        self.reshuffled[:, at] += self.set_aside[:, at]
        self.set_aside[:, at] = 0

    def _turn_up(self, at: Ints, rolls: Floats) -> None:
        known = self.next_goals[0, at]
        self.goals[0, at], self.next_goals[0, at] = known, 0
        at = at[known == 0]
        self.goals[0, at] = ranks = pick(self.unturned[:, at], rolls[at])
        self.unturned[ranks, at] -= 1

    def _fill_hands(self, is_drawing: Bools, rolls: Floats) -> None:
        missing = (HAND_SIZE - self.hands[0] % 15) * (is_drawing & ~self.is_over)
        for card in range(missing.max(initial=0)):
            at = np.flatnonzero(missing > card)
            if (is_out := self.undealt[at] + self.reshuffled[:, at].sum(axis=0) == 0).any():
                self._recycle(at[is_out])
                is_out &= ~self.reshuffled[:, at].any(axis=0)
                self.is_over[at[is_out]] |= self.must_fill[at[is_out]]
                at = at[~is_out]
            self._draw(at, rolls[1 + card, at])

    def _draw(self, at: Ints, rolls: Floats) -> None:
        unturned = self.unturned[:, at]
        undealt = unturned * (self.undealt[at] / unturned.sum(axis=0).clip(1))
        odds = np.stack([undealt, self.reshuffled[:, at]], axis=1).reshape(2 * RANKS, -1)
        ranks, was_reshuffled = np.divmod(pick(odds, rolls), 2)
        self.hands[0, at] += ONES[ranks]
        self.reshuffled[ranks, at] -= was_reshuffled
        self.unturned[ranks, at] -= 1 - was_reshuffled
        self.undealt[at] -= 1 - was_reshuffled


def by_rank(tallies: Ints) -> Ints:
    return digits(tallies << 4, RANKS).astype(np.int64)


def pick(odds: np.ndarray, rolls: Floats) -> Ints:
    """A row for each column of odds, by a roll from 0 up to 1. Like rolls pick like rows."""
    totals = odds.cumsum(axis=0)
    rows: Ints = (totals <= rolls * totals[-1]).sum(axis=0)
    return rows


def even_rolls(rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """Rolls that are spread evenly along the last axis, in a random order: they average out sooner than true dice."""
    count = shape[-1]
    rolls = (rng.random(shape).argsort() + rng.random(shape)) / count
    return np.minimum(rolls, 1 - 1e-6).astype(np.float32)
