"""The sheet where phones are invited by QR code, and where their seats can go to someone else."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
import segno
from pygame import FRect

from game.bots.pool import STAND_IN
from game.live.live_game import LiveGame
from game.records.setup import Player
from scenes.cards.poses import columns
from scenes.engine import shapes, timing
from scenes.engine.avatars import draw_portrait
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.page import Page, centred
from scenes.engine.pictures import cached
from scenes.engine.theme import BODY, FADED, GAP, INK, LABEL, LEAF, MARGIN, NOTE, PARCHMENT, SMALL, TERRACOTTA
from scenes.engine.tweens import Tween
from scenes.engine.widgets import Button, Choice, Widget
from scenes.phones.lobby import PhoneLobby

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


_COLUMN = 280
_CODE = 230
_BUTTON = 34
_PHONE = "M8 2.5H16A1.5 1.5 0 0 1 17.5 4V20A1.5 1.5 0 0 1 16 21.5H8A1.5 1.5 0 0 1 6.5 20V4A1.5 1.5 0 0 1 8 2.5Z"
_MARKS = {
    "seated": (_PHONE + "M9.4 12.2L11.4 14.2L14.7 9.8", LEAF),
    "dropped": (_PHONE + "M12 7.5V13M12 16.2V16.3", TERRACOTTA),
    "unreachable": (_PHONE + "M9.8 9.8L14.2 14.2M14.2 9.8L9.8 14.2", TERRACOTTA),
    "at_screen": ("M3 4.5H21V16.5H3ZM12 16.5V20M8 20H16", FADED),
    "with_bot": ("M5 8H19V19H5ZM12 8V4.5M9.3 12V13M14.7 12V13M10 16H14M2.5 12V15M21.5 12V15", FADED),
}


class PhonesSheet(Page):
    """Shows each phone seat's code or state, and closes by itself once the last phone has come."""

    def __init__(
        self, live: LiveGame, lobby: PhoneLobby, seats: Sequence[int], reseat: Callable[[int, Player], None]
    ) -> None:
        self._live = live
        self._lobby = lobby
        self._seats = seats
        self._reseat = reseat
        self.is_open = True
        self._shown = self._states()
        self._closing_delay: Tween | None = None
        sheet = centred(min(1256, max(860, _COLUMN * len(seats) + 2 * MARGIN)), 688)
        self._columns = columns(sheet.inflate(-MARGIN - GAP, 0), len(seats), _COLUMN)
        self._side = min(_CODE, self._columns[0].w - GAP)
        super().__init__(lobby.context, sheet, focus=-1)

    @property
    def is_closing(self) -> bool:
        return self._closing_delay is not None

    def close(self) -> None:
        self.is_open = False

    def _states(self) -> dict[int, str]:
        lobby = self._lobby
        elsewhere = {seat: "at_screen" if self._live.players[seat] == "human" else "with_bot" for seat in self._seats}
        return elsewhere | {seat: state if lobby.server else "unreachable" for seat, state in lobby.seats.items()}

    def build(self) -> list[Widget]:
        lobby = self._lobby
        widgets: list[Widget] = []
        for seat, column in zip(self._seats, self._columns, strict=True):
            widgets += self._buttons(seat, FRect(column.centerx - self._side / 2, column.y + 432, self._side, _BUTTON))
        done = self.footer(("button.done", self.back, "main"))
        corner = done[0].rect.move_to(x=self.sheet.x + MARGIN)
        # Another address means other codes, so it is offered only until a phone has come.
        if len(lobby.hosts) > 1 and not lobby.seats_that_are("seated"):
            label = self.say("phones.network")
            widgets.append(Choice(corner.move_to(w=560), label, lobby.hosts, lobby.host, str, self._move))
        elif not lobby.server:
            widgets.append(Button(corner, self.say("phones.try_again"), self._move))
        return widgets + done

    def _buttons(self, seat: int, first: FRect) -> list[Button]:
        """Return a seat's buttons. Each keeps its own row, so that the rest of a double click falls on nothing."""
        state = self._shown[seat]
        rows = [
            ("phones.new_code", partial(self._lobby.invite, seat), state != "unreachable")
            if seat in self._lobby.seats
            else ("phones.to_phone", partial(self._reseat, seat, "phone"), True),
            ("phones.to_screen", partial(self._reseat, seat, "human"), state != "at_screen"),
            ("phones.to_bot", partial(self._reseat, seat, STAND_IN), state != "with_bot"),
        ]
        return [
            Button(first.move(0, (_BUTTON + 7) * row), self.say(key), action)
            for row, (key, action, is_offered) in enumerate(rows)
            if is_offered
        ]

    def _move(self, host: str = "") -> None:
        self._lobby.open(host)
        self._follow()

    def _follow(self) -> None:
        """Rebuild the buttons. If the one in focus has gone, focus Done, where a second press does no harm."""
        self._shown = self._states()
        was = self.focused.rect
        self.refresh()
        self._focus = next((i for i, widget in enumerate(self.widgets) if widget.rect == was), len(self.widgets) - 1)

    def update(self, dt: float) -> bool:
        before = self._shown
        states = self._states()
        if states != before:
            has_come = any(before[seat] == "awaited" and states[seat] in ("seated", "dropped") for seat in states)
            is_complete = (has_come or self._closing_delay) and "awaited" not in states.values()
            self._closing_delay = Tween(timing.ALL_PHONES_SEATED) if is_complete else None
            self._follow()
        if self._closing_delay and not self._closing_delay.advance(dt):
            self.back()
        return states != before

    def draw_contents(self, canvas: Canvas) -> None:
        states = self._shown.values()
        widest = self.sheet.w - 2 * MARGIN
        self.draw_title(canvas, self.say("phones.title"))
        if "awaited" in states or set(states) == {"seated"}:
            words = self.say("phones.how" if "awaited" in states else "phones.all_here")
            self.draw_centred(canvas, words, 84, BODY, FADED)
        for seat, column in zip(self._seats, self._columns, strict=True):
            self._draw_seat(canvas, seat, column)
        if self._lobby.failure:
            self.draw_note(canvas, self.say(self._lobby.failure), 561, widest, SMALL, TERRACOTTA)
        elif self._lobby.server and {"awaited", "dropped"} & set(states):
            self.draw_note(canvas, self.say("phones.check", port=self._lobby.server.port), 561, min(widest, 900))

    def _draw_seat(self, canvas: Canvas, seat: int, column: FRect) -> None:
        avatar = self.context.avatars(self._live.as_played.seats)[seat]
        state = self._shown[seat]
        server = self._lobby.server
        box = rect_at((column.centerx, column.y + 150 + _CODE / 2), self._side, self._side)
        width = min(canvas.width_of(avatar.name, LABEL), box.w - 40)
        draw_portrait(canvas, avatar, (box.centerx - width / 2 - 4, box.y - 24), 32)
        canvas.text(avatar.name, (box.centerx - width / 2 + 20, box.y - 24), LABEL, INK, "midleft", box.w - 40)
        if server and self._lobby.seats.get(seat) == "awaited":
            canvas.box(box, WHITE, edge=avatar.colour, pen=3)
            canvas.put(qr_code(server.address(seat), canvas.px(box.w - 12)), box.center)
            for i, line in enumerate(_address_lines(server.address(seat), is_narrow=box.w < _CODE)):
                canvas.text(line, (box.centerx, box.bottom + 15 + 18 * i), SMALL, INK, widest=column.w - 6)
        elif state in _MARKS:
            outline, colour = _MARKS[state]
            canvas.box(box, PARCHMENT)
            mark = shapes.line_drawing(outline, canvas.px(box.w * 0.45), colour, 1.3)
            canvas.put(mark, (box.centerx, box.y + box.h * 0.42))
            canvas.text(self.say(f"phones.{state}"), (box.centerx, box.bottom - 34), LABEL, colour, widest=box.w - GAP)
            if state == "dropped":
                words = self.say("phones.dropped_about")
                canvas.paragraph(words, (box.centerx, box.bottom + 6), box.w, NOTE, FADED, "midtop")


def _address_lines(address: str, is_narrow: bool) -> list[str]:
    """Split an address into lines: before the token, and in a narrow column in the token's middle too."""
    site, _, token = address.rpartition("/")
    half = len(token) // 2
    return [f"{site}/", *([token[:half], token[half:]] if is_narrow else [token])]
