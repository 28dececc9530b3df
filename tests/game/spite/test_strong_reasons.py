"""A hint's reason is given only where it is true."""

import pytest

from game.spite.bots.advice import explain
from tests.game.spite.setups import player, say, table

TO_FOUR = "AS 2S 3S 4S"
ME = player("5H 6H 9H KH", "9C 9C QC", ["JD 5D", "9D", "TC"])
FIVE = "hand:5H centre:0"
SIX = "hand:6H centre:0"
DISCARD = "hand:9H side:3"


@pytest.mark.parametrize(
    ("state", "moves", "key"),
    [
        (table(ME, centre=[TO_FOUR]), [FIVE, SIX, DISCARD], "block"),
        (table(ME, centre=[TO_FOUR]), [FIVE, DISCARD], "best_play"),
        (table(ME, centre=[TO_FOUR, TO_FOUR + " 5C"]), [FIVE, SIX, DISCARD], "best_play"),
        (table(ME, centre=[TO_FOUR], stock="2H " * 10), [FIVE, DISCARD], "make_room"),
        (table(player("5H"), centre=[TO_FOUR]), [FIVE], "fresh_hand"),
        (table(player("5H"), centre=[TO_FOUR], stock="2H"), [FIVE], "best_play"),
        (table(player("AH 9H"), forced_aces=True), ["hand:AH centre:0", DISCARD], "forced_ace"),
        (table(ME), ["hand:9H side:1"], "same_rank"),
        (table(ME), ["hand:9H side:2"], "step_down"),
        (table(ME), [DISCARD], "empty_stack"),
        (table(ME), ["hand:9H side:0"], "keep_wild"),
        (table(ME), ["hand:KH side:0"], "best_discard"),
        (table(player()), ["pass"], "pass"),
    ],
)
def test_the_reason_fits_the_plan(state, moves, key):
    assert explain(state.view(0), moves).reason.key == f"spite_advice.{key}"


def test_the_card_that_comes_to_light_is_named():
    advice = explain(table(ME, centre=[TO_FOUR]).view(0), ["side:0 centre:0", DISCARD])
    assert say(advice.reason) == "This uncovers the jack of diamonds in your side stack"
    assert not advice.then
