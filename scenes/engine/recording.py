"""Reads a long piece of music a few seconds at a time."""

from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenes.engine.mixer import RATE, read_sound

Samples = NDArray[np.float32]
"""Stereo frames, on the scale of 16-bit integers."""

SECTION = 4 * RATE
"""The frames in one file. SDL stops mixing while it decodes, and effects wait, so this must take under a buffer."""
OVERLAP = 1024
"""Each file runs on for this many frames into the next, to fade over the codec's errors at the join."""

_FADE_IN = np.linspace(0, 1, OVERLAP, dtype=np.float32)[:, None]


class Recording:
    """The numbered files in a folder, read as one loop. A damaged file is silence."""

    def __init__(self, folder: Path) -> None:
        self._files = sorted(folder.glob("*.ogg"))
        self._decoded: dict[int, NDArray[np.int16]] = {}

    @cached_property
    def length(self) -> int:
        """Return the number of frames. With no files, it is one section of silence."""
        last = max(0, len(self._files) - 1)
        return last * SECTION + len(self._decode(last)) - OVERLAP

    def read(self, start: int, count: int) -> Samples:
        """Return so many frames from `start`, going round to the beginning after the end."""
        parts = []
        while count > 0:
            number, offset = divmod(start % self.length, SECTION)
            part = self._section(number, offset, count)
            parts.append(part)
            start += len(part)
            count -= len(part)
        return np.concatenate(parts)

    def _section(self, number: int, offset: int, count: int) -> Samples:
        """Return up to `count` frames of one file, with its opening faded over from the file before."""
        before = self._decode((number - 1) % max(1, len(self._files)))[-OVERLAP:] if offset < OVERLAP else None
        part = self._decode(number)[:-OVERLAP][offset : offset + count].astype(np.float32)
        if before is not None:
            shared = min(len(part), OVERLAP - offset)
            part[:shared] += ((1 - _FADE_IN[offset:])[:shared]) * (before[offset:][:shared] - part[:shared])
        return part

    def _decode(self, number: int) -> NDArray[np.int16]:
        if number not in self._decoded:
            sound = read_sound(self._files[number]) if self._files else None
            frames = np.frombuffer(sound.get_raw() if sound else b"", np.int16).reshape(-1, 2)
            is_last = number == len(self._files) - 1
            if len(frames) != SECTION + OVERLAP and not (is_last and OVERLAP < len(frames) < SECTION + OVERLAP):
                frames = np.zeros((SECTION + OVERLAP, 2), np.int16)
            self._decoded = dict(list(self._decoded.items())[-1:]) | {number: frames}
        return self._decoded[number]
