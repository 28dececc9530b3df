"""Mexican Malilla: four players in two partnerships, forty cards, and the duty to beat."""

from typing import Any

from game.core.options import Chosen
from game.core.puzzles import Solver
from game.core.rules import Game, SuddenClock
from game.malilla import bots, positions, rules
from game.malilla.alterations import ALTERATIONS
from game.malilla.bots.habits import HABITS
from game.malilla.gestures import MalillaGestures
from game.malilla.highlights import highlights, play_of
from game.malilla.view import OPTIONS, SIDES, View


def _solver(puzzle: dict[str, Any]) -> Solver:
    from game.malilla.puzzles import MalillaSolver

    return MalillaSolver(puzzle)


def _sudden_clock(chosen: Chosen) -> SuddenClock:
    """Give a minute for a whole game, or twelve seconds a deal if their number is fixed."""
    deals = int(chosen.get("deals", 0))
    return SuddenClock(min(180, max(20, 12 * deals)) if deals else 60, increment=1, first_move=1.9)


GAME = Game(
    name="malilla",
    seat_counts=range(4, 5),
    sides=lambda _: SIDES,
    options=OPTIONS,
    presets={"standard": {}, "four_deals": {"deals": 4}, "one_deal": {"deals": 1}},
    pack="spanish",
    start=rules.start,
    apply=rules.apply,
    view=rules.State.view,
    all_face_up=rules.State.all_face_up,
    describe=rules.describe,
    gestures=MalillaGestures,
    timeout_move=View.timeout_move,
    write_position=positions.write_position,
    read_position=positions.read_position,
    load_bot=bots.load,
    dial=bots.DIAL,
    sudden_clock=_sudden_clock,
    menu_options={"cut": True},
    read_start=positions.read_start,
    lessons=("malilla",),
    appraiser=bots.appraiser,
    solver=_solver,
    highlights=highlights,
    play_of=play_of,
    alterations=ALTERATIONS,
    habits=HABITS,
    honours=("capote", "zapato"),
    awards=("capote", "zapato", "best_trick", "trump", "feed", "malilla"),
)
