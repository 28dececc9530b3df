"""The table as one seat sees it, kept up to date by events alone."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Self

from game.core.cards import Card
from game.core.events import STOCK, Event, Faces, Facts, Moved, Outcome, Place, Told


class VisibleState:
    """The piles, facts and outcome that some seats can see."""

    def __init__(self, pack_size: int) -> None:
        self.piles: dict[Place, list[Card | None]] = defaultdict(list, {STOCK: [None] * pack_size})
        self.facts: dict[str, Any] = {}
        self.outcome: Outcome | None = None

    @classmethod
    def of(cls, piles: Mapping[Place, Faces], facts: Facts) -> Self:
        visible = cls(0)
        visible.piles.update({place: list(cards) for place, cards in piles.items()})
        visible.facts.update(facts)
        return visible

    def follow(self, event: Event) -> list[int]:
        """Apply an event. Returns the position in its pile that each moving card was lifted from, in turn."""
        lifted = []
        if isinstance(event, Moved):
            source = self.piles[event.source]
            for card in event.cards:
                lifted.append(_topmost(source, card))
                del source[lifted[-1]]
            self.piles[event.target] += event.cards
        elif isinstance(event, Told):
            self.facts.update(event.facts)
        elif isinstance(event, Outcome):
            self.outcome = event
        return lifted


def _topmost(pile: list[Card | None], card: Card | None) -> int:
    """Find a card's highest copy in a pile. One that nobody could pick out is taken to be the top card."""
    if card is None or card not in pile:
        return len(pile) - 1
    return len(pile) - 1 - pile[::-1].index(card)
