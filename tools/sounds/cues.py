"""The pitched cues and the fanfares, all in the waltz's D major."""

import numpy as np

from tools.sounds.cards import pat
from tools.sounds.dsp import Rng, Wave, clock, fade, mix, modes, reverberate, stage, strike
from tools.sounds.instruments import bar, body, claves, pitches, string, strum

# A run climbs from the tonic to the dominant, and `clear` brings it home.
SCALE = pitches("D4 E4 F#4 G4 A4 B4 C#5 D5 E5 F#5 G5 A5")
TONIC = pitches("D3 A3 D4 F#4 A4")
SUBDOMINANT = pitches("G2 D3 G3 B3 G4")
DOMINANT = pitches("A2 E3 G3 C#4 E4")

Parts = list[tuple[float, Wave]]


def bars(rng: Rng, names: str, start: float, gap: float, force: float = 0.7, ring: float = 1) -> Parts:
    """Strike the named bars of the marimba, one after another."""
    return [(start + n * gap, bar(rng, pitch, force, ring)) for n, pitch in enumerate(pitches(names))]


def roll(rng: Rng, names: str, start: float, seconds: float) -> Parts:
    """How a marimba holds a chord: the mallets take turns, dying away."""
    chord = pitches(names)
    times = np.arange(0, seconds, 0.058)
    return [
        (start + at + rng.uniform(0, 0.006), bar(rng, chord[n % len(chord)], 0.5 * (1 - 0.8 * at / seconds)))
        for n, at in enumerate(times)
    ]


def cue(rng: Rng, seconds: float, guitar: Parts, marimba: Parts) -> Wave:
    """Mix a short sound in mono, so that the game can pan it."""
    return fade(reverberate(rng, body(mix(seconds, *guitar)) + mix(seconds, *marimba), 0.25), 0, seconds * 0.45)


def fanfare(rng: Rng, seconds: float, guitar: Parts, marimba: Parts) -> Wave:
    """Mix a long sound in stereo."""
    return fade(stage(rng, 0.6 * body(mix(seconds, *guitar)), mix(seconds, *marimba), 0.4), 0, 0.8)


def run(rng: Rng, step: int) -> Wave:
    return cue(rng, 0.55, [(0, string(rng, SCALE[step - 1], 0.5, 0.75))], [])


def turn(rng: Rng) -> Wave:
    return cue(rng, 0.8, [], bars(rng, "A4", 0, 0, 0.4, 0.7) + bars(rng, "D5", 0.12, 0, 0.5))


def refuse(rng: Rng) -> Wave:
    """Two damped notes, falling: a shake of the head."""
    return cue(rng, 0.32, [], bars(rng, "E4 C#4", 0, 0.095, 0.8, 0.14))


def count(rng: Rng) -> Wave:
    return mix(0.06, *bars(rng, "D6", 0, 0, 1, 0.07))


def clear(rng: Rng) -> Wave:
    return cue(rng, 1.0, [(0, strum(rng, TONIC[2:], 0.9, 0.6, 0.03))], bars(rng, "D5 F#5 A5 D6", 0, 0.06, 0.55))


def load(rng: Rng) -> Wave:
    """A card put on someone else's pile: a sly step up from below, and its weight landing."""
    guitar = [(0, strum(rng, pitches("A#3 C#4"), 0.06, 0.8)), (0.13, strum(rng, pitches("B2 B3 D4"), 0.45))]
    return cue(rng, 0.7, guitar, [(0.13, pat(rng) * 0.15)])


def payoff(rng: Rng) -> Wave:
    marimba = bars(rng, "A5", 0, 0, 0.6, 0.7) + bars(rng, "D6 F#6", 0.085, 0.012, 0.55, 1.3)
    return cue(rng, 0.85, [(0.085, string(rng, TONIC[2], 0.7, 0.7))], marimba)


def rich(rng: Rng) -> Wave:
    return cue(rng, 1.0, [(0, strum(rng, TONIC, 0.9, 0.7, 0.022))], bars(rng, "F#5 A5 B5 A5", 0.06, 0.075, 0.5))


