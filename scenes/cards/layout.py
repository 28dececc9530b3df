"""What the table needs to know to show a game, and a table map's rectangles fitted to the window."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self

from pygame import FRect, Vector2

from game.core.cards import Card, Cards
from game.core.events import Event, Place
from game.core.phrases import Phrase, Translator
from game.core.visible_state import VisibleState
from game.records.setup import GameSetup
from scenes.cards.cues import Cue, usual_cue
from scenes.cards.faces import ASPECT
from scenes.cards.hand_order import HandOrder
from scenes.cards.phone_panels import ZoneItem
from scenes.cards.piles import Piles
from scenes.cards.poses import LEGIBLE_STRIP, Pose, cascade, fan
from scenes.cards.readings import Readings
from scenes.engine.canvas import Canvas
from scenes.engine.table_map import TableMap
from scenes.engine.theme import CardStyle
from scenes.ui.avatars import Avatar

MOST_STRETCH = 1.34
"""In a window of another shape than the map, places spread out by up to this much. Cards keep their shape."""
MOVER = "mover"
"""A map with a `hand:mover` keeps every seat in its place, and shows the cards of whoever is to play in such slots."""
GOAL = "goal"
"""A map with this slot is for puzzles. It has room for every open card, and the goal takes the score's place."""


class Slot(NamedTuple):
    """Holds one named rectangle of a table map, as fitted to the window."""

    stretched: FRect
    """The rectangle, stretched with the table."""
    size: Vector2
    """The size before stretching, which sets the size of what goes in it."""

    @property
    def box(self) -> FRect:
        return FRect((0, 0), self.size).move_to(center=self.stretched.center)

    @property
    def card_height(self) -> float:
        return min(self.size.y, self.size.x / ASPECT)


def fitted(table: TableMap, bounds: FRect) -> dict[str, Slot]:
    scale = min(bounds.w / table.size.x, bounds.h / table.size.y)
    across, down = (min(bounds.size[axis] / table.size[axis], scale * MOST_STRETCH) for axis in (0, 1))
    left = bounds.centerx - table.size.x * across / 2
    top = bounds.centery - table.size.y * down / 2
    return {
        name: Slot(FRect(left + r.x * across, top + r.y * down, r.w * across, r.h * down), Vector2(r.size) * scale)
        for name, r in table.slots.items()
    }


class DrawContext(NamedTuple):
    """Everything that a layout draws from."""

    canvas: Canvas
    piles: Piles
    card_style: CardStyle
    say: Translator
    avatars: Sequence[Avatar]


class LessonChart(NamedTuple):
    """Draws something that a lesson lays out on the table, and puts it into words for speech."""

    draw: Callable[[DrawContext, "GameLayout"], None]
    words: Callable[[Translator], str]


