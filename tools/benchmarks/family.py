"""Measures how much the family's habits show, and what they cost."""

import argparse
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import count
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from game.core.events import Moved, Scored, ends_a_turn
from game.core.options import Chosen
from game.core.rules import AnyGame, Budget, Move, Moves, View
from game.records.setup import FAMILY
from game.registry import GAMES, LEVELS, advise
from tools.benchmarks.harness import Section, margin_of_error, mean_with_interval, play, positive, table

SHORT_GAMES: dict[str, Chosen] = {"malilla": {"deals": 1}, "spite": {"payoff": 10}}
_WORK = Budget(rounds=1)


class Player(NamedTuple):
    """A level, plain or in a character's style."""

    level: str
    character: str = ""


@lru_cache(maxsize=100_000)
def _move(game: AnyGame, player: Player, view: View) -> Move:
    """Return a player's move. Its luck follows from the view, so two players differ only where their styles do."""
    return advise(game, player.level, view, Random(str(view)), _WORK, player.character).move


def _deal(game: AnyGame, seed: int) -> Any:
    return game.start(game.seat_counts[0], SHORT_GAMES.get(game.name, {}), seed)[0]


def _line(game: AnyGame, player: Player, state: Any) -> tuple[Moves, Any]:
    """Return a player's moves as far as the end of the turn or a new card, and the state after them."""
    moves = []
    for step in play(game, state, partial(_move, game, player)):
        moves.append(step.move)
        shows_a_card = any(isinstance(event, Moved) and event.action in ("draw", "turn_up") for event in step.events)
        if shows_a_card or any(map(ends_a_turn, step.events)):
            break
    return tuple(moves), step.after


def _positions(game: AnyGame, level: str, seed: int) -> Iterator[tuple[Any, Moves]]:
    """Yield each state in which a line begins in a plain level's games against itself, with that line."""
    for number in count(seed):
        state = _deal(game, number)
        while state.turn is not None:
            line, after = _line(game, Player(level), state)
            yield state, line
            state = after


def habit_rates(game: AnyGame, player: Player, positions: int, seed: int) -> list[tuple[float, float]]:
    """Return the habit's figure for the plain level and for the character, in positions where it has a choice."""
    habit = game.habits[player.character]
    rates: list[tuple[float, float]] = []
    for state, plain in _positions(game, player.level, seed):
        view = game.view(state, state.turn)
        if len({habit(view, (move,)) for move in view.legal}) > 1:
            rates.append((habit(view, plain), habit(view, _line(game, player, state)[0])))
        if len(rates) == positions:
            break
    return rates


def _result(game: AnyGame, sides: Sequence[Player], seed: int) -> float:
    """Play a game. Return the first side's margin where deals have one, or else 100 for a win and 50 for a draw."""
    *_, last = play(game, _deal(game, seed), lambda view: _move(game, sides[view.seat % 2], view))
    if margins := next((event.margins for event in last.events if isinstance(event, Scored)), ()):
        return margins[0]
    winners = last.after.outcome.winners
    return 100 if 0 in winners else 0 if winners else 50


def paired_results(game: AnyGame, player: Player, rival: Player, pairs: int, seed: int) -> list[float]:
    """Play each deal twice, with the sides exchanged. Return how far the player's mean result was above an even one."""
    seeds = range(seed, seed + pairs)
    return [(_result(game, (player, rival), each) - _result(game, (rival, player), each)) / 2 for each in seeds]


def _habit_row(game: AnyGame, level: str, args: argparse.Namespace) -> list[str]:
    row = [game.name, level]
    for character in FAMILY:
        rates = habit_rates(game, Player(level, character), args.positions, args.seed)
        plain, styled = map(fmean, zip(*rates, strict=True))
        is_unclear = abs(styled - plain) <= margin_of_error([after - before for before, after in rates])
        row.append(f"{plain:.2f} → {styled:.2f}{' †' * is_unclear}")
    return row


def _cost_row(game: AnyGame, level: str, rival: str, args: argparse.Namespace) -> list[str]:
    pairs = args.pairs if rival == level else args.pairs_below
    row = [game.name, f"{level}, {rival}", f"{pairs:,}"]
    for number, character in enumerate(FAMILY):
        results = paired_results(game, Player(level, character), Player(rival), pairs, args.seed + 100_000 * number)
        row.append(mean_with_interval(results, "+.1f"))
    return row


def _measure(args: argparse.Namespace) -> Iterator[str]:
    cases = [(GAMES[name], level) for name in args.games for level in args.levels]
    yield table(("Game", "Level", *FAMILY), [_habit_row(game, level, args) for game, level in cases])
    yield table(
        ("Game", "Level, against", "Pairs each", *FAMILY),
        [
            _cost_row(game, level, rival, args)
            for game, level in cases
            for rival in (level, LEVELS[LEVELS.index(level) - 1])
        ],
    )


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--levels", nargs="+", choices=LEVELS[1:], default=LEVELS[1:-1])
    parser.add_argument("--positions", type=positive, default=300, help="in which each habit has a choice")
    parser.add_argument("--pairs", type=positive, default=200, help="of games against the plain level")
    parser.add_argument("--pairs-below", type=positive, default=50, help="of games against the level below")
    parser.add_argument("--seed", type=int, default=1)


SECTION = Section(
    "The family's habits",
    """The first table gives the plain level's figure and then the character's, on the same {positions} positions in
which the habit has a choice. A figure is the share of choices that fit the habit, except that in Spite & Malice Chuy's
is the cards that he plays, and Rosario's is how many cards the next player is left short, up to four. A † marks a
difference whose interval reaches zero.

In the second, every deal is played twice against a plain bot, with the sides exchanged. Spite & Malice is for two with
`payoff=10`, in percentage points of games won above 50. Malilla is in points a deal, with the character in both of a
side's seats. Expert does one round of search.""",
    _measure,
    _add_flags,
    is_long=True,
)

if __name__ == "__main__":
    SECTION.main()
