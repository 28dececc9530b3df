"""Who plays what, with which cards, and how fast. It is all plain data, so any game can be saved."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple, Self, cast, get_args

from msgspec import Meta

from game.core.decoding import between
from game.core.errors import BadInput, quoted
from game.core.options import Chosen
from game.core.racing import PILE_SIZES, SERIES_WINS, AnyRace
from game.core.rules import DECLINE_CUT, AnyGame, Gestures, Move, is_cut
from game.registry import GAMES, LEVELS, RACES, Level

Person = Literal["human", "phone"]
Player = Literal[Person, Level, "outside", "scripted"]
"""Who has a seat. A `scripted` seat is moved by the game's mode, as in a lesson."""
Hands = Literal["covered", "peek", "open"]
"""How hands are shown at a screen that several people share."""
Clock = Literal["none", "relaxed", "blitz", "bank", "sudden"]
Strength = Annotated[int, between(0, 3000)]
ProfileId = Annotated[str, Meta(pattern="^[0-9a-f]{0,32}$", description="a profile's id")]
Character = Literal["tono", "lupe", "chuy", "rosario", "beto", "ines"]

PEOPLE: tuple[Person, ...] = get_args(Person)
HANDS: tuple[Hands, ...] = get_args(Hands)
CLOCKS: tuple[Clock, ...] = get_args(Clock)
FAMILY: tuple[Character, ...] = get_args(Character)
"""Unless another is chosen, a bot is the member that its seat's number gives."""
COMMAND_PREFIX = "cmd:"
LONGEST_NAME = 40
DEAL_NUMBERS = range(-(2**63), 2**64)

# A comma inside quotes belongs to an outside bot's command.
_ENTRY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^,])*""")


class Pace(NamedTuple):
    """How long bots wait before the first move of a turn, and how long Expert thinks."""

    delay_ms: int
    think_ms: int


PACES = {"brisk": Pace(350, 300), "steady": Pace(650, 1000), "thoughtful": Pace(1200, 3000)}


@dataclass(frozen=True)
class Seat:
    """One place at the table. An empty name stands for the default one."""

    player: Player
    name: str = ""
    command: str = ""
    """What starts an outside bot. It is never saved."""
    profile: ProfileId = ""
    """The id of a person's profile. `GameSetup.profiles` gives one to a seat that has none."""
    character: Literal["", Character] = ""
    """The member of the family whose face and style a bot has. With none, it plays its level plainly."""
    strength: Strength = 0
    """The rating that a bot plays at, on its game's dial. With 0, it plays as its level does."""

    @classmethod
    def of(cls, player: str, name: str = "") -> Self:
        """Return the seat for a player as the command line spells it, such as `easy` or `cmd:./bot`."""
        if player.startswith(COMMAND_PREFIX):
            return cls("outside", name.strip(), player.removeprefix(COMMAND_PREFIX))
        return cls(cast(Player, player), name.strip())


def profile_ids(seats: Sequence[Seat]) -> dict[int, str]:
    """Return the id of each person's profile, by seat.

    A seat that names none, as in every save of version 1, gets an id that follows from its name, or from its number if
    it has no name. So one name is one person in all such games, unless two people share it at one table.
    """
    ids = {number: seat.profile for number, seat in enumerate(seats) if seat.player in PEOPLE}
    for number in [number for number in ids if not ids[number]]:
        name = unicodedata.normalize("NFC", seats[number].name).casefold() or f"player {number + 1}"
        choices = (hashlib.sha256(ascii((name, twin)).encode()).hexdigest()[:16] for twin in range(len(seats)))
        ids[number] = next(id for id in choices if id not in ids.values())
    return ids


UNNAMED_FIRST_PLAYER = profile_ids([Seat("human")])[0]
"""The id of an unnamed first seat that has no profile. Earlier releases gave it to every computer's first person."""


def fresh_seed() -> int:
    """Return a deal number that nobody can have seen."""
    return secrets.randbelow(10**9)


@dataclass(frozen=True)
class RaceSetup:
    """What a race has besides an ordinary set-up, with an entry for each seat."""

    piles: tuple[Annotated[int, between(PILE_SIZES[0], PILE_SIZES[-1])], ...]
    """How many cards it must get rid of, which is its handicap."""
    wins: tuple[Annotated[int, between(0, SERIES_WINS - 1)], ...]
    """How many of the series' earlier races it has won."""

    @classmethod
    def of(cls, piles: Sequence[int]) -> Self:
        """Return the first race of a series."""
        return cls(tuple(piles), (0,) * len(piles))


