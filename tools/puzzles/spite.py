"""Finds Spite & Malice puzzles: turns in which the top of the pay-off pile can be played, but not the obvious way."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, groupby
from random import Random
from typing import NamedTuple

from game.core.deadline import Deadline, OutOfTime
from game.core.rules import Move
from game.registry import advise, write_position
from game.spite import GAME
from game.spite.puzzles import MOST_IN_SIDE_STACK, MOST_PAYOFF, MOST_WILD, Position, Search, SpiteSolver, centre_plays
from game.spite.rules import State, apply
from game.spite.stacks import ACE, KING, QUEEN, RANK, is_wild, next_need
from game.spite.view import PublicSeat, View
from tools.puzzles.mining import PRACTISED, Puzzle, WorkLimit, bots_game, is_easy_to_guess, puzzle_id
from tools.puzzles.rating import WeakSolver, rate

GAMES_PER_PUZZLE = 10
MOST_POSITIONS = 2500
FEWEST_MOVES = 3
MOST_MOVES = 18
_RIVALS_SIDE_CARDS = 2
_SLIPS = 0.05
"""The weakest solvers make this share of their moves at random, so that length adds to a puzzle's difficulty."""


class Play(NamedTuple):
    """One of a position's plays, with what the themes ask about it."""

    move: Move
    rank: int
    need: int

    @property
    def pays_off(self) -> bool:
        return self.move.startswith("payoff")


Run = tuple[Play, ...]


def mine(rng: Random) -> Iterator[Puzzle]:
    """Play one game between bots, and yield its puzzles: at most one for each top card of a pay-off pile."""
    options = {"jokers": True} if rng.random() < 0.1 else {}
    states = bots_game(GAME, ("medium", rng.choice(("easy", "medium"))), options, rng)
    used = set()
    for seat, turn in groupby(states, key=lambda state: state.turn):
        state = next(turn)
        pile = seat, len(state.players[seat].face_down)
        if pile not in used:
            with suppress(OutOfTime):
                if puzzle := _puzzle(state, rng):
                    used.add(pile)
                    yield puzzle


def obvious(position: Position, is_practised: bool = False) -> set[Move]:
    """Return the first plays of the obvious try, which looks no further than the top pay-off card.

    It is the shortest run on one centre stack that reaches that card or, if there is none, a card for the nearest stack
    that takes any. Plain cards go before wild ones, and the hand before the side stacks, though a practised player
    empties side stacks first. A wild pay-off card goes where it leaves the least to do for the next.
    """

    def cost(run: Run) -> tuple[int, int]:
        from_side = len([play for play in run if play.move.startswith("side")])
        return [play.rank for play in run].count(KING), -from_side if is_practised else from_side

    costs: dict[Run, tuple[int, ...]] = {
        run: (len(run), position.after(run[0].move).gap() if len(run) == 1 else 0, *cost(run))
        for run in _runs(position)
    }
    costs = costs or {
        (play,): (position.distance(play.need), *cost((play,))) for play in _plays(position, position.plays())
    }
    least = min(costs.values(), default=())
    return {run[0].move for run, cost in costs.items() if cost == least}


def theme(position: Position, search: Search) -> str | None:
    """Return the first theme whose rule holds in a position where the obvious try fails."""

    def wins(position: Position) -> bool:
        return not search.result(position, Deadline()).left

    tried = _plays(position, obvious(position))
    best = _plays(position, _winning_plays(position, search))
    wild = [play for play in best if play.rank == KING]
    if is_wild(position.payoff[-1]):
        return "place_wild" if any(play.pays_off for play in best) else "wild_waits"
    if not position.gap():
        return "wait"
    if any((play.rank, play.need) == (twin.rank, twin.need) for play in best for twin in tried):
        return "twins"
    if not wild and all(play.rank == KING for play in tried) and not _wins_with(position, _no_wild_card):
        return "save_wild"
    if not _wins_with(position, _no_second_start) and not any(_starts_again(run) for run in _runs(position)):
        return "clear"
    is_far = all(position.distance(play.need) > position.gap() for play in best)
    if is_far and any(wins(_after(position, run)) for run in _runs(position)):
        return "long_way"
    if not wins(position._replace(side=tuple(stack[-1:] for stack in position.side))):
        return "dig"
    return None


def _puzzle(state: State, rng: Random) -> Puzzle | None:
    """Return the puzzle that a turn holds, if any. It starts at the move where the obvious try goes wrong."""
    state = _cut_down(state, MOST_PAYOFF, rng.choice((2, 3, 4, MOST_IN_SIDE_STACK, MOST_IN_SIDE_STACK)))
    position = _position(state)
    if sum(map(is_wild, chain(position.hand, position.payoff, *position.side))) > MOST_WILD:
        return None
    playable = len(position.payoff) - Search().result(position, WorkLimit(MOST_POSITIONS)).left
    if not playable:
        return None
    state = _cut_down(state, playable, MOST_IN_SIDE_STACK)
    search = Search()
    while state.turn is not None:
        position = _position(state)
        tried = obvious(position)
        wins = [play for play in _winning_plays(position, search) if play in tried]
        if not wins:
            return _write(state.view(0), rng)
        state, _ = apply(state, _move(state, wins[0]))
    return None


def _cut_down(state: State, payoff: int, side: int) -> State:
    """Return the state with the mover in seat 0, only that many top cards in their piles, and the pay-off face up."""
    assert state.turn is not None
    me = state.players[state.turn]
    me = me._replace(
        face_down=(), face_up=(me.face_down + me.face_up)[-payoff:], side=tuple(stack[-side:] for stack in me.side)
    )
    return state._replace(turn=0, players=(me, state.players[1 - state.turn]), no_drawing=True)


