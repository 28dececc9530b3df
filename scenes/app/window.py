"""The window, and the loop that feeds the scenes."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Rect, Vector2

from scenes.app import window_place
from scenes.app.navigation import Navigator
from scenes.app.preparing import prepare
from scenes.engine import shapes, timing
from scenes.engine.glyphs import draw_strip
from scenes.engine.inputs import SPEECH_KEYS, Command, Devices, Input
from scenes.engine.pads import EVENTS, JOYSTICK_EVENTS
from scenes.engine.theme import GAP, MARIGOLD, NOTE, PAPER, WIDTH, WOOD
from scenes.sheets.pad_keyboard import Keyboard
from scenes.ui.context import AppContext
from scenes.ui.layout import Panel, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Field

if TYPE_CHECKING:
    from scenes.speech.reader import ScreenReader

FRAME_RATE = 60
RESTING_RATE = 25
"""The loop slows to this frame rate once nothing has been drawn for a few frames, or pressed for a second."""
_FRAMES_BEFORE_REST = 3
LONGEST_FRAME = 0.05
"""No frame counts as more seconds than this, so after a stall the cards carry on from where they were."""
_TITLE_BAR_ICON = 64
_DOCK_ICON = 512
"""On macOS, SDL shows the window's icon in the Dock, in place of the application's."""


class App:
    """Owns the window: each frame, it hands input to the top scene, updates it, and draws if anything changed."""

    def __init__(self, context: AppContext, size: tuple[int, int] | None = None) -> None:
        self.context = context
        self.navigator = context.navigation = Navigator(context)
        self.window = window_place.open_window(size, context.settings.window)
        self._place = None if size else window_place.PlaceTracker(self.window, context.settings.window)
        self._text_box: Rect | None = None
        pygame.key.stop_text_input()  # Or an input method would take the keys that play cards.
        self.window.set_icon(shapes.drawing("icon", _DOCK_ICON if sys.platform == "darwin" else _TITLE_BAR_ICON))
        pygame.key.set_repeat(350, 70)
        self._devices = Devices(self._to_units)
        # A size asked for by name wins over the saved full screen, until that setting next changes.
        self._is_full_screen = bool(size) and context.settings.full_screen
        self._reader: ScreenReader | None = None
        self._preparing = prepare(context)
        self._notice_age = 0.0
        self._frames_until_rest = FRAME_RATE
        self._is_stale = self._is_stopping = self._is_silenced = False
        self._fit_window()

    def run(self) -> None:
        clock = pygame.Clock()
        dt = 1 / FRAME_RATE
        while self.is_running:
            self.context.wake.clear()
            self.frame(dt)
            if self._frames_until_rest <= 0:
                self.context.wake.wait(1 / RESTING_RATE)
            dt = min(clock.tick(FRAME_RATE) / 1000, LONGEST_FRAME)

    @property
    def is_running(self) -> bool:
        return bool(self.context.stack.scenes) and not self._is_stopping

    def stop(self, *_: object) -> None:
        self._is_stopping = True

    def frame(self, dt: float) -> None:
        stack = self.context.stack
        pads = self.context.pads
        for event in pygame.event.get():
            if self.is_running:
                self._handle(event)
        for command in pads.repeat(dt):
            self._act(command)
        if not self.is_running:
            return
        top = stack.top
        if self.navigator.update(dt) | stack.update(dt) | self._age_notice(dt) or stack.top is not top:
            self._is_stale = True
        self._fit_window()
        self._follow_the_text_box()
        self._follow_the_play()
        if self._place:
            self._place.update(dt, is_ordinary=not self._is_full_screen and not self.context.is_minimised)
        self._speak(dt)
        self._frames_until_rest -= 1
        if self._is_stale:
            self.draw()
        else:
            next(self._preparing, None)
        pads.start()
        self.context.audio.start_music()

    def draw(self) -> None:
        """Draw the scenes as they are now, and show whatever has changed."""
        stack, canvas, pads = self.context.stack, self.context.canvas, self.context.pads
        self._is_stale = False
        self._frames_until_rest = max(self._frames_until_rest, _FRAMES_BEFORE_REST)
        stack.draw(canvas)
        if pads.in_use and not stack.top.is_shared:
            draw_strip(canvas, stack.top.prompts(), pads.make, is_at_head=stack.top.has_footer)
        self._draw_notice()
        if canvas.paint(self.window.get_surface()):
            self.window.flip()

    def repaint(self) -> None:
        """Have the next frame paint the whole window."""
        self.context.canvas.invalidate()
        self._is_stale = True

    def close(self) -> None:
        if self._reader:
            self._reader.close(is_turned_off=False)
        self.context.stack.unwind(keep=0)
        if self._place and self._place.place != self.context.settings.window:
            self.context.change(is_asked_for=False, window=self._place.place)
        self.context.audio.close()
        self.context.pads.close()
        self.context.marks.close()
        self.window.destroy()
        self.context.household.close()  # Last, since a large household's backup takes a moment.

    def _handle(self, event: pygame.Event) -> None:
        context = self.context
        # A stick at rest trembles, and that is nothing to draw.
        self._is_stale |= event.type not in JOYSTICK_EVENTS and event.type != pygame.CONTROLLERAXISMOTION
        if self._place and event.type in window_place.EVENTS:
            self._place.note(event)
        if event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            context.has_focus = event.type == pygame.WINDOWFOCUSGAINED
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.navigator.quit()
        elif event.type == pygame.DROPFILE:
            self.navigator.import_folder(Path(event.file))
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
        elif (action := self._devices.read(event, context.stack.top.is_typing, context.stack.top.own_keys)) is not None:
            context.pads.in_use = None
            context.last_device = "arrows" if event.type in (pygame.KEYDOWN, pygame.KEYUP) else "mouse"
            self._act(action)

    def _act(self, action: Input) -> None:
        if not self.is_running:
            return
        context = self.context
        top = self.context.stack.top
        self._frames_until_rest = FRAME_RATE
        pygame.mouse.set_visible(not context.pads.in_use or (top.is_shared and "mouse" in context.devices.values()))
        match action:
            case _ if self._reader and self._reader.handle(action):
                pass
            case Command(name) if name in SPEECH_KEYS:
                pass
            case Command("speech"):
                context.change(speech=not context.settings.speech)
            case Command("confirm") if context.pads.in_use and isinstance(top, Page) and isinstance(top.focused, Field):
                context.audio.play("tap")
                context.stack.double_presses.note(action, context.pads.in_use)
                context.stack.push(Keyboard(top))
            case Command("full_screen"):
                context.change(full_screen=not context.settings.full_screen)
            case Command("quit"):
                self.navigator.quit()
            case Command("mute"):
                context.change(mute=not context.settings.mute)
            case _:
                context.stack.handle(action, context.pads.in_use)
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

    def _follow_the_play(self) -> None:
        """Keep the screen awake only while a game is being played, and silence a window that nobody is using."""
        tables = self.navigator.tables
        live = tables[-1].scene.live if tables else None
        is_minimised = self.context.is_minimised
        may_sleep = live is None or bool(live.pause or live.outcome) or is_minimised
        if may_sleep != pygame.display.get_allow_screensaver():
            pygame.display.set_allow_screensaver(may_sleep)
        is_silenced = is_minimised and not (live and "phone" in live.players)
        if is_silenced != self._is_silenced:
            self._is_silenced = is_silenced
            self.context.audio.set_silenced(is_silenced)

    def _speak(self, dt: float) -> None:
        """Start or stop speech as the setting says, and let it read what is new."""
        if self.context.settings.speech and not self._reader:
            from scenes.speech.reader import ScreenReader

            self._reader = ScreenReader(self.context)
        elif self._reader and not self.context.settings.speech:
            self._reader.close(is_turned_off=True)
            self._reader = None
        if self._reader and self.is_running:
            self._reader.update(dt, was_drawn=self._is_stale)

    def _follow_the_text_box(self) -> None:
        """Take text only while a field has the focus, and tell an input method where to show its candidates."""
        canvas = self.context.canvas
        box = None
        if self.is_running and (field := self.context.stack.top.text_box):
            points = self.window.size[0] / canvas.pixels[0]
            box = Rect(Vector2(canvas.to_pixels(field.topleft)) * points, Vector2(field.size) * canvas.scale * points)
        if box == self._text_box:
            return
        self._text_box = box
        pygame.key.stop_text_input()  # It also drops whatever was half composed for another field.
        if box:
            pygame.key.set_text_input_rect(box)
            pygame.key.start_text_input()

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
        card = Panel(Text(words, NOTE, PAPER, "centre"), WOOD, MARIGOLD)
        width = 800 * canvas.text_scale
        card.place(canvas, FRect((WIDTH - width) / 2, canvas.bounds.top + GAP, width, card.height(canvas, width)))
        canvas.shadow(card.rect)
        card.draw(canvas)
