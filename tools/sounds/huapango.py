"""The arcade's music: a huapango in D for marimba and guitars, at three levels of tension.

Every level has the same 32 bars, so that the game can pass from one to another at the same place in the tune.
"""

from collections.abc import Iterator

import numpy as np

from tools.sounds.cards import pat
from tools.sounds.dsp import Rng, Wave, looped, stage
from tools.sounds.instruments import bar, body, claves, maraca, pitches, string, strum
from tools.sounds.score import CHORDS, chord_note_below

QUAVERS = {1: 0.19, 2: 0.165, 3: 0.14}  # seconds, by level
LEAD_IN = 0.2  # quavers: the loop joins just before the first stroke

# Each bar is a chord and six quavers, where a dash holds the note before. Bars swing between two beats and three.
TUNE = """
D A4 D5 F#5 A5 - F#5 | G G5 - B5 - G5 - | A7 E5 F#5 G5 A5 - G5 | D F#5 - D5 - A4 - |
D A4 D5 F#5 A5 - D6 | G B5 - G5 - B5 - | A7 A5 G5 E5 C#5 - E5 | D D5 - - - - - |
D F#5 F#5 F#5 F#5 G5 A5 | Em B5 - G5 - E5 - | A7 E5 E5 E5 E5 F#5 G5 | D A5 - F#5 - D5 - |
G B4 D5 G5 B5 - A5 | D A5 - F#5 - D5 - | A7 G5 F#5 E5 A5 - C#5 | D D5 - - - C#5 - |
Bm B4 F#5 B5 B5 A5 B5 | A C#6 - A5 - E5 - | G D5 G5 G5 G5 F#5 G5 | F#7 F#5 - C#5 - A#4 - |
Bm B4 D5 F#5 B5 - D6 | A C#6 - B5 - A5 - | G B5 A5 G5 D5 - G5 | F#7 F#5 - - - - - |
Em G5 G5 G5 E5 G5 B5 | Bm F#5 - D5 - B4 - | F#7 E5 E5 E5 C#5 E5 F#5 | Bm D5 - F#5 - B5 - |
G G5 A5 B5 D6 - B5 | E7 G#5 - B5 - E5 - | A7 A5 A5 A5 G5 G5 G5 | A7 E5 - C#5 - B4 -
"""
BARS = [measure.split() for measure in TUNE.split("|")]

# The force of each stroke in a bar. The hand slaps the strings still on the third quaver and the sixth.
STROKES: dict[int, dict[float, float]] = {
    1: {0: 0.3, 2: 0.36, 3: 0.3, 5: 0.36},
    2: {0: 0.34, 1: 0.22, 2: 0.42, 3: 0.34, 4: 0.22, 5: 0.42},
    3: {0: 0.4, 1: 0.26, 1.5: 0.22, 2: 0.48, 3: 0.4, 4: 0.26, 4.5: 0.22, 5: 0.48},
}

Notes = Iterator[tuple[float, Wave]]
"""Each note has its time in quavers."""


def _marimba(rng: Rng, level: int) -> Notes:
    for number, (chord, *notes) in enumerate(BARS):
        pitch = 0
        for quaver, note in enumerate(notes):
            at = number * 6 + quaver
            force = rng.uniform(0.92, 1.05) * (0.7 if quaver == 0 else 0.6)
            if note != "-":
                (pitch,) = pitches(note)
                yield at, bar(rng, pitch, force)
                if level >= 2:
                    yield at + 0.03, bar(rng, chord_note_below(pitch, chord), force * 0.6, 0.8)
            elif level == 3:
                yield at - 0.5, bar(rng, chord_note_below(pitch, chord), force * 0.45, 0.6)
                yield at, bar(rng, pitch, force * 0.55, 0.6)
                yield at + 0.5, bar(rng, chord_note_below(pitch, chord), force * 0.4, 0.6)


def _guitars(rng: Rng, level: int) -> Notes:
    quaver = QUAVERS[level]
    for number, (chord, *_) in enumerate(BARS):
        root, fifth, *upper = pitches(CHORDS[chord])
        bass = {0: root, 4: fifth} if level == 1 and number % 2 == 0 else {0: root, 2: upper[0], 4: fifth}
        for at, pitch in bass.items():
            yield number * 6 + at, string(rng, pitch, 1.7 * quaver, 0.6 if at else 0.8)
        for stroke, (beat, force) in enumerate(STROKES[level].items()):
            held = 0.03 if beat in (2, 5) else 0.7 * quaver
            yield number * 6 + beat, strum(rng, upper[:: -1 if stroke % 2 else 1], held, force, 0.006)


def _percussion(rng: Rng, level: int) -> Notes:
    for at in range(6 * len(BARS)):
        if level >= 2 or at % 3 == 2:
            yield at, maraca(rng) * (0.045 if at % 3 == 2 else 0.025)
        if level >= 2 and at % 12 in (0, 3, 6, 8, 10):
            yield at, pat(rng, 1.6) * 0.16
        if level == 3:
            yield at + 0.5, maraca(rng) * 0.018
            if at % 2 == 0:
                yield at, claves(rng, 86) * 0.14


def huapango(rng: Rng, level: int) -> Wave:
    quaver = QUAVERS[level]

    def played(notes: Notes) -> Wave:
        timed = [
            ((at + LEAD_IN) * quaver + float(np.clip(rng.normal(0, 0.003), -0.01, 0.01)), wave) for at, wave in notes
        ]
        return looped(6 * len(BARS) * quaver, *timed)

    rhythm = 0.7 * body(played(_guitars(rng, level)), loop=True) + played(_percussion(rng, level))
    return stage(rng, rhythm, 0.6 * played(_marimba(rng, level)), 0.28, loop=True)