def _write(view: View, rng: Random) -> Puzzle | None:
    view = _without_clutter(view)
    position = Position.of(view)
    search = Search()
    moves = search.result(position, WorkLimit(MOST_POSITIONS)).moves
    best = _winning_plays(position, search)
    if not FEWEST_MOVES <= moves <= MOST_MOVES or is_easy_to_guess(len(best), len(position.plays())):
        return None
    if not (key := theme(position, search)):
        return None
    puzzle: Puzzle = {"position": write_position(GAME, view)}
    solver = SpiteSolver(puzzle)
    rating = rate(GAME, solver, _panel(), rng)
    if rating >= PRACTISED and obvious(position, is_practised=True).intersection(best):
        return None
    return {
        "id": puzzle_id(GAME, _ranks(position)),
        "theme": key,
        "rating": rating,
        "best": solver.best((), Deadline()),
        **puzzle,
    }


def _without_clutter(view: View) -> View:
    """Put back in the stock the cards that can never show: those under a side card that no line plays, for one."""
    search = Search()
    search.result(Position.of(view), WorkLimit(MOST_POSITIONS))
    me, rival = view.seats
    unplayed = [min(len(position.side[number]) for position in search.results) for number in range(len(me.side))]
    seats = (
        me._replace(side=tuple(stack[max(count - 1, 0) :] for stack, count in zip(me.side, unplayed, strict=True))),
        PublicSeat(*rival[:-1], tuple(stack[-_RIVALS_SIDE_CARDS:] for stack in rival.side)),
    )
    view = view._replace(seats=seats, stock=0, set_aside=(), passes=0)
    return view._replace(stock=len(view.options.pack(len(seats))) - sum(map(len, view.piles().values())))


def _ranks(position: Position) -> tuple[object, ...]:
    """Return what a puzzle's id is made from. It is the same whatever the suits, and the order of the stacks."""
    hand, payoff, *side = (
        tuple(RANK[card] for card in pile) for pile in (position.hand, position.payoff, *position.side)
    )
    return hand, tuple(sorted(side)), payoff, position.wanted


def _plays(position: Position, moves: Iterable[Move]) -> list[Play]:
    return [Play(move, RANK[position.card_of(move)], position.need(move)) for move in moves]


def _winning_plays(position: Position, search: Search) -> list[Move]:
    return [play for play in position.plays() if not search.result(position.after(play), Deadline()).left]


def _position(state: State) -> Position:
    return Position.of(state.view(0))


def _move(state: State, play: Move) -> Move:
    return next(move for move, made in centre_plays(state.view(0)).items() if made == play)


def _runs(position: Position) -> list[Run]:
    """Return every way to build one centre stack up to the pay-off card, and play it."""

    def continued(position: Position, need: int) -> Iterator[Run]:
        plays = _plays(position, position.builds([position.wanted.index(need)]))
        if plays and plays[0].pays_off:
            yield (plays[0],)
        else:
            yield from (
                (play, *rest) for play in plays for rest in continued(position.after(play.move), next_need(need))
            )

    return [run for need in dict.fromkeys(position.wanted) for run in continued(position, need)]


def _after(position: Position, run: Run) -> Position:
    for play in run:
        position = position.after(play.move)
    return position


def _starts_again(run: Run) -> bool:
    return any(play.need == ACE for play in run[1:])


def _wins_with(start: Position, rule: Callable[[Position, Move], Position | None]) -> bool:
    """Say whether the pile can be emptied under a rule that says where each play leads, or forbids it."""

    @cache
    def wins(position: Position) -> bool:
        afters = (rule(position, play) for play in position.plays())
        return not position.payoff or any(after and wins(after) for after in afters)

    return wins(start)


def _no_wild_card(position: Position, play: Move) -> Position | None:
    return None if is_wild(position.card_of(play)) and not play.startswith("payoff") else position.after(play)


def _no_second_start(position: Position, play: Move) -> Position:
    after = position.after(play)
    return after._replace(wanted=after.wanted[1:]) if position.need(play) == QUEEN else after


def _panel() -> list[WeakSolver]:
    """Return the weaker solvers, with an empty memory for one puzzle."""

    @cache
    def afters(position: Position) -> list[Position]:
        return [position.after(play) for play in position.plays()]

    @cache
    def outlook(position: Position, moves: int) -> int:
        further = (outlook(after, moves - 1) for after in afters(position)) if moves else ()
        return min((QUEEN * len(position.payoff) + position.gap(), *further))

    def look_ahead(moves: int, state: State, rng: Random) -> Move:
        position = _position(state)
        depth = round(moves * rng.uniform(0.5, 1.5))
        play = min(position.plays(), key=lambda play: outlook(position.after(play), depth) + rng.gauss(0, 1))
        return _move(state, play)

    def with_slips(choose: Callable[[State, Random], Move], state: State, rng: Random) -> Move:
        return rng.choice(state.view(0).legal) if rng.random() < _SLIPS else choose(state, rng)

    weakest = [
        WeakSolver(300, lambda state, rng: rng.choice(list(centre_plays(state.view(0))))),
        WeakSolver(500, lambda state, rng: advise(GAME, "easy", state.view(0), rng).move),
        WeakSolver(700, partial(look_ahead, 2)),
        WeakSolver(950, partial(look_ahead, 3)),
    ]
    return [
        *(WeakSolver(rating, partial(with_slips, choose)) for rating, choose in weakest),
        WeakSolver(1200, partial(look_ahead, 5)),
        WeakSolver(1450, partial(look_ahead, 7)),
        WeakSolver(1700, partial(look_ahead, 9)),
        WeakSolver(1950, partial(look_ahead, 12)),
    ]
