"""A click or a key hurries the bots until a person's next turn, and does nothing else if it is pressed too often."""

from pygame import Vector2

from game.live.connection import Connection
from game.records.setup import PEOPLE
from scenes.engine import timing
from scenes.engine.inputs import Command, Input, Pressed
from scenes.engine.theme import GAP
from scenes.engine.tweens import Tween
from scenes.table.hands import Handover
from scenes.table.renderer import TableRenderer

CONFIRM = Command("confirm")


class FastForward:
    """Keeps whether the bots are being hurried, and tells a repeat of that press from one that is meant to act."""

    def __init__(self, live: Connection, renderer: TableRenderer, hands: Handover) -> None:
        self._live = live
        self._renderer = renderer
        self._hands = hands
        self.is_on = False
        self._last: Pressed | Command | None = None
        """The press that last hurried the table, for as long as it may come again by accident."""
        self._since = Tween(timing.REPEATED_PRESS)

    @property
    def speed(self) -> float:
        return timing.FAST_FORWARD if self.is_on else 1

    @property
    def is_being_pressed(self) -> bool:
        return self._last is not None

    @property
    def is_waiting(self) -> bool:
        """Whether people are waiting while bots play, or while the table shows what they played."""
        live = self._live
        if not live.setup.people or live.score or self._renderer.animator.is_before_a_score:
            return False
        seats = (seat for seat in (live.turn, self._renderer.turn) if seat is not None)
        return live.turn is not None and any(live.players[seat] not in (*PEOPLE, "scripted") for seat in seats)

    def press(self, at: Vector2 | None) -> None:
        """Take a click at that point, or with `None` a confirm, as meant to hurry the table."""
        self.is_on = self.is_waiting
        self._last = CONFIRM if at is None else Pressed(at)
        self._since.elapsed = 0

    def absorbs(self, action: Input) -> bool:
        """Take an input, and say whether it only repeats the press that hurried the table, and must do nothing."""
        last = self._last
        if last is None or not isinstance(action, Pressed | Command):
            return False
        is_same_click = (
            isinstance(last, Pressed) and isinstance(action, Pressed) and last.at.distance_to(action.at) < GAP
        )
        if not is_same_click and not last == action == CONFIRM:
            self._last = None
            return False
        self._since.elapsed = 0
        return not self._live.is_bots_turn

    def update(self, dt: float) -> bool:
        """Stop at a person's turn or a score, and say whether there is anything new to draw."""
        hands = self._hands
        was_on = self.is_on
        self.is_on = was_on and (self.is_waiting or (hands.is_automatic and not self._live.score))
        is_handing_over = hands.is_wanted and hands.player is None and hands.awaited is None and not self._live.score
        if self.is_on or (is_handing_over and not self._renderer.animator.is_before_a_score):
            self._since.elapsed = 0
        elif self._since.completes(dt):
            self._last = None
        return was_on != self.is_on
