from collections import Counter
from random import Random

import numpy as np
import pytest

from game.ai.appraisal import CHANCE, WORTH, Trials
from game.core.phrases import LANGUAGES, Translator
from game.malilla.view import Options, View
from game.modes.review.decisions import DecisionReader
from game.modes.review.judging import appraise, verdict
from game.records.record import Record
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from game.registry import GAMES, advise
from tests.game.malilla.setups import cards
from tests.game.spite.setups import after, player, table

SPITE, MALILLA = GAMES["spite"], GAMES["malilla"]

# The 3 and the 4 lead to the pay-off card, and the rival stands ready to do the same.
RIVAL = player("TD TD TS TS 8D", "8C 8C 5D", side=["4D 3D"])
CHAIN = table(
    player("3H 4H 9D 9S JD", "7C 7C 5C"), RIVAL, centre=["AS 2S"], stock="2H 3C 4C 5H 6H 7H 8H 9H TH JH QH 6C"
)
PAYING = ("hand:3H centre:0", "hand:4H centre:0", "payoff centre:0")
MISSING = ("hand:3H centre:0", "hand:4H centre:0", "hand:JD side:0")

# Coins are trump, and an opponent has led the 7 of cups. Seat 0 plays last.
LOST_TRICK = View(
    Options(), 0, 0, 0, "6D", (0, 0), 0, cards("AH 2H 3H 6D 2D 2S 3S 4S 2C 3C"), ((1, "7H"), (2, "4H"), (3, "5H"))
)


def judged(game, view, line, work=0.5, rng=0):
    return appraise(game.appraiser(view), line, Random(rng), work)


def moves_of(setup, most=10_000):
    timeline, rng = Timeline(Record(setup)), Random(0)
    while (seat := timeline.turn(len(timeline))) is not None and len(timeline) < most:
        timeline.make(advise(setup.rules, setup.seats[seat].player, timeline.view(len(timeline), seat), rng).move)
    return timeline.moves


def read(setup, moves, seat=0):
    reader = DecisionReader(Record(setup, tuple(moves)), seat)
    while not reader.is_done:
        reader.advance(7)
    return reader


def test_a_missed_chain_is_found_with_its_reason():
    found = judged(SPITE, CHAIN.view(0), MISSING)
    assert found.better == PAYING
    assert Translator()(found.why[0]) == "A chain of 2 cards reaches your pay-off card"
    assert found.cost > 0.05


def test_handing_a_rival_their_last_card_is_a_mistake():
    state = table(player("4H 5H 9D 9S JD", "TC TC TC"), player("TD TD QD QD QS", "6D"), centre=["AS 2S 3S"])
    found = judged(SPITE, state.view(0), ("hand:4H centre:0", "hand:5H centre:0", "hand:JD side:0"))
    assert found.chance == 0
    assert "hand:5H centre:0" not in found.better
    assert (found.why[0].key, found.why[0].details["often"]) == ("spite_review.blocks", 100)


def test_a_missed_load_of_the_pay_off_card_is_found():
    state = table(player("3H 4H 9D 9S JD", "7C 7C 5D"), cutthroat=True)
    assert judged(SPITE, state.view(0), ("hand:JD side:0",)).better == ("payoff payoff:1",)


def test_a_load_can_still_be_made_after_the_pay_off_card():
    state = table(player("7D 4H 9D 9S JD", "7C 7C AC"), cutthroat=True)
    assert not judged(SPITE, state.view(0), ("payoff centre:0",)).better


def test_an_ace_thrown_under_the_seven_is_found_with_its_reason():
    found = judged(MALILLA, LOST_TRICK, ("AH",))
    assert found.better == ("2H",)
    assert (
        Translator(pack="spanish")(found.why[0])
        == "The opponents were sure to take the trick, and the ace of cups with it"
    )
    assert 3 <= found.why[1].details["count"] <= 12


def test_cards_that_are_alike_are_never_told_apart():
    appraiser = MALILLA.appraiser(LOST_TRICK)
    assert appraiser.contenders(("3H",), Random(0)) == [("AH",)]
    assert not judged(MALILLA, LOST_TRICK, ("3H",)).better


def test_another_order_suit_or_stack_is_the_same_turn():
    state = table(player("AH AD 2H 9S 9D"))
    one = ("hand:AH centre:0", "hand:AD centre:1", "hand:2H centre:0", "hand:9S side:0")
    other = ("hand:AD centre:3", "hand:2H centre:3", "hand:AH centre:2", "hand:9D side:2")
    appraiser = SPITE.appraiser(state.view(0))
    assert appraiser.are_the_same(one, other)
    assert not appraiser.are_the_same(one, (*one[:2], one[3]))
    assert appraiser.trials([one, other], Random(0), 0.25).gap(0, 1).size == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("line", [("payoff centre:0",), ("hand:AH centre:1", "hand:2H centre:1", "payoff centre:0")])
def test_other_cards_may_come_before_the_pay_off_card_or_after_it(line):
    state = table(player("AH 2H 9S 9D JD", "7C 7C 5C"), centre=["AS 2S 3S 4S"], stock="6H 7H 8H 9H TH JH QH 6C")
    assert not judged(SPITE, state.view(0), line).better


def test_a_wild_card_wasted_before_the_pay_off_card_is_no_mere_matter_of_order():
    state = table(player("KH KD 9S 9D JD", "7C 7C 5C"), RIVAL, centre=["AS 2S 3S 4S"], stock="6H 7H 8H 9H TH JH QH 6C")
    found = judged(SPITE, state.view(0), ("hand:KH centre:1", "hand:KD centre:2", "payoff centre:0"))
    assert "It saves 2 wild cards to bridge a later gap" in map(Translator(), found.why)


