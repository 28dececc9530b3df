"""The music: a slow waltz in D for two guitars. The tune, a middle in B minor, then the tune again in thirds."""

from collections.abc import Iterator

import numpy as np

from tools.sounds.dsp import Rng, Wave, looped, stage
from tools.sounds.instruments import body, pitches, string, strum

BEAT = 60 / 92

# The root, the bass note that alternates with it, and the three upper strings.
CHORDS = {
    "D": "D3 A2 A3 D4 F#4",
    "D/A": "A2 A2 A3 D4 F#4",
    "D7": "D3 A2 A3 C4 F#4",
    "E7": "E2 B2 G#3 D4 E4",
    "Em": "E2 B2 G3 B3 E4",
    "F#7": "F#2 C#3 A#3 C#4 E4",
    "G": "G2 D3 G3 B3 D4",
    "Gm": "G2 D3 G3 Bb3 D4",
    "A": "A2 E3 A3 C#4 E4",
    "A7": "A2 E3 G3 C#4 E4",
    "Bm": "B2 F#2 F#3 B3 D4",
}

# Each bar is a chord and its notes. A note is the tune's pitch, perhaps a second voice, and the beats they last.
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
BARS = [bar.split() for part in (TUNE, MIDDLE, TUNE) for bar in part.split("|")]
SECTION = 16
# The bass walks into the next phrase on the last two beats of these bars.
WALKS = {3: "G2 F#2", 7: "B2 C#3", 15: "B2 G2", 31: "B2 C#3", 35: "G2 F#2", 39: "B2 C#3"}
LEAD_IN = 0.06  # the loop joins in the hush before the first note

Notes = Iterator[tuple[float, Wave]]


def _time(beat: float) -> float:
    """When a beat falls: the players ease off at the end of each phrase, and more at the end of a section."""
    beats = np.arange(len(BARS) * 3 + 1)
    lengths = 1 + 0.05 * (beats % 12 / 11) ** 3 + 0.16 * np.clip((beats % (SECTION * 3) - 40) / 7, 0, 1)
    return LEAD_IN + BEAT * float(np.interp(beat, beats, np.cumsum(lengths) - lengths[0]))


def _swell(bar: int) -> float:
    return float(0.88 + 0.14 * np.sin(np.pi * (bar % 8) / 7))


def _melody(rng: Rng) -> Notes:
    for bar, (_, *notes) in enumerate(BARS):
        beat = bar * 3.0
        for note in notes:
            names, length = note.split(":")
            voices = pitches(names.replace(",", " "))[: 2 if bar >= 2 * SECTION else 1]
            held = _time(beat + float(length)) - _time(beat)
            force = _swell(bar) * (0.8 if beat % 3 == 0 else 0.68) * rng.uniform(0.93, 1.05)
            at = _time(beat) + rng.normal(0.012, 0.006)
            for voice, pitch in enumerate(voices):
                share = 1 if len(voices) == 1 else (0.88, 0.55)[voice]
                yield at - 0.014 * voice, string(rng, pitch, held, force * share, vibrato=0.003)
            beat += float(length)


def _accompaniment(rng: Rng) -> Notes:
    alternate = False
    for bar, (name, *_) in enumerate(BARS):
        root, fifth, *upper = pitches(CHORDS[name])
        alternate = bar > 0 and BARS[bar - 1][0] == name and not alternate
        start, force = bar * 3, _swell(bar)
        at = [_time(start + half / 2) + rng.normal(0, 0.005) for half in range(7)]
        if bar == len(BARS) - 1:
            yield at[0], strum(rng, [root, *upper], at[6] - at[0] - 0.1, 0.33, 0.06)
            continue
        yield at[0], string(rng, fifth if alternate else root, at[2 if bar in WALKS else 6] - at[0], 0.55 * force)
        if bar in WALKS:
            for half, pitch in zip((2, 4), pitches(WALKS[bar]), strict=True):
                yield at[half], string(rng, pitch, at[half + 2] - at[half], 0.48 * force)
        elif bar // SECTION == 1:
            for half, finger, until in ((1, 0, 5), (2, 1, 4), (3, 2, 6), (4, 1, 6), (5, 0, 6)):
                yield at[half], string(rng, upper[finger], at[until] - at[half], rng.uniform(0.27, 0.33) * force)
        else:
            yield at[2], strum(rng, upper, BEAT * 0.85, 0.25 * force)
            yield at[4], strum(rng, upper, BEAT * 0.7, 0.2 * force)


def _looped(notes: Notes) -> Wave:
    seconds = round(_time(len(BARS) * 3), 1)
    return body(looped(seconds, *notes), loop=True)


def waltz(rng: Rng) -> Wave:
    return stage(rng, 0.62 * _looped(_accompaniment(rng)), _looped(_melody(rng)), 0.42, loop=True)
