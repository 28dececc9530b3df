"""The sheet where phones are invited by QR code, and where their seats can go to someone else."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
import segno
from pygame import FRect

from game.bots.pool import STAND_IN
from game.live.connection import Connection
from game.records.setup import Player
from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached
from scenes.engine.theme import (
    BODY,
    CLEAR,
    FADED,
    GAP,
    HEADING,
    INK,
    LABEL,
    LEAF,
    MARGIN,
    NOTE,
    PARCHMENT,
    SAND,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    WHITE,
    Colour,
)
from scenes.engine.tweens import Tween
from scenes.phones.joining import Joining
from scenes.phones.lobby import PhoneLobby
from scenes.ui.avatars import Avatar
from scenes.ui.layout import Box, Column, Grid, Panel, Picture, Row, Text, Widths
from scenes.ui.page import Page
from scenes.ui.widgets import Button, Choice, identity, portrait


@cached
def qr_code(address: str, most_pixels: int) -> pygame.Surface:
    """Return an address's QR code. Its squares are whole pixels, so it may come out a little smaller than asked."""
    rows = [list(row) for row in segno.make_qr(address, error="m").matrix_iter()]
    module = max(1, most_pixels // len(rows))
    picture = pygame.Surface((module * len(rows),) * 2, 0, 32)
    picture.fill(WHITE)
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            if is_dark:
                picture.fill(INK, (x * module, y * module, module, module))
    return picture


TIME_TO_STAND_UP = 5.0
"""The sheet outstays the last guest by this many seconds, so that one who has tapped the wrong name sees no hand."""
_CODE = 372
_FACE = 52
_PHONE = "M8 2.5H16A1.5 1.5 0 0 1 17.5 4V20A1.5 1.5 0 0 1 16 21.5H8A1.5 1.5 0 0 1 6.5 20V4A1.5 1.5 0 0 1 8 2.5Z"
_NO_PHONE = _PHONE + "M9.8 9.8L14.2 14.2M14.2 9.8L9.8 14.2"
_CHAIR = "M8 12.5V4.5H16V12.5M8 8.5H16M6.5 12.5H17.5V15H6.5ZM7.5 15V20M16.5 15V20"
_COLOURS = {"seated": LEAF, "polling": LEAF, "joining": LEAF, "dropped": TERRACOTTA, "unreachable": TERRACOTTA}
_MISSING = {"awaited", "joining"}


class _ChairRow(Row):
    """Puts a chair's buttons under its name where both don't fit, so that the chairs stay beside the code."""

    def measure_widths(self, canvas: Canvas) -> Widths:
        return Widths(Box.measure_widths(self, canvas).least, super().measure_widths(canvas).natural)


class PhonesSheet(Page):
    """Shows the shared code beside the chairs, and closes by itself once the last phone has come."""

    width = 1256
    is_tall = True

    def __init__(
        self,
        live: Connection,
        lobby: PhoneLobby,
        seats: Sequence[int],
        reseat: Callable[[int, Player], None],
        joining: Joining,
    ) -> None:
        """Show these seats. One that has been dealt opens only by its own code, so those are shown in turn."""
        self._joining = joining
        self._live = live
        self._lobby = lobby
        self._seats = seats
        self._reseat = reseat
        self.is_open = True
        self._shown = self._states()
        self._own_code = self._next_own_code()
        """The seat whose own code shows in place of the shared one."""
        self._closing_delay: Tween | None = None
        self._network = lobby.server, lobby.hosts
        super().__init__(lobby.context, focus=-1)

    @property
    def is_closing(self) -> bool:
        return self._closing_delay is not None

    def close(self) -> None:
        self.is_open = False

    def _states(self) -> dict[int, str]:
        lobby = self._lobby
        states = {seat: "at_screen" if self._live.players[seat] == "human" else "with_bot" for seat in self._seats}
        for seat, presence in lobby.seats.items():
            if not lobby.server:
                states[seat] = "unreachable"
            elif presence == "seated" and lobby.server.is_polling(lobby.tokens[seat]):
                states[seat] = "polling"
            else:
                states[seat] = presence
        return states

    def _next_own_code(self) -> int | None:
        """Return the first seat that waits for a phone, if the shared code opens none of those."""
        awaited = [seat for seat, state in self._shown.items() if state == "awaited"]
        return awaited[0] if awaited and all(map(self._joining.is_dealt, awaited)) else None

    def header(self) -> Box:
        advice = None
        if self._own_code is not None:
            avatar = self._avatars[self._own_code]
            words = self.say("phones.scan_own", name=self._name(self._own_code, avatar))
            advice = Text(words, LABEL, avatar.colour, "centre")
        elif self._lobby.server:
            advice = Text(self.say(self._advice()), BODY, FADED, "centre")
        return Column(Text(self.say("phones.title"), HEADING, INK, "centre"), advice, gap=0)

    def content(self) -> Box:
        server = self._lobby.server
        chairs = Column(*(self._chair(*each) for each in enumerate(self._avatars)), gap=6, centred=True, grow=2.1)
        is_waiting = set(self._shown.values()) & {*_MISSING, "dropped"}
        check = self.say("phones.check", port=server.port) if server and is_waiting else ""
        return Column(Row(self._code(), chairs, gap=2 * GAP, fill=True), Text(check, NOTE, FADED, "centre"))

    def footer(self) -> Box:
        lobby = self._lobby
        other: Box | None = None
        if self._own_code is not None:
            other = Button(self.say("phones.shared_code"), partial(self._show, None))
        # Another address means other codes, so it is offered only until a phone has come.
        elif len(lobby.hosts) > 1 and not (lobby.seats_that_are("joining", "seated") or lobby.unseated):
            other = Choice(self.say("phones.network"), lobby.hosts, lobby.host, str, self._move, width=460)
        again = None if lobby.server else Button(self.say("phones.try_again"), partial(self._move, lobby.host))
        return Row(other, again, Box(grow=1), self.buttons(("button.done", self.back, "main")))

    @property
    def _avatars(self) -> Sequence[Avatar]:
        return self.context.avatars_at(self._live.as_played)

    def _buttons(self, seat: int) -> Box:
        """Return a seat's buttons. Each keeps its own column, so that the rest of a double click falls on nothing."""
        state = self._shown[seat]
        if seat not in self._lobby.seats:
            key, action = "phones.to_phone", partial(self._reseat, seat, "phone")
        elif state == "awaited" and seat != self._own_code:
            key, action = "phones.own_code", partial(self._show, seat)
        else:
            key, action = "phones.new_code", partial(self._renew, seat)
        columns = [
            (key, action, state != "unreachable"),
            ("phones.to_screen", partial(self._reseat, seat, "human"), state != "at_screen"),
            ("phones.to_bot", partial(self._reseat, seat, STAND_IN), state != "with_bot"),
        ]
        buttons = (
            Button(self.say(key), action, style=SMALL, padding=(6, 7)) if is_offered else Box()
            for key, action, is_offered in columns
        )
        return Column(Grid(buttons, len(columns), gap=8), width=470)

    def _show(self, seat: int | None) -> None:
        self._shown = self._states()
        self._own_code = seat
        self._follow()

    def _renew(self, seat: int) -> None:
        self._lobby.invite(seat)
        self._closing_delay = None
        self._show(seat)

    def _move(self, host: str) -> None:
        self._lobby.open(host)
        self._follow()

    def _follow(self) -> None:
        """Rebuild the buttons. If the one in focus has gone, focus Done, where a second press does no harm."""
        shown, self._shown = self._shown, self._states()
        self._network = self._lobby.server, self._lobby.hosts
        is_still_awaited = self._own_code is not None and self._shown[self._own_code] == "awaited"
        if not is_still_awaited and (self._own_code is not None or shown != self._shown):
            self._own_code = self._next_own_code()
        before = self.focused
        self.refresh()
        if self.focused.rect != before.rect and identity(self.focused) != identity(before):
            self.focus_on(self.widgets[-1])

    def update(self, dt: float) -> bool:
        before = self._shown
        states = self._states()
        has_changed = states != before or self._network != (self._lobby.server, self._lobby.hosts)
        if has_changed:
            arrived = ("seated", "polling", "dropped")
            has_come = any(before[seat] in _MISSING and states[seat] in arrived for seat in states)
            is_complete = (has_come or self._closing_delay) and _MISSING.isdisjoint(states.values())
            delay = TIME_TO_STAND_UP if self._joining.has_undealt_claim else timing.ALL_PHONES_SEATED
            self._closing_delay = Tween(delay) if is_complete else None
            self._follow()
        if self._closing_delay and not self._closing_delay.advance(dt):
            self.back()
        return has_changed

    def _advice(self) -> str:
        states = set(self._shown.values())
        if self._next_own_code() is not None:
            return "phones.scan_to_watch"
        if states & _MISSING:
            return "phones.scan"
        if "dropped" in states:
            return "phones.scan_again"
        return "phones.all_here" if states and states <= {"seated", "polling"} else "phones.no_free_chair"

    def _code(self) -> Box:
        """Return the code that is on show, over its address, or else why there is none."""
        server, seat = self._lobby.server, self._own_code
        if not server:
            reason = Text(self.say(self._lobby.failure) if self._lobby.failure else "", align="centre")
            failure = Column(Picture((130, 130), _draw_no_phone), reason, centred=True)
            return Panel(failure, padding=(MARGIN, MARGIN), grow=1)
        address = server.address(server.shared_token if seat is None else self._lobby.tokens[seat])
        site, _, token = address.rpartition("/")
        edge = SAND if seat is None else self._avatars[seat].colour
        lines = (Text(line, LABEL, INK, "centre") for line in (f"{site}/", token))
        return Column(Picture((_CODE, _CODE), partial(_draw_code, address, edge)), *lines, gap=2, grow=1)

    def _is_empty(self, seat: int) -> bool:
        is_free = self._shown.get(seat) == "awaited"
        return (
            is_free
            and self.context.household.profiles.is_unnamed(self._live.setup.seats[seat])
            and not self._live.has_begun
        )

    def _name(self, seat: int, avatar: Avatar) -> str:
        return self.say("phones.chair", number=seat + 1) if self._is_empty(seat) else avatar.name

    def _chair(self, seat: int, avatar: Avatar) -> Box:
        state = self._shown.get(seat)
        colour = _COLOURS.get(state or "", FADED)
        if state == "awaited":
            words = self.say("phones.free" if self._is_empty(seat) else "phones.tag_awaited")
        else:
            words = self.say(f"phones.{state}") if state else avatar.role or self.say("phones.at_screen")
        empty = Picture((_FACE, _FACE), partial(_draw_empty_chair, avatar.colour))
        names = Column(Text(self._name(seat, avatar), SUBHEADING), Text(words, SMALL, colour), gap=0, grow=1)
        who = Row(empty if self._is_empty(seat) else portrait(avatar, _FACE), names, grow=1, width=250)
        has_phone = state in ("seated", "polling", "joining", "dropped")
        row = _ChairRow(who, self._buttons(seat) if state else None, gap=6)
        return Panel(row, WHITE if has_phone else CLEAR, colour if has_phone else SAND, (10, 7))


def _draw_code(address: str, edge: Colour, canvas: Canvas, rect: FRect) -> None:
    canvas.box(rect, WHITE, 16, edge, 3)
    canvas.put(qr_code(address, canvas.px(rect.w - 16)), rect.center)


def _draw_no_phone(canvas: Canvas, rect: FRect) -> None:
    canvas.put(shapes.line_drawing(_NO_PHONE, canvas.px(rect.w), TERRACOTTA, 1.3), rect.center)


def _draw_empty_chair(colour: Colour, canvas: Canvas, rect: FRect) -> None:
    canvas.dot(rect.center, rect.w, PARCHMENT, colour, 2)
    canvas.put(shapes.line_drawing(_CHAIR, canvas.px(rect.w * 0.7), colour, 1.4), rect.center)
