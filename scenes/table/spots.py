"""What there is to point at on the table, and what lies at a given point."""

from typing import NamedTuple

from pygame import FRect, Vector2

from game.core.cards import Card
from game.core.events import Place
from game.core.rules import Route
from scenes.cards.sprites import CardSprite
from scenes.table.client import TableClient


class Spot(NamedTuple):
    """A pile, or one card of the open hand."""

    place: Place
    card: CardSprite | None = None


class Picked(NamedTuple):
    """Holds a card that the player can pick up, and the pile that it is in."""

    place: Place
    card: CardSprite

    @property
    def spot(self) -> Spot:
        return Spot(self.place, self.card if self.place.pile == "hand" else None)

    @property
    def face(self) -> Card:
        return self.card.face or ""

    def to(self, target: Place) -> Route:
        return Route(self.place, self.face, target)


class Spots:
    """Finds the piles and cards that the player can point at, and their legal moves."""

    def __init__(self, client: TableClient) -> None:
        self._client = client
        self._layout = client.layout

    def hand(self) -> list[Spot]:
        """Return the cards of the player's hand, from left to right."""
        place = Place("hand", self._client.player)
        return [Spot(place, card) for card in self._client.piles.bottom_to_top(place)]

    def all(self) -> list[Spot]:
        return self.hand() + [Spot(place) for place in self._places]

    def area(self, place: Place) -> FRect:
        """Return the area that a pile's cards cover, and no more: bare felt under a side stack is not the stack."""
        top = self._client.piles.sprites[place][-1:]
        return self._layout.area(place).unionall([card.home.rect.inflate(0, 10) for card in top])

    def middle(self, spot: Spot) -> Vector2:
        return spot.card.home.centre if spot.card else Vector2(self._layout.area(spot.place).center)

    def pick(self, spot: Spot | None) -> Picked | None:
        """Return the card that the player would pick up there, if any."""
        player = self._client.player
        if spot is None or player is None:
            return None
        pile = self._client.piles.sprites[spot.place]
        if spot.card:
            is_held = spot.place.seat == player and spot.card.face and spot.card in pile
            return Picked(spot.place, spot.card) if is_held else None
        is_free = pile and pile[-1].face and self._layout.gestures.is_source(spot.place, player)
        return Picked(spot.place, pile[-1]) if is_free else None

    def routes(self) -> dict[Picked, list[Route]]:
        """Return the legal moves of each card that has any, once the table shows the position that they belong to."""
        if not (self._client.is_players_turn and self._client.animator.has_caught_up):
            return {}
        legal = self._client.routes
        picks = [pick for spot in self.all() if (pick := self.pick(spot))]
        return {pick: found for pick in picks if (found := [r for r in legal if r[:2] == (pick.place, pick.card.face)])}

    def at(self, point: Vector2) -> Spot | None:
        # A lifted card still answers where it lay, or it would slip out from under the pointer and flutter.
        cards = [(spot, spot.card) for spot in reversed(self.hand()) if spot.card]
        for spot, pose in [(s, card.home) for s, card in cards] + [(s, card.pose) for s, card in cards]:
            if pose.covers(point):
                return spot
        place = self._pile_at(point)
        return Spot(place) if place else None

    def drop_target(self, point: Vector2, carried: Picked) -> Place | None:
        """Return the pile under the pointer, or else the one that the card covers well, whether legal or not."""
        if self._layout.own_hand.collidepoint(point):
            return None
        card = carried.card.pose.rect

        def overlap(place: Place) -> float:
            shared = self.area(place).clip(card)
            return shared.w * shared.h

        covered = max(self._places, key=overlap)
        place = self._pile_at(point) or (covered if overlap(covered) > card.w * card.h / 4 else None)
        return None if place == carried.place else place

    @property
    def _places(self) -> list[Place]:
        player = self._client.player
        return self._layout.gestures.places(self._layout.bottom if player is None else player)

    def _pile_at(self, point: Vector2) -> Place | None:
        return next((place for place in self._places if self.area(place).collidepoint(point)), None)
