"""The seats that are played from phones: makes their moves, keeps them up to date, and says when one is away."""

import math
from typing import TYPE_CHECKING

from pygame import FRect

from game.core.phrases import Phrase, phrase
from game.records.setup import PHONE
from scenes.cards.marks import draw_chip
from scenes.cards.phone_panels import Json
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.theme import GAP, PAPER, SMALL, TERRACOTTA
from scenes.engine.tweens import Tween
from scenes.phones.gestures import Gesture, meaning
from scenes.phones.lobby import PhoneLobby
from scenes.phones.messages import Setting, message
from scenes.phones.server import Server
from scenes.phones.sheet import PhonesSheet
from scenes.scoring import Scoring

if TYPE_CHECKING:
    from scenes.table.game_table import GameTable

RELOAD = 1.5
"""A phone that is back within so many seconds is not missed."""


class PhoneClient:
    def __init__(self, context: AppContext, table: "GameTable", previous: "PhoneClient | None" = None) -> None:
        """Takes over the phones of `previous`, the table that this one is a rematch of."""
        self._context, self._table, self._turns = context, table, table.play.turns
        self.lobby: PhoneLobby = previous.lobby if previous else PhoneLobby(context)
        self._first_edition: int = previous._revision if previous else 0
        self._is_host, self._has_begun = True, False
        if previous:
            previous._is_host = False
            for seat in list(self.lobby.seats):
                if previous._table.setup.name(seat) != table.setup.name(seat):  # Someone else sits there now.
                    self.lobby.dismiss(seat)
        self._shown: dict[int, object] = {}
        self._refusals: dict[int, Phrase | None] = previous._refusals if previous else {}
        """Of each gesture that is still to be answered."""
        self._absences: dict[int, Tween] = {}
        self._missed: dict[int, str] = {}
        self._seats = [seat for seat, player in enumerate(self._turns.players) if player == PHONE]
        self._follow_the_seating()

    def update(self, dt: float) -> bool:
        """Says whether there is anything new to draw."""
        if not self._has_begun and self.lobby.those("awaited"):
            self.open_page()
        self._has_begun = True
        return self._serve() | self._miss(dt)

    def attend(self) -> None:
        self._serve()

    def prompt(self) -> tuple[Phrase, str] | None:
        seat = self._table.play.turn_shown
        if seat is None or seat not in self._missed:
            return None
        return phrase(f"phones.wait_{self._missed[seat]}", seat=seat), "warning"

    def draw(self, canvas: Canvas) -> None:
        for seat, presence in self._missed.items():
            # Over the backs of the hand, where it hides nothing.
            layout, words = self._table.layout, self._table.say(f"phones.tag_{presence}")
            hand, mat = layout.slot("hand", seat).box, layout.slots.get(layout.slot_name("mat", seat))
            width = canvas.width_of(words, SMALL) + 1.5 * GAP
            tag = FRect(max(hand.left, hand.centerx - width / 2), hand.centery, width, 1)
            draw_chip(
                canvas, words, tag.clamp(mat.stretched if mat else canvas.bounds).center, SMALL, TERRACOTTA, PAPER
            )

    def open_page(self) -> None:
        self._context.stack.push(PhonesSheet(self._context, self._table, self.lobby, self._seats, self._reseat))

    def close(self) -> None:
        if self._is_host:
            self.lobby.close()

    @property
    def _revision(self) -> int:
        """Names the position. It never repeats, even after a rematch."""
        return self._first_edition + self._turns.revision

    def _reseat(self, seat: int, player: str) -> None:
        self._turns.reseat(seat, player)
        self._follow_the_seating()

    def _follow_the_seating(self) -> None:
        phones = {seat for seat, player in enumerate(self._turns.players) if player == PHONE}
        for seat in self.lobby.seats.keys() - phones:
            self.lobby.dismiss(seat)
        for seat in sorted(phones - self.lobby.seats.keys()):
            self.lobby.invite(seat)

    def _serve(self) -> bool:
        """Says whether any phone has asked for a move."""
        # In this order, the frame that starts a card moving has no messages to make as well.
        if self.lobby.server:
            self._send(self.lobby.server)
        self._refusals = {seat: self._attempt(seat, gesture) for seat, gesture in self.lobby.gestures()}
        self._turns.absent = self.lobby.those("awaited")
        return bool(self._refusals)

    def _send(self, server: Server) -> None:
        setting, revision = self._setting(), self._revision
        server.language = setting.say.language
        for seat in self.lobby.seats:
            parts: Json = {}
            shown = server.address(seat), setting, revision, (clock := self._clock(seat))
            if self._shown.get(seat) != shown:
                self._shown[seat] = shown
                parts["view"] = message(self._turns.view(seat), self._table.layout, setting, revision, clock)
            if seat in self._refusals:
                parts["answer"] = setting.say(refusal) if (refusal := self._refusals[seat]) else ""
            if parts:
                server.send(seat, **parts)

    def _attempt(self, seat: int, gesture: Gesture) -> Phrase | None:
        if hold := self._hold():
            return hold
        if gesture.revision != self._revision:
            return phrase("phones.stale")
        view = self._turns.view(seat)
        move = meaning(gesture, self._table.layout, view)
        if isinstance(move, Phrase):
            return move if view.legal else view.refusal("")
        return self._table.play.attempt_from(seat, move)

    def _hold(self) -> Phrase | None:
        top, play = self._context.stack.top, self._table.play
        if play.piles.visible.outcome:
            return phrase("refusal.over")
        if isinstance(top, Scoring) or (top is self._table and play.animator.is_before_a_score):
            return phrase("phones.counting")
        if isinstance(top, PhonesSheet) and self.lobby.those("awaited"):
            return phrase("phones.gathering")
        if isinstance(top, PhonesSheet) and top.is_closing:
            return phrase("phones.all_here")
        return None if top is self._table else phrase("phones.paused")

    def _setting(self) -> Setting:
        table, top, settings = self._table, self._context.stack.top, self._context.settings
        sheet = table.play.piles.visible.outcome or (top.scored if isinstance(top, Scoring) else None)
        is_between_deals = self._turns.turn is not None and (bool(sheet) or table.play.animator.is_before_a_score)
        drawing = table.setup.game, table.say, table.avatars, table.card_style, settings.table, settings.reduced_motion
        return Setting(*drawing, self._hold(), sheet, is_between_deals)

    def _clock(self, seat: int) -> int | None:
        clocks = self._turns.clocks
        return math.ceil(clocks.left[seat]) if clocks and seat == self._turns.turn else None

    def _miss(self, dt: float) -> bool:
        seats, before = self.lobby.seats, self._missed
        self._absences = {seat: self._absences.get(seat) or Tween(RELOAD) for seat in self.lobby.those("dropped")}
        gone = [seat for seat, absence in self._absences.items() if not absence.advance(dt)]
        self._missed = {seat: seats[seat] for seat in gone + self.lobby.those("awaited")}
        return self._missed != before
