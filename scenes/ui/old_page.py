"""A scene made of widgets, with one focus that the pointer, the keyboard and pads share."""
# mypy: ignore-errors

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace

from pygame import FRect, Vector2

from game.core.phrases import Translator
from scenes.engine import theme, timing
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.effects import Confetti, Effects
from scenes.engine.inputs import (
    DIRECTIONS,
    Command,
    Composing,
    Input,
    Pointed,
    Pressed,
    Released,
    Typed,
    around,
    nearest,
)
from scenes.engine.theme import BODY, CLEAR, FADED, GAP, HEIGHT, INK, MARGIN, NOTE, PAPER, SAND, WIDTH, Colour, Style
from scenes.engine.transcript import as_sentences, in_lines, transcribe
from scenes.engine.tweens import Tween
from scenes.ui import page
from scenes.ui.context import AppContext
from scenes.ui.old_widgets import Button, Choice, Field, Tone, Widget, identity

BUTTON = (180, 46)

FooterButton = tuple[str, Callable[[], object], Tone]
"""A button's text key, its action and its tone."""


def centred(width: float, height: float) -> FRect:
    return rect_at((WIDTH / 2, HEIGHT / 2), width, height)


def draw_paper(canvas: Canvas, sheet: FRect) -> None:
    canvas.shadow(sheet, 18, 18)
    canvas.box(sheet, PAPER, 18)
    canvas.box(sheet.inflate(-14, -14), CLEAR, 12, SAND, 1.5)


