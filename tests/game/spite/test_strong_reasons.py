"""Every reason is a claim. These tests check each against the rules core, in thousands of positions."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from game.core.phrases import LANGUAGES, Translator
from game.core.rules import Budget
from game.registry import GAMES, advise
from game.spite.bots.advice import GENERAL, explain
from game.spite.notation import parse
from game.spite.stacks import RANK, fits, is_wild, needs
from tests.game.claims import keys_under
from tests.game.spite.setups import after, player, say, table

SPITE = GAMES["spite"]
TABLES = [
    (2, {}),
    (3, {"payoff": 8, "cutthroat": True, "jokers": True}),
    (2, {"payoff": 5, "forced_aces": True}),
    (2, {"payoff": 30}),
]


def games(level, count):
    """Yield each position of so many games, and the level's advice in it."""
    for seed in range(count):
        state, _ = SPITE.start(*TABLES[seed % len(TABLES)], seed)
        rng = Random(seed)
        while state.turn is not None:
            advice = advise(SPITE, level, state.view(state.turn), rng, Budget(rounds=0))
            yield state, advice
            state = after(state, advice.move)


def random_plan(state, rng):
    """Return moves as far as the end of the turn, the pay-off card or an empty hand, as a bot's plan would be."""
    seat = state.turn
    moves = []
    while True:
        view = state.view(seat)
        plays = [move for move in view.legal if " side:" not in move]
        moves.append(rng.choice(plays if plays and rng.random() < 0.8 else view.legal))
        state = after(state, moves[-1])
        empties_the_hand = moves[-1].startswith("hand") and len(view.hand) == 1
        if state.turn != seat or moves[-1].startswith("payoff") or moves[-1] == "pass" or empties_the_hand:
            return moves
        if " side:" in moves[-1]:
            return moves


@cache
def plans(count):
    rng = Random(0)
    return [(state, random_plan(state, rng)) for state, _ in games("medium", count) for _ in range(2)]


def gap(card, centre):
    """Count the cards that the nearest stack needs before this one fits."""
    return 0 if is_wild(card) else min((RANK[card] - needs(stack)) % 12 for stack in centre)


def claims(state, moves, details):
    """Return a test for each reason, which says whether it is true of the plan, with those details."""
    seat = state.turn
    view = state.view(seat)
    me = view.me
    states = [state]
    for move in moves:
        states.append(after(states[-1], move))
    end = states[-1].view(seat)
    centre = states[-2].centre if " side:" in moves[-1] or moves[-1] == "pass" else end.centre
    first = parse(moves[0])
    steps = [(parse(move), before.view(seat)) for move, before in zip(moves, states, strict=False) if move != "pass"]
    run = [(step, before) for step, before in steps if (step.target, step.number) == ("centre", first.number)]
    rival = details.get("rival")
    theirs = None if rival is None else view.seats[rival].payoff[-1]
    pays_off = moves[-1].startswith("payoff")
    is_discard = bool(first) and first.target == "side"
    covered = me.side[first.number][-1] if is_discard and me.side[first.number] else None
    kept = list(view.hand)
    if is_discard:
        kept.remove(first.card)
    tops = [stack[-1] for number, stack in enumerate(me.side) if stack and is_discard and number != first.number]
    naturals = [m for m in view.legal if "centre" in m and not is_wild(view.card_moved_by(parse(m)))]

    def opens():
        return gap(theirs, view.centre) > 0 and any(fits(end.seats[rival].payoff[-1], stack) for stack in centre)

    return {
        "win": lambda: len(moves) == 1 and states[-1].outcome.winners == (seat,),
        "payoff": lambda: moves[0].startswith("payoff centre"),
        "chain": lambda: pays_off and details["count"] == len(moves) - 1,
        "winning_chain": lambda: pays_off and me.payoff_size == 1 and details["count"] == len(moves) - 1,
        "load_payoff": lambda: moves[0] == f"payoff payoff:{rival}",
        "load": lambda: states[1].view(seat).seats[rival].payoff_size == view.seats[rival].payoff_size + 1,
        "fresh_hand": lambda: len(end.hand) == 5 and sum(m.startswith("hand") for m in moves) == len(view.hand),
        "block": lambda: (
            gap(theirs, centre) > gap(theirs, view.centre)
            and any(fits(theirs, before.centre[first.number]) for _, before in run)
        ),
        "forced_ace": lambda: not any(" side:" in move or move == "pass" for move in view.legal),
        "reaches_side": lambda: any(s.source == "side" and v.card_moved_by(s) == details["card"] for s, v in run[1:]),
        "uncover": lambda: states[1].view(seat).me.side[first.stack][-1] == details["card"],
        "free_stack": lambda: first.source == "side" and not states[1].view(seat).me.side[first.stack],
        "completes": lambda: any(len(before.centre[first.number]) == 11 for _, before in run),
        "nearer": lambda: gap(me.payoff[-1], centre) < gap(me.payoff[-1], view.centre),
        "make_room": lambda: first.source == "hand" and view.stock + len(view.set_aside) > 0,
        "holds_back": lambda: (
            naturals and all(gap(theirs, after(state, move).centre) < gap(theirs, view.centre) for move in naturals)
        ),
        "empty_stack": lambda: is_discard and not covered,
        "same_rank": lambda: RANK[first.card] == RANK[covered],
        "step_down": lambda: RANK[first.card] == RANK[covered] - 1 and not is_wild(covered),
        "lower": lambda: RANK[first.card] < RANK[covered] and not is_wild(covered),
        "covers_a_twin": lambda: RANK[covered] in [RANK[card] for card in (*kept, *tops)],
        "covers_the_furthest": lambda: all(gap(covered, view.centre) > gap(top, view.centre) for top in tops),
        "keep_wild": lambda: not is_wild(first.card) and any(map(is_wild, kept)),
        "twin": lambda: RANK[first.card] in [RANK[card] for card in kept],
        "furthest": lambda: all(gap(first.card, view.centre) > gap(card, view.centre) for card in kept),
        "nothing_fits": lambda: view.legal == ("pass",),
        "opens": opens,
        "opens_last": lambda: opens() and view.seats[rival].payoff_size == 1,
    }


