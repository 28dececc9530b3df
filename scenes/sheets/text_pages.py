"""Pages of text that scroll: the rule sheets and the move log."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy

from pygame import FRect

from game.core.files import SEEDS
from game.core.phrases import Phrase, Translator
from scenes.engine import prose
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input, Pointed, Pressed, Released, Scrolled
from scenes.engine.prose import Run
from scenes.engine.theme import BODY, LABEL, MARGIN, PARCHMENT, SAND, TERRACOTTA, Style
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred

_LINE = 27
_MOST_SPOKEN = 100
_LARGE_TEXT = (1.25, 1.5)
"""Text that scrolls has room to grow further: its type by the first of these, and its lines' pitch by the second."""


class TextPage(Page):
    """Shows text that scrolls. Subclasses supply it in `lay_out`."""

    def __init__(self, context: AppContext, title: str, width: float) -> None:
        self._title = title
        self._offset = 0.0
        self._grip: tuple[float, float] | None = None
        """While dragging, this holds where the pointer last was, and how far the text moves for each unit of that."""
        super().__init__(context, centred(width, 660))
        self._window = FRect(self.sheet.x + MARGIN + 12, self.sheet.y + 86, width - 2 * MARGIN - 44, 486)
        self.refresh()

    @abstractmethod
    def lay_out(self, canvas: Canvas, width: float) -> list[Run]: ...

    def refresh(self) -> None:
        super().refresh()
        canvas = copy(self.context.canvas)
        zoom, spacing = _LARGE_TEXT if canvas.is_large_text else (1, 1)
        canvas.scale *= zoom  # So that words are measured at the very size at which they will be drawn.
        self.runs = [
            Run(words, x * zoom, y * spacing, style._replace(size=canvas.size_of(style) * zoom), colour)
            for words, x, y, style, colour in self.lay_out(canvas, self._window.w / zoom)
        ]
        self._length = max([self._window.h, *(run.y + _LINE * spacing for run in self.runs)])
        self.scroll(0)

    def prompts(self) -> dict[str, str]:
        return {"up down": self.say("pad.scroll"), "cancel": self.say("button.close")}

    def scroll(self, by: float) -> None:
        self._offset = max(0, min(self._offset + by, self._length - self._window.h))

    def handle(self, action: Input) -> None:
        page = self._window.h - 2 * _LINE
        steps = {"up": -2 * _LINE, "down": 2 * _LINE, "page_up": -page, "page_down": page}
        steps |= {"first": -self._length, "last": self._length}
        match action:
            case Scrolled(lines):
                self.scroll(lines * _LINE)
            case Command(name) if name in steps:
                self.scroll(steps[name])
            case Pressed(at) if self._window.inflate(2 * MARGIN, 0).collidepoint(at):
                self._grip = at.y, self._length / self._window.h if at.x > self._window.right else -1
            case Pointed(at) if self._grip:
                self.scroll((at.y - self._grip[0]) * self._grip[1])
                self._grip = at.y, self._grip[1]
            case Released() if self._grip:
                self._grip = None
            case _:
                super().handle(action)

    def draw_contents(self, canvas: Canvas) -> None:
        window = self._window
        self.draw_title(canvas, self._title)
        canvas.clip = window
        for words, x, y, style, colour in self.runs:
            if -2 * _LINE < y - self._offset < window.h:
                corner = (window.x + x, window.y + y - self._offset)
                canvas.text(words, corner, style, colour, "topleft", window.w - x + 2)
        canvas.clip = None
        for y in (window.top - 2, window.bottom + 1):
            canvas.box(FRect(window.x, y, window.w, 1), SAND, 0)
        if self._length > window.h:
            track = FRect(window.right + 14, window.y, 8, window.h)
            thumb = max(30, track.h * window.h / self._length)
            canvas.box(track, PARCHMENT, 4)
            top = track.y + (track.h - thumb) * self._offset / (self._length - window.h)
            canvas.box(FRect(track.x, top, track.w, thumb), TERRACOTTA, 4)


class Rules(TextPage):
    """Shows a game's rules in the player's language."""

    shortcut = "rules"

    def __init__(self, context: AppContext, game: str) -> None:
        self._markdown = (SEEDS / "rules" / f"{game}.{context.say.language}.md").read_text(encoding="utf-8")
        super().__init__(context, context.say(f"{game}.name"), 900)

    def spoken_text(self) -> list[str]:
        return [self._title, *prose.plain_lines(self._markdown)]

    def lay_out(self, canvas: Canvas, width: float) -> list[Run]:
        return prose.lay_out(self._markdown, canvas, width)


class Log(TextPage):
    """Lists what has happened in a game, scrolled to the end."""

    shortcut = "log"

    def __init__(
        self, context: AppContext, entries: Iterable[Phrase], say: Translator, avatars: Sequence[Avatar]
    ) -> None:
        self._entries = list(entries)
        self._say = say
        self._avatars = avatars
        super().__init__(context, say("title.log"), 820)
        self.scroll(self._length)

    def spoken_text(self) -> list[str]:
        """Return the latest entry first, since that is where the eye begins too."""
        return [self._title, self.say("phone_page.latest_first"), *map(self._say, self._entries[:-_MOST_SPOKEN:-1])]

    def lay_out(self, canvas: Canvas, width: float) -> list[Run]:
        """Lay the entries out as plain text. They hold players' names, so they are never read as Markdown."""
        runs = []
        y = 6
        always_fits = 45 if canvas.is_large_text else 75
        for entry in self._entries:
            if (seat := entry.details.get("seat")) is not None:
                runs.append(Run("•", 0, y - 16, Style("bold", 40), self._avatars[seat].colour))
            words = self._say(entry)
            style = BODY if entry.key.startswith("log.") else LABEL
            # Measuring a long game's every line would be a noticeable wait.
            for line in [words] if len(words) < always_fits else canvas.wrap(words, style, width - 24):
                runs.append(Run(line, 24, y, style))
                y += _LINE
        return runs
