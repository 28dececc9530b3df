"""Counts the ways in which the unseen cards can lie, and lists them or draws some at random."""

from collections.abc import Sequence

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.sampling import pick, stratified_randoms


class Deals:
    """Every way to share some cards among three hands of known sizes.

    Each card has odds for each hand, and a deal is as likely as the product of its cards' odds.
    """

    def __init__(self, cards: Ints, odds: Floats, sizes: Sequence[int]) -> None:
        """The cards are given as masks, and `odds` has a row of three for each."""
        self._cards = cards
        self._odds = odds
        # ways[i, a + 1, b + 1] adds up the deals of card i and those after it, a to the first hand and b to the second.
        self._ways = np.zeros((len(cards) + 1, sizes[0] + 2, sizes[1] + 2))
        self._ways[-1, 1, 1] = 1
        for i, (first, second, third) in reversed(list(enumerate(odds.tolist()))):
            rest = self._ways[i + 1]
            self._ways[i, 1:, 1:] = first * rest[:-1, 1:] + second * rest[1:, :-1] + third * rest[1:, 1:]
        self._steps = np.array([self._ways.shape[2], 1, 0])
        """How far back in `_ways` a card given to each hand leads."""
        self.total = float(self._ways[0, -1, -1])
        """With odds of 0 and 1, this is how many deals there are."""

    def draw(self, count: int, rng: np.random.Generator) -> Ints:
        """Return the three hands of each of that many deals, which may repeat."""
        cells = np.full(count, self._ways[0].size - 1)  # In `_ways`, by how many cards the hands still lack.
        owners = np.zeros((len(self._cards), count), np.int8)
        for i, randoms in enumerate(stratified_randoms(rng, owners.shape)):
            owners[i] = pick(self._odds[i, :, None] * self._ways[i + 1].take(cells - self._steps[:, None]), randoms)
            cells -= self._steps[owners[i]]
        return np.array([self._cards @ (owners == hand) for hand in range(3)])

    def every(self) -> Ints:
        """Return the three hands of each deal that has any chance."""
        cells = np.array([self._ways[0].size - 1])
        hands = np.zeros((3, 1), np.int64)
        for i, card in enumerate(self._cards):
            owners, deals = (self._odds[i, :, None] * self._ways[i + 1].take(cells - self._steps[:, None])).nonzero()
            cells = cells[deals] - self._steps[owners]
            hands = hands[:, deals]
            hands[owners, np.arange(len(deals))] |= card
        return hands

    def chances(self, hands: Ints) -> Floats:
        """Return the chance that `draw` gives each of these deals."""
        is_held = hands[:, None] & self._cards[:, None] != 0
        chances: Floats = np.where(is_held, self._odds.T[..., None], 1).prod(axis=(0, 1)) / self.total
        return chances
