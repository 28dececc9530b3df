"""Why a move is advised, in words that can be checked against the table."""

from collections.abc import Sequence

from game.core.phrases import Phrase, phrase
from game.core.rules import Advice, Move
from game.spite.notation import Step, parse
from game.spite.stacks import ACE, HAND_SIZE, KING, QUEEN, RANK, is_wild, needs
from game.spite.view import View


def explain(view: View, moves: Sequence[Move]) -> Advice:
    """Advice to make the first of these moves, which are the rest of a plan."""
    steps = [step for move in moves if (step := parse(move))]
    if not steps:
        return Advice(moves[0], phrase("spite_advice.pass"))
    if steps[-1].source == "payoff":
        return Advice(moves[0], _for_the_payoff(view, steps), tuple(moves[1:]))
    if steps[0].target == "payoff":
        return Advice(moves[0], phrase("spite_advice.load", rival=steps[0].number))
    if steps[0].target == "side":
        return Advice(moves[0], _for_a_discard(view, steps[0]))
    return Advice(moves[0], _for_building(view, [step for step in steps if step.target == "centre"]))


def _for_the_payoff(view: View, steps: list[Step]) -> Phrase:
    wins = view.me.payoff_size == 1
    if len(steps) > 1:
        return phrase("spite_advice.winning_chain" if wins else "spite_advice.chain", count=len(steps) - 1)
    if wins:
        return phrase("spite_advice.win")
    if steps[0].target == "payoff":
        return phrase("spite_advice.load_payoff", rival=steps[0].number)
    return phrase("spite_advice.payoff")


def _for_building(view: View, steps: list[Step]) -> Phrase:
    assert view.seat is not None
    first, to_draw = steps[0], view.stock + len(view.set_aside)
    if view.hand and sum(step.source == "hand" for step in steps) == len(view.hand) and to_draw >= HAND_SIZE:
        return phrase("spite_advice.fresh_hand")

    rival = (view.seat + 1) % len(view.seats)
    goal = RANK[view.seats[rival].payoff[-1]]
    before = [(goal - needs(pile)) % QUEEN for pile in view.centre]
    runs = [sum(step.number == number for step in steps) for number in range(len(before))]
    after = [(distance - run) % QUEEN for distance, run in zip(before, runs, strict=True)]
    if goal != KING and runs[first.number] > before[first.number] and min(after) > min(before):
        return phrase("spite_advice.block", rival=rival)

    card = view.card_moved_by(first)
    if view.options.forced_aces and card and RANK[card] == ACE:
        return phrase("spite_advice.forced_ace")
    if first.source == "side":
        pile = view.me.side[first.stack]
        return phrase("spite_advice.uncover", card=pile[-2]) if pile[1:] else phrase("spite_advice.free_stack")
    if to_draw >= HAND_SIZE * len(view.seats):
        return phrase("spite_advice.make_room")
    return phrase("spite_advice.best_play")


def _for_a_discard(view: View, step: Step) -> Phrase:
    pile, rank = view.me.side[step.number], RANK[step.card]
    if not pile:
        return phrase("spite_advice.empty_stack")
    if not is_wild(pile[-1]) and rank == RANK[pile[-1]]:
        return phrase("spite_advice.same_rank")
    if not is_wild(pile[-1]) and rank == RANK[pile[-1]] - 1:
        return phrase("spite_advice.step_down")
    if rank != KING and any(map(is_wild, view.hand)):
        return phrase("spite_advice.keep_wild")
    return phrase("spite_advice.best_discard")
