"""The ways of playing that the table's pieces share, and the balance between a piece's layers."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np

from tools.sounds.dsp import Rng, Wave, mix, reverberate, rms, stage
from tools.sounds.instruments import bar, body, flute, string
from tools.sounds.score import Score

Notes = Iterator[tuple[float, Wave]]
"""Each note has its time in beats."""
Layers = tuple[Wave, Wave, Wave]
"""The piece in stereo, and the two layers that join it, in mono."""
Pattern = dict[float, tuple[float, float]]
"""For each beat of a bar on which something is played, this holds its length in beats and its force."""

_TAKES = 3
_ROLL = 0.085  # seconds between a marimba's strokes


@cache
def _take(pitch: int, seconds: float, force: float, take: int) -> Wave:
    return string(np.random.default_rng([pitch, take]), pitch, seconds, force)


def pluck(rng: Rng, pitch: int, seconds: float, force: float) -> Wave:
    """Pluck a string of the accompaniment, from a few takes of each note, since a string is slow to compute."""
    near = max(0.1, round(force, 1))
    return _take(pitch, round(seconds, 1) or 0.05, near, int(rng.integers(_TAKES))) * force / near


def bass(rng: Rng, score: Score, pattern: Pattern, strings: Iterable[int]) -> Notes:
    """Play a bass line, whose notes are those `strings` of each chord. The last bar holds its root."""
    for measure in score.bars[:-1]:
        for (beat, (length, force)), which in zip(pattern.items(), strings, strict=True):
            at = measure.start + beat
            yield at, pluck(rng, measure.strings[which], score.span(at, length), force * measure.swell)
    yield score.bars[-1].start, pluck(rng, score.bars[-1].strings[0], 2.5, 0.6)


def chords(rng: Rng, score: Score, *patterns: Pattern) -> Notes:
    """Strum the upper strings, taking the patterns in turn from bar to bar. The last bar is one slow chord."""
    for measure in score.bars:
        is_last = measure is score.bars[-1]
        pattern = {0.0: (score.beats, 0.33)} if is_last else patterns[measure.number % len(patterns)]
        for beat, (length, force) in pattern.items():
            at = measure.start + beat
            for n, pitch in enumerate(measure.strings[2:]):
                wave = pluck(rng, pitch, score.span(at, length), force * measure.swell * rng.uniform(0.85, 1))
                yield at + n * (0.06 if is_last else 0.016), wave


def beats(rng: Rng, score: Score, strike: Callable[[Rng], Wave], *patterns: dict[float, float]) -> Notes:
    """Strike on each pattern's beats with its forces, taking the patterns in turn. The last bar has one stroke."""
    for measure in score.bars[:-1]:
        for beat, force in patterns[measure.number % len(patterns)].items():
            yield measure.start + beat, strike(rng) * force * measure.swell * rng.uniform(0.85, 1.05)
    yield score.bars[-1].start, strike(rng) * max(patterns[0].values())


def rolled(rng: Rng, score: Score, start: float, length: float, pitch: int, force: float) -> Notes:
    """Strike a bar of the marimba, and roll on it if the note is too long for one stroke."""
    yield start, bar(rng, pitch, force, 1.2)
    seconds = score.span(start, length)
    if seconds > 0.9:
        for share in np.arange(2 * _ROLL, seconds - 0.2, _ROLL) / seconds:
            yield start + share * length, bar(rng, pitch, force * (0.4 - 0.2 * share) * rng.uniform(0.85, 1), 0.7)


def arpeggios(rng: Rng, score: Score, pattern: dict[float, int]) -> Notes:
    """Ripple over each chord on the marimba. The pattern says which of its upper notes falls on each beat."""
    for measure in score.bars:
        for beat, which in list(pattern.items())[: 1 if measure is score.bars[-1] else None]:
            force = measure.swell * rng.uniform(0.42, 0.52)
            yield measure.start + beat, bar(rng, measure.strings[2 + which] + 12, force)


def flute_line(rng: Rng, score: Score, low: int) -> Notes:
    """Hold one note a bar against the tune."""
    for measure, pitch in score.counter_line(low):
        yield measure.start, flute(rng, pitch, score.span(measure.start, score.beats * 0.94), 0.6 * measure.swell)


def played(rng: Rng, score: Score, *parts: Notes) -> Wave:
    """Lay the notes down, each a few milliseconds off its beat, as a person plays."""
    out = mix(score.seconds)
    for part in parts:
        out += mix(score.seconds, *((score.time(at) + rng.normal(0, 0.004), wave) for at, wave in part))
    return out


def guitar(rng: Rng, score: Score, *parts: Notes) -> Wave:
    """Lay down notes that are played on a guitar's strings."""
    return body(played(rng, score, *parts))


def balanced(*parts: tuple[float, Wave]) -> Wave:
    """Add the parts together, each at its own RMS level."""
    return np.asarray(sum(wave * level / rms(wave) for level, wave in parts))


def layers(rng: Rng, accompaniment: Wave, tune: Wave, first: Wave, second: Wave, wet: float) -> Layers:
    """Put the players in one room, with the accompaniment a little softer than the tune."""
    piece = stage(rng, balanced((0.8, accompaniment)), balanced((1, tune)), wet)
    return piece, reverberate(rng, first, wet), reverberate(rng, second, wet)
