"""What a person did, whichever device they did it with, and where an arrow key takes the focus."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import pygame
from pygame import Vector2


class Pointed(NamedTuple):
    """The pointer has moved."""

    at: Vector2


class Pressed(NamedTuple):
    """The pointer's button has gone down."""

    at: Vector2


class Released(NamedTuple):
    """The pointer's button has come up."""

    at: Vector2


class Scrolled(NamedTuple):
    """The wheel has turned. Positive is down the page."""

    lines: float


class Typed(NamedTuple):
    """Text was typed into a field."""

    text: str


class Composing(NamedTuple):
    """An input method holds this text, which is not yet part of the field."""

    text: str


class Command(NamedTuple):
    """A key or a pad's button has asked for something by name, such as `confirm` or `undo`."""

    name: str


Input = Pointed | Pressed | Released | Scrolled | Typed | Composing | Command

DIRECTIONS = {"left": Vector2(-1, 0), "right": Vector2(1, 0), "up": Vector2(0, -1), "down": Vector2(0, 1)}

_KEYS = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_TAB: "next",
    pygame.K_RETURN: "confirm",
    pygame.K_KP_ENTER: "confirm",
    pygame.K_SPACE: "confirm",
    pygame.K_ESCAPE: "cancel",
    pygame.K_BACKSPACE: "erase",
    pygame.K_PAGEUP: "page_up",
    pygame.K_PAGEDOWN: "page_down",
    pygame.K_HOME: "first",
    pygame.K_END: "last",
    pygame.K_F1: "controls",
    pygame.K_c: "controls",
    pygame.K_F11: "full_screen",
    pygame.K_f: "full_screen",
    pygame.K_h: "hint",
    pygame.K_l: "log",
    pygame.K_m: "mute",
    pygame.K_p: "pass",
    pygame.K_r: "rules",
    pygame.K_s: "sort",
    pygame.K_t: "last_trick",
    pygame.K_u: "undo",
    pygame.K_z: "undo",
    pygame.K_y: "redo",
    pygame.K_v: "peek",
    pygame.K_x: "tray",
    pygame.K_F2: "speech",
    pygame.K_LCTRL: "silence",
    pygame.K_RCTRL: "silence",
    pygame.K_F3: "repeat",
    pygame.K_a: "repeat",
    pygame.K_F4: "read_screen",
    pygame.K_w: "read_screen",
    pygame.K_COMMA: "read_previous",
    pygame.K_PERIOD: "read_next",
    pygame.K_d: "read_hand",
    pygame.K_b: "read_centre",
    pygame.K_o: "read_own",
    pygame.K_k: "read_trump",
    pygame.K_e: "read_score",
    pygame.K_i: "read_turn",
    pygame.K_n: "read_plays",
    pygame.K_g: "read_aloud",
    **{getattr(pygame, f"K_{row}{digit}"): str(digit) for row in ("", "KP") for digit in range(1, 10)},
}
RIVAL_KEYS = ("5", "6", "7", "8", "9")
SPEECH_KEYS = {"silence", "repeat", *RIVAL_KEYS, *(name for name in _KEYS.values() if name.startswith("read_"))}
"""These commands are for speech alone, and never reach a scene."""
_CHORDS = {
    ("ctrl", pygame.K_z): "undo",
    ("ctrl shift", pygame.K_z): "redo",
    ("ctrl", pygame.K_y): "redo",
    ("ctrl", pygame.K_v): "paste",
    ("ctrl", pygame.K_q): "quit",
    ("alt", pygame.K_RETURN): "full_screen",
    ("alt", pygame.K_KP_ENTER): "full_screen",
}
_MAC_CHORDS = {
    ("gui", pygame.K_z): "undo",
    ("gui shift", pygame.K_z): "redo",
    ("gui", pygame.K_v): "paste",
    ("ctrl gui", pygame.K_f): "full_screen",
}
"""The system's menu bar already takes Cmd with H, M, Q and W. Every chord that is not listed is left to the system."""
_MODIFIERS = {"ctrl": pygame.KMOD_CTRL, "alt": pygame.KMOD_ALT, "gui": pygame.KMOD_GUI, "shift": pygame.KMOD_SHIFT}
_CHORD_KEYS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI
_DIGITS = {getattr(pygame, f"KSCAN_{digit}"): ord(digit) for digit in "123456789"}
_US_KEYS = {
    **{getattr(pygame, f"KSCAN_{letter.upper()}"): ord(letter) for letter in "abcdefghijklmnopqrstuvwxyz"},
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
}
"""These are the keys of a US keyboard, by their places."""
_OTHER_SCRIPTS = range(0x370, 0x110000)
"""Unicode's Latin letters and their accents end where Greek begins."""
_SHIFTED = {"next": "previous", "left": "move_left", "right": "move_right"}
HAND_MOVES = {"move_left": -1, "move_right": 1}
"""These commands move a card so many places along the hand."""
REPEATING = {*DIRECTIONS, *HAND_MOVES, "next", "previous", "erase", "page_up", "page_down"}


