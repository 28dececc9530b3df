"""The phones as clients of a live game: their gestures become commands, and each is sent its own seat's page."""

from collections.abc import Mapping

from game.core.phrases import Phrase, phrase
from game.live import commands
from game.live.connection import Connection
from game.records.setup import Player
from scenes.cards.phone_panels import Json
from scenes.engine import timing
from scenes.engine.tweens import Tween
from scenes.phones.channel import Request
from scenes.phones.join_page import Claim, Question
from scenes.phones.joining import Joining
from scenes.phones.lobby import PhoneLobby
from scenes.phones.seat import PhoneSeat
from scenes.phones.server import Server
from scenes.phones.sheet import PhonesSheet
from scenes.ui.context import AppContext


class PhoneClient:
    """Serves every phone seat of one game, and the phones of those who sit it out."""

    def __init__(
        self, context: AppContext, live: Connection, phones: Mapping[int, Connection], previous: "PhoneClient | None"
    ) -> None:
        """Serve the `phones`, by seat. `live` is the screen's connection, which says who sits where.

        It takes over from `previous`, the game that this one follows, and each phone goes to its person's new seat.
        """
        self._context = context
        self._live = live
        self.lobby: PhoneLobby = previous.lobby if previous else PhoneLobby(context)
        self._joining: Joining = Joining(live, self.lobby, previous._joining if previous else None)
        self._first_revision: int = previous._revision if previous else 0
        self._answers: dict[str, list[tuple[Request, str]]] = previous._answers if previous else {}
        """For each token, the requests whose answers are still to be sent, and why each was refused, if it was."""
        self._owns_lobby = True
        last_seats = previous._hand_over({seat: live.setup.profiles[seat] for seat in phones}) if previous else {}
        self._seats: dict[int, PhoneSeat] = {
            seat: PhoneSeat(context, phones[seat], seat, last_seats.pop(self.lobby.tokens.get(seat, ""), None))
            for seat in phones
        }
        self._last_seats: dict[str, PhoneSeat] = last_seats
        """For each token with no seat in this game, the last seat that it had."""
        self._served: set[str] = set()
        """The tokens that have been sent a page of this game."""
        self._drops: dict[int, Tween] = {}
        self._sheet: PhonesSheet | None = None
        self._is_new = True
        self._follow_the_seating()

    def needs_sheet(self) -> bool:
        """Say whether the codes should be shown now, since the game is new or the server has just stopped."""
        is_new, self._is_new = self._is_new, False
        is_sheet_open = self._sheet and self._sheet.is_open
        return (
            (self.lobby.check_server() or is_new) and bool(self.lobby.seats_that_are("awaited")) and not is_sheet_open
        )

    def update(self, dt: float) -> bool:
        """Exchange messages with the phones, and say whether any has asked for something."""
        # In this order, the frame that starts a card moving has no messages to make as well.
        if self.lobby.server:
            self._send(self.lobby.server)
        has_news = False
        # An answer may choose the next game. Whatever else has come is then left for that game's client.
        while not self._live.has_chosen and (received := self.lobby.receive()):
            token, what = received
            if isinstance(what, Question):
                self._joining.reply(what)
                has_news |= isinstance(what.asked, Claim)
            else:
                self._answer(token, what)
                has_news = True
        self._report_absences(dt)
        return has_news

    def make_sheet(self) -> PhonesSheet:
        """Return the sheet with the codes, and the ways to give a seat to someone else."""
        self._sheet = PhonesSheet(self._live, self.lobby, list(self._seats), self._reseat)
        return self._sheet

    def close(self) -> None:
        if self._owns_lobby:
            self._owns_lobby = False
            self.lobby.close()

    @property
    def _revision(self) -> int:
        """The number that names the position. It never repeats, even after a rematch."""
        return self._first_revision + self._live.revision

    def _hand_over(self, people: dict[int, str]) -> dict[str, PhoneSeat]:
        """Move the phones to these people's seats in the next game, and return each token's last seat."""
        self._owns_lobby = False
        last_seats = self._last_seats | {token: self._seats[seat] for seat, token in self.lobby.tokens.items()}
        self.lobby.follow_people(self._live.setup.profiles, people)
        kept = {*self.lobby.tokens.values(), *self.lobby.unseated.values()}
        return {token: seat for token, seat in last_seats.items() if token and token in kept}

    def _answer(self, token: str, request: Request) -> None:
        seat = self.lobby.seat_of(token)
        if seat is None:
            refusal = ""
        elif request.gesture.action == "stand_up":
            refusal = self._seats[seat].word(self._joining.stand_up(seat))
        else:
            refusal = self._seats[seat].answer(request.gesture, self._revision, self._hold())
        self._answers.setdefault(token, []).append((request, refusal))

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
        hold = self._hold()
        if not hold:
            self._joining.deal()
        pages: dict[str, Json | None] = {}
        for seat, token in self.lobby.tokens.items():
            if token not in self._served:
                self._seats[seat].forget_page()
            join_path = "" if not hold or self._joining.is_dealt(seat) else f"/{server.shared_token}"
            view = self._seats[seat].page(self._revision, hold, join_path)
            pages[token] = {"view": view} if view else None
        for profile, token in self.lobby.unseated.items():
            pages[token] = None if token in self._served else {"curtain": self._why_unseated(profile)}
        for token, page in pages.items():
            if page or token in self._answers:
                server.send(token, page, self._answers.get(token, ()))
        self._served = set(pages)
        self._answers.clear()

    def _why_unseated(self, profile: str) -> str:
        return "at_screen" if profile in self._live.setup.profiles.values() else "sitting_out"

    def _hold(self) -> Phrase | None:
        """Return why the phones must wait for each other, if they must."""
        if self._sheet and self._sheet.is_open and self.lobby.seats_that_are("awaited", "joining"):
            return phrase("phones.gathering")
        if self._sheet and self._sheet.is_open and self._sheet.is_closing:
            return phrase("phones.all_here")
        return None

    def _report_absences(self, dt: float) -> None:
        """Tell the game which phones are missing. One that is back as quickly as a reload is not missed."""
        self._drops = {
            seat: self._drops.get(seat) or Tween(timing.RELOAD) for seat in self.lobby.seats_that_are("dropped")
        }
        awaited = self.lobby.seats_that_are("awaited", "joining")
        for seat in self._seats:
            absence: commands.Absence | None = "awaited" if seat in awaited else None
            if seat in self._drops and not self._drops[seat].advance(dt):
                absence = "dropped"
            self._live.send(seat, commands.SetAbsence(absence))
