"""What every scene shares: the settings, the language, the sound, the stack, and the way to other scenes."""

import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, Protocol

import pygame

from game.core.events import Outcome, Scored
from game.core.phrases import LANGUAGES, Phrase, Translator
from game.modes.career.progress import Progress
from game.modes.daily.marks import Marks
from game.modes.daily.store import TryStore
from game.modes.evening.store import EveningStore
from game.records.profiles import Profile, Profiles
from game.records.record import Record
from game.records.save_store import SaveStore
from game.records.settings import SPEEDS, LineUp, Settings, SettingsFile
from game.records.setup import PACES, GameSetup, Seat, profile_ids
from scenes.engine.audio import Audio
from scenes.engine.canvas import Canvas
from scenes.engine.pads import Pads
from scenes.engine.stack import Scene, Stack
from scenes.engine.theme import HEIGHT, WIDTH, CardStyle
from scenes.ui.avatars import Avatar, avatars, in_side_colours, profile_avatar

if TYPE_CHECKING:
    from game.modes.arcade.run import Run
    from game.modes.arcade.store import RunStore

P = ParamSpec("P")


class Offer(NamedTuple):
    """One way to go on from a game that is over."""

    name: str
    label: Phrase
    take: Callable[[], None]
    about: str = ""
    """Who would play, in the table's language."""


class TallyLine(NamedTuple):
    """One line of an evening's tally."""

    place: int
    avatar: Avatar
    points: int


class AfterGame(NamedTuple):
    """What the results and the phones both show once a game is over, besides its outcome."""

    offers: Sequence[Offer] = ()
    tally: Sequence[TallyLine] = ()
    """It is empty unless the game was part of an evening."""
    awards: Sequence[tuple[str, Phrase, Phrase]] = ()
    """Once the evening has ended, each award's winners by name, its title and its reason."""


class Navigation(Protocol):
    """How one scene opens another without importing it. `scenes.app.navigation` implements it."""

    def play(self, setup: GameSetup, is_new_deal: bool = False) -> None:
        """Start a game in place of everything above the menu. `is_new_deal` says that its seed was just drawn."""

    def restart(self, seat: int, is_new_deal: bool) -> None:
        """Resign the open game for that seat, and start another with the same line-up."""

    def after_game(self) -> AfterGame:
        """Return the ways to go on from the open game, with the rematch first. There is none until it is over."""

    def resume(self, path: Path) -> bool:
        """Play on a saved game, and say whether it opened. If not, a notice says why."""

    def open_saved(self, path: Path, then: Callable[[Record], object]) -> None:
        """Read a saved game and hand it on, or give a notice that says why it won't open."""

    def delete(self, path: Path) -> bool:
        """Delete a saved game, and say whether that worked. If not, a notice says why."""

    def menu(self) -> None:
        """Go back to the menu, asking first if a game's latest moves are not saved."""

    def quit(self) -> None:
        """Leave the program, asking first if a game's latest moves are not saved."""

    def score(self, setup: GameSetup, scored: Scored) -> None: ...

    def results(self, record: Record, outcome: Outcome) -> None: ...

    def watch(self, record: Record) -> None: ...

    def review(self, record: Record, seat: int) -> None: ...

    def lesson(self, name: str) -> None: ...

    def history(self) -> None: ...

    def statistics(self) -> None:
        """Open the statistics on the person who is playing."""

    def career(self, game: str) -> None:
        """Open the career of a game that has one, in place of any open table."""

    def honours(self) -> None: ...

    def evening(self) -> None:
        """Open the evening's tally, or ask who is here if it has no game yet."""

    def end_evening(self) -> None:
        """End the open evening, and show its closing sheet."""

    def set_up_together(self, game: str) -> None:
        """Open a game's set-up on the people who play together."""

    def daily(self, game: str, day: date | None = None) -> None:
        """Open the page of a game that has a daily deal, on today's unless a date is given."""

    def daily_deal(self, game: str, day: date) -> None:
        """Play a date's deal, in place of everything above the menu: the first try until it is over, then practice."""

    def puzzles(self, game: str) -> None:
        """Open the puzzles of a game that has them."""

    def arcade(self, game: str) -> None:
        """Open the lobby of a game that has an arcade."""

    def arcade_round(self, store: "RunStore", run: "Run") -> None:
        """Play a run's current round, in place of everything above the menu."""


