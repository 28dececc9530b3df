"""The phones as clients of a live game: their gestures become commands, and each is sent its own seat's page."""

from collections.abc import Mapping

from game.core.phrases import Phrase, phrase
from game.live import commands
from game.live.connection import ONLOOKER, Connection
from game.records.setup import PEOPLE, Player
from scenes.engine import timing
from scenes.engine.tweens import Tween
from scenes.phones import guests
from scenes.phones.channel import Request
from scenes.phones.guests import Guests
from scenes.phones.join_page import Claim, Question
from scenes.phones.joining import Joining
from scenes.phones.lobby import PhoneLobby
from scenes.phones.seat import PhoneSeat
from scenes.phones.seat_page import LobbyFacts
from scenes.phones.server import Server
from scenes.phones.sheet import PhonesSheet
from scenes.ui.context import AppContext

_GATHERING = phrase("phones.gathering")
_ADDRESS_CHECK = 3.0
"""While a phone is missing, the computer's addresses are read again after this many seconds."""


class PhoneClient:
    """Serves every phone seat of one game, and the phones of those who sit it out."""

    def __init__(
        self, context: AppContext, live: Connection, phones: Mapping[int, Connection], previous: "PhoneClient | None"
    ) -> None:
        """Serve the `phones`, by seat and `ONLOOKER`. `live` is the screen's connection, which says who sits where.

        It takes over from `previous`, the game that this one follows, and each phone goes to its person's new seat.
        """
        self._context = context
        self._live = live
        self.lobby: PhoneLobby = previous.lobby if previous else PhoneLobby(context)
        self._onlookers_connection = phones[ONLOOKER]
        phones = {seat: phone for seat, phone in phones.items() if seat != ONLOOKER}
        self._guests: Guests = Guests(live, self.lobby, previous._guests if previous else None)
        self._joining: Joining = Joining(live, self.lobby, self._guests, previous._joining if previous else None)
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
        self._onlookers: dict[str, PhoneSeat] = {}
        self._note: Phrase | None = None
        """Who has last come, gone or chosen since the game ended."""
        self._last_evening = next(reversed(context.household.evenings.earlier()), None)
        self._address_check = Tween(_ADDRESS_CHECK)
        self._served: set[str] = set()
        """The tokens that have been sent a page of this game."""
        self._drops: dict[int, Tween] = {}
        self._sheet: PhonesSheet | None = None
        self._is_new = True
        self._is_claim_new = False
        self._follow_the_seating()

    def needs_sheet(self) -> bool:
        """Say whether the codes should be shown now, for a new game, a server that has stopped, or a late claim."""
        is_new, self._is_new = self._is_new, False
        is_waiting = (self.lobby.check_server() or is_new) and self.lobby.seats_that_are("awaited")
        is_sheet_open = self._sheet and self._sheet.is_open
        is_claim_new, self._is_claim_new = self._is_claim_new, False
        return bool(is_waiting or is_claim_new) and not is_sheet_open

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
                if isinstance(what.asked, Claim):
                    self._is_claim_new = self._joining.has_undealt_claim
                    return True  # The sheet must be up before its phone is heard to have come.
            else:
                self._answer(token, what)
                has_news = True
        if not self._live.has_chosen:
            self._guests.update()
        self._report_absences(dt)
        self._check_network(dt)
        return has_news

    def make_sheet(self) -> PhonesSheet:
        """Return the sheet with the codes, and the ways to give a seat to someone else."""
        self._sheet = PhonesSheet(self._live, self.lobby, list(self._seats), self._reseat, self._joining)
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
        last_seats = (
            self._last_seats | self._onlookers | {token: self._seats[seat] for seat, token in self.lobby.tokens.items()}
        )
        self.lobby.follow_people(self._live.setup.profiles, people)
        kept = self.lobby.every_token()
        return {token: seat for token, seat in last_seats.items() if token and token in kept}

    def _phone(self, token: str) -> PhoneSeat:
        if (seat := self.lobby.seat_of(token)) is not None:
            return self._seats[seat]
        if token not in self._onlookers:
            previous = self._last_seats.get(token)
            self._onlookers[token] = PhoneSeat(self._context, self._onlookers_connection, None, previous)
        return self._onlookers[token]

    def _answer(self, token: str, request: Request) -> None:
        gesture = request.gesture
        seat = self.lobby.seat_of(token)
        phone = self._phone(token)
        if gesture.action == "stand_up" and seat is not None:
            refusal = phone.word(self._joining.stand_up(seat))
        elif gesture.action == "offer" and gesture.offer.startswith(guests.PREFIX):
            refusal = phone.word(self._guests.take(token, gesture.offer))
        else:
            label = phone.label_of(gesture.offer) if gesture.action == "offer" else None
            refusal = phone.answer(gesture, self._revision, self._hold())
            if label and not refusal:
                self._guests.news.append(phrase("phones.chose", name=self._guests.name(token), choice=label))
        self._answers.setdefault(token, []).append((request, refusal))

    def _reseat(self, seat: int, player: Player) -> None:
        self._guests.stood_in.discard(seat)
        self._live.send(seat, commands.Reseat(player))
        if player in PEOPLE and (profile := self._live.setup.profiles[seat]) in self._guests.gone:
            self._guests.welcome(profile)
        self._follow_the_seating()

    def _follow_the_seating(self) -> None:
        phones = {seat for seat, player in enumerate(self._live.players) if player == "phone"} | self._guests.stood_in
        for seat in self.lobby.seats.keys() - phones:
            self.lobby.dismiss(seat)
        for seat in sorted(phones - self.lobby.seats.keys()):
            self.lobby.invite(seat)

    def _send(self, server: Server) -> None:
        server.language = self._context.say.language
        hold = self._hold()
        if not hold:
            self._joining.deal()
        phones = {token: self._phone(token) for token in self.lobby.every_token()}
        while self._guests.news:
            self._context.tell(news := self._guests.news.pop(0))
            self._note = news if self._live.turn is None else None
            for phone in phones.values():
                phone.tell(news)
        shared = LobbyFacts(
            stand_in=self._guests.stand_in_offer(),
            offers=self._guests.offers_to_go_on(),
            note=self._note,
            last_evening=self._last_evening,
        )
        for token, phone in phones.items():
            if token not in self._served:
                phone.forget_page()
            facts = self._own_facts(token, shared, server)
            # The page of a chair that is still free is the first that whoever takes it is sent.
            page = phone.page(self._revision, hold or (_GATHERING if facts.join_path else None), facts)
            if page or token in self._answers:
                server.send(token, page, self._answers.get(token, ()))
        self._served = set(phones)
        self._answers.clear()

    def _own_facts(self, token: str, shared: LobbyFacts, server: Server) -> LobbyFacts:
        seat = self.lobby.seat_of(token)
        if seat is None:
            profile = self._guests.profile(token)
            onlooker = self._context.avatar_of(profile), self._why_unseated(profile)
            return shared._replace(onlooker=onlooker, leave=self._guests.leave_offer(is_playing=False))
        if not self._joining.is_dealt(seat):
            return shared._replace(join_path=f"/{server.shared_token}")
        stand_in = None if seat == self._live.turn else shared.stand_in
        return shared._replace(leave=self._guests.leave_offer(is_playing=True), stand_in=stand_in)

    def _why_unseated(self, profile: str) -> Phrase:
        if profile in self._guests.expected:
            return phrase("phone_seat.next_game")
        is_playing = profile in self._live.setup.profiles.values()
        return phrase("phone_seat.at_screen" if is_playing else "phone_seat.sitting_out")

    def _check_network(self, dt: float) -> None:
        """Follow the computer to another network, where every code is new. That shows as phones that are missing."""
        if self.lobby.seats_that_are("awaited", "dropped") and not self._address_check.advance(dt):
            self._address_check = Tween(_ADDRESS_CHECK)
            self._is_new |= self.lobby.check_network()

    def _hold(self) -> Phrase | None:
        """Return why the phones must wait for each other, if they must."""
        if self._sheet and self._sheet.is_open and self.lobby.seats_that_are("awaited", "joining"):
            return _GATHERING
        if self._sheet and self._sheet.is_open and self._sheet.is_closing:
            return phrase("phones.all_here")
        return None

    def _report_absences(self, dt: float) -> None:
        """Tell the game which phones are missing. One that is back as quickly as a reload is not missed."""
        self._drops = {
            seat: self._drops.get(seat) or Tween(timing.RELOAD)
            for seat in self.lobby.seats_that_are("dropped")
            if seat not in self._guests.stood_in
        }
        awaited = self.lobby.seats_that_are("awaited", "joining")
        for seat in self._seats:
            absence: commands.Absence | None = "awaited" if seat in awaited else None
            if seat in self._drops and not self._drops[seat].advance(dt):
                absence = "dropped"
            self._live.send(seat, commands.SetAbsence(absence))
