"""Medium never misses a win that is in sight. The judge here is a search of every move on the rules core."""

from random import Random

import pytest

from game.core.cards import DECK
from game.core.rules import Budget
from game.registry import GAMES, advise
from game.spite.bots.sure_win import sure_win
from game.spite.rules import Holdings
from tests.game.spite.setups import UP_TO_JACK, after, cards, player, table

SPITE = GAMES["spite"]
UNSEEN = "2C"


def ending(rng):
    """Return a position in which seat 0's whole pay-off pile is face up, with cards of few ranks so that many fit."""
    cutthroat = rng.random() < 0.3
    low = rng.randrange(12)
    ranks = [(low + step) % 12 for step in range(7)]
    names = "A23456789TJQ"
    pack = [card for card in DECK if card[0] in [names[rank] for rank in ranks] and card != UNSEEN] + ["KH", "KS"]
    pack = [card for card in pack if card[1] in "HS"] if cutthroat else pack

    def some(least, most):
        return tuple(rng.choices(pack, k=rng.randint(least, most)))

    me = Holdings(some(1, 4), (), some(1, 2 if cutthroat else 1), tuple(some(0, 3) for _ in range(4)))
    rivals = [Holdings(some(1, 1), some(0, 1), some(1, 1)) for _ in range(rng.randint(1, 2))]
    centre = [" ".join(cards(UP_TO_JACK)[: (low + rng.choice([0, 0, 1, 2, 8, 9])) % 12]) for _ in range(4)]
    stock = f"{UNSEEN} " * rng.choice([0, 3, 30])
    empty_stock = rng.choice(["play_on", "draw"])
    return table(me, *rivals, centre=centre, stock=stock, cutthroat=cutthroat, empty_stock=empty_stock)


def can_win(state, known, seen):
    """Try every play, except those of cards that were drawn. `known` says whether the hand is still the first one."""
    if state.outcome:
        return not state.players[0].face_up
    me = state.players[0]
    key = (me.hand if known else (), me.side, me.face_up, *sorted(map(len, state.centre)), *state.players[1:])
    if key in seen:
        return False
    seen.add(key)
    for move in state.view(0).legal:
        is_from_hand = move.startswith("hand")
        if move == "pass" or " side:" in move or (is_from_hand and not known):
            continue
        if can_win(after(state, move), known and not (is_from_hand and len(me.hand) == 1), seen):
            return True
    return False


def mediums_turn(state, character=""):
    moves = []
    while state.turn == 0:
        moves.append(advise(SPITE, "medium", state.view(0), Random(0), Budget(), character).move)
        state = after(state, moves[-1])
    return moves, state


@pytest.mark.parametrize("count", [200, pytest.param(3000, marks=pytest.mark.slow)])
def test_medium_takes_every_win_that_is_in_sight(count):
    rng = Random(0)
    lengths = []
    for _ in range(count):
        state = ending(rng)
        line = sure_win(state.view(0))
        assert bool(line) == can_win(state, True, set()), state
        lengths.append(len(line))
        if line:
            assert after(state, *line).outcome.winners == (0,)
            assert mediums_turn(state, rng.choice(["", *SPITE.habits]))[1].outcome.winners == (0,)
    assert lengths.count(0) > count / 10
    assert len([length for length in lengths if length > 3]) > count / 10


def test_medium_spends_a_king_on_another_stack_to_dig_out_the_cards_that_win():
    me = player("KS QS JH JS TS", "7S", side=["6H 5H 2S"])
    state = table(me, player("9D 9D TD TD", "3H"), centre=["AC 2C 3C 4C"])
    assert mediums_turn(state)[1].outcome.winners == (0,)


def facing_a_last_five(hand, first_stack="AC 2C 3C"):
    centre = [first_stack, *["AD 2D 3D 4D 5D 6D"] * 3]
    return table(player(hand, "9C 9C 4S"), player("9D 9D TD TD", "5S"), centre=centre, stock="TH " * 30)


@pytest.mark.parametrize(("hand", "stack"), [("9S 9H JH JS TS", "AC 2C 3C"), ("3S 9H JH JS TS", "AC 2C")])
def test_medium_holds_a_pay_off_card_that_would_open_the_rivals_last_card(hand, stack):
    _, state = mediums_turn(facing_a_last_five(hand, stack))
    assert state.view(0).me.payoff_size == 3


@pytest.mark.parametrize("cover", ["5H", "KH"])
def test_medium_plays_that_pay_off_card_if_it_can_cover_it_and_then_does(cover):
    moves, _ = mediums_turn(facing_a_last_five(f"{cover} QH JH JS TS"))
    assert moves[:2] == ["payoff centre:0", f"hand:{cover} centre:0"]
