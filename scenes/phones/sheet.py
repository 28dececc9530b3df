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
    INK,
    LABEL,
    LEAF,
    MARGIN,
    PARCHMENT,
    SAND,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    Colour,
)
from scenes.engine.tweens import Tween
from scenes.phones.lobby import PhoneLobby
from scenes.ui.avatars import Avatar, draw_portrait
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Button, Choice, Widget

WHITE = "#FFFFFF"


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


_CODE = 388
_ROW = 70
_BUTTON = (156, 36)
_BODY_TOP = 108
_BODY_HEIGHT = 456
_PHONE = "M8 2.5H16A1.5 1.5 0 0 1 17.5 4V20A1.5 1.5 0 0 1 16 21.5H8A1.5 1.5 0 0 1 6.5 20V4A1.5 1.5 0 0 1 8 2.5Z"
_NO_PHONE = _PHONE + "M9.8 9.8L14.2 14.2M14.2 9.8L9.8 14.2"
_CHAIR = "M8 12.5V4.5H16V12.5M8 8.5H16M6.5 12.5H17.5V15H6.5ZM7.5 15V20M16.5 15V20"
_COLOURS = {"seated": LEAF, "polling": LEAF, "joining": LEAF, "dropped": TERRACOTTA, "unreachable": TERRACOTTA}
_MISSING = {"awaited", "joining"}


