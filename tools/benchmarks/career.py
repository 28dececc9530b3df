"""How often a bot earns each star and honour at each table of the careers: `python -m tools.benchmarks.career`."""

import argparse
from collections import Counter
from dataclasses import replace
from random import Random

from game.core.phrases import Translator
from game.core.rules import Budget
from game.household.careers import PLAYER, Table, career
from game.household.measures import Measurer
from game.records.record import Record
from game.records.setup import Seat
from game.records.timeline import Timeline
from game.registry import GAMES, advise

_WORK = Budget(rounds=1)
"""Expert does a fixed, small amount of work, so that the figures repeat."""
_STAND_INS = {"easy": "medium", "medium": "medium", "hard": "hard", "expert": "hard"}
"""The level that plays the person's seat against each level of host."""


def measures_at(game: str, table: Table, seed: int) -> Counter[str]:
    """Play a game at a table, and return the person's measures. Their stand-in pays the goals no heed."""
    setup = replace(table.setup(game, Seat("human")), seed=seed)
    timeline = Timeline(Record(setup))
    rng = Random(seed)
    while (seat := timeline.turn(len(timeline))) is not None:
        level = _STAND_INS[table.bots[0][1]] if seat == PLAYER else setup.seats[seat].player
        view = timeline.view(len(timeline), seat)
        timeline.make(advise(setup.rules, level, view, rng, _WORK, setup.seats[seat].character).move)
    return Measurer(timeline).catch_up().seats[PLAYER]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    say = Translator()
    for game in [args.game] if args.game else GAMES:
        every = []
        for number, table in enumerate(career(game).tables, 1):
            games = [measures_at(game, table, args.seed + i) for i in range(args.games)]
            shares = [
                f"{say(goal.words)} {len(list(filter(goal.is_met, games))) / len(games):.0%}" for goal in table.goals
            ]
            print(f"{game} {number}:", "; ".join(shares), flush=True)
            every += games
        for honour in career(game).honours:
            count = len([each for each in every if all(each[name] >= least for name, least in honour.least.items())])
            print(f"{game}, {honour.name}: {count} of {len(every)} games qualify")


if __name__ == "__main__":
    main()
