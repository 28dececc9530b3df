"""A polka norteña for an accordion and a bajo sexto, in A with a trio in D.

The accordion's second voice and a wood block join it first, and then a marimba and drums.
"""

from functools import partial

from tools.sounds import band
from tools.sounds.band import Layers, Notes, Pattern
from tools.sounds.dsp import Rng
from tools.sounds.instruments import accordion, claves, drum, maraca
from tools.sounds.score import Score

# The beats here are quavers.
TUNE = """
A E5:.5 D5:.5 C#5:1 E5:1 A5:1 | A E5:2 C#5:2 | A C#5:.5 D5:.5 E5:1 F#5:1 E5:1 | E7 D5:2 B4:2 |
E7 D5:.5 C#5:.5 B4:1 D5:1 G#5:1 | E7 D5:2 B4:2 | E7 B4:.5 C#5:.5 D5:1 F#5:1 E5:1 | A C#5:3 r:1 |
A E5:.5 D5:.5 C#5:1 E5:1 A5:1 | A E5:2 C#5:2 | A7 C#5:.5 D5:.5 E5:1 G5:1 E5:1 | D F#5:3 r:1 |
D F#5:1 A5:1 F#5:1 D5:1 | A E5:1 A5:1 E5:1 C#5:1 | E7 D5:.5 C#5:.5 B4:1 E5:1 G#4:1 | A A4:3 r:1
"""
TRIO = """
D A4:2 D5:1 E5:1 | D F#5:3 E5:.5 D5:.5 | D F#5:1 r:1 F#5:1 G5:1 | A7 E5:4 |
A7 A4:2 C#5:1 E5:1 | A7 G5:3 F#5:.5 E5:.5 | A7 G5:1 r:1 G5:1 A5:1 | D F#5:4 |
D A4:2 D5:1 E5:1 | D F#5:3 E5:.5 D5:.5 | D7 F#5:1 r:1 F#5:1 A5:1 | G G5:4 |
G G5:1 D5:1 B4:1 D5:1 | D F#5:1 D5:1 A4:1 D5:1 | A7 E5:.5 F#5:.5 G5:1 E5:1 C#5:1 | D D5:3 r:1
"""
SCORE = Score([("A", TUNE), ("A", TUNE), ("D", TRIO), ("D", TRIO), ("A", TUNE)], beats=4, tempo=204)

BASS: Pattern = {0: (1.1, 0.65), 2: (1.1, 0.55)}
STRUMS: Pattern = {1: (0.4, 0.32), 3: (0.4, 0.3)}


def _accordion(rng: Rng, is_second: bool) -> Notes:
    """Play the tune with its quavers short. When a part is repeated, each long note has a grace note from below."""
    for note, force in SCORE.tune():
        pitch = note.second_voice if is_second else note.pitch
        is_repeat = note.start // (16 * SCORE.beats) % 2 == 1
        if is_repeat and note.length >= 3 and not is_second:
            yield note.start - 0.22, accordion(rng, pitch - 1, 0.03, force * 0.6)
        held = note.length * (0.62 if note.length == 1 else 0.88)
        yield note.start, accordion(rng, pitch, SCORE.span(note.start, held), force)


def polka(rng: Rng) -> Layers:
    """Play the polka and its layers."""
    accompaniment = band.guitar(rng, SCORE, band.bass(rng, SCORE, BASS, (0, 1)), band.chords(rng, SCORE, STRUMS))
    block = band.beats(rng, SCORE, partial(claves, pitch=81), {1: 1, 3: 1}, {1: 1, 2.5: 0.5, 3: 1})
    first = band.balanced(
        (1, band.played(rng, SCORE, _accordion(rng, is_second=True))), (0.35, band.played(rng, SCORE, block))
    )
    drums = band.played(
        rng,
        SCORE,
        band.beats(rng, SCORE, partial(drum, pitch=45), {0: 1, 2: 0.8}),
        band.beats(rng, SCORE, maraca, {1: 0.4, 1.5: 0.2, 3: 0.4, 3.5: 0.2}),
    )
    ripples = band.played(rng, SCORE, band.arpeggios(rng, SCORE, {0: 0, 1: 2, 1.5: 1, 2: 0, 3: 2, 3.5: 1}))
    tune = band.played(rng, SCORE, _accordion(rng, is_second=False))
    return band.layers(rng, accompaniment, tune, first, band.balanced((1, ripples), (0.7, drums)), 0.3)
