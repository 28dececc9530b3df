"""The facts of a finished game that its people's records rest on, so that its own file can be deleted."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from game.core.decoding import between
from game.household.careers import PLAYER, table_of
from game.household.measures import Measurer
from game.records.record import Record
from game.records.setup import FAMILY, Character, Clock, Player, ProfileId, Strength
from game.registry import GAMES

LONGEST_ID = 64

GameOutcome = Literal["win", "draw", "loss"]


class Finisher(Struct, frozen=True, omit_defaults=True, gc=False):
    """One seat of a finished game. A person has a profile and measures, and a bot has a character."""

    player: Player
    place: Annotated[int, between(1, 99)]
    rank: Annotated[int, between(1, 99)]
    """Its place for the ratings."""
    profile: ProfileId = ""
    character: Literal["", Character] = ""
    measures: dict[str, Annotated[int, between(0, 10**9)]] = {}
    is_helped: bool = False
    """Whether its side took help."""
    strength: Strength = 0
    """The rating that a bot played at, if that was not its level's own."""

    @property
    def outcome(self) -> GameOutcome:
        return "win" if "win" in self.measures else "draw" if self.place == 1 else "loss"


class FinishedGame(Struct, frozen=True, omit_defaults=True, gc=False):
    """Who played what, and how each of them did."""

    id: str
    game: str
    time: Annotated[datetime, Meta(tz=True)]
    moves: int
    seats: tuple[Finisher, ...]
    is_void: bool = False
    """Whether it changes no rating and earns nobody anything, as when a bot failed."""
    resigned: bool = False
    clock: Clock = "none"
    table: str = ""
    stars: tuple[Annotated[int, between(0, 2)], ...] = ()
    """The goals of that table that were met, by index. They are kept, so that changing a goal takes none back."""
    is_race: bool = False
    """A race counts in the evening's tally alone, since ratings, streaks and honours are for games with turns."""

    @classmethod
    def of(cls, record: Record, measured: Measurer) -> Self:
        """Return the facts of a game that has been measured to its end."""
        setup = record.setup
        profiles = setup.profiles
        placings = {seat: placing for placing in measured.placings for seat in placing.seats}
        seats = []
        for number, seat in enumerate(setup.seats):
            place, side, _, rank = placings[number]
            if number in profiles:
                is_helped = not set(side).isdisjoint(record.helped)
                seats.append(
                    Finisher(seat.player, place, rank, profiles[number], "", dict(+measured.seats[number]), is_helped)
                )
            else:
                character = seat.character or FAMILY[number]
                seats.append(Finisher(seat.player, place, rank, character=character, strength=seat.strength))
        time = record.saved
        with suppress(OverflowError):  # The first and last days of the calendar may not exist in UTC.
            time = time.astimezone(UTC)
        is_resigned = record.resigned is not None
        table = table_of(setup)
        goals = table.goals if table and not record.assisted and not is_resigned else ()
        stars = tuple(star for star, goal in enumerate(goals) if goal.is_met(seats[PLAYER].measures))
        facts = record.bot_failed, is_resigned, setup.clock, table.name if table else "", stars
        return cls(counted_id(record), setup.game, time, len(record.moves), tuple(seats), *facts, bool(setup.race))

    @property
    def people(self) -> dict[str, int]:
        """Each person's seat, by their profile."""
        return {seat.profile: number for number, seat in enumerate(self.seats) if seat.profile}

    def side_of(self, seat: int) -> int:
        return next(number for number, side in enumerate(GAMES[self.game].sides(len(self.seats))) if seat in side)

    def rivals(self, seat: int) -> list[Finisher]:
        return [other for number, other in enumerate(self.seats) if self.side_of(number) != self.side_of(seat)]

    def honours(self, seat: int) -> list[str]:
        """Return the game's own honours, such as a capote, that a seat won with."""
        return [name for name in GAMES[self.game].honours if name in self.seats[seat].measures]


def counted_id(record: Record) -> str:
    """Return the id under which a game is counted."""
    return record.id[:LONGEST_ID].strip().lower()
