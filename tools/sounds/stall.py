"""The sounds of the arcade's scoring and of its stall, in D like the other cues."""

import numpy as np

from tools.sounds.cues import DOMINANT, SCALE, SUBDOMINANT, TONIC, Parts, bars, cue, fanfare, roll
from tools.sounds.dsp import Rng, Wave, clock, fade, mix, modes, noise
from tools.sounds.instruments import bar, claves, hertz, pitches, string, strum


def _coin(rng: Rng, pitch: int, force: float = 1) -> Wave:
    """Ring a small disc of metal, whose overtones are not harmonic."""
    note = hertz(pitch) * rng.uniform(0.997, 1.003)
    return fade(modes(0.3, (note, 1, 0.06), (note * 1.73, 0.5, 0.04), (note * 2.33, 0.3, 0.025)), 0.0015, 0.1) * force


def _coins(rng: Rng, names: str, start: float, gap: float, force: float = 0.4) -> Parts:
    return [(start + n * gap, _coin(rng, pitch, force)) for n, pitch in enumerate(pitches(names))]


def treat_fires(rng: Rng, step: int) -> Wave:
    """Strike a short note that is one higher in the scale at each step."""
    note = SCALE[step - 1] + 12
    marimba: Parts = [(0, bar(rng, note, 0.7, 0.6)), (0, bar(rng, note - 12, 0.4, 0.35)), (0, claves(rng, note) * 0.3)]
    return cue(rng, 0.26, [], marimba)


def count_tick(rng: Rng) -> Wave:
    """Click once, briefly enough to repeat twenty times a second."""
    return mix(0.06, (0, bar(rng, 93, 0.8, 0.09)))


def catch_fire(rng: Rng) -> Wave:
    """Swell a flame under a quickening strum."""
    flame = noise(rng, 0.9, 120, 700) * np.sin(np.pi * (clock(0.9) / 0.9) ** 0.55) ** 2 * 0.22
    guitar = [(n * 0.055, strum(rng, TONIC[1:], 0.05, 0.3 + n * 0.1, 0.005)) for n in range(4)]
    guitar.append((0.22, strum(rng, pitches("D3 A3 E4 A4"), 0.6, 0.8, 0.008)))
    return cue(rng, 0.95, guitar, [(0, flame), *bars(rng, "A5 E6", 0.22, 0.05, 0.5)])


def target_met(rng: Rng) -> Wave:
    """Step from the dominant to the tonic, and ring a bell on it."""
    guitar = [(0, strum(rng, DOMINANT, 0.1, 0.6, 0.006)), (0.15, strum(rng, TONIC, 0.8, 0.9, 0.008))]
    marimba = bars(rng, "E5 A5", 0, 0.006, 0.5, 0.5) + bars(rng, "F#5 D6", 0.15, 0.006, 0.7, 1.4)
    return cue(rng, 1.0, guitar, marimba + _coins(rng, "D7", 0.15, 0))


def coins(rng: Rng) -> Wave:
    """Drop a few coins into a hand."""
    return cue(rng, 0.45, [], _coins(rng, "A6 D7 B6 F#7", 0, 0.052))


def buy(rng: Rng) -> Wave:
    """Put down two coins, and rise by a fourth."""
    return cue(rng, 0.55, [], _coins(rng, "B6 D7", 0, 0.05) + bars(rng, "A5 D6", 0.11, 0.07, 0.6))


def sell(rng: Rng) -> Wave:
    """Fall by a fourth, and pick up two coins."""
    return cue(rng, 0.5, [], bars(rng, "D5 A4", 0, 0.07, 0.6, 0.5) + _coins(rng, "A6 D7", 0.15, 0.05))


def reroll(rng: Rng) -> Wave:
    """Spin a wooden wheel, which slows and stops."""
    clicks = [(0.03 * n + 0.003 * n**2, claves(rng, 79 + n % 2 * 2) * 0.45) for n in range(6)]
    return cue(rng, 0.5, [], clicks + bars(rng, "A5", 0.29, 0, 0.5, 0.6))


def boss(rng: Rng) -> Wave:
    """Lean on the chord a semitone above the dominant, as a flamenco guitarist does, and fall back."""
    dominant = pitches("A2 E3 A3 C#4 E4")
    guitar = [
        (0, strum(rng, dominant, 0.24, 0.8, 0.008)),
        (0.3, strum(rng, pitches("Bb2 F3 Bb3 D4 E4"), 0.24, 0.9, 0.008)),
        (0.6, strum(rng, dominant, 0.8, 1, 0.02)),
        (0.6, string(rng, 33, 0.8, 0.7)),
    ]
    return cue(rng, 1.5, guitar, bars(rng, "A3 Bb3 A3", 0, 0.3, 0.7))


def unlock(rng: Rng) -> Wave:
    """Turn a latch, and open a chord upward."""
    latch: Parts = [(0, claves(rng, 74) * 0.5), (0.07, claves(rng, 81) * 0.6)]
    guitar: Parts = [(0.18, strum(rng, pitches("D3 A3 E4 F#4"), 0.8, 0.55, 0.04))]
    return cue(rng, 1.1, guitar, latch + bars(rng, "D5 A5 E6 F#6 A6", 0.18, 0.07, 0.5, 1.5))


def run_won(rng: Rng) -> Wave:
    """Play a whole cadence in thirds, and end with the two chords that close a mariachi's song."""
    beat = 0.13
    strokes = [(0, TONIC), (3, TONIC), (6, SUBDOMINANT), (9, SUBDOMINANT), (12, DOMINANT), (14, DOMINANT)]
    guitar = [(at * beat, strum(rng, chord, 0.22, 0.8, 0.008)) for at, chord in [*strokes, (16, DOMINANT), (18, TONIC)]]
    guitar += [(21 * beat, strum(rng, DOMINANT, 0.14, 0.9, 0.006)), (24 * beat, strum(rng, TONIC, 1.4, 1, 0.014))]
    tune = bars(rng, "A4 D5 F#5 A5 F#5 A5 B5 G5 B5 D6 B5 D6 E6 C#6 A5 G5 A5 C#6 D6", 0, beat)
    tune += bars(rng, "F#4 A4 D5 F#5 D5 F#5 G5 D5 G5 B5 G5 B5 C#6 A5 E5 E5 E5 G5 F#5", 0.006, beat, 0.45)
    tune += bars(rng, "A5 C#6", 21 * beat, 0.006) + bars(rng, "D6 F#6", 24 * beat, 0.006)
    return fanfare(rng, 4.8, guitar, tune + roll(rng, "A5 D6 F#6 D6", 24.6 * beat, 0.9))
