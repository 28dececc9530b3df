"""No bot from Medium up blunders in the last tricks. The judge here is the rules core, with no short cuts."""

from functools import cache
from itertools import permutations, product
from random import Random
from statistics import mean

import numpy as np
import pytest

from game.core.deadline import Deadline
from game.core.events import Scored
from game.core.rules import Budget, IllegalMove
from game.malilla import rules
from game.malilla.bots.batch import mask_of
from game.malilla.bots.endings import layouts
from game.malilla.bots.inference import Knowledge
from game.malilla.bots.review import Appraiser
from game.malilla.bots.solver import best_margins
from game.malilla.view import Options, View
from game.registry import GAMES, advise

MALILLA = GAMES["malilla"]


def positions(deals, tricks):
    """Yield the positions with a choice, and so many tricks left, in deals played partly at random."""
    rng = Random(0)
    for seed in range(deals):
        score = (rng.randrange(34), rng.randrange(34))
        state, _ = rules.deal(Options(seven_ban=seed % 3 > 0), seed, 1, seed % 4, score)
        while len((view := state.view(state.turn)).hand) >= tricks:
            if len(view.hand) == tricks and len(view.legal) > 1:
                yield state
            state, _ = rules.apply(state, advise(MALILLA, rng.choice(["medium", "random"]), view, rng).move)


def fitting(state):
    """Return each layout that could have been dealt and then played as the game was."""
    seat = state.turn
    others = [other for other in range(4) if other != seat]
    found = set()
    for order in permutations(card for other in others for card in state.hands[other]):
        cards = iter(order)
        found.add(tuple(h if s == seat else tuple(sorted(next(cards) for _ in h)) for s, h in enumerate(state.hands)))
    return [hands for hands in found if could_have_been(state, hands)]


def could_have_been(state, hands):
    dealt = tuple((*hand, *(card for by, card in state.plays if by == seat)) for seat, hand in enumerate(hands))
    replayed = state._replace(hands=dealt, plays=(), turn=(state.dealer + 1) % 4)
    try:
        for _, card in state.plays:
            replayed, _ = rules.apply(replayed, card)
    except IllegalMove:
        return False
    return state.turned in dealt[state.dealer]


def margin(state, card, side):
    """Return the side's margin in the deal after that card, with best play by all."""
    state, events = rules.apply(state._replace(options=state.options._replace(deals=1)), card)
    if scored := next((event for event in events if isinstance(event, Scored)), None):
        return scored.margins[side]
    best = max if state.turn % 2 == side else min
    return best(margin(state, card, side) for card in state.view(state.turn).legal)


def gains(state, card, other, found):
    games = [state._replace(hands=hands) for hands in found]
    return [margin(game, card, state.turn % 2) - margin(game, other, state.turn % 2) for game in games]


@cache
def clear_cases(deals):
    """Return the ninth tricks in which one card is never worse and two points better on average, with that card."""
    cases = []
    for state in positions(deals, 2):
        one, other = state.hands[state.turn]
        differences = gains(state, one, other, list(layouts(state.view(state.turn))))
        if abs(mean(differences)) >= 2 and min(differences) * max(differences) >= 0:
            cases.append((state.view(state.turn), one if mean(differences) > 0 else other))
    return cases


@pytest.mark.parametrize(("deals", "least"), [(40, 10), pytest.param(340, 120, marks=pytest.mark.slow)])
def test_no_bot_from_medium_up_misses_a_card_that_is_never_worse_and_clearly_better(deals, least):
    assert len(clear_cases(deals)) >= least
    for view, right in clear_cases(deals):
        for level in ("medium", "hard", "expert"):
            for character in ("", "beto"):
                assert advise(MALILLA, level, view, Random(0), Budget(rounds=1), character).move == right, (level, view)


def test_the_layouts_are_exactly_those_that_fit():
    for state in positions(6, 2):
        found = {tuple(tuple(sorted(hand)) for hand in hands) for hands in layouts(state.view(state.turn))}
        assert found == {tuple(tuple(sorted(hand)) for hand in hands) for hands in fitting(state)}


@pytest.mark.slow
@pytest.mark.parametrize("tricks", [2, 3])
def test_the_solver_of_many_games_agrees_with_the_rules_core(tricks):
    for state in positions(30, tricks):
        view = state.view(state.turn)
        known = Knowledge(view)
        real = np.array([[mask_of(state.hands[(state.turn + step) % 4], view.trump)] for step in (1, 2, 3)])
        batch = known.with_hands(real).after_each([known.number[card] for card in view.legal])
        assert best_margins(batch, Deadline()).tolist() == [margin(state, card, 0) for card in view.legal]


@pytest.mark.slow
def test_in_the_eighth_trick_hard_and_expert_play_no_card_that_is_sometimes_worse_and_never_better():
    tempted = 0
    for state in positions(40, 3):
        view = state.view(state.turn)
        if Knowledge(view).layouts > 12:
            continue
        games = [state._replace(hands=hands) for hands in layouts(view)]
        results = {card: np.array([margin(game, card, state.turn % 2) for game in games]) for card in view.legal}
        blunders = {
            card
            for card, own in results.items()
            if any((other >= own).all() and (other > own).any() for other in results.values())
        }
        tempted += bool(blunders)
        for level, character in product(("hard", "expert"), ("", "beto")):
            assert advise(MALILLA, level, view, Random(0), Budget(rounds=1), character).move not in blunders
    assert tempted > 4


def test_the_review_is_sure_of_a_gap_when_few_layouts_fit():
    for view, right in clear_cases(40):
        (wrong,) = set(view.legal) - {right}
        gap = Appraiser(view).trials([(right,), (wrong,)], Random(0), 3).gap(0, 1, "points")
        assert gap.error < 0.3


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
@pytest.mark.parametrize(
    ("dealer", "turned", "score", "hand", "plays", "right"),
    [
        (
            3,
            "7H",
            (29, 24),
            ("KC", "JC"),
            "07S 14S 2KS 36S 07C 12C 24C 3AC 0AS 1JS 23S 32H 37H 0AH 1JH 25H 37D 06D 1KD 23D 32D 02S "
            "1AD 24D 1KH 26H 33H 03C 1QH 25S 34H 05C ",
            "KC",
        ),
        (
            1,
            "3H",
            (31, 33),
            ("KH", "3D"),
            "27C 32C 03C 1KC 24S 3KS 02H 16S 04C 1AH 2JC 36C 17D 2JD 3KD 04D 12D 2AD 3QH 05D 32S 04H "
            "17S 25S 05C 13H 27H 3QC 2JS 33S 06D 16H ",
            "3D",
        ),
    ],
    ids=["the king with the queen out", "one card makes the game certain"],
)
def test_endings_that_decide_a_game(level, dealer, turned, score, hand, plays, right):
    played = tuple((int(play[0]), play[1:]) for play in plays.split())
    view = View(Options(), 1, 1, dealer, turned, score, 0, hand, played)
    assert advise(MALILLA, level, view, Random(0), Budget(rounds=1)).move == right
