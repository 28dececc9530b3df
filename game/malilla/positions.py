"""Malilla as plain data: the positions that bots read, and the prepared deals that a game can start from."""

from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Struct

from game.core.decoding import between, check_length, convert, entries, rest_of_the_pack
from game.core.errors import BadInput
from game.core.options import Chosen, changed, read_options
from game.malilla.rules import HALF, State
from game.malilla.tricks import PACK, POINTS, next_to_play
from game.malilla.view import OPTIONS, View, options_from

if TYPE_CHECKING:
    PackCard = str
else:
    PackCard = Literal[PACK]

_Seat = Annotated[int, between(0, 3)]
_Points = Annotated[int, between(0, HALF - 1)]
_Plays = Annotated[tuple[tuple[_Seat, PackCard], ...], entries(0, len(PACK) - 1)]


class _Position(Struct):
    seat: _Seat
    dealer: _Seat
    turned: PackCard
    hand: Annotated[tuple[PackCard, ...], entries(1, 10)]
    plays: _Plays
    options: dict[str, Any] = {}
    score: tuple[_Points, _Points] = (0, 0)
    held: Annotated[int, between(0, max(POINTS.values()))] = 0
    deals_left: Annotated[int, between(0, 20)] = 0


class _Start(Struct):
    hands: Annotated[tuple[Annotated[tuple[PackCard, ...], entries(0, 10)], ...], entries(4, 4)]
    dealer: _Seat
    turned: PackCard
    plays: _Plays = ()
    score: tuple[_Points, _Points] = (0, 0)


def write_position(view: View) -> dict[str, Any]:
    """Return the fields of the protocol's position."""
    fields = {name: getattr(view, name) for name in ("seat", "dealer", "turned", "score", "held", "hand", "plays")}
    limit = {"deals_left": view.deals_left} if view.deals_left else {}
    return {"options": changed(OPTIONS, view.options._asdict()), **fields, **limit}


def read_position(data: dict[str, Any]) -> View:
    """Return the view that a position describes. Raises `BadInput` if no game could have reached it."""
    given = convert(data, _Position)
    options = options_from(read_options(OPTIONS, given.options))
    view = View(
        options, given.seat, given.seat, given.dealer, given.turned, given.score, given.held, given.hand, given.plays
    )._replace(deals_left=min(given.deals_left or options.deals, options.deals))
    _check_order(view)
    _check_cards(view)
    return view


def read_start(data: dict[str, Any], chosen: Chosen, seed: int) -> State:
    """Return the state of a prepared deal. Its score is taken to include the turned card's points."""
    given = convert(data, _Start, "start")
    dealt = [[*hand, *(card for by, card in given.plays if by == seat)] for seat, hand in enumerate(given.hands)]
    for seat, cards in enumerate(dealt):
        check_length(f"start.hands[{seat}], with the cards played from it,", len(cards), 10, 10)
    rest_of_the_pack(PACK, chain(*dealt), seed)
    if given.turned not in dealt[given.dealer]:
        raise BadInput(f"start.turned must be one of the dealer's cards, not {given.turned!r}")
    turn = next_to_play(given.plays, given.dealer, given.turned[1])
    state = State(
        options_from(chosen), seed, 1, turn, given.dealer, given.turned, given.score, 0, given.hands, given.plays
    )
    _check_order(state.view(turn))
    return state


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
    is_elsewhere = holders.get(view.turned, view.dealer) != view.dealer
    if is_elsewhere or (view.seat == view.dealer and view.turned not in holders):
        raise BadInput(f"the turned card {view.turned} belongs to the dealer, seat {view.dealer}")
