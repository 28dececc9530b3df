"""The devices that can each have a seat when everyone plays at once: pads, the mouse, and the keyboard's halves."""

from contextlib import suppress
from typing import Literal

import pygame

from scenes.engine.inputs import Command, Input, Pressed, Released
from scenes.engine.pads import Pad, library

KeySet = Literal["wasd", "arrows"]
Device = Pad | KeySet | Literal["mouse"]

KEY_SETS: dict[KeySet, dict[int, str]] = {
    "wasd": {
        pygame.K_a: "left",
        pygame.K_d: "right",
        pygame.K_w: "up",
        pygame.K_s: "down",
        pygame.K_SPACE: "confirm",
        pygame.K_q: "erase",
        pygame.K_e: "next",
    },
    "arrows": {
        pygame.K_LEFT: "left",
        pygame.K_RIGHT: "right",
        pygame.K_UP: "up",
        pygame.K_DOWN: "down",
        pygame.K_RETURN: "confirm",
        pygame.K_KP_ENTER: "confirm",
        pygame.K_l: "erase",
        pygame.K_k: "next",
    },
}
"""Each half's keys, by their places on a US keyboard. They send the commands that a pad's buttons do."""


def keys_of(*key_sets: KeySet) -> dict[int, str]:
    """Return these sets' keys as a scene's `own_keys`. Each command begins with its set's name."""
    return {key: f"{name} {command}" for name in key_sets for key, command in KEY_SETS[name].items()}


def device_of(action: Input, pad: Pad | None) -> tuple[Device | None, Input]:
    """Return the device that an input came from, if it is one that can have a seat, and the input without its name."""
    if pad:
        return pad, action
    if isinstance(action, Command):
        for name in KEY_SETS:
            if action.name.startswith(f"{name} "):
                return name, Command(action.name.removeprefix(f"{name} "))
        return "mouse" if action.name == "drop" else None, action
    return "mouse" if isinstance(action, Pressed | Released) else None, action


def is_present(device: Device | None) -> bool:
    return device.is_plugged if isinstance(device, Pad) else device is not None


def letters_at(us_letters: str) -> str:
    """Return what is written on the keys in the places of these letters of a US keyboard, as on a French one."""
    with suppress(OSError, AttributeError, ValueError):
        keys = (library().SDL_GetKeyFromScancode(getattr(pygame, f"KSCAN_{letter}")) for letter in us_letters)
        if (written := "".join(map(chr, keys)).upper()).isascii() and written.isprintable():
            return written
    return us_letters
