"""The phones as clients of a live game: their gestures become commands, and each is sent its own seat's page."""

from game.core.phrases import Phrase, phrase
from game.live import commands
from game.live.live_game import LiveGame
from game.records.setup import Player
from scenes.cards.phone_panels import Json
from scenes.engine import timing
from scenes.engine.context import AppContext
from scenes.engine.tweens import Tween
from scenes.phones.lobby import PhoneLobby
from scenes.phones.seat import PhoneSeat
from scenes.phones.server import Server
from scenes.phones.sheet import PhonesSheet


class PhoneClient:
    """Serves every phone seat of one game."""

    def __init__(self, context: AppContext, live: LiveGame, previous: "PhoneClient | None" = None) -> None:
        """Take over the phones of `previous`, the game that this one follows at the same table."""
        self._context = context
        self._live = live
        self.lobby: PhoneLobby = previous.lobby if previous else PhoneLobby(context)
        self._first_revision: int = previous._revision if previous else 0
        self._answers: dict[int, str] = previous._answers if previous else {}
        """For each gesture that is still to be answered, the reason why it was refused, if it was."""
        self._owns_lobby = True
        if previous:
            previous._owns_lobby = False
            for seat in list(self.lobby.seats):
                if previous._live.setup.seats[seat].name != live.setup.seats[seat].name:  # Someone else sits there.
                    self.lobby.dismiss(seat)
        self._seats: dict[int, PhoneSeat] = {
            seat: PhoneSeat(context, live, seat, previous._seats.get(seat) if previous else None)
            for seat in live.setup.seats_of("phone")
        }
        self._addresses: dict[int, str] = {}
        self._drops: dict[int, Tween] = {}
        self._sheet: PhonesSheet | None = None
        self._has_begun = False
        self._follow_the_seating()

    def update(self, dt: float) -> bool:
        """Exchange messages with the phones, and say whether any has asked for a move."""
        if not self._has_begun and self.lobby.seats_that_are("awaited"):
            self.open_sheet()
        self._has_begun = True
        # In this order, the frame that starts a card moving has no messages to make as well.
        if self.lobby.server:
            self._send(self.lobby.server)
        self._answers = {
            seat: self._seats[seat].answer(gesture, self._revision, self._hold())
            for seat, gesture in self.lobby.gestures()
        }
        self._report_absences(dt)
        return bool(self._answers)

    def open_sheet(self) -> None:
        """Show the codes, and the ways to give a seat to someone else."""
        self._sheet = PhonesSheet(self._live, self.lobby, list(self._seats), self._reseat)
        self._context.stack.push(self._sheet)

    def close(self) -> None:
        if self._owns_lobby:
            self.lobby.close()

    @property
    def _revision(self) -> int:
        """The number that names the position. It never repeats, even after a rematch."""
        return self._first_revision + self._live.revision

    def _reseat(self, seat: int, player: Player) -> None:
        self._live.send(seat, commands.Reseat(player))
        self._follow_the_seating()

    def _follow_the_seating(self) -> None:
        phones = {seat for seat, player in enumerate(self._live.players) if player == "phone"}
        for seat in self.lobby.seats.keys() - phones:
            self.lobby.dismiss(seat)
        for seat in sorted(phones - self.lobby.seats.keys()):
            self.lobby.invite(seat)

    def _send(self, server: Server) -> None:
        server.language = self._context.say.language
        for seat in self.lobby.seats:
            if self._addresses.get(seat) != server.address(seat):
                self._addresses[seat] = server.address(seat)
                self._seats[seat].forget_page()
            parts: Json = {}
            if page := self._seats[seat].page(self._revision, self._hold()):
                parts["view"] = page
            if seat in self._answers:
                parts["answer"] = self._answers[seat]
            if parts:
                server.send(seat, **parts)

    def _hold(self) -> Phrase | None:
        """Return why the phones must wait for each other, if they must."""
        if self._sheet and self._sheet.is_open and self.lobby.seats_that_are("awaited"):
            return phrase("phones.gathering")
        if self._sheet and self._sheet.is_open and self._sheet.is_closing:
            return phrase("phones.all_here")
        return None

    def _report_absences(self, dt: float) -> None:
        """Tell the game which phones are missing. One that is back as quickly as a reload is not missed."""
        self._drops = {
            seat: self._drops.get(seat) or Tween(timing.RELOAD) for seat in self.lobby.seats_that_are("dropped")
        }
        for seat in self._seats:
            absence: commands.Absence | None = "awaited" if self.lobby.seats.get(seat) == "awaited" else None
            if seat in self._drops and not self._drops[seat].advance(dt):
                absence = "dropped"
            self._live.send(seat, commands.SetAbsence(absence))