def block(rng: Rng) -> Wave:
    """Shut a door, with two knocks on wood and a chord that is stopped at once."""
    guitar: Parts = [(0.09, strum(rng, pitches("B2 F#3 B3"), 0.09, 0.9, 0.004))]
    knocks = [(0, claves(rng, 71) * 0.6), (0.09, claves(rng, 66) * 0.8)]
    return cue(rng, 0.42, guitar, knocks + bars(rng, "B3", 0.09, 0, 0.8, 0.2))


def overtrump(rng: Rng) -> Wave:
    """Answer one chord with a higher and harder one."""
    guitar = [
        (0, strum(rng, DOMINANT[1:], 0.07, 0.55, 0.005)),
        (0.12, strum(rng, pitches("B3 F#4 B4"), 0.45, 1, 0.005)),
    ]
    return cue(rng, 0.7, guitar, bars(rng, "E5", 0, 0, 0.5, 0.4) + bars(rng, "F#5 B5", 0.12, 0.006, 0.75))


def malilla_taken(rng: Rng) -> Wave:
    """Creep up by semitones, and pounce on the tonic."""
    guitar = [(n * 0.07, string(rng, pitch, 0.04, 0.7)) for n, pitch in enumerate(pitches("B2 C3 C#3"))]
    guitar.append((0.24, strum(rng, TONIC, 0.7, 0.95, 0.007)))
    marimba = bars(rng, "B4 C5 C#5", 0, 0.07, 0.5, 0.3) + bars(rng, "D5 A5", 0.24, 0.006, 0.7)
    return cue(rng, 1.05, guitar, marimba + bars(rng, "D6 F#6", 0.36, 0.07, 0.45, 1.4))


def trick(rng: Rng, step: int) -> Wave:
    """Land a trick, on one soft note if it is poor, and on more of the chord at each step."""
    tune = ("D4", "A4 D5", "A4 D5 F#5", "A4 D5 F#5 A5 D6")[step - 1]
    seconds = 0.1 + 0.22 * step
    guitar: Parts = [(0, strum(rng, TONIC[: 2 * step - 3], seconds - 0.2, 0.2 * step, 0.01))] if step > 1 else []
    return cue(rng, seconds, guitar, bars(rng, tune, 0, 0.055, 0.4 + 0.06 * step, 0.3 * step))


def chain_end(rng: Rng, step: int) -> Wave:
    """Close a chain with a flourish that is longer and higher at each step."""
    tune = ("F#5 A5 D6", "D5 F#5 A5 D6 F#6", "A4 D5 F#5 A5 B5 D6 E6 F#6 A6")[step - 1]
    top = 0.05 * (len(tune.split()) - 1)
    guitar = [(n * 0.1, strum(rng, DOMINANT, 0.06, 0.5 + 0.1 * n, 0.005)) for n in range(2 * step - 2)]
    guitar.append((top, strum(rng, TONIC[3 - step :], 0.3 * step + 0.1, 0.5 + 0.15 * step, 0.01)))
    shimmer = roll(rng, "D6 A5 F#6 A5", top + 0.08, 0.55) if step == 3 else []
    return cue(rng, 0.25 + 0.45 * step, guitar, bars(rng, tune, 0, 0.05, 0.6) + shimmer)


def win(rng: Rng) -> Wave:
    """A cadence in the lilt of a son, with the marimba in thirds."""
    beat = 0.14
    strokes = [(0, TONIC, 2), (2, TONIC[::-1], 1), (3, SUBDOMINANT, 2), (5, SUBDOMINANT[::-1], 1), (6, DOMINANT, 2.5)]
    guitar = [(at * beat, strum(rng, chord, held * beat - 0.04, 0.75)) for at, chord, held in strokes]
    guitar.append((9 * beat, strum(rng, TONIC, 1.9, 1, 0.02)))
    tune = bars(rng, "A4 D5 F#5 B5 G5 B5 A5 B5 C#6 D6", 0, beat)
    tune += bars(rng, "F#4 A4 D5 G5 D5 G5 E5 G5 A5 F#5", 0.006, beat, 0.45)
    return fanfare(rng, 3.2, guitar, tune + roll(rng, "A5 D6 F#5 D6", 9.5 * beat, 0.9))


