"""What a player has chosen, and the file that keeps it between runs."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, Literal, Self, cast

import msgspec

from game.core.decoding import MAX_BYTES, between, check_length, convert, read_json
from game.core.errors import BadInput, cause
from game.core.files import home, set_aside, write_atomically
from game.core.letters import cut
from game.core.options import Option, Value, read_options
from game.core.phrases import LANGUAGES, Phrase, phrase
from game.records.setup import (
    FAMILY,
    LONGEST_NAME,
    PACES,
    PEOPLE,
    Character,
    Clock,
    GameSetup,
    Hands,
    Person,
    ProfileId,
    Seat,
    Strength,
    profile_ids,
)
from game.registry import GAMES, Level

VERSION = 2
SMALLEST_WINDOW = (320, 240)
BACKS = ("talavera", "papel", "agave", "sarape", "sol", "monarca", "colibri")
CLOTHS = ("felt", "cloth", "hule", "tenango", "rebozo", "noche")
PACKS = ("french", "spanish")
SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 1.9, "instant": 1e6}
"""How fast time runs for animations and for bots' delays."""
TRICK_PAUSES = {"short": 0.5, "normal": 1.0, "long": 2.0}
"""The seconds that a finished trick stays, whatever the speed."""

MOST_PEOPLE = 8
"""A company has at most this many, since some may sit a game out."""

_LOCK_SECONDS = 1


@dataclass(frozen=True)
class Member:
    """One of the people who play together, and where they hold their cards."""

    profile: ProfileId
    player: Person = "human"


@dataclass(frozen=True)
class LineUp:
    """A game as it was last set up in the menu. It has only people and levels, so a file can't name a command."""

    players: tuple[Literal[Person, Level], ...]
    names: tuple[str, ...]
    options: dict[str, Any] = field(default_factory=dict)
    pace: Literal["brisk", "steady", "thoughtful"] = "steady"
    clock: Clock = "none"
    hands: Hands = "covered"
    profiles: tuple[ProfileId, ...] = ()
    characters: tuple[Character, ...] = ()
    strengths: tuple[Strength, ...] = ()
    """Each of these has an entry for every seat, or else is empty, which leaves every seat its default.

    A bot that has a strength plays at the people's level, and is given a new one before each game.
    """

    @property
    def seats(self) -> tuple[Seat, ...]:
        profiles = self.profiles or [""] * len(self.players)
        strengths = self.strengths or [0] * len(self.players)
        seats = zip(self.players, self.names, profiles, self.characters or FAMILY, strengths, strict=False)
        return tuple(
            Seat(player, name.strip(), profile=profile)
            if player in PEOPLE
            else Seat(player, name.strip(), character=member, strength=strength)
            for player, name, profile, member, strength in seats
        )

    def with_seats(self, seats: Sequence[Seat]) -> Self:
        """Return the line-up with other seats. A bot that has no character gets one that is not at the table yet."""
        spare = [member for member in FAMILY if member not in (seat.character for seat in seats)]
        characters = []
        for seat, usual in zip(seats, FAMILY, strict=False):
            characters.append(seat.character or spare.pop(spare.index(usual) if usual in spare else 0))
        players: Any = tuple(seat.player for seat in seats)
        names = tuple(seat.name for seat in seats)
        profiles = tuple(seat.profile for seat in seats)
        strengths = tuple(seat.strength for seat in seats) if any(seat.strength for seat in seats) else ()
        return replace(
            self, players=players, names=names, profiles=profiles, characters=tuple(characters), strengths=strengths
        )

    def setup(self, game: str) -> GameSetup:
        """Return a set-up for this line-up, with a new deal."""
        delay_ms, think_ms = PACES[self.pace]
        return GameSetup(
            game, self.seats, self.options, hands=self.hands, delay_ms=delay_ms, think_ms=think_ms, clock=self.clock
        )


_Pixels = Annotated[int, between(-(10**6), 10**6)]


@dataclass(frozen=True)
class WindowPlace:
    """Where the window last was, when it was neither maximised nor filling the screen."""

    position: tuple[_Pixels, _Pixels]
    size: tuple[_Pixels, _Pixels]
    desktops: tuple[tuple[_Pixels, _Pixels], ...]
    """The size of each display at the time. With other displays, the position may be out of sight."""
    is_maximised: bool = False


