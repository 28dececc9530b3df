"""Hard and Expert: the blunders that they never make, their hints, and whole games."""

from random import Random

import pytest

from game.core.phrases import LANGUAGES, Translator
from game.core.rules import Budget
from game.registry import advise
from game.spite import GAME
from game.spite.bots.strong import expert, hard
from game.spite.rules import apply, start
from tests.game.spite.setups import UP_TO_JACK, after, player, table

A_LITTLE = Budget(rounds=2)
TO_FOUR = "AS 2S 3S 4S"
both = pytest.mark.parametrize("bot", [hard, expert])


def advice(bot, state, budget=A_LITTLE):
    return bot(state.view(state.turn), Random(1), budget)


def turn(bot, state):
    while state.turn == 0:
        state = after(state, advice(bot, state).move)
    return state


@both
@pytest.mark.parametrize("hand", ["5H 6H 7H 8H 9H", "5H", "5H KH QD"])
def test_the_pay_off_card_is_played_before_its_twin(bot, hand):
    state = table(player(hand, "9C 9C 5C", ["5D"]), centre=[TO_FOUR])
    assert advice(bot, state).move == "payoff centre:0"


@both
@pytest.mark.parametrize(("last", "side"), [("6D", []), ("8D", ["7C 6C"]), ("7D", ["KC"])])
def test_a_rivals_last_card_is_not_set_up_for_nothing(bot, last, side):
    state = table(player("5H TH TS QH JD", "9C 9C QC"), player("TD TD", last, side), centre=[TO_FOUR])
    assert len(turn(bot, state).centre[0]) == 4


@both
def test_nor_is_the_last_card_of_a_rival_who_plays_later(bot):
    rivals = player("TD TD", "8C 8C JC"), player("3D 3D", "6D")
    assert len(turn(bot, table(player("5H TH TS QH JD", "9C 9C QC"), *rivals, centre=[TO_FOUR])).centre[0]) == 4


@both
def test_a_wild_card_is_spent_to_block_a_rivals_last_card(bot):
    state = table(player("KH TH TS QH JD", "9C 9C QC"), player("TD TD", "5D"), centre=[TO_FOUR])
    assert len(turn(bot, state).centre[0]) == 5


@both
@pytest.mark.parametrize(
    ("me", "centre", "length"),
    [
        (player("5H 7H QD", "9C 9C 8C", ["6D"]), TO_FOUR, 4),
        (player("QH 9D", "2C", ["AD"]), UP_TO_JACK, 2),
        (player("5H", "9C 9C 8C", ["7D 6D"]), TO_FOUR, 4),
        (player("KH KD KS", "8C"), TO_FOUR, 4),
    ],
)
def test_a_chain_is_shown_whole(bot, me, centre, length):
    state = table(me, centre=[centre])
    move, _, then, _ = advice(bot, state)
    assert len(then) + 1 >= length
    assert then[-1].startswith("payoff")
    assert len(after(state, move, *then).players[0].face_down) == max(0, len(me.face_down) - 1)


@both
def test_the_pay_off_card_is_loaded_even_if_a_hand_card_must_go_first(bot):
    state = table(player("7D TH", "9C 9C 8D"), cutthroat=True)
    move, _, then, _ = advice(bot, state)
    assert (move, *then) == ("hand:7D payoff:1", "payoff payoff:1")


@both
def test_a_rival_about_to_win_is_loaded(bot):
    rivals = player("TD TD", "8C 8C 8D"), player("3D 3D", "6D")
    state = table(player("7D TH", "9C 9C QC"), *rivals, centre=[TO_FOUR + " 5S"], cutthroat=True)
    assert advice(bot, state).move == "hand:7D payoff:2"


@both
def test_a_load_does_not_let_one_rival_load_their_last_card_on_another(bot):
    rivals = player("TD TD", "8D"), player("3D 3D", "8C 8C 6D")
    assert advice(bot, table(player("7D TH", "9C 9C QC"), *rivals, cutthroat=True)).move != "hand:7D payoff:2"


