"""What every scene shares: the settings, the language, the sound and the stack."""

import os
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pygame

from game.core.phrases import LANGUAGES, Phrase, Translator
from game.records.save_store import SaveStore
from game.records.settings import Settings, SettingsFile
from scenes.cards.card_pictures import CardStyle
from scenes.engine.audio import Audio
from scenes.engine.canvas import Canvas
from scenes.engine.pads.devices import Pads
from scenes.engine.stack import Stack
from scenes.engine.theme import HEIGHT, WIDTH
from scenes.engine.timing import SPEEDS


def system_language() -> str:
    wanted = [code for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG") for code in os.getenv(name, "").split(":")]
    wanted += [locale["language"] for locale in pygame.system.get_pref_locales()]
    return next((code[:2].lower() for code in wanted if code[:2].lower() in LANGUAGES), "en")


class AppContext:
    def __init__(self, speed: str | None = None, phones_host: str | None = None) -> None:
        """A `speed` lasts for this run only, or until the player picks one."""
        self.stack, self.audio, self.canvas = Stack(), Audio(), Canvas((WIDTH, HEIGHT))
        self.pads, self.phones_host, self.saves = Pads(), phones_host, SaveStore()
        self.wake = threading.Event()
        """Any thread may set it, to end the loop's rest at once."""
        self._file, self._speed, self._system_language = SettingsFile(), speed, system_language()
        self._stored, notice = self._file.load()
        self.notices: list[Phrase] = [notice] if notice else []
        self._told: set[str] = set()
        self._apply()

    @property
    def rate(self) -> float:
        return SPEEDS[self.settings.speed]

    def translator(self, pack: str = "french", names: Sequence[str] = ()) -> Translator:
        language = self.settings.language
        return Translator(self._system_language if language == "system" else language, pack, names)

    def card_style(self, usual_pack: str) -> CardStyle:
        """The Spanish pack lacks cards that some games need, so the choice is only for games that use it."""
        pack = self.settings.pack if usual_pack == "spanish" else usual_pack
        return CardStyle(pack, self.settings.back, self.settings.four_colour)

    def change(self, **changes: Any) -> None:
        if "speed" in changes:
            self._speed = None
        self._stored = replace(self._stored, **changes)
        if notice := self._file.save(self._stored):
            self.notices.append(notice)
        self._apply()

    def mark_as_tried(self, game: str) -> None:
        if game not in self.settings.tried:
            self._stored = replace(self._stored, tried=(*self._stored.tried, game))
            self._file.save(self._stored, is_asked_for=False)
            self._apply()

    def tell(self, notice: Phrase) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def tell_once(self, notice: Phrase) -> None:
        if notice.key not in self._told:
            self._told.add(notice.key)
            self.notices.append(notice)

    def refresh(self) -> None:
        for scene in self.stack.scenes:
            scene.refresh()

    def _apply(self) -> None:
        self.settings: Settings = replace(self._stored, speed=self._speed or self._stored.speed)
        self.say = self.translator()
        on = not self.settings.mute
        # Squared, because the ear hears equal ratios as equal steps.
        self.audio.set_volumes(on * (self.settings.effects / 10) ** 2, on * (self.settings.music / 10) ** 2)
        self.refresh()
