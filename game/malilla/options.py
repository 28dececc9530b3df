"""Malilla's house rules."""

from typing import NamedTuple

from game.options import one_of


class Options(NamedTuple):
    seven_ban: bool = True
    turned_points: bool = True


OPTIONS = (one_of("seven_ban", True, False), one_of("turned_points", True, False))
