"""Hard plays the plan that its network likes best. Expert has better networks, and plays its best plans out."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random

import numpy as np

from game.ai.habits import with_bonus
from game.ai.near_best import near_best
from game.core.deadline import Deadline, OutOfTime
from game.core.phrases import phrase
from game.core.rules import Advice, Budget, Habit, Moves
from game.spite.bots.advice import explain, to_moves
from game.spite.bots.batch import NATURAL, Batch, Observation
from game.spite.bots.features import PAID_OFF, TO_DRAW, TURN_OVER
from game.spite.bots.habits import cards_played, keeps_wild_cards, rivals_gap
from game.spite.bots.loading import hand_loads, payoff_load
from game.spite.bots.lookahead import Lookahead
from game.spite.bots.match_score import weigh_by_the_match
from game.spite.bots.network import CERTAIN, ValueModel, load_model
from game.spite.bots.plan_network import adjusted_plans
from game.spite.bots.search import Plan, best_plans, find_chain, leads_to_a_last_card, log_odds_a_card
from game.spite.stacks import HAND_SIZE, KING
from game.spite.view import View

HARD_WIDTH = 48
EXPERT_WIDTH = 192
_HARD_PLANS = 4
_EXPERT_PLANS = 12
_HARD_TRIALS = 64
_DIAL_WIDTH = 24
_DIAL_PLANS = 8
_DIAL_DISCARDS = 8
_WIDTH_A_SECOND = 1000
"""Keeps Expert's first search to a small part of a short budget."""
_TRIALS_A_ROUND = 80
_ROUNDS_A_SECOND = 60
_TRIALS_A_SECOND = 5500
_ROUND_OVERHEAD = 0.009
_LONGEST_ROUND = 0.06
"""These three are for one rival, and the last two are in seconds."""
_PAYING_NOW = 0.25
"""Paying off at once gets this much of a card more, since waiting for no clear gain looks like an oversight."""
_MAX_DOUBT = 2.0
"""Whether to hold a pay-off card back is played out, unless the network puts one choice this many cards ahead."""
_DRAW = -2.0
"""A draw is taken to be as good as these log-odds of winning."""
_DISCARDS = 3
_HABIT_DISCARDS = 8
_USUAL_MARGIN = 0.1
_MARGINS: dict[Habit[View], float] = {cards_played: 0.2, rivals_gap: 0.5, keeps_wild_cards: 0.45}
"""How much of a pay-off card a habit may give up. One that seldom has a say may give up more."""


