"""Plays the effects and the music, or stays silent where it cannot."""

import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, ClassVar

import pygame
from pygame.math import clamp

from game.core.files import SOUNDS
from scenes.engine.mixer import (
    BUFFER,
    FANFARE_CHANNEL,
    FANFARE_PEAK,
    MUSIC_CHANNELS,
    MUSIC_PEAK,
    RATE,
    VOICES,
    read_sound,
)

if TYPE_CHECKING:
    from scenes.engine.music import Music

TAKES = {
    "shuffle": 3,
    "deal": 6,
    "slide": 4,
    "place": 6,
    "flip": 4,
    "sweep": 3,
    "tap": 3,
    "whoosh": 3,
    "bounce": 3,
    "firework": 3,
    "pinata_hit": 3,
}
STEPS = {"run": 12, "multiplier": 8, "trick": 4, "chain_end": 3, "treat_fires": 12}
CUES = (
    *("turn", "refuse", "count", "clear", "load", "payoff", "rich"),
    *("tick", "points", "seconds", "drop", "life", "treat", "round", "star", "talk"),
    *("block", "overtrump", "malilla_taken", "pinata_burst"),
    *("count_tick", "catch_fire", "target_met", "coins", "buy", "sell", "reroll", "boss", "unlock"),
    *("race_count", "race_go", "beaten", "rest", "rest_over", "last_card"),
)
FANFARES = ("win", "lose", "capote", "zapato", "time_up", "high_score", "run_won", "race_won")
NAMES = (*TAKES, *STEPS, *CUES, *FANFARES)
MUSIC_FOLDER = "music"

_SHARE = 0.98 - MUSIC_PEAK  # for the effects and a fanfare together
_PAN_DEPTH = 0.5  # the far speaker loses this much at most
_BLOCK = 1024  # frames in one step of a loudness outline
_LONGEST_WAIT = 12  # blocks that a cue may wait for headroom; a card sound keeps to its card
_FAINT = 0.1


def files(name: str) -> list[str]:
    """Return the names of a sound's files: its takes, or its steps."""
    if name not in NAMES:
        raise ValueError(f"no sound is called {name!r}")
    if name in FANFARES:
        return [f"{name}.ogg"]
    if name in CUES:
        return [f"{name}.wav"]
    count = STEPS[name] if name in STEPS else TAKES[name]
    return [f"{name}-{number}.wav" for number in range(1, count + 1)]


def _outline(sound: pygame.mixer.Sound) -> list[float]:
    """Return the peak of each block of a mono effect and its neighbours, since the mixer is never exactly on time."""
    import numpy as np

    left = np.abs(np.frombuffer(sound.get_raw(), np.int16)[::2] / 32768)
    peaks: list[float] = np.maximum.reduceat(left, range(0, len(left), _BLOCK)).tolist()
    return [max(peaks[max(0, block - 1) : block + 2]) for block in range(len(peaks))]


def _delayed(sound: pygame.mixer.Sound, blocks: int) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=bytes(blocks * _BLOCK * 4) + sound.get_raw()) if blocks else sound


@dataclass
class _Voice:
    """An effect that is sounding."""

    outline: list[float]
    pan: float
    started: float
    gain: float

    def ahead(self, now: float) -> list[float]:
        played = int((now - self.started) * RATE / _BLOCK)
        return [peak * self.gain for peak in self.outline[played:]]