@both
def test_the_last_pass_is_made_only_to_win(bot):
    def move(payoff):
        state = table(player("", payoff, ["5D"]), centre=[TO_FOUR], stock="", stalemate="fewest")
        return advice(bot, state._replace(passes=1)).move

    assert (move("9C 9C"), move("TC TC 9C 9C")) == ("pass", "side:0 centre:0")


@both
@pytest.mark.parametrize("hand", ["", "KH KD AH AD 2H"])
def test_a_vast_position_whose_cards_do_not_add_up_gets_a_legal_move(bot, hand):
    deep = " ".join(["KC", "AC", "KS"] * 10)
    state = table(player(hand, "9C QC", [deep] * 4), player("", "KD", [deep] * 4), stock="2H " * 200, forced_aces=True)
    state = state._replace(centre=tuple(tuple(UP_TO_JACK.split()[:n]) for n in range(7)))
    assert advice(bot, state).move in state.view(0).legal


@pytest.mark.parametrize("budget", [Budget(0), A_LITTLE])
def test_experts_choice_does_not_depend_on_what_it_was_asked_before(budget):
    state = table(player("5H 7H QD", "9C 9C 8C", ["6D"]), centre=[TO_FOUR])
    move, *_, plan = advice(expert, state, budget)
    assert plan
    later = after(state, move).view(0)
    rng = Random(1)
    expert(later, rng, budget)
    assert rng.getstate() != Random(1).getstate()  # It has thought afresh.


def test_experts_plan_stops_where_a_new_hand_is_drawn():
    move, _, then, plan = advice(expert, table(player("5H", "9C 9C 8C", ["7D 6D"]), centre=[TO_FOUR]))
    assert (move, len(then), plan) == ("hand:5H centre:0", 3, ())


@both
@pytest.mark.parametrize(("own", "last", "centre"), [("4S", "5S", "AC 2C 3C"), ("3D", "4H", "AC 2C")])
def test_a_pay_off_card_is_held_if_it_would_open_a_rivals_last_one(bot, own, last, centre):
    to_six = [" ".join(rank + suit for rank in "A23456") for suit in "DHS"]
    state = table(player("9S 9H JH JS TS", f"9C 9C {own}"), player("QD QD TD 8C", last), centre=[centre, *to_six])
    assert not advice(bot, state, Budget(rounds=6)).move.startswith("payoff")


@both
def test_a_lost_game_is_given_up_cheaply_if_that_keeps_the_match_alive(bot):
    """The rival is two points short of the match, and a win scores the cards left in the loser's pile."""
    to_six = [" ".join(rank + suit for rank in "A23456") for suit in "DHS"]
    seats = player("9S 9H JH JS TS", "9C 4S"), player("QD QD TD 8C", "5S")
    state = table(*seats, centre=["AC 2C 3C", *to_six], target=50)
    assert advice(bot, state._replace(score=(49, 48))).move.startswith("payoff")


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {"payoff": 30, "stalemate": "fewest"}),
        (2, {"payoff": 10, "jokers": True, "recycle": "now", "empty_stock": "draw"}),
        (3, {"payoff": 5, "cutthroat": True, "centre": 3, "target": 6}),
        (4, {"payoff": 5, "forced_aces": True}),
        (6, {"payoff": 5, "cutthroat": True, "jokers": True}),
    ],
)
@pytest.mark.slow
def test_whole_games_end_and_every_hint_holds(seats, options):
    state = start(seats, options, 4)[0]
    rng = Random(4)
    for _ in range(3000):
        if state.turn is None:
            break
        level = "hard" if state.turn else "expert"
        move, reason, then, plan = advise(GAME, level, state.view(state.turn), rng, Budget(rounds=1))
        assert all(Translator(language)(reason) for language in LANGUAGES)
        assert bool(then) == reason.details.get("reason", reason).key.endswith("chain")
        if then:
            assert then[-1].startswith("payoff")
            after(state, move, *then)
        after(state, move, *plan)
        state = apply(state, move)[0]
    assert state.outcome
