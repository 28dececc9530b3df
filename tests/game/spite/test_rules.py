from collections import Counter

import pytest

from game.core.events import Moved, Scored, Told
from game.spite.options import PRESETS
from game.spite.rules import apply, start
from game.spite.stacks import RANK
from tests.game.spite.setups import UP_TO_JACK, after, cards, player, say, table, why_not


@pytest.mark.parametrize(("seats", "centre"), [(2, 4), (3, 4), (4, 5), (5, 6), (6, 7)])
def test_the_set_up_has_a_deck_for_each_player(seats, centre):
    state, _ = start(seats, {}, 1)
    assert [(len(p.hand), len(p.face_down), len(p.face_up), p.side) for p in state.players] == [
        (5, 19, 1, ((),) * 4)
    ] * seats
    assert (len(state.stock), state.centre) == (27 * seats, ((),) * centre)


def test_the_options_set_the_pay_off_pile_the_centre_and_the_jokers():
    state, _ = start(3, {"payoff": 5, "centre": 7, "jokers": True}, 1)
    pack = Counter(state.stock) + Counter(card for p in state.players for card in p.hand + p.face_down + p.face_up)
    assert (state.view(0).me.payoff_size, len(state.centre), pack["JK"], pack["AS"]) == (5, 7, 6, 3)


def test_the_presets():
    assert PRESETS == {
        "standard": {},
        "quick": {"payoff": 10},
        "long": {"payoff": 30, "stalemate": "fewest"},
        "classic": {"jokers": True, "recycle": "now", "empty_stock": "draw"},
        "cutthroat": {"cutthroat": True},
        "three_stacks": {"centre": 3, "recycle": "now", "empty_stock": "draw", "stalemate": "fewest", "target": 50},
    }


def test_the_one_highest_pay_off_card_begins_and_only_those_who_tie_turn_again():
    ties = 0
    for seed in range(200):
        state, events = start(4, {"jokers": True}, seed)
        ranks = [RANK[p.face_up[-1]] for p in state.players]
        assert [seat for seat in range(4) if ranks[seat] == max(ranks)] == [state.turn]
        showing, tied = {}, ()
        for event in events:
            if isinstance(event, Told) and event.news and event.news.key == "news.tie":
                ties, tied = ties + 1, event.news.details["seats"]
                assert tied == tuple(seat for seat in range(4) if showing[seat] == max(showing.values()))
            elif isinstance(event, Moved) and event.action == "turn_up":
                assert event.source.seat in tied or not tied
                showing[event.source.seat] = RANK[event.cards[0]]
    assert ties > 5


def test_the_ace_is_low_and_king_and_joker_are_equal_and_highest():
    assert RANK["AS"] < RANK["2S"] < RANK["QS"] < RANK["KS"] == RANK["JK"]


def test_a_turn_begins_by_drawing_up_to_five():
    state = after(table(player("5D 6D"), player("TD JD")), "hand:5D side:0")
    assert (state.turn, state.players[1].hand) == (1, cards("TD JD 7H 8H 9H"))


def test_cards_go_to_the_centre_from_hand_pay_off_pile_and_side_stack_in_any_suit():
    state = table(player("AD 9D", "9C 2H", side=["4S 3C"]))
    state = after(state, "hand:AD centre:1", "payoff centre:1", "side:0 centre:1", "side:0 centre:1")
    assert (state.centre[1], state.turn) == (cards("AD 2H 3C 4S"), 0)


def test_a_centre_stack_runs_up_from_the_ace():
    state = table(player("2D 4D"), centre=["AS 2S"])
    assert why_not(state, "hand:2D centre:1") == "That stack needs an ace"
    assert why_not(state, "hand:4D centre:0") == "That stack needs a 3"


@pytest.mark.parametrize("wild", ["KS", "JK"])
@pytest.mark.parametrize("stack", ["", "AS 2S", UP_TO_JACK])
def test_kings_and_jokers_stand_for_any_rank(wild, stack):
    assert why_not(table(player(wild), centre=[stack]), f"hand:{wild} centre:0") is None


def test_a_wild_card_keeps_its_value_in_the_centre():
    state = after(table(player("KS 2D 3D"), centre=["AS"]), "hand:KS centre:0")
    assert why_not(state, "hand:2D centre:0") == "That stack needs a 3"


def test_a_king_on_a_side_stack_stays_wild():
    state = table(player("KS 5D", side=["8D"]), centre=["AS 2S"])
    state = after(state, "hand:KS side:0", "hand:TD side:0")
    assert {f"side:0 centre:{i}" for i in range(4)} <= set(state.view(0).legal)


def test_only_the_top_of_a_side_stack_can_be_played():
    assert why_not(table(player("5D", side=["AS 9D"])), "side:0 centre:0") == "That stack needs an ace"


