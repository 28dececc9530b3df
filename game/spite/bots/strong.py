"""Hard plays the plan that its network likes best. Expert has a better network, and plays its best plans out."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from game.ai.deadline import Deadline, OutOfTime
from game.ai.habits import with_bonus
from game.core.cards import JOKER, RANKS, SUITS, Card
from game.core.rules import Advice, Budget, Habit, Line
from game.spite.bots.advice import explain, to_moves, view_after
from game.spite.bots.batch import NO_SUIT, TOP, Batch, by_rank
from game.spite.bots.habits import cards_played, keeps_wild_cards, rivals_gap
from game.spite.bots.lookahead import Lookahead
from game.spite.bots.network import (
    EXPERT_WEIGHTS,
    HARD_WEIGHTS,
    STALEMATE,
    TO_DRAW,
    TURN_OVER,
    WIN,
    ValueModel,
    load_model,
)
from game.spite.bots.search import Plan, best_plans, best_values, find_chain, rival_weights
from game.spite.stacks import HAND_SIZE, KING, loads
from game.spite.view import View

HARD_WIDTH = 48
EXPERT_WIDTH = 192
_HARD_PLANS = 4
_EXPERT_PLANS = 12
_WIDTH_A_SECOND = 1000
"""Keeps Expert's first search to a small part of a short budget."""
_TRIALS_A_ROUND = 80
_ROUNDS_A_SECOND = 60
_MAX_REMEMBERED = 64
_MAX_LOADINGS = 8
_DISCARDS = 3
_HABIT_DISCARDS = 8
_USUAL_MARGIN = 0.1
_MARGINS: dict[Habit[View], float] = {cards_played: 0.2, rivals_gap: 0.5, keeps_wild_cards: 0.45}
"""How much of a pay-off card a habit may give up. One that seldom has a say may give up more."""

_planned: OrderedDict[tuple[View, float, Habit[View] | None], Line] = OrderedDict()
"""The rest of Expert's latest plans, by each view along the way, the time that it had and its habit."""


