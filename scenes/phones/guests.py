"""Guests coming and going during an evening, and how the others go on without them."""

from game.bots.pool import STAND_IN
from game.core.phrases import Phrase, phrase
from game.live import commands
from game.live.connection import Connection
from game.live.mode import Offer
from game.records.settings import MOST_PEOPLE
from game.records.setup import Seat
from scenes.phones.lobby import PhoneLobby

PREFIX = "guest:"
"""The names of these offers begin so, which tells them from a game's ways on."""
LEAVE = f"{PREFIX}leave"


class Guests:
    """Changes who plays this game and the next, at the phones' request."""

    def __init__(self, live: Connection, lobby: PhoneLobby, previous: "Guests | None") -> None:
        self._live = live
        self._lobby = lobby
        self.news: list[Phrase] = previous.news if previous else []
        """What the table has yet to be told."""
        self.stood_in: set[int] = set()
        """The seats that a bot plays only until their phones are back."""
        self.expected: set[str] = set()
        """The profiles of those who have come for the next game."""
        self.gone: set[str] = set()
        """The profiles of those who have left."""
        self._missed: set[str] = previous._missed if previous else set()
        """The profiles of those whom the others went on without. They play again once their phones are back."""

        # Whoever came for the next game and finds that this one was set up without them is still owed a seat.
        for profile in previous.expected - previous.gone - set(live.setup.profiles.values()) if previous else ():
            self._expect(profile)

    @property
    def has_room(self) -> bool:
        """Whether one more could watch now, and play in the next game."""
        here = {*self._live.setup.profiles.values(), *self._lobby.unseated} - self.gone
        return self._live.takes_guests and len(here) < MOST_PEOPLE

    def name(self, token: str) -> str:
        """Return the name of the person whose phone has that token."""
        seat = self._lobby.seat_of(token)
        return self._lobby.context.avatar_of(self.profile(token)).name if seat is None else self._name_at(seat)

    def profile(self, token: str) -> str:
        seat = self._lobby.seat_of(token)
        if seat is None:
            return next(profile for profile, own in self._lobby.unseated.items() if own == token)
        return self._live.setup.profiles[seat]

    def welcome(self, profile: str) -> None:
        """Seat someone in the next game, and tell the table."""
        self._expect(profile)
        self.news.append(phrase("phones.arrived", name=self._lobby.context.avatar_of(profile).name))

    def _expect(self, profile: str) -> None:
        person = self._lobby.context.household.profiles.get(profile)
        self._live.change_company(profile, Seat("phone", person.name if person else "", profile=profile))
        self.expected.add(profile)
        self.gone.discard(profile)
        self._missed.discard(profile)

    def leave_offer(self, is_playing: bool) -> Offer | None:
        if not self._live.takes_guests:
            return None
        question = (
            "phones.leave_game_question" if is_playing and self._live.turn is not None else "phones.leave_question"
        )
        return Offer(LEAVE, phrase("phones.leave"), question=phrase(question))

    def stand_in_offer(self) -> Offer | None:
        """Return the offer to let a bot play for the seat whose turn it is, if its phone has dropped."""
        seat = self._live.turn
        if seat is None or not self._live.takes_guests or self._live.absences.get(seat) != "dropped":
            return None
        question = phrase("phones.stand_in_question", name=self._name_at(seat))
        return Offer(f"{PREFIX}bot:{seat}", phrase("phones.to_bot"), question=question)

    def offers_to_go_on(self) -> list[Offer]:
        """Return an offer to play the next game without each person whose phone has dropped."""
        seats = self._dropped() if self._live.outcome and self._live.takes_guests else {}
        about = phrase("phones.without_about")
        return [
            Offer(f"{PREFIX}without:{seat}", phrase("phones.without", name=self._name_at(seat)), about)
            for seat in seats
        ]

    def take(self, token: str, name: str) -> Phrase | None:
        """Take one of these offers for a phone, or return why it is too late."""
        stand_in = self.stand_in_offer()
        offered = {offer.name for offer in self.offers_to_go_on()}
        if name == LEAVE and self._live.takes_guests:
            self._leave(token)
        elif stand_in and name == stand_in.name and (seat := self._live.turn) is not None:
            self.stood_in.add(seat)
            self._live.send(seat, commands.Reseat(STAND_IN))
            self.news.append(phrase("phones.stood_in", chooser=self.name(token), name=self._name_at(seat)))
        elif name in offered:
            away = self._dropped()[int(name.rpartition(":")[2])]
            self._missed.add(self.profile(away))
            self.expected.discard(self.profile(away))
            self._live.change_company(self.profile(away), None)
            self.news.append(phrase("phones.left_out", chooser=self.name(token), name=self.name(away)))
        else:
            return phrase("phones.stale")
        return None

    def update(self) -> None:
        """Give back their places to those whose phones have returned."""
        lobby = self._lobby
        self.stood_in &= lobby.tokens.keys()
        for seat in self.stood_in & set(lobby.seats_that_are("seated")):
            self.stood_in.remove(seat)
            if self._live.turn is not None:
                self._live.send(seat, commands.Reseat("phone"))
                self.news.append(phrase("phones.back", name=self._name_at(seat)))
        for token in lobby.every_token() if self._missed else ():
            if lobby.presence(token) == "seated" and self.profile(token) in self._missed:
                self.welcome(self.profile(token))

    def _leave(self, token: str) -> None:
        live = self._live
        seat, profile = self._lobby.seat_of(token), self.profile(token)
        is_playing = seat is not None and live.turn is not None
        self.news.append(phrase("phones.left_to_bot" if is_playing else "phones.left", name=self.name(token)))
        if is_playing:
            live.send(seat, commands.Reseat(STAND_IN))
        live.change_company(profile, None)
        self.gone.add(profile)
        self._lobby.send_away(token)

    def _dropped(self) -> dict[int, str]:
        """Return the tokens of those who are expected in the next game but have dropped, by seat."""
        tokens = {seat: self._lobby.tokens[seat] for seat in self._lobby.seats_that_are("dropped")}
        return {seat: token for seat, token in tokens.items() if self.profile(token) not in self._missed}

    def _name_at(self, seat: int) -> str:
        return self._lobby.context.avatars(self._live.setup.seats)[seat].name
