"""What a person did, whichever device they did it with, and where an arrow key takes the focus."""

from collections.abc import Callable, Sequence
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


class Command(NamedTuple):
    """A key or a pad's button has asked for something by name, such as `confirm` or `undo`."""

    name: str


Input = Pointed | Pressed | Released | Scrolled | Typed | Command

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
    pygame.K_1: "1",
    pygame.K_2: "2",
    pygame.K_3: "3",
    pygame.K_4: "4",
}
_SHIFTED = {"next": "previous", "left": "move_left", "right": "move_right"}
HAND_MOVES = {"move_left": -1, "move_right": 1}
"""These commands move a card so many places along the hand."""
REPEATING = {*DIRECTIONS, *HAND_MOVES, "next", "previous", "erase", "page_up", "page_down"}


class Devices:
    """Turns pygame's events into inputs. Touch needs nothing of its own, since it also sends mouse events."""

    def __init__(self, to_units: Callable[[tuple[int, int]], Vector2]) -> None:
        self._to_units = to_units
        self._held: set[int] = set()

    def read(self, event: pygame.Event, is_typing: bool) -> Input | None:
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
            case pygame.KEYDOWN:
                return self._key(event.key, getattr(event, "mod", 0), is_typing)
            case pygame.KEYUP:
                self._held.discard(event.key)
                return Command("peek_end") if _KEYS.get(event.key) == "peek" else None
        return None

    def _key(self, key: int, modifiers: int, is_typing: bool) -> Command | None:
        name = _KEYS.get(key)
        is_repeat = key in self._held
        self._held.add(key)
        if name == "confirm" and modifiers & pygame.KMOD_ALT:
            name = "full_screen"
        elif name in _SHIFTED and modifiers & pygame.KMOD_SHIFT:
            name = _SHIFTED[name]
        # A held Enter must not play one card after another, and letters in a name are not shortcuts.
        if name is None or (is_repeat and name not in REPEATING) or (is_typing and pygame.K_SPACE <= key <= pygame.K_z):
            return None
        return Command(name)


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
