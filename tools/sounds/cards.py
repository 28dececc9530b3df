"""Card on cloth, from three ingredients: friction, the snap of bent pasteboard, and the padded table."""

import numpy as np

from tools.sounds.dsp import Rng, Wave, clock, fade, mix, modes, noise, strike


def rub(rng: Rng, seconds: float, crest: float, bright: float = 1) -> Wave:
    """A card sliding, fastest at `crest` (0 to 1). Speed brightens it, and the weave makes it catch and slip."""
    progress = clock(seconds) / seconds
    speed = np.sin(np.interp(progress, [0, crest, 1], [0, np.pi / 2, np.pi])) ** 2
    bright *= rng.uniform(0.88, 1.12)
    catches = np.exp(0.3 * noise(rng, seconds, 60, 450))
    cloth = noise(rng, seconds, 450 * bright, 2200 * bright) * speed
    edge = noise(rng, seconds, 2600 * bright, 6500 * bright) * speed**2
    return np.asarray((0.7 * cloth + 0.7 * edge) * catches)


def snap(rng: Rng, pitch: float = 1) -> Wave:
    """A bent card let go: a crack, and a few milliseconds of the card's own flexing."""
    pitch *= rng.uniform(0.88, 1.12)
    flex = [(hertz * pitch * rng.uniform(0.93, 1.07), 0.6, 4 / hertz) for hertz in (820, 1450, 2300, 3600)]
    crack = noise(rng, 0.04, 1500 * pitch, 6500 * pitch) * strike(0.04, 0.0002, 0.003)
    return fade(crack + modes(0.04, *flex), 0.0003, 0.01)


def pat(rng: Rng, weight: float = 1) -> Wave:
    """A card landing flat: the air under it is squeezed out, and the table answers dully through the cloth."""
    size = rng.uniform(0.9, 1.1)
    air = noise(rng, 0.12, 350 * size, 1900 * size) * strike(0.12, 0.0007, 0.009)
    table = modes(0.12, (128 * size, 0.8, 0.02), (205 * size, 0.8, 0.014), (340 * size, 0.6, 0.009))
    return fade(air + weight * table, 0.001, 0.03)


def deal(rng: Rng) -> Wave:
    """Over before the next card, 40 ms later, so that a deal patters and does not hiss."""
    return mix(0.06, (0, rub(rng, 0.036, 0.3, 1.1) * 0.6), (rng.uniform(0.006, 0.012), snap(rng) * 0.55))


def slide(rng: Rng) -> Wave:
    return mix(0.22, (0, snap(rng, 0.8) * 0.3), (0, rub(rng, rng.uniform(0.16, 0.21), rng.uniform(0.2, 0.35), 0.85)))


def place(rng: Rng) -> Wave:
    """One edge touches, the face follows, and the card skids to rest."""
    flat = rng.uniform(0.006, 0.013)
    return mix(0.15, (0, snap(rng, 0.85) * 0.55), (flat, pat(rng, 0.6)), (flat, rub(rng, 0.08, 0.15, 0.8) * 0.16))


def flip(rng: Rng) -> Wave:
    """The thumb lifts a corner, the card springs over, and falls."""
    over = rng.uniform(0.03, 0.045)
    return mix(
        0.19,
        (0, rub(rng, over + 0.015, 0.75, 1.1) * 0.3),
        (over, snap(rng, 1.15)),
        (over, noise(rng, 0.06, 250, 1000) * np.hanning(len(clock(0.06))) * 0.14),
        (over + rng.uniform(0.045, 0.06), pat(rng, 0.4) * 0.45),
    )


def sweep(rng: Rng) -> Wave:
    """Four cards drawn together, each knocking into the next."""
    starts = np.arange(4) * 0.04 + rng.uniform(0, 0.015, 4)
    return mix(
        0.44,
        *((at, rub(rng, 0.24, 0.45, 0.7 + at * 2) * 0.28) for at in starts),
        *((at + 0.12, snap(rng, 0.8) * 0.65) for at in starts),
        (0.31, pat(rng, 0.6) * 0.5),
    )


def shuffle(rng: Rng) -> Wave:
    """A riffle that gathers speed from each thumb, the halves pushed home, and the pack squared on the table."""
    riffle = []
    for thumb, pitch in enumerate((0.9, 1.1)):
        gaps = np.linspace(1.6, 0.65, 20) * rng.uniform(0.7, 1.3, 20)
        times = (np.cumsum(gaps) - gaps[0]) / gaps.sum() * 0.41 + thumb * 0.014
        for card, at in enumerate(times):
            force = (0.45 + 0.55 * np.sin(np.pi * card / 22)) * rng.uniform(0.65, 1)
            riffle += [(at, snap(rng, pitch * (0.85 + card / 70)) * force), (at + 0.002, pat(rng, 0.25) * 0.16 * force)]
    return mix(
        0.74,
        *riffle,
        (0.42, rub(rng, 0.17, 0.55) * 0.33),
        (0.59, pat(rng) * 0.7),
        (0.59, snap(rng, 0.7) * 0.4),
        (0.66, pat(rng, 0.7) * 0.4),
    )


def tap(rng: Rng) -> Wave:
    """A fingertip on a card."""
    size = rng.uniform(0.94, 1.06)
    return mix(0.06, (0, modes(0.06, (440 * size, 1, 0.008), (990 * size, 0.6, 0.005))), (0, snap(rng, 0.7) * 0.3))
