"""A scene made of boxes and widgets, with one focus that the pointer, the keyboard and pads share."""

from collections.abc import Callable, Sequence

from pygame import FRect, Vector2

from game.core.phrases import Translator
from scenes.engine import timing
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.effects import Confetti, Effects
from scenes.engine.inputs import DIRECTIONS, Command, Composing, Input, Pointed, Pressed, Released, Scrolled, Typed
from scenes.engine.stack import Scene
from scenes.engine.theme import CLEAR, GAP, HEADING, INK, MARGIN, PAPER, SAND
from scenes.engine.transcript import as_sentences, in_lines, transcribe
from scenes.engine.tweens import Tween
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Row, Text
from scenes.ui.scrolling import Scroller
from scenes.ui.widgets import Button, Choice, Field, Switch, Tone, Widget, identity

FooterButton = tuple[str, Callable[[], object], Tone]
"""A button's text key, its action and its tone."""

_BUTTON_WIDTH = 150
_SCROLL_LINE = 27


def draw_paper(canvas: Canvas, sheet: FRect) -> None:
    canvas.shadow(sheet, 18, 18)
    canvas.box(sheet, PAPER, 18)
    canvas.box(sheet.inflate(-14, -14), CLEAR, 12, SAND, 1.5)


class Page(Scene):
    """Shows a header, contents and a footer on a sheet that takes its size from them. Contents that don't fit scroll.

    A subclass says what is in it, and calls `refresh` whenever that changes.
    """

    is_overlay = True
    width: float = 600
    """How wide the sheet is where the window allows. It grows with large text."""
    is_tall = False
    """Whether the sheet takes all the height that it can, and so keeps its size when its contents change."""
    padding = (MARGIN, MARGIN - 6)
    shortcut = ""
    """The command that opened it, and so closes it again."""
    close_key = "button.close"

    def __init__(self, context: AppContext, focus: int = 0) -> None:
        """Lay the page out, with the focus on the widget with that index, which may count from the end."""
        self.context = context
        self.widgets: list[Widget] = []
        """The widgets in reading order. Of a long list's, it has those that are in view or next to it."""
        self.scroller = Scroller(Box(), 0)
        self._focus = 0
        self._pressed: Widget | None = None
        self._grip: tuple[float, float] | None = None
        """While dragging: where the pointer last was, and how far the contents move for each unit of that."""
        self._lay_out()
        self.focus_on(self.widgets[focus % len(self.widgets)])

    def title(self) -> str:
        return ""

    def header(self) -> Box | None:
        """Return what stays at the top."""
        return Text(self.title(), HEADING, INK, "centre")

    def content(self) -> Box | None:
        """Return what goes between the header and the footer, and scrolls if it must."""
        return None

    def footer(self) -> Box | None:
        """Return what stays at the bottom. By default one button closes the page."""
        return self.buttons((self.close_key, self.back, "main"))

    def buttons(self, *buttons: FooterButton) -> Row:
        """Return a centred row of buttons."""
        return Row(
            *(Button(self.say(key), action, tone, width=_BUTTON_WIDTH) for key, action, tone in buttons),
            align="centre",
            fill=True,
        )

    def place_sheet(self, room: FRect, width: float, height: float) -> FRect:
        """Return where a sheet of that size goes in the window."""
        return rect_at(room.center, width, height)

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
        """Whether the widgets take input yet."""
        return True

    @property
    def main_button(self) -> Button | None:
        """The button that a pad's Start presses, to save stepping through a form."""
        plain = [widget for widget in self.widgets if isinstance(widget, Button) and not isinstance(widget, Switch)]
        main = [button for button in plain if button.tone == "main"]
        return main[0] if len(main) == 1 and len(plain) < len(self.widgets) else None

    def back(self) -> None:
        self.context.stack.pop()

    def refresh(self) -> None:
        """Build and place everything afresh. The focus stays on its widget, or else in its place."""
        before = self.focused
        self._lay_out()
        self._find_focus(before)

    def focus_on(self, widget: Widget) -> None:
        """Move the focus to a widget, and scroll it into view."""
        self._focus = self.widgets.index(widget)
        view = self.scroller.rect
        share, last = 1.0, 0.0
        for _ in range(24):  # A long list moves by an estimate, so the steps shorten each time it goes too far.
            rect = widget.rect
            by = min(rect.top - view.top, max(0, rect.bottom - view.bottom))
            if abs(by) <= 0.5 or not self._scrolls(widget):
                break
            share, last = share / 2 if by * last < 0 else share, by
            self.scroll(by * share)

    def scroll(self, by: float) -> None:
        """Move the contents up by so much, as far as they go."""
        before = self.focused
        self.scroller.offset += by
        self.scroller.place(self.context.canvas, self.scroller.rect)
        self._gather_widgets()
        self._find_focus(before)

    def prompts(self) -> dict[str, str]:
        match self.focused:
            case _ if not self.is_ready:
                return {}
            case Choice():
                prompts = {"up down": self.say("pad.move"), "left right": self.say("pad.change")}
            case widget:
                prompts = {"up down": self.say("pad.scroll")} if self.scroller.hidden else {}
                prompts["confirm"] = self.say("pad.type" if isinstance(widget, Field) else "pad.choose")
        if self.context.stack.scenes[0] is not self:
            prompts["cancel"] = self.say("button.back")
        return prompts | ({"pause": self.main_button.label} if self.main_button else {})

    def spoken_text(self) -> list[str]:
        """Return the words that the page draws, scrolled into view or not, apart from those on its widgets."""

        def draw_unless_widget(canvas: Canvas, box: Box) -> None:
            if not any(isinstance(each, Widget) for each in box.walk()):
                box.draw(canvas)
            elif not isinstance(box, Widget):
                for child in box.children:
                    draw_unless_widget(canvas, child)

        texts = transcribe(self.context.canvas, lambda canvas: draw_unless_widget(canvas, self.root))
        return in_lines(texts) if self.is_ready else []

    def spoken_focus(self) -> str:
        if not self.is_ready:
            return ""
        place = self.say("speech.place", number=self._focus + 1, count=len(self.widgets))
        return as_sentences([*self.spoken_widget(self.focused), place if len(self.widgets) > 1 else ""])

    def spoken_widget(self, widget: Widget) -> list[str]:
        """Return the lines that speech says for a widget: whatever is written on it, and its state."""
        say = self.say
        match widget:
            case Field():
                return [say("speech.field", label=widget.label, text=widget.text or say("speech.blank"))]
            case Choice():
                value = widget.name(widget.value) if widget.name else str(widget.value)
                return [f"{widget.label}: {value}" if widget.label else value, say("speech.adjustable"), widget.about]
            case Switch():
                return [f"{widget.label}: {say('value.true' if widget.is_on else 'value.false')}", widget.about]
        assert isinstance(widget, Button)
        lines = in_lines(transcribe(self.context.canvas, widget.draw))
        if widget.spoken or not any(widget.label in line for line in lines):
            lines = [widget.spoken or widget.label]
        return [*lines, say("speech.chosen") if widget.is_chosen else ""]

    def handle(self, action: Input) -> None:
        match action:
            case _ if not self.is_ready:
                pass
            case Scrolled(lines):
                self.scroll(lines * _SCROLL_LINE)
            case Pointed(at) if self._grip:
                self.scroll((at.y - self._grip[0]) * self._grip[1])
                self._grip = at.y, self._grip[1]
            case Pointed(at):
                if (widget := self._widget_at(at)) and not self.is_typing and not isinstance(widget, Field):
                    self._focus = self.widgets.index(widget)
            case Pressed(at):
                self._press(at)
            case Released(at):
                pressed, self._pressed, self._grip = self._pressed, None, None
                # The page may have been built afresh while the pointer's button was down.
                if pressed and (widget := self._widget_at(at)) and identity(widget) == identity(pressed):
                    self._activate(widget, at)
            case Typed(letters) if isinstance(self.focused, Field):
                self.focused.type(letters)
            case Composing(letters) if isinstance(self.focused, Field):
                self.focused.composing = letters
            case Command(name):
                self._command(name)

    def draw(self, canvas: Canvas) -> None:
        if self.is_overlay:
            canvas.dim()
        self.draw_sheet(canvas)
        for widget in self.widgets:
            widget.has_focus = self.shows_focus and widget is self.focused
        self.root.draw(canvas)

    @property
    def shows_focus(self) -> bool:
        return self.is_ready

    def draw_sheet(self, canvas: Canvas) -> None:
        """Draw what lies under the contents."""
        draw_paper(canvas, self.sheet)

    def _lay_out(self) -> None:
        canvas = self.context.canvas
        room = canvas.bounds.inflate(-2 * GAP, -3 * GAP)
        across, down = self.padding
        content = self.content()
        self.scroller = Scroller(content or Box(), self.scroller.offset)
        self.root = Column(self.header(), content and self.scroller, self.footer(), gap=GAP + 4)
        width = min(room.w, self.width * canvas.text_scale)
        height = 2 * down + sum(box.height(canvas, width - 2 * across) for box in (self.root, self.scroller.content))
        self.sheet = self.place_sheet(room, width, room.h if self.is_tall else min(room.h, height))
        self.root.place(canvas, self.sheet.inflate(-2 * across, -2 * down))
        self._gather_widgets()

    def _gather_widgets(self) -> None:
        self.widgets = [box for box in self.root.walk() if isinstance(box, Widget)]

    def _find_focus(self, before: Widget) -> None:
        """Put the focus on the widget that stands for that one: itself, its like, or whatever is nearest its place."""
        matches = [widget for widget in self.widgets if widget is before] or [
            widget for widget in self.widgets if identity(widget) == identity(before)
        ]
        nearest = min(
            matches or self.widgets, key=lambda each: Vector2(each.rect.center).distance_to(before.rect.center)
        )
        self._focus = self.widgets.index(nearest)

    def _scrolls(self, widget: Widget) -> bool:
        return any(box is widget for box in self.scroller.walk())

    def _widget_at(self, at: Vector2) -> Widget | None:
        under = (widget for widget in self.widgets if widget.rect.collidepoint(at))
        return next((each for each in under if self.scroller.rect.collidepoint(at) or not self._scrolls(each)), None)

    def _press(self, at: Vector2) -> None:
        scroller = self.scroller
        self._pressed = self._widget_at(at)
        if self._pressed:
            self._focus = self.widgets.index(self._pressed)
        elif scroller.hidden and scroller.bar.inflate(2 * GAP, 0).collidepoint(at):
            self._grip = at.y, 1 + scroller.hidden / scroller.rect.h
        elif scroller.hidden and scroller.rect.collidepoint(at):
            self._grip = at.y, -1
        elif self.shortcut and not self.sheet.collidepoint(at):
            self.back()

    def _command(self, name: str) -> None:
        widget = self.focused
        view, hidden = self.scroller.rect, self.scroller.hidden
        jumps = {"page_up": -0.85 * view.h, "page_down": 0.85 * view.h, "first": -hidden, "last": hidden}
        if name in ("cancel", self.shortcut):
            self.back()
        elif name == "pause" and (button := self.main_button):
            self._activate(button, None)
        elif name == "erase" and isinstance(widget, Field):
            widget.erase()
        elif name in ("left", "right") and isinstance(widget, Choice):
            self.context.audio.play("tap")
            widget.step(int(DIRECTIONS[name].x))
        elif name == "confirm" and not isinstance(widget, Field):
            self._activate(widget, None)
        elif name in jumps:
            self.scroll(jumps[name])
            self._keep_focus_in_view()
        elif name in (*DIRECTIONS, "next", "previous", "confirm"):
            self._move_focus(name)

    def _move_focus(self, name: str) -> None:
        """Move the focus. Up and down first scroll to whatever has no widget, so that all of it can be read."""
        step = -1 if name in ("previous", "up", "left") else 1
        target = self.widgets[(self._focus + step) % len(self.widgets)]
        # A choice uses up the left and right keys, so from one, up and down go through everything in order.
        if name in DIRECTIONS and isinstance(self.focused, Button):
            spots = list(map(self._spot, self.widgets))
            index = _nearest(spots[self._focus], DIRECTIONS[name], spots)
            target = target if index is None else self.widgets[index]
        scroller = self.scroller
        has_more = scroller.offset < scroller.hidden if step > 0 else scroller.offset > 0
        is_near = self._scrolls(target) and scroller.rect.inflate(0, scroller.rect.h).colliderect(target.rect)
        is_passing_over = self._scrolls(self.focused) or not any(map(self._scrolls, self.widgets))
        if name in ("up", "down") and has_more and is_passing_over and not is_near:
            self.scroll(step * 3 * _SCROLL_LINE)
        else:
            self.focus_on(target)

    def _keep_focus_in_view(self) -> None:
        view = self.scroller.rect
        shown = [
            widget for widget in self.widgets if self._scrolls(widget) and view.inflate(2, 2).contains(widget.rect)
        ]
        if shown and self._scrolls(self.focused) and self.focused not in shown:
            self._focus = self.widgets.index(shown[0] if self.focused.rect.y < view.y else shown[-1])

    def _spot(self, widget: Widget) -> FRect:
        """Return where a widget would be if the sheet were tall enough for nothing to scroll."""
        view = self.scroller.rect
        if self._scrolls(widget) or not self.scroller.hidden:
            return widget.rect
        whole = view.unionall([each.rect for each in self.scroller.content.children])
        return widget.rect.move(0, whole.top - view.top if widget.rect.y < view.y else whole.bottom - view.bottom)

    def _activate(self, widget: Widget, at: Vector2 | None) -> None:
        if not self.context.stack.double_presses.allows(identity(widget)):
            return
        self.context.audio.play("tap")
        match widget:
            case Button(action=action):
                action()
            case Choice() if at is None:
                widget.step(1)
            case Choice() if at is not None and widget.value_box.collidepoint(at):
                widget.press(at)


def _nearest(origin: FRect, direction: Vector2, spots: Sequence[FRect]) -> int | None:
    """Return the index of the spot that comes next in a direction. Left and right keep to the origin's own row."""
    costs = []
    for index, spot in enumerate(spots):
        gaps = Vector2(
            max(spot.left - origin.right, origin.left - spot.right),
            max(spot.top - origin.bottom, origin.top - spot.bottom),
        )
        ahead, aside = (gaps.y, gaps.x) if direction.y else (gaps.x, gaps.y)
        offset = Vector2(spot.center) - origin.center
        if offset.dot(direction) > 0 and ahead > -1 and (direction.y or aside < 0):
            detour = 0 if aside < 0 else 40 + 0.1 * aside
            costs.append((ahead + detour + 0.001 * offset.length(), index))
    return min(costs)[1] if costs else None


class EndPage(Page):
    """The page that ends a game or a lesson. It takes no input at first, may have confetti, and leads to the menu."""

    def __init__(self, context: AppContext, focus: int = 0) -> None:
        self._effects = Effects()
        self._input_delay = Tween(timing.INPUT_DELAY)
        super().__init__(context, focus)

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

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._effects.draw(canvas)
