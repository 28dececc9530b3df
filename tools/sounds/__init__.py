"""Synthesises everything in sounds/: `python -m tools.sounds`."""
