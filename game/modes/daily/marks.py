"""The marks: what each level makes of a deal from the person's seat. They are worked out in a worker, and kept."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from random import Random
from typing import TYPE_CHECKING

import msgspec

from game.bots.worker_client import WorkerClient, WorkerFailed
from game.core.errors import BadInput
from game.core.phrases import Phrase, phrase
from game.core.rules import Budget, Moves
from game.household.daily_tries import PLAYER, DailyTry, margin
from game.modes.daily.deal import Deal, reply
from game.records.record import Record, Result
from game.records.setup import GameSetup, Seat
from game.records.timeline import Timeline
from game.registry import Level, advise

if TYPE_CHECKING:
    from game.household.stores import Stores

MARK_LEVELS: tuple[Level, ...] = ("easy", "medium", "hard", "expert")
WORK = Budget(rounds=8)
MAX_SECONDS = 600.0
"""The limit for one level's game, which usually takes a few seconds."""

LevelGames = Mapping[Level, Record]
"""Each level's game of one deal."""
_Key = tuple[str, date, int]
_log = logging.getLogger(__name__)


class MarkTask(msgspec.Struct, tag=True):
    """Asks the worker for all the moves of a deal, with a level in the person's seat."""

    setup: GameSetup
    level: Level


def play_as(setup: GameSetup, level: Level, variation: int = 0, character: str = "") -> Moves:
    """Play a deal through with a level in the person's seat. It thinks right here, and sees only that seat's view.

    For a player who is not one of the marks, another `variation` gives other random numbers, and a character a habit.
    """
    timeline = Timeline(Record(setup))
    plan: list[str] = []
    while (seat := timeline.turn(len(timeline))) is not None:
        view = timeline.view(len(timeline), seat)
        if seat == PLAYER and not plan:
            rng = Random(f"{setup.seed}/{len(timeline)}/{variation}")
            advice = advise(setup.rules, level, view, rng, WORK, character)
            plan = [advice.move, *advice.plan]
        timeline.make(plan.pop(0) if seat == PLAYER else reply(setup, view))
    return tuple(timeline.moves)


def marks_of(games: LevelGames) -> dict[Level, int]:
    """Return each level's result."""
    return {level: margin(games[level]) or 0 for level in MARK_LEVELS}


def finished_game(deal: Deal, level: Level, moves: Moves) -> Record:
    """Return a level's game with its result. Raises `BadInput` unless the moves are a whole game of that deal."""
    record = Record(deal.with_player(Seat(level)), moves)
    if (outcome := Timeline(record).outcome) is None:
        raise BadInput(f"{level}'s game is unfinished")
    return replace(record, result=Result.of(outcome))


class Marks:
    """Gives each deal's marks from the household, or else has a worker play the deal while the program goes on."""

    def __init__(self, stores: "Stores") -> None:
        self._stores = stores
        self._games: dict[_Key, LevelGames] = {}
        self._failures: dict[_Key, Phrase] = {}
        self._waiting: dict[_Key, Deal] = {}
        self._so_far: dict[Level, Record] = {}
        """The games that the worker has played of the first deal that is waiting."""
        self._worker: WorkerClient | None = None

    def games(self, deal: Deal) -> LevelGames | None:
        """Return the levels' games, or `None` until `update` has them. This never waits for a bot."""
        key = _key(deal)
        if key not in self._games and key not in self._waiting and key not in self._failures:
            self._read(deal)
            if key not in self._games:
                self._waiting[key] = deal
        return self._games.get(key)

    def work_out(self, deal: Deal) -> LevelGames:
        """Return the levels' games, playing them right here unless they have been kept."""
        self._read(deal)
        if _key(deal) not in self._games:
            self._keep(deal, {level: finished_game(deal, level, play_as(deal.setup, level)) for level in MARK_LEVELS})
        return self._games[_key(deal)]

    def known(self, played: DailyTry) -> Mapping[Level, int]:
        """Return a try's own marks, or else its deal's. There are none while they are being worked out."""
        if played.marks:
            return played.marks
        games = self.games(deal_played(played))
        return marks_of(games) if games else {}

    def settle(self, first: DailyTry) -> DailyTry:
        """Return a first try with its marks and medal, which it keeps once it is over and they are known."""
        if first.is_over and not first.marks and (marks := self.known(first)):
            first = first.with_marks(marks)
            self._stores.daily_tries.keep(first)
        return first

    def failure(self, deal: Deal) -> Phrase | None:
        """Return why the worker could not give a deal's marks, if it could not."""
        return self._failures.get(_key(deal))

    def try_again(self) -> None:
        """Forget the failures, so that those marks are worked out when they are next asked for."""
        self._failures.clear()

    def update(self) -> bool:
        """Hear from the worker, and say whether a deal's marks have come or have failed."""
        if not self._waiting:
            return False
        deal = next(iter(self._waiting.values()))
        try:
            self._poll(deal)
            if len(self._so_far) < len(MARK_LEVELS):
                return False
            self._keep(deal, self._so_far)
        except BadInput as error:
            _log.warning("the marks of %s: %s", deal.day, error)
            cause = (error.reason if isinstance(error, WorkerFailed) else None) or phrase("failure.nonsense")
            self._failures[_key(deal)] = phrase("daily.marks_failed", cause=cause)
            self._stores.tell(self._failures[_key(deal)])
        del self._waiting[_key(deal)]
        self.close()
        return True

    def close(self) -> None:
        """End the worker."""
        if self._worker:
            self._worker.close()
        self._worker = None
        self._so_far = {}

    def _poll(self, deal: Deal) -> None:
        if self._worker is None:
            self._worker = WorkerClient.built_in(deal.setup.rules, MARK_LEVELS)
        elif (moves := self._worker.reply(tuple[str, ...])) is None:
            return
        else:
            level = MARK_LEVELS[len(self._so_far)]
            self._so_far[level] = finished_game(deal, level, moves)
        if len(self._so_far) < len(MARK_LEVELS):
            self._worker.ask(None, MAX_SECONDS, MarkTask(deal.setup, MARK_LEVELS[len(self._so_far)]))

    def _read(self, deal: Deal) -> None:
        if moves := self._stores.daily_tries.bot_moves(*_key(deal)):
            with suppress(BadInput, KeyError):  # The bots then play it again, and no medal changes.
                self._games[_key(deal)] = {level: finished_game(deal, level, moves[level]) for level in MARK_LEVELS}

    def _keep(self, deal: Deal, games: LevelGames) -> None:
        self._games[_key(deal)] = games
        tries = self._stores.daily_tries
        tries.keep_bot_moves(*_key(deal), {level: game.moves for level, game in games.items()})
        for profile in list(self._stores.profiles.all()):
            if (first := tries.get(deal.setup.game, deal.day, profile)) and _key(deal_played(first)) == _key(deal):
                self.settle(first)


def deal_played(played: DailyTry) -> Deal:
    """Return the deal that a try was of, as it was then."""
    return Deal(played.day, played.record.setup)


def _key(deal: Deal) -> _Key:
    return deal.setup.game, deal.day, deal.setup.seed
