"""The pads that are plugged in, through SDL's controller layer."""

from collections.abc import Container, Hashable, Iterator

import pygame

from scenes.engine.inputs import Command
from scenes.engine.pads.claims import Claims
from scenes.engine.pads.pad import Pad
from scenes.engine.pads.sdl import Make

_MOVES = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION)
EVENTS = (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED, *_MOVES)
ECHOES = (pygame.JOYAXISMOTION, pygame.JOYHATMOTION, pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP)
"""The same moves as the joystick layer tells them. Blocking these would stop the controller layer's too."""


class Pads:
    def __init__(self) -> None:
        self.plugged: dict[int, Pad] = {}
        self.in_use: Pad | None = None
        """The pad that sent the last input, and whose buttons the screen shows. None for the mouse and keyboard."""
        self.claims: dict[Hashable, Claims] = {}
        """For each line-up that has sat down, so that they outlast a table."""
        self._has_started = False

    @property
    def make(self) -> Make:
        """Whose glyphs to show."""
        pad = self.in_use or next(iter(self.plugged.values()), None)
        return pad.make if pad else "xbox"

    def start(self) -> None:
        """Looking for pads can take a while, so this waits for the first frame. The game goes on if it fails."""
        if self._has_started:
            return
        self._has_started = True
        try:
            from pygame._sdl2 import controller

            controller.init()
            for index in range(controller.get_count()):
                self._plug(index)
        except (ImportError, pygame.error):
            pass

    def close(self) -> None:
        while self.plugged:
            self.plugged.popitem()[1].unplug()

    def read(self, event: pygame.Event, prompted: Container[str]) -> Iterator[Command]:
        """For one of `EVENTS`."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug(event.device_index)
        elif event.type in _MOVES:
            if pad := self.plugged.get(event.instance_id):
                yield from self._send(pad, pad.read(event, prompted))
        elif pad := self.plugged.pop(event.instance_id, None):
            yield from self._send(pad, pad.unplug())
            if self.in_use is pad:
                self.in_use = None

    def repeat(self, dt: float) -> Iterator[Command]:
        for pad in self.plugged.values():
            yield from self._send(pad, pad.repeat(dt))

    def _send(self, pad: Pad, names: list[str]) -> Iterator[Command]:
        for name in names:
            self.in_use = pad
            yield Command(name)

    def _plug(self, index: int) -> None:
        from pygame._sdl2.controller import Controller

        try:
            pad = Pad(Controller(index))
        except (pygame.error, IndexError, ValueError):
            return  # It is no pad that SDL knows, or it has gone again.
        if pad.instance not in self.plugged:
            self.plugged[pad.instance] = pad
            for claims in self.claims.values():
                claims.welcome(pad)
