"""The marks: what each level makes of a deal from the person's seat. They are worked out in a worker, and kept."""

import os
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from typing import Annotated, Literal

import msgspec

from game.bots.worker_client import WorkerClient, WorkerFailed
from game.core.decoding import convert, entries, read_json
from game.core.errors import BadInput
from game.core.files import home, log, write_atomically
from game.core.phrases import Phrase, phrase
from game.core.rules import Budget, Line
from game.modes.daily.deal import PLAYER, Deal, margin, reply
from game.records.record import Record, Result
from game.records.save_format import one_field_a_line, tidy_move
from game.records.setup import GameSetup, Seat
from game.records.timeline import Timeline
from game.registry import Level, advise

MARK_LEVELS: tuple[Level, ...] = ("easy", "medium", "hard", "expert")
WORK = Budget(rounds=8)
MAX_SECONDS = 600.0
"""The limit for one level's game, which usually takes a few seconds."""
MAX_BYTES = 200_000
MAX_MOVES = 3000

Games = Mapping[Level, Record]
"""Each level's game of one deal."""
_Key = tuple[str, date, int]


class MarkTask(msgspec.Struct, tag=True):
    """Asks the worker for all the moves of a deal, with a level in the person's seat."""

    setup: GameSetup
    level: Level


class _Game(msgspec.Struct):
    moves: Annotated[Line, entries(1, MAX_MOVES)]


class _File(msgspec.Struct):
    version: Literal[1]
    seed: int
    easy: _Game
    medium: _Game
    hard: _Game
    expert: _Game


def play_as(setup: GameSetup, level: Level, variation: int = 0, character: str = "") -> Line:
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


def marks_of(games: Games) -> dict[Level, int]:
    """Return each level's result."""
    return {level: margin(games[level]) or 0 for level in MARK_LEVELS}


def finished_game(deal: Deal, level: Level, moves: Line) -> Record:
    """Return a level's game with its result. Raises `BadInput` unless the moves are a whole game of that deal."""
    record = Record(deal.with_player(Seat(level)), moves)
    if (outcome := Timeline(record).outcome) is None:
        raise BadInput(f"{level}'s game is unfinished")
    return replace(record, result=Result.of(outcome))


class Marks:
    """Gives each deal's marks from its file, or else has a worker play the deal while the program goes on."""

    def __init__(self) -> None:
        self.notices: list[Phrase] = []
        self._games: dict[_Key, Games] = {}
        self._failures: dict[_Key, Phrase] = {}
        self._waiting: dict[_Key, Deal] = {}
        self._so_far: dict[Level, Record] = {}
        """The games that the worker has played of the first deal that is waiting."""
        self._worker: WorkerClient | None = None

    def games(self, deal: Deal) -> Games | None:
        """Return the levels' games, or `None` until `update` has them. This never waits for a bot."""
        key = _key(deal)
        if key not in self._games and key not in self._waiting and key not in self._failures:
            self._read(deal)
            if key not in self._games:
                self._waiting[key] = deal
        return self._games.get(key)

    def work_out(self, deal: Deal) -> Games:
        """Return the levels' games, playing them right here if no file has them."""
        self._read(deal)
        if _key(deal) not in self._games:
            self._keep(deal, {level: finished_game(deal, level, play_as(deal.setup, level)) for level in MARK_LEVELS})
        return self._games[_key(deal)]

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
            log(f"the marks of {deal.day}: {error}")
            cause = (error.reason if isinstance(error, WorkerFailed) else None) or phrase("failure.nonsense")
            self._failures[_key(deal)] = phrase("daily.marks_failed", cause=cause)
            self.notices.append(self._failures[_key(deal)])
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
        path = _path(deal)
        try:
            with path.open("rb") as file:
                stored = convert(read_json(file.read(MAX_BYTES + 1), MAX_BYTES), _File)
            if stored.seed != deal.setup.seed:
                raise BadInput("it is of another deal")
            lines = {level: tuple(map(tidy_move, getattr(stored, level).moves)) for level in MARK_LEVELS}
            self._games[_key(deal)] = {level: finished_game(deal, level, lines[level]) for level in MARK_LEVELS}
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, BadInput) as error:
            cause = getattr(error, "strerror", None) or str(error)
            self.notices.append(phrase("daily.marks_damaged", file=path.name, cause=cause))

    def _keep(self, deal: Deal, games: Games) -> None:
        self._games[_key(deal)] = games
        path = _path(deal)
        fields = {"version": 1, "seed": deal.setup.seed} | {level: {"moves": games[level].moves} for level in games}
        try:
            write_atomically(path, one_field_a_line(fields), path.with_suffix(f".{os.getpid()}.tmp"))
        except OSError as error:
            self.notices.append(phrase("daily.marks_unsaved", cause=error.strerror or str(error)))


def _key(deal: Deal) -> _Key:
    return deal.setup.game, deal.day, deal.setup.seed


def _path(deal: Deal) -> Path:
    return home() / "daily" / "marks" / f"{deal.setup.game}-{deal.day.isoformat()}.json"
