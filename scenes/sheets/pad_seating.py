"""The sheets that settle which pad plays which seat: at the start, and after a pad has been unplugged."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import FRect

from scenes.cards.poses import columns
from scenes.engine import glyphs, timing
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input
from scenes.engine.pads import Claims, Pad
from scenes.engine.theme import BODY, FADED, GAP, HEADING, INK, LABEL, MARGIN, NOTE, SAND, SMALL, TERRACOTTA
from scenes.engine.tweens import Tween
from scenes.ui.avatars import Avatar, draw_portrait
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Button, Widget

_CHAIR = (184, 214)


class Seating(Page):
    """Lets each pad take a seat, give it up, or be passed around."""

    def __init__(self, context: AppContext, claims: Claims, avatars: Mapping[int, Avatar]) -> None:
        """Show a chair for each of `avatars`, who are the people at the screen, by seat."""
        self._claims = claims
        self._avatars = avatars
        self._pads = context.pads
        super().__init__(context, centred(max(760, len(avatars) * _CHAIR[0] + 2 * MARGIN), 490))
        if len(self._pads.plugged) == 1 and not claims.holders:
            self._focus = len(avatars)
        else:
            self._focus_on_a_free_seat()

    def build(self) -> list[Widget]:
        row = FRect(self.sheet.x + MARGIN, self.sheet.y + 128, self.sheet.w - 2 * MARGIN, _CHAIR[1])
        chairs = zip(self._avatars, columns(row, len(self._avatars), _CHAIR[0]), strict=True)
        foot = FRect(self.sheet.centerx - 247, self.sheet.bottom - 72, 300, 46)
        return [
            *(Button(chair.inflate(-GAP, 0), "", partial(self._choose, seat)) for seat, chair in chairs),
            Button(foot, self.say("pad.pass_around"), self._pass_around),
            Button(foot.move_to(x=foot.right + 14, w=180), self.say("button.done"), self.back, "main"),
        ]

    @property
    def main_button(self) -> Button | None:
        return next(widget for widget in reversed(self.widgets) if isinstance(widget, Button))

    def prompts(self) -> dict[str, str]:
        prompts = super().prompts()
        if self._focus < len(self._avatars):
            holder = self._claims.holders.get(list(self._avatars)[self._focus])
            prompts["confirm"] = self.say("pad.give_up" if holder and holder is self._pads.in_use else "pad.sit")
        return prompts

    def handle(self, action: Input) -> None:
        if (pad := self._pads.in_use) and pad not in self._claims:
            self._claims.share(pad)
        super().handle(action)

    def update(self, dt: float) -> bool:
        missing = self._claims.missing()
        for pad in missing:
            self._claims.go_on_without(pad)
        return bool(missing)

    def _choose(self, seat: int) -> None:
        """Take or free a seat. The mouse and keyboard can free any seat, and a pad only its own."""
        pad = self._pads.in_use
        holder = self._claims.holders.get(seat)
        if holder and pad in (holder, None):
            self._claims.share(holder)
        elif pad and not holder:
            self._claims.take(seat, pad)
            pad.rumble()
            self._focus_on_a_free_seat()
        else:
            self.context.audio.play("refuse")

    def _focus_on_a_free_seat(self) -> None:
        """Move the focus to the next free seat, so that everyone can sit down in turn with one press each."""
        free = [i for i, seat in enumerate(self._avatars) if seat not in self._claims.holders]
        is_wanted = any(self._claims.seat_of(pad) is None for pad in self._pads.plugged.values())
        self._focus = free[0] if free and is_wanted else len(self.widgets) - 1

    def _pass_around(self) -> None:
        self._claims.share_all()
        self.back()

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("pad.seating"))
        self.draw_centred(canvas, self.say("pad.seating_how"), 94)
        self.draw_note(canvas, self.say("pad.seating_note"), 358, 640)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for seat, chair in zip(self._avatars, self.widgets, strict=False):
            self._draw_chair(canvas, seat, chair.rect, chair is self.focused)

    def _draw_chair(self, canvas: Canvas, seat: int, chair: FRect, has_focus: bool) -> None:
        avatar = self._avatars[seat]
        holder = self._claims.holders.get(seat)
        x = chair.centerx
        widest = chair.w - GAP
        draw_portrait(canvas, avatar, (x, chair.y + 48), 60)
        canvas.text(avatar.name, (x, chair.y + 98), LABEL, INK, widest=widest)
        if has_focus and not holder and (pad := self._pads.in_use):
            glyphs.draw_glyphs(canvas, "confirm", pad.make, (x, chair.y + 146), 40)
            canvas.text(self.say("pad.sit"), (x, chair.y + 188), SMALL, TERRACOTTA, widest=widest)
        else:
            canvas.put(glyphs.pad_picture(canvas.px(76), avatar.colour if holder else SAND), (x, chair.y + 146))
            canvas.text(holder.name if holder else self.say("pad.free"), (x, chair.y + 188), NOTE, FADED, widest=widest)


class Unplugged(Page):
    """Asks for the unplugged pads one at a time, and closes when none is missing."""

    def __init__(self, context: AppContext, claims: Claims, avatars: Sequence[Avatar]) -> None:
        self._claims = claims
        self._avatars = avatars
        self._lost = claims.missing()[0]
        self._already_plugged = set(context.pads.plugged.values())
        self._input_delay = Tween(timing.INPUT_DELAY)
        super().__init__(context, centred(680, 350))

    @property
    def is_ready(self) -> bool:
        """Whether it takes input yet. A press that was meant for the table must not dismiss it."""
        return self._input_delay.is_done

    @property
    def _can_stand_in(self) -> bool:
        pad = self.context.pads.in_use
        return pad is not None and self._claims.seat_of(pad) is None

    def build(self) -> list[Widget]:
        button = FRect(0, 0, 280, 46).move_to(midtop=(self.sheet.centerx, self.sheet.bottom - 72))
        return [Button(button, self.say("pad.go_on"), self.back)]

    def back(self) -> None:
        self._claims.go_on_without(self._lost)

    def prompts(self) -> dict[str, str]:
        if self._can_stand_in:
            return {"confirm": self.say("pad.use_this"), "cancel": self.say("pad.go_on")}
        return {"confirm": self.say("pad.go_on")}

    def handle(self, action: Input) -> None:
        if action == Command("confirm") and self._can_stand_in and (pad := self.context.pads.in_use):
            self._claims.replace(self._lost, pad)
            pad.rumble()
        else:
            super().handle(action)

    def update(self, dt: float) -> bool:
        lost = self._lost
        missing = self._claims.missing()
        if missing:
            self._lost = missing[0]
        else:
            super().back()
        return self._input_delay.advance(dt) or self._lost is not lost

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        sheet = self.sheet
        seat = self._claims.seat_of(self._lost)
        avatar = None if seat is None else self._avatars[seat]
        title = say("pad.lost_by", name=avatar.name) if avatar else say("pad.lost")
        unidentified = self._unidentified_pad()
        widest = sheet.w - 3 * MARGIN
        x = sheet.centerx
        canvas.put(glyphs.pad_picture(canvas.px(110), avatar.colour if avatar else FADED), (x, sheet.y + 78))
        canvas.text(title, (x, sheet.y + 152), HEADING, INK, widest=widest)
        advice = say("pad.alike" if unidentified else "pad.plug_it_in")
        canvas.text(advice, (x, sheet.y + 200), BODY, INK, widest=widest)
        words = say("pad.which", name=avatar.name) if avatar and unidentified else say("pad.or_another")
        width = canvas.text(words, (x - 17, sheet.y + 234), BODY, FADED, widest=widest - 34)
        make = unidentified.make if unidentified else self.context.pads.make
        glyphs.draw_glyphs(canvas, "confirm", make, (x + width / 2 + 4, sheet.y + 234), 26)

    def _unidentified_pad(self) -> Pad | None:
        """Return a pad that has come back but can't be told from another of its model, if there is one."""
        alike = (pad for pad in self.context.pads.plugged.values() if pad.identity == self._lost.identity)
        return next((pad for pad in alike if pad not in self._claims and pad not in self._already_plugged), None)
