"""Gamepads: what their buttons and sticks mean, which are plugged in, and which seat each has."""

import ctypes
import logging
import os
import sys
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal

import pygame
from pygame import Vector2

from scenes.engine.inputs import DIRECTIONS, REPEATING, Command

if TYPE_CHECKING:
    from pygame._sdl2.controller import Controller

Make = Literal["xbox", "playstation", "nintendo"]

# By SDL_GameControllerType. Most other pads copy the Xbox's letters.
_MAKES: dict[int, Make] = dict.fromkeys((3, 4, 7), "playstation")
_MAKES |= dict.fromkeys((5, 11, 12, 13), "nintendo")
_MINIMISED = 0x40  # SDL_WINDOW_MINIMIZED

_log = logging.getLogger(__name__)


@cache
def library() -> ctypes.CDLL:
    """Return the SDL library that pygame has loaded. Outside Windows, it is found through a module that links to it."""
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.joystick.__file__)


def describe(instance: int) -> tuple[Make, str]:
    """Return the make of an open pad, and its serial number if it reports one."""
    try:
        sdl = library()
        sdl.SDL_GameControllerFromInstanceID.restype = ctypes.c_void_p
        sdl.SDL_GameControllerGetSerial.restype = ctypes.c_char_p
        pad = ctypes.c_void_p(sdl.SDL_GameControllerFromInstanceID(instance))
        kind = sdl.SDL_GameControllerGetType(pad)
    except (OSError, AttributeError):
        return "xbox", ""
    return _MAKES.get(kind, "xbox"), (sdl.SDL_GameControllerGetSerial(pad) or b"").hex()


def _is_minimised(window: int) -> bool:
    """Say whether the window with this id is minimised, which pygame can't be asked."""
    try:
        sdl = library()
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        return bool(sdl.SDL_GetWindowFlags(ctypes.c_void_p(sdl.SDL_GetWindowFromID(window))) & _MINIMISED)
    except (OSError, AttributeError):
        return True  # Pads then need the focus, as they do in other programs.


COMMANDS = {
    **{direction: (direction,) for direction in DIRECTIONS},
    "a": ("confirm",),
    "b": ("cancel",),
    "x": ("hint", "erase"),
    "y": ("last_trick", "pass", "space"),
    "lb": ("previous",),
    "rb": ("next",),
    "lt": ("undo", "shift"),
    "rt": ("peek", "tray"),
    "back": ("log",),
    "start": ("pause",),
    "r3": ("redo",),
    "r_up": ("page_up",),
    "r_down": ("page_down", "sort"),
    "r_left": ("first", "move_left"),
    "r_right": ("last", "move_right"),
}
"""Each control, named as on an Xbox pad, sends the command that the scene prompts for, or else its first."""

BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "r3",
}
TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: "lt", pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "rt"}
STICKS = {
    "": (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY),
    "r_": (pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY),
}
FULL_TRAVEL = 32767

_PUSHED = 0.55
_LET_GO = 0.45
"""Both are shares of full travel. The gap between them keeps a trembling thumb from pressing twice."""
_RUMBLE_MS = 180
_REPEAT_DELAY = 0.35
_REPEAT_GAP = 0.11


