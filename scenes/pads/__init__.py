"""Gamepads."""
