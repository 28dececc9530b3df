from itertools import count, pairwise

import pytest

from game.core.events import Moved, Scored
from game.malilla.rules import apply, deal, start
from game.malilla.tricks import PACK, POINTS, winning
from game.malilla.view import Options
from game.records.setup import GameSetup
from tests.game.malilla.setups import cards, last_card, say, trick
from tools.prepared_games import played

# Six tricks with 35 points in cards: 41 in all. And with 29: 35 in all.
FORTY_ONE = ["7C AC KC QC", "7H AH KH QH", "7S JS JC 2S", "2C 3C 4C 5C", "2H 3H 4H 5H", "3S 4S 5S 6S"]
THIRTY_FIVE = [*FORTY_ONE[:2], "JS 2S 6C 6H", *FORTY_ONE[3:]]


def dealt(rank, score=(0, 0), **options):
    """A deal by seat 0 that turns up this rank."""
    deals = (deal(Options(**options), seed, 1, 0, score)[0] for seed in count())
    return next(state for state in deals if state.turned[0] == rank)


def test_the_pack_is_forty_cards_worth_sixty_points():
    assert len(set(PACK)) == 40
    assert not {card[0] for card in PACK} & set("89T")
    assert {rank: POINTS[rank + "C"] for rank in "7AKQJ62"} == {"7": 5, "A": 4, "K": 3, "Q": 2, "J": 1, "6": 0, "2": 0}


def test_cards_rank_seven_ace_king_queen_jack_then_six_down():
    order = "7AKQJ65432"
    for higher, lower in pairwise(order):
        assert winning(((0, lower + "H"), (1, higher + "H")), "D")[0] == 1
        assert winning(((0, higher + "H"), (1, lower + "H")), "D")[0] == 0


@pytest.mark.parametrize(("played", "taker"), [("7H 2D AH KH", 1), ("3H 7S 2H AC", 0), ("7H 2D JD 3D", 2)])
def test_the_highest_trump_takes_the_trick_or_else_the_highest_of_the_suit_led(played, taker):
    assert winning(tuple(enumerate(cards(played))), "D")[0] == taker


def test_the_first_dealer_is_drawn_by_lot():
    assert {start(4, {}, seed)[0].dealer for seed in range(30)} == {0, 1, 2, 3}


def test_ten_cards_each_are_dealt_one_at_a_time_from_the_dealers_right():
    state, events = deal(Options(), 1, 1, 2, (0, 0))
    dealt_to = [(e.target.seat, len(e.cards)) for e in events if isinstance(e, Moved) and e.target.pile == "hand"]
    assert dealt_to == [(3, 1), (0, 1), (1, 1), (2, 1)] * 10
    assert [len(hand) for hand in state.hands] == [10] * 4


def test_the_dealers_last_card_sets_trump_and_joins_the_dealers_hand():
    state = dealt("K")
    assert state.hands[0][-1] == state.turned
    assert state.view(2).trump == state.turned[1]


def test_the_dealers_right_leads_any_card():
    state = dealt("7")
    assert state.turn == 1
    assert state.view(1).legal == state.hands[1]


def test_the_dealers_side_scores_the_turned_card_at_once():
    state = dealt("A", score=(30, 7))
    assert (state.score, state.held) == ((34, 7), 0)


def test_turned_points_that_would_reach_35_are_held():
    state = dealt("A", score=(31, 7))
    assert (state.score, state.held, state.outcome) == ((31, 7), 4, None)


def test_without_turned_points_the_card_only_sets_trump():
    state = dealt("7", score=(31, 7), turned_points=False)
    assert (state.score, state.held) == ((31, 7), 0)


def test_the_taker_leads_next():
    state = dealt("2")
    for _ in range(4):
        state, _ = apply(state, state.view(state.turn).legal[0])
    assert state.turn == winning(state.plays, state.turned[1])[0]


def test_an_opponents_king_must_be_beaten_with_the_seven_or_ace():
    view = trick("KH", hand="7H AH 3H 2D")
    assert view.legal == cards("7H AH")
    assert say(view.refusal("3H")) == "You must beat the king of cups"
    assert say(view.refusal("2D")) == "You must follow suit with cups"


def test_a_partners_winning_king_need_not_be_beaten():
    assert trick("KH 2H", hand="7H AH 3H 2D").legal == cards("7H AH 3H")


def test_once_an_opponent_has_trumped_any_card_of_the_suit_will_do():
    assert trick("KH 2D", hand="AH 3H 7D").legal == cards("AH 3H")


def test_a_void_player_must_overtrump_an_opponent():
    view = trick("3H JD", hand="KD 2D 4S")
    assert view.legal == cards("KD")
    assert say(view.refusal("2D")) == "You must beat the jack of coins"


def test_a_void_player_who_cannot_overtrump_owes_nothing():
    assert trick("3H JD", hand="2D 4S").legal == cards("2D 4S")


def test_a_void_player_must_trump_an_opponent():
    view = trick("KH", hand="2D 4S")
    assert view.legal == cards("2D")
    assert say(view.refusal("4S")) == "You must beat the king of cups with a trump"


def test_a_void_player_need_not_trump_a_winning_partner():
    assert trick("KH 2H", hand="2D 4S").legal == cards("2D 4S")


