from random import Random

from game.core.rules import Budget
from game.spite.bots.basic import medium
from tests.game.spite.setups import after, player, table

PLENTY = " ".join(["TH"] * 30)


def turn(state):
    moves = []
    while state.turn == 0:
        moves.append(medium(state.view(0), Random(0), Budget()).move)
        state = after(state, moves[-1])
    return moves


def test_medium_plays_the_pay_off_card_before_its_twin():
    assert turn(table(player("3D 9S", "9C 3C"), centre=["AS 2S"]))[0] == "payoff centre:0"


def test_medium_bridges_a_gap_with_a_wild_card_to_reach_the_pay_off_card():
    moves = turn(table(player("KD 2D 9S", "9C 5C", side=["4S"]), centre=["AS"]))
    assert moves[:4] == ["hand:2D centre:0", "hand:KD centre:0", "side:0 centre:0", "payoff centre:0"]


def test_medium_keeps_a_wild_card_that_leads_nowhere():
    (move,) = turn(table(player("KD 9S 8S", "9C TC"), centre=["AS"], stock=PLENTY))
    assert "KD" not in move


def test_medium_leaves_no_stack_one_below_an_opponents_card():
    assert "hand:5S centre:0" not in turn(table(player("5S 9S 8S"), centre=["AS 2S 3S 4S"], stock=PLENTY))


def test_medium_blocks_a_stack_that_an_opponent_could_use():
    assert turn(table(player("6S QS QH", "9C JC"), centre=["AS 2S 3S 4S 5S"], stock=PLENTY))[0] == "hand:6S centre:0"


def test_medium_discards_on_an_equal_rank_or_downward():
    assert turn(table(player("7S", side=["3S", "QS", "7H", "2S"]))) == ["hand:7S side:2"]
    assert turn(table(player("7S", side=["3S", "8S", "6H", "2S"]))) == ["hand:7S side:1"]


def test_medium_loads_in_cutthroat():
    assert turn(table(player("5D QS"), cutthroat=True))[0] == "hand:5D payoff:1"
