"""Spite & Malice as plain data: the positions that bots read, and the prepared deals that a game can start from."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from typing import Annotated, Any

from msgspec import Struct

from game.core.cards import Cards, shuffled
from game.core.decoding import AnyCard, between, check_length, check_number, convert, entries, rest_of_the_pack
from game.core.errors import BadInput
from game.core.options import Chosen, changed, read_options
from game.core.rules import Move
from game.spite.notation import parse
from game.spite.options import MAX_TARGET, OPTIONS, SEAT_COUNTS, Options, options_from
from game.spite.rules import Holdings, State
from game.spite.stacks import HAND_SIZE, QUEEN, SIDE_STACKS, fits
from game.spite.view import PublicSeat, View

_MOST_CARDS = len(Options(jokers=True).pack(SEAT_COUNTS[-1]))

_Pile = Annotated[tuple[AnyCard, ...], entries(0, _MOST_CARDS)]
_Hand = Annotated[tuple[AnyCard, ...], entries(0, HAND_SIZE)]
_Payoff = Annotated[tuple[AnyCard, ...], entries(1, _MOST_CARDS)]
_Side = Annotated[tuple[_Pile, ...], entries(SIDE_STACKS, SIDE_STACKS)]
_Centre = tuple[Annotated[tuple[AnyCard, ...], entries(0, QUEEN - 1)], ...]
_Score = tuple[Annotated[int, between(0, MAX_TARGET)], ...]


class _PositionSeat(Struct):
    payoff: _Payoff
    payoff_size: int
    hand_size: Annotated[int, between(0, HAND_SIZE)]
    side: _Side


class _Position(Struct):
    seats: Annotated[list[_PositionSeat], entries(SEAT_COUNTS[0], SEAT_COUNTS[-1])]
    seat: int
    hand: _Hand
    stock: int
    centre: _Centre
    options: dict[str, Any] = {}
    set_aside: _Pile = ()
    passes: int = 0
    score: _Score = ()


class _StartSeat(Struct):
    hand: _Hand
    payoff: _Payoff
    side: _Side = ((),) * SIDE_STACKS
    face_up: Annotated[int, between(1, _MOST_CARDS)] = 1


class _Start(Struct):
    seats: Annotated[list[_StartSeat], entries(SEAT_COUNTS[0], SEAT_COUNTS[-1])]
    turn: int
    centre: _Centre = ()
    set_aside: _Pile = ()
    draws: _Pile = ()
    stock: _Pile | None = None
    score: _Score = ()
    no_drawing: bool = False


def write_position(view: View) -> dict[str, Any]:
    """Return the fields of the protocol's position."""
    return {
        "options": changed(OPTIONS, view.options._asdict()),
        "seat": view.seat,
        "hand": view.hand,
        "stock": view.stock,
        "set_aside": view.set_aside,
        "centre": view.centre,
        "seats": [seat._asdict() for seat in view.seats],
        "passes": view.passes,
        "score": view.score,
    }


def read_position(data: dict[str, Any]) -> View:
    """Return the view that a position describes. Raises `BadInput` if no game could have reached it."""
    given = convert(data, _Position)
    options = options_from(read_options(OPTIONS, given.options))
    seats = tuple(PublicSeat(seat.payoff, seat.payoff_size, seat.hand_size, seat.side) for seat in given.seats)
    pack = Counter(options.pack(len(seats)))
    score = given.score or (0,) * len(seats)
    check_number("seat", given.seat, 0, len(seats) - 1)
    check_number("stock", given.stock, 0, pack.total())
    check_number("passes", given.passes, 0, len(seats) - 1)
    check_length("score", len(score), len(seats), len(seats))
    _check_centre("centre", given.centre, options.centre_stacks(len(seats)))
    for number, seat in enumerate(seats):
        check_number(f"seats[{number}].payoff_size", seat.payoff_size, len(seat.payoff), _MOST_CARDS)
    piles = given.hand, given.stock, given.set_aside, given.centre
    view = View(options, given.seat, given.seat, *piles, seats, given.passes, score)
    if len(view.hand) != view.me.hand_size:
        raise BadInput(f"hand has {len(view.hand)} cards, but seats[{view.seat}].hand_size is {view.me.hand_size}")
    showing = Counter(card for pile in view.piles().values() for card in pile if card)
    for card in showing - pack:
        if not pack[card]:
            raise BadInput("there is a joker in play, but the option jokers is not set")
        raise BadInput(f"{card} appears {showing[card]} times, but these decks hold only {pack[card]}")
    return view


def read_start(data: dict[str, Any], chosen: Chosen, seed: int) -> State:
    """Return the state of a prepared deal. Unless it lists the stock, that is the rest of the pack, shuffled."""
    given = convert(data, _Start, "start")
    options = options_from(chosen)
    count = len(given.seats)
    players = tuple(Holdings(s.hand, s.payoff[: -s.face_up], s.payoff[-s.face_up :], s.side) for s in given.seats)
    centre = given.centre or ((),) * options.centre_stacks(count)
    score = given.score or (0,) * count
    check_number("start.turn", given.turn, 0, count - 1)
    check_length("start.score", len(score), count, count)
    _check_centre("start.centre", centre, options.centre_stacks(count))
    held = (pile for seat in given.seats for pile in (seat.hand, seat.payoff, *seat.side))
    placed = chain(given.draws, given.stock or (), given.set_aside, *centre, *held)
    rest = rest_of_the_pack(options.pack(count), placed, seed)
    stock = (rest if given.stock is None else given.stock) + given.draws[::-1]
    state = State(options, seed, 1, 1, given.turn, players, stock, given.set_aside, centre, 0, score)
    return state._replace(no_drawing=given.no_drawing)


def uneven_start(piles: Sequence[int], chosen: Chosen, seed: int) -> dict[str, Any]:
    """Return a prepared deal that seat 0 begins, in which each seat has a pay-off pile of its own size."""
    pack = iter(shuffled(options_from(chosen).pack(len(piles)), seed))
    seats = [{"hand": list(islice(pack, HAND_SIZE)), "payoff": list(islice(pack, size))} for size in piles]
    return {"turn": 0, "seats": seats}


def _check_centre(path: str, centre: tuple[Cards, ...], stacks: int) -> None:
    check_length(path, len(centre), stacks, stacks)
    for number, stack in enumerate(centre):
        for i, card in enumerate(stack):
            if not fits(card, stack[:i]):
                raise BadInput(f"{path}[{number}] must run up from the ace, but its card {i + 1} is {card}")


def script_move(view: View, move: Move) -> str:
    """Spell a legal move with each stack named by its top card, so that a script holds whichever stack was chosen."""
    if (step := parse(move)) is None:
        return move
    if step.target == "payoff":
        target = view.seats[step.number].payoff
    else:
        target = (view.centre if step.target == "centre" else view.me.side)[step.number]
    source = "payoff" if step.source == "payoff" else f"{step.source}:{view.card_moved_by(step)}"
    return f"{source} {step.target}:{target[-1] if target else 'empty'}"
