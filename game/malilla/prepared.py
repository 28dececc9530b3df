"""Prepared deals of Malilla, and the way that a script names its moves."""

from itertools import chain
from typing import Any

from game.core.cards import SEED, rest_of_the_pack
from game.core.fields import Fields
from game.core.options import Chosen
from game.core.rules import Move
from game.malilla.rules import HALF, State
from game.malilla.tricks import PACK
from game.malilla.view import Options, View


def read_deal(deal: Fields, chosen: Chosen) -> State:
    """Its `score` is taken to include the turned card's points."""
    values: dict[str, Any] = dict(chosen)
    hands = tuple(hand.cards(PACK, 10, 10) for hand in deal.get("hands").items(4, 4))
    rest_of_the_pack(deal, PACK, chain(*hands))
    dealer, turned = deal.get("dealer").number(0, 3), deal.get("turned").card(PACK)
    if turned not in hands[dealer]:
        deal.get("turned").expect("one of the dealer's cards")
    score = tuple(side.number(0, HALF - 1) for side in deal.get("score", [0, 0]).items(2, 2))
    return State(Options(**values), SEED, 1, (dealer + 1) % 4, dealer, turned, score, 0, hands)


def scripted(view: View, move: Move) -> str:
    """A card needs no more said."""
    return move
