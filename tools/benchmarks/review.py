"""Measures the review and hints: `python -m tools.benchmarks.review GAME [--games N] [--charts N] [--hints N]`."""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import reduce
from importlib import import_module
from itertools import islice
from math import hypot
from random import Random
from statistics import fmean, stdev
from typing import Any

from game.core.events import Scored
from game.core.rules import AnyGame, Budget, Line, Move
from game.modes.review.decisions import Decision, DecisionReader
from game.records.record import Record
from game.records.setup import GameSetup
from game.registry import GAMES, advise, load_bot

LEVELS = ("easy", "medium", "hard", "expert")
_EXPERT = Budget(seconds=0.2)
_MOVES_ON = 60
_CHART_STEP = 8
"""The chart is checked at one decision in so many, since neighbours tell much the same."""


def _hard_plays_on(game: AnyGame, state: Any) -> Iterator[tuple[Any, list[Any]]]:
    while state.turn is not None:
        state, events = game.apply(state, advise(game, "hard", game.view(state, state.turn), Random(0)).move)
        yield state, events


def _points_in_the_deal(game: AnyGame, state: Any) -> float:
    return float(
        next(e for _, events in _hard_plays_on(game, state) for e in events if isinstance(e, Scored)).margins[0]
    )


def _lead_in_cards(game: AnyGame, state: Any) -> float:
    states = [state, *(later for later, _ in islice(_hard_plays_on(game, state), _MOVES_ON))]
    mine, *theirs = (seat.payoff_size for seat in game.view(states[-1], 0).seats)
    return float(fmean(theirs) - mine)


LEADS: dict[str, Callable[[AnyGame, Any], float]] = {"malilla": _points_in_the_deal, "spite": _lead_in_cards}


def played(game: AnyGame, seats: int, level: str, seed: int) -> tuple[list[Any], Record]:
    """Return every state of a game with that level in seat 0 and Hard in the others, and its record."""
    setup = GameSetup.of(game.name, (level, *["hard"] * (seats - 1)), seed=seed)
    rng = Random(seed)
    states = [game.start(seats, {}, seed)[0]]
    moves = list[Move]()
    while (seat := states[-1].turn) is not None:
        moves.append(advise(game, setup.seats[seat].player, game.view(states[-1], seat), rng, _EXPERT).move)
        states.append(game.apply(states[-1], moves[-1])[0])
    return states, Record(setup, tuple(moves))


def decisions_of(record: Record, seat: int) -> list[Decision]:
    reader = DecisionReader(record, seat)
    reader.advance(len(record.moves))
    return reader.decisions


def mistakes(game: AnyGame, seats: int, games: int, first_seed: int) -> None:
    from game.modes.review.judging import appraise

    def lead(state: Any, line: Line) -> float:
        return LEADS[game.name](game, reduce(lambda before, move: game.apply(before, move)[0], line, state))

    assert game.appraiser
    appraiser = game.appraiser
    gains = []
    again = []
    for level in LEVELS:
        decisions = 0
        costs = []
        seconds = 0.0
        for seed in range(first_seed, first_seed + games):
            states, record = played(game, seats, level, seed)
            made = decisions_of(record, 0)
            began = time.process_time()
            appraisals = [appraise(appraiser(d.view), d.line, Random(d.at)) for d in made]
            decisions = decisions + len(made)
            seconds = seconds + time.process_time() - began
            for (at, _, _, view, line), found in zip(made, appraisals, strict=True):
                if found.better:
                    costs.append(found.cost)
                    gains.append(lead(states[at], found.better) - lead(states[at], line))
                    again.append(bool(appraise(appraiser(view), line, Random(f"again/{at}")).better))
        print(
            f"{level}: {len(costs)} mistakes in {decisions} decisions, costing {sum(costs) / games:.1%} a game; "
            f"{seconds / games:.1f} s a game",
            flush=True,
        )
    print(f"Found again with other dice: {fmean(again):.0%} of {len(again)}")
    print(
        f"On the real cards, the better line gained {fmean(gains):.2f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.2f}"
    )


def calibration(game: AnyGame, seats: int, games: int, first_seed: int) -> None:
    """Print what the chart says in each of five bands, for every side of Hard's games, and how often they won."""
    from game.ai.appraisal import CHANCE

    assert game.appraiser
    bands: dict[int, dict[int, list[tuple[float, float]]]] = defaultdict(lambda: defaultdict(list))
    for seed in range(first_seed, first_seed + games):
        states, record = played(game, seats, "hard", seed)
        winners = states[-1].outcome.winners
        for seat, *_ in record.setup.sides:
            result = seat in winners if winners else 1 / len(record.setup.sides)
            for decision in decisions_of(record, seat)[seed % _CHART_STEP :: _CHART_STEP]:
                (chance,) = game.appraiser(decision.view).trials([decision.line], Random(seed), 0.1).means(CHANCE)
                bands[min(4, int(5 * chance))][seed].append((chance, result))
    for _, by_game in sorted(bands.items()):
        band = [position for positions in by_game.values() for position in positions]
        said, won = map(fmean, zip(*band, strict=True))
        # Positions from one game share its result, so the error is reckoned game by game.
        misses = [sum(result - chance - (won - said) for chance, result in each) for each in by_game.values()]
        error = 1.96 * hypot(*misses) / len(band)
        print(f"Said {said:.0%}, won {won:.0%} ± {error:.0%}, in {len(band)} positions from {len(by_game)} games")


def hints(game: AnyGame, seats: int, games: int, first_seed: int) -> None:
    """Print how often each reason is given when Expert is asked at every choice in Medium's games."""
    reasons = Counter[str]()
    for seed in range(first_seed, first_seed + games):
        rng = Random(seed)
        state, _ = game.start(seats, {}, seed)
        while state.turn is not None:
            view = game.view(state, state.turn)
            if len(view.legal) > 1:
                reason = advise(game, "expert", view, rng, Budget(rounds=1)).reason
                reasons[reason.details.get("reason", reason).key] += 1
            state, _ = game.apply(state, advise(game, "medium", view, rng).move)
    general = sum(reasons[key] for key in import_module(f"game.{game.name}.bots.advice").GENERAL)
    print(f"A general phrase in {general / reasons.total():.1%} of {reasons.total()} hints")
    print(", ".join(f"{key.split('.')[1]} {count / reasons.total():.1%}" for key, count in reasons.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--seats", type=int)
    parser.add_argument("--games", type=int, default=0, help="for each level, to count mistakes in")
    parser.add_argument("--charts", type=int, default=0, help="games to check the chance of winning against")
    parser.add_argument("--hints", type=int, default=0, help="games to count the hints' reasons in")
    parser.add_argument("--seed", type=int, default=20_000, help="of the first game")
    args = parser.parse_args()
    if not (args.games or args.charts or args.hints):
        parser.error("give --games, --charts or --hints")
    game = GAMES[args.game]
    load_bot(game, "expert")  # Holds numpy to one thread, so it comes before anything else that would load it.
    for measure, games in ((mistakes, args.games), (calibration, args.charts), (hints, args.hints)):
        if games:
            measure(game, args.seats or game.seat_counts[0], games, args.seed)


if __name__ == "__main__":
    main()
