"""What the table needs to know to show a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from pygame import FRect

from game.core.cards import Card, Cards
from game.core.events import Event, Place
from game.core.phrases import Phrase, Translator
from game.core.rules import Move, View
from game.core.visible_state import VisibleState
from game.records.setup import GameSetup
from scenes.cards.card_pictures import CardStyle
from scenes.cards.cues import Cue
from scenes.cards.piles import Piles
from scenes.cards.poses import Pose, cascade, fan
from scenes.cards.slots import Slot
from scenes.engine.avatars import Avatar
from scenes.engine.canvas import Canvas


class Route(NamedTuple):
    """A move, as a card carried from one place to another."""

    source: Place
    card: Card
    target: Place


class DrawContext(NamedTuple):
    """All that a board draws from."""

    canvas: Canvas
    piles: Piles
    card_style: CardStyle
    say: Translator
    avatars: Sequence[Avatar]


class GameLayout(ABC):
    showcase: ClassVar[Cards]
    """The cards that stand for the game in the menu."""
    table_slots: ClassVar[tuple[str, ...]]
    seat_slots: ClassVar[tuple[str, ...]]
    shortcuts: ClassVar[tuple[tuple[str, str], ...]]
    """For the sheet of controls: the text keys of this game's own keys, and of what they do."""
    has_tricks: ClassVar[bool] = False
    pass_move: ClassVar[Move | None] = None

    def __init__(self, setup: GameSetup) -> None:
        self.seats = len(setup.players)
        self.bottom = next(iter(setup.at_screen or setup.people), 0)
        """The seat that is shown nearest the player. Maps number their seats from it."""
        self.slots: dict[str, Slot] = {}

    @classmethod
    def slot_names(cls, seats: int) -> list[str]:
        each_seat = [f"{name}:{seat}" for seat in range(seats) for name in ("name", "hand", *cls.seat_slots)]
        return ["stock", "prompt", "buttons", *cls.table_slots, *each_seat]

    def slot_name(self, name: str, seat: int) -> str:
        return f"{name}:{(seat - self.bottom) % self.seats}"

    def slot(self, name: str, seat: int | None = None) -> Slot:
        return self.slots[name if seat is None else self.slot_name(name, seat)]

    def spot(self, place: Place) -> Pose:
        """Where the first card of a pile lies."""
        slot = self.slot(place.pile, place.seat)
        return Pose(*slot.stretched.center, slot.card_height)

    def area(self, place: Place) -> FRect:
        """Where a tap or a drop counts as on that pile."""
        return self.spot(place).rect.inflate(10, 10)

    def hand(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        """A fan: sorted if it is face up."""
        box = self.slot("hand", place.seat).box
        if place.seat != self.bottom and not any(faces):
            return fan(len(faces), box, 0.34, 3)
        if place.seat == self.bottom:
            poses = fan(len(faces), box, 0.8, min(2, 12 / max(1, len(faces))))
        elif box.w < 2 * box.h:  # Too narrow for a fan that can be read.
            mat = self.slots.get(self.slot_name("mat", place.seat or 0))
            depth = max(2 * box.h, mat.stretched.bottom - box.top if mat else 0)
            poses = cascade(len(faces), box.move_to(h=depth), min(1.3 * box.h, depth / 2))
        else:
            poses = fan(len(faces), box.scale_by(1.12).move_to(midtop=box.midtop), 0.8, 0)
        order = sorted(range(len(faces)), key=lambda i: (self.hand_order(card) if (card := faces[i]) else (), i))
        return [poses[order.index(i)] for i in range(len(faces))]

    def quick_target(self, command: str, seat: int) -> Place | None:
        """Where a key of this game's own sends the card at hand."""
        return None

    def last_trick(self, visible: VisibleState) -> Sequence[tuple[int, Card, bool]]:
        """Each seat, its card and whether it won."""
        return ()

    @abstractmethod
    def hand_order(self, card: Card) -> tuple[int, ...]: ...

    @abstractmethod
    def arrange(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]: ...

    @abstractmethod
    def places(self, seat: int) -> list[Place]:
        """The piles, hands aside, that the person in `seat` can point at."""

    @abstractmethod
    def route(self, view: View, move: Move) -> Route | None: ...

    @abstractmethod
    def move(self, route: Route) -> Move | Phrase:
        """The move that a gesture stands for, legal or not, or why it stands for none."""

    @abstractmethod
    def quick_move(self, view: View, source: Place, card: Card) -> Move | Phrase:
        """What tapping a selected card again does."""

    def is_source(self, place: Place, seat: int) -> bool:
        """Whether the person in `seat` can pick up the top card of that pile."""
        return False

    def is_play(self, route: Route) -> bool:
        """Whether a legal move along it earns its card an outline."""
        return True

    @abstractmethod
    def cue(self, event: Event, visible: VisibleState) -> Cue:
        """Asked before the event has reached the tabletop."""

    @abstractmethod
    def prompt(self, view: View, selected: Place | None) -> Phrase:
        """What the person to move can do."""

    @abstractmethod
    def advice(self, route: Route | None) -> Phrase:
        """A hinted move, as an instruction."""

    @abstractmethod
    def badge(self, seat: int, visible: VisibleState) -> Phrase | None:
        """A word or figure for a seat's name plate."""

    @abstractmethod
    def draw_under(self, drawing: DrawContext) -> None: ...

    @abstractmethod
    def draw_over(self, drawing: DrawContext) -> None: ...
