"""For the review: lines played out on imagined deals, through the next player's reply, to the seat's next turn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from game.ai.appraisal import CHANCE, WORTH, Trials
from game.core.rules import Line
from game.spite.bots.network import STALEMATE, WIN, Network
from game.spite.bots.packing import AFTER, ONE, TOP
from game.spite.bots.planning import Effort, best_worths, dangers, plans
from game.spite.bots.search import HAND, PAYOFF, TURN_OVER
from game.spite.bots.table import Table
from game.spite.notation import Step, parse
from game.spite.stacks import RANK, needs
from game.spite.view import View

AGAIN, THEIRS = "again", "theirs"
"""Figures: whether the seat pays off more than one card in this turn, and whether the next player pays off any."""

_OWN_TURN, _REPLY = Effort(stops=120, finalists=2), Effort(stops=40, finalists=1)
_LONGEST_TURN = 10
"""In plans, each of which runs to a new card."""
# Fitted to Hard's games against itself: see docs/review.md.
_SLOPE, _EDGE, _TO_MOVE = 0.85, 1.15, -0.5


def chance_of_winning(left: Sequence[int], seat: int, edge: float) -> float:
    """From the cards in each pay-off pile, and the lead that the seat to move can expect to gain."""
    ahead = [left[seat] - cards - _EDGE * edge - _TO_MOVE for number, cards in enumerate(left) if number != seat]
    spread = math.sqrt(left[seat] + min(cards for number, cards in enumerate(left) if number != seat))
    return 1 / (1 + sum(math.exp(_SLOPE * lead / spread) for lead in ahead))


def follow(table: Table, view: View, line: Line) -> bool:
    """Makes the line's moves at a table that looks like the view, and says whether they end the turn."""
    seat, wanted = table.turn, [needs(pile) for pile in view.centre]
    for step in map(parse, line):
        if step is None or step.target == "side":
            _end_turn(table, (RANK[step.card], step.number) if step else None)
            return True
        source = {"hand": HAND, "payoff": PAYOFF}.get(step.source, step.stack)
        rank = _rank(table, seat, step)
        if step.target == "payoff":
            _load(table, source, rank, step.number)
        else:
            table.play((source, rank, wanted[step.number]))
            wanted[step.number] = AFTER[wanted[step.number]]
    return False


def _rank(table: Table, seat: int, step: Step) -> int:
    if step.source == "hand":
        return RANK[step.card]
    return table.payoffs[seat][-1] if step.source == "payoff" else table.sides[seat][step.stack] & TOP


def _load(table: Table, source: int, rank: int, victim: int) -> None:
    seat = table.turn
    table.hidden[table.payoffs[victim][-1]] += 1
    table.payoffs[victim].append(rank)
    if source == HAND:
        table.hands[seat] -= ONE[rank]
        table.hidden[rank] -= 1
        if not table.hands[seat]:
            table.begin_turn(seat)
        return
    table.payoffs[seat].pop()
    table.is_over = not table.payoffs[seat]
    if not table.is_over:
        table.hidden[table.payoffs[seat][-1]] -= 1


def _end_turn(table: Table, discard: tuple[int, int] | None) -> None:
    table.stock.reverse()  # Each draws from their own end of the stock, so every line meets the same reply cards.
    table.end_turn(discard)


@dataclass(slots=True)
class _Trial:
    table: Table
    is_turn_over: bool


def _finish_the_turn(network: Network, trials: list[_Trial], effort: Effort) -> None:
    for _ in range(_LONGEST_TURN):
        going = [trial for trial in trials if not trial.is_turn_over and not trial.table.is_over]
        for trial, (plan, *_) in zip(going, plans(network, [t.table.outlook() for t in going], effort), strict=True):
            for play in plan.plays:
                trial.table.play(play)
            if plan.stage == TURN_OVER:
                trial.is_turn_over = True
                _end_turn(trial.table, plan.discard)


def play_out(network: Network, view: View, deals: Sequence[Table], lines: Sequence[Line], rng: Random) -> Trials:
    seat, rival = deals[0].turn, (deals[0].turn + 1) % len(view.seats)
    seeds = [rng.getrandbits(32) for _ in deals]
    trials = [
        _Trial(table := deal.copy(Random(seed)), follow(table, view, line))
        for line in lines
        for deal, seed in zip(deals, seeds, strict=True)
    ]
    tables = [trial.table for trial in trials]
    _finish_the_turn(network, trials, _OWN_TURN)
    before_the_reply = np.array([len(table.payoffs[rival]) for table in tables])
    _finish_the_turn(network, [_Trial(table, table.turn != rival) for table in tables], _REPLY)

    going = [table for table in tables if not table.is_over]
    for table in going:
        if table.turn != seat:
            table.begin_turn(seat)
    edges = iter(best_worths(network, [table.outlook() for table in going], _REPLY.stops))
    values = np.array([_ending(t, seat) if t.is_over else _prospect(t, seat, next(edges)) for t in tables])
    left = np.roll([[len(pile) for pile in table.payoffs] for table in tables], -seat, axis=1)
    figures = {
        WORTH: left[:, 1:] @ dangers(deals[0].outlook().duels) - left[:, 0] + values[:, 0],
        CHANCE: values[:, 1],
        AGAIN: view.me.payoff_size - left[:, 0] > 1,
        THEIRS: left[:, 1] < before_the_reply,
    }
    shaped = {name: figure.astype(float).reshape(len(lines), -1) for name, figure in figures.items()}
    return Trials(shaped, np.ones(len(deals)))


def _prospect(table: Table, seat: int, edge: float) -> tuple[float, float]:
    """The worth still to come, and the chance of winning."""
    return edge, chance_of_winning([len(pile) for pile in table.payoffs], seat, edge)


def _ending(table: Table, seat: int) -> tuple[float, float]:
    left = [len(pile) for pile in table.payoffs]
    if min(left) and (table.options.stalemate == "draw" or left.count(min(left)) > 1):
        return STALEMATE, 1 / len(left)
    return (WIN, 1) if left[seat] == min(left) else (-WIN, 0)