def hard(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Advise the plan that Hard's network values most. Only whether to hold the pay-off card back is played out."""
    model = load_model("hard")

    def choose(game: Batch, plans: list[Plan]) -> Plan:
        if not _may_hold_back(game, plans):
            return plans[0]
        lookahead = Lookahead(model, game.first_two_seats(), plans, rng, 0)  # A whole round would take too long.
        lookahead.run(_HARD_TRIALS, Deadline())
        return lookahead.best

    return explain(view, _plan(model, view, HARD_WIDTH, _HARD_PLANS, best_plans, choose, habit))


def expert(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Advise the plan that does best in play-outs, and give the rest of it as far as a new card."""
    if budget.rounds is None:
        moves = _plan_on_the_clock(view, rng, budget.seconds, habit)
    else:
        moves = _plan_for_rounds(view, rng, budget.rounds, habit)
    return explain(view, moves)._replace(plan=_before_a_new_hand(view, moves)[1:])


def dialled(view: View, rng: Random, margin: float, habit: Habit[View] | None = None) -> Advice:
    """Advise a plan that Hard's network puts within so many pay-off cards of the best, and give the rest of it."""

    def find(model: ValueModel, observation: Observation, width: int, count: int, _: int) -> list[Plan]:
        return best_plans(model, observation, width, count, _DIAL_DISCARDS)

    def choose(game: Batch, plans: list[Plan]) -> Plan:
        plans = [plan for plan in plans if not _buries_a_wild_card(plan)] or plans
        liking = (lambda index: habit(view, _moves(view, plans[index]))) if habit else None
        return plans[near_best([plan.value for plan in plans], margin, rng, liking)]

    move, *rest = _before_a_new_hand(
        view, _plan(load_model("hard"), view, _DIAL_WIDTH, _DIAL_PLANS, find, choose, None)
    )
    return Advice(move, phrase("advice.near_best"), plan=tuple(rest))


def _buries_a_wild_card(plan: Plan) -> bool:
    """Say whether a plan discards a wild card when it could discard another. It costs little, but looks absurd."""
    hand = plan.result[0]
    return plan.discard[0] == KING and bool(hand & NATURAL)


def _plan_for_rounds(view: View, rng: Random, rounds: int, habit: Habit[View] | None) -> Moves:
    model = load_model("expert")

    def choose(game: Batch, plans: list[Plan]) -> Plan:
        lookahead = Lookahead(model, game, plans, rng, _standard_errors(rounds / _ROUNDS_A_SECOND))
        for _ in range(rounds):
            if len(lookahead.plans) > 1:
                lookahead.run(_TRIALS_A_ROUND, Deadline())
        return lookahead.best

    width = min(EXPERT_WIDTH, HARD_WIDTH * max(rounds, 1))
    return _plan(model, view, width, _EXPERT_PLANS, adjusted_plans, choose, habit)


def _plan_on_the_clock(view: View, rng: Random, seconds: float, habit: Habit[View] | None) -> Moves:
    began = time.perf_counter()
    model = load_model("expert")

    def choose(game: Batch, plans: list[Plan]) -> Plan:
        lookahead = Lookahead(model, game, plans, rng, _standard_errors(seconds))
        # After a new card there is more to think about, so a plan that shows one gets half of the time.
        share = 0.92 if plans[0].stage == TURN_OVER else 0.5
        deadline = Deadline(began + share * seconds)
        rivals = len(view.seats) - 1
        longest = min(_LONGEST_ROUND * rivals, share * seconds / 2)
        with suppress(OutOfTime):
            for trials in deadline.rounds(_TRIALS_A_SECOND / rivals, _ROUND_OVERHEAD * rivals, longest):
                if len(lookahead.plans) == 1:
                    break
                lookahead.run(int(trials), deadline)
        return lookahead.best

    width = int(min(EXPERT_WIDTH, 8 + _WIDTH_A_SECOND * seconds / (len(view.seats) - 1)))
    return _plan(model, view, width, min(_EXPERT_PLANS, width // 3), adjusted_plans, choose, habit)


def _standard_errors(seconds: float) -> float:
    """Return how far behind a plan must be for Expert to drop it. With more time it wants more evidence."""
    return 0.8 + 0.5 * math.log2(1 + 5 * seconds)


def _plan(
    model: ValueModel,
    view: View,
    width: int,
    count: int,
    find: Callable[[ValueModel, Observation, int, int, int], list[Plan]],
    choose: Callable[[Batch, list[Plan]], Plan],
    habit: Habit[View] | None,
) -> Moves:
    """Return the moves to make, as far as the pay-off card, a new hand, or the end of the turn."""
    game = Batch.from_view(view)
    observation = game.observe()
    min_stock = HAND_SIZE if view.options.empty_stock == "draw" else 0
    may_load = any(" payoff:" in move for move in view.legal)
    if may_load and (moves := payoff_load(game)):
        return moves
    if view.me.payoff_size == 1 and (chain := find_chain(observation, min_stock, 3 * width)):
        return to_moves(view, chain)
    if may_load and not view.legal[0].startswith("payoff") and (moves := hand_loads(model, game, width)):
        return moves

    if habit:  # It is shown more plans, since the few best are often much alike.
        plans = _favour(view, find(model, observation, width, _EXPERT_PLANS, _HABIT_DISCARDS), habit)
    else:
        plans = find(model, observation, width, count, _DISCARDS)
    a_card = float(log_odds_a_card(observation)[0])
    plans = _weigh_paying_off(game, plans)
    if view.options.target:
        plans = weigh_by_the_match(view, plans, a_card)
    plan = choose(game, _weigh_last_pass(view, plans, a_card) if view.passes == len(view.seats) - 1 else plans)
    if plan.stage == TO_DRAW and plan.result[2] >= min_stock:
        chain = find_chain(observation._replace(piles=np.array(plan.result[:-1])[:, None]), 0, width)
        return to_moves(view, plan.plays + chain)
    return _moves(view, plan)


def _moves(view: View, plan: Plan) -> Moves:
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


def _may_hold_back(game: Batch, plans: list[Plan]) -> bool:
    """Say whether some of the plans pay off and some don't, when that card leads up to one of a rival's last."""
    return len({plan.stage == PAID_OFF for plan in plans}) > 1 and leads_to_a_last_card(game.observe().matchups)[0]


def _weigh_paying_off(game: Batch, plans: list[Plan]) -> list[Plan]:
    """Favour paying off at once. Where that may lose the game, leave the best plan of each kind to the play-outs."""
    if _may_hold_back(game, plans):
        kinds = {plan.stage == PAID_OFF: plan for plan in reversed(plans)}
        is_close = abs(kinds[True].value - kinds[False].value) < _MAX_DOUBT
        return [kinds[pays]._replace(value=plans[0].value) for pays in (True, False)] if is_close else plans[:1]
    raised = (plan._replace(value=plan.value + _PAYING_NOW * (plan.stage == PAID_OFF)) for plan in plans)
    return sorted(raised, key=lambda plan: plan.value, reverse=True)


def _weigh_last_pass(view: View, plans: list[Plan], a_card: float) -> list[Plan]:
    """Revalue a pass that would end the game, since the network isn't told that everyone else has passed."""
    lead = min(s.payoff_size for number, s in enumerate(view.seats) if number != view.seat) - view.me.payoff_size
    log_odds = _DRAW if view.options.stalemate == "draw" or not lead else math.copysign(CERTAIN, lead)
    passes = [plan._replace(value=log_odds / a_card) for plan in plans if not plan.plays and not view.hand]
    others = [plan for plan in plans if plan.plays or view.hand]
    return [max(passes + others, key=lambda plan: plan.value)] if passes else others


def _before_a_new_hand(view: View, moves: Moves) -> Moves:
    """Return the moves as far as one after which a new hand may be drawn, since that calls for a new plan."""
    held = len(view.hand)
    for made, move in enumerate(moves, 1):
        held -= move.startswith("hand")
        if not held:
            return moves[:made]
    return moves
