"""Pages of text that scroll: the rule sheets and the move log."""

from collections.abc import Iterable, Sequence
from functools import partial

from pygame import FRect

from game.core.files import SEEDS
from game.core.phrases import Phrase, Translator
from scenes.engine import prose
from scenes.engine.canvas import LEADING, Canvas
from scenes.engine.theme import BODY, CLEAR, GAP, LABEL, PARCHMENT, SUBHEADING, TERRACOTTA
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Picture, Row, Text
from scenes.ui.page import Page
from scenes.ui.scrolling import LongList

_MOST_SPOKEN = 100
_DOT = 10


class Paragraph(Box):
    """Shows wrapped words, some of which may be bold."""

    def __init__(self, markdown: str, grow: float = 1) -> None:
        super().__init__(grow=grow)
        self._markdown = markdown

    def _lines(self, canvas: Canvas, width: float) -> list[list[prose.Span]]:
        return prose.wrapped(self._markdown, canvas, round(width) - GAP)  # Punctuation may hang over.

    def measure_height(self, canvas: Canvas, width: float) -> float:
        return len(self._lines(canvas, width)) * canvas.size_of(BODY) * LEADING

    def draw(self, canvas: Canvas) -> None:
        pitch = canvas.size_of(BODY) * LEADING
        for number, line in enumerate(self._lines(canvas, self.rect.w)):
            for words, x, style in line:
                canvas.text(words, (self.rect.x + x, self.rect.y + pitch * (number + 0.5)), style, anchor="midleft")


def _box_for(block: prose.Block) -> Box:
    rows = block.rows
    match block.kind:
        case "heading":
            return Column(Box(), Text(rows[0][0], SUBHEADING, TERRACOTTA))
        case "paragraph":
            return Paragraph(rows[0][0])
        case "list":
            marks = (Column(Text(mark.replace("-", "•"), LABEL, TERRACOTTA, "right"), width=18) for mark, _ in rows)
            items = (Row(mark, Paragraph(row[1]), fill=True) for mark, row in zip(marks, rows, strict=True))
            return Column(*items, gap=4)
    shares = [max(len(cell.replace("*", "")) for cell in column) + 10 for column in zip(*rows, strict=True)]
    lines = (Row(*map(Paragraph, row, shares), gap=0, fill=True) for row in rows)
    return Column(*(Panel(row, CLEAR if i % 2 else PARCHMENT, padding=(GAP, 4)) for i, row in enumerate(lines)), gap=0)


class Rules(Page):
    """Shows a game's rules in the player's language."""

    shortcut = "rules"
    width = 900

    def __init__(self, context: AppContext, game: str) -> None:
        self._game = game
        super().__init__(context)

    @property
    def _markdown(self) -> str:
        return (SEEDS / "rules" / f"{self._game}.{self.say.language}.md").read_text(encoding="utf-8")

    def title(self) -> str:
        return self.say(f"{self._game}.name")

    def content(self) -> Box:
        return Column(*map(_box_for, prose.blocks(self._markdown)))

    def spoken_text(self) -> list[str]:
        return [self.title(), *prose.plain_lines(self._markdown)]


class Log(Page):
    """Lists what has happened in a game, scrolled to the end."""

    shortcut = "log"
    width = 820
    is_tall = True

    def __init__(
        self, context: AppContext, entries: Iterable[Phrase], say: Translator, avatars: Sequence[Avatar]
    ) -> None:
        self._entries = list(entries)
        self._say = say
        self._avatars = avatars
        super().__init__(context)
        self.scroll(self.scroller.hidden)

    def title(self) -> str:
        return self.say("title.log")

    def content(self) -> Box:
        return LongList(len(self._entries), self._row, gap=2)

    def spoken_text(self) -> list[str]:
        """Return the latest entry first, since that is where the eye begins too."""
        return [self.title(), self.say("phone_page.latest_first"), *map(self._say, self._entries[:-_MOST_SPOKEN:-1])]

    def _row(self, index: int) -> Box:
        entry = self._entries[index]
        dot = Picture((_DOT, _DOT), partial(self._draw_dot, entry.details.get("seat")), has_text=True)
        return Row(dot, Text(self._say(entry), BODY if entry.key.startswith("log.") else LABEL, grow=1))

    def _draw_dot(self, seat: int | None, canvas: Canvas, rect: FRect) -> None:
        if seat is not None:
            canvas.dot(rect.center, rect.w, self._avatars[seat].colour)
