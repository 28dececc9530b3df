"""Draws the two packs and the backs as SVG files. Run it with `python -m tools.cards`."""
