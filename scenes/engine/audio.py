"""Plays the effects and the music, or stays silent where it cannot."""

import random
import threading
import wave
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep

import pygame
from pygame.math import clamp

from game.core.files import SOUNDS

RATE = 44100
BUFFER = 512
TAKES = {
    "shuffle": 3, "deal": 6, "slide": 4, "place": 6, "flip": 4, "sweep": 3, "tap": 3,
    "whoosh": 3, "bounce": 3, "firework": 3, "pinata_hit": 3,
}
STEPS = {"run": 12, "multiplier": 8, "trick": 4, "chain_end": 3, "treat_fires": 12}
CUES = (
    *("turn", "refuse", "count", "clear", "load", "payoff", "rich"),
    *("tick", "points", "seconds", "drop", "life", "treat", "round", "star", "talk"),
    *("block", "overtrump", "malilla_taken", "pinata_burst"),
    *("count_tick", "catch_fire", "target_met", "coins", "buy", "sell", "reroll", "boss", "unlock"),
)
FANFARES = ("win", "lose", "capote", "zapato", "time_up", "high_score", "run_won")
NAMES = (*TAKES, *STEPS, *CUES, *FANFARES)
MUSIC = "music.ogg"
TENSE_MUSIC = {1: "arcade-1.ogg", 2: "arcade-2.ogg", 3: "arcade-3.ogg"}

# The mixer adds its channels with no limiter, so full scale is shared out here. The files keep to these peaks.
MUSIC_PEAK = 0.2
FANFARE_PEAK = 0.48
_SHARE = 0.98 - MUSIC_PEAK  # for the effects and a fanfare together

_VOICES = 24
_PAN_DEPTH = 0.5  # the far speaker loses this much at most
_BLOCK = 1024  # frames in one step of a loudness outline
_LONGEST_WAIT = 12  # blocks that a cue may wait for headroom; a card sound keeps to its card
_FAINT = 0.1
_FADE_STEPS = 32  # in a change of music, one to a buffer; fewer would be heard as clicks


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
    left = memoryview(sound.get_raw()).cast("h")[::2]
    peaks = [max(map(abs, left[start : start + _BLOCK])) / 32768 for start in range(0, len(left), _BLOCK)]
    return [max(peaks[max(0, block - 1) : block + 2]) for block in range(len(peaks))]


def _delayed(sound: pygame.mixer.Sound, blocks: int) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=bytes(blocks * _BLOCK * 4) + sound.get_raw()) if blocks else sound


def _read(path: Path) -> pygame.mixer.Sound | None:
    with suppress(pygame.error, OSError, EOFError, RuntimeError, wave.Error):
        if path.suffix == ".wav":
            # SDL aborts the whole process on a WAV file with a header and no samples.
            with wave.open(str(path)) as reader:
                if len(reader.readframes(_BLOCK)) < _BLOCK:
                    return None
        sound = pygame.mixer.Sound(path)
        return sound if sound.get_length() > 0 else None  # Playing an empty one crashes pygame.
    return None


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


def _rotate(sound: pygame.mixer.Sound, share: float) -> None:
    """Make a loop begin that share of the way through, since a channel can only play a sound from its start."""
    data = memoryview(sound).cast("B")  # type: ignore[arg-type]
    split = int(share * len(data) / 4) * 4
    opening = bytes(data[:split])
    data[: len(data) - split] = data[split:]
    data[len(data) - split :] = opening


@dataclass
class _Track:
    """A piece of music that is sounding."""

    sound: pygame.mixer.Sound | None
    """This is None for the waltz, which is streamed, and for a file that can't be read."""
    started: float = 0.0
    gain: float = 0.0


class _Music:
    """Plays the music for a level of tension. A thread, which lives only during a change, decodes and fades it.

    Nothing here pauses the stream. pygame's `music.pause` and `music.unpause` wait for the mixer while holding the
    GIL, and the mixer waits for the GIL whenever an effect ends, so either can hang the game for good.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._level = 0
        self._volume = 0.0
        self._tracks: dict[int, _Track] = {}
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def set_level(self, level: int) -> None:
        if level != self._level:
            with self._lock:
                self._level = level
                self._begin_change()

    def set_volume(self, volume: float) -> None:
        with self._lock:
            self._volume = volume
            if volume == 0:
                for level in list(self._tracks):
                    self._stop(level)
            elif self._level == 0 and not self._tracks:
                self._start(0, _Track(None, gain=1))
            self._apply_volumes()
            self._begin_change()

    def close(self) -> None:
        self.set_volume(0)
        if thread := self._thread:
            thread.join()  # The mixer must outlive a file that is being decoded.
        pygame.mixer.music.unload()

    def _is_settled(self) -> bool:
        return self._volume == 0 or (self._level in self._tracks and self._tracks[self._level].gain == 1)

    def _begin_change(self) -> None:
        if self._thread is None and not self._is_settled():
            self._thread = threading.Thread(target=self._change, name="music")
            self._thread.start()

    def _change(self) -> None:
        with suppress(pygame.error):  # The mixer has been shut.
            while True:
                with self._lock:
                    if self._is_settled():
                        self._thread = None
                        return
                    level = self._level
                    is_sounding = level in self._tracks
                    if is_sounding:
                        self._fade_towards(level)
                if is_sounding:
                    sleep(BUFFER / RATE)
                else:
                    self._bring_in(level)

    def _bring_in(self, level: int) -> None:
        """Start a level silently, at the place in the tune that the other levels have reached."""
        track = _Track(_read(self._folder / TENSE_MUSIC[level]) if level else None)
        if track.sound:
            share = self._place_in_tune()
            track.started = monotonic() - share * track.sound.get_length()
            _rotate(track.sound, share)
        with self._lock:
            if level == self._level and self._volume > 0 and level not in self._tracks:
                self._start(level, track)

    def _place_in_tune(self) -> float:
        with self._lock:
            for track in sorted(self._tracks.values(), key=lambda track: -track.gain):
                if track.sound:
                    return (monotonic() - track.started) / track.sound.get_length() % 1
        return 0.0

    def _fade_towards(self, level: int) -> None:
        """Raise one track by a step and lower the rest, so that together they keep to the music's share."""
        before = self._tracks[level].gain
        after = min(1.0, before + 1 / _FADE_STEPS)
        for other, track in list(self._tracks.items()):
            track.gain = after if other == level else track.gain * (1 - after) / (1 - before)
            if track.gain == 0:
                self._stop(other)
        self._apply_volumes()

    def _start(self, level: int, track: _Track) -> None:
        self._tracks[level] = track
        self._apply_volumes()
        with suppress(pygame.error, OSError):
            if level == 0:
                pygame.mixer.music.load(self._folder / MUSIC)
                pygame.mixer.music.play(loops=-1)
            elif track.sound:
                pygame.mixer.Channel(_VOICES + level).play(track.sound, loops=-1)

    def _stop(self, level: int) -> None:
        if level == 0:
            pygame.mixer.music.stop()
        else:
            pygame.mixer.Channel(_VOICES + level).stop()
        del self._tracks[level]

    def _apply_volumes(self) -> None:
        for level, track in self._tracks.items():
            if level == 0:
                pygame.mixer.music.set_volume(track.gain * self._volume)
            elif track.sound:
                track.sound.set_volume(track.gain * self._volume)


