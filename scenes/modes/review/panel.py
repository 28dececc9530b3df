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
from scenes.engine.theme import GAP, HINT, LABEL, MARGIN, NOTE, PAPER, ROW, SMALL, WIDTH, WOOD, Colour
from scenes.engine.transcript import in_lines, transcribe
from scenes.table.guide import Guide, Prompt
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page
from scenes.ui.old_widgets import Button, Widget

HEIGHT = 112
_BUTTON = 148

Option = tuple[str, Callable[[], object]]
"""A button's text key, and what it does."""


class Remark(NamedTuple):
    """Holds what the panel under the table says, and the buttons that it offers."""

    heading: str
    colour: Colour
    lines: tuple[str, str]
    options: Sequence[Option]


class RemarkPanel(Page):
    """Shows a remark in the band under the table. It is part of the table, and never on the stack itself."""

    is_overlay = False

    def __init__(self, context: AppContext, remark: Remark) -> None:
        self.remark = remark
        self.has_focus = False
        self._is_pointed_at = False
        super().__init__(context, FRect())

    def show(self, remark: Remark, has_focus: bool) -> None:
        self.remark = remark
        self.has_focus = has_focus
        self._focus = 0
        self._pressed = None
        self._is_pointed_at = False
        self.refresh()

    def build(self) -> list[Widget]:
        whole = self.context.canvas.bounds
        options = self.remark.options
        self.sheet = FRect(whole.x, whole.bottom - HEIGHT, whole.w, HEIGHT)
        left = WIDTH - MARGIN + GAP - len(options) * (_BUTTON + GAP)
        first = FRect(left, self.sheet.y + 28, _BUTTON, ROW + 4)
        step = _BUTTON + GAP
        return [Button(first.move(i * step, 0), self.say(key), action) for i, (key, action) in enumerate(options)]

    def handle(self, action: Input) -> None:
        if isinstance(action, Pointed | Pressed | Released):
            self._is_pointed_at = any(widget.rect.collidepoint(action.at) for widget in self.widgets)
        super().handle(action)

    def draw(self, canvas: Canvas) -> None:
        self.draw_contents(canvas)
        for widget in self.widgets:
            widget.draw(canvas, widget is self.focused and (self.has_focus or self._is_pointed_at))

    def draw_contents(self, canvas: Canvas) -> None:
        band = self.sheet
        heading, colour, lines, _ = self.remark
        canvas.box(band.inflate(8, 8).move(0, 3), WOOD, 0)
        canvas.box(band.inflate(8, 0).move_to(h=3, top=band.top - 1), colour, 0)
        widest = self.widgets[0].rect.left - MARGIN - GAP
        canvas.text(heading, (MARGIN, band.y + 21), LABEL, colour, "midleft", widest)
        canvas.text(lines[0], (MARGIN, band.y + 44), SMALL, PAPER, "midleft", widest)
        canvas.paragraph(lines[1], (MARGIN, band.y + 54), widest, NOTE, PAPER)


class PanelGuide(Guide, ABC):
    """Gives the input to the cards while a move is asked for, and otherwise to the panel's buttons."""

    buttons = frozenset({"last_trick", "log"})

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
    def remark(self) -> Remark: ...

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
