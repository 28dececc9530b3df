"""The window, and the loop that feeds the scenes."""

import pygame
from pygame import FRect, Vector2

from game.records.settings import SMALLEST_WINDOW
from scenes.app.navigation import Navigator
from scenes.engine import shapes, timing
from scenes.engine.context import AppContext
from scenes.engine.glyphs import draw_strip
from scenes.engine.inputs import Command, Devices, Input, Pressed, Released
from scenes.engine.pads import EVENTS, JOYSTICK_EVENTS
from scenes.engine.page import Page
from scenes.engine.theme import GAP, HEIGHT, MARIGOLD, NOTE, PAPER, WIDTH, WOOD
from scenes.engine.tweens import Tween
from scenes.engine.widgets import Field
from scenes.sheets.pad_keyboard import Keyboard

FRAME_RATE = 60
RESTING_RATE = 25
"""The loop slows to this frame rate once nothing has been drawn for a second."""
LONGEST_FRAME = 0.05
"""No frame counts as more seconds than this, so after a stall the cards carry on from where they were."""


def default_size() -> tuple[int, int]:
    """Return a size for the window that fills most of the desktop."""
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = min(0.85 * width / WIDTH, 0.85 * height / HEIGHT)
    if scale < 1 <= min(width / WIDTH, height / HEIGHT):
        scale = 1
    return round(WIDTH * scale), round(HEIGHT * scale)


class App:
    """Owns the window: each frame, it hands input to the top scene, updates it, and draws if anything changed."""

    def __init__(self, context: AppContext, size: tuple[int, int] | None = None) -> None:
        self.context = context
        self.navigator = context.navigation = Navigator(context)
        self.window = pygame.Window("Sobremesa", size or default_size(), resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST_WINDOW
        self.window.set_icon(shapes.drawing("icon", 64))
        pygame.key.set_repeat(350, 70)
        self._devices = Devices(self._to_units)
        # A size asked for by name wins over the saved full screen, until that setting next changes.
        self._is_full_screen = bool(size) and context.settings.full_screen
        self._notice_age = 0.0
        self._last_click: tuple[Vector2, Tween] | None = None
        """Where a click has just changed the scene: the rest of a double click must not fall on the new one."""
        self._frames_at_rest = 0
        self._is_stale = self._is_stopping = False
        self._fit_window()

    def run(self) -> None:
        clock = pygame.Clock()
        while self.is_running:
            if self._frames_at_rest >= FRAME_RATE:
                self.context.wake.wait(1 / RESTING_RATE)
            self.context.wake.clear()
            self.frame(min(clock.tick(FRAME_RATE) / 1000, LONGEST_FRAME))

    @property
    def is_running(self) -> bool:
        return bool(self.context.stack.scenes) and not self._is_stopping

    def stop(self, *_: object) -> None:
        self._is_stopping = True

    def frame(self, dt: float) -> None:
        stack = self.context.stack
        canvas = self.context.canvas
        pads = self.context.pads
        for event in pygame.event.get():
            if self.is_running:
                self._handle(event)
        for command in pads.repeat(dt):
            self._act(command)
        if not self.is_running:
            return
        if self._last_click and not self._last_click[1].advance(dt):
            self._last_click = None
        top = stack.top
        if self.navigator.update(dt) | stack.update(dt) | self._age_notice(dt) or stack.top is not top:
            self._is_stale = True
        self._fit_window()
        self._frames_at_rest += 1
        if self._is_stale:
            self._is_stale = False
            self._frames_at_rest = 0
            stack.draw(canvas)
            if pads.in_use:
                draw_strip(canvas, stack.top.prompts(), pads.make, is_at_head=stack.top.has_footer)
            self._draw_notice()
            if canvas.paint(self.window.get_surface()):
                self.window.flip()
        pads.start()

    def repaint(self) -> None:
        """Have the next frame paint the whole window."""
        self.context.canvas.invalidate()
        self._is_stale = True

    def close(self) -> None:
        self.context.stack.unwind(keep=0)
        self.context.audio.close()
        self.context.pads.close()
        self.context.saves.close()
        self.context.marks.close()
        self.window.destroy()

    def _handle(self, event: pygame.Event) -> None:
        context = self.context
        # A stick at rest trembles, and that is nothing to draw.
        self._is_stale |= event.type not in JOYSTICK_EVENTS and event.type != pygame.CONTROLLERAXISMOTION
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.navigator.quit()
        elif event.type == pygame.WINDOWMINIMIZED:
            context.is_minimised = True
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
            context.is_minimised = False
            self.repaint()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.repaint()
        elif event.type in EVENTS:
            for command in context.pads.read(event, context.stack.top.prompts()):
                self._act(command)
        elif (action := self._devices.read(event, context.stack.top.is_typing)) is not None:
            context.pads.in_use = None
            self._act(action)

    def _act(self, action: Input) -> None:
        if not self.is_running:
            return
        context = self.context
        top = self.context.stack.top
        pygame.mouse.set_visible(not context.pads.in_use)
        match action:
            case Command("confirm") if context.pads.in_use and isinstance(top, Page) and isinstance(top.focused, Field):
                context.audio.play("tap")
                context.stack.push(Keyboard(top))
            case Command("full_screen"):
                context.change(full_screen=not context.settings.full_screen)
            case Command("mute"):
                context.change(mute=not context.settings.mute)
            case Pressed(at) if self._last_click and at.distance_to(self._last_click[0]) < GAP:
                pass
            case _:
                top.handle(action)
                if isinstance(action, Released) and context.stack.scenes[-1:] != [top]:
                    self._last_click = action.at, Tween(timing.DOUBLE_CLICK)
        self._is_stale = True

    def _fit_window(self) -> None:
        if self._is_full_screen != self.context.settings.full_screen:
            self._is_full_screen = self.context.settings.full_screen
            if self._is_full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        if (pixels := self.window.get_surface().size) != self.context.canvas.pixels:
            self.context.canvas.resize(pixels)
            self.context.refresh()
            self._is_stale = True

    def _to_units(self, point: tuple[int, int]) -> Vector2:
        """Convert a pointer's position to canvas units. On a high-DPI screen, a point is several pixels."""
        canvas = self.context.canvas
        (width, height) = self.window.size
        return canvas.to_units((point[0] * canvas.pixels[0] / width, point[1] * canvas.pixels[1] / height))

    def _age_notice(self, dt: float) -> bool:
        if not self.context.notices:
            return False
        is_new = self._notice_age == 0
        self._notice_age += dt
        if self._notice_age < timing.LONG_NOTICE:
            return is_new
        self._notice_age = 0
        del self.context.notices[0]
        return True

    def _draw_notice(self) -> None:
        if not self.context.notices:
            return
        canvas = self.context.canvas
        words = self.context.say(self.context.notices[0])
        card = FRect(WIDTH / 2 - 400, canvas.bounds.top + GAP, 800, 22 * len(canvas.wrap(words, NOTE, 760)) + 2 * GAP)
        canvas.shadow(card)
        canvas.box(card, WOOD, edge=MARIGOLD, pen=2)
        canvas.paragraph(words, (card.centerx, card.y + GAP), 760, NOTE, PAPER, "midtop")
