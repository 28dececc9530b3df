"""Spite & Malice's bots that play by habit."""

from random import Random

from game.core.cards import Card, Cards
from game.core.phrases import phrase
from game.core.rules import Advice, Budget, Move
from game.spite.bots.chains import Chain, chains
from game.spite.notation import PASS
from game.spite.stacks import HAND_SIZE, KING, QUEEN, RANK, SIDE_STACKS, is_wild, needs
from game.spite.view import View


def easy(view: View, rng: Random, budget: Budget) -> Advice:
    """A beginner: plays whatever fits, wild cards too, looks at nobody else's cards, and discards high."""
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
    """Follows the usual advice: chain to the pay-off card, block, keep wild cards, stack downward."""
    legal = view.legal
    if from_payoff := [move for move in legal if move.startswith("payoff")]:
        move = max(from_payoff, key=lambda move: _payoff_merit(view, move))
        return _advice(move, "payoff" if "centre" in move else "load")

    runs = [
        (number, chain)
        for number, stack in enumerate(view.centre)
        if needs(stack) not in map(needs, view.centre[:number])
        for chain in chains(needs(stack), view.hand, view.me.side)
        if chain.sources
    ]
    if reaching := [run for run in runs if run[1].needs == RANK[view.me.payoff[-1]]]:
        return _begin(*min(reaching, key=lambda run: (run[1].wilds, len(run[1].sources))), "chain")
    if loading := [move for move in legal if " payoff:" in move]:
        return _advice(min(loading, key=lambda move: view.seats[int(move[-1])].payoff_size), "load")

    threat = _threats(view)
    number, chain = max(runs, key=lambda run: _merit(view, threat, *run), default=(0, None))
    if chain and _merit(view, threat, number, chain) > 0:
        blocks = threat[chain.needs] < threat[needs(view.centre[number])] - 1
        return _begin(number, chain, "block" if blocks else "run")
    if PASS in legal:
        return _advice(PASS, "pass")
    if discards := [(card, i) for card in view.hand for i in range(SIDE_STACKS) if f"hand:{card} side:{i}" in legal]:
        card, i = min(discards, key=lambda discard: _discard_cost(view, discard[0], view.me.side[discard[1]]))
        return _advice(f"hand:{card} side:{i}", "discard")
    sources = view.sources()
    return _advice(min(legal, key=lambda move: RANK[sources[move.split()[0]]]), "forced_ace")


def _advice(move: Move, reason: str) -> Advice:
    return Advice(move, phrase(f"advice.{reason}"))


def _begin(number: int, chain: Chain, reason: str) -> Advice:
    return _advice(f"{chain.sources[0]} centre:{number}", reason)


def _payoff_merit(view: View, move: Move) -> float:
    """Loading hurts a rival as well. Failing that, a wild card goes where it helps the rivals least."""
    number = int(move[-1])
    if "centre" not in move:
        return 1000 - view.seats[number].payoff_size
    threat, need = _threats(view), needs(view.centre[number])
    return threat[need] - threat[need % QUEEN + 1]


def _threats(view: View) -> dict[int, float]:
    """For each rank that a centre stack might be left needing, how much that would help the rivals."""
    assert view.seat is not None
    threat = dict.fromkeys(range(1, QUEEN + 1), 0.0)
    for step in range(1, len(view.seats)):
        rival = view.seats[(view.seat + step) % len(view.seats)]
        goal = RANK[rival.payoff[-1]]
        if goal == KING:
            continue
        showing = {RANK[stack[-1]] for stack in rival.side if stack}
        weight = (40 if rival.payoff_size == 1 else 8) / step
        for distance in range(5):
            need = (goal - distance - 1) % QUEEN + 1
            if distance and need not in showing:
                weight *= 0.4  # The card would have to come from their hand.
            threat[need] += weight
    return threat


def _merit(view: View, threat: dict[int, float], number: int, chain: Chain) -> float:
    """Cards played are good and wild cards spent are bad; so is whatever brings a rival's card nearer."""
    can_draw = view.stock + len(view.set_aside) > 0
    # With the stock nearly gone, holding cards back only brings on a stalemate.
    per_card = 1.0 if view.stock + len(view.set_aside) > 3 * HAND_SIZE else 4.0
    merit = per_card * len(chain.sources) - 4.5 * chain.wilds
    if view.hand and not chain.hand and can_draw:
        merit += 5
    return merit + threat[needs(view.centre[number])] - threat[chain.needs]


def _discard_cost(view: View, card: Card, stack: Cards) -> float:
    """Least for a card that keeps its stack level or stepping down, and that the pay-off card doesn't need."""
    rank = RANK[card]
    if rank == KING:
        return 50 + len(stack)
    below_payoff = (RANK[view.me.payoff[-1]] - rank) % QUEEN
    cost = 1.0 * (1 <= below_payoff <= 2) - 0.5 * (sum(RANK[other] == rank for other in view.hand) > 1)
    if not stack:
        return cost + 2.2 - rank / 8
    drop = RANK[stack[-1]] - rank
    if is_wild(stack[-1]):
        return cost + 12
    return cost + (drop * 0.9 + 0.15 * len(stack) * (drop > 1) if drop >= 0 else 7 - drop * 0.1)
