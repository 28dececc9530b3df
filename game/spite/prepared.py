"""Prepared deals of Spite & Malice, and the way that a script names its moves."""

from itertools import chain
from typing import Any

from game.core.cards import SEED, Cards, rest_of_the_pack
from game.core.fields import Fields
from game.core.options import Chosen
from game.core.rules import Move
from game.spite.notation import parse
from game.spite.options import SEAT_COUNTS, Options
from game.spite.rules import Player, State
from game.spite.stacks import HAND_SIZE, QUEEN, SIDE_STACKS, fits
from game.spite.view import View


def read_deal(deal: Fields, chosen: Chosen) -> State:
    """Cards that the deal doesn't place lie in the stock, under its `draws`."""
    values: dict[str, Any] = dict(chosen)
    options = Options(**values)
    seats = deal.get("seats").items(SEAT_COUNTS[0], SEAT_COUNTS[-1])
    pack, stacks = options.pack(len(seats)), options.centre_stacks(len(seats))
    players = tuple(_read_player(seat, pack) for seat in seats)
    centre = tuple(_read_centre(stack, pack) for stack in deal.get("centre", [[]] * stacks).items(stacks, stacks))
    draws, set_aside = deal.get("draws", []).cards(pack), deal.get("set_aside", []).cards(pack)
    held = (pile for player in players for pile in (player.hand, player.face_down, player.face_up, *player.side))
    stock = rest_of_the_pack(deal, pack, chain(draws, set_aside, *centre, *held)) + draws[::-1]
    turn = deal.get("turn").number(0, len(seats) - 1)
    return State(options, SEED, 1, 1, turn, players, stock, set_aside, centre, 0, (0,) * len(seats))


def _read_player(seat: Fields, pack: Cards) -> Player:
    payoff = seat.get("payoff").cards(pack, 1)
    side = seat.get("side", [[]] * SIDE_STACKS).items(SIDE_STACKS, SIDE_STACKS)
    hand = seat.get("hand").cards(pack, 0, HAND_SIZE)
    return Player(hand, payoff[:-1], payoff[-1:], tuple(stack.cards(pack) for stack in side))


def _read_centre(field: Fields, pack: Cards) -> Cards:
    stack = field.cards(pack, 0, QUEEN - 1)
    if not all(fits(card, stack[:i]) for i, card in enumerate(stack)):
        field.refuse("must run up from the ace")
    return stack


def scripted(view: View, move: Move) -> str:
    """A legal move with each stack named by its top card, so that a script holds whichever stack a player chose."""
    if (step := parse(move)) is None:
        return move
    if step.target == "payoff":
        target = view.seats[step.number].payoff
    else:
        target = (view.centre if step.target == "centre" else view.me.side)[step.number]
    source = "payoff" if step.source == "payoff" else f"{step.source}:{view.card_moved_by(step)}"
    return f"{source} {step.target}:{target[-1] if target else 'empty'}"
