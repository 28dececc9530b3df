"""The page that has a column for each game, on which the menu's second screens are built."""

from collections.abc import Callable, Iterator

from pygame import FRect

from game.core.rules import AnyGame
from game.registry import GAMES
from scenes.engine.canvas import Canvas
from scenes.engine.theme import CLEAR, FADED, GAP, INK, NOTE, SAND, SMALL, SUBHEADING, Style
from scenes.engine.transcript import as_sentences
from scenes.menu.pictures import draw_fan
from scenes.ui.layout import Box, Column, Grid, Panel, Picture, Row, Spoken, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button, Tone, ink_of

_NAME = Style("serif", 26)


class GamesPage(Page):
    """Shows the games side by side, each with its cards, its name and the buttons that a subclass gives it."""

    width = 1100

    def entries(self, game: AnyGame) -> Iterator[Box]:
        """Yield what goes under a game's name."""
        raise NotImplementedError

    def content(self) -> Box:
        return Grid(map(self._column, GAMES.values()), len(GAMES), gap=GAP + 4)

    def footer(self) -> Box:
        return self.buttons(("button.back", self.back, "paper"))

    def resume(self) -> None:
        self.refresh()

    def entry(
        self,
        game: AnyGame,
        label: str,
        note: str,
        action: Callable[[], object],
        tone: Tone = "paper",
        picture: Box | None = None,
        state: str = "",
    ) -> Button:
        """Return a large button with a line that explains it. Speech says `state` for its picture."""
        ink = ink_of(tone)
        words = Column(Text(label, SUBHEADING, ink), Text(note, NOTE, FADED if ink == INK else ink), gap=0, grow=1)
        spoken = as_sentences([f"{self.say(f'{game.name}.name')}: {label}", note, state])
        return Button(label, action, tone, Row(words, picture), spoken=spoken, padding=(GAP + 4, 7))

    def link(self, game: AnyGame, key: str, action: Callable[[], object], tone: Tone = "paper") -> Button:
        """Return a small button."""
        spoken = f"{self.say(f'{game.name}.name')}: {self.say(key)}"
        return Button(self.say(key), action, tone, style=SMALL, spoken=spoken, padding=(GAP, 8), grow=1)

    def _column(self, game: AnyGame) -> Box:
        def draw(canvas: Canvas, rect: FRect) -> None:
            draw_fan(canvas, self.context, game, rect.move(0, -4).center, 72)

        words = Column(
            Text(self.say(f"{game.name}.name"), _NAME), Text(self.say(f"{game.name}.pitch"), NOTE, FADED), gap=0, grow=1
        )
        heading = Spoken("", Row(Picture((130, 84), draw), words))  # Each button says its game's name.
        return Panel(Column(heading, *self.entries(game), gap=8), CLEAR, SAND)
