"""Scramble's own sounds, and its music: a galop in D for accordion, bass and drums, at a run and at a sprint.

Both speeds have the same 32 bars, so that the game can pass from one to the other at the same place in the tune.
"""

from collections.abc import Iterator

import numpy as np

from tools.sounds.band import Notes, balanced, pluck
from tools.sounds.cards import pat
from tools.sounds.cues import DOMINANT, SUBDOMINANT, TONIC, bars, cue, fanfare, roll
from tools.sounds.dsp import Rng, Wave, looped, stage
from tools.sounds.instruments import accordion, bar, body, claves, drum, maraca, pitches, strum
from tools.sounds.score import CHORDS, chord_note_below

QUAVERS = (0.17, 0.145)  # seconds, at a run and at a sprint
LEAD_IN = 0.2  # quavers: the loop joins just before the first stroke

# Each bar is a chord and eight semiquavers, where a dash holds the note before and a dot is a rest.
_CALL = """
D A4 . D5 D5 F#5 . A5 . | D G5 F#5 E5 F#5 D5 - A4 . | A7 A4 . C#5 C#5 E5 . G5 . | A7 F#5 E5 D5 E5 C#5 - A4 . |
D A4 . D5 D5 F#5 . A5 . | G B5 A5 G5 A5 B5 - G5 . |
"""
_CHASE = """
G B4 D5 G5 . B4 D5 G5 . | D A4 D5 F#5 . A4 D5 F#5 . | A7 G5 . G5 G5 E5 . C#5 . | D D5 E5 F#5 G5 A5 - - . |
G B5 . B5 B5 G5 . D5 . | D A5 . A5 A5 F#5 . D5 . |
"""
TUNE = f"""{_CALL} E7 E5 F#5 G#5 A5 B5 . G#5 . | A7 A5 - - . A4 B4 C#5 . |
{_CALL} A7 A5 G5 F#5 E5 A4 . C#5 . | D D5 - - . D5 . D5 . |
{_CHASE} E7 E5 . G#5 . B5 . D5 . | A7 C#5 D5 E5 F#5 G5 - - . |
{_CHASE} A7 G5 F#5 E5 D5 C#5 . E5 . | D D5 - - . D5 . . ."""
BARS = [measure.split() for measure in TUNE.split("|")]


def _tune() -> Iterator[tuple[float, int, float, str]]:
    """Yield each note's start and length in quavers, with its pitch between them, and its chord."""
    for number, (chord, *notes) in enumerate(BARS):
        for at, note in enumerate(notes):
            if note not in "-.":
                held = next((i for i, later in enumerate(notes[at + 1 :]) if later != "-"), 0)
                yield 4 * number + at / 2, pitches(note)[0], (1 + held) / 2, chord


def _rhythm(rng: Rng, quaver: float) -> Notes:
    for number, (chord, *_) in enumerate(BARS):
        root, fifth, *upper = pitches(CHORDS[chord])
        for beat, pitch in ((0, root), (2, fifth)):
            yield 4 * number + beat, pluck(rng, pitch, 1.2 * quaver, 0.7)
            for n, note in enumerate(upper):
                yield 4 * number + beat + 1 + 0.03 * n, pluck(rng, note, 0.5 * quaver, 0.33)


def _drums(rng: Rng, is_sprint: bool) -> Notes:
    """Play the hoofbeats: a low drum on the beat, and a block on the two semiquavers that lead to it."""
    for at in range(0, 4 * len(BARS), 2):
        yield at, drum(rng, 45)
        yield at + 1, maraca(rng) * 0.4
        yield at + 1, claves(rng, 79) * 0.35
        yield at + 1.5, claves(rng, 76) * 0.28
        if is_sprint or at % 32 >= 28:
            yield at + 0.5, drum(rng, 57) * 0.5
            yield at + 1.5, drum(rng, 52) * 0.6


