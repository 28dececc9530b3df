"""SDL's virtual pads, which reach the game through the same controller layer as real ones."""

import ctypes
from collections.abc import Callable
from ctypes import CFUNCTYPE, c_char_p, c_int, c_int16, c_uint16, c_uint32, c_void_p

import pygame

from scenes.engine.pads import BUTTONS, FULL_TRAVEL, STICKS, TRIGGERS, library

MODELS = {
    "xbox": (0x045E, 0x0B12, b"Xbox Series X Controller"),
    "playstation": (0x054C, 0x0CE6, b"PS5 Controller"),
    "nintendo": (0x057E, 0x2009, b"Nintendo Switch Pro Controller"),
}

_Rumble = CFUNCTYPE(c_int, c_void_p, c_uint16, c_uint16)
_GAME_CONTROLLER = 1
_BUTTONS, _TRIGGERS = ({name: number for number, name in names.items()} for names in (BUTTONS, TRIGGERS))


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        *((name, c_uint16) for name in ("version", "type", "axes", "buttons", "hats", "vendor", "product", "padding")),
        *((name, c_uint32) for name in ("button_mask", "axis_mask")),
        ("name", c_char_p),
        *((name, c_void_p) for name in ("userdata", "update", "set_player_index")),
        ("rumble", _Rumble),
        *((name, c_void_p) for name in ("rumble_triggers", "set_led", "send_effect")),
    )


class VirtualPad:
    """Attaches a virtual gamepad to SDL, and presses its buttons."""

    def __init__(self, frame: Callable[[], object], model: str = "xbox") -> None:
        """Plug the pad in. `frame` lets a frame pass, and the game must have started its controller layer."""
        self._frame = frame
        self._model = model
        self._sdl = library()
        self._sdl.SDL_JoystickOpen.restype = c_void_p
        self._on_rumble = _Rumble(self._rumble)
        self._joystick: c_void_p | None = None
        self.rumbles = 0
        self.can_rumble = True
        self.plug()

    def plug(self) -> None:
        vendor, product, name = MODELS[self._model]
        axes = pygame.CONTROLLER_AXIS_MAX
        buttons = pygame.CONTROLLER_BUTTON_DPAD_RIGHT + 1
        description = _Description(1, _GAME_CONTROLLER, axes, buttons, 0, vendor, product, name=name)
        description.rumble = self._on_rumble
        index = self._sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        if index < 0:
            raise RuntimeError(pygame.get_error())
        self._joystick = c_void_p(self._sdl.SDL_JoystickOpen(index))
        self.instance: int = self._sdl.SDL_JoystickInstanceID(self._joystick)
        self._frame()

    def unplug(self) -> None:
        self.close()
        self._frame()

    def close(self) -> None:
        if self._joystick:
            instances = [self._sdl.SDL_JoystickGetDeviceInstanceID(i) for i in range(self._sdl.SDL_NumJoysticks())]
            self._sdl.SDL_JoystickDetachVirtual(instances.index(self.instance))
            self._sdl.SDL_JoystickClose(self._joystick)
            self._joystick = None

    def press(self, *controls: str) -> None:
        """Press controls one after another, by their names on an Xbox pad: `a`, `lb`, `rt`, `start`, `left`…"""
        for control in controls:
            self._set(control, True)
            self.release(control)

    def hold(self, control: str) -> None:
        self._set(control, True)
        self._frame()

    def release(self, control: str) -> None:
        self._set(control, False)
        self._frame()

    def tilt(self, x: float, y: float, is_right: bool = False) -> None:
        for axis, share in zip(STICKS["r_" if is_right else ""], (x, y), strict=True):
            self._sdl.SDL_JoystickSetVirtualAxis(self._joystick, axis, c_int16(round(share * FULL_TRAVEL)))
        self._frame()

    def _set(self, control: str, is_down: bool) -> None:
        if control in _TRIGGERS:
            travel = c_int16(FULL_TRAVEL if is_down else -FULL_TRAVEL - 1)
            self._sdl.SDL_JoystickSetVirtualAxis(self._joystick, _TRIGGERS[control], travel)
        else:
            self._sdl.SDL_JoystickSetVirtualButton(self._joystick, _BUTTONS[control], is_down)
        self._sdl.SDL_JoystickUpdate()

    def _rumble(self, _: int, low: int, high: int) -> int:
        if not self.can_rumble:
            return -1
        self.rumbles += bool(low or high)
        return 0