@dataclass(frozen=True)
class Settings:
    effects: int = 8
    music: int = 8
    mute: bool = False
    speed: str = "normal"
    trick_pause: str = "normal"
    reduced_motion: bool = False
    pack: str = "spanish"
    four_colour: bool = False
    card_points: str = "auto"
    """Whether cards show what they are worth. With `auto`, they do for a person's first few games."""
    back: str = BACKS[0]
    table: str = "felt"
    full_screen: bool = False
    language: str = "system"
    line_ups: dict[str, LineUp] = field(default_factory=dict)
    """Each game as it was last set up for one person."""
    tried: tuple[str, ...] = ()
    """The games that have been played or taught, whose lesson the menu no longer offers."""
    learned: tuple[str, ...] = ()
    """The lessons that have been finished."""
    profile: str = ""
    """The id of the person who is playing, when that is one person. It is empty until the household has said."""
    shared_line_ups: dict[str, LineUp] = field(default_factory=dict)
    """Each game as it was last set up for several people."""
    company: tuple[Member, ...] = ()
    one_click: bool = False
    table_talk: bool = True
    fixed_seats: bool = True
    speech: bool = False
    large_text: bool = False
    high_contrast: bool = False
    window: WindowPlace | None = None

    def line_up(self, game: str) -> LineUp:
        """Return a game's last line-up for one person, or else one person against Medium bots."""
        seats = GAMES[game].seat_counts[0]
        bots: list[Level] = ["medium" for _ in range(seats - 1)]
        return self.line_ups.get(game, LineUp(("human", *bots), ("",) * seats, dict(GAMES[game].menu_options)))


_CHOICES: dict[str, Sequence[Value]] = {
    "effects": range(11),
    "music": range(11),
    "speed": tuple(SPEEDS),
    "trick_pause": tuple(TRICK_PAUSES),
    "pack": PACKS,
    "card_points": ("auto", "on", "off"),
    "back": BACKS,
    "table": CLOTHS,
    "language": ("system", *LANGUAGES),
    **dict.fromkeys(("fixed_seats", "speech", "large_text", "high_contrast"), (False, True)),
    **dict.fromkeys(("mute", "reduced_motion", "four_colour", "full_screen", "one_click", "table_talk"), (False, True)),
}
OPTIONS = tuple(Option(name, getattr(Settings, name), values, tuple(values)) for name, values in _CHOICES.items())


class _Stored(msgspec.Struct):
    version: Annotated[int, between(1, 10**6)]


class SettingsFile:
    """Reads and writes `settings.json`. A file that can't be read is never overwritten."""

    def __init__(self) -> None:
        self.path = home() / "settings.json"
        self._saved = Settings()
        """This copy's settings when it last read or wrote the file."""
        self._waiting: Settings | None = None
        """The settings that have yet to be written."""
        self._is_asked_for = False
        """Whether the player asked for any of the changes that are waiting."""
        self._has_told = False
        """Whether the player has been told of a failure since the file was last written."""
        self._is_newer = False

    def load(self) -> tuple[Settings, Phrase | None]:
        """Return the settings, and a notice if they could not be read."""
        try:
            self._saved, notice = self._read()
        except OSError as error:
            self._has_told = True
            notice = phrase("notice.settings_unreadable", cause=cause(error))
        return self._saved, notice

    def save(self, settings: Settings, is_asked_for: bool = True) -> Phrase | None:
        """Write what has changed over the file's other values, which another copy may have set.

        If that fails, the next `save` or `flush` tries again. One notice is returned for each spell of failure, and
        only if the player asked for a change.
        """
        self._waiting = None if settings == self._saved else settings
        self._is_asked_for = self._waiting is not None and (is_asked_for or self._is_asked_for)
        return self._write(_LOCK_SECONDS)

    def flush(self) -> Phrase | None:
        """Try again to write what a failed `save` has left waiting, if anything. It doesn't wait for another copy."""
        return self._write(0)

    def _write(self, lock_seconds: float) -> Phrase | None:
        if self._waiting is None or self._is_newer:
            return None
        from filelock import FileLock  # Slow to import, and the menu has no need of it.

        notice = None
        try:
            with FileLock(home() / "locks" / "settings.lock", timeout=lock_seconds):
                current, notice = self._read()
                if not self._is_newer:
                    stored = {"version": VERSION, **msgspec.to_builtins(_merged(self._saved, self._waiting, current))}
                    draft = self.path.with_name(f"settings.{os.getpid()}.tmp")
                    write_atomically(self.path, json.dumps(stored, indent=2) + "\n", draft)
        except OSError as error:
            if notice or self._has_told or not self._is_asked_for:
                return notice
            self._has_told = True
            return phrase("notice.settings_unsaved", cause=cause(error))
        self._saved, self._waiting = self._waiting, None
        self._is_asked_for = self._has_told = False
        return notice

    def _read(self) -> tuple[Settings, Phrase | None]:
        """Return the file's settings, or else this copy's, with any notice. Raises `OSError`."""
        try:
            with self.path.open("rb") as file:
                data = read_json(file.read(MAX_BYTES + 1))
            if convert(data, _Stored).version <= VERSION:
                return _read_settings(data), None
        except (FileNotFoundError, NotADirectoryError):
            return self._saved, None
        except BadInput as error:
            aside = set_aside(self.path)
            reason = cause(BadInput(f"{aside}: {error}", error.reason))
            return self._saved, phrase("notice.settings_damaged", cause=reason, file=aside.name)
        self._is_newer = True
        return self._saved, phrase("notice.settings_newer")


