"""What a race's table needs to know beyond any other: each seat has a quarter, and its cards keep their places."""

from abc import abstractmethod
from typing import NamedTuple

from game.core.events import Place
from scenes.cards.layout import GameLayout
from scenes.cards.piles import Piles
from scenes.cards.poses import Pose
from scenes.cards.sprites import CardSprite

FLIGHT = 0.2
"""A card takes this many seconds to fly in a race, at normal speed."""


class Cell(NamedTuple):
    """One of the places in a seat's quarter that its cursor can be on."""

    place: Place
    pose: Pose


class RaceLayout(GameLayout):
    """Lays a race out. Besides its game's own, each seat has a `mat`, a `count` of its cards, and a list of `keys`."""

    def slot_name(self, name: str, seat: int) -> str:
        return f"{name}:{seat}"

    @abstractmethod
    def cells(self, seat: int) -> list[list[Cell]]:
        """Return a seat's cells in rows of equal length. Its cursor begins on the first."""

    @abstractmethod
    def card_in(self, cell: Cell, piles: Piles) -> CardSprite | None:
        """Return the card that a press on a cell would take."""

    @abstractmethod
    def prefer(self, cell: Cell) -> None:
        """Have this be the cell that is emptied, if its pile loses one of two equal cards."""