class Audio:
    """The game's sound. Files load on first use; one that is missing or damaged is silence."""

    _latest: ClassVar["Audio | None"] = None
    """A process has one mixer, so a new `Audio` closes the one before."""

    def __init__(self, folder: Path = SOUNDS, holds_music: bool = False) -> None:
        """Open the mixer. With `holds_music`, the music and the slow import of numpy wait for `start_music`."""
        if Audio._latest:
            Audio._latest.close()
        Audio._latest = self
        self._folder = folder
        self._effects = 1.0
        self._music_volume = 0.0
        self._is_silenced = False
        self._music: Music | None = None
        self._tension = 0
        pygame.register_quit(self.close)
        self._rng = random.Random(0)
        self._last_take: dict[str, str] = {}
        self._sounds: dict[str, pygame.mixer.Sound | None] = {}
        self._outlines: dict[str, list[float]] = {}
        self._voices: dict[int, _Voice] = {}
        self._open = False
        with suppress(pygame.error, NotImplementedError):
            if pygame.mixer.get_init() != (RATE, -16, 2):  # pygame.init() may have opened it in another format.
                pygame.mixer.quit()
            pygame.mixer.init(RATE, -16, 2, BUFFER, allowedchanges=0)
            pygame.mixer.set_num_channels(MUSIC_CHANNELS.stop)
            self._open = True
        if not holds_music:
            self.start_music()

    def play(self, name: str, pan: float = 0.0, step: int = 1) -> None:
        """Start a sound. `pan` runs from -1 (left) to 1 (right).

        `step` picks the note or the size of a sound in `STEPS`, counting from 1.
        Fanfares are not panned, and one that finds another sounding follows it. An unknown name raises ValueError.
        """
        file = self._choose(name, step)
        if not self._live() or self._effects_heard == 0 or (sound := self._load(file)) is None:
            return
        if name in FANFARES:
            self._play_fanfare(sound)
        else:
            if file not in self._outlines:
                self._outlines[file] = _outline(sound)
            self._play_effect(sound, self._outlines[file], clamp(pan, -1, 1), _LONGEST_WAIT if name in CUES else 0)

    def set_volumes(self, effects: float, music: float) -> None:
        """Set both volumes, from 0 to 1. The music stops at 0, and later goes on from near where it was."""
        self._effects = clamp(effects, 0, 1)
        self._music_volume = clamp(music, 0, 1)
        self._apply_volumes()

    def load_fanfare(self, name: str) -> None:
        """Decode a fanfare ahead of the ending that it sounds in, which has no time to spare."""
        if self._live():
            self._load(files(name)[0])

    def start_music(self) -> None:
        """Let the music play, if it was being held."""
        if self._music is None:
            from scenes.engine.music import Music

            self._music = Music(self._folder / MUSIC_FOLDER)
            self.set_tension(self._tension)
            self._apply_volumes()

    def set_silenced(self, is_silenced: bool) -> None:
        """Silence everything, as for a minimised window, or bring it back at the volumes that are set."""
        self._is_silenced = is_silenced
        self._apply_volumes()

    def set_closeness(self, share: float) -> None:
        """Say how near the game is to its end, from 0 to 1, which fades the layers of the table's music in or out.

        It returns at once, and the music follows within a few seconds. It may be called in every frame.
        """
        if self._music:
            self._music.set_closeness(share)

    def set_tension(self, level: int) -> None:
        """Choose the music: 0 is the table's pieces, 1 to 3 the arcade's tune, ever quicker, and 4 and 5 a race's.

        It returns at once, and the music fades over in the next second. It may be called in every frame.
        """
        self._tension = int(clamp(level, 0, len(MUSIC_CHANNELS) - 1))
        if self._music:
            self._music.set_level(self._tension)

    def close(self) -> None:
        """Fall silent for good. The device is left to pygame.quit(), since closing it waits for it to drain."""
        if self._music:
            self._music.close()
        if self._live():
            # Twice, since stopping a fanfare may start the one that waits behind it.
            pygame.mixer.stop()
            pygame.mixer.stop()
        self._open = False

    def _live(self) -> bool:
        return self._open and pygame.mixer.get_init() is not None

    @property
    def _effects_heard(self) -> float:
        return 0.0 if self._is_silenced else self._effects

    def _apply_volumes(self) -> None:
        if not self._live():
            return
        pygame.mixer.Channel(FANFARE_CHANNEL).set_volume(self._effects_heard)
        for channel in self._voices:
            self._apply_volume(channel)
        if self._music:
            self._music.set_volume(0.0 if self._is_silenced else self._music_volume)

    def _choose(self, name: str, step: int) -> str:
        choices = files(name)
        if name in STEPS:
            return choices[int(clamp(step, 1, STEPS[name])) - 1]
        if len(choices) == 1:
            return choices[0]
        self._last_take[name] = self._rng.choice([file for file in choices if file != self._last_take.get(name)])
        return self._last_take[name]

    def _load(self, file: str) -> pygame.mixer.Sound | None:
        if file not in self._sounds:
            self._sounds[file] = read_sound(self._folder / file)
        return self._sounds[file]

    def _play_fanfare(self, sound: pygame.mixer.Sound) -> None:
        channel = pygame.mixer.Channel(FANFARE_CHANNEL)
        channel.set_volume(self._effects)
        if channel.get_busy():
            channel.queue(sound)
        else:
            crowded = [block for block, peak in self._levels_ahead().items() if peak > _SHARE - FANFARE_PEAK]
            channel.play(_delayed(sound, max(crowded, default=-1) + 1))

    def _play_effect(self, sound: pygame.mixer.Sound, outline: list[float], pan: float, longest_wait: int) -> None:
        """Fit an effect into the headroom that is left. What already sounds is not touched, since that would click."""
        levels = self._levels_ahead()
        headroom = _SHARE - (FANFARE_PEAK if pygame.mixer.Channel(FANFARE_CHANNEL).get_busy() else 0)

        def gain(wait: int) -> float:
            fits = [(headroom - levels[block]) / peak for block, peak in enumerate(outline, wait) if peak]
            return min([1.0, *fits])

        wait = max(range(longest_wait + 1), key=gain)
        channel = next((n for n in range(VOICES) if n not in self._voices), None)
        if channel is None or gain(wait) < _FAINT:
            return  # among so many, one more is not missed
        delayed = _delayed(sound, wait)
        lead_in = [0.0] * (wait - 1) + outline[:1] if wait else []
        self._voices[channel] = _Voice(lead_in + outline, pan, monotonic(), gain(wait))
        # Set on both sides of play(), so that no buffer is mixed at full volume in between.
        self._apply_volume(channel)
        pygame.mixer.Channel(channel).play(delayed)
        self._apply_volume(channel)

    def _levels_ahead(self) -> defaultdict[int, float]:
        """Return the most that the sounding effects can add up to, in each block from now."""
        self._voices = {n: voice for n, voice in self._voices.items() if pygame.mixer.Channel(n).get_busy()}
        now = monotonic()
        levels: defaultdict[int, float] = defaultdict(float)
        for voice in self._voices.values():
            for block, peak in enumerate(voice.ahead(now)):
                levels[block] += peak
        return levels

    def _apply_volume(self, channel: int) -> None:
        voice = self._voices[channel]
        level = voice.gain * self._effects_heard
        left = 1 - _PAN_DEPTH * max(0, voice.pan)
        right = 1 + _PAN_DEPTH * min(0, voice.pan)
        pygame.mixer.Channel(channel).set_volume(level * left, level * right)
