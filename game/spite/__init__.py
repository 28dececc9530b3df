"""Spite & Malice: two to six players race to empty their pay-off piles."""

from typing import Any

from game.core.options import Chosen
from game.core.puzzles import Solver
from game.core.racing import RaceRules
from game.core.rules import Game, SuddenClock
from game.spite import bots, options, positions, rules, scramble
from game.spite.alterations import ALTERATIONS
from game.spite.bots.habits import HABITS
from game.spite.bots.racing import STYLES
from game.spite.gestures import SpiteGestures
from game.spite.highlights import highlights, play_of
from game.spite.view import View


def _solver(puzzle: dict[str, Any]) -> Solver:
    from game.spite.puzzles import SpiteSolver

    return SpiteSolver(puzzle)


def _sudden_clock(chosen: Chosen) -> SuddenClock:
    """Give nine seconds for each pay-off card. A game that is too long for that gets more after each turn."""
    payoff = int(chosen.get("payoff", 20))
    increment = 7 if chosen.get("target") else 3 + max(0, payoff - 20) // 5 + bool(chosen.get("cutthroat"))
    return SuddenClock(min(180, max(60, 9 * payoff)), increment, first_move=3.3, later_move=1.55)


GAME = Game(
    name="spite",
    seat_counts=options.SEAT_COUNTS,
    sides=lambda seats: tuple((seat,) for seat in range(seats)),
    options=options.OPTIONS,
    presets=options.PRESETS,
    pack="french",
    start=rules.start,
    apply=rules.apply,
    view=rules.State.view,
    all_face_up=rules.State.all_face_up,
    describe=rules.describe,
    gestures=SpiteGestures,
    timeout_move=View.timeout_move,
    write_position=positions.write_position,
    read_position=positions.read_position,
    load_bot=bots.load,
    dial=bots.DIAL,
    sudden_clock=_sudden_clock,
    standings=View.standings,
    read_start=positions.read_start,
    lessons=("spite", "cutthroat"),
    script_move=positions.script_move,
    appraiser=bots.appraiser,
    solver=_solver,
    highlights=highlights,
    play_of=play_of,
    alterations=ALTERATIONS,
    uneven_start=positions.uneven_start,
    awards=("best_chain", "block", "load", "clear", "missed"),
    habits=HABITS,
)

SCRAMBLE = RaceRules(
    name=GAME.name,
    seat_counts=scramble.SEAT_COUNTS,
    sides=GAME.sides,
    options=scramble.OPTIONS,
    presets={"scramble": {}},
    pack=GAME.pack,
    start=scramble.start,
    apply=scramble.apply,
    view=scramble.State.view,
    all_face_up=scramble.State.all_face_up,
    describe=GAME.describe,
    gestures=GAME.gestures,
    timeout_move=GAME.timeout_move,
    write_position=GAME.write_position,
    read_position=GAME.read_position,
    load_bot=GAME.load_bot,
    standings=GAME.standings,
    read_start=scramble.read_start,
    highlights=scramble.highlights,
    preset="scramble",
    pile="payoff",
    usual_pile=scramble.usual_pile,
    deal=scramble.deal,
    pass_time=scramble.pass_time,
    rest_ms=scramble.REST_MS,
    limit_ms=scramble.LIMIT_MS,
    move_for=scramble.move_for,
    styles=STYLES,
)
