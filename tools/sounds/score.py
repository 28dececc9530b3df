"""Reads a piece for the table from its written bars, and says when each note falls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tools.sounds.instruments import pitches

# The root, the bass note that alternates with it, and the three upper strings.
CHORDS = {
    "C": "C3 G2 G3 C4 E4",
    "D": "D3 A2 A3 D4 F#4",
    "D/A": "A2 A2 A3 D4 F#4",
    "D7": "D3 A2 A3 C4 F#4",
    "E7": "E2 B2 G#3 D4 E4",
    "Em": "E2 B2 G3 B3 E4",
    "F#7": "F#2 C#3 A#3 C#4 E4",
    "G": "G2 D3 G3 B3 D4",
    "G7": "G2 D3 B3 D4 F4",
    "Gm": "G2 D3 G3 Bb3 D4",
    "A": "A2 E3 A3 C#4 E4",
    "A7": "A2 E3 G3 C#4 E4",
    "Am": "A2 E3 A3 C4 E4",
    "B7": "B2 F#2 A3 D#4 F#4",
    "Bm": "B2 F#2 F#3 B3 D4",
}
SCALES = {"G": "G4 A4 B4 C4 D4 E4 F#4", "D": "D4 E4 F#4 G4 A4 B4 C#4", "A": "A4 B4 C#4 D4 E4 F#4 G#4"}
LEAD_IN = 0.08  # seconds, so that no player comes in before the file starts
RING = 2.5  # seconds for the last chord to die away


@dataclass(frozen=True)
class Note:
    """A note of the tune. Its start and length are in beats."""

    start: float
    length: float
    pitch: int
    second_voice: int


@dataclass(frozen=True)
class Bar:
    """A bar's chord, and its notes of the tune."""

    number: int
    start: float
    chord: str
    notes: list[Note]

    @property
    def strings(self) -> list[int]:
        """Return the chord's two bass notes, and then its three upper ones."""
        return pitches(CHORDS[self.chord])

    @property
    def swell(self) -> float:
        """Return how hard to play, which rises and falls over each phrase of eight bars."""
        return float(0.88 + 0.14 * np.sin(np.pi * (self.number % 8) / 7))


def chord_note_below(pitch: int, chord: str) -> int:
    """Return the nearest note of the chord that lies at least a third below."""
    classes = {note % 12 for note in pitches(CHORDS[chord])}
    return next(lower for lower in range(pitch - 3, 0, -1) if lower % 12 in classes)


def _second_voice(pitch: int, chord: str, key: str) -> int:
    """Harmonise a note of the chord from the chord, and a passing note from the scale, as the chord alters it."""
    if pitch % 12 in {note % 12 for note in pitches(CHORDS[chord])}:
        return chord_note_below(pitch, chord)
    by_letter = {name[0]: name for name in f"{SCALES[key]} {CHORDS[chord]}".split()}
    scale = {note % 12 for note in pitches(" ".join(by_letter.values()))}
    return next(lower for lower in range(pitch - 3, 0, -1) if lower % 12 in scale)


def _read_bar(number: int, beats: int, key: str, text: str) -> Bar:
    chord, *words = text.split()
    notes = []
    beat = start = float(number * beats)
    for word in words:
        names, length = word.split(":")
        if names != "r":
            pitch, *written = pitches(names.replace(",", " "))
            notes.append(Note(beat, float(length), pitch, written[0] if written else _second_voice(pitch, chord, key)))
        beat += float(length)
    if words and (beat - start) not in (beats, 2 * beats - 1):
        raise ValueError(f"bar {number + 1} has {beat - start} beats: {text.strip()}")
    return Bar(number, start, chord, notes)


class Score:
    """A piece, from its parts in playing order. Each part is a major scale from `SCALES`, and bars split by `|`.

    A bar is a chord and its notes. A note is a pitch or `r` for a rest, perhaps a second voice, and its beats:
    `F#5,D5:1.5`. A note may be held through the next bar but for its last beat, and that bar is then a chord alone.
    `ease` is how much the players slow at the end of every sixteen bars.
    """

    def __init__(self, parts: Sequence[tuple[str, str]], beats: int, tempo: float, ease: float = 0) -> None:
        written = [(key, bar) for key, part in parts for bar in part.split("|")]
        self.bars = [_read_bar(number, beats, key, text) for number, (key, text) in enumerate(written)]
        self.beats = beats
        every = np.arange(len(self.bars) * beats + 1)
        phrase, part = 4 * beats, 16 * beats
        lengths = 1 + ease * (0.3 * (every % phrase / (phrase - 1)) ** 3 + np.clip((every % part - part + 8) / 7, 0, 1))
        self._times = LEAD_IN + 60 / tempo * (np.cumsum(lengths) - lengths)
        self.seconds = float(self._times[-1]) + RING

    def time(self, beat: float) -> float:
        """Return the second at which a beat falls."""
        return float(np.interp(beat, np.arange(len(self._times)), self._times))

    def span(self, beat: float, length: float) -> float:
        """Return the seconds that so many beats last from that one."""
        return self.time(beat + length) - self.time(beat)

    def tune(self) -> Iterator[tuple[Note, float]]:
        """Yield each note of the tune and how hard to play it."""
        for bar in self.bars:
            for note in bar.notes:
                yield note, bar.swell * (0.8 if note.start == bar.start else 0.68)

    def counter_line(self, low: int) -> Iterator[tuple[Bar, int]]:
        """Yield a note of each bar's chord in the octave from `low`, by small steps, avoiding clashes with the tune."""
        last = low + 6
        for bar in self.bars:
            classes = {pitch % 12 for pitch in bar.strings}

            def cost(pitch: int, bar: Bar = bar, last: int = last) -> float:
                rubs = sum(note.length for note in bar.notes if (note.pitch - pitch) % 12 in (1, 11))
                doubles = sum(note.length for note in bar.notes if (note.pitch - pitch) % 12 == 0)
                return 6 * rubs + doubles + (abs(pitch - last) or 2.5)

            last = min((pitch for pitch in range(low, low + 12) if pitch % 12 in classes), key=cost)
            yield bar, last