def galop(rng: Rng, is_sprint: bool) -> Wave:
    """Play the loop. At a sprint a second voice and a marimba join the tune."""
    quaver = QUAVERS[is_sprint]

    def played(notes: Notes) -> Wave:
        timed = [((at + LEAD_IN) * quaver + float(np.clip(rng.normal(0, 0.003), -0.01, 0.01)), w) for at, w in notes]
        return looped(4 * len(BARS) * quaver, *timed)

    voices = [
        (1.0, played((at, accordion(rng, pitch, 0.8 * length * quaver, 0.7)) for at, pitch, length, _ in _tune()))
    ]
    if is_sprint:
        second = ((at, bar(rng, chord_note_below(pitch, chord), 0.6, 0.6)) for at, pitch, _, chord in _tune())
        voices.append((0.7, played(second)))
    rhythm = balanced((0.8, body(played(_rhythm(rng, quaver)), loop=True)), (0.55, played(_drums(rng, is_sprint))))
    return stage(rng, rhythm, balanced(*voices), 0.25, loop=True)


def race_count(rng: Rng) -> Wave:
    """Beat one figure of the count, on the dominant, so that the start answers it."""
    return cue(
        rng,
        0.5,
        [(0, strum(rng, DOMINANT[:3], 0.1, 0.8, 0.004))],
        [*bars(rng, "A4", 0, 0, 0.9, 0.6), (0, drum(rng, 45))],
    )


def race_go(rng: Rng) -> Wave:
    reeds = [(0, accordion(rng, pitch, 0.5, 0.3)) for pitch in pitches("D5 F#5 A5")]
    return cue(
        rng,
        0.95,
        [(0, strum(rng, TONIC, 0.8, 1, 0.005))],
        [*reeds, *bars(rng, "D5 A5 D6", 0, 0.04), (0, drum(rng, 45))],
    )


def beaten(rng: Rng) -> Wave:
    """Bump into someone: a knock, and the reeds' sour step down."""
    reeds = [(0.03, accordion(rng, pitches("G#4")[0], 0.07, 0.5)), (0.15, accordion(rng, pitches("F4")[0], 0.16, 0.5))]
    return cue(rng, 0.5, [], [(0, claves(rng, 68) * 0.7), (0, pat(rng) * 0.2), *reeds])


def rest(rng: Rng) -> Wave:
    """Sit down, on two soft notes that fall."""
    return cue(rng, 0.4, [], [(0, pat(rng, 0.6) * 0.1), *bars(rng, "A4 D4", 0, 0.08, 0.5, 0.4)])


def rest_over(rng: Rng) -> Wave:
    return cue(rng, 0.4, [], bars(rng, "D5 A5", 0, 0.06, 0.6, 0.5))


def last_card(rng: Rng) -> Wave:
    """Raise the alarm, on two bars that alternate as a bell's clapper does."""
    return cue(
        rng, 0.9, [(0, strum(rng, DOMINANT, 0.5, 0.8, 0.006))], bars(rng, "A5 E5 A5 E5 A5 E5 A5", 0, 0.07, 0.7, 0.6)
    )


def race_won(rng: Rng) -> Wave:
    """Gallop up the chord on the reeds, and close with the whole band."""
    run = [(n * 0.1, accordion(rng, pitch, 0.07, 0.4)) for n, pitch in enumerate(pitches("A4 A4 D5 D5 F#5 F#5"))]
    chords = ((0.6, "G5 B5", 0.2), (0.9, "E5 A5", 0.2), (1.2, "D5 F#5 A5", 1.1))
    reeds = [(at, accordion(rng, pitch, held, 0.3)) for at, names, held in chords for pitch in pitches(names)]
    strums = ((0.6, SUBDOMINANT, 0.22), (0.9, DOMINANT, 0.22), (1.2, TONIC, 1.5))
    guitar = [(at, strum(rng, chord, held, 0.9, 0.007)) for at, chord, held in strums]
    drums = [(at, drum(rng, 45) * 0.6) for at in (0, 0.2, 0.4, 0.6, 0.9, 1.2)]
    return fanfare(rng, 3.0, guitar, [*run, *reeds, *drums, *roll(rng, "D5 A5 D6", 1.2, 1.1)])
