"""Measures the family's habits, what they cost, and the table talk: `python -m tools.benchmarks.family`."""

import argparse
import math
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from game.core.events import Moved, Scored, ends_a_turn
from game.core.options import Chosen
from game.core.rules import AnyGame, Budget, Line, Move, View
from game.live.table_talk import Conversation
from game.records.record import Record
from game.records.setup import FAMILY, GameSetup, Seat
from game.records.timeline import Timeline
from game.registry import GAMES, LEVELS, advise

SHORT_GAMES: dict[str, Chosen] = {"malilla": {"deals": 1}, "spite": {"payoff": 10}}
_WORK = Budget(rounds=1)
_GAMES_AN_EVENING = 3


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


def _line(game: AnyGame, player: Player, state: Any) -> tuple[Line, Any]:
    """Return a player's moves as far as the end of the turn or a new card, and the state after them."""
    moves = []
    while True:
        moves.append(_move(game, player, game.view(state, state.turn)))
        state, events = game.apply(state, moves[-1])
        shows_a_card = any(isinstance(event, Moved) and event.action in ("draw", "turn_up") for event in events)
        if shows_a_card or state.turn is None or any(map(ends_a_turn, events)):
            return tuple(moves), state


def _positions(game: AnyGame, level: str, seed: int) -> Iterator[tuple[Any, Line]]:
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
    state = _deal(game, seed)
    while state.turn is not None:
        state, events = game.apply(state, _move(game, sides[state.turn % 2], game.view(state, state.turn)))
    if margins := next((event.margins for event in events if isinstance(event, Scored)), ()):
        return margins[0]
    return 100 if 0 in state.outcome.winners else 0 if state.outcome.winners else 50


def paired_results(game: AnyGame, player: Player, rival: Player, pairs: int, seed: int) -> list[float]:
    """Play each deal twice, with the sides exchanged. Return how far the player's mean result was above an even one."""
    seeds = range(seed, seed + pairs)
    return [(_result(game, (player, rival), each) - _result(game, (rival, player), each)) / 2 for each in seeds]


def _interval(samples: Sequence[float]) -> str:
    return f"{fmean(samples):+.2f} ± {1.96 * stdev(samples) / math.sqrt(len(samples)):.2f}"


def _report_styles(game: AnyGame, level: str, args: argparse.Namespace) -> None:
    began = time.process_time()
    rivals = {level: args.pairs, LEVELS[LEVELS.index(level) - 1]: args.pairs_below}
    pooled: dict[str, list[float]] = {rival: [] for rival, pairs in rivals.items() if pairs}
    print(f"{game.name}, {level}")
    for character in args.characters:
        player = Player(level, character)
        rates = habit_rates(game, player, args.positions, args.seed)
        plain, styled = map(fmean, zip(*rates, strict=True))
        row = f"  {character:8} habit {plain:.2f} to {styled:.2f} ({_interval([b - a for a, b in rates])})"
        for rival, all_results in pooled.items():
            # Each character has deals of its own, so that the pooled samples are independent.
            seed = args.seed + 100_000 * FAMILY.index(character)
            results = paired_results(game, player, Player(rival), rivals[rival], seed)
            all_results += results
            row += f"   against {rival} {_interval(results)}"
        print(row, flush=True)
    together = "".join(f"   against {rival} {_interval(results)}" for rival, results in pooled.items())
    print(f"  together{together}   in {time.process_time() - began:.0f} s", flush=True)


def remarks(setup: GameSetup, heard: list[str]) -> tuple[int, list[str]]:
    """Play a game with Medium in any person's seat. Return its length in moves, and the lines that were said."""
    timeline = Timeline(Record(setup))
    conversation = Conversation(timeline, heard)
    said = []
    while (turn := timeline.turn(len(timeline))) is not None:
        player = Player("medium", setup.seats[turn].character)
        view: Any = timeline.view(len(timeline), turn)  # Views are hashable, though `View` doesn't say so.
        timeline.make(_move(setup.rules, player, view))
        if remark := conversation.respond(len(timeline)).remark:
            said.append(remark.key)
    return len(timeline), said


def _report_talk(game: AnyGame, seats: int, args: argparse.Namespace) -> None:
    line_up = (Seat("human"), *(Seat("medium", character=character) for character in FAMILY[1:seats]))
    games = []
    repeats = 0
    for first in range(args.seed, args.seed + args.evenings * _GAMES_AN_EVENING, _GAMES_AN_EVENING):
        heard: list[str] = []
        seeds = range(first, first + _GAMES_AN_EVENING)
        evening = [remarks(GameSetup(game.name, line_up, seed=seed), heard) for seed in seeds]
        repeats += sum(len(said) for _, said in evening) - len(heard)
        games += evening
    total = sum(len(said) for _, said in games)
    print(
        f"{game.name}, {seats} seats: {total / len(games):.1f} remarks a game,"
        f" one in {sum(moves for moves, _ in games) / total:.0f} moves;"
        f" {repeats / total:.1%} repeat a line from the same evening"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--levels", nargs="*", choices=LEVELS[1:], default=["easy", "medium"])
    parser.add_argument("--positions", type=int, default=300, help="in which each habit has a choice")
    parser.add_argument("--pairs", type=int, default=200, help="of games against the plain level, for each character")
    parser.add_argument("--pairs-below", type=int, default=50, help="of games against the level below")
    parser.add_argument("--characters", nargs="+", choices=FAMILY, default=FAMILY)
    parser.add_argument("--evenings", type=int, default=0, help="of three whole games, in which to count remarks")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for name in args.games:
        for level in args.levels:
            _report_styles(GAMES[name], level, args)
        for seats in GAMES[name].seat_counts[::2] if args.evenings else ():
            _report_talk(GAMES[name], seats, args)


if __name__ == "__main__":
    main()
