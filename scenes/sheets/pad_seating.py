"""The sheets that settle which pad plays which seat: at the start, and after a pad has been unplugged."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import FRect

from scenes.engine import glyphs, timing
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input
from scenes.engine.pads import Claims, Pad
from scenes.engine.theme import BODY, FADED, GAP, HEADING, INK, LABEL, MARGIN, NOTE, SAND, TERRACOTTA
from scenes.engine.tweens import Tween
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Picture, Row, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button, portrait

_CHAIR = 184


class PadSeating(Page):
    """Lets each pad take a seat, give it up, or be passed around."""

    def __init__(self, context: AppContext, claims: Claims, avatars: Mapping[int, Avatar]) -> None:
        """Show a chair for each of `avatars`, who are the people at the screen, by seat."""
        self._claims = claims
        self._avatars = avatars
        self._pads = context.pads
        self.width = max(760, len(avatars) * _CHAIR + 2 * MARGIN)
        super().__init__(context)
        if len(self._pads.plugged) == 1 and not claims.holders:
            self._focus = len(avatars)
        else:
            self._focus_on_a_free_seat()
        self.refresh()

    def title(self) -> str:
        return self.say("pad.seating")

    def content(self) -> Box:
        return Column(
            Text(self.say("pad.seating_how"), align="centre"),
            Grid((self._chair(*each) for each in enumerate(self._avatars)), len(self._avatars), align="centre"),
            Text(self.say("pad.seating_note"), NOTE, FADED, "centre"),
        )

    def footer(self) -> Box:
        return self.buttons(("pad.pass_around", self._pass_around, "paper"), ("button.done", self.back, "main"))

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
        self.refresh()

    def update(self, dt: float) -> bool:
        missing = self._claims.missing()
        for pad in missing:
            self._claims.go_on_without(pad)
        if missing:
            self.refresh()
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
        self.focus_on(self.widgets[free[0] if free and is_wanted else -1])

    def _pass_around(self) -> None:
        self._claims.share_all()
        self.back()

    def _chair(self, index: int, seat: int) -> Button:
        avatar = self._avatars[seat]
        holder = self._claims.holders.get(seat)
        sitter = self._pads.in_use if index == self._focus and not holder else None

        def draw_pad(canvas: Canvas, rect: FRect) -> None:
            if sitter:
                glyphs.draw_glyphs(canvas, "confirm", sitter.make, rect.center, 40)
            else:
                canvas.put(glyphs.pad_picture(canvas.px(rect.w), avatar.colour if holder else SAND), rect.center)

        words = holder.name if holder else self.say("pad.sit" if sitter else "pad.free")
        face = Column(
            portrait(avatar, 60),
            Text(avatar.short_name, LABEL, INK, "centre"),
            Picture((76, 52), draw_pad),
            Text(words, NOTE, TERRACOTTA if sitter else FADED, "centre"),
            gap=6,
        )
        return Button(avatar.short_name, partial(self._choose, seat), face=face, padding=(6, GAP))


class Unplugged(Page):
    """Asks for the unplugged pads one at a time, and closes when none is missing."""

    width = 680

    def __init__(self, context: AppContext, claims: Claims, avatars: Sequence[Avatar]) -> None:
        self._claims = claims
        self._avatars = avatars
        self._lost = claims.missing()[0]
        self._already_plugged = set(context.pads.plugged.values())
        self._input_delay = Tween(timing.INPUT_DELAY)
        super().__init__(context)
        self._shown = self._lost, self._unidentified_pad()

    @property
    def is_ready(self) -> bool:
        """Whether it takes input yet. A press that was meant for the table must not dismiss it."""
        return self._input_delay.is_done

    @property
    def _can_stand_in(self) -> bool:
        pad = self.context.pads.in_use
        return pad is not None and self._claims.seat_of(pad) is None

    def footer(self) -> Box:
        return self.buttons(("pad.go_on", self.back, "paper"))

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
        missing = self._claims.missing()
        if missing:
            self._lost = missing[0]
        else:
            super().back()
        before, self._shown = self._shown, (self._lost, self._unidentified_pad())
        if before != self._shown:
            self.refresh()
        return self._input_delay.advance(dt) or before != self._shown

    def content(self) -> Box:
        say = self.say
        seat = self._claims.seat_of(self._lost)
        avatar = None if seat is None else self._avatars[seat]
        colour = avatar.colour if avatar else FADED
        unidentified = self._unidentified_pad()

        def draw_glyph(canvas: Canvas, rect: FRect) -> None:
            make = unidentified.make if unidentified else self.context.pads.make
            glyphs.draw_glyphs(canvas, "confirm", make, rect.center, rect.h)

        words = say("pad.which", name=avatar.name) if avatar and unidentified else say("pad.or_another")
        return Column(
            Picture(
                (110, 80), lambda canvas, rect: canvas.put(glyphs.pad_picture(canvas.px(110), colour), rect.center)
            ),
            Text(say("pad.lost_by", name=avatar.name) if avatar else say("pad.lost"), HEADING, INK, "centre"),
            Text(say("pad.alike" if unidentified else "pad.plug_it_in"), align="centre"),
            Row(Text(words, BODY, FADED), Picture((26, 26), draw_glyph, has_text=True), gap=6, align="centre"),
        )

    def _unidentified_pad(self) -> Pad | None:
        """Return a pad that has come back but can't be told from another of its model, if there is one."""
        alike = (pad for pad in self.context.pads.plugged.values() if pad.identity == self._lost.identity)
        return next((pad for pad in alike if pad not in self._claims and pad not in self._already_plugged), None)