class Pad:
    """Turns one gamepad's events into command names, with dead zones and repeats."""

    def __init__(self, controller: "Controller") -> None:
        joystick = controller.as_joystick()
        self._controller = controller
        self.instance = joystick.get_instance_id()
        self.name = controller.name
        self.make, serial = describe(self.instance)
        self.identity = joystick.get_guid(), serial
        """This survives replugging, unlike `instance`. Pads of one model share it unless they have serial numbers."""
        self.is_plugged = True
        self._has_failed_to_rumble = False
        self._held: dict[str, str] = {}
        """The control that is down, for each button, trigger and stick that has one."""
        self._repeat: tuple[str, str, float] | None = None
        """What is being held, its command, and the seconds until that is sent again."""
        self._slack: set[str] = set()
        """The sticks that are short of being pushed. A worn one may rest there, so they don't repeat."""

    def read(self, event: pygame.Event, prompted: Iterable[str]) -> list[str]:
        if event.type == pygame.CONTROLLERAXISMOTION:
            return self._hold(*self._read_axis(event.axis, event.value), prompted)
        button = BUTTONS.get(event.button, "")
        return self._hold(button, button if event.type == pygame.CONTROLLERBUTTONDOWN else "", prompted)

    def repeat(self, dt: float) -> list[str]:
        if self._repeat is None or self._repeat[0] in self._slack:
            return []
        part, command, wait = self._repeat
        self._repeat = part, command, wait - dt if wait > 0 else _REPEAT_GAP - dt
        return [] if wait > 0 else [command]

    def rumble(self) -> None:
        """Rumble briefly, or note once in the log that this pad can't.

        A PlayStation pad on Bluetooth would need SDL_JOYSTICK_HIDAPI_PS4_RUMBLE. That is left for the player to set,
        because the pad then fails in some other games until it is switched off.
        """
        if not self.is_plugged:
            return
        self._controller.stop_rumble()  # Or SDL would only draw out one that is still going.
        if not self._controller.rumble(0.35, 0.6, _RUMBLE_MS) and not self._has_failed_to_rumble:
            self._has_failed_to_rumble = True
            _log.warning("%s can't rumble; see docs/playing_together.md", self.name)

    def unplug(self) -> list[str]:
        """Close the pad, and return the commands that letting go of its held controls sends."""
        self.is_plugged = False
        self._controller.quit()
        return [command for part in list(self._held) for command in self._hold(part, "", ())]

    def _read_axis(self, axis: int, value: int) -> tuple[str, str]:
        if trigger := TRIGGERS.get(axis):
            return trigger, trigger if value / FULL_TRAVEL > (_LET_GO if trigger in self._held else _PUSHED) else ""
        prefix, axes = next((prefix, axes) for prefix, axes in STICKS.items() if axis in axes)
        # The other axis as it is now, or letting go of a diagonal would pass through a second direction.
        tilt = Vector2([value if each == axis else self._controller.get_axis(each) for each in axes]) / FULL_TRAVEL
        stick = f"{prefix}stick"
        self._slack = self._slack - {stick} if tilt.length() > _PUSHED else self._slack | {stick}
        if (held := self._held.get(stick)) and tilt.dot(DIRECTIONS[held.removeprefix(prefix)]) > _LET_GO:
            return stick, held
        direction = max(DIRECTIONS, key=lambda name: tilt.dot(DIRECTIONS[name]))
        return stick, prefix + direction if tilt.length() > _PUSHED else ""

    def _hold(self, part: str, control: str, prompted: Iterable[str]) -> list[str]:
        before = self._held.pop(part, "")
        if control:
            self._held[part] = control
        if control == before:
            return []
        if control or (self._repeat and self._repeat[0] == part):
            self._repeat = None
        if not control:
            return ["peek_end"] if "peek" in COMMANDS[before] else []
        offered = " ".join(prompted).split()  # One prompt may stand for several commands.
        command = next((name for name in COMMANDS[control] if name in offered), COMMANDS[control][0])
        if command in REPEATING:
            self._repeat = part, command, _REPEAT_DELAY
        return [command]


class Claims:
    """Records which pad holds which seat at one table."""

    def __init__(self) -> None:
        self.holders: dict[int, Pad] = {}
        self.shared: set[Pad] = set()
        """The pads that are passed around, among the seats that no pad holds."""
        self._absent: dict[int, Pad] = {}
        """The unplugged pads that play goes on without. Each may have its seat back until another takes it."""

    def __contains__(self, pad: Pad) -> bool:
        return pad in self.shared or self.seat_of(pad) is not None

    def seat_of(self, pad: Pad) -> int | None:
        return next((seat for seat, holder in self.holders.items() if holder is pad), None)

    def allows(self, pad: Pad, seat: int) -> bool:
        return self.holders[seat] is pad if seat in self.holders else self.seat_of(pad) is None

    def take(self, seat: int, pad: Pad) -> None:
        self.release(pad)
        self.holders[seat] = pad
        self._absent.pop(seat, None)

    def share(self, pad: Pad) -> None:
        self.release(pad)
        self.shared.add(pad)

    def share_all(self) -> None:
        pads = {*self.shared, *self.holders.values()}
        self.clear()
        self.shared = pads

    def clear(self) -> None:
        self.holders = {}
        self.shared = set()
        self._absent = {}

    def release(self, pad: Pad) -> None:
        self.holders = {seat: holder for seat, holder in self.holders.items() if holder is not pad}
        self.shared.discard(pad)

    def missing(self) -> list[Pad]:
        """Return the unplugged pads, in the order of their seats."""
        return [pad for pad in (*(self.holders[s] for s in sorted(self.holders)), *self.shared) if not pad.is_plugged]

    def go_on_without(self, lost: Pad) -> None:
        """Go on without an unplugged pad, but remember its seat in case it comes back."""
        if (seat := self.seat_of(lost)) is not None:
            self._absent[seat] = lost
        self.release(lost)

    def replace(self, lost: Pad, pad: Pad) -> None:
        seat = self.seat_of(lost)
        self.release(lost)
        if seat is None:
            self.share(pad)
        else:
            self.take(seat, pad)

    def reclaim(self, pad: Pad) -> None:
        """Give a pad that was just plugged in its place back, unless it could be either of two."""
        awaited = [lost for lost in self.missing() if lost.identity == pad.identity]
        kept = [seat for seat, lost in self._absent.items() if lost.identity == pad.identity]
        if len({self.seat_of(lost) for lost in awaited}) == 1:
            self.replace(awaited[0], pad)
        elif not awaited and len(kept) == 1:
            self.take(kept[0], pad)


