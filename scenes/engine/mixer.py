"""The mixer's format and channels, and the reading of a sound file."""

import wave
from contextlib import suppress
from pathlib import Path

import pygame

RATE = 44100
BUFFER = 512

VOICES = 24
"""The channels below this number play effects."""
FANFARE_CHANNEL = VOICES
MUSIC_CHANNELS = range(VOICES + 1, VOICES + 7)
"""The music has a channel for each level of tension."""

# The mixer adds its channels with no limiter, so full scale is shared out. The files keep to these peaks.
MUSIC_PEAK = 0.2
FANFARE_PEAK = 0.48


def read_sound(path: Path) -> pygame.mixer.Sound | None:
    """Decode a file, or return None if it is missing or damaged."""
    with suppress(pygame.error, OSError, EOFError, RuntimeError, wave.Error):
        if path.suffix == ".wav":
            # SDL aborts the whole process on a WAV file with a header and no samples.
            with wave.open(str(path)) as reader:
                if len(reader.readframes(1024)) < 1024:
                    return None
        sound = pygame.mixer.Sound(path)
        return sound if sound.get_length() > 0 else None  # Playing an empty one crashes pygame.
    return None
