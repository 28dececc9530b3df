"""Keeps the music playing from a thread, and fades between the table's pieces and the arcade's tune.

Nothing here pauses a channel or uses `pygame.mixer.music`, whose `pause` and `unpause` wait for the mixer while holding
the GIL. The mixer waits for the GIL whenever a sound ends, so either can hang the game for good.
"""

import random
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from time import monotonic

import numpy as np
import pygame

from scenes.engine.mixer import BUFFER, MUSIC_CHANNELS, RATE
from scenes.engine.playlist import BLOCK, PIECES, Playlist
from scenes.engine.recording import Recording, Samples

TENSE_MUSIC = {1: "arcade-1", 2: "arcade-2", 3: "arcade-3", 4: "race-1", 5: "race-2"}
RACE_LEVELS = (4, 5)
"""The race's tune at its speeds, from the slowest. The levels below these are the arcade's."""
_FADE_STEPS = 32  # in a change of music, one to a buffer; fewer would be heard as clicks
_TOP_UP_SECONDS = BLOCK / RATE / 4


@dataclass
class _Track:
    """The music of one level of tension, while it sounds."""

    channel: pygame.mixer.Channel
    blocks: Iterator[Samples]
    loop_seconds: float | None = None
    """This is None for the table's music, which has no place in the arcade's tune."""
    started: float = 0.0
    gain: float = 0.0

    def top_up(self) -> None:
        """See that one block is playing, and that another waits behind it."""
        while self.channel.get_queue() is None:
            sound = pygame.mixer.Sound(buffer=next(self.blocks).astype(np.int16, order="C").data)
            if self.channel.get_busy():
                self.channel.queue(sound)
            else:
                self.channel.play(sound)

    def stop(self) -> None:
        """Stop the channel twice, since stopping one block starts the one behind it."""
        self.channel.set_volume(0)
        self.channel.stop()
        self.channel.stop()


class Crossfader:
    """Feeds the music's channels, and moves their volumes one step at a time."""

    def __init__(self, folder: Path, playlist: Playlist) -> None:
        self._folder = folder
        self._playlist = playlist
        self._tracks: dict[int, _Track] = {}

    def step(self, level: int, volume: float) -> float | None:
        """Move towards that level and volume. Return the seconds until the next step, or None if all is silent."""
        if volume == 0:
            while self._tracks:
                self._tracks.popitem()[1].stop()
            return None
        if level not in self._tracks:
            self._tracks[level] = self._open(level)
        elif self._tracks[level].gain < 1:
            self._fade_towards(level)
        for track in self._tracks.values():
            track.channel.set_volume(track.gain * volume)
        for track in self._tracks.values():
            track.top_up()
        return _TOP_UP_SECONDS if self._tracks[level].gain == 1 else BUFFER / RATE

    def _open(self, level: int) -> _Track:
        """Take up the table's music where it stopped, or the arcade's tune where its other levels have reached."""
        channel = pygame.mixer.Channel(MUSIC_CHANNELS[level])
        if level == 0:
            return _Track(channel, self._playlist.blocks)
        tune = Recording(self._folder / TENSE_MUSIC[level])
        seconds = tune.length / RATE
        share = self._place_in_tune()
        blocks = (tune.read(start, BLOCK) for start in count(int(share * tune.length), BLOCK))
        return _Track(channel, blocks, seconds, monotonic() - share * seconds)

    def _place_in_tune(self) -> float:
        for track in sorted(self._tracks.values(), key=lambda track: -track.gain):
            if track.loop_seconds:
                return (monotonic() - track.started) / track.loop_seconds % 1
        return 0.0

    def _fade_towards(self, level: int) -> None:
        """Raise one track by a step and lower the rest, so that together they keep to the music's share."""
        before = self._tracks[level].gain
        after = min(1.0, before + 1 / _FADE_STEPS)
        for other, track in list(self._tracks.items()):
            track.gain = after if other == level else track.gain * (1 - after) / (1 - before)
            if track.gain == 0:
                self._tracks.pop(other).stop()


class Music:
    """Takes the game's wishes, and has a thread carry them out, so that no caller waits for a file."""

    def __init__(self, folder: Path) -> None:
        self._playlist = Playlist(folder, first=random.SystemRandom().randrange(len(PIECES)))
        self._crossfader = Crossfader(folder, self._playlist)
        self._level = 0
        self._volume = 0.0
        self._is_closed = False
        self._changed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="music", daemon=True)
        self._thread.start()

    def set_level(self, level: int) -> None:
        """Choose the table's music with 0, or a level of the arcade's tune."""
        if level != self._level:
            self._level = level
            self._changed.set()

    def set_volume(self, volume: float) -> None:
        """Set the volume, from 0 to 1. At 0 nothing is decoded, and the thread sleeps."""
        if volume != self._volume:
            self._volume = volume
            self._changed.set()

    def set_closeness(self, share: float) -> None:
        """Say how near the game is to its end, for the blocks that are mixed from now on."""
        self._playlist.closeness = share

    def close(self) -> None:
        """Stop the music, and wait for the thread, since the mixer must outlive a file that is being decoded."""
        self._is_closed = True
        self._changed.set()
        self._thread.join()

    def _run(self) -> None:
        with suppress(pygame.error):  # The mixer has been shut.
            while not self._is_closed:
                self._changed.wait(self._crossfader.step(self._level, self._volume))
                self._changed.clear()
            self._crossfader.step(self._level, 0)
