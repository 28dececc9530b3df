"""A seat's cards give the same moves, and the same cards after them, as the whole game does."""

from random import Random

import pytest

from game.spite.rules import apply, start
from tests.game.spite.contract import HOUSE_RULES, conceivable_moves
from tests.game.spite.setups import UP_TO_JACK, cards, player, table


def test_a_seat_that_is_not_to_play_still_has_its_cards_moves():
    view = table(player("5D", "9C 9C"), player("2H", "8C 8D", side=["KS"]), centre=["AS", "AH 2D"]).view(1)
    assert view.legal == ()
    assert view.cards.moves() == (
        "hand:2H centre:0",
        *(f"side:0 centre:{number}" for number in range(4)),
        *(f"hand:2H side:{number}" for number in range(4)),
    )
    assert view.cards.refusal("hand:2H centre:0") is None
    assert view.cards.refusal("hand:2H centre:1").key == "refusal.needs"


def test_a_line_clears_loads_and_discards_but_shows_no_new_card():
    view = table(player("QS 5D 9H", "9C AC", side=["3S 4D"]), centre=[UP_TO_JACK], cutthroat=True).view(0)
    after = view.cards.after_line(["hand:QS centre:0", "payoff centre:0", "hand:5D payoff:1", "hand:9H side:0"])
    assert (after.hand, after.payoff, after.side[0]) == ((), (), cards("3S 4D 9H"))
    assert (after.wanted, after.rival_tops) == ((2, 1, 1, 1), (None, "5D"))


@pytest.mark.parametrize("options", HOUSE_RULES)
def test_every_seat_is_refused_all_but_its_moves_and_a_move_changes_the_table_as_it_does_the_cards(options):
    rng = Random(0)
    state, _ = start(3, options, 0)
    for _ in range(100):
        for view in map(state.view, range(3)):
            mine = view.cards
            assert {move for move in conceivable_moves(view) if not mine.refusal(move)} == set(mine.moves())
        seat = state.turn
        before = state.view(seat).cards
        move = rng.choice(before.moves()[:3])
        deal = state.deal
        state, _ = apply(state, move)
        if state.turn is None or state.deal != deal:
            break
        foreseen, found = before.after(move), state.view(seat).cards
        # An empty hand is refilled, and a new pay-off card is turned up.
        assert found == foreseen._replace(hand=foreseen.hand or found.hand, payoff=foreseen.payoff or found.payoff)
