"""What every scene shares: the settings, the language, the sound, the stack, and the way to other scenes."""

import os
import threading
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol

import pygame

from game.core.events import Scored
from game.core.phrases import LANGUAGES, Phrase, Translator
from game.household.household import Household
from game.household.profiles import Profile
from game.live.mode import Mode
from game.modes.daily.marks import Marks
from game.records.record import Record
from game.records.settings import SPEEDS, Settings
from game.records.setup import GameSetup, Seat, profile_ids
from scenes.engine.audio import Audio
from scenes.engine.canvas import Canvas
from scenes.engine.devices import Device
from scenes.engine.pads import Pads
from scenes.engine.stack import Scene, Stack
from scenes.engine.theme import HEIGHT, WIDTH, CardStyle
from scenes.ui.avatars import Avatar, avatars, in_side_colours, profile_avatar, told_apart

P = ParamSpec("P")


class Navigation(Protocol):
    """How one scene opens another without importing it. `scenes.app.navigation` implements it."""

    def open(self, mode: Mode) -> bool:
        """Open a session of a mode at a table, and say whether it opened. If not, a notice or a question says why."""

    def play(self, setup: GameSetup, is_new_deal: bool = False) -> None:
        """Open an ordinary game, as `open` does. `is_new_deal` says that its seed was just drawn."""

    def restart(self, seat: int, is_new_deal: bool) -> None:
        """Resign the open game for that seat, and start another with the same line-up."""

    def open_saved(self, path: Path, then: Callable[[Record], object]) -> None:
        """Read a saved game and hand it on, or give a notice that says why it won't open."""

    def menu(self) -> None:
        """Go back to the menu, asking first if a game's latest moves are not saved."""

    def quit(self) -> None:
        """Leave the program, asking first if a game's latest moves are not saved."""

    def score(self, setup: GameSetup, scored: Scored) -> None: ...

    def results(self) -> None:
        """Show the results of the ordinary game that has just ended."""

    def watch(self, record: Record) -> None: ...

    def review(self, record: Record, seat: int) -> None: ...

    def person(self, profile_id: str | None = None) -> None:
        """Open a person's ratings, statistics, honours and history. By default it is whoever is playing."""

    def career(self, game: str, table: str = "") -> None:
        """Open the career of a game that has one, in place of any open table, on a named table or the next."""

    def evening(self) -> None:
        """Open the evening's tally, or ask who is here if it has no game yet."""

    def end_evening(self) -> None:
        """End the open evening, and show its closing sheet."""

    def past_evenings(self) -> None:
        """Open the list of the evenings that have ended, from which their awards can be seen again."""

    def set_up_together(self, game: str) -> None:
        """Open a game's set-up on the people who play together."""

    def race(self, game: str, is_together: bool) -> None:
        """Open the page on which seats are taken for a game's race: the company's, or else one against bots."""

    def daily(self, game: str, day: date | None = None) -> None:
        """Open the page of a game that has a daily deal, on today's unless a date is given."""

    def puzzles(self, game: str) -> None:
        """Open the puzzles of a game that has them."""

    def arcade(self, game: str, run_id: str = "") -> None:
        """Open a game's arcade: its lobby, in place of any open table, or the summary of a run that is over."""


