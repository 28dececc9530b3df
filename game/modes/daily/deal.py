"""The deal that a date stands for, as `seeds/daily/GAME.toml` describes it, and how its bots reply."""

import hashlib
import tomllib
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from itertools import count
from random import Random
from typing import Annotated, Any, NamedTuple

import msgspec

from game.core.cards import shuffled
from game.core.decoding import entries
from game.core.files import SEEDS
from game.core.options import read_options
from game.core.rules import Move, View
from game.records.setup import FAMILY, GameSetup, Seat
from game.records.timeline import deal
from game.registry import GAMES, Level, advise

OPPONENTS: Level = "medium"
"""It is the strongest level that uses no network, whose arithmetic could differ from one processor to another."""


class DailyRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of one game's file."""

    options: dict[str, Any]
    weekdays: Annotated[tuple[dict[str, Any], ...], entries(7, 7)] = ({},) * 7
    """The options that differ on each day of the week, from Monday."""
    unlisted: tuple[str, ...] = ()
    """The options that so seldom matter that the day's page leaves them out."""
    most_random_score: int | None = None
    """A shuffle is passed over if random moves would bring a side more than this."""
    suits_are_alike: bool = False
    """Whether two cards of one rank are the same choice, when a person's game is compared with Expert's."""


class Deal(NamedTuple):
    """One date's cards, rules and opponents."""

    day: date
    setup: GameSetup

    def with_player(self, player: Seat) -> GameSetup:
        """Return the set-up with somebody in the person's seat."""
        return replace(self.setup, seats=(player, *self.setup.seats[1:]))


def today() -> date:
    """Return the date on this computer's clock, in its own time zone."""
    return date.today()


def has_daily(game: str) -> bool:
    return (SEEDS / "daily" / f"{game}.toml").exists()


@cache
def daily_rules(game: str) -> DailyRules:
    return msgspec.convert(tomllib.loads((SEEDS / "daily" / f"{game}.toml").read_text(encoding="utf-8")), DailyRules)


@lru_cache(maxsize=64)
def deal_of(game: str, day: date) -> Deal:
    """Return a date's deal. It depends on no bot, no setting and no file of the player's."""
    rules = daily_rules(game)
    options = read_options(GAMES[game].options, rules.options | rules.weekdays[day.weekday()])
    lap, place = divmod(day.toordinal(), len(FAMILY))
    family: Any = shuffled(FAMILY, lap)
    others = range(1, GAMES[game].seat_counts[0])
    seats = (Seat("human"), *(Seat(OPPONENTS, character=family[(place + seat) % len(family)]) for seat in others))
    setups = (GameSetup(game, seats, options, _seed(game, day, number)) for number in count())
    most = rules.most_random_score
    return Deal(day, next(setup for setup in setups if most is None or _random_score(setup) <= most))


def reply(setup: GameSetup, view: View) -> Move:
    """Return an opponent's or a partner's move, which follows from the deal and its view alone."""
    assert view.seat is not None
    return advise(setup.rules, OPPONENTS, view, Random(setup.seed), character=setup.seats[view.seat].character).move


def _seed(game: str, day: date, number: int) -> int:
    return int.from_bytes(hashlib.sha256(f"daily/{game}/{day.isoformat()}/{number}".encode()).digest()[:6])


def _random_score(setup: GameSetup) -> int:
    """Return the higher score of a game of random moves, drawn by our own shuffle so that they never change."""
    rules = setup.rules
    state, _ = deal(setup)
    at = 0
    while state.outcome is None:
        state, _ = rules.apply(state, shuffled(sorted(rules.view(state, state.turn).legal), setup.seed, at)[0])
        at += 1
    return max(state.outcome.score)