def test_swapping_unseen_cards_changes_no_appraisal():
    me, rival = CHAIN.players
    swapped = CHAIN._replace(
        players=(me._replace(face_down=rival.hand[:2]), rival._replace(hand=CHAIN.stock[:5])),
        stock=(*me.face_down, *rival.hand[2:], *CHAIN.stock[5:]),
    )
    deal = MALILLA.start(4, {}, 3)[0]
    seat, hands = deal.turn, list(deal.hands)
    hands[(seat + 1) % 4], hands[(seat + 2) % 4] = hands[(seat + 2) % 4], hands[(seat + 1) % 4]
    for game, states, line in (
        (SPITE, (CHAIN, swapped), MISSING),
        (MALILLA, (deal, deal._replace(hands=tuple(hands))), deal.hands[seat][:1]),
    ):
        assert states[0] != states[1]
        one, other = (judged(game, state.view(state.turn), line, 0.1) for state in states)
        assert one == other


class Dice:
    """Lines whose true worths are their names, seen through noise that is far greater than a trifle."""

    min_gap = 0.2

    def __init__(self, *others):
        self._others = others

    def contenders(self, played, rng):
        return [(other,) for other in self._others]

    def are_the_same(self, line, other):
        return line == other

    def trials(self, lines, rng, work):
        worths = np.array([[rng.gauss(float(name), 2) for _ in range(round(20 * work))] for (name,) in lines])
        return Trials({WORTH: worths, CHANCE: 0.5 + worths / 20}, np.ones(worths.shape[1]))

    def why(self, better, played, trials):
        return ()


def test_noise_is_not_called_a_mistake_however_many_lines_had_a_chance_to_be_lucky():
    equals = Dice(*(f"0.{'0' * n}" for n in range(1, 10)))
    assert sum(bool(appraise(equals, ("0",), Random(rng)).better) for rng in range(300)) <= 2


class Sure(Dice):
    """The same lines, with no noise at all."""

    def trials(self, lines, rng, work):
        worths = np.array([[float(name)] * 10 for (name,) in lines])
        return Trials({WORTH: worths, CHANCE: 0.5 + worths / 20}, np.ones(10))


@pytest.mark.parametrize(("worth", "cost"), [("0.25", 0), ("0.5", 0), ("0.8", 0.04)])
def test_a_sure_loss_of_one_or_two_percent_is_a_close_call(worth, cost):
    found = appraise(Sure(worth), ("0",), Random(0))
    assert (bool(found.better), found.cost) == (cost > 0, pytest.approx(cost))


def test_a_real_difference_shows_through_the_same_noise_at_its_true_size():
    found = [appraise(Dice("0.0", "2", "-1"), ("0",), Random(rng)) for rng in range(100)]
    assert Counter(appraisal.better for appraisal in found)["2",] >= 95
    assert np.mean([appraisal.cost for appraisal in found if appraisal.better]) == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize(
    ("attempt", "expected"), [("4", "best"), ("4.0", "good"), ("2", "closer"), ("0", "same"), ("-1", "wrong")]
)
def test_a_second_try_is_judged_against_the_better_line_and_the_one_played(attempt, expected):
    assert verdict(Dice(), (attempt,), ("4",), ("0",), Random(1)) == expected


def test_a_decision_runs_until_a_new_card_shows_or_the_turn_ends():
    setup = GameSetup.of("spite", ("medium", "easy"), {"payoff": 5, "target": 8}, seed=3)
    moves = moves_of(setup)
    timeline, reader = Timeline(Record(setup, tuple(moves))), read(setup, moves)
    assert [move for decision in reader.decisions for move in decision.line] == [
        move for at, move in enumerate(moves) if timeline.turn(at) == 0
    ]
    for at, _, _, view, line in reader.decisions:
        assert view == timeline.view(at, 0)
        assert not any(move.startswith("payoff") or " side:" in move for move in line[:-1])
        assert sum(move.startswith("hand") for move in line[:-1]) < max(1, len(view.hand))
    assert reader.decisions[-1].deal == len(reader.deals) > 1


def test_a_forced_card_is_no_decision():
    setup = GameSetup.of("malilla", ("easy",) * 4, seed=1)
    decisions = read(setup, moves_of(setup, 80)).decisions
    assert all(len(decision.view.legal) > 1 for decision in decisions)
    assert [(d.deal, d.turn) for d in decisions] == [(d.at // 40 + 1, 11 - len(d.view.hand)) for d in decisions]
    assert decisions[-1].deal == 2


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        (MALILLA, 4, {"seven_ban": False}),
        (SPITE, 2, {"payoff": 30, "forced_aces": True}),
        (SPITE, 3, {"payoff": 5, "jokers": True, "recycle": "now", "empty_stock": "draw"}),
        (SPITE, 4, {"payoff": 5, "cutthroat": True}),
    ],
)
def test_every_better_line_is_legal_and_explained_in_every_language(game, seats, options):
    setup = GameSetup.of(game.name, ("random", *["easy"] * (seats - 1)), options, seed=4)
    moves, mistakes = moves_of(setup, 160), 0
    for at, _, _, view, line in read(setup, moves).decisions[-10:]:
        found = judged(game, view, line, 0.15)
        assert 0 <= found.chance <= found.chance + found.cost <= 1 + 1e-9
        if found.better:
            mistakes += 1
            Timeline(Record(setup, (*moves[:at], *found.better)))
            assert all(Translator(language, game.pack)(reason) for language in LANGUAGES for reason in found.why)
    assert mistakes


def test_the_winning_card_makes_the_chance_a_certainty():
    state = after(table(player("3H 4H 9D 9S JD", "5C"), centre=["AS 2S"]), *PAYING[:2])
    assert judged(SPITE, state.view(0), PAYING[2:]).chance == 1