@dataclass(frozen=True)
class GameSetup:
    """Everything that is decided before the first move."""

    game: str
    seats: tuple[Seat, ...]
    options: dict[str, Any] = field(default_factory=dict)
    seed: int = field(default_factory=fresh_seed)
    start: dict[str, Any] | None = None
    """A prepared deal in the game's own format, which takes the place of the first shuffle."""
    hands: Hands = "covered"
    delay_ms: Annotated[int, between(0, 60_000)] = PACES["steady"].delay_ms
    think_ms: Annotated[int, between(0, 3_600_000)] = PACES["steady"].think_ms
    clock: Clock = "none"
    career_table: str = ""
    """The table of the game's career that this is, if it is one."""
    cuts: tuple[str, ...] = ()
    """The cuts of an earlier game, which are made again without asking, so as to deal its cards."""
    race: RaceSetup | None = None
    """With this, the game is played as a race, with no turns."""

    @classmethod
    def of(
        cls, game: str, players: Iterable[str], options: Chosen | None = None, names: Sequence[str] = (), **fields: Any
    ) -> Self:
        """Return a set-up for these players, who take the names in order."""
        seats = (Seat.of(player, *names[i : i + 1]) for i, player in enumerate(players))
        return cls(game, tuple(seats), dict(options or {}), **fields)

    @property
    def rules(self) -> AnyGame:
        return self.race_rules or GAMES[self.game]

    @property
    def race_rules(self) -> AnyRace | None:
        return RACES[self.game] if self.race else None

    @property
    def title(self) -> str:
        """The name under which its words and its rule sheet are kept: the game's own, or its race's."""
        return self.race_rules.preset if self.race_rules else self.game

    @property
    def gestures(self) -> Gestures:
        return self.rules.gestures(len(self.seats), self.options)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.rules.sides(len(self.seats))

    @property
    def people(self) -> list[int]:
        """The seats of people, at the screen or on phones."""
        return self.seats_of(*PEOPLE)

    @property
    def profiles(self) -> dict[int, str]:
        """The id of each person's profile, by seat."""
        return profile_ids(self.seats)

    def seats_of(self, *players: str) -> list[int]:
        """Return the numbers of the seats that have one of these players."""
        return [number for number, seat in enumerate(self.seats) if seat.player in players]

    def side_of(self, seat: int) -> tuple[int, ...]:
        """Return the seats that win and lose with a seat, itself included."""
        return next(side for side in self.sides if seat in side)

    def rivals_of(self, seat: int) -> list[int]:
        """Return the seats of the other sides, one side after another."""
        return [rival for side in self.sides if seat not in side for rival in side]

    def with_player(self, number: int, player: Player) -> Self:
        """Return the set-up with another player in one seat, under the same name."""
        seats = list(self.seats)
        seats[number] = replace(seats[number], player=player)
        return replace(self, seats=tuple(seats))

    def as_race(self, piles: Sequence[int] = ()) -> Self:
        """Return the line-up as the first race of a series, by default with no handicaps. Races have no dial."""
        usual = RACES[self.game].usual_pile(self.options)
        seats = tuple(replace(seat, strength=0) for seat in self.seats)
        return replace(self, seats=seats, race=RaceSetup.of(piles or [usual] * len(self.seats)))

    def check_race(self) -> None:
        """Raise `BadInput` if the set-up has something that a race can't."""
        if self.seats_of("outside"):
            raise BadInput(f"outside bots can't play {self.title}, since their protocol has only turns")
        if self.clock != "none":
            raise BadInput(f"{self.title} has no turns to time, so it takes no clock")

    def with_new_deal(self) -> Self:
        """Return the same line-up with other cards."""
        return replace(self, seed=fresh_seed(), start=None, cuts=())

    def with_numbered_deal(self, seed: int) -> Self:
        """Return the same line-up with the cards that a number stands for, which nobody is asked to cut."""
        options = {name: value for name, value in self.options.items() if name not in self.rules.menu_options}
        return replace(self, seed=seed, start=None, cuts=(), options=options)

    def with_cards_of(self, moves: Iterable[Move]) -> Self:
        """Return the set-up that deals again the cards of a game that had this one and those moves."""
        made = tuple(filter(is_cut, moves))
        if set(made) <= {DECLINE_CUT}:
            return replace(self.with_numbered_deal(self.seed), start=self.start)
        return replace(self, cuts=made)

    def rotated(self, by: int) -> Self:
        """Return the set-up with everyone that many seats further round. They take their wins, but leave the cards."""
        order = [(seat - by) % len(self.seats) for seat in range(len(self.seats))]
        race = self.race and replace(self.race, wins=tuple(self.race.wins[seat] for seat in order))
        return replace(self, seats=tuple(self.seats[seat] for seat in order), race=race)


def read_players(text: str) -> tuple[str, ...]:
    """Split and check the value of `--seats`."""
    players = []
    at = 0
    while at <= len(text) and (entry := _ENTRY.match(text, at)):
        players.append(_read_player(entry[0].strip()))
        at = entry.end() + 1
    return tuple(players)


def _read_player(entry: str) -> str:
    if entry.lower().startswith(COMMAND_PREFIX):
        if command := entry[len(COMMAND_PREFIX) :].strip():
            return COMMAND_PREFIX + command
        raise BadInput(f"a {COMMAND_PREFIX} seat needs a command after the colon")
    if entry.lower() not in (*PEOPLE, *LEVELS):
        raise BadInput(f"a seat is {', '.join((*PEOPLE, *LEVELS))} or {COMMAND_PREFIX}COMMAND, not {quoted(entry)}")
    return entry.lower()
