"""What a run's number decides: its bosses, the cards and rivals of each table, and its luck."""

import hashlib
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any

from game.core.cards import shuffled
from game.core.events import Scored
from game.core.rules import AnyGame
from game.household.runs import Boss, RunRecord
from game.modes.arcade.rules import COURSES, TABLES_A_COURSE, ArcadeRules, arcade_rules
from game.records.setup import FAMILY, Character, GameSetup, Seat
from game.registry import GAMES, LEVELS, advise

GRANDMOTHER: Character = "lupe"
THINK_MS = 300
"""Expert's thinking time, which fits within the shortest delay."""


def number_from(*parts: object) -> int:
    """Return a number that follows from these parts alone, on any machine."""
    return int.from_bytes(hashlib.sha256("/".join(map(str, parts)).encode()).digest()[:6])


def boss_of(rules: ArcadeRules, seed: int, course: int) -> Boss:
    """Return the boss of a course, counted from 0. The grandmother ends every meal."""
    meal, place = divmod(course, COURSES)
    others: Any = shuffled((each for each in FAMILY if each != GRANDMOTHER), seed)
    relative = GRANDMOTHER if place == COURSES - 1 else others[(meal * (COURSES - 1) + place) % len(others)]
    own = (name for name, rule in rules.house_rules.items() if rule.relative == relative)
    return Boss(relative, min(own, key=lambda name: number_from(seed, course, name)))


def people_seats(rules: ArcadeRules, run: RunRecord) -> tuple[int, ...]:
    return rules.team_seats[: len(run.people)]


def side_seats(rules: ArcadeRules, run: RunRecord) -> tuple[int, ...]:
    """Return the seats that score for the run, a bot partner's included."""
    return people_seats(rules, run) if rules.piles else rules.team_seats


def table_setup(rules: ArcadeRules, run: RunRecord, boss: Boss | None) -> GameSetup:
    """Return the run's next table. A table that is played again gets other cards."""
    game = GAMES[rules.game]
    people = dict(zip(people_seats(rules, run), run.people, strict=True))
    side = side_seats(rules, run)
    seats = range(len(people) + 1 if rules.piles else game.seat_counts[0])
    stronger = rules.stake(run.stake).stronger + rules.house_rule(boss).stronger
    level = LEVELS[min(LEVELS.index(rules.rival(run.place).level) + stronger, len(LEVELS) - 1)]
    family: Any = shuffled(FAMILY, run.seed, run.place)
    hosts = {each.relative for each in run.bosses[run.place // TABLES_A_COURSE :]} | {GRANDMOTHER}
    # The boss takes the first rival's seat, and those whose tables are still to come wait for them.
    faces = iter(sorted(family, key=lambda face: (not boss or face != boss.relative, face in hosts)))
    bots = {seat: Seat(level, character=next(faces)) for seat in seats if seat not in side}
    bots |= {seat: Seat(rules.partner, character=next(faces)) for seat in side if seat not in people}
    seed = _fair_seed(rules.game, number_from(run.seed, run.tables_dealt), len(seats))
    start = None
    if rules.piles and game.uneven_start:
        sizes = [rules.piles.own] * len(people) + [rules.piles.rival[len(people) - 1]]
        start = game.uneven_start(sizes, rules.options, seed)
    line_up = tuple((people | bots)[seat] for seat in seats)
    return GameSetup(rules.game, line_up, dict(rules.options), seed, start, hands="open", think_ms=THINK_MS)


@lru_cache(maxsize=4096)
def _fair_seed(name: str, first: int, seats: int) -> int:
    """Return the first seed from this one whose deal seat 0 begins and is fair, in a game that asks for that."""
    rules, game = arcade_rules(name), GAMES[name]
    if not (fairness := rules.fairness):
        return first

    def is_fair(seed: int) -> bool:
        state, _ = game.start(seats, rules.options, seed)
        return state.turn == 0 and all(_margin(game, state, level) <= fairness.margin for level in fairness.levels)

    return next(filter(is_fair, count(first)))


def _margin(game: AnyGame, state: Any, level: str) -> int:
    """Play a deal out with one level in every seat, and return how far ahead its winners end."""
    rng = Random(0)
    while True:
        state, events = game.apply(state, advise(game, level, game.view(state, state.turn), rng).move)
        for event in events:
            if isinstance(event, Scored):
                return max(event.margins)
