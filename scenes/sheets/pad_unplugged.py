"""The pause for a pad that has gone missing."""

from collections.abc import Sequence

from pygame import FRect

from scenes.engine import glyphs, timing
from scenes.engine.avatars import Avatar
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.inputs import Command, Input
from scenes.engine.pad import Pad
from scenes.engine.pads import Claims
from scenes.engine.page import Page, centred
from scenes.engine.theme import BODY, FADED, HEADING, INK, MARGIN
from scenes.engine.tweens import Tween
from scenes.engine.widgets import Button, Widget


class Unplugged(Page):
    """It asks for one pad at a time, and closes when none is missing."""

    def __init__(self, context: AppContext, claims: Claims, avatars: Sequence[Avatar]) -> None:
        self._claims, self._avatars, self._lost = claims, avatars, claims.missing()[0]
        self._bystanders = set(context.pads.plugged.values())
        self._surprise = Tween(timing.APPLAUSE)
        super().__init__(context, centred(680, 350))

    @property
    def is_ready(self) -> bool:
        """A press that was meant for the table must not dismiss it."""
        return self._surprise.is_done

    @property
    def _can_stand_in(self) -> bool:
        pad = self.context.pads.in_use
        return pad is not None and self._claims.seat_of(pad) is None

    def build(self) -> list[Widget]:
        button = FRect(0, 0, 280, 46).move_to(midtop=(self.sheet.centerx, self.sheet.bottom - 72))
        return [Button(button, self.context.say("pad.go_on"), self.back)]

    def back(self) -> None:
        self._claims.excuse(self._lost)

    def prompts(self) -> dict[str, str]:
        say = self.context.say
        if self._can_stand_in:
            return {"confirm": say("pad.use_this"), "cancel": say("pad.go_on")}
        return {"confirm": say("pad.go_on")}

    def handle(self, action: Input) -> None:
        if action == Command("confirm") and self._can_stand_in and (pad := self.context.pads.in_use):
            self._claims.replace(self._lost, pad)
            pad.rumble()
        else:
            super().handle(action)

    def update(self, dt: float) -> bool:
        lost, missing = self._lost, self._claims.missing()
        if missing:
            self._lost = missing[0]
        else:
            super().back()
        return self._surprise.advance(dt) or self._lost is not lost

    def draw_contents(self, canvas: Canvas) -> None:
        say, sheet, seat = self.context.say, self.sheet, self._claims.seat_of(self._lost)
        avatar = None if seat is None else self._avatars[seat]
        title = say("pad.lost_by", name=avatar.name) if avatar else say("pad.lost")
        stranger = self._stranger()
        widest, x = sheet.w - 3 * MARGIN, sheet.centerx
        canvas.put(glyphs.pad_picture(canvas.px(110), avatar.colour if avatar else FADED), (x, sheet.y + 78))
        canvas.text(title, (x, sheet.y + 152), HEADING, INK, widest=widest)
        canvas.text(say("pad.alike" if stranger else "pad.plug_it_in"), (x, sheet.y + 200), BODY, INK, widest=widest)
        words = say("pad.which", name=avatar.name) if avatar and stranger else say("pad.or_another")
        width = canvas.text(words, (x - 17, sheet.y + 234), BODY, FADED, widest=widest - 34)
        make = stranger.make if stranger else self.context.pads.make
        glyphs.draw_glyphs(canvas, "confirm", make, (x + width / 2 + 4, sheet.y + 234), 26)

    def _stranger(self) -> Pad | None:
        """A pad that has come back, but that can't be told from another of its model."""
        alike = (pad for pad in self.context.pads.plugged.values() if pad.identity == self._lost.identity)
        return next((pad for pad in alike if pad not in self._claims and pad not in self._bystanders), None)
