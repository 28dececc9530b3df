"""The band under a table at which a question is asked, and the guide that shares the input between the two."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pygame import FRect

from game.core.events import Place
from game.core.rules import Route
from scenes.cards.sprites import CardSprite
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input, Pointed, Pressed, Released
from scenes.engine.theme import GAP, HINT, LABEL, MARGIN, NOTE, PAPER, SMALL, WIDTH, WOOD, Colour
from scenes.engine.transcript import in_lines, transcribe
from scenes.table.guide import Guide, Prompt
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Cell, Column, Grid, Row, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button

_LEAST_HEIGHT = 108
"""There is room for a heading and three lines, so that the table seldom has to give way to a longer remark."""
_BUTTON = 140

PanelButton = tuple[str, Callable[[], object]]
"""A button's text key, and what it does."""


class PanelRemark(NamedTuple):
    """Holds what the panel under the table says, and the buttons that it offers."""

    heading: str
    colour: Colour
    lines: tuple[str, str]
    options: Sequence[PanelButton]


class RemarkPanel(Page):
    """Shows a remark in the band under the table. It is part of the table, and never on the stack itself."""

    is_overlay = False
    width = WIDTH
    padding = (MARGIN - GAP, 8)

    def __init__(self, context: AppContext, remark: PanelRemark) -> None:
        self.remark = remark
        self.has_focus = False
        self._is_pointed_at = False
        self._height = 0.0, 0.0
        """The size of text, and the greatest height that the panel has needed at that size."""
        super().__init__(context)

    def show(self, remark: PanelRemark, has_focus: bool) -> None:
        self.remark = remark
        self.has_focus = has_focus
        self._pressed = None
        self._is_pointed_at = False
        self.refresh()
        self.focus_on(self.widgets[0])

    def content(self) -> Box:
        heading, colour, (first, second), options = self.remark
        words = Column(Text(heading, LABEL, colour), Text(first, SMALL, PAPER), Text(second, NOTE, PAPER), gap=0)
        buttons = [Button(self.say(key), action, padding=(8, 9)) for key, action in options]
        across = min(len(buttons), 2) if self.context.canvas.is_large_text else len(buttons)
        return Row(Cell(words, 0, grow=1), Cell(Grid(buttons, across, gap=8, align="right"), across * (_BUTTON + 8)))

    def footer(self) -> None:
        return None

    def place_sheet(self, room: FRect, width: float, height: float) -> FRect:
        """Rest on the foot of the window. The panel never shrinks, so that the cards stay where they are."""
        canvas = self.context.canvas
        scale, before = self._height
        height = max(height, before if scale == canvas.text_scale else _LEAST_HEIGHT * canvas.text_scale)
        self._height = canvas.text_scale, height
        return FRect(0, 0, width, height).move_to(midbottom=canvas.bounds.midbottom)

    def handle(self, action: Input) -> None:
        if isinstance(action, Pointed | Pressed | Released):
            self._is_pointed_at = any(widget.rect.collidepoint(action.at) for widget in self.widgets)
        super().handle(action)

    @property
    def shows_focus(self) -> bool:
        return self.has_focus or self._is_pointed_at

    def draw_sheet(self, canvas: Canvas) -> None:
        band = self.sheet.inflate(canvas.bounds.w + 8 - self.sheet.w, 0)
        canvas.box(band.inflate(0, 8).move(0, 3), WOOD, 0)
        canvas.box(band.move_to(h=3, top=band.top - 1), self.remark.colour, 0)


class PanelGuide(Guide, ABC):
    """Gives the input to the cards while a move is asked for, and otherwise to the panel's buttons."""

    buttons = frozenset({"last_trick", "log"})
    has_ending = False

    def __init__(self, table: TableScene) -> None:
        super().__init__(table.client, table.controls)
        self._table = table
        self.panel = RemarkPanel(self.context, self.remark())

    @property
    @abstractmethod
    def is_asking(self) -> bool:
        """Whether the player is to find a move."""

    @property
    @abstractmethod
    def is_busy(self) -> bool:
        """Whether a move is being judged or shown, so that a confirm can only be the last one, pressed again."""

    @abstractmethod
    def remark(self) -> PanelRemark: ...

    @abstractmethod
    def pointed_out(self) -> Route | None:
        """Return the move whose card and pile are marked, if there is one."""

    @abstractmethod
    def on_hint(self) -> None: ...

    @abstractmethod
    def on_undo(self) -> None: ...

    def refresh(self) -> None:
        self.panel.remark = self.remark()
        self.panel.refresh()
        self._table.set_footer(self.panel.sheet.h)

    def show_remark(self, has_focus: bool) -> None:
        """Put the latest remark on the panel, with the focus on its first button or else on the table."""
        self.panel.show(self.remark(), has_focus)
        self._table.set_footer(self.panel.sheet.h)

    def outlines(self) -> Mapping[CardSprite, Colour]:
        if route := self.pointed_out():
            pile = reversed(self.client.piles.sprites[route.source])
            return {next(sprite for sprite in pile if sprite.face == route.card): HINT}
        return super().outlines() if self.is_asking else {}

    def rings(self) -> Mapping[Place, Colour]:
        return {route.target: HINT} if (route := self.pointed_out()) else super().rings()

    def prompt(self) -> Prompt | None:
        return super().prompt() if self.is_asking else None

    def pad_prompts(self, usual: dict[str, str]) -> dict[str, str]:
        if self.panel.has_focus or not self.is_asking:
            return self.panel.prompts()
        return {"cancel": self.context.say("review.options")} | usual

    def spoken_text(self) -> list[str]:
        return in_lines(transcribe(self.context.canvas, self.draw_under_cards)) + self.panel.spoken_text()

    def spoken_focus(self) -> str:
        return self.panel.spoken_focus() if self.panel.has_focus or not self.is_asking else ""

    def handle(self, action: Input, usual: Callable[[Input], None]) -> None:
        is_asking = self.is_asking
        is_holding = self.controls.selected is not None
        match action:
            case Command("hint"):
                # What this key gives, and what that costs, changes with the panel's buttons.
                if self.context.stack.double_presses.allows([key for key, _ in self.panel.remark.options]):
                    self.on_hint()
            case Command("undo"):
                self.on_undo()
            case Command(name) if name in (*self._table.tools(), "rules", "controls"):
                usual(action)
            case Command("up") if is_asking and self.panel.has_focus:
                self.panel.has_focus = False
                usual(action)
            case Command("confirm") if self.is_busy:
                pass
            case Command() if self.panel.has_focus or not is_asking:
                self.panel.handle(action)
            case Command("cancel" | "pause") if not is_holding:
                self.panel.has_focus = True
            case Command("down") if not is_holding:
                before = self.controls.focus
                usual(action)
                self.panel.has_focus = self.controls.focus == before
            case Pointed() | Pressed() | Released() if is_asking:
                self.panel.has_focus = False
                usual(action)
                self.panel.handle(action)
            case Pointed() | Pressed() | Released():
                self._table.buttons.handle(action)
                self.panel.handle(action)
            case _ if is_asking:
                usual(action)

    def update(self, dt: float) -> bool:
        if self.panel.has_focus or not self.is_asking:
            self.controls.focus = None
        return False

    def draw_footer(self, canvas: Canvas) -> None:
        self.panel.draw(canvas)