def system_language() -> str:
    """Return the first of the system's languages that the game has, or else English."""
    wanted = [code for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG") for code in os.getenv(name, "").split(":")]
    wanted += [locale["language"] for locale in pygame.system.get_pref_locales()]
    return next((code[:2].lower() for code in wanted if code[:2].lower() in LANGUAGES), "en")


class AppContext:
    """The one object that is handed to every scene."""

    navigation: Navigation
    """The window sets it before it opens any scene."""

    def __init__(
        self, speed: str | None = None, phones_host: str | None = None, household: Household | None = None
    ) -> None:
        """Load the settings. A `speed` overrides the saved one for this run, or until the player picks one."""
        self.stack = Stack()
        self.audio = Audio(holds_music=True)
        self.canvas = Canvas((WIDTH, HEIGHT))
        self.pads = Pads()
        self.devices: dict[str, Device] = {}
        """The device that each person holds when everyone plays at once, by profile."""
        self.last_device: Device = "mouse"
        """Whichever of the mouse and the keyboard was last used."""
        self.household = household or Household()
        self.household.on_settings_change = self._apply
        self.marks = Marks(self.household)
        self.notices = self.household.notices
        """What is waiting to be shown at the top of the window."""
        self.phones_host = phones_host
        self.is_minimised = False
        self.has_focus = True
        self.lines_heard: list[str] = []
        """What the family has said since the window opened, so that one game doesn't repeat the last."""
        self.wake = threading.Event()
        """Any thread may set it, to end the loop's rest at once."""
        self._speed = speed
        self._system_language = system_language()
        self._apply()

    @property
    def profile(self) -> Profile:
        """The person who is playing, when that is one person."""
        return self.household.profile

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
        profiles = (self.household.profiles.get(ids.get(number, seat.profile)) for number, seat in enumerate(seats))
        named = (self._told_apart(profile) if profile and profile.name else profile for profile in profiles)
        return avatars(seats, self.say, tuple(named))

    def avatars_at(self, setup: GameSetup) -> tuple[Avatar, ...]:
        """Return the avatars of a game's seats, with partners in one colour."""
        return in_side_colours(self.avatars(setup.seats), setup.sides)

    def avatar_of(self, id: str, name: str = "") -> Avatar:
        """Return the avatar of a person away from any table. An id that is nobody's is a guest's, with any name."""
        profile = self.profile if id == self.profile.id else self.household.profiles.get(id)
        profile = profile or Profile(id, name or self.say("setup.guest"))
        return profile_avatar(self._told_apart(profile), self.say)

    def give_device(self, profile_id: str, device: Device) -> None:
        """Give a person a device, which whoever had it loses."""
        self.devices = {id: held for id, held in self.devices.items() if held != device} | {profile_id: device}

    def save_profile(self, profile: Profile) -> None:
        """Keep a new or changed profile, and show it so everywhere."""
        self.household.profiles.save(profile)
        self.refresh()

    def translator(self, setup: GameSetup) -> Translator:
        """Return the translator that names a game's cards and players as the screen shows them."""
        names = tuple(avatar.name for avatar in self.avatars(setup.seats))
        return Translator(self.say.language, self.card_style(setup.rules.pack).pack, names)

    def change(self, is_asked_for: bool = True, **changes: Any) -> None:
        """Change settings, and save them. A failure to save is told only if the player asked for the change."""
        if "speed" in changes:
            self._speed = None
        self.household.change_settings(is_asked_for, **changes)

    def open(self, scene: Callable[Concatenate["AppContext", P], Scene], *args: P.args, **kwargs: P.kwargs) -> None:
        """Make a scene from this context and the other arguments, and put it on top of the stack."""
        self.stack.push(scene(self, *args, **kwargs))

    def tell(self, notice: Phrase) -> None:
        """Show a notice at the top of the window, unless the same one is waiting already."""
        self.household.tell(notice)

    def refresh(self) -> None:
        for scene in self.stack.scenes:
            scene.refresh()

    def _told_apart(self, profile: Profile) -> Profile:
        return told_apart(profile, self.household.profiles.all().values(), self.say)

    def _apply(self) -> None:
        settings = replace(self.household.settings, speed=self._speed or self.household.settings.speed)
        self.settings: Settings = settings
        self.say = Translator(self._system_language if settings.language == "system" else settings.language)
        self.canvas.set_legibility(settings.large_text, settings.high_contrast)
        # Squared, because the ear hears equal ratios as equal steps.
        volumes = (0 if settings.mute else (level / 10) ** 2 for level in (settings.effects, settings.music))
        self.audio.set_volumes(*volumes)
        self.refresh()
