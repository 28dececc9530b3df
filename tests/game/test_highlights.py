"""Highlights name what everyone saw a seat do."""

import pytest

from game.core.events import Highlight, Moved, Place
from game.records.record import Record
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from game.registry import GAMES
from tests.game.malilla.setups import trick
from tests.game.spite.setups import player, table
from tools.prepared_games import played, prepared


def after(state, *moves):
    timeline = Timeline(Record(prepared(state, ["human"] * len(state.players)), moves))
    return timeline.highlights(len(moves))


def test_a_chain_counts_the_turns_cards_and_a_payoff_those_left():
    state = table(player("AD 2D 9S", "9C 9C 3C"))
    assert after(state, "hand:AD centre:0") == [Highlight("chain", 0, 1)]
    moves = ("hand:AD centre:0", "hand:2D centre:0", "payoff centre:0")
    assert after(state, *moves) == [Highlight("chain", 0, 3), Highlight("payoff", 0, 2)]
    assert after(state, *moves[:2], "hand:9S side:0") == [Highlight("missed", 0)]
    assert after(state, moves[0], "hand:9S side:0") == []


@pytest.mark.parametrize(("other", "is_block"), [("", True), ("AH", False)])
def test_a_block_takes_the_only_place_for_a_rivals_card(other, is_block):
    state = table(player("2D 9S", "9C 9C"), player("TD", "8C 2C"), centre=["AS", other])
    assert (Highlight("block", 0, other=1) in after(state, "hand:2D centre:0")) == is_block


def test_a_load_names_who_was_loaded():
    state = table(player("5D 9S", "9C 9C"), player("TD", "8C 6D"), cutthroat=True)
    assert after(state, "hand:5D payoff:1")[1] == Highlight("load", 0, other=1)


@pytest.mark.parametrize(
    ("before", "card", "kinds"),
    [
        ("2H 7H 3H", "AH", ["trick", "malilla", "feed"]),
        ("AH 3H KH", "QD", ["trick", "trump"]),
        ("KH AH QH", "7H", ["trick", "rich", "malilla"]),
        ("2H 3H", "4H", []),
    ],
)
def test_a_trick_is_told_apart_by_how_it_was_taken(before, card, kinds):
    view = trick(before, card)
    events = [Moved("play", Place("hand", view.turn), Place("played", view.turn), (card,))]
    assert [found.kind for found in GAMES["malilla"].highlights(view, events, 0)] == kinds


def test_a_deals_tricks_are_worth_seventy():
    timeline = Timeline(played(GameSetup.of("malilla", ["medium"] * 4, {"deals": 1}, seed=5)))
    found = [each for at in range(1, len(timeline) + 1) for each in timeline.highlights(at)]
    assert sum(each.size for each in found if each.kind == "trick") == 70
