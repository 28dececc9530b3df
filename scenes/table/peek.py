"""Hold to peek: a hand shows only while a key, a trigger or the pointer is held down."""

from pygame import Vector2

from scenes.engine.inputs import Command, Input, Pointed, Pressed, Released
from scenes.table.client import TableClient
from scenes.table.controls import Controls


class Peek:
    """Uncovers the hand while the peek control is held, and covers it again on release."""

    def __init__(self, client: TableClient, controls: Controls) -> None:
        self._client = client
        self._controls = controls
        self._is_pressed = False
        self._on_a_card: Vector2 | None = None
        """Where the held pointer last was in the hand. Sliding up out of the hand from there carries that card."""

    def handle(self, action: Input) -> bool:
        """Take an input, and say whether it was part of a peek."""
        if self._client.hands.mode != "peek":
            return False
        hand = self._client.layout.own_hand
        match action:
            case Command("peek"):
                self._client.uncover()
            case Command("peek_end"):
                self.end()
            case Pressed() if self._client.fast_forward.absorbs(action):
                pass
            case Pressed(at) if hand.collidepoint(at) and self._client.hands.stray_presses.repeats_a_click(at):
                pass
            case Pressed(at) if (
                self._client.awaited is not None and hand.collidepoint(at) and self._controls.spots.hand()
            ):
                self._client.uncover()
                self._is_pressed = True
                self._on_a_card = at
            case Pointed(at) if self._on_a_card:
                if at.y >= hand.top:
                    self._on_a_card = at if (spot := self._controls.spots.at(at)) and spot.card else self._on_a_card
                else:
                    self._controls.handle(Pressed(self._on_a_card))
                    self._on_a_card = None
                return False
            case Released() if self._is_pressed:
                self._controls.handle(action)
                self.end()
            case _:
                return False
        return True

    def end(self) -> None:
        if self._client.hands.mode == "peek":
            self._is_pressed = False
            self._on_a_card = None
            if self._client.sees_hand and self._controls.is_keyboard:
                self._controls.focus = None  # Where it rests may tell what the hand can play.
            self._client.cover()
