"""A slow waltz in D for two guitars: the tune, a middle in B minor, then the tune again in thirds.

A marimba joins it first, and then a flute and a maraca.
"""

from tools.sounds import band
from tools.sounds.band import Layers, Notes, pluck
from tools.sounds.dsp import Rng
from tools.sounds.instruments import flute, maraca, pitches, string, strum
from tools.sounds.score import Score

TUNE = """
D F#5,D5:1.5 E5,C#5:.5 D5,F#4:1 | D A4,F#4:2 D5,F#4:1 | D F#5,D5:1 G5,E5:.5 F#5,D5:.5 D5,F#4:1 | A7 E5,C#5:3 |
Em G5,E5:1.5 F#5,D5:.5 E5,G4:1 | A7 C#5,A4:2 E5,C#5:1 | A7 A5,C#5:1 G5,E5:1 E5,C#5:1 | D F#5,D5:3 |
D F#5,D5:1.5 G5,E5:.5 A5,F#5:1 | D7 A5,F#5:1 F#5,D5:1 C5,A4:1 | G B4,G4:1 D5,B4:1 G5,B4:1 | Gm G5,Bb4:2 D5,Bb4:1 |
D/A F#5,D5:1.5 E5,C#5:.5 D5,F#4:1 | A7 E5,G4:1.5 B4,G4:.5 C#5,A4:1 | D D5,F#4:5 | D
"""
MIDDLE = """
F#7 C#5:1.5 D5:.5 E5:1 | Bm D5:2 B4:1 | F#7 A#4:1 C#5:1 F#5:1 | Bm D5:3 |
E7 B4:1.5 C#5:.5 D5:1 | A C#5:1 E5:1 A5:1 | E7 G#5:1.5 F#5:.5 D5:1 | A7 C#5:3 |
G B4:1 D5:1 B5:1 | D A5:2 F#5:1 | Em G5:1 E5:1 B4:1 | D D5:1 F#5:2 |
G G5:1.5 F#5:.5 G5:1 | E7 E5:1 D5:1 B4:1 | A7 A4:1 C#5:1 E5:1 | A7 G5:3
"""
SCORE = Score([("D", part) for part in (TUNE, MIDDLE, TUNE)], beats=3, tempo=92, ease=0.16)
PART = 16  # bars
# The bass walks into the next phrase on the last two beats of these bars.
WALKS = {3: "G2 F#2", 7: "B2 C#3", 15: "B2 G2", 31: "B2 C#3", 35: "G2 F#2", 39: "B2 C#3"}


def _melody(rng: Rng) -> Notes:
    for note, force in SCORE.tune():
        is_in_thirds = note.start >= 2 * PART * SCORE.beats
        voices = {note.pitch: 0.88, note.second_voice: 0.55} if is_in_thirds else {note.pitch: 1}
        held = SCORE.span(note.start, note.length)
        for n, (pitch, share) in enumerate(voices.items()):
            yield note.start + 0.02 * (1 - n), string(rng, pitch, held, force * share * rng.uniform(0.93, 1.05), 0.003)


def _accompaniment(rng: Rng) -> Notes:
    alternate = False
    for bar in SCORE.bars[:-1]:
        root, fifth, *upper = bar.strings
        alternate = bar.number > 0 and SCORE.bars[bar.number - 1].chord == bar.chord and not alternate
        beat = SCORE.span(bar.start, 3) / 3
        held = beat if bar.number in WALKS else 3 * beat
        yield bar.start, pluck(rng, fifth if alternate else root, held, 0.55 * bar.swell)
        if bar.number in WALKS:
            for n, pitch in enumerate(pitches(WALKS[bar.number]), 1):
                yield bar.start + n, pluck(rng, pitch, beat, 0.48 * bar.swell)
        elif bar.number // PART == 1:
            for at, finger, beats in ((0.5, 0, 2), (1, 1, 1), (1.5, 2, 1.5), (2, 1, 1), (2.5, 0, 0.5)):
                yield bar.start + at, pluck(rng, upper[finger], beats * beat, rng.uniform(0.27, 0.33) * bar.swell)
        else:
            yield bar.start + 1, strum(rng, upper, beat * 0.85, 0.25 * bar.swell)
            yield bar.start + 2, strum(rng, upper, beat * 0.7, 0.2 * bar.swell)
    root, _, *upper = SCORE.bars[-1].strings
    yield SCORE.bars[-1].start, strum(rng, [root, *upper], 3, 0.33, 0.06)


def _flute(rng: Rng) -> Notes:
    for note, force in SCORE.tune():
        yield note.start, flute(rng, note.pitch, SCORE.span(note.start, note.length * 0.92), force)


def waltz(rng: Rng) -> Layers:
    """Play the waltz and its layers."""
    marimba = band.played(rng, SCORE, band.arpeggios(rng, SCORE, {0.5: 0, 1: 1, 1.5: 2, 2: 1, 2.5: 0}))
    shakes = band.played(rng, SCORE, band.beats(rng, SCORE, maraca, {1: 1, 1.5: 0.5, 2: 0.9}))
    second = band.balanced((1, band.played(rng, SCORE, _flute(rng))), (0.25, shakes))
    accompaniment = band.guitar(rng, SCORE, _accompaniment(rng))
    return band.layers(rng, accompaniment, band.guitar(rng, SCORE, _melody(rng)), marimba, second, 0.42)