def test_an_emptied_hand_draws_five_and_goes_on():
    state = after(table(player("AD")), "hand:AD centre:0")
    assert (len(state.players[0].hand), state.turn) == (5, 0)


def test_any_hand_card_goes_on_any_side_stack_and_ends_the_turn():
    state = after(table(player("QD AD", side=["2S"])), "hand:QD side:0")
    assert (state.players[0].side[0], state.turn) == (cards("2S QD"), 1)


def test_a_discard_that_empties_the_hand_draws_nothing():
    assert after(table(player("5D")), "hand:5D side:3").players[0].hand == ()


def test_nothing_moves_to_a_side_stack_but_from_the_hand():
    state = table(player("5D", side=["2S"]))
    assert why_not(state, "payoff side:1") == "A pay-off card can't go on a side stack"
    assert why_not(state, "side:0 side:1") == "Cards can't move between side stacks"


def test_an_empty_pay_off_pile_wins_before_anything_else_happens():
    state = after(table(player("", "QD"), centre=[UP_TO_JACK], stock="", empty_stock="draw"), "payoff centre:0")
    assert (state.outcome.winners, len(state.centre[0]), state.turn) == ((0,), 12, None)


def test_after_a_play_the_next_card_is_turned_then_the_stack_cleared_then_the_hand_refilled():
    state, events = apply(table(player("", "4C QD"), centre=[UP_TO_JACK], stock=""), "payoff centre:0")
    assert [e.action for e in events if isinstance(e, Moved)] == [
        "build",
        "turn_up",
        "clear",
        "recycle",
        "shuffle",
        "draw",
    ]
    assert (state.players[0].face_up, len(state.players[0].hand), len(state.stock)) == (("4C",), 5, 7)


def test_a_stack_that_reaches_the_queen_is_set_aside():
    state = after(table(player("QD 5D"), centre=[UP_TO_JACK]), "hand:QD centre:0")
    assert (state.centre[0], state.set_aside, len(state.stock)) == ((), cards(UP_TO_JACK + " QD"), 8)


def test_with_recycle_now_a_cleared_stack_joins_the_stock_at_once():
    state = after(table(player("QD 5D"), centre=[UP_TO_JACK], recycle="now"), "hand:QD centre:0")
    assert (state.set_aside, len(state.stock)) == ((), 20)
    assert state.stock[:8] != table().stock


def test_cleared_cards_become_the_stock_in_the_middle_of_a_draw():
    state = after(table(player("AD"), stock="2H 3H", set_aside=UP_TO_JACK), "hand:AD centre:0")
    assert (state.players[0].hand[:2], len(state.players[0].hand)) == (cards("2H 3H"), 5)
    assert (len(state.stock), state.set_aside) == (8, ())


def test_with_nothing_to_draw_play_goes_on_with_what_is_in_hand():
    state = after(table(player("5D"), player("TD"), stock="2H"), "hand:5D side:0")
    assert (state.players[1].hand, state.outcome) == (cards("TD 2H"), None)


def test_with_empty_stock_draw_a_hand_that_cannot_be_filled_is_a_stalemate():
    state = after(table(player("5D"), player("TD"), stock="2H", empty_stock="draw"), "hand:5D side:0")
    assert state.outcome.winners == ()


def test_with_empty_stock_draw_a_hand_filled_by_the_last_card_plays_on():
    state = after(table(player("5D"), player("TD TD TD TD"), stock="2H", empty_stock="draw"), "hand:5D side:0")
    assert state.outcome is None


def test_only_an_empty_hand_may_pass():
    assert why_not(table(player("5D"), stock=""), "pass") == "You can only pass with an empty hand"
    assert table(player("", side=["AS"]), stock="").view(0).legal[-2:] == ("side:0 centre:3", "pass")


def test_an_empty_stock_ends_in_a_stalemate_when_every_seat_has_passed():
    state = after(table(player(), player(), player(), stock=""), "pass", "pass")
    assert state.outcome is None
    assert after(state, "pass").outcome.winners == ()


def test_a_play_to_the_centre_starts_the_passes_again():
    state = after(table(player(), player(side=["AS"]), stock=""), "pass", "side:0 centre:0", "pass")
    assert state.outcome is None
    assert after(state, "pass").outcome


def test_a_discard_starts_the_passes_again():
    assert after(table(player(), player("5D"), stock=""), "pass", "hand:5D side:0", "pass").outcome is None


@pytest.mark.parametrize(("theirs", "winners"), [("8C 8C 8C", (0,)), ("8C", (1,)), ("8C 8C", ())])
def test_with_stalemate_fewest_the_smallest_pile_wins_and_a_tie_draws(theirs, winners):
    state = table(player(), player("", theirs), stock="", stalemate="fewest")
    assert after(state, "pass", "pass").outcome.winners == winners


