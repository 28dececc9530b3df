"""A danzón in G for a marimba and a guitar: the paseo, a song in E minor, the paseo again, and a montuno.

A güiro, timbales and claves join it first, and then a second marimba and a flute.
"""

from functools import partial

from tools.sounds import band
from tools.sounds.band import Layers, Notes, Pattern
from tools.sounds.dsp import Rng
from tools.sounds.instruments import claves, drum, guiro
from tools.sounds.score import Score

PASEO = """
G D5:1 B4:.5 D5:1 G5:.5 B5:1 | G A5:1 G5:1 D5:2 | D7 C5:1 A4:.5 C5:1 F#5:.5 A5:1 | D7 G5:1 F#5:1 D5:2 |
C E5:1 C5:.5 E5:1 G5:.5 C6:1 | G B5:1 G5:1 D5:1 B4:1 | D7 A4:1 C5:.5 E5:1 D5:.5 F#5:1 | G G5:2 r:2
"""
SONG = """
Em B4:3 E5:1 | Em G5:1.5 F#5:.5 E5:2 | B7 F#5:3 D#5:1 | B7 B4:4 |
B7 A4:1 B4:.5 D#5:1 F#5:.5 A5:1 | B7 A5:1.5 G5:.5 F#5:2 | Em G5:1.5 F#5:.5 E5:1 B4:1 | Em E5:4 |
E7 E5:1 G#5:1 B5:1.5 G#5:.5 | Am A5:3 E5:1 | D7 D5:1 F#5:1 A5:1.5 F#5:.5 | G G5:3 D5:1 |
C E5:1 G5:.5 E5:1 D5:.5 C5:1 | G B4:1 D5:1 G5:2 | A7 G5:1 E5:.5 C#5:1 E5:.5 A5:1 | D7 F#5:2 D5:1 r:1
"""
MONTUNO = """
G r:.5 B5:1 B5:.5 A5:.5 G5:1 D5:.5 | C E5:1.5 G5:1.5 E5:1 | D7 r:.5 A5:1 A5:.5 G5:.5 F#5:1 D5:.5 |
G B4:1.5 D5:1.5 G5:1 | G7 r:.5 B5:1 B5:.5 A5:.5 G5:1 F5:.5 | C E5:1.5 G5:1.5 C6:1 |
D7 A5:1 F#5:.5 D5:1 E5:.5 F#5:1 | G G5:4
"""
SCORE = Score([("G", part) for part in (PASEO, SONG, PASEO, MONTUNO, MONTUNO)], beats=4, tempo=118)

BASS: Pattern = {0: (1.4, 0.62), 1.5: (1.3, 0.48), 3: (0.9, 0.5)}
# A danzón's rhythm takes two bars: the five strokes of the cinquillo, and four even ones.
CINQUILLO = {0: 1, 1: 0.7, 1.5: 1, 2.5: 0.7, 3: 0.9}
EVEN: dict[float, float] = {0: 1, 1: 0.7, 2: 0.9, 3: 0.7}


def _marimba(rng: Rng, is_second: bool) -> Notes:
    for note, force in SCORE.tune():
        yield from band.rolled(
            rng, SCORE, note.start, note.length, note.second_voice if is_second else note.pitch, force
        )


def danzon(rng: Rng) -> Layers:
    """Play the danzón and its layers."""
    strums = [{beat: (0.4, 0.24 * force) for beat, force in rhythm.items()} for rhythm in (CINQUILLO, EVEN)]
    accompaniment = band.guitar(rng, SCORE, band.bass(rng, SCORE, BASS, (0, 1, 0)), band.chords(rng, SCORE, *strums))
    percussion = band.played(
        rng,
        SCORE,
        band.beats(rng, SCORE, guiro, CINQUILLO, EVEN),
        band.beats(rng, SCORE, partial(drum, pitch=55), {0: 1, 3: 0.8}, {0: 0.8, 3: 1.1}),
        band.beats(rng, SCORE, partial(drum, pitch=62), {1.5: 0.8, 2.5: 0.5}, {2: 0.7, 3.5: 0.5}),
        band.beats(rng, SCORE, partial(claves, pitch=86), {0: 0.5, 1.5: 0.6, 3: 0.6}, {1: 0.6, 2: 0.6}),
    )
    voices = band.balanced(
        (1, band.played(rng, SCORE, _marimba(rng, is_second=True))),
        (0.9, band.played(rng, SCORE, band.flute_line(rng, SCORE, 71))),
    )
    tune = band.played(rng, SCORE, _marimba(rng, is_second=False))
    return band.layers(rng, accompaniment, tune, percussion, voices, 0.34)
