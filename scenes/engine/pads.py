"""The gamepads that are plugged in, and which seat each has."""

from collections.abc import Container, Hashable, Iterator

import pygame

from scenes.engine.inputs import Command
from scenes.engine.pad import Make, Pad


class Claims:
    def __init__(self) -> None:
        self.holders: dict[int, Pad] = {}
        self.shared: set[Pad] = set()
        """The pads that are passed around, among the seats that no pad holds."""
        self._excused: dict[int, Pad] = {}
        """Unplugged pads that play goes on without. Each may have its seat back until another takes it."""

    def __contains__(self, pad: Pad) -> bool:
        return pad in self.shared or self.seat_of(pad) is not None

    def seat_of(self, pad: Pad) -> int | None:
        return next((seat for seat, holder in self.holders.items() if holder is pad), None)

    def allows(self, pad: Pad, seat: int) -> bool:
        return self.holders[seat] is pad if seat in self.holders else self.seat_of(pad) is None

    def take(self, seat: int, pad: Pad) -> None:
        self.release(pad)
        self.holders[seat] = pad
        self._excused.pop(seat, None)

    def share(self, pad: Pad) -> None:
        self.release(pad)
        self.shared.add(pad)

    def share_all(self) -> None:
        pads = {*self.shared, *self.holders.values()}
        self.clear()
        self.shared = pads

    def clear(self) -> None:
        self.holders, self.shared, self._excused = {}, set(), {}

    def release(self, pad: Pad) -> None:
        self.holders = {seat: holder for seat, holder in self.holders.items() if holder is not pad}
        self.shared.discard(pad)

    def missing(self) -> list[Pad]:
        """The unplugged pads, in the order of their seats."""
        return [pad for pad in (*(self.holders[s] for s in sorted(self.holders)), *self.shared) if not pad.is_plugged]

    def excuse(self, lost: Pad) -> None:
        if (seat := self.seat_of(lost)) is not None:
            self._excused[seat] = lost
        self.release(lost)

    def replace(self, lost: Pad, pad: Pad) -> None:
        seat = self.seat_of(lost)
        self.release(lost)
        if seat is None:
            self.share(pad)
        else:
            self.take(seat, pad)

    def welcome(self, pad: Pad) -> None:
        """A pad that was just plugged in gets its place back, unless it could be either of two."""
        awaited = [lost for lost in self.missing() if lost.identity == pad.identity]
        kept = [seat for seat, lost in self._excused.items() if lost.identity == pad.identity]
        if len({self.seat_of(lost) for lost in awaited}) == 1:
            self.replace(awaited[0], pad)
        elif not awaited and len(kept) == 1:
            self.take(kept[0], pad)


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
