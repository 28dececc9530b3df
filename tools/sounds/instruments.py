"""A nylon-strung guitar, a marimba and hand percussion, built mode by mode."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from tools.sounds.dsp import Rng, Wave, clock, convolve, fade, mix, modes, noise, strike

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_DAMPING = 0.09  # seconds for a finger to still a string


def pitches(names: str) -> list[int]:
    """MIDI numbers, from names such as "D4 F#4 Bb4"."""
    return [_SEMITONES[name[0]] + name.count("#") - name.count("b") + 12 * int(name[-1]) + 12 for name in names.split()]


def hertz(pitch: int) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


def string(rng: Rng, pitch: int, seconds: float, force: float = 1, vibrato: float = 0) -> Wave:
    """The force of one plucked string on the bridge. `body` turns it into sound."""
    t = clock(seconds + _DAMPING)
    base = hertz(pitch) * 2 ** (rng.normal(0, 1.2) / 1200)
    # A hard pluck stretches the string, so it starts a few cents sharp.
    bend = 0.002 * force * np.exp(-t / 0.06) + vibrato * np.sin(2 * np.pi * 5 * t) * np.clip(t * 2 - 0.4, 0, 1)
    phase = 2 * np.pi * base * (t + np.cumsum(bend) * t[1])
    point = rng.uniform(0.15, 0.21)
    fingertip = 1500 + 2300 * force
    wave = np.zeros_like(t)
    for n in range(1, min(36, int(7500 / base)) + 1):
        strength = np.sin(np.pi * n * point) / n / (1 + (n * base / fingertip) ** 2)
        loss = 0.8 + n * base / 520 + (n * base / 1250) ** 2
        stiff = n * np.sqrt(1 + 3e-5 * n**2)
        alive = np.searchsorted(t, 14 / loss)
        # Swinging towards the top, the string is loud and dies fast. Along it, it is quiet, lingers and beats.
        for share, rate, detune in ((0.7, 2.0, 1.0), (0.3, 0.7, 1 + rng.uniform(0.0002, 0.0007))):
            wave[:alive] += share * strength * np.exp(-loss * rate * t[:alive]) * np.sin(stiff * detune * phase[:alive])
    touch = noise(rng, 0.05, 120, 2600) * strike(0.05, 0.0005, 0.005) * 0.05
    return fade(mix(seconds + _DAMPING, (0, wave), (0, touch)), 0.0015, _DAMPING) * force


def strum(rng: Rng, chord: Sequence[int], seconds: float, force: float = 1, gap: float = 0.012) -> Wave:
    """The strings one after another in the order given, all damped together."""
    plucks = [
        (n * gap, string(rng, pitch, max(0.02, seconds - n * gap), force * rng.uniform(0.85, 1)))
        for n, pitch in enumerate(chord)
    ]
    return mix(seconds + _DAMPING + 0.03, *plucks)


@cache
def _body_response() -> Wave:
    """The air, top and back resonances of the box, then the thicket of weaker ones above them."""
    rng = np.random.default_rng(7)
    low = [(101.0, 18.0, 0.6), (203.0, 16.0, 0.7), (258.0, 20.0, 0.5), (408.0, 18.0, 0.7), (530.0, 22.0, 0.4)]
    high = [(f * rng.uniform(0.97, 1.03), 38.0, rng.uniform(-0.4, 0.7)) for f in np.geomspace(620, 5200, 40)]
    t = clock(0.4)
    response = np.zeros_like(t)
    for centre, quality, gain in low + high:
        loss = np.pi * centre / quality
        response += gain * 2 * loss * t[1] * np.exp(-loss * t) * np.cos(2 * np.pi * centre * t)
    response[0] += 0.7
    return response


def body(strings: Wave, loop: bool = False) -> Wave:
    return convolve(strings, _body_response(), loop)


def bar(rng: Rng, pitch: int, force: float = 1, ring: float = 1) -> Wave:
    """A marimba bar, carved so that its overtones lie at four and ten times the note."""
    note = hertz(pitch)
    decay = ring * 0.24 * (440 / note) ** 0.6
    partials = [(note, 1.0, decay), (note * 3.99, 0.24 * force, decay / 4), (note * 9.9, 0.06 * force, decay / 12)]
    tone = modes(decay * 7, *(partial for partial in partials if partial[0] < 10000))
    mallet = noise(rng, 0.03, 400, 2200) * strike(0.03, 0.0004, 0.003) * 0.1
    return fade(mix(decay * 7, (0, tone), (0, mallet)), 0.0015, decay) * force


def claves(rng: Rng, pitch: int) -> Wave:
    """Strike two hardwood sticks together."""
    note = hertz(pitch)
    knock = noise(rng, 0.12, 600, 2400) * strike(0.12, 0.0004, 0.003) * 0.15
    return fade(modes(0.12, (note, 1, 0.02), (note * 2.4, 0.3, 0.008)) + knock, 0.0015, 0.04)


def maraca(rng: Rng) -> Wave:
    """Shake a gourd of seeds once."""
    seeds = noise(rng, 0.08, 2800, 5200) * strike(0.08, 0.004, 0.014)
    return fade(np.convolve(seeds, np.hanning(7) / 3, "same"), 0.002, 0.02)


def flute(rng: Rng, pitch: int, seconds: float, force: float = 1) -> Wave:
    """Blow a wooden flute, whose vibrato grows as the note is held."""
    t = clock(seconds + 0.06)
    vibrato = np.sin(2 * np.pi * rng.uniform(4.7, 5.3) * t) * np.clip(t * 1.6 - 0.3, 0, 1)
    phase = 2 * np.pi * hertz(pitch) * (t + np.cumsum(0.003 * vibrato) * t[1])
    tone = np.sin(phase) + (0.22 + 0.06 * vibrato) * np.sin(2 * phase) + 0.1 * np.sin(3 * phase)
    breath = (
        np.interp(t, t[::40], rng.normal(size=len(t[::40]))) * np.sin(2 * phase) * (0.02 + 0.08 * np.exp(-t / 0.05))
    )
    swell = 0.75 + 0.25 * np.sin(np.pi * t / t[-1]) + 0.05 * vibrato
    return fade((tone + breath) * swell, 0.05, 0.11) * force


def accordion(rng: Rng, pitch: int, seconds: float, force: float = 1) -> Wave:
    """Sound a pair of reeds, tuned a few cents apart so that they beat."""
    t = clock(seconds + 0.04)
    wave = np.zeros_like(t)
    for cents, share in ((-2.0, 1.0), (5.0, 0.55)):
        note = hertz(pitch) * 2 ** (cents / 1200)
        phase = 2 * np.pi * (note * t + rng.uniform())
        for n in range(1, int(6000 / note) + 1):
            strength = (1 if n % 2 else 0.65) / n**0.8 / (1 + (n * note / 2200) ** 2)
            wave += share * strength * np.sin(n * phase) * (1 - np.exp(-t / (0.008 + 0.004 * n)))
    return fade(wave * (0.8 + 0.2 * np.exp(-t / 0.15)), 0.012, 0.05) * force


def drum(rng: Rng, pitch: int) -> Wave:
    """Tap a small drum, such as a bongo, with a finger."""
    note = hertz(pitch)
    skin = modes(0.3, (note, 1, 0.05), (note * 1.59, 0.35, 0.025), (note * 2.14, 0.2, 0.015))
    return fade(skin + noise(rng, 0.3, 500, 2000) * strike(0.3, 0.0004, 0.004) * 0.15, 0.0015, 0.08)


def guiro(rng: Rng, seconds: float = 0.13) -> Wave:
    """Scrape a stick along the ridges of a gourd."""
    t = clock(seconds)
    ridges = (0.5 - 0.5 * np.cos(2 * np.pi * (70 * t + 150 * t**2))) ** 3
    return fade(np.convolve(noise(rng, seconds, 1400, 3000) * ridges, np.hanning(9) / 4, "same"), 0.01, 0.04)
