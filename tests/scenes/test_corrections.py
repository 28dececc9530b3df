"""The review words Expert's line so that it differs from the one played."""

import pytest

from game.core.phrases import LANGUAGES, Translator
from game.records.setup import GameSetup
from scenes.modes.review.state import correction_in_words, line_in_words
from tests.game.spite.setups import player, table
from tests.game.spite.test_corrections import Account, pairs

GESTURES = GameSetup.of("spite", ("human", "medium")).gestures
RUN = ("hand:2H centre:0", "hand:3H centre:0", "hand:4H centre:0", "hand:KH centre:0")
DISCARD = "hand:QS side:3"
QUEEN = "the queen of spades to side stack 4"


@pytest.mark.parametrize(
    ("better", "words"),
    [
        ((), f"Expert builds nothing, and plays {QUEEN}"),
        (RUN[:2], f"Expert stops sooner, and plays 2 cards to the centre, then {QUEEN}"),
        (
            (*RUN[:3], "hand:KH centre:1"),
            "Expert plays as many cards, but puts the king of hearts from your hand on centre stack 2",
        ),
    ],
)
def test_a_correction_says_how_it_differs_in_the_centre(better, words):
    view = table(player("2H 3H 4H KH QS"), centre=["AS"]).view(0)
    assert correction_in_words(Translator(), GESTURES, view, (*better, DISCARD), (*RUN, DISCARD)) == words


@pytest.mark.parametrize("count", [3, pytest.param(24, marks=pytest.mark.slow)])
def test_no_correction_reads_like_the_move_that_it_corrects_or_leaves_its_building_unsaid(count):
    for state, better, played in pairs(count):
        view = state.view(state.turn)
        for say in map(Translator, LANGUAGES):
            line = line_in_words(say, GESTURES, view, played)
            assert correction_in_words(say, GESTURES, view, better, played) != say("review.better", line=line)
        words = correction_in_words(Translator(), GESTURES, view, better, played)
        built, were_built = (len(Account(state, line).built) for line in (better, played))
        assert ("builds nothing" in words) == (were_built > built == 0)
        assert "stops sooner" not in words or built < were_built