class PhonesSheet(Page):
    """Shows the shared code beside the chairs, and closes by itself once the last phone has come."""

    def __init__(
        self, live: Connection, lobby: PhoneLobby, seats: Sequence[int], reseat: Callable[[int, Player], None]
    ) -> None:
        self._live = live
        self._lobby = lobby
        self._seats = seats
        self._reseat = reseat
        self.is_open = True
        self._shown = self._states()
        self._own_code: int | None = None
        """The seat whose own code shows in place of the shared one."""
        self._closing_delay: Tween | None = None
        sheet = centred(1256, 688)
        self._code = FRect(sheet.x + MARGIN + 4, sheet.y + _BODY_TOP, _CODE, _CODE)
        count = len(live.setup.seats)
        pitch = min(_BODY_HEIGHT / count, _ROW + 28)
        top = self._code.y + max(0, (_CODE - pitch * count + 8) / 2)
        left = self._code.right + 24
        self._rows = [FRect(left, top + pitch * i, sheet.right - MARGIN - left, pitch - 8) for i in range(count)]
        super().__init__(lobby.context, sheet, focus=-1)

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

    def build(self) -> list[Widget]:
        lobby = self._lobby
        widgets: list[Widget] = [button for seat in self._seats for button in self._buttons(seat)]
        done = self.footer(("button.done", self.back, "main"))
        corner = done[0].rect.move_to(x=self._code.x)
        if self._own_code is not None:
            widgets.append(Button(corner.move_to(w=_CODE), self.say("phones.shared_code"), partial(self._show, None)))
        # Another address means other codes, so it is offered only until a phone has come.
        elif len(lobby.hosts) > 1 and not (lobby.seats_that_are("joining", "seated") or lobby.unseated):
            label = self.say("phones.network")
            widgets.append(Choice(corner.move_to(w=560), label, lobby.hosts, lobby.host, str, self._move))
            corner = corner.move(560 + GAP, 0)
        if not lobby.server:
            widgets.append(Button(corner, self.say("phones.try_again"), partial(self._move, lobby.host)))
        return widgets + done

    def _buttons(self, seat: int) -> list[Button]:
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
        row = self._rows[seat]
        pitch = _BUTTON[0] + 8
        first = FRect((0, 0), _BUTTON).move_to(midleft=(row.right - len(columns) * pitch - 6, row.centery))
        return [
            Button(first.move(pitch * column, 0), self.say(key), action, style=SMALL)
            for column, (key, action, is_offered) in enumerate(columns)
            if is_offered
        ]

    def _show(self, seat: int | None) -> None:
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
        self._shown = self._states()
        if self._own_code is not None and self._shown[self._own_code] != "awaited":
            self._own_code = None
        was = self.focused.rect
        self.refresh()
        self._focus = next((i for i, widget in enumerate(self.widgets) if widget.rect == was), len(self.widgets) - 1)

    def update(self, dt: float) -> bool:
        before = self._shown
        states = self._states()
        if states != before:
            arrived = ("seated", "polling", "dropped")
            has_come = any(before[seat] in _MISSING and states[seat] in arrived for seat in states)
            is_complete = (has_come or self._closing_delay) and _MISSING.isdisjoint(states.values())
            self._closing_delay = Tween(timing.ALL_PHONES_SEATED) if is_complete else None
            self._follow()
        if self._closing_delay and not self._closing_delay.advance(dt):
            self.back()
        return states != before

    def draw_contents(self, canvas: Canvas) -> None:
        states = set(self._shown.values())
        server = self._lobby.server
        self.draw_title(canvas, self.say("phones.title"))
        avatars = self.context.avatars_at(self._live.as_played)
        for seat, avatar in enumerate(avatars):
            self._draw_chair(canvas, seat, avatar)
        if not server:
            self._draw_failure(canvas)
            return
        if self._own_code is None:
            self.draw_centred(canvas, self.say(self._advice()), 84, BODY, FADED)
            self._draw_code(canvas, server.address(server.shared_token), SAND)
        else:
            avatar = avatars[self._own_code]
            words = self.say("phones.scan_own", name=self._name(self._own_code, avatar))
            self.draw_centred(canvas, words, 84, LABEL, avatar.colour)
            self._draw_code(canvas, server.address(self._lobby.tokens[self._own_code]), avatar.colour)
        if states & {*_MISSING, "dropped"}:
            self.draw_note(canvas, self.say("phones.check", port=server.port), 566, 900)

    def _advice(self) -> str:
        states = set(self._shown.values())
        if states & _MISSING:
            return "phones.scan"
        if "dropped" in states:
            return "phones.scan_again"
        return "phones.all_here" if states and states <= {"seated", "polling"} else "phones.no_free_chair"

    def _draw_code(self, canvas: Canvas, address: str, edge: Colour) -> None:
        box = self._code
        canvas.box(box, WHITE, 16, edge, 3)
        canvas.put(qr_code(address, canvas.px(box.w - 16)), box.center)
        site, _, token = address.rpartition("/")
        for i, line in enumerate((f"{site}/", token)):
            canvas.text(line, (box.centerx, box.bottom + 22 + 23 * i), LABEL, INK, widest=box.w)

    def _draw_failure(self, canvas: Canvas) -> None:
        box = self._code
        canvas.box(box, PARCHMENT, 16)
        canvas.put(shapes.line_drawing(_NO_PHONE, canvas.px(130), TERRACOTTA, 1.3), (box.centerx, box.y + 110))
        if self._lobby.failure:
            words = self.say(self._lobby.failure)
            canvas.paragraph(words, (box.centerx, box.y + 200), box.w - 2 * MARGIN, BODY, INK, "midtop")

    def _is_empty(self, seat: int) -> bool:
        is_free = self._shown.get(seat) == "awaited"
        return (
            is_free
            and self.context.household.profiles.is_unnamed(self._live.setup.seats[seat])
            and not self._live.has_begun
        )

    def _name(self, seat: int, avatar: Avatar) -> str:
        return self.say("phones.chair", number=seat + 1) if self._is_empty(seat) else avatar.name

    def _draw_chair(self, canvas: Canvas, seat: int, avatar: Avatar) -> None:
        row = self._rows[seat]
        state = self._shown.get(seat)
        colour = _COLOURS.get(state or "", FADED)
        if state in ("seated", "polling", "joining", "dropped"):
            canvas.box(row, WHITE, 14, colour, 2)
        else:
            canvas.box(row, CLEAR, 14, SAND, 1.5)
        side = min(row.h - 14, 66)
        middle = (row.x + 10 + side / 2, row.centery)
        if self._is_empty(seat):
            canvas.dot(middle, side, PARCHMENT, avatar.colour, 2)
            canvas.put(shapes.line_drawing(_CHAIR, canvas.px(side * 0.7), avatar.colour, 1.4), middle)
        else:
            draw_portrait(canvas, avatar, middle, side)
        if state == "awaited":
            words = self.say("phones.free" if self._is_empty(seat) else "phones.tag_awaited")
        else:
            words = self.say(f"phones.{state}") if state else avatar.role or self.say("phones.at_screen")
        left = row.x + side + 22
        widest = row.right - left - (3 * (_BUTTON[0] + 8) + GAP if state else GAP)
        canvas.text(self._name(seat, avatar), (left, row.centery - 11), SUBHEADING, INK, "midleft", widest)
        canvas.text(words, (left, row.centery + 14), SMALL, colour, "midleft", widest)
