"""The order in which a hand lies: sorted, until its owner arranges it."""

from collections.abc import Callable, Sequence

from game.core.cards import Card

Copy = tuple[Card, int]
"""A card, and how many equal cards come before it in its pile."""


def _copies(cards: Sequence[Card]) -> list[Copy]:
    return [(card, cards[:i].count(card)) for i, card in enumerate(cards)]


class HandOrder:
    """Remembers where one player put their cards. Cards that come later lie to the right of those, sorted."""

    def __init__(self, sort_key: Callable[[Card], tuple[int, ...]]) -> None:
        self._sort_key = sort_key
        self.placed: list[Copy] = []
        """From left to right. A card that was played keeps its place, in case it is taken back."""
        self._held: list[Copy] = []

    def positions(self, cards: Sequence[Card]) -> list[int]:
        """Take note of the hand as it is now, and return each card's place in it, counted from the left."""
        copies = _copies(cards)
        self.placed = [copy for copy in self.placed if copy in self._held or copy not in copies]
        self._held = copies
        in_order = self._in_order()
        return [in_order.index(copy) for copy in copies]

    def place(self, cards: Sequence[Card], positions: Sequence[int]) -> None:
        """Put each of the hand's cards at its position."""
        copies = _copies(cards)
        in_order = (copy for _, copy in sorted(zip(positions, copies, strict=True)))
        slots = dict.fromkeys([*self.placed, *copies])
        self.placed = [next(in_order) if copy in copies else copy for copy in slots]

    def expect_a_jump(self) -> None:
        """Treat the next cards to appear as coming back to their old places, and not as newly drawn."""
        self._held = [*self._held, *self.placed]

    @property
    def is_sorted(self) -> bool:
        keys = [self._sort_key(card) for card, _ in self._in_order()]
        return keys == sorted(keys)

    def _in_order(self) -> list[Copy]:
        rest = sorted((copy for copy in self._held if copy not in self.placed), key=lambda c: self._sort_key(c[0]))
        return [copy for copy in self.placed if copy in self._held] + rest
