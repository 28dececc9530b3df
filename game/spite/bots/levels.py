"""Hard plays the plan that its network likes best. Expert has a better network, and tries the best few plans out."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from random import Random

from game.core.rules import Advice, Budget, Move
from game.spite.bots.guessing import Dealer
from game.spite.bots.loading import hand_loads, payoff_load
from game.spite.bots.lookahead import Clock, Lookahead
from game.spite.bots.network import EXPERT_WEIGHTS, STALEMATE, WIN, Network, load
from game.spite.bots.planning import Effort, Plan, plans
from game.spite.bots.reasons import explain
from game.spite.bots.search import TO_DRAW, TURN_OVER, chain
from game.spite.bots.spelling import foresee, spell_ending, spell_plays
from game.spite.stacks import HAND_SIZE
from game.spite.view import View

HARD = Effort(stops=300, finalists=4)
EXPERT = Effort(stops=1500, finalists=12)
_STOPS_A_SECOND = 8000
"""Keeps Expert's first search to a small part of a short budget."""
_ROUND = 80
"""In trials, each of one plan on one deal."""
_ROUNDS_A_SECOND = 60
"""Roughly."""
_TRIALS_A_SECOND, _MOST_TRIALS = 1000, 600
"""How many are made at once, by the budget."""
_STEP, _STEP_A_TRIAL = 0.003, 0.00003
"""A first guess at the seconds between readings of the clock."""
_MID_TURN_SHARE = 0.5
"""Of the budget, for a plan that turns up a new card, after which there is more to think about."""
_SAFE_SHARE = 0.92
_REMEMBERED = 64

Choose = Callable[[Dealer, list[Plan]], Plan]
"""Picks one of the plans, which come best first."""

_planned: OrderedDict[tuple[View, float], Sequence[Move]] = OrderedDict()
"""The rest of Expert's latest plans, by each view along the way and the time that it had."""


def hard(view: View, rng: Random, budget: Budget) -> Advice:
    return explain(view, _think(load(), view, rng, HARD, lambda _, best_first: best_first[0]))


def expert(view: View, rng: Random, budget: Budget) -> Advice:
    if budget.rounds is not None:
        return explain(view, _think_for_rounds(view, rng, budget.rounds))
    moves = _planned.get((view, budget.seconds))
    if moves is None:
        moves = _think_on_the_clock(view, rng, budget.seconds)
        _remember(view, budget.seconds, moves)
    return explain(view, moves)


def _think_for_rounds(view: View, rng: Random, rounds: int) -> Sequence[Move]:
    network = load(EXPERT_WEIGHTS)

    def choose(dealer: Dealer, best_first: list[Plan]) -> Plan:
        lookahead = Lookahead(network, dealer, best_first, rng, _doubt(rounds / _ROUNDS_A_SECOND))
        for _ in range(rounds):
            if not lookahead.is_settled:
                lookahead.try_deals(_ROUND // len(lookahead.plans), Clock(math.inf))
        return lookahead.best

    return _think(network, view, rng, EXPERT._replace(stops=min(EXPERT.stops, HARD.stops * max(rounds, 1))), choose)


def _think_on_the_clock(view: View, rng: Random, seconds: float) -> Sequence[Move]:
    began, rivals, network = time.perf_counter(), len(view.seats) - 1, load(EXPERT_WEIGHTS)

    def choose(dealer: Dealer, best_first: list[Plan]) -> Plan:
        share = _SAFE_SHARE if best_first[0].stage == TURN_OVER else _MID_TURN_SHARE
        lookahead = Lookahead(network, dealer, best_first, rng, _doubt(seconds))
        # Many trials at once suit numpy, but the clock can be read only between steps.
        trials = int(min(_MOST_TRIALS, _ROUND / 2 + _TRIALS_A_SECOND * seconds))
        clock = Clock(began + share * seconds, first_step=_STEP + trials * _STEP_A_TRIAL)
        while not lookahead.is_settled and clock.allows_a_step():
            if not lookahead.try_deals(trials // len(lookahead.plans), clock):
                break
        return lookahead.best

    stops = int(min(EXPERT.stops, 40 + _STOPS_A_SECOND * seconds / rivals))
    return _think(network, view, rng, Effort(stops, min(EXPERT.finalists, stops // 20)), choose)


def _doubt(seconds: float) -> float:
    """With more time, Expert wants more evidence before it gives up on a plan."""
    return 0.8 + 0.5 * math.log2(1 + 5 * seconds)


def _think(network: Network, view: View, rng: Random, effort: Effort, choose: Choose) -> Sequence[Move]:
    """The moves to make, as far as the pay-off card, a new hand, or the end of the turn."""
    dealer, cutthroat = Dealer(view, network.keeping), view.options.cutthroat
    outlook = dealer.deal(rng).outlook()
    goal, must_fill = outlook.duels[0].goal, HAND_SIZE * (view.options.empty_stock == "draw")
    if cutthroat and (moves := payoff_load(view)):
        return moves
    if view.me.payoff_size == 1 and (plays := chain(outlook.layout, goal, must_fill, 3 * effort.stops)):
        return spell_plays(view, plays)
    if cutthroat and not view.legal[0].startswith("payoff") and (moves := hand_loads(network, view, rng, effort.stops)):
        return moves

    best_first = plans(network, [outlook], effort, discards=3)[0]
    if view.passes == len(view.seats) - 1:
        best_first = _minding_the_stalemate(view, best_first)
    plan = choose(dealer, best_first)
    plays = plan.plays
    if plan.stage == TO_DRAW and plan.stop[2] >= must_fill:
        plays += chain(plan.stop[:-1], goal, 0, effort.stops)
    spelled = spell_plays(view, plays)
    if plan.stage == TURN_OVER:
        for move in spelled:
            view = foresee(view, move)
        spelled.append(spell_ending(view, plan.discard))
    return spelled


def _minding_the_stalemate(view: View, best_first: list[Plan]) -> list[Plan]:
    """Everyone else has passed, so to pass without playing ends the game: a thing the network isn't told."""
    mine, theirs = view.me.payoff_size, min(s.payoff_size for n, s in enumerate(view.seats) if n != view.seat)
    worth = STALEMATE if view.options.stalemate == "draw" or mine == theirs else WIN if mine < theirs else -WIN - 1
    ending = [plan._replace(worth=worth) for plan in best_first if not plan.plays and not plan.discard]
    others = [plan for plan in best_first if plan.plays or plan.discard]
    return [max(ending + others, key=lambda plan: plan.worth)] if ending else others


def _remember(view: View, seconds: float, moves: Sequence[Move]) -> None:
    for made, move in enumerate(moves[:-1], 1):
        if len(view.hand) <= move.startswith("hand"):
            break  # A new hand may be drawn, which calls for a new plan.
        view = foresee(view, move)
        _planned[view, seconds] = moves[made:]
    while len(_planned) > _REMEMBERED:
        _planned.popitem(last=False)
