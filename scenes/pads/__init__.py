"""Gamepads: reading them, whose seat each has, and what the screen shows for them."""
