"""Malilla positions, as the JSON that bots read."""

from typing import Any

from game.core.errors import BadInput
from game.core.fields import Fields
from game.core.options import changed, read_options
from game.malilla.rules import HALF
from game.malilla.tricks import PACK, POINTS, Play, next_to_play
from game.malilla.view import OPTIONS, Options, View


def write(view: View) -> dict[str, Any]:
    return {
        "options": changed(OPTIONS, view.options._asdict()),
        "seat": view.seat,
        "dealer": view.dealer,
        "turned": view.turned,
        "score": list(view.score),
        "held": view.held,
        "hand": list(view.hand),
        "plays": [list(play) for play in view.plays],
    }


def read(position: Fields) -> View:
    values: dict[str, Any] = read_options(OPTIONS, position.get("options", {}).mapping())
    seat = position.get("seat").number(0, 3)
    view = View(
        options=Options(**values),
        seat=seat,
        turn=seat,
        dealer=position.get("dealer").number(0, 3),
        turned=position.get("turned").card(PACK),
        score=tuple(side.number(0, HALF - 1) for side in position.get("score", [0, 0]).items(2, 2)),
        held=position.get("held", 0).number(0, max(POINTS.values())),
        hand=position.get("hand").cards(PACK, 1, 10),
        plays=tuple(map(_read_play, position.get("plays").items(0, len(PACK) - 1))),
    )
    _check_order(view)
    _check_cards(view)
    return view


def _read_play(play: Fields) -> Play:
    seat, card = play.items(2, 2)
    return seat.number(0, 3), card.card(PACK)


def _check_order(view: View) -> None:
    for i, (seat, _) in enumerate(view.plays):
        if seat != (due := next_to_play(view.plays[:i], view.dealer, view.trump)):
            raise BadInput(f"plays[{i}] is by seat {seat}, but it was seat {due}'s turn")
    if view.seat != (due := next_to_play(view.plays, view.dealer, view.trump)):
        raise BadInput(f"seat is {view.seat}, but after these plays it is seat {due}'s turn")


def _check_cards(view: View) -> None:
    holders: dict[str, int | None] = {}
    for seat, card in (*view.plays, *((view.seat, card) for card in view.hand)):
        if card in holders:
            raise BadInput(f"{card} appears twice in hand and plays")
        holders[card] = seat
    if len(view.hand) != (due := 10 - len(view.plays) // 4):
        raise BadInput(f"hand must have {due} cards after these plays, not {len(view.hand)}")
    if holders.get(view.turned, view.dealer) != view.dealer or (
        view.seat == view.dealer and view.turned not in holders
    ):
        raise BadInput(f"the turned card {view.turned} belongs to the dealer, seat {view.dealer}")
