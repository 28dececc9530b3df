"""Spite & Malice's bots that follow simple rules, and need no numpy."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from game.ai.habits import by_habit, with_bonus
from game.core.cards import Card, Cards
from game.core.phrases import phrase
from game.core.rules import Advice, Budget, Habit, Move, Moves
from game.spite.bots.sure_win import sure_win
from game.spite.moves import SeatCards
from game.spite.notation import PASS, parse
from game.spite.stacks import HAND_SIZE, KING, QUEEN, RANK, SIDE_STACKS, is_wild, needs, next_need
from game.spite.view import View

# Medium sees little between two runs whose scores are this close, or two discards whose costs are.
_RUN_MARGIN = 2.4
_DISCARD_MARGIN = 2.5


def easy(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Play like a beginner: play whatever fits, wild cards too, look at nobody else's cards, and discard high."""
    legal = view.legal
    plays = [move for move in legal if " side:" not in move and move != PASS]
    if from_payoff := [move for move in plays if move.startswith("payoff")]:
        return _advice(rng.choice(from_payoff), "payoff")
    if plays:
        card_of = view.cards.card_of
        natural = [move for move in plays if not is_wild(card_of(move))]
        line: Moves = (rng.choice(natural or plays),)
        if habit:
            line = max((line, *_easy_lines(view, natural or plays, rng)), key=lambda line: habit(view, line))
        if line:
            return _advice(line[0], "fits")
    cards = sorted(view.hand, key=lambda card: RANK[card] % KING, reverse=True)
    stacks = sorted(range(SIDE_STACKS), key=lambda i: len(view.me.side[i]))
    discards = [f"hand:{card} side:{i}" for card in cards[:2] for i in stacks]
    return by_habit(view, _advice(discards[0], "discard_high"), discards, habit)


def _easy_lines(view: View, plays: list[Move], rng: Random) -> Iterator[Moves]:
    """Yield the lines that are all one to Easy: any run that one of these plays begins, or keeping a last card back."""
    yield from (run.moves for run in find_runs(view) if run.moves[0] in plays)
    is_last = len({move.split()[0] for move in plays}) == 1
    can_stop = len(view.hand) > 1 and not view.refusal(f"hand:{view.hand[0]} side:0")
    # It thinks of stopping only now and then, or blocking would make it half a level stronger.
    if is_last and can_stop and view.stock and rng.random() < 0.5:
        yield ()


def medium(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Take a win in sight, and follow the usual advice: chain to the pay-off card, block, keep wild cards."""
    if win := sure_win(view):
        return _advice(win[0], "win")
    legal = view.legal
    if from_payoff := [move for move in legal if move.startswith("payoff") and not _gives_the_game(view, (move,))]:
        move = max(from_payoff, key=lambda move: _payoff_score(view, move))
        return _advice(move, "payoff" if "centre" in move else "load")

    runs = list(find_runs(view))
    chains = [run for run in runs if run.need == RANK[view.me.payoff[-1]]]
    if chains := [
        run for run in chains if not _gives_the_game(view, (*run.moves, f"payoff {run.moves[0].split()[1]}"))
    ]:
        chain = min(chains, key=lambda run: (run.wilds, len(run.moves)))
        is_dear = chain.wilds > 1 and view.me.payoff_size > 3  # Two wild cards are worth about one pay-off card.
        if not (habit and is_dear and habit(view, ()) > habit(view, chain.moves)):
            return _advice(chain.moves[0], "chain")
    if loading := [move for move in legal if " payoff:" in move]:
        return _advice(min(loading, key=lambda move: view.seats[int(move[-1])].payoff_size), "load")

    threat = _threats(view)
    lines = [(), *(run.moves for run in runs)]  # Playing nothing scores zero.
    scores = [0, *(_run_score(view, threat, run) for run in runs)]
    if habit:
        scores = with_bonus(scores, [habit(view, line) for line in lines], _RUN_MARGIN)
    if best := scores.index(max(scores)):
        run = runs[best - 1]
        blocks = threat[run.need] < threat[run.first_need] - 1
        return _advice(run.moves[0], "block" if blocks else "run")
    if PASS in legal:
        return _advice(PASS, "pass")
    costs = {
        move: discard_cost(view, step.card, view.me.side[step.number])
        for move in legal
        if (step := parse(move)) and step.target == "side"
    }
    if discards := sorted(costs, key=costs.__getitem__):
        as_good = (move for move in discards if costs[move] < costs[discards[0]] + _DISCARD_MARGIN)
        return by_habit(view, _advice(discards[0], "discard"), as_good, habit)
    return _advice(min(legal, key=lambda move: RANK[view.cards.card_of(move)]), "forced_ace")


def _advice(move: Move, reason: str) -> Advice:
    return Advice(move, phrase(f"advice.{reason}"))


class StackRun(NamedTuple):
    """Cards played one after another on one centre stack, with its need before and after, and the cards left."""

    moves: tuple[Move, ...]
    wilds: int
    first_need: int
    need: int
    cards: SeatCards


def find_runs(view: View) -> Iterator[StackRun]:
    """Yield every distinct run of fewer than twelve cards from the hand and side stacks, by stack, shortest first."""
    start = view.cards._replace(hand=tuple(sorted(view.hand)), payoff=())
    for number in start.distinct_stacks():
        first_need = start.wanted[number]
        runs = [StackRun((), 0, first_need, first_need, start)]
        while runs and len(runs[0].moves) < QUEEN - 1:
            longer: dict[tuple[Cards, tuple[Cards, ...]], StackRun] = {}
            for moves, wilds, _, _, cards in runs:
                # Of runs that score alike Medium takes the first, so it empties side stacks before its hand.
                for move in sorted(cards.builds([number]), key=lambda move: move.startswith("hand")):
                    after = cards.after(move)
                    if (key := (after.hand, after.side)) not in longer:
                        spent = wilds + is_wild(cards.card_of(move))
                        longer[key] = StackRun((*moves, move), spent, first_need, after.wanted[number], after)
            runs = [*longer.values()]
            yield from runs


def _gives_the_game(view: View, line: Moves) -> bool:
    """Return whether these plays, all on one pile, open a rival's last card and leave nothing to cover it with."""
    last_cards = [seat.payoff[-1] for i, seat in enumerate(view.seats) if i != view.seat and seat.payoff_size == 1]
    step = parse(line[0])
    if not last_cards or not step or step.target != "centre":
        return False
    before = view.cards
    after = before.after_line(line)._replace(payoff=())
    need = after.wanted[step.number]
    return need in map(RANK.get, last_cards) and need not in before.wanted and not after.builds([step.number])


def _payoff_score(view: View, move: Move) -> float:
    """Score a move of the pay-off card. A load is best, and a wild card goes where it helps the rivals least."""
    number = int(move[-1])
    if "centre" not in move:
        return 1000 - view.seats[number].payoff_size
    threat = _threats(view)
    need = needs(view.centre[number])
    return threat[need] - threat[next_need(need)]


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


def _run_score(view: View, threat: dict[int, float], run: StackRun) -> float:
    """Score a run. Cards played count for it, and wild cards spent and help to a rival count against it."""
    can_draw = view.stock + len(view.set_aside) > 0
    # With the stock nearly gone, holding cards back only brings on a stalemate.
    per_card = 1.0 if view.stock + len(view.set_aside) > 3 * HAND_SIZE else 4.0
    score = per_card * len(run.moves) - 4.5 * run.wilds
    if view.hand and not run.cards.hand and can_draw:
        score += 5
    return score + threat[run.first_need] - threat[run.need]


def discard_cost(view: View, card: Card, stack: Cards) -> float:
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
