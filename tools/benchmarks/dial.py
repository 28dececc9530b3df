"""Checks the strength dial: each strength plays the one 100 points above it, and the named levels play their equals."""

import argparse
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean

from game.core.rules import AnyGame, Budget, Move, View
from game.household.ratings import bot_ratings
from game.records.setup import Seat
from game.registry import GAMES, advise
from tools.benchmarks.harness import Section, margin_of_error, play, positive, table

STEP = 100
EXPERTS_WORK = Budget(rounds=4)


class Bots:
    """Chooses every seat's moves in one game, and follows a plan for as long as the table's bots would."""

    def __init__(self, game: AnyGame, seats: Sequence[Seat], rng: Random) -> None:
        self._game = game
        self._rng = rng
        self._plan: list[Move] = []
        self.seats = list(seats)

    def choose(self, view: View) -> Move:
        assert view.seat is not None
        if not self._plan:
            seat = self.seats[view.seat]
            advice = advise(self._game, seat.player, view, self._rng, EXPERTS_WORK, seat.character, seat.strength)
            self._plan = [advice.move, *advice.plan]
        return self._plan.pop(0)


def score_of(game: AnyGame, bot: Seat, rival: Seat, deal: str) -> float:
    """Return a bot's mean score over one shuffle played from both sides. A draw scores a half."""
    seats = game.seat_counts[0]
    scores = []
    for side in game.sides(seats):
        bots = Bots(game, [bot if seat in side else rival for seat in range(seats)], Random(f"{deal}/{side}"))
        state, _ = game.start(seats, {}, Random(deal).getrandbits(48))
        *_, last = play(game, state, bots.choose)
        winners = last.after.outcome.winners
        scores.append(float(side[0] in winners) if winners else 0.5)
    return fmean(scores)


def _result(game: AnyGame, bot: Seat, rival: Seat, games: int, seed: int) -> str:
    deals = (f"{seed}/{bot.strength}/{rival.strength}/{number}" for number in range(max(1, games // 2)))
    scores = [score_of(game, bot, rival, deal) for deal in deals]
    return f"{fmean(scores):.1%} ± {100 * margin_of_error(scores):.1f}"


def _measure(args: argparse.Namespace) -> Iterator[str]:
    for game in (GAMES[name] for name in args.game or GAMES):
        if not (dial := game.dial):
            continue
        strengths = [Seat("hard", strength=each) for each in range(min(dial.margins), max(dial.margins) + 1, STEP)]
        rows = [
            (f"{high.strength} against {low.strength}", args.games, _result(game, high, low, args.games, args.seed))
            for low, high in pairwise(strengths)
        ]
        for level, rating in bot_ratings(game.name).items():
            if level != "expert":
                bot = Seat("hard", strength=dial.nearest(rating))
                result = _result(game, bot, Seat(level), args.level_games, args.seed)
                rows.append((f"{bot.strength} against {level.title()}", args.level_games, result))
        yield table((game.name.title(), "Games", "Score of the first"), rows)


def _add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", action="append", choices=GAMES, help="measure only this game")
    parser.add_argument("--games", type=positive, default=400, help="games for each step")
    parser.add_argument("--level-games", type=positive, default=200, help="games against each named level")
    parser.add_argument("--seed", type=int, default=1)


SECTION = Section(
    "The strength dial",
    "Each strength plays {games} games against the one 100 points below it, and should score 60% to 68%, since the "
    "ratings predict 64%. The baselines are the named levels, against which the same strength should score half. Every "
    "shuffle is played from both sides, with the standard rules, and a draw scores a half. Above the last strength "
    "shown, the dial gives more and more of its choices to Expert, which is less than one step higher.",
    _measure,
    _add_flags,
    is_long=True,
)

if __name__ == "__main__":
    SECTION.main()
