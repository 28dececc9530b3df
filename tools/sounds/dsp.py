"""The signal processing that the instruments share."""

import numpy as np
from numpy.typing import NDArray

from scenes.engine.mixer import RATE

Wave = NDArray[np.float64]
Rng = np.random.Generator


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Wave:
    return np.arange(frames(seconds), dtype=np.float64) / RATE


def decibels(level: float) -> float:
    return float(20 * np.log10(max(level, 1e-9)))


def rms(wave: Wave) -> float:
    return float(np.sqrt(np.mean(wave**2)))


def noise(rng: Rng, seconds: float, low: float, high: float) -> Wave:
    """Pink noise of unit power, falling 12 dB an octave outside the band."""
    size = frames(seconds)
    hertz = np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1)
    shape = 1 / np.sqrt(hertz * (1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 4))
    wave = np.fft.irfft(np.fft.rfft(rng.normal(size=size)) * shape, size)
    return wave / rms(wave)


def strike(seconds: float, attack: float, decay: float) -> Wave:
    """The envelope of a blow, rising and dying with the given time constants."""
    t = clock(seconds)
    envelope = (1 - np.exp(-t / attack)) ** 2 * np.exp(-t / decay)
    return np.asarray(envelope / envelope.max())


def modes(seconds: float, *partials: tuple[float, float, float]) -> Wave:
    """A struck object, from each mode's frequency, strength and decay time."""
    t = clock(seconds)
    return np.asarray(sum(gain * np.sin(2 * np.pi * hertz * t) * np.exp(-t / decay) for hertz, gain, decay in partials))


def fade(wave: Wave, start: float, end: float) -> Wave:
    gain = np.ones(len(wave))
    gain[: frames(start)] *= np.sin(np.linspace(0, np.pi / 2, frames(start))) ** 2
    gain[len(wave) - frames(end) :] *= np.cos(np.linspace(0, np.pi / 2, frames(end))) ** 2
    return np.asarray((wave.T * gain).T)


def mix(seconds: float, *parts: tuple[float, Wave]) -> Wave:
    """Lay each wave down at its time, and cut the result to length."""
    out = np.zeros(frames(seconds))
    for at, wave in parts:
        span = out[frames(at) : frames(at) + len(wave)]
        span += wave[: len(span)]
    return out


def looped(seconds: float, *parts: tuple[float, Wave]) -> Wave:
    """Mix the parts into a loop, in which what rings past the end comes round to the start."""
    played = mix(seconds + 2, *parts)
    loop = played[: frames(seconds)]
    overhang = played[frames(seconds) :]
    loop[: len(overhang)] += overhang
    return loop


def convolve(wave: Wave, response: Wave, loop: bool = False) -> Wave:
    """Keeps the length. In a loop, what rings past the end comes round to the start."""
    size = len(wave) if loop else 1 << (len(wave) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(response, size), size)[: len(wave)]


def reverberate(rng: Rng, wave: Wave, wet: float, loop: bool = False) -> Wave:
    """A plastered dining room, in which the treble dies first. `wet` is its strength beside the direct sound."""
    bands = ((180, 700, 0.15), (700, 2500, 0.12), (2500, 6000, 0.06))
    tail = mix(1.1, *((0.011, noise(rng, 1, low, high) * strike(1, 0.006, decay)) for low, high, decay in bands))
    hertz = np.fft.rfftfreq(len(tail), 1 / RATE)
    gain = rms(np.abs(np.fft.rfft(tail))[(hertz > 200) & (hertz < 1000)])  # where the notes are
    return np.asarray(wave + wet * convolve(wave, tail / gain, loop))


def stage(rng: Rng, left: Wave, right: Wave, wet: float, loop: bool = False) -> Wave:
    """Two players, a little either side of the middle of the room."""
    return np.stack(
        [reverberate(rng, near + 0.65 * far, wet, loop) for near, far in ((left, right), (right, left))], axis=1
    )