def lose(rng: Rng) -> Wave:
    """A sigh that still ends in the major."""
    guitar = [
        (0, strum(rng, pitches("G2 G3 B3 D4 B4"), 0.55, 0.55, 0.03)),
        (0.55, strum(rng, pitches("G3 D4 Bb4"), 0.6, 0.5, 0.035)),
        (1.2, strum(rng, TONIC, 1.7, 0.5, 0.05)),
    ]
    return fanfare(rng, 3.0, guitar, [])


def capote(rng: Rng) -> Wave:
    """Every trick: a flourish of the cape, a scale swept up over rasgueado."""
    guitar = [(n * 0.1, strum(rng, DOMINANT[:: -1 if n % 2 else 1], 0.08, 0.45 + n * 0.06, 0.007)) for n in range(6)]
    guitar += [(0.66, strum(rng, TONIC, 0.15)), (0.96, strum(rng, TONIC, 1.7, 1, 0.016))]
    tune = bars(rng, "A4 B4 C#5 D5 E5 F#5 G5 A5 B5 C#6", 0, 0.062, 0.45, 0.6)
    tune += bars(rng, "F#5 D6", 0.66, 0.006) + bars(rng, "A5 F#6", 0.96, 0.006)
    return fanfare(rng, 2.8, guitar, tune + roll(rng, "D6 A5 F#6 A5", 1.03, 0.8))


def zapato(rng: Rng) -> Wave:
    """The shoe: heels drumming a zapateado, three against two, and a stamp to finish."""
    beat = 0.125
    heels = [(n * beat, pat(rng, 1.4) * (0.3 if n % 3 else 0.55)) for n in (0, 1, 2, 3, 4, 5, 6, 8, 10, 12)]
    strokes = [(0, TONIC), (3, TONIC), (6, SUBDOMINANT), (8, DOMINANT), (10, DOMINANT)]
    guitar = [(at * beat, strum(rng, chord, 0.17, 0.85, 0.008)) for at, chord in strokes]
    guitar.append((12 * beat, strum(rng, TONIC, 1.6, 1, 0.014)))
    tune = bars(rng, "F#5 F#5 G5 A5 F#5 A5", 0, beat) + bars(rng, "B5 A5 C#6 D6", 6 * beat, 2 * beat, 0.8)
    tune += bars(rng, "D5 D5 E5 F#5 D5 F#5", 0.006, beat, 0.45) + bars(rng, "G5 E5 E5 F#5", 6 * beat, 2 * beat, 0.5)
    return fanfare(rng, 3.2, guitar, heels + tune + roll(rng, "A5 D6 F#5 D6", 12.6 * beat, 0.7))


def tick(rng: Rng) -> Wave:
    """Mark one of a clock's last seconds, with a hard knock over a heartbeat."""
    knock = claves(rng, 81) + 0.6 * claves(rng, 88)
    heart = fade(modes(0.12, (147, 1, 0.035), (294, 0.6, 0.025)), 0.003, 0.04)
    return cue(rng, 0.3, [], [(0, knock), (0, 0.6 * heart), (0.13, 0.35 * heart), *bars(rng, "A5", 0, 0, 0.7, 0.3)])


def points(rng: Rng) -> Wave:
    """Clink like a coin, with two quick notes."""
    return cue(rng, 0.24, [], bars(rng, "A5", 0, 0, 0.6, 0.2) + bars(rng, "E6", 0.045, 0, 0.8, 0.55))


def seconds_added(rng: Rng) -> Wave:
    """Wind a clock with three rising clicks, and ring it."""
    winding = [(n * 0.04, claves(rng, pitch) * 0.4) for n, pitch in enumerate(pitches("D5 F#5 A5"))]
    return cue(rng, 0.5, [], winding + bars(rng, "B5", 0.13, 0, 0.6, 0.9))


