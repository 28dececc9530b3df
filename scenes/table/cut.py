"""The cut: the pack is spread, and the person who is asked parts it where they like."""

import math

from pygame import FRect, Vector2

from game.core.events import STOCK
from game.core.phrases import phrase
from game.core.rules import cuts
from game.live import commands
from game.live.turn_manager import CUT_SECONDS
from scenes.engine import glyphs, timing
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.inputs import Command, Input, Pointed, Pressed
from scenes.engine.theme import CHALK, GAP, MARIGOLD
from scenes.engine.tweens import Tween
from scenes.table.client import TableClient
from scenes.table.guide import Prompt
from scenes.ui.widgets import Button, ButtonPointer

_STEPS = {"left": 1, "right": -1, "previous": 5, "next": -5}
"""The top of the pack is on the right, so a step to the left cuts deeper."""
_BAR_STEPS = 80


class Cut:
    """Offers the cut to a person at the screen, and shows that it is being offered to one on a phone."""

    def __init__(self, client: TableClient) -> None:
        self._client = client
        self._live = client.live
        self._renderer = client.renderer
        self._pointer = ButtonPointer(client.context.stack.double_presses)
        self._opening = Tween(timing.SHIFT)
        self._steps_left = 0
        self._has_aimed = False
        """Whether a key has changed the depth of the cut, after which a confirm can't be a stray one."""
        self.seat: int | None = None
        """The person for whom the pack is spread, if it is."""

    @property
    def is_at_screen(self) -> bool:
        return self.seat in self._client.hands.at_screen

    @property
    def area(self) -> FRect:
        """The area in which a click cuts."""
        first, *others = (sprite.home.rect for sprite in self._client.piles.sprites[STOCK])
        return first.unionall(others).inflate(2 * GAP, 2 * GAP)

    def buttons(self) -> dict[str, Button]:
        canvas = self._client.context.canvas
        button = Button(self._renderer.say("cut.decline"), lambda: self._cut(0), width=220)
        width = button.widths(canvas).natural
        button.place(canvas, rect_at(self._renderer.layout.own_hand.center, width, button.height(canvas, width)))
        button.has_focus = self._pointer.pointed_at == "decline"
        return {"decline": button}

    def prompt(self) -> Prompt:
        if not self.is_at_screen:
            return phrase("cut.waiting", seat=self.seat), "quiet"
        return phrase("cut.alone" if len(self._client.people) == 1 else "cut.named", seat=self.seat), "news"

    def pad_prompts(self) -> dict[str, str]:
        keys = {"left right": "pad.move", "confirm": "cut.here", "cancel": "cut.leave", "pause": "pad.pause"}
        return {names: self._renderer.say(key) for names, key in keys.items()}

    def handle(self, action: Input) -> bool:
        """Take an input, and say whether it was meant for the cut."""
        if not self.is_at_screen:
            return False
        buttons = self.buttons()
        if self._pointer.handle(action, buttons, lambda name, _: self._cut(0)):
            return True
        is_meant = self._opening.is_done and self._client.hands.stray_presses.quiet_for >= timing.BEFORE_CUT
        match action:
            case Pointed(at) if self.area.collidepoint(at):
                self._part(self._depth_at(at))
            case Pressed(at) if self.area.collidepoint(at):
                if is_meant:
                    self._cut(self._depth_at(at))
            case Command(name) if name in _STEPS:
                self._part(self._renderer.cut_depth + _STEPS[name])
                self._has_aimed = True
            case Command("confirm"):
                if is_meant or self._has_aimed:
                    self._cut(self._renderer.cut_depth)
            case Command("cancel"):
                self._cut(0)
            case _:
                return False
        return True

    def update(self, dt: float) -> bool:
        """Spread or close the pack, and say whether there is anything new to draw."""
        left = self._live.cut_seconds_left
        before = self.seat, self._steps_left
        self._opening.advance(dt)
        self._steps_left = math.ceil(_BAR_STEPS * (left or 0) / CUT_SECONDS)
        if left is None and self.seat is not None:
            self.seat = None
            self._renderer.part_the_pack(0)
        elif left is not None and self.seat is None and self._live.is_settled:
            self.seat = self._live.turn
            self._opening = Tween(timing.SHIFT)
            self._has_aimed = False
            self._client.notice = None
            self._part(len(self._client.piles.sprites[STOCK]) // 2)
            self._client.context.audio.play("turn")
        return before != (self.seat, self._steps_left)

    def draw(self, canvas: Canvas) -> None:
        if self.seat is None:
            return
        area = self.area
        track = FRect(area.x + GAP, area.bottom + GAP, area.w - 2 * GAP, 10)
        canvas.box(track, CHALK, track.h)
        canvas.clip = track.move_to(w=track.w * self._steps_left / _BAR_STEPS)
        canvas.box(track, MARIGOLD, track.h)
        canvas.clip = None
        if self.is_at_screen:
            lifted = self._client.piles.sprites[STOCK][-self._renderer.cut_depth].home.rect
            canvas.put(glyphs.marker(canvas.px(30)), (lifted.left, area.top - GAP))
            self.buttons()["decline"].draw(canvas)

    def _depth_at(self, at: Vector2) -> int:
        """Return how many cards would be lifted by a finger at that point."""
        area = self.area.inflate(-2 * GAP, 0)
        card = self._client.piles.sprites[STOCK][0].home.rect
        return self._within(round(self._size * (1 - (at.x - area.x) / (area.w - card.w))))

    @property
    def _size(self) -> int:
        return len(self._client.piles.sprites[STOCK])

    def _within(self, depth: int) -> int:
        return max(1, min(self._size - 1, depth))

    def _part(self, depth: int) -> None:
        self._renderer.part_the_pack(self._within(depth))

    def _cut(self, depth: int) -> None:
        seat, self.seat = self.seat, None
        self._renderer.part_the_pack(0)
        if moves := cuts(self._live.view(seat)):
            self._client.send(commands.MakeMove(moves[depth]), seat)
