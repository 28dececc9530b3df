"""Gives each device's input to the seat that holds it, so that everyone at the screen can play at once."""

from collections.abc import Callable, Mapping

from pygame import Vector2

from game.core.events import Place
from game.core.phrases import Phrase
from game.core.racing import Press
from game.live import commands
from game.live.connection import Connection
from scenes.cards.piles import Piles
from scenes.cards.race_layout import RaceLayout
from scenes.cards.sprites import CardSprite
from scenes.engine.devices import KEY_SETS, Device, KeySet, device_of, is_present
from scenes.engine.inputs import DIRECTIONS, Command, Input, Pointed, Pressed, Released
from scenes.modes.scramble.cursor import Cursor
from scenes.ui.context import AppContext

_DRAG = 26
"""A card that the pointer has carried this far is being aimed. A hurried click often slips a little."""
_LIFT = 10


class RaceControls:
    """Keeps a cursor for every seat, and turns what the people at the screen do into presses."""

    def __init__(
        self,
        context: AppContext,
        live: Connection,
        layout: RaceLayout,
        piles: Piles,
        on_refusal: Callable[[int, Phrase], None],
    ) -> None:
        assert live.setup.race_rules
        self._context = context
        self._live = live
        self._rules = live.setup.race_rules
        self._layout = layout
        self._piles = piles
        self._on_refusal = on_refusal
        self.cursors = [Cursor(layout, piles, seat) for seat in range(layout.seats)]
        self.last_seat = next(iter(self.at_screen), None)
        """The seat at the screen that acted last."""
        self._last_device: Device = context.pads.in_use or context.last_device
        self._grip: tuple[Cursor, CardSprite, Vector2] | None = None
        """The card that the pointer's button is down on, and where it went down."""
        self._pointer = Vector2()
        self.devices: Mapping[int, Device | None] = {}
        """The device of each person at the screen. One who is alone may use any, and this is the one last used."""
        self._read_devices()

    @property
    def at_screen(self) -> list[int]:
        return self._live.setup.seats_of("human")

    @property
    def waiting(self) -> list[int]:
        """The seats that a device has yet to take."""
        return [seat for seat, device in self.devices.items() if not is_present(device)]

    @property
    def key_sets(self) -> list[KeySet]:
        """The halves of the keyboard that play. Speech keeps its letters for a person who is alone."""
        is_listening = self._context.settings.speech and len(self.devices) == 1
        return ["arrows"] if is_listening else list(KEY_SETS) if self.devices else []

    def free_every_seat(self) -> None:
        for seat in self.devices:
            self._context.devices.pop(self._live.setup.profiles[seat], None)
        self._read_devices()

    def targets(self, cursor: Cursor) -> list[Place]:
        """Return the piles that would take the card that a cursor is on."""
        if not (press := cursor.press()):
            return []
        view = self._live.view(cursor.seat)
        places = self._live.gestures.places(cursor.seat)
        return [p for p in places if not isinstance(self._rules.move_for(view, press._replace(target=p)), Phrase)]

    @property
    def carrier(self) -> Cursor | None:
        """The cursor whose card the pointer is carrying."""
        return self._grip[0] if self._grip and self._grip[1].held else None

    def handle(self, action: Input) -> None:
        if isinstance(action, Pointed):
            self._point(action.at)
            return
        device, action = device_of(action, self._context.pads.in_use)
        if device is None or (seat := self._seat_of(device, action)) is None:
            return
        self.last_seat = seat
        cursor = self.cursors[seat]
        match action:
            case Command(name) if name in DIRECTIONS:
                cursor.move(DIRECTIONS[name])
            case Command("next" | "previous" as name):
                cursor.step_aim(self.targets(cursor), 1 if name == "next" else -1)
            case Command("cancel"):
                cursor.aim = None
            case Command("confirm" | "erase" as name):
                self._press(cursor, cursor.press(is_discard=name == "erase"))
            case Command("drop") if self._grip:
                self.let_go()
            case Command("drop") if cell := cursor.cell_at(self._pointer):
                cursor.go_to(cell)
                self._press(cursor, cursor.press(is_discard=True))
            case Pressed(at):
                self._pick_up(cursor, at)
            case Released(at):
                self._put_down(at)

    def update(self, dt: float) -> bool:
        """Tell the race who is missing, move the bots' cursors, and say whether there is anything new to draw."""
        before = self.devices
        self._read_devices()
        for seat in self.devices:
            self._live.send(seat, commands.SetAbsence("awaited" if seat in self.waiting else None))
        assert self._live.race
        for seat, press in self._live.race.reaching.items():
            self.cursors[seat].go_to_card(press)
            self._layout.prefer(self.cursors[seat].cell)
        is_instant = self._context.settings.reduced_motion
        return any([before != self.devices, *(cursor.update(dt, is_instant) for cursor in self.cursors)])

    def let_go(self) -> None:
        """Put back a card that the pointer holds."""
        if self._grip:
            cursor, card, _ = self._grip
            self._grip = cursor.aim = None
            self._piles.let_go(card) if card.held else self._piles.lift(card, 0)

    def _read_devices(self) -> None:
        seats = self.at_screen
        if len(seats) == 1:
            self.devices = {seats[0]: self._last_device if is_present(self._last_device) else None}
            return
        profiles = self._live.setup.profiles
        held = {seat: self._context.devices.get(profiles[seat]) for seat in seats}
        self.devices = {seat: device if is_present(device) else None for seat, device in held.items()}

    def _seat_of(self, device: Device, action: Input) -> int | None:
        """Return the seat that a device plays. If it has none it takes one that is waiting, and plays nothing yet."""
        waiting = self.waiting
        if len(self.devices) == 1:
            self._last_device = device
            self._read_devices()
        elif device not in self.devices.values() and waiting and not isinstance(action, Released):
            at = action.at if isinstance(action, Pressed) else (-1, -1)
            under = (seat for seat in waiting if self._layout.slot("mat", seat).stretched.collidepoint(at))
            self._context.give_device(self._live.setup.profiles[next(under, waiting[0])], device)
            self._context.audio.play("turn")
            self._read_devices()
            return None
        return next((seat for seat, held in self.devices.items() if held == device), None)

    def _press(self, cursor: Cursor, press: Press | None) -> bool:
        """Send a press, and say whether the race has taken it."""
        if not press or not (card := cursor.card):
            return False
        cursor.aim = None
        self._layout.prefer(cursor.cell)
        if press.source.pile == "hand":
            self._piles.prefer(press.source, card)
        if reason := self._live.send(cursor.seat, commands.PressCard(press)):
            self._piles.nudge(card, Vector2(0, -_LIFT))
            self._on_refusal(cursor.seat, reason)
        return reason is None

    def _point(self, at: Vector2) -> None:
        self._pointer = at
        if self._grip:
            cursor, card, start = self._grip
            if card.held or at.distance_to(start) > _DRAG:
                self._piles.hold(card, at, card.home.height)
                cursor.aim = self._pile_at(cursor, at)
            return
        for seat in (seat for seat, device in self.devices.items() if device == "mouse" or len(self.devices) == 1):
            if cell := self.cursors[seat].cell_at(at):
                self._last_device = "mouse"
                self.cursors[seat].go_to(cell)

    def _pile_at(self, cursor: Cursor, at: Vector2) -> Place | None:
        places = (place for place in self._live.gestures.places(cursor.seat) if place != cursor.cell.place)
        return next((place for place in places if self._layout.area(place).inflate(0, 40).collidepoint(at)), None)

    def _pick_up(self, cursor: Cursor, at: Vector2) -> None:
        self.let_go()
        self._pointer = at
        if cell := cursor.cell_at(at):
            cursor.go_to(cell)
            if card := cursor.card:
                self._grip = cursor, card, at
                self._piles.lift(card, _LIFT)

    def _put_down(self, at: Vector2) -> None:
        """Play the pointer's card: on the pile that it is dropped on or, after a click or a flick, where it fits."""
        if not self._grip:
            return
        cursor, card, _ = self._grip
        target = self._pile_at(cursor, at) if card.held else None
        is_put_back = card.held and not target and self._layout.slot("mat", cursor.seat).stretched.collidepoint(at)
        is_put_back = is_put_back and cursor.cell_at(at) != cursor.cell
        self.let_go()
        if card is cursor.card and not is_put_back:
            cursor.aim = target
            self._press(cursor, cursor.press())