class Audio:
    """The game's sound. Files load on first use; one that is missing or damaged is silence."""

    def __init__(self, folder: Path = SOUNDS) -> None:
        self._folder = folder
        self._effects = 1.0
        self._music = _Music(folder)
        self._rng = random.Random(0)
        self._last_take: dict[str, str] = {}
        self._sounds: dict[str, pygame.mixer.Sound | None] = {}
        self._outlines: dict[str, list[float]] = {}
        self._voices: dict[int, _Voice] = {}
        self._open = False
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.quit()  # pygame.init() may have opened it in the device's own format
            pygame.mixer.init(RATE, -16, 2, BUFFER, allowedchanges=0)
            pygame.mixer.set_num_channels(_VOICES + 1 + len(TENSE_MUSIC))  # effects, a fanfare, the arcade's music
            self._open = True

    def play(self, name: str, pan: float = 0.0, step: int = 1) -> None:
        """Start a sound. `pan` runs from -1 (left) to 1 (right).

        `step` picks the note or the size of a sound in `STEPS`, counting from 1.
        Fanfares are not panned, and one that finds another sounding follows it. An unknown name raises ValueError.
        """
        file = self._choose(name, step)
        if not self._live() or self._effects == 0 or (sound := self._load(file)) is None:
            return
        if name in FANFARES:
            self._play_fanfare(sound)
        else:
            if file not in self._outlines:
                self._outlines[file] = _outline(sound)
            self._play_effect(sound, self._outlines[file], clamp(pan, -1, 1), _LONGEST_WAIT if name in CUES else 0)

    def set_volumes(self, effects: float, music: float) -> None:
        """Set both volumes, from 0 to 1. The music stops at 0, and starts again from its beginning."""
        self._effects = clamp(effects, 0, 1)
        if not self._live():
            return
        pygame.mixer.Channel(_VOICES).set_volume(self._effects)
        for channel in self._voices:
            self._apply_volume(channel)
        self._music.set_volume(clamp(music, 0, 1))

    def set_tension(self, level: int) -> None:
        """Choose the music: 0 is the waltz, and 1 to 3 are the arcade's tune, ever quicker and denser.

        It returns at once, and the music fades over in the next second. It may be called in every frame.
        """
        if self._live():
            self._music.set_level(int(clamp(level, 0, len(TENSE_MUSIC))))

    def close(self) -> None:
        """Fall silent for good. The device is left to pygame.quit(), since closing it waits for it to drain."""
        if self._live():
            self._music.close()
            # Twice, since stopping a fanfare may start the one that waits behind it.
            pygame.mixer.stop()
            pygame.mixer.stop()
        self._open = False

    def _live(self) -> bool:
        return self._open and pygame.mixer.get_init() is not None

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
            self._sounds[file] = _read(self._folder / file)
        return self._sounds[file]

    def _play_fanfare(self, sound: pygame.mixer.Sound) -> None:
        channel = pygame.mixer.Channel(_VOICES)
        channel.set_volume(self._effects)
        if channel.get_busy():
            channel.queue(sound)
        else:
            crowded = [block for block, peak in self._levels_ahead().items() if peak > _SHARE - FANFARE_PEAK]
            channel.play(_delayed(sound, max(crowded, default=-1) + 1))

    def _play_effect(self, sound: pygame.mixer.Sound, outline: list[float], pan: float, longest_wait: int) -> None:
        """Fit an effect into the headroom that is left. What already sounds is not touched, since that would click."""
        levels = self._levels_ahead()
        headroom = _SHARE - (FANFARE_PEAK if pygame.mixer.Channel(_VOICES).get_busy() else 0)

        def gain(wait: int) -> float:
            fits = [(headroom - levels[block]) / peak for block, peak in enumerate(outline, wait) if peak]
            return min([1.0, *fits])

        wait = max(range(longest_wait + 1), key=gain)
        channel = next((n for n in range(_VOICES) if n not in self._voices), None)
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
        level = voice.gain * self._effects
        left = 1 - _PAN_DEPTH * max(0, voice.pan)
        right = 1 + _PAN_DEPTH * min(0, voice.pan)
        pygame.mixer.Channel(channel).set_volume(level * left, level * right)
