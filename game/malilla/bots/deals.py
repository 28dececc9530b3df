"""The ways that the unseen cards could lie, numbered so that they can be drawn evenly and never twice."""

import math
from collections.abc import Sequence

import numpy as np

from game.malilla.bots.masks import BIT, NUMBERS, Ints

_GOLDEN = (5**0.5 - 1) / 2


class Deals:
    """Every way to share the unseen cards among three hands of known sizes, each from the cards it may hold."""

    def __init__(self, unseen: int, may_hold: Sequence[int], sizes: Sequence[int]) -> None:
        self._bits = [bit for bit in BIT[NUMBERS].tolist() if bit & unseen]
        self._allowed = [[bool(bit & cards) for cards in may_hold] for bit in self._bits]
        self._unseen, self._context = unseen, (sizes[0] + 1, sizes[1] + 1)
        # ways[i, a + 1, b + 1] counts the ways to deal card i and those after it, a to the first hand, b to the second.
        self._ways = np.zeros((len(self._bits) + 1, sizes[0] + 2, sizes[1] + 2), np.int64)
        self._ways[-1, 1, 1] = 1
        for i, (first, second, third) in reversed(list(enumerate(self._allowed))):
            rest = self._ways[i + 1]
            self._ways[i, 1:, 1:] = first * rest[:-1, 1:] + second * rest[1:, :-1] + third * rest[1:, 1:]
        self.count = int(self._ways[0, -1, -1])
        self._stride = max(1, int(self.count * _GOLDEN))
        while self.count and math.gcd(self._stride, self.count) > 1:
            self._stride += 1

    def draw(self, start: int, count: int) -> Ints:
        """The three hands of `count` deals, from a place in an order that scatters widely and visits each once."""
        numbers = (start * self._stride % self.count + self._stride * np.arange(count)) % self.count
        hands = np.zeros((3, count), np.int64)
        row = self._context[1] + 1
        context = np.full(count, self._context[0] * row + self._context[1])
        for bit, (first, second, _), rest in zip(self._bits, self._allowed, self._ways[1:], strict=True):
            with_first, with_second = first * rest.take(context - row), second * rest.take(context - 1)
            to_first = numbers < with_first
            numbers -= with_first * ~to_first
            to_second = ~to_first & (numbers < with_second)
            numbers -= with_second * ~(to_first | to_second)
            hands[0] += bit * to_first
            hands[1] += bit * to_second
            context -= row * to_first + to_second
        hands[2] = self._unseen - hands[0] - hands[1]
        return hands
