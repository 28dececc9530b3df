"""A bolero for a requinto and a guitar, in B minor with a middle in D.

Maracas, bongos and claves join it first, and then a second requinto and a flute.
"""

from functools import partial

from tools.sounds import band
from tools.sounds.band import Layers, Notes, Pattern
from tools.sounds.dsp import Rng
from tools.sounds.instruments import claves, drum, maraca, string
from tools.sounds.score import Score

OPENING = """
Bm r:.5 F#4:.5 B4:.5 C#5:.5 D5:1.5 C#5:.5 | Bm B4:1 F#5:3 | B7 r:.5 F#5:.5 G5:.5 F#5:.5 D#5:1 B4:1 |
Em G5:1.5 F#5:.5 E5:2 |
"""
QUESTION = f"""{OPENING}
A7 r:.5 E5:.5 F#5:.5 G5:.5 A5:1.5 G5:.5 | D F#5:1.5 E5:.5 D5:2 | Em r:.5 B4:.5 E5:.5 F#5:.5 G5:1 E5:1 | F#7 D5:1 C#5:3
"""
ANSWER = f"""{OPENING}
Em r:.5 E5:.5 G5:.5 A5:.5 B5:1.5 G5:.5 | Bm F#5:1.5 D5:.5 B4:2 | F#7 r:.5 C#5:.5 E5:.5 D5:.5 C#5:1 A#4:1 | Bm B4:4
"""
MIDDLE = """
A7 r:1 A4:1 C#5:1 E5:1 | D F#5:3 A5:1 | Em G5:1.5 F#5:.5 E5:1 B4:1 | A7 E5:3 r:1 |
Em r:.5 G5:.5 G5:.5 A5:.5 B5:1 G5:1 | A7 A5:1.5 G5:.5 E5:1 G5:1 | D F#5:4 | D7 r:.5 D5:.5 F#5:.5 A5:.5 C6:1 A5:1 |
G B5:3 G5:1 | Gm Bb5:1.5 A5:.5 G5:2 | D A5:1.5 F#5:.5 D5:1 F#5:1 | B7 F#5:2 D#5:2 |
Em r:.5 E5:.5 F#5:.5 G5:.5 B5:1 G5:1 | A7 E5:1.5 F#5:.5 G5:1 C#5:1 | D D5:4 | F#7 r:.5 F#5:.5 E5:.5 D5:.5 C#5:1 A#4:1
"""
SCORE = Score([("D", part) for part in (QUESTION, ANSWER, MIDDLE, ANSWER)], beats=4, tempo=98)

BASS: Pattern = {0: (1.9, 0.6), 2: (0.9, 0.45), 3: (0.9, 0.5)}
STRUMS: Pattern = {
    0.5: (0.2, 0.2),
    0.75: (0.2, 0.14),
    1: (0.45, 0.24),
    1.5: (0.8, 0.2),
    2.5: (0.4, 0.2),
    3.5: (0.4, 0.2),
}


def _requinto(rng: Rng, is_second: bool) -> Notes:
    for note, force in SCORE.tune():
        pitch = note.second_voice if is_second else note.pitch
        yield note.start, string(rng, pitch, SCORE.span(note.start, note.length), force * 1.2, vibrato=0.005)


def bolero(rng: Rng) -> Layers:
    """Play the bolero and its layers."""
    accompaniment = band.guitar(rng, SCORE, band.bass(rng, SCORE, BASS, (0, 1, 0)), band.chords(rng, SCORE, STRUMS))
    percussion = band.played(
        rng,
        SCORE,
        band.beats(rng, SCORE, maraca, {0.75: 0.15} | {half / 2: 0.2 if half % 2 else 0.3 for half in range(8)}),
        band.beats(rng, SCORE, partial(drum, pitch=69), {0: 0.6, 0.5: 0.25, 1: 0.45, 1.5: 0.25, 2: 0.6, 2.5: 0.25}),
        band.beats(rng, SCORE, partial(drum, pitch=62), {3: 0.7, 3.5: 0.35}),
        band.beats(rng, SCORE, partial(claves, pitch=90), {0: 0.4, 1.5: 0.4, 3: 0.4}, {1: 0.4, 2: 0.4}),
    )
    voices = band.balanced(
        (1, band.guitar(rng, SCORE, _requinto(rng, is_second=True))),
        (0.8, band.played(rng, SCORE, band.flute_line(rng, SCORE, 62))),
    )
    tune = band.guitar(rng, SCORE, _requinto(rng, is_second=False))
    return band.layers(rng, accompaniment, tune, percussion, voices, 0.38)
