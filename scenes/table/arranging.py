"""Lets the player move a card along their hand, and sort the hand again."""

from pygame import Vector2

from game.core.events import Place
from scenes.cards.hand_order import Copy, HandOrder
from scenes.cards.sprites import CardSprite
from scenes.table.client import TableClient


class Arranger:
    """Changes the order of the hand of the person who has the controls."""

    def __init__(self, client: TableClient) -> None:
        self._client = client
        self._before_drag: list[Copy] = []
        """The order when the drag began, which comes back if the card leaves the hand."""

    @property
    def can_sort(self) -> bool:
        return self._client.sees_hand and not self._order.is_sorted

    def sort(self) -> None:
        self._order.placed = []
        self._lay_out()

    def move(self, card: CardSprite, by: int) -> None:
        """Move a card so many places to the right, as far as the hand goes."""
        cards = self._client.piles.bottom_to_top(self._hand)[:]
        position = cards.index(card)
        cards.insert(max(0, position + by), cards.pop(position))
        if cards.index(card) != position:
            self._record(cards)
            self._lay_out()

    def begin_drag(self) -> None:
        self._before_drag = self._order.placed

    def drag(self, card: CardSprite, at: Vector2) -> None:
        """Make room for a card that is held at that point."""
        if self._client.layout.own_hand.collidepoint(at):
            nearest = min(self._client.piles.sprites[self._hand], key=lambda other: abs(other.home.x - card.pose.x))
            self.move(card, nearest.home.layer - card.home.layer)
        elif self._order.placed != self._before_drag:
            self._order.placed = self._before_drag
            self._client.piles.rearrange(self._hand, is_by_player=True)

    def keep(self) -> None:
        """Note where an arranged hand's cards lie, so that playing one of two equal cards leaves the other in place."""
        if self.can_sort:
            self._record(self._client.piles.bottom_to_top(self._hand))

    @property
    def _hand(self) -> Place:
        return Place("hand", self._client.player)

    @property
    def _order(self) -> HandOrder:
        return self._client.layout.hand_orders[self._client.player or 0]

    def _record(self, left_to_right: list[CardSprite]) -> None:
        cards = self._client.piles.sprites[self._hand]
        self._order.place([card.face or "" for card in cards], [left_to_right.index(card) for card in cards])

    def _lay_out(self) -> None:
        self._client.piles.rearrange(self._hand, is_by_player=True)
        self._client.context.audio.play("tap")
