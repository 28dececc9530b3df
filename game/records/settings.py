"""What a player has chosen, and the file that keeps it between runs."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.core.errors import BadInput
from game.core.fields import MAX_BYTES, Fields, read_json
from game.core.files import home, write_atomically
from game.core.options import Chosen, Option, Value, read_options
from game.core.phrases import LANGUAGES, Phrase, phrase
from game.live.clocks import CLOCKS
from game.records.setup import HANDS, HUMAN, LONGEST_NAME, PACES, PEOPLE, GameSetup
from game.registry import GAMES, LEVELS

VERSION = 1
BACKS = ("talavera", "papel", "agave")
PACKS = ("french", "spanish")
SPEEDS = ("slow", "normal", "fast", "instant")
TRICK_PAUSES = ("short", "normal", "long")
TABLES = ("felt", "cloth")


class LineUp(NamedTuple):
    """A game as it was last set up in the menu. An empty name stands for the default one."""

    players: tuple[str, ...]
    names: tuple[str, ...]
    options: Chosen
    pace: str = "steady"
    clock: str = "none"
    hands: str = HANDS[0]

    def setup(self, game: str) -> GameSetup:
        """With a new deal."""
        pace = PACES[self.pace]
        return GameSetup(
            GAMES[game], self.players, self.options, pace=pace, clock=self.clock, names=self.names, hands=self.hands
        )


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
    back: str = BACKS[0]
    table: str = "felt"
    full_screen: bool = False
    language: str = "system"
    line_ups: Mapping[str, LineUp] = field(default_factory=dict)
    tried: tuple[str, ...] = ()
    """The games that have been played or taught, whose lesson the menu no longer holds out."""

    def line_up(self, game: str) -> LineUp:
        bots = GAMES[game].seat_counts[0] - 1
        return self.line_ups.get(game, LineUp((HUMAN, *["medium"] * bots), ("",) * (1 + bots), {}))


_CHOICES: dict[str, Sequence[Value]] = {
    "effects": range(11),
    "music": range(11),
    "mute": (False, True),
    "speed": tuple(SPEEDS),
    "trick_pause": tuple(TRICK_PAUSES),
    "reduced_motion": (False, True),
    "pack": PACKS,
    "four_colour": (False, True),
    "back": BACKS,
    "table": TABLES,
    "full_screen": (False, True),
    "language": ("system", *LANGUAGES),
}
OPTIONS = tuple(Option(name, getattr(Settings, name), values, tuple(values)) for name, values in _CHOICES.items())


class SettingsFile:
    def __init__(self) -> None:
        self.path = home() / "settings.json"
        self._is_writable = True

    def load(self) -> tuple[Settings, Phrase | None]:
        """The settings, and a notice if they could not be read. No file that can't be read is ever overwritten."""
        try:
            with self.path.open("rb") as file:
                stored = read_json(file.read(MAX_BYTES + 1))
            if stored.get("version").number(1, 10**6) > VERSION:
                self._is_writable = False
                return Settings(), phrase("notice.settings_newer")
            return _read(stored), None
        except (FileNotFoundError, NotADirectoryError):
            return Settings(), None
        except OSError as error:
            self._is_writable = False
            return Settings(), phrase("notice.settings_unreadable", cause=error.strerror)
        except BadInput as error:
            return Settings(), self._set_aside(str(error))

    def save(self, settings: Settings, is_asked_for: bool = True) -> Phrase | None:
        """Returns a notice the first time that it fails to keep a change that the player asked for."""
        if not self._is_writable:
            return None
        stored: dict[str, Any] = {"version": VERSION} | {
            option.name: getattr(settings, option.name) for option in OPTIONS
        }
        stored["line_ups"] = {game: line_up._asdict() for game, line_up in settings.line_ups.items()}
        stored["tried"] = settings.tried
        draft = self.path.with_name(f"settings.{os.getpid()}.tmp")
        try:
            write_atomically(self.path, json.dumps(stored, indent=2) + "\n", draft)
        except OSError as error:
            if is_asked_for:
                self._is_writable = False
                return phrase("notice.settings_unsaved", cause=error.strerror)
        return None

    def _set_aside(self, cause: str) -> Phrase:
        number = 1
        while (aside := self.path.with_name(f"settings.damaged-{number}.json")).exists():
            number += 1
        try:
            self.path.rename(aside)
        except OSError:
            self._is_writable = False
            return phrase("notice.settings_unreadable", cause=cause)
        return phrase("notice.settings_damaged", cause=cause, file=aside.name)


def _read(stored: Fields) -> Settings:
    known = {option.name for option in OPTIONS}
    values: dict[str, Any] = read_options(OPTIONS, {k: v for k, v in stored.mapping().items() if k in known})
    values["tried"] = tuple(game.word(GAMES) for game in stored.get("tried", []).items())
    line_ups = stored.get("line_ups", {})
    return Settings(**values, line_ups={g: _read_line_up(g, line_ups.get(g)) for g in GAMES if g in line_ups.mapping()})


def _read_line_up(name: str, stored: Fields) -> LineUp:
    game = GAMES[name]
    # Only people and built-in bots: a file never gets to name a command.
    players = tuple(
        p.word((*PEOPLE, *LEVELS)) for p in stored.get("players").items(game.seat_counts[0], game.seat_counts[-1])
    )
    names = tuple(name.text()[:LONGEST_NAME] for name in stored.get("names").items(len(players), len(players)))
    options = read_options(game.options, stored.get("options", {}).mapping())
    pace, clock = stored.get("pace", "steady").word(PACES), stored.get("clock", "none").word(CLOCKS)
    return LineUp(players, names, options, pace, clock, stored.get("hands", HANDS[0]).word(HANDS))
