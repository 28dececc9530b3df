"""Spite & Malice's bots that follow simple rules, and need no numpy."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from game.core.cards import Card, Cards, without
from game.core.phrases import phrase
from game.core.rules import Advice, Budget, Move
from game.spite.notation import PASS
from game.spite.stacks import HAND_SIZE, KING, QUEEN, RANK, SIDE_STACKS, fits, is_wild, needs
from game.spite.view import View


def easy(view: View, rng: Random, budget: Budget) -> Advice:
    """Play like a beginner: play whatever fits, wild cards too, look at nobody else's cards, and discard high."""
    legal = view.legal
    plays = [move for move in legal if " side:" not in move and move != PASS]
    if from_payoff := [move for move in plays if move.startswith("payoff")]:
        return _advice(rng.choice(from_payoff), "payoff")
    if plays:
        sources = view.sources()
        natural = [move for move in plays if not is_wild(sources[move.split()[0]])]
        return _advice(rng.choice(natural or plays), "fits")
    card = max(view.hand, key=RANK.__getitem__)
    shortest = min(range(SIDE_STACKS), key=lambda i: len(view.me.side[i]))
    return _advice(f"hand:{card} side:{shortest}", "discard_high")


def medium(view: View, rng: Random, budget: Budget) -> Advice:
    """Follow the usual advice: chain to the pay-off card, block, keep wild cards, stack downward."""
    legal = view.legal
    if from_payoff := [move for move in legal if move.startswith("payoff")]:
        move = max(from_payoff, key=lambda move: _payoff_score(view, move))
        return _advice(move, "payoff" if "centre" in move else "load")

    runs = list(find_runs(view))
    if chains := [run for run in runs if needs(run.stack) == RANK[view.me.payoff[-1]]]:
        return _advice(min(chains, key=lambda run: (run.wilds, len(run.moves))).moves[0], "chain")
    if loading := [move for move in legal if " payoff:" in move]:
        return _advice(min(loading, key=lambda move: view.seats[int(move[-1])].payoff_size), "load")

    threat = _threats(view)
    run = max(runs, key=lambda run: _run_score(view, threat, run), default=None)
    if run and _run_score(view, threat, run) > 0:
        blocks = threat[needs(run.stack)] < threat[run.first_need] - 1
        return _advice(run.moves[0], "block" if blocks else "run")
    if PASS in legal:
        return _advice(PASS, "pass")
    if discards := [(card, i) for card in view.hand for i in range(SIDE_STACKS) if f"hand:{card} side:{i}" in legal]:
        card, i = min(discards, key=lambda discard: _discard_cost(view, discard[0], view.me.side[discard[1]]))
        return _advice(f"hand:{card} side:{i}", "discard")
    sources = view.sources()
    return _advice(min(legal, key=lambda move: RANK[sources[move.split()[0]]]), "forced_ace")


def _advice(move: Move, reason: str) -> Advice:
    return Advice(move, phrase(f"advice.{reason}"))


class Run(NamedTuple):
    """Cards played one after another on one centre stack, and the stack and the hand that they leave."""

    moves: tuple[Move, ...]
    wilds: int
    first_need: int
    stack: Cards
    hand: Cards


def find_runs(view: View) -> Iterator[Run]:
    """Yield every distinct run of fewer than twelve cards from the hand and side stacks, by stack, shortest first."""
    for number, start in enumerate(view.centre):
        if needs(start) in map(needs, view.centre[:number]):
            continue
        runs = {(tuple(sorted(view.hand)), view.me.side): Run((), 0, needs(start), start, view.hand)}
        for _ in range(QUEEN - 1):
            longer: dict[tuple[Cards, tuple[Cards, ...]], Run] = {}
            for (hand, side), run in runs.items():
                plays = [
                    (f"side:{i}", stack[-1], hand, (*side[:i], stack[:-1], *side[i + 1 :]))
                    for i, stack in enumerate(side)
                    if stack and fits(stack[-1], run.stack)
                ]
                plays += [(f"hand:{card}", card, without(hand, card), side) for card in hand if fits(card, run.stack)]
                for source, card, rest, stacks in plays:
                    moves = (*run.moves, f"{source} centre:{number}")
                    wilds = run.wilds + 1 if is_wild(card) else run.wilds
                    built = () if needs(run.stack) == QUEEN else (*run.stack, card)
                    longer.setdefault((rest, stacks), Run(moves, wilds, run.first_need, built, rest))
            runs = longer
            yield from runs.values()


def _payoff_score(view: View, move: Move) -> float:
    """Score a move of the pay-off card. A load is best, and a wild card goes where it helps the rivals least."""
    number = int(move[-1])
    if "centre" not in move:
        return 1000 - view.seats[number].payoff_size
    threat = _threats(view)
    need = needs(view.centre[number])
    return threat[need] - threat[need % QUEEN + 1]


def _threats(view: View) -> dict[int, float]:
    """Return, for each rank that a centre stack might be left needing, how much that would help the rivals."""
    assert view.seat is not None
    threat = dict.fromkeys(range(1, QUEEN + 1), 0.0)
    for step in range(1, len(view.seats)):
        rival = view.seats[(view.seat + step) % len(view.seats)]
        payoff = RANK[rival.payoff[-1]]
        if payoff == KING:
            continue
        showing = {RANK[stack[-1]] for stack in rival.side if stack}
        weight = (40 if rival.payoff_size == 1 else 8) / step
        for distance in range(5):
            need = (payoff - distance - 1) % QUEEN + 1
            if distance and need not in showing:
                weight *= 0.4  # The card would have to come from their hand.
            threat[need] += weight
    return threat


def _run_score(view: View, threat: dict[int, float], run: Run) -> float:
    """Score a run. Cards played count for it, and wild cards spent and help to a rival count against it."""
    can_draw = view.stock + len(view.set_aside) > 0
    # With the stock nearly gone, holding cards back only brings on a stalemate.
    per_card = 1.0 if view.stock + len(view.set_aside) > 3 * HAND_SIZE else 4.0
    score = per_card * len(run.moves) - 4.5 * run.wilds
    if view.hand and not run.hand and can_draw:
        score += 5
    return score + threat[run.first_need] - threat[needs(run.stack)]


def _discard_cost(view: View, card: Card, stack: Cards) -> float:
    """Return a cost that is least for a card that keeps its stack level or stepping down, and isn't needed soon."""
    rank = RANK[card]
    if rank == KING:
        return 50 + len(stack)
    cost = 1.0 if (RANK[view.me.payoff[-1]] - rank) % QUEEN in (1, 2) else 0.0
    if [RANK[other] for other in view.hand].count(rank) > 1:
        cost -= 0.5
    if not stack:
        return cost + 2.2 - rank / 8
    drop = RANK[stack[-1]] - rank
    if is_wild(stack[-1]):
        return cost + 12
    buried = len(stack) if drop > 1 else 0
    return cost + (drop * 0.9 + 0.15 * buried if drop >= 0 else 7 - drop * 0.1)
