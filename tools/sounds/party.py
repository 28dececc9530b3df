"""The unpitched sounds of a celebration: cards in flight, fireworks and a piñata."""

import numpy as np

from tools.sounds.cards import pat, rub, snap
from tools.sounds.dsp import Rng, Wave, clock, mix, modes, noise, reverberate, strike
from tools.sounds.instruments import bar, claves, pitches


def whoosh(rng: Rng) -> Wave:
    """Pass something quickly through the air, which is brightest as it goes by."""
    seconds = 0.36
    progress = clock(seconds) / seconds
    speed = np.sin(np.pi * progress ** rng.uniform(0.7, 1.0)) ** 2
    return np.asarray(noise(rng, seconds, 250, 800) * speed + 0.7 * noise(rng, seconds, 900, 2400) * speed**3)


def bounce(rng: Rng) -> Wave:
    """Bounce a card off the table's edge, with a rounded knock."""
    t = clock(0.11)
    pitch = rng.uniform(190, 240)
    spring = np.sin(2 * np.pi * pitch * (t + 2.2 * t**2)) * strike(0.11, 0.002, 0.022)
    return mix(0.13, (0, spring), (0, pat(rng, 0.5) * 0.35))


def firework(rng: Rng) -> Wave:
    """Burst a rocket some streets away: a thump, its echo, and sparks that thin out."""
    size = rng.uniform(0.85, 1.15)
    thump = noise(rng, 0.6, 70 * size, 420 * size) * strike(0.6, 0.002, 0.07)
    report = noise(rng, 0.2, 400, 2200) * strike(0.2, 0.0005, 0.015)
    sparks = [(0.16 + at, snap(rng, rng.uniform(0.9, 1.4)) * 0.3 * (1 - at)) for at in rng.uniform(0, 0.9, 34) ** 2]
    return reverberate(rng, mix(1.2, (0, thump), (0, 0.7 * report), (0.19, 0.25 * thump), *sparks), 0.35)


def _rattle(rng: Rng, start: float, seconds: float, count: int) -> list[tuple[float, Wave]]:
    """Return sweets that knock together, ever fewer and softer."""
    return [
        (start + share * seconds, claves(rng, int(rng.integers(84, 99))) * rng.uniform(0.12, 0.3) * (1 - 0.8 * share))
        for share in rng.uniform(0, 1, count) ** 1.6
    ]


def _clay_pot(rng: Rng) -> Wave:
    size = rng.uniform(0.9, 1.1)
    return mix(0.2, (0, modes(0.2, (165 * size, 1, 0.03), (310 * size, 0.8, 0.02), (720 * size, 0.5, 0.01))))


def pinata_hit(rng: Rng) -> Wave:
    """Strike a pot wrapped in paper with a stick, and shake the sweets in it."""
    paper = rub(rng, 0.2, 0.1) * 0.16
    return mix(0.36, (0, _clay_pot(rng)), (0, snap(rng, 0.6) * 0.6), (0.01, paper), *_rattle(rng, 0.04, 0.18, 7))


def pinata_burst(rng: Rng) -> Wave:
    """Break the pot, and shower the floor with sweets under a rising chord."""
    crack = noise(rng, 0.3, 300, 1700) * strike(0.3, 0.001, 0.035) * 0.5
    chord = [(0.08 + n * 0.05, bar(rng, pitch, 0.5)) for n, pitch in enumerate(pitches("D5 F#5 A5 D6 F#6"))]
    burst = mix(1.4, (0, _clay_pot(rng)), (0, crack), *chord, *_rattle(rng, 0.14, 1.0, 60))
    return reverberate(rng, np.convolve(burst, np.hanning(9) / 4, "same"), 0.25)