def parts(reason):
    """Return a reason, and the one inside it if it carries a warning."""
    return [reason, *([reason.details["reason"]] if "reason" in reason.details else [])]


def checked_reasons(planned):
    """Check the reason for each plan, and return their keys."""
    given = set()
    for state, moves in planned:
        for key, details in parts(explain(state.view(state.turn), moves).reason):
            given.add(key)
            name = key.removeprefix("spite_reason.")
            assert key in GENERAL or claims(state, moves, details)[name](), (key, moves, state)
    return given


def test_the_reasons_in_a_few_games_are_true():
    assert len(checked_reasons(plans(3))) > 15


@pytest.mark.slow
def test_every_reason_for_any_plan_is_true_and_each_is_used():
    assert len(plans(24)) > 5000
    assert checked_reasons(plans(24)).union(GENERAL) == keys_under("spite_reason")


@pytest.mark.parametrize("count", [3, pytest.param(24, marks=pytest.mark.slow)])
def test_playing_the_pay_off_card_always_warns_if_it_opens_a_rivals(count):
    warned = 0
    for state, moves in plans(count):
        view = state.view(state.turn)
        if moves[-1].startswith("payoff centre") and view.me.payoff_size > 1 and not any(" payoff" in m for m in moves):
            end = after(state, *moves)
            tops = [seat.payoff[-1] for number, seat in enumerate(view.seats) if number != view.seat]
            is_opened = any(gap(top, view.centre) > 0 == gap(top, end.centre) for top in tops)
            assert is_opened == explain(view, moves).reason.key.startswith("spite_reason.opens")
            warned += is_opened
    assert warned >= count


def test_the_warning_names_a_rivals_last_card():
    state = table(player("9S 9H", "9C 9C 4S"), player("TD", "5S"), centre=["AC 2C 3C"])
    words = say(explain(state.view(0), ["payoff centre:0"]).reason)
    assert words == "Your pay-off card can be played right now. Beware: it opens seat 1's last card"


@pytest.mark.slow
def test_few_of_hards_moves_get_a_general_phrase():
    keys = Counter(parts(advice.reason)[-1].key for _, advice in games("hard", 4))
    assert sum(keys[key] for key in GENERAL) < keys.total() / 10


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_can_be_worded(language):
    worded = Translator(language, names=("Ana", "Lupe", "Chuy"))
    assert all(0 < len(worded(explain(state.view(state.turn), moves).reason)) <= 120 for state, moves in plans(3))
