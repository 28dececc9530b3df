"""What SDL knows of a pad and pygame doesn't pass on: its make, and its serial number."""

import ctypes
import sys
from functools import cache
from typing import Literal

import pygame

Make = Literal["xbox", "playstation", "nintendo"]

# By SDL_GameControllerType. Most other pads copy the Xbox's letters.
_MAKES: dict[int, Make] = {
    **dict.fromkeys((3, 4, 7), "playstation"),
    **dict.fromkeys((5, 11, 12, 13), "nintendo"),
}


@cache
def library() -> ctypes.CDLL:
    """The copy that pygame has loaded. Outside Windows, a module answers for the libraries that it links to."""
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.joystick.__file__)


def describe(instance: int) -> tuple[Make, str]:
    """The make of an open pad, and its serial number if it tells one."""
    try:
        sdl = library()
        sdl.SDL_GameControllerFromInstanceID.restype = ctypes.c_void_p
        sdl.SDL_GameControllerGetSerial.restype = ctypes.c_char_p
        pad = ctypes.c_void_p(sdl.SDL_GameControllerFromInstanceID(instance))
        kind, serial = sdl.SDL_GameControllerGetType(pad), sdl.SDL_GameControllerGetSerial(pad)
    except (OSError, AttributeError):
        return "xbox", ""
    return _MAKES.get(kind, "xbox"), (serial or b"").hex()