def hard(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Advise the plan that Hard's network values most."""
    model = load_model(HARD_WEIGHTS)
    return explain(view, _plan(model, view, HARD_WIDTH, _HARD_PLANS, lambda _, plans: plans[0], habit))


def expert(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Advise the plan that does best in play-outs. On the clock, follow it until a new card shows."""
    if budget.rounds is not None:
        return explain(view, _plan_for_rounds(view, rng, budget.rounds, habit))
    moves = _planned.get((view, budget.seconds, habit))
    if moves is None:
        moves = _plan_on_the_clock(view, rng, budget.seconds, habit)
        _remember(view, budget.seconds, habit, moves)
    return explain(view, moves)


def _plan_for_rounds(view: View, rng: Random, rounds: int, habit: Habit[View] | None) -> Line:
    model = load_model(EXPERT_WEIGHTS)

    def choose(game: Batch, plans: list[Plan]) -> Plan:
        lookahead = Lookahead(model, game, plans, rng, _standard_errors(rounds / _ROUNDS_A_SECOND))
        for _ in range(rounds):
            if len(lookahead.plans) > 1:
                lookahead.run(_TRIALS_A_ROUND, Deadline())
        return lookahead.best

    return _plan(model, view, min(EXPERT_WIDTH, HARD_WIDTH * max(rounds, 1)), _EXPERT_PLANS, choose, habit)


def _plan_on_the_clock(view: View, rng: Random, seconds: float, habit: Habit[View] | None) -> Line:
    began = time.perf_counter()
    model = load_model(EXPERT_WEIGHTS)

    def choose(game: Batch, plans: list[Plan]) -> Plan:
        lookahead = Lookahead(model, game, plans, rng, _standard_errors(seconds))
        # After a new card there is more to think about, so a plan that shows one gets half of the time.
        share = 0.92 if plans[0].stage == TURN_OVER else 0.5
        # Many trials at once suit numpy, but the clock can be read only between steps.
        trials = int(min(600, _TRIALS_A_ROUND / 2 + 1000 * seconds))
        deadline = Deadline(began + share * seconds, first_step=0.003 + trials * 0.00003)
        with suppress(OutOfTime):
            while len(lookahead.plans) > 1:
                lookahead.run(trials, deadline)
        return lookahead.best

    width = int(min(EXPERT_WIDTH, 8 + _WIDTH_A_SECOND * seconds / (len(view.seats) - 1)))
    return _plan(model, view, width, min(_EXPERT_PLANS, width // 3), choose, habit)


def _standard_errors(seconds: float) -> float:
    """Return how far behind a plan must be for Expert to drop it. With more time it wants more evidence."""
    return 0.8 + 0.5 * math.log2(1 + 5 * seconds)


def _plan(
    model: ValueModel,
    view: View,
    width: int,
    count: int,
    choose: Callable[[Batch, list[Plan]], Plan],
    habit: Habit[View] | None,
) -> Line:
    """Return the moves to make, as far as the pay-off card, a new hand, or the end of the turn."""
    game = Batch.from_view(view)
    observation = game.observe()
    min_stock = HAND_SIZE if view.options.empty_stock == "draw" else 0
    if view.options.cutthroat and (moves := payoff_load(game)):
        return moves
    if view.me.payoff_size == 1 and (chain := find_chain(observation, min_stock, 3 * width)):
        return to_moves(view, chain)
    if view.options.cutthroat and not view.legal[0].startswith("payoff") and (moves := hand_loads(model, game, width)):
        return moves

    if habit:  # It is shown more plans, since the few best are often much alike.
        plans = _favour(view, best_plans(model, observation, width, _EXPERT_PLANS, _HABIT_DISCARDS), habit)
    else:
        plans = best_plans(model, observation, width, count, _DISCARDS)
    plan = choose(game, _weigh_last_pass(view, plans) if view.passes == len(view.seats) - 1 else plans)
    if plan.stage == TO_DRAW and plan.result[2] >= min_stock:
        chain = find_chain(observation._replace(piles=np.array(plan.result[:-1])[:, None]), 0, width)
        return to_moves(view, plan.plays + chain)
    return _moves(view, plan)


def _moves(view: View, plan: Plan) -> Line:
    return to_moves(view, plan.plays, plan.discard if plan.stage == TURN_OVER else None)


def _favour(view: View, plans: list[Plan], habit: Habit[View]) -> list[Plan]:
    """Return the plans, best first, once the habit has had its say."""
    likings = [habit(view, _moves(view, plan)) for plan in plans]
    values = with_bonus([plan.value for plan in plans], likings, _MARGINS.get(habit, _USUAL_MARGIN))
    favoured = (plan._replace(value=value) for plan, value in zip(plans, values, strict=True))
    kept: list[Plan] = []
    for plan in sorted(favoured, key=lambda plan: plan.value, reverse=True):
        if [other.plays for other in kept].count(plan.plays) < _DISCARDS:  # Or Expert would try few different builds.
            kept.append(plan)
    return kept


def _weigh_last_pass(view: View, plans: list[Plan]) -> list[Plan]:
    """Revalue a pass that would end the game, since the network isn't told that everyone else has passed."""
    lead = min(s.payoff_size for number, s in enumerate(view.seats) if number != view.seat) - view.me.payoff_size
    value = STALEMATE if view.options.stalemate == "draw" or not lead else WIN if lead > 0 else -WIN - 1
    passes = [plan._replace(value=value) for plan in plans if not plan.plays and not view.hand]
    others = [plan for plan in plans if plan.plays or view.hand]
    return [max(passes + others, key=lambda plan: plan.value)] if passes else others


def _remember(view: View, seconds: float, habit: Habit[View] | None, moves: Line) -> None:
    for made, move in enumerate(moves[:-1], 1):
        if not view.hand or (len(view.hand) == 1 and move.startswith("hand")):
            break  # A new hand may be drawn, which calls for a new plan.
        view = view_after(view, [move])
        _planned[view, seconds, habit] = moves[made:]
    while len(_planned) > _MAX_REMEMBERED:
        _planned.popitem(last=False)


class _Loading(NamedTuple):
    """A sequence of loads from the hand, the game after it, and the pay-off cards that it costs each rival."""

    moves: Line
    game: Batch
    harm: tuple[float, ...]


def payoff_load(game: Batch) -> Line:
    """Return the fewest loads that put the pay-off card on a rival's pile, if any do. Nothing is worth more."""
    for moves, after, _ in islice(_loadings(game), 8 * _MAX_LOADINGS):
        for victim, _ in _legal_loads(after, from_hand=False):
            return (*moves, f"payoff payoff:{after.seats[victim, 0]}")
    return ()


def hand_loads(model: ValueModel, game: Batch, width: int) -> Line:
    """Return the loads from the hand that leave the best turn to play, or none if the cards have a better use."""
    loadings = list(islice(_loadings(game), _MAX_LOADINGS))
    if len(loadings) == 1:
        return ()
    observation = Batch.join(loading.game for loading in loadings).observe()
    weights = rival_weights(observation.matchups)[:, 0]
    values = best_values(model, observation, max(4, width // len(loadings)))
    values += 0.5 * (observation.piles[0] == 0)  # For the fresh hand.
    for number, (_, after, harm) in enumerate(loadings):
        values[number] += weights @ harm
        tops = [_card(after, place, after.payoffs[place, 0] & TOP) for place in range(len(after.seats))]
        for top, size, weight in zip(tops[1:], after.payoff_sizes[1:, 0], weights, strict=True):
            if any(loads(top, other) for other in tops):  # That rival could load their own pay-off card.
                values[number] -= WIN if size == 1 else weight
    return loadings[values.argmax()].moves


def _loadings(game: Batch) -> Iterator[_Loading]:
    """Yield the sequences of loads from the hand, shortest first, beginning with the empty one."""
    found = [_Loading((), game, (0.0,) * (len(game.seats) - 1))]
    yield found[0]
    for moves, before, harm in found:
        for victim, rank in _legal_loads(before, from_hand=True):
            move = f"hand:{_card(before, victim, rank)} payoff:{before.seats[victim, 0]}"
            after = Batch.join([before])
            after.make(move, None)
            # A king is wild for its victim, and a card just below theirs leads straight up to it.
            covered = before.payoffs[victim, 0] & TOP
            cost = -1.0 if rank == KING else 1.0 if rank > covered or covered == KING else 0.35
            harms = (*harm[: victim - 1], harm[victim - 1] + cost, *harm[victim:])
            found.append(_Loading((*moves, move), after, harms))
            yield found[-1]


def _legal_loads(game: Batch, from_hand: bool) -> list[list[int]]:
    """Return the victim's place in the order of play and the rank of each load, nearest to winning first."""
    counts = game.legal_loads()[0 if from_hand else 1, :, 0]
    return sorted(np.argwhere(by_rank(counts).T).tolist(), key=lambda load: game.payoff_sizes[load[0], 0])


def _card(game: Batch, place: int, rank: int) -> Card:
    """Return the card of that rank in the suit of a player's pay-off card."""
    suit = int(game.payoff_suits[place, 0])
    return JOKER if suit == NO_SUIT else RANKS[rank - 1] + SUITS[suit]
