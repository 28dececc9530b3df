"""Walks through the screens, for `tools.screens`."""
