"""Collects the words that a scene draws, so that speech can read what is really on the screen."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from scenes.engine.canvas import Canvas, Point
from scenes.engine.theme import BODY, INK, Colour, Style

_SAME_LINE = 9
_SAME_SENTENCE = 3
"""Two texts whose middles are this few units apart are on one line, and two whose ends are, in one sentence."""


class Text(NamedTuple):
    """Holds some words, and where they are drawn."""

    words: str
    box: FRect


class _Transcriber(Canvas):
    """Takes a scene's drawing like the real canvas, and keeps only its words."""

    def __init__(self, canvas: Canvas) -> None:
        self.__dict__.update(canvas.__dict__)
        self.texts: list[Text] = []

    def section(self, name: Hashable, state: object, draw: Callable[[], None]) -> None:
        draw()

    def put(self, picture: Surface, at: Point, anchor: str = "center", alpha: float = 1.0) -> Rect:
        return picture.get_rect(**{anchor: self.to_pixels(at)})

    def describe(self, words: str, at: Point) -> None:
        self.texts.append(Text(words, FRect(at, (0, 0))))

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
        widest: float = 0,
        alpha: float = 1.0,
    ) -> float:
        width = self.width_of(words, style)
        box = FRect(0, 0, min(width, widest or width), style.size).move_to(**{anchor: at})
        is_shadow = self.texts and self.texts[-1].words == words and self.texts[-1].box.colliderect(box)
        if words.strip() and not is_shadow:
            self.texts.append(Text(words, box))
        return box.w


def transcribe(canvas: Canvas, draw: Callable[[Canvas], object]) -> list[Text]:
    """Return the words that `draw` would put on the canvas, in the order of drawing."""
    transcriber = _Transcriber(canvas)
    draw(transcriber)
    return transcriber.texts


def in_lines(texts: Iterable[Text]) -> list[str]:
    """Join the texts that were drawn side by side, one after the other."""
    lines: list[str] = []
    last: FRect | None = None
    for words, box in texts:
        if last is None or abs(box.centery - last.centery) > _SAME_LINE:
            lines.append(words)
        else:
            lines[-1] += words if abs(box.left - last.right) < _SAME_SENTENCE and box.w else f", {words}"
        last = box
    return [line.strip() for line in lines]


def as_sentences(lines: Iterable[str]) -> str:
    """Join lines so that a voice pauses after each."""
    return " ".join(line if line[-1] in ".!?:…" else f"{line}." for line in map(str.strip, lines) if line)