class Devices:
    """Turns pygame's events into inputs. Touch needs nothing of its own, since it also sends mouse events."""

    def __init__(self, to_units: Callable[[tuple[int, int]], Vector2]) -> None:
        self._to_units = to_units
        self._held: set[int] = set()

    def read(self, event: pygame.Event, is_typing: bool, own_keys: Mapping[int, str] = {}) -> Input | None:
        """Return the input that an event stands for, if any. `own_keys` are the top scene's."""
        match event.type:
            case pygame.MOUSEMOTION:
                return Pointed(self._to_units(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return Pressed(self._to_units(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return Released(self._to_units(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                return Command("drop")
            case pygame.MOUSEWHEEL:
                return Scrolled(-3 * getattr(event, "precise_y", event.y))
            case pygame.TEXTINPUT if is_typing:
                return Typed(event.text)
            case pygame.TEXTEDITING if is_typing:
                return Composing(event.text)
            case pygame.KEYDOWN if _place_of(event) in own_keys and not getattr(event, "mod", 0) & _CHORD_KEYS:
                return self._own_key(_key_of(event), own_keys[_place_of(event)])
            case pygame.KEYDOWN:
                return self._key(_key_of(event), getattr(event, "mod", 0), is_typing)
            case pygame.KEYUP:
                self._held.discard(key := _key_of(event))
                return Command("peek_end") if _KEYS.get(key) == "peek" else None
        return None

    def _own_key(self, key: int, name: str) -> Command | None:
        is_repeat = key in self._held
        self._held.add(key)
        return Command(name) if name and (not is_repeat or name.split()[-1] in DIRECTIONS) else None

    def _key(self, key: int, modifiers: int, is_typing: bool) -> Command | Typed | None:
        is_repeat = key in self._held
        self._held.add(key)
        name = _command_for(key, modifiers, is_typing)
        # A held Enter must not play one card after another.
        if name is None or (is_repeat and name not in REPEATING):
            return None
        if name == "paste":
            return Typed(pygame.scrap.get_text()) if is_typing else None
        return Command(name)


def _place_of(event: pygame.Event) -> int:
    """Return the key that a US keyboard has in the place of an event's."""
    key: int = event.key
    return _US_KEYS.get(getattr(event, "scancode", pygame.KSCAN_UNKNOWN), key)


def _key_of(event: pygame.Event) -> int:
    """Return the key that an event stands for: its own letter, or if that isn't Latin, the US one in its place."""
    key: int = event.key
    place = getattr(event, "scancode", pygame.KSCAN_UNKNOWN)
    if key in _OTHER_SCRIPTS or key == pygame.K_UNKNOWN:
        key = _US_KEYS.get(place, key)
    return _DIGITS.get(place, key)  # A French keyboard has its digits there too, but only with Shift.


def _command_for(key: int, modifiers: int, is_typing: bool) -> str | None:
    held = " ".join(name for name, mask in _MODIFIERS.items() if modifiers & mask)
    name = _KEYS.get(key)
    if held not in ("", "shift") and name != "silence":
        return (_MAC_CHORDS if sys.platform == "darwin" else _CHORDS).get((held, key))
    if name is None or (is_typing and (pygame.K_SPACE <= key <= pygame.K_z or name.isdecimal())):
        return None
    return _SHIFTED.get(name, name) if held else name


def nearest(origin: Vector2, direction: Vector2, points: Sequence[Vector2]) -> int | None:
    """Return the index of the point that lies most nearly in that direction, if any does."""
    offsets = enumerate(_offsets(origin, direction, points))
    costs = [(ahead + 2.5 * aside, i) for i, (ahead, aside) in offsets if ahead > 4 and ahead > aside / 5]
    return min(costs)[1] if costs else None


def around(origin: Vector2, direction: Vector2, points: Sequence[Vector2]) -> int:
    """Return the index of the next point in a grid's row, or the closest in its next row, wrapping at the edges."""
    offsets = _offsets(origin, direction, points)
    in_reach = [i for i, (_, aside) in enumerate(offsets) if direction.y or aside < 4]
    return min(in_reach, key=lambda i: (offsets[i][0] < 4, round(offsets[i][0]), offsets[i][1]))


def _offsets(origin: Vector2, direction: Vector2, points: Sequence[Vector2]) -> list[tuple[float, float]]:
    """Return how far ahead, and how far to one side, each point lies."""
    return [((point - origin).dot(direction), abs((point - origin).cross(direction))) for point in points]