class Page(page.Page, ABC):
    """Shows widgets on a sheet of paper, and moves one focus among them. Subclasses supply `draw_contents`."""

    is_overlay = True
    shortcut = ""
    """The command that opened it, and so closes it again."""
    close_key = "button.close"
    is_grid = False
    """Whether up and down go a row at a time, however far to the side the next row's buttons are."""

    def __init__(self, context: AppContext, sheet: FRect, focus: int = 0) -> None:
        self.context = context
        self.sheet = sheet
        self.widgets = self.build()
        self._focus = focus % len(self.widgets)
        self._pressed: Widget | None = None

    def build(self) -> list[Widget]:
        """Return the widgets, in the order that the focus visits them. By default one button closes the page."""
        return self.footer((self.close_key, self.back, "main"), centre=True)

    @abstractmethod
    def draw_contents(self, canvas: Canvas) -> None: ...

    @property
    def say(self) -> Translator:
        return self.context.say

    @property
    def focused(self) -> Widget:
        return self.widgets[self._focus]

    @property
    def text_box(self) -> FRect | None:
        return self.focused.rect if isinstance(self.focused, Field) else None

    @property
    def is_ready(self) -> bool:
        """Whether the widgets show and take input yet."""
        return True

    @property
    def main_button(self) -> Button | None:
        """The button that a pad's Start presses, to save stepping through a form."""
        buttons = [widget for widget in self.widgets if isinstance(widget, Button)]
        main = [button for button in buttons if button.tone == "main"]
        return main[0] if len(main) == 1 and len(buttons) < len(self.widgets) else None

    def prompts(self) -> dict[str, str]:
        match self.focused:
            case _ if not self.is_ready:
                return {}
            case Choice():
                prompts = {"up down": self.say("pad.move"), "left right": self.say("pad.change")}
            case widget:
                prompts = {"confirm": self.say("pad.type" if isinstance(widget, Field) else "pad.choose")}
        if self.context.stack.scenes[0] is not self:
            prompts["cancel"] = self.say("button.back")
        return prompts | ({"pause": self.main_button.label} if self.main_button else {})

    def spoken_text(self) -> list[str]:
        """Return the words that the page draws, apart from those on its widgets."""
        if not self.is_ready:
            return []
        texts = transcribe(self.context.canvas, self.draw)
        return in_lines(text for text in texts if self._widget_at(Vector2(text.box.center)) is None)

    def spoken_focus(self) -> str:
        if not self.is_ready:
            return ""
        place = self.say("speech.place", number=self._focus + 1, count=len(self.widgets))
        return as_sentences([*self.spoken_widget(self.focused), place if len(self.widgets) > 1 else ""])

    def spoken_widget(self, widget: Widget) -> list[str]:
        """Return the lines that speech says for a widget: whatever is written on it, and its state."""
        if isinstance(widget, Field):
            return [self.say("speech.field", label=widget.placeholder, text=widget.text or self.say("speech.blank"))]
        if isinstance(widget, Choice):
            value = widget.name(widget.value) if widget.name else str(widget.value)
            return [f"{widget.label}: {value}" if widget.label else value, self.say("speech.adjustable")]
        drawn = transcribe(self.context.canvas, self.draw)
        lines = in_lines(text for text in drawn if widget.rect.collidepoint(text.box.center))
        if widget.spoken or not any(widget.label in line for line in lines):
            lines = [widget.spoken or widget.label]
        return [*lines, self.say("speech.chosen") if widget.is_chosen else ""]

    def focus_on(self, widget: Widget) -> None:
        self._focus = self.widgets.index(widget)

    def back(self) -> None:
        self.context.stack.pop()

    def refresh(self) -> None:
        self.widgets = self.build()
        self._focus = min(self._focus, len(self.widgets) - 1)

    def footer(self, *buttons: FooterButton, centre: bool = False) -> list[Widget]:
        """Return buttons along the bottom of the sheet."""
        pitch = BUTTON[0] + 14
        width = pitch * len(buttons) - 14
        left = self.sheet.centerx - width / 2 if centre else self.sheet.right - MARGIN - width
        top = self.sheet.bottom - MARGIN + 6 - BUTTON[1]
        return [
            Button(FRect((left + i * pitch, top), BUTTON), self.say(key), action, tone)
            for i, (key, action, tone) in enumerate(buttons)
        ]

    def upper_footer(self, *buttons: FooterButton) -> list[Widget]:
        """Return a second row of buttons, centred above the footer."""
        row = self.footer(*buttons, centre=True)
        return [replace(button, rect=button.rect.move(0, -BUTTON[1] - GAP)) for button in row]

    def handle(self, action: Input) -> None:
        match action:
            case _ if not self.is_ready:
                pass
            case Pointed(at):
                index = self._widget_at(at)
                if index is not None and not self.is_typing and not isinstance(self.widgets[index], Field):
                    self._focus = index
            case Pressed(at):
                index = self._widget_at(at)
                self._pressed = None if index is None else self.widgets[index]
                self._focus = self._focus if index is None else index
                if self.shortcut and not self.sheet.collidepoint(at):
                    self.back()
            case Released(at):
                pressed, self._pressed = self._pressed, None
                index = self._widget_at(at)
                # The page may have been built afresh while the pointer's button was down.
                if pressed and index is not None and identity(pressed) == identity(self.widgets[index]):
                    self._activate(self.widgets[index], at)
            case Typed(letters) if isinstance(self.focused, Field):
                self.focused.type(letters)
            case Composing(letters) if isinstance(self.focused, Field):
                self.focused.composing = letters
            case Command(name):
                self._command(name)

    def _command(self, name: str) -> None:
        widget = self.focused
        if name in ("cancel", self.shortcut):
            self.back()
        elif name == "pause" and (button := self.main_button):
            self._activate(button)
        elif name == "erase" and isinstance(widget, Field):
            widget.change(widget.text[:-1])
        elif name in ("left", "right") and isinstance(widget, Choice):
            self.context.audio.play("tap")
            widget.step(int(DIRECTIONS[name].x))
        elif name == "confirm" and not isinstance(widget, Field):
            self._activate(widget)
        elif name in (*DIRECTIONS, "next", "previous", "confirm"):
            # Choices use up the left and right keys, so from them, up and down go through everything in order.
            index = None
            if name in DIRECTIONS and isinstance(widget, Button):
                middles = [Vector2(each.rect.center) for each in self.widgets]
                index = (around if self.is_grid else nearest)(middles[self._focus], DIRECTIONS[name], middles)
            step = -1 if name in ("previous", "up", "left") else 1
            self._focus = (self._focus + step) % len(self.widgets) if index is None else index

    def _widget_at(self, at: Vector2) -> int | None:
        return next((i for i, widget in enumerate(self.widgets) if widget.rect.collidepoint(at)), None)

    def _activate(self, widget: Widget, at: Vector2 | None = None) -> None:
        if not self.context.stack.double_presses.allows(identity(widget)):
            return
        self.context.audio.play("tap")
        match widget:
            case Button(action=action):
                action()
            case Choice() as choice if at is None:
                choice.step(1)
            case Choice() as choice if at is not None and choice.value_box.collidepoint(at):
                choice.press(at)

    def draw(self, canvas: Canvas) -> None:
        if self.is_overlay:
            canvas.dim()
            self.draw_behind(canvas)
            draw_paper(canvas, self.sheet)
        self.draw_contents(canvas)
        for widget in self.widgets if self.is_ready else ():
            widget.draw(canvas, widget is self.focused)

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw between the dimmed scene and the sheet."""

    def draw_title(self, canvas: Canvas, title: str) -> None:
        self.draw_centred(canvas, title, 48, theme.HEADING)

    def draw_centred(self, canvas: Canvas, words: str, y: float, style: Style = BODY, colour: Colour = INK) -> None:
        """Draw a line of text between the sheet's margins, `y` units below its top."""
        canvas.text(words, (self.sheet.centerx, self.sheet.y + y), style, colour, widest=self.sheet.w - 2 * MARGIN)

    def draw_note(
        self, canvas: Canvas, words: str, y: float, widest: float, style: Style = NOTE, colour: Colour = FADED
    ) -> float:
        """Draw a centred paragraph that starts `y` units below the sheet's top, and return its height."""
        return canvas.paragraph(words, (self.sheet.centerx, self.sheet.y + y), widest, style, colour, "midtop")

    def draw_about(self, canvas: Canvas, widest: float) -> None:
        """Draw the explanation of the focused choice beside the footer's buttons."""
        if not isinstance(self.focused, Button):
            corner = (self.sheet.x + MARGIN + 8, self.sheet.bottom - 72)
            canvas.paragraph(self.focused.about, corner, widest, NOTE, FADED)


class EndPage(Page):
    """The page that ends a game or a lesson. It takes no input at first, may have confetti, and leads to the menu."""

    def __init__(self, context: AppContext, sheet: FRect, focus: int = 0) -> None:
        self._effects = Effects()
        self._input_delay = Tween(timing.INPUT_DELAY)
        super().__init__(context, sheet, focus)

    @property
    def is_ready(self) -> bool:
        return self._input_delay.is_done

    def throw_confetti(self, pieces: int) -> None:
        if not self.context.settings.reduced_motion:
            self._effects.add(Confetti(pieces))

    def back(self) -> None:
        self.context.navigation.menu()

    def update(self, dt: float) -> bool:
        return self._effects.update(dt * self.context.speed) | self._input_delay.advance(dt)

    def draw_behind(self, canvas: Canvas) -> None:
        self._effects.draw(canvas)