class GameLayout(ABC):
    """How one game is presented: where its piles lie, how its events are shown, and what its phones get."""

    showcase: ClassVar[Cards]
    """The cards that stand for the game in the menu."""
    table_slots: ClassVar[tuple[str, ...]]
    seat_slots: ClassVar[tuple[str, ...]]
    shortcuts: ClassVar[tuple[tuple[str, str], ...]]
    """The text keys of this game's own keys and of what they do, for the sheet of controls."""
    has_tricks: ClassVar[bool] = False
    rank_points: ClassVar[tuple[tuple[str, int], ...]] = ()
    """What each rank is worth, if the game counts cards' points."""
    countdown_slot: ClassVar[str] = "stock"
    """Where a clock's last seconds are shown, which must be where they hide no card that a move needs."""
    charts: ClassVar[Mapping[str, LessonChart]] = {}
    """What a lesson's step can lay out on the table, by name."""
    readings: ClassVar[type[Readings]] = Readings

    def __init__(self, setup: GameSetup) -> None:
        self.gestures = setup.gestures
        self.seats = len(setup.seats)
        self.bottom = next(iter(setup.seats_of("human") or setup.people), 0)
        """The seat whose hand is shown nearest the player."""
        self._first_bottom = self.bottom
        self.shows_score = True
        """Whether the game's own score is drawn. A mode that keeps another turns this off."""
        self.slots: dict[str, Slot] = {}
        self.hand_orders = [HandOrder(self.gestures.hand_order) for _ in setup.seats]

    @property
    def is_fixed(self) -> bool:
        return f"hand:{MOVER}" in self.slots

    @property
    def is_open(self) -> bool:
        return GOAL in self.slots

    @property
    def first_seat(self) -> int:
        """The seat from which the map numbers its seats."""
        return self._first_bottom if self.is_fixed else self.bottom

    @property
    def own_hand(self) -> FRect:
        """The box of the hand that is nearest the player."""
        return self.slot("hand", self.bottom).box

    @property
    def places(self) -> Sequence[Place]:
        """The piles that the player can point at, besides their hand."""
        return self.gestures.places(self.bottom)

    @classmethod
    def slot_names(cls, seats: int) -> list[str]:
        each_seat = [f"{name}:{seat}" for seat in range(seats) for name in ("name", "hand", *cls.seat_slots)]
        return ["stock", "prompt", "buttons", *cls.table_slots, *each_seat]

    def slot_name(self, name: str, seat: int) -> str:
        if seat == self.bottom and name not in ("name", "mat") and f"{name}:{MOVER}" in self.slots:
            return f"{name}:{MOVER}"
        return f"{name}:{(seat - self.first_seat) % self.seats}"

    def at_home(self) -> Self:
        """Return a fixed table's layout with no seat's cards brought forward."""
        layout = copy(self)
        layout.bottom = -1
        return layout

    def slot(self, name: str, seat: int | None = None) -> Slot:
        return self.slots[name if seat is None else self.slot_name(name, seat)]

    def spot(self, place: Place) -> Pose:
        """Return where the first card of a pile lies."""
        slot = self.slot(place.pile, place.seat)
        return Pose(*slot.stretched.center, slot.card_height)

    def area(self, place: Place) -> FRect:
        """Return the area in which a tap or a drop counts as on that pile."""
        return self.spot(place).rect.inflate(10, 10)

    def hand(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        """Return where each card of a hand lies: in a fan, in its owner's order if it is face up."""
        poses = self._fan(place, faces)
        shown = [card for card in faces if card]
        if len(shown) < len(faces):
            return poses
        return [poses[position] for position in self.hand_orders[place.seat or 0].positions(shown)]

    def _fan(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        box = self.slot("hand", place.seat).box
        if place.seat != self.bottom and not any(faces):
            return fan(len(faces), box, 0.34, 3)
        if place.seat == self.bottom:
            return fan(len(faces), box, 0.8, min(2, 12 / max(1, len(faces))))
        if self.is_open:
            return fan(len(faces), box, 1.05, 0)
        if box.w < 2 * box.h:  # Too narrow for a fan that can be read.
            mat = self.slots.get(self.slot_name("mat", place.seat or 0))
            depth = max(2 * box.h, mat.stretched.bottom + 8 - box.top if mat else 0)
            height = min(1.3 * box.h, max(0.4 * depth, depth - 4 * LEGIBLE_STRIP))
            return cascade(len(faces), box.move_to(h=depth), height)
        return fan(len(faces), box.scale_by(1.12).move_to(midtop=box.midtop), 0.8, 0)

    def last_trick(self, visible: VisibleState) -> Sequence[tuple[int, Card, bool]]:
        """Return the last finished trick, as each seat, its card and whether it won."""
        return ()

    def badge(self, seat: int, visible: VisibleState) -> Phrase | None:
        """Return a word or a figure for a seat's name plate."""
        return None

    def cue(self, event: Event, visible: VisibleState) -> Cue:
        """Return how an event is to be shown. It is asked before the event has changed the visible state."""
        return usual_cue(event)

    def closeness(self, visible: VisibleState) -> float:
        """Return how near the game looks to its end, from 0 to 1, by what everyone can see."""
        return 0

    @abstractmethod
    def arrange(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        """Return where each card of a pile lies."""

    @abstractmethod
    def draw_under(self, drawing: DrawContext) -> None:
        """Draw the marks that lie under the cards."""

    @abstractmethod
    def draw_over(self, drawing: DrawContext) -> None:
        """Draw the labels that lie over the resting cards."""

    @staticmethod
    @abstractmethod
    def phone_zones(view: Any, say: Translator, avatars: Sequence[Avatar]) -> Mapping[str, Sequence[ZoneItem]]:
        """Return what a seat's phone shows besides its hand, under the names that the game's style sheet lays out."""