def system_language() -> str:
    """Return the first of the system's languages that the game has, or else English."""
    wanted = [code for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG") for code in os.getenv(name, "").split(":")]
    wanted += [locale["language"] for locale in pygame.system.get_pref_locales()]
    return next((code[:2].lower() for code in wanted if code[:2].lower() in LANGUAGES), "en")


class AppContext:
    """The one object that is handed to every scene."""

    navigation: Navigation
    """The window sets it before it opens any scene."""

    def __init__(self, speed: str | None = None, phones_host: str | None = None) -> None:
        """Load the settings. A `speed` overrides the saved one for this run, or until the player picks one."""
        self.stack = Stack()
        self.audio = Audio()
        self.canvas = Canvas((WIDTH, HEIGHT))
        self.pads = Pads()
        self.saves = SaveStore()
        self.progress = Progress(self.saves)
        self.tries = TryStore()
        self.marks = Marks()
        self.phones_host = phones_host
        self.is_minimised = False
        self.lines_heard: list[str] = []
        """What the family has said since the window opened, so that one game doesn't repeat the last."""
        self.wake = threading.Event()
        """Any thread may set it, to end the loop's rest at once."""
        self._file = SettingsFile()
        self._speed = speed
        self._system_language = system_language()
        self._stored, notice = self._file.load()
        self.profiles = Profiles()
        from_version_1 = (line_up for line_up in self._stored.shared_line_ups.values() if not line_up.profiles)
        self.profiles.adopt(line_up.seats for line_up in (*self._stored.line_ups.values(), *from_version_1))
        self.evenings = EveningStore()
        self.notices: list[Phrase] = [*filter(None, [notice]), *self.profiles.notices]
        self._apply()

    @property
    def profile(self) -> Profile:
        """The person who is playing, when that is one person."""
        return self.profiles.get(self.settings.profile) or Profile(self.settings.profile)

    @property
    def speed(self) -> float:
        """How fast time runs for animations and for bots' delays."""
        return SPEEDS[self.settings.speed]

    def card_style(self, usual_pack: str) -> CardStyle:
        """Return how a game's cards look. The Spanish pack lacks cards, so only games that use it get the choice."""
        pack = self.settings.pack if usual_pack == "spanish" else usual_pack
        return CardStyle(pack, self.settings.back, self.settings.four_colour, self.settings.high_contrast)

    def cloth(self, usual: str = "") -> str | None:
        """Return what covers the table: `usual`, or else the player's choice. With high contrast it is `None`."""
        return None if self.settings.high_contrast else usual or self.settings.table

    def avatars(self, seats: tuple[Seat, ...]) -> tuple[Avatar, ...]:
        ids = profile_ids(seats)
        profiles = (self.profiles.get(ids.get(number, seat.profile)) for number, seat in enumerate(seats))
        return avatars(seats, self.say, tuple(profiles))

    def avatars_at(self, setup: GameSetup) -> tuple[Avatar, ...]:
        """Return the avatars of a game's seats, with partners in one colour."""
        return in_side_colours(self.avatars(setup.seats), setup.sides)

    def avatar_of(self, id: str) -> Avatar:
        """Return the avatar of a person away from any table. One who has no profile is a guest."""
        profile = self.profiles.get(id) or Profile(id, self.say("setup.guest"))
        return profile_avatar(profile, self.say)

    def seat(self, profile: Profile | None = None) -> Seat:
        """Return a seat at the screen for a profile, by default that of the person who is playing."""
        profile = profile or self.profile
        return Seat("human", profile.name, profile=profile.id)

    def with_profiles(self, seats: Sequence[Seat]) -> tuple[Seat, ...]:
        """Return seats with each person's profile and its present name. One person alone is whoever is playing now."""
        seated = list(seats)
        ids = profile_ids(seats)
        for number, id in ids.items():
            if profile := self.profile if len(ids) == 1 else self.profiles.get(id):
                seated[number] = replace(seats[number], name=profile.name, profile=profile.id)
        return tuple(seated)

    def line_up(self, game: str) -> LineUp:
        """Return a game's last line-up for one person, with the profile of whoever is playing now."""
        line_up = self.settings.line_up(game)
        return line_up.with_seats(self.with_profiles(line_up.seats))

    def save_profile(self, profile: Profile) -> None:
        """Keep a new or changed profile, and show it so everywhere."""
        if notice := self.profiles.save(profile):
            self.tell(notice)
        self.refresh()

    def at_usual_pace(self, setup: GameSetup) -> GameSetup:
        """Return a set-up with the bots' pace that was last chosen for its game."""
        delay_ms, think_ms = PACES[self.settings.line_up(setup.game).pace]
        return replace(setup, delay_ms=delay_ms, think_ms=think_ms)

    def translator(self, setup: GameSetup) -> Translator:
        """Return the translator that names a game's cards and players as the screen shows them."""
        names = tuple(avatar.name for avatar in self.avatars(setup.seats))
        return Translator(self.say.language, self.card_style(setup.rules.pack).pack, names)

    def change(self, is_asked_for: bool = True, **changes: Any) -> None:
        """Change settings, and save them. A failure to save is told only if the player asked for the change."""
        if "speed" in changes:
            self._speed = None
        self._stored = replace(self._stored, **changes)
        if notice := self._file.save(self._stored, is_asked_for):
            self.notices.append(notice)
        self._apply()

    def mark_as_tried(self, game: str) -> None:
        """Stop offering a game's lesson in the menu."""
        if game not in self.settings.tried:
            self.change(is_asked_for=False, tried=(*self._stored.tried, game))

    def open(self, scene: Callable[Concatenate["AppContext", P], Scene], *args: P.args, **kwargs: P.kwargs) -> None:
        """Make a scene from this context and the other arguments, and put it on top of the stack."""
        self.stack.push(scene(self, *args, **kwargs))

    def tell(self, notice: Phrase) -> None:
        """Show a notice at the top of the window, unless the same one is waiting already."""
        if notice not in self.notices:
            self.notices.append(notice)

    def refresh(self) -> None:
        for scene in self.stack.scenes:
            scene.refresh()

    def _apply(self) -> None:
        settings = replace(self._stored, speed=self._speed or self._stored.speed)
        self.settings: Settings = settings
        self.say = Translator(self._system_language if settings.language == "system" else settings.language)
        self.canvas.set_legibility(settings.large_text, settings.high_contrast)
        # Squared, because the ear hears equal ratios as equal steps.
        volumes = (0 if settings.mute else (level / 10) ** 2 for level in (settings.effects, settings.music))
        self.audio.set_volumes(*volumes)
        self.refresh()
