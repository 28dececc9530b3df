"""Who sits where, and who sits out, as people come and go and the game changes."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from game.records.settings import MOST_PEOPLE
from game.records.setup import PEOPLE, GameSetup, Seat
from game.registry import GAMES

GamesPlayed = Callable[[str], int]
"""Says how many of the evening's games a profile has played."""


def guest() -> Seat:
    """Return a seat for someone who will say on their phone who they are. Its id is no profile's."""
    return Seat("phone", profile=secrets.token_hex(8))


@dataclass(frozen=True)
class Seating:
    """A game's chairs, and the people for whom it has none. Every person in it has a profile's id."""

    game: str
    seats: tuple[Seat, ...]
    waiting: tuple[Seat, ...] = ()

    @classmethod
    def of(cls, game: str, company: Sequence[Seat], last: Sequence[Seat], played: GamesPlayed) -> Self:
        """Seat a company as near as may be to the `last` seats. If chairs run out, those who played most sit out."""
        counts = GAMES[game].seat_counts
        order = [seat.profile for seat in last if seat.player in PEOPLE]
        by_need = sorted(company, key=lambda person: (played(person.profile), person.profile not in order))
        playing = {person.profile: person for person in company if person in by_need[: counts[-1]]}
        waiting = tuple(by_need[counts[-1] :])
        if sorted(order) == sorted(playing):
            return cls(game, tuple(playing.get(seat.profile, seat) for seat in last), waiting)
        bots = [seat for seat in last if seat.player not in PEOPLE] + [Seat("medium")] * counts[0]
        return cls(game, (*playing.values(), *bots)[: max(counts[0], len(playing))], waiting)

    @classmethod
    def at(cls, setup: GameSetup, company: Sequence[Seat]) -> Self:
        """Return the seating of a game under way. If people fill it, the rest of the company is waiting."""
        ids = setup.profiles
        seats = tuple(replace(seat, profile=ids.get(number, "")) for number, seat in enumerate(setup.seats))
        others = [person for person in company if person.profile not in ids.values()]
        extra = len(company) - len(ids) if len(ids) == setup.rules.seat_counts[-1] else 0
        return cls(setup.game, seats, tuple(others[-extra:] if extra > 0 else ()))

    @property
    def company(self) -> tuple[Seat, ...]:
        """All the people, with those who are waiting last."""
        return (*(seat for seat in self.seats if seat.player in PEOPLE), *self.waiting)

    @property
    def is_full(self) -> bool:
        return len(self.company) >= MOST_PEOPLE

    @property
    def has_partners(self) -> bool:
        return len(GAMES[self.game].sides(len(self.seats))) < len(self.seats)

    def with_person(self, person: Seat) -> Self:
        """Seat one more. They take a bot's chair if it was only making up the numbers, or if there is no other."""
        counts = GAMES[self.game].seat_counts
        bots = [number for number, seat in enumerate(self.seats) if seat.player not in PEOPLE]
        if bots and len(self.seats) in (counts[0], counts[-1]):
            return self.with_chair(bots[0], person)
        if len(self.seats) < counts[-1]:
            return self.with_chair(len(self.seats), person)
        return self if self.is_full else replace(self, waiting=(*self.waiting, person))

    def without_person(self, profile: str) -> Self:
        for number, seat in enumerate(self.seats):
            if seat.profile == profile:
                return self.without_chair(number)
        return replace(self, waiting=tuple(person for person in self.waiting if person.profile != profile))

    def with_chair(self, number: int, seat: Seat) -> Self:
        """Put someone in a chair, or in the next empty one. If they were here already, the two change places."""
        everyone = [*self.seats, *self.waiting]
        same = (i for i, other in enumerate(everyone) if _who(other) == _who(seat) != "" and i != number)
        was_at = next(same, None)
        if number >= len(self.seats):
            return self if was_at is not None else replace(self, seats=(*self.seats, seat))
        if was_at is not None:
            everyone[was_at] = everyone[number]
        everyone[number] = seat
        waiting = (person for person in everyone[len(self.seats) :] if person.player in PEOPLE)
        return replace(self, seats=tuple(everyone[: len(self.seats)]), waiting=tuple(waiting))

    def without_chair(self, number: int) -> Self:
        """Send a chair's player away. Someone who was waiting takes it, or else a bot if the game needs one."""
        seats = list(self.seats)
        if self.waiting or len(seats) == GAMES[self.game].seat_counts[0]:
            seats[number] = self.waiting[0] if self.waiting else Seat("medium")
        else:
            del seats[number]
        return replace(self, seats=tuple(seats), waiting=self.waiting[1:])

    def with_new_partners(self, played: GamesPlayed) -> Self:
        """Move all but the first chair round by one, and have those who were waiting relieve those who played most."""
        first, *others, last = self.seats
        seating = replace(self, seats=(first, last, *others))
        tired = sorted(seating.seats, key=lambda seat: -played(seat.profile))
        for person, seat in zip(self.waiting, tired, strict=False):
            seating = seating.with_chair(seating.seats.index(seat), person)
        return seating


def _who(seat: Seat) -> str:
    return seat.profile or seat.character