_MOVES = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION)
_FOCUS = (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST)
EVENTS = (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED, *_MOVES, *_FOCUS)
JOYSTICK_EVENTS = (pygame.JOYAXISMOTION, pygame.JOYHATMOTION, pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP)
"""The joystick layer reports each move again as one of these. Blocking them would stop the controller layer too."""


class Pads:
    """Keeps track of the pads that are plugged in, and turns their events into commands."""

    def __init__(self) -> None:
        self.plugged: dict[int, Pad] = {}
        self.in_use: Pad | None = None
        """The pad that sent the last input, and whose buttons the screen shows. None for the mouse and keyboard."""
        self.claims: dict[Hashable, Claims] = {}
        """The claims of each line-up of players are kept here, so that they outlast a table."""
        self._has_started = False
        self._unfocused_window: int | None = None
        """This is the window's id while another program has the focus."""
        self._used: set[Hashable] = set()
        """These are the identities of the pads that have been used in this game."""

    @property
    def make(self) -> Make:
        """The make of pad whose buttons the screen shows."""
        pad = self.in_use or next(iter(self.plugged.values()), None)
        return pad.make if pad else "xbox"

    def start(self) -> None:
        """Look for pads, once. That can be slow, so call it after the first frame. The game goes on if it fails."""
        if self._has_started:
            return
        self._has_started = True
        # A notification can take the focus, and nobody can get it back with a pad.
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        try:
            from pygame._sdl2 import controller

            controller.init()
            for index in range(controller.get_count()):
                self._plug(index)
        except (ImportError, pygame.error):
            pass

    def close(self) -> None:
        while self.plugged:
            self.plugged.popitem()[1].unplug()

    def read(self, event: pygame.Event, prompted: Iterable[str]) -> Iterator[Command]:
        """Yield the commands that one of `EVENTS` stands for."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug(event.device_index)
        elif event.type in _FOCUS:
            window = getattr(event, "window", None)
            self._unfocused_window = window.id if window and event.type == pygame.WINDOWFOCUSLOST else None
        elif event.type in _MOVES:
            if pad := self.plugged.get(event.instance_id):
                yield from self._send(pad, pad.read(event, prompted))
        elif pad := self.plugged.pop(event.instance_id, None):
            yield from self._send(pad, pad.unplug())
            if self.in_use is pad:
                self.in_use = None

    def repeat(self, dt: float) -> Iterator[Command]:
        for pad in self.plugged.values():
            yield from self._send(pad, pad.repeat(dt))

    def _send(self, pad: Pad, names: list[str]) -> Iterator[Command]:
        for name in names:
            if self._is_meant_for_us(pad):
                self._used.add(pad.identity)
                self.in_use = pad
                yield Command(name)
            elif name == "peek_end":  # A hand must not stay uncovered.
                yield Command(name)

    def _is_meant_for_us(self, pad: Pad) -> bool:
        """Say whether a pad is playing this game, and not one that has the focus instead."""
        if self._unfocused_window is None:
            return True
        return pad.identity in self._used and not _is_minimised(self._unfocused_window)

    def _plug(self, index: int) -> None:
        from pygame._sdl2.controller import Controller

        try:
            pad = Pad(Controller(index))
        except (pygame.error, IndexError, ValueError):
            return  # It is no pad that SDL knows, or it has gone again.
        if pad.instance not in self.plugged:
            self.plugged[pad.instance] = pad
            for claims in self.claims.values():
                claims.reclaim(pad)
