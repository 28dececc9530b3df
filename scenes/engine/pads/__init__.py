"""Gamepads: reading them, which seat each has, and pictures of their buttons."""
