"""The window, and the loop that feeds the scenes."""

import pygame
from pygame import FRect, Vector2

from scenes.arguments import SMALLEST_WINDOW
from scenes.pads import devices
from scenes.pads.keyboard import Keyboard
from scenes.pads.strip import draw_strip
from scenes.pages.page import Page
from scenes.room import Room
from scenes.stage import timing
from scenes.ui import shapes
from scenes.ui.inputs import Command, Devices, Input
from scenes.ui.theme import GAP, HEIGHT, MARIGOLD, NOTE, PAPER, WIDTH, WOOD
from scenes.ui.widgets import Field

FRAME_RATE = 60
RESTING_RATE = 25
"""Once nothing has been drawn for a second."""
LONGEST_FRAME = 0.05
"""After a stall, such as a dragged window, the cards carry on from where they were."""


def _comfortable_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = min(0.85 * width / WIDTH, 0.85 * height / HEIGHT)
    if scale < 1 <= min(width / WIDTH, height / HEIGHT):
        scale = 1
    return round(WIDTH * scale), round(HEIGHT * scale)


class App:
    def __init__(self, room: Room, size: tuple[int, int] | None = None) -> None:
        self.room = room
        self.window = pygame.Window("Sobremesa", size or _comfortable_size(), resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST_WINDOW
        self.window.set_icon(shapes.drawing("icon", 64))
        pygame.key.set_repeat(350, 70)
        self._devices = Devices(self._to_units)
        # A size asked for by name wins over the saved full screen, until that setting next changes.
        self._is_full_screen = bool(size) and room.settings.full_screen
        self._notice_age, self._frames_at_rest = 0.0, 0
        self._is_stale = self._is_stopping = False
        self._fit_window()

    def run(self) -> None:
        clock = pygame.Clock()
        while self.is_running:
            if self._frames_at_rest >= FRAME_RATE:
                self.room.wake.wait(1 / RESTING_RATE)
            self.room.wake.clear()
            self.frame(min(clock.tick(FRAME_RATE) / 1000, LONGEST_FRAME))

    @property
    def is_running(self) -> bool:
        return bool(self.room.stack.scenes) and not self._is_stopping

    def stop(self, *_: object) -> None:
        self._is_stopping = True

    def frame(self, dt: float) -> None:
        stack, canvas, pads = self.room.stack, self.room.canvas, self.room.pads
        for event in pygame.event.get():
            if self.is_running:
                self._handle(event)
        for command in pads.repeat(dt):
            self._act(command)
        if not self.is_running:
            return
        for scene in stack.scenes[:-1]:
            scene.attend()
        top = stack.top
        if top.update(dt) | self._age_notice(dt) or stack.top is not top:
            self._is_stale = True
        self._fit_window()
        self._frames_at_rest += 1
        if self._is_stale:
            self._is_stale, self._frames_at_rest = False, 0
            stack.draw(canvas)
            if pads.in_use:
                draw_strip(canvas, stack.top.prompts(), pads.make, is_at_head=stack.top.has_footer)
            self._draw_notice()
            if canvas.paint(self.window.get_surface()):
                self.window.flip()
        pads.start()

    def repaint(self) -> None:
        """The whole window, in the next frame."""
        self.room.canvas.invalidate()
        self._is_stale = True

    def close(self) -> None:
        self.room.stack.unwind(keep=0)
        self.room.audio.close()
        self.room.pads.close()
        self.room.shelf.close()
        self.window.destroy()

    def _handle(self, event: pygame.Event) -> None:
        room = self.room
        # A stick at rest trembles, and that is nothing to draw.
        self._is_stale |= event.type not in devices.ECHOES and event.type != pygame.CONTROLLERAXISMOTION
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.stop()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED):
            self.repaint()
        elif event.type in devices.EVENTS:
            for command in room.pads.read(event, room.stack.top.prompts()):
                self._act(command)
        elif (action := self._devices.read(event, room.stack.top.is_typing)) is not None:
            room.pads.in_use = None
            self._act(action)

    def _act(self, action: Input) -> None:
        if not self.is_running:
            return
        room, top = self.room, self.room.stack.top
        pygame.mouse.set_visible(not room.pads.in_use)
        match action:
            case Command("confirm") if room.pads.in_use and isinstance(top, Page) and isinstance(top.focused, Field):
                room.audio.play("tap")
                room.stack.push(Keyboard(top))
            case Command("full_screen"):
                room.change(full_screen=not room.settings.full_screen)
            case Command("mute"):
                room.change(mute=not room.settings.mute)
            case _:
                top.handle(action)
        self._is_stale = True

    def _fit_window(self) -> None:
        if self._is_full_screen != self.room.settings.full_screen:
            self._is_full_screen = self.room.settings.full_screen
            if self._is_full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        if (pixels := self.window.get_surface().size) != self.room.canvas.pixels:
            self.room.canvas.resize(pixels)
            self.room.refresh()
            self._is_stale = True

    def _to_units(self, point: tuple[int, int]) -> Vector2:
        """On a high-DPI screen the pointer moves in points, and the surface has more pixels than that."""
        canvas, (width, height) = self.room.canvas, self.window.size
        return canvas.to_units((point[0] * canvas.pixels[0] / width, point[1] * canvas.pixels[1] / height))

    def _age_notice(self, dt: float) -> bool:
        if not self.room.notices:
            return False
        is_new = self._notice_age == 0
        self._notice_age += dt
        if self._notice_age < timing.LONG_NOTICE:
            return is_new
        self._notice_age = 0
        del self.room.notices[0]
        return True

    def _draw_notice(self) -> None:
        if not self.room.notices:
            return
        canvas, words = self.room.canvas, self.room.say(self.room.notices[0])
        card = FRect(WIDTH / 2 - 400, canvas.bounds.top + GAP, 800, 22 * len(canvas.wrap(words, NOTE, 760)) + 2 * GAP)
        canvas.shadow(card)
        canvas.box(card, WOOD, edge=MARIGOLD, pen=2)
        canvas.paragraph(words, (card.centerx, card.y + GAP), 760, NOTE, PAPER, "midtop")
