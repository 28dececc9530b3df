"""Draws the portraits and the window's icon: `python -m tools.portraits`."""
