"""Collects the words that a scene draws, so that speech can read what is really on the screen."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from scenes.engine.canvas import Canvas, Piece, Point
from scenes.engine.theme import BODY, INK, Colour, Style

_SAME_LINE = 9
"""Two texts whose middles are this few units apart are on one line."""
_ENDS = ".!?:…"


class DrawnText(NamedTuple):
    """Holds some words, and where they are drawn."""

    words: str
    box: FRect


class _Transcriber(Canvas):
    """Takes a scene's drawing like the real canvas, and keeps only its words."""

    def __init__(self, canvas: Canvas) -> None:
        self.__dict__.update(canvas.__dict__)
        self.texts: list[DrawnText] = []

    def section(self, name: Hashable, state: object, draw: Callable[[], None]) -> None:
        draw()

    def stamp(self, picture: Surface, whole: Rect, first_row: int, alpha: float) -> None:
        pass

    def scatter(self, pieces: Iterable[Piece], area: Rect) -> None:
        pass

    def shows(self, rect: FRect) -> bool:
        return True

    def dim(self) -> None:
        pass

    @contextmanager
    def spoken_as(self, words: str, at: Point = (0, 0)) -> Iterator[None]:
        start = len(self.texts)
        yield
        self.texts[start:] = [DrawnText(words, FRect(at, (0, 0)))] if words else []

    def wrap(self, words: str, style: Style, widest: float) -> tuple[str, ...]:
        """Keep a paragraph whole, on the first of its lines."""
        lines = super().wrap(words, style, widest)
        return (words, *[""] * (len(lines) - 1)) if lines else ()

    def text(
        self,
        words: str,
        at: Point,
        style: Style = BODY,
        colour: Colour = INK,
        anchor: str = "center",
        alpha: float = 1.0,
    ) -> float:
        box = FRect(0, 0, self.width_of(words, style), style.size).move_to(**{anchor: at})
        is_shadow = self.texts and self.texts[-1].words == words and self.texts[-1].box.colliderect(box)
        if any(map(str.isalnum, words)) and not is_shadow:
            self.texts.append(DrawnText(words, box))
        return box.w


def transcribe(canvas: Canvas, draw: Callable[[Canvas], object]) -> list[DrawnText]:
    """Return the words that `draw` would put on the canvas, in the order of drawing."""
    transcriber = _Transcriber(canvas)
    draw(transcriber)
    return transcriber.texts


def in_lines(texts: Iterable[DrawnText]) -> list[str]:
    """Join the texts that were drawn side by side, one after the other, from left to right."""
    rows: list[list[DrawnText]] = []
    for text in texts:
        if rows and abs(text.box.centery - rows[-1][-1].box.centery) <= _SAME_LINE:
            rows[-1].append(text)
        else:
            rows.append([text])
    lines = ([text.words.strip() for text in sorted(row, key=lambda text: text.box.x)] for row in rows)
    return [as_sentences(line) if any(words[-1] in _ENDS for words in line[:-1]) else ", ".join(line) for line in lines]


def as_sentences(lines: Iterable[str]) -> str:
    """Join lines so that a voice pauses after each."""
    return " ".join(line if line[-1] in _ENDS else f"{line}." for line in map(str.strip, lines) if line)