def multiplier(rng: Rng, step: int) -> Wave:
    """Leap to a note that is one higher in the scale at each step."""
    note = SCALE[step - 1] + 12
    marimba = [(0, bar(rng, note - 12, 0.45, 0.4)), (0.05, bar(rng, note, 0.6 + step * 0.04, 0.8))]
    return cue(rng, 0.36, [(0.05, string(rng, note - 12, 0.25, 0.8))], marimba)


def drop(rng: Rng) -> Wave:
    """Tumble down the marimba."""
    return cue(rng, 0.55, [(0.2, string(rng, 45, 0.2, 0.6))], bars(rng, "A5 F5 D5 Bb4 G#4", 0, 0.05, 0.6, 0.35))


def life(rng: Rng) -> Wave:
    """Fall by a semitone on to a heavy minor chord."""
    guitar = [(0, strum(rng, pitches("Eb3 Bb3 G4"), 0.16, 0.9)), (0.22, strum(rng, pitches("D2 D3 A3 F4"), 0.7))]
    return cue(rng, 0.9, guitar, bars(rng, "Bb4 A4", 0, 0.22, 0.7))


def treat(rng: Rng) -> Wave:
    """Roll a sweet chord upward."""
    guitar: Parts = [(0, strum(rng, pitches("G3 D4 B4"), 0.55, 0.55, 0.03))]
    return cue(rng, 0.7, guitar, bars(rng, "B4 D5 G5 A5 B5", 0, 0.045, 0.5, 0.8))


def round_begins(rng: Rng) -> Wave:
    """Count the players in, with three strokes and a chord."""
    guitar = [(n * 0.11, strum(rng, DOMINANT[:: -1 if n % 2 else 1], 0.06, 0.6, 0.006)) for n in range(3)]
    guitar.append((0.33, strum(rng, TONIC, 0.6, 0.9, 0.008)))
    return cue(rng, 0.9, guitar, bars(rng, "A4 C#5 E5", 0, 0.11, 0.6, 0.5) + bars(rng, "D5 A5", 0.33, 0.006))


def star(rng: Rng) -> Wave:
    """Twinkle at the top of the marimba."""
    return cue(rng, 0.75, [], bars(rng, "D6 A6", 0, 0.06, 0.55, 1.2) + bars(rng, "F#6 D7", 0.12, 0.06, 0.4, 2.2))


def talk(rng: Rng) -> Wave:
    """Pop a bubble, whose pitch rises as it bursts."""
    t = clock(0.09)
    return np.asarray(np.sin(2 * np.pi * (380 * t + 2600 * t**2)) * strike(0.09, 0.003, 0.014))


def time_up(rng: Rng) -> Wave:
    """Ring an alarm clock, and stop it with a low chord."""
    bell = [(n * 0.05, bar(rng, 81 + n % 2, 0.75, 0.5)) for n in range(12)]
    guitar = [(0.66, strum(rng, pitches("D2 A2 D3 A3 F4"), 1.2, 1, 0.01))]
    return fanfare(rng, 2.0, guitar, bell + bars(rng, "D4 D5", 0.66, 0.006, 0.8))


def high_score(rng: Rng) -> Wave:
    """Climb through three major chords to the tonic, and roll on it."""
    beat = 0.085
    chords = (pitches("Bb2 F3 Bb3 D4 F4"), pitches("C3 G3 C4 E4 G4"))
    guitar: Parts = [(0, strum(rng, TONIC, 0.42, 0.8))]
    guitar += [((n + 1) * 6 * beat, strum(rng, chord, 0.42, 0.85)) for n, chord in enumerate(chords)]
    guitar.append((18 * beat, strum(rng, TONIC, 1.7, 1, 0.018)))
    tune = bars(rng, "D4 F#4 A4 D5 F#5 A5 F4 Bb4 D5 F5 Bb5 D6 G4 C5 E5 G5 C6 E6", 0, beat, 0.65, 0.7)
    tune += bars(rng, "A5 D6 F#6", 18 * beat, 0.006)
    return fanfare(rng, 3.4, guitar, tune + roll(rng, "D6 A5 F#6 A5", 19 * beat, 1.0))