@pytest.mark.parametrize(
    ("played", "legal"),
    [
        ("3H 2D KD", "AD"),  # The later trump is winning, and it is an opponent's.
        ("3H KD 2D", "AD JD 4S"),  # The earlier one is, and it is my partner's.
        ("KD 2D 3D", "AD"),
        ("3H 2D 7D", "AD JD 4S"),
    ],
)
def test_with_two_trumps_in_a_trick_the_duty_is_to_beat_the_higher(played, legal):
    assert trick(played, hand="AD JD 4S").legal == cards(legal)


def test_a_seven_of_a_suit_not_yet_led_may_not_be_thrown():
    view = trick("KH 2H", hand="2D 7S")
    assert view.legal == cards("2D")
    assert say(view.refusal("7S")) == "You can't throw that 7 until swords have been led"


def test_the_seven_ban_lifts_when_no_other_card_is_legal():
    assert trick("KH", hand="7S 7C").legal == cards("7S 7C")


def test_a_seven_may_be_thrown_once_its_suit_has_been_led():
    assert trick("KH 2H", hand="2D 7S", earlier="2S 3S 4S 5S").legal == cards("2D 7S")


def test_a_suit_that_was_only_thrown_has_not_been_led():
    assert trick("KH 2H", hand="2D 7S", earlier="2C 3S 4S 5S").legal == cards("2D")


def test_the_seven_of_trumps_is_never_banned():
    assert trick("KH 2H", hand="7D 4S").legal == cards("7D 4S")


def test_the_seven_ban_can_be_turned_off():
    assert trick("KH 2H", hand="2D 7S", seven_ban=False).legal == cards("2D 7S")


def test_the_side_above_35_scores_the_excess_and_the_deal_passes_right():
    state, events = apply(*last_card(FORTY_ONE, score=(3, 2)))
    lines = {say(line.label): line.figures for e in events if isinstance(e, Scored) for line in e.lines}
    assert lines == {
        "Sevens": (5, 15),
        "Aces": (8, 8),
        "Kings": (6, 6),
        "Knights": (4, 4),
        "Jacks": (2, 2),
        "Tricks": (4, 6),
        "Points taken, of 70": (29, 41),
        "Points above 35": (0, 6),
        "Score so far": (3, 2),
        "Score": (3, 8),
    }
    assert (state.dealer, state.turn, state.plays) == (1, 2, ())
    assert state.score == (3, 8 + POINTS[state.turned])


def test_at_35_each_nobody_scores():
    _, events = apply(*last_card(THIRTY_FIVE, score=(3, 2)))
    (scored,) = (e for e in events if isinstance(e, Scored))
    assert scored.lines[-1].figures == (3, 2)
    assert say(scored.verdict) == "35 each, so nobody scores"


def test_held_points_are_lost_when_the_others_win_the_deal_and_the_game():
    state, _ = apply(*last_card(FORTY_ONE, score=(31, 30), held=5))
    assert state.outcome[:3] == ((1, 3), (31, 36), ())


def test_held_points_win_when_the_deal_decides_nothing():
    state, _ = apply(*last_card(FORTY_ONE, score=(31, 10), held=5))
    assert state.outcome[:3] == ((0, 2), (36, 16), ())


def test_held_points_are_not_added_to_a_win_in_the_deal():
    state, _ = apply(*last_card(FORTY_ONE[:1], score=(31, 10), held=5))
    assert state.outcome.score == (31 + 20, 10)


def test_capote_scores_35_and_wins_outright():
    state, _ = apply(*last_card([], score=(0, 34)))
    assert state.outcome[:3] == ((0, 2), (35, 34), ("capote",))


def test_zapato_is_reaching_35_with_the_other_side_on_nothing():
    state, _ = apply(*last_card(FORTY_ONE, score=(0, 29)))
    assert state.outcome[:3] == ((1, 3), (0, 35), ("zapato",))


@pytest.mark.parametrize(("before", "honours"), [(0, ()), (28, ()), (29, ("zapato",))])
def test_a_win_in_the_last_allowed_deal_is_a_zapato_only_if_it_reaches_35(before, honours):
    state, card = last_card(FORTY_ONE, score=(0, before))
    state, _ = apply(state._replace(options=Options(deals=1)), card)
    assert state.outcome[:3] == ((1, 3), (0, before + 6), honours)


def test_held_points_that_reach_35_make_a_zapato():
    state, _ = apply(*last_card(THIRTY_FIVE, score=(31, 0), held=5))
    assert state.outcome[:3] == ((0, 2), (36, 0), ("zapato",))


def test_a_capote_can_be_a_zapato_too():
    assert apply(*last_card([]))[0].outcome.honours == ("capote", "zapato")


@pytest.mark.parametrize("deals", [1, 2, 3])
def test_with_a_limit_on_deals_the_higher_score_wins_and_a_tie_is_a_draw(deals):
    draws = 0
    for seed in range(120 // deals):
        record = played(GameSetup.of("malilla", ["easy"] * 4, {"deals": deals}, seed=seed), level="easy")
        ours, theirs = record.result.score
        assert len(record.moves) == 40 * deals or (len(record.moves) < 40 * deals and max(ours, theirs) >= 35)
        assert record.result.winners == (() if ours == theirs else (0, 2) if ours > theirs else (1, 3))
        draws += ours == theirs
    assert draws or deals > 1