@pytest.mark.parametrize(
    "me", [player("AD 5D"), player("5D", "9C AD"), player("5D", side=["AD"]), player("", side=["AD"])]
)
def test_with_forced_aces_a_natural_ace_must_start_a_stack_before_the_turn_ends(me):
    state = table(me, forced_aces=True)
    assert all("centre" in move for move in state.view(0).legal)
    assert (
        why_not(state, "hand:5D side:1" if me.hand else "pass") == "You must first start a centre stack with your ace"
    )


def test_forced_aces_spares_wild_cards_and_aces_with_no_empty_stack():
    assert why_not(table(player("KD 5D"), forced_aces=True), "hand:5D side:0") is None
    assert why_not(table(player("AD"), centre=["AS", "AH", "AC", "KS"], forced_aces=True), "hand:AD side:0") is None


def test_loading_is_only_for_cutthroat():
    assert why_not(table(player("5D")), "hand:5D payoff:1") == "Loading a pay-off pile is only for Cutthroat"


def test_loads_go_up_and_down_stay_face_up_and_do_not_end_the_turn():
    state = table(player("5D 6D 5D 9S"), cutthroat=True)
    state = after(state, "hand:5D payoff:1", "hand:6D payoff:1", "hand:5D payoff:1")
    assert state.view(0).seats[1][:2] == (cards("6D 5D 6D 5D"), 6)
    assert state.turn == 0


@pytest.mark.parametrize(
    ("card", "top", "is_legal"),
    [
        ("7D", "6D", True),
        ("5H", "6D", False),
        ("6D", "6D", False),
        ("8D", "6D", False),
        ("KD", "QD", True),
        ("QD", "KD", True),
        ("KD", "6D", False),
        ("KD", "AD", False),
        ("AD", "KD", False),
        ("JK", "QD", False),
        ("QD", "JK", False),
        ("JK", "JK", False),
    ],
)
def test_a_load_matches_the_suit_one_rank_away_with_the_king_plain_and_no_jokers(card, top, is_legal):
    state = table(player(card), player("", top), cutthroat=True)
    assert (why_not(state, f"hand:{card} payoff:1") is None) == is_legal
    assert (f"hand:{card} payoff:1" in state.view(0).legal) == is_legal


def test_a_load_never_comes_from_a_side_stack_or_goes_on_your_own_pile():
    state = table(player("8C", side=["5D"]), cutthroat=True)
    assert why_not(state, "side:0 payoff:1") == "You can't load from a side stack"
    assert why_not(state, "hand:8C payoff:0") == "Nothing goes on your own pay-off pile"


def test_playing_a_loaded_card_uncovers_the_one_below_without_turning_another():
    state = table(player("AD 9S"), player("TD", "8C 2D"), cutthroat=True)
    state = after(state, "hand:AD payoff:1", "hand:9S side:0", "payoff centre:0")
    assert (state.players[1].face_down, state.players[1].face_up) == (("8C",), ("2D",))


def test_loading_away_the_last_pay_off_card_wins():
    assert after(table(player("9S", "5D"), cutthroat=True), "payoff payoff:1").outcome.winners == (0,)


def test_loading_the_last_hand_card_draws_five():
    assert len(after(table(player("5D"), cutthroat=True), "hand:5D payoff:1").players[0].hand) == 5


def test_loads_do_not_interrupt_a_stalemate():
    state = table(player(), player("", "2S 8C"), stock="", cutthroat=True)
    assert after(state, "pass", "payoff payoff:0", "pass").outcome.winners == ()


def test_in_a_match_the_winner_scores_the_others_cards_and_a_new_game_is_dealt():
    state = table(player("5D", "AD"), player(), player("", "8C 8C 8C"), score=(4, 9, 0), target=50)
    state, events = apply(state, "payoff centre:0")
    assert (state.score, state.outcome) == ((9, 9, 0), None)
    assert [seat.payoff_size for seat in state.view(0).seats] == [20] * 3
    assert [say(e.verdict) for e in events if isinstance(e, Scored)] == ["seat 0 scores 5"]


def test_in_a_match_a_stalemates_winner_scores_less_their_own():
    state = table(player(), player("", "8C 8C 8C 8C 8C"), stock="", target=50, stalemate="fewest")
    assert after(state, "pass", "pass").score == (3, 0)


def test_in_a_match_a_drawn_game_scores_nothing_and_the_match_goes_on():
    state = after(table(player(), player("", "8C"), stock="", target=50), "pass", "pass")
    assert (state.score, state.outcome, state.deal) == ((0, 0), None, 2)


def test_a_match_ends_when_someone_has_the_target():
    state = after(table(player("5D", "AD"), score=(47, 49), target=50), "payoff centre:0")
    assert state.outcome[:2] == ((0,), (50, 49))


def test_a_single_game_has_no_scoring_between_it_and_the_result():
    _, events = apply(table(player("5D", "AD")), "payoff centre:0")
    assert not any(isinstance(event, Scored) for event in events)
