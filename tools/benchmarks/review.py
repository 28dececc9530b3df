"""Measures the review: the mistakes that it finds, how true its chart is, and how often a hint has no reason."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import reduce
from importlib import import_module
from itertools import islice
from math import hypot
from random import Random
from statistics import fmean
from typing import Any

from game.bots.standings import Z_95
from game.core.events import Scored
from game.core.rules import AnyGame, Budget, Moves
from game.modes.review.decisions import Decision, DecisionReader
from game.records.record import Record
from game.records.setup import GameSetup
from game.registry import GAMES, advise, load_bot
from tools.benchmarks.harness import Section, Step, mean_with_interval, play, positive, table

LEVELS = ("easy", "medium", "hard", "expert")
_EXPERT = Budget(seconds=0.2)
_MOVES_ON = 60
_CHART_SEED = 40_000
_CHART_STEP = 8
"""The chart is checked at one decision in so many, since neighbours tell much the same."""


def _hard_plays_on(game: AnyGame, state: Any) -> Iterator[Step]:
    return play(game, state, lambda view: advise(game, "hard", view, Random(0)).move)


def _points_in_the_deal(game: AnyGame, state: Any) -> float:
    events = (event for step in _hard_plays_on(game, state) for event in step.events)
    return float(next(event for event in events if isinstance(event, Scored)).margins[0])


def _lead_in_cards(game: AnyGame, state: Any) -> float:
    *_, last = state, *(step.after for step in islice(_hard_plays_on(game, state), _MOVES_ON))
    mine, *theirs = (seat.payoff_size for seat in game.view(last, 0).seats)
    return float(fmean(theirs) - mine)


LEADS: dict[str, Callable[[AnyGame, Any], float]] = {"malilla": _points_in_the_deal, "spite": _lead_in_cards}


def _played(game: AnyGame, level: str, seed: int) -> tuple[list[Step], Record]:
    """Return every step of a game with that level in seat 0 and Hard in the others, and its record."""
    seats = game.seat_counts[0]
    setup = GameSetup.of(game.name, (level, *["hard"] * (seats - 1)), seed=seed)
    rng = Random(seed)
    start, _ = game.start(seats, {}, seed)
    steps = list(play(game, start, lambda view: advise(game, setup.seats[view.seat].player, view, rng, _EXPERT).move))
    return steps, Record(setup, tuple(step.move for step in steps))


def _decisions(record: Record, seat: int) -> list[Decision]:
    reader = DecisionReader(record, seat)
    reader.advance(len(record.moves))
    return reader.decisions


def _mistakes(game: AnyGame, games: int) -> Iterator[tuple[str, str]]:
    from game.modes.review.judging import appraise

    def lead(state: Any, line: Moves) -> float:
        return LEADS[game.name](game, reduce(lambda before, move: game.apply(before, move)[0], line, state))

    assert game.appraiser
    appraiser = game.appraiser
    gains = []
    again = []
    seconds = dict.fromkeys(LEVELS, 0.0)
    for level in LEVELS:
        decisions = mistakes = 0
        for seed in range(games):
            steps, record = _played(game, level, seed)
            made = _decisions(record, 0)
            decisions += len(made)
            began = time.process_time()
            appraisals = [appraise(appraiser(each.view), each.line, Random(each.at)) for each in made]
            seconds[level] += (time.process_time() - began) / games
            for (at, _, _, view, line), found in zip(made, appraisals, strict=True):
                if found.better:
                    mistakes += 1
                    gains.append(lead(steps[at].before, found.better) - lead(steps[at].before, line))
                    again.append(bool(appraise(appraiser(view), line, Random(f"again/{at}")).better))
        yield f"Mistakes by {level}, in decisions", f"{mistakes} in {decisions}"
    yield "Processor seconds a game, mean by level", f"{min(seconds.values()):.1f} to {max(seconds.values()):.1f}"
    yield "Mistakes found again with another seed", f"{sum(again)} of {len(again)}"
    yield "The better line's gain on the real cards", mean_with_interval(gains, ".1f")


def _chart(game: AnyGame, games: int) -> Iterator[tuple[str, str]]:
    """Yield what the chart says in each of five bands, for every side of Hard's games, and how often they won."""
    from game.ai.appraisal import CHANCE

    assert game.appraiser
    bands: list[dict[int, list[tuple[float, float]]]] = [defaultdict(list) for _ in range(5)]
    for seed in range(_CHART_SEED, _CHART_SEED + games):
        steps, record = _played(game, "hard", seed)
        winners = steps[-1].after.outcome.winners
        for seat, *_ in record.setup.sides:
            result = seat in winners if winners else 1 / len(record.setup.sides)
            for decision in _decisions(record, seat)[seed % _CHART_STEP :: _CHART_STEP]:
                (chance,) = game.appraiser(decision.view).trials([decision.line], Random(seed), 0.1).means(CHANCE)
                bands[min(4, int(5 * chance))][seed].append((chance, result))
    for number, by_game in enumerate(bands):
        name = f"Chart at {20 * number} to {20 * number + 20}%: mean said, and won"
        if not (band := [position for positions in by_game.values() for position in positions]):
            yield name, "none"
            continue
        said, won = map(fmean, zip(*band, strict=True))
        # Positions from one game share its result, so the error is reckoned game by game.
        misses = [sum(result - chance - (won - said) for chance, result in each) for each in by_game.values()]
        yield name, f"{said:.0%}, {won:.0%} ± {100 * Z_95 * hypot(*misses) / len(band):.0f}"


def _hints(game: AnyGame, games: int) -> Iterator[tuple[str, str]]:
    """Ask Expert at every choice in Medium's games, and count the answers that have only a general reason."""
    general = import_module(f"game.{game.name}.bots.advice").GENERAL
    rng = Random(0)
    are_general = []
    for seed in range(games):
        start, _ = game.start(game.seat_counts[0], {}, seed)
        for step in play(game, start, lambda view: advise(game, "medium", view, rng).move):
            if len(step.view.legal) > 1:
                reason = advise(game, "expert", step.view, rng, Budget(rounds=1)).reason
                are_general.append(reason.details.get("reason", reason).key in general)
    yield "Hints with only a general reason", f"{fmean(are_general):.1%} of {len(are_general):,}"


def _measure(args: argparse.Namespace) -> Iterator[str]:
    columns = []
    for game in map(GAMES.__getitem__, LEADS):
        load_bot(game, "expert")  # Holds numpy to one thread, so it comes before anything else that would load it.
        columns.append(dict([*_mistakes(game, args.games), *_chart(game, args.charts), *_hints(game, args.hints)]))
    yield table(("", *LEADS), [(name, *(column[name] for column in columns)) for name in columns[0]])


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=positive, default=8, help="for each level, to count mistakes in")
    parser.add_argument("--charts", type=positive, default=400, help="games to check the chance of winning against")
    parser.add_argument("--hints", type=positive, default=8, help="games to count the hints' reasons in")


SECTION = Section(
    "The review",
    """Each level plays one seat in {games} games, with Hard in the others and Expert at 200 ms. The gain is what Hard
makes of both lines on the real cards: points in the deal for Malilla, and pay-off cards after 60 moves for Spite &
Malice. The chart is checked on both sides of {charts} of Hard's games, where a draw is half a win. For the hints,
Expert has one round of search at every choice in {hints} of Medium's games.""",
    _measure,
    _add_flags,
    is_long=True,
)

if __name__ == "__main__":
    SECTION.main()