def _merged(before: Settings, after: Settings, current: Settings) -> Settings:
    """Return `current` with the changes that turned `before` into `after`."""
    names = [each.name for each in fields(Settings)]
    changes = {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}
    for name in ("line_ups", "shared_line_ups"):
        old = getattr(before, name)
        changed = {game: line_up for game, line_up in getattr(after, name).items() if line_up != old.get(game)}
        changes[name] = getattr(current, name) | changed
    changes["tried"] = tuple(dict.fromkeys(current.tried + after.tried))
    changes["learned"] = tuple(dict.fromkeys(current.learned + after.learned))
    return replace(current, **changes)


def _read_settings(data: dict[str, Any]) -> Settings:
    values: dict[str, Any] = read_options(OPTIONS, {name: data[name] for name in _CHOICES if name in data})
    if "fixed_seats" not in data:  # The file is from before there was a choice, when seats always moved.
        values["fixed_seats"] = False
    line_ups = _read_line_ups(data, "line_ups")
    for name in ("tried", "learned"):
        values[name] = convert(data.get(name, ()), tuple[str, ...], name)
    profile = convert(data.get("profile", ""), ProfileId, "profile") or _first_named(line_ups.values())
    # Version 1 has one line-up for each game, however many people are in it, and no company.
    shared = {game: line_up for game, line_up in line_ups.items() if len(profile_ids(line_up.seats)) > 1}
    company = convert(data.get("company", ()), tuple[Member, ...], "company")
    check_length("company", len(company), 0, MOST_PEOPLE)
    return Settings(
        **values,
        line_ups={game: line_up for game, line_up in line_ups.items() if game not in shared},
        shared_line_ups=shared | _read_line_ups(data, "shared_line_ups"),
        company=tuple({member.profile: member for member in company}.values()) or _largest_company(shared.values()),
        profile=profile,
        window=convert(data["window"], WindowPlace, "window") if data.get("window") is not None else None,
    )


def _largest_company(line_ups: Iterable[LineUp]) -> tuple[Member, ...]:
    seats = max((line_up.seats for line_up in line_ups), key=lambda seats: len(profile_ids(seats)), default=())
    return tuple(Member(id, cast(Person, seats[number].player)) for number, id in profile_ids(seats).items())


def _first_named(line_ups: Iterable[LineUp]) -> str:
    """Version 1 has no profile. It is taken to be the first person with a name, at the table with fewest people."""
    tables = sorted((line_up.seats for line_up in line_ups), key=lambda seats: len(profile_ids(seats)))
    named = (id for seats in tables for number, id in profile_ids(seats).items() if seats[number].name)
    return next(named, "")


def _read_line_ups(data: dict[str, Any], key: str) -> dict[str, LineUp]:
    stored = convert(data.get(key, {}), dict[str, Any], key)
    return {game: _read_line_up(game, stored[game], f"{key}.{game}") for game in GAMES if game in stored}


def _read_line_up(game: str, data: Any, where: str) -> LineUp:
    rules = GAMES[game]
    line_up = convert(data, LineUp, where)
    seats = len(line_up.players)
    check_length(f"{where}.players", seats, rules.seat_counts[0], rules.seat_counts[-1])
    check_length(f"{where}.names", len(line_up.names), seats, seats)
    for name in ("profiles", "characters", "strengths"):
        check_length(f"{where}.{name}", len(getattr(line_up, name)) or seats, seats, seats)
    names = tuple(cut(name, LONGEST_NAME) for name in line_up.names)
    return replace(line_up, names=names, options=read_options(rules.options, line_up.options))
