"""The folder of saved runs, and the household's high scores."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC
from pathlib import Path

import msgspec

from game.core.decoding import convert, read_json
from game.core.errors import BadInput, quoted
from game.core.files import home
from game.core.phrases import Phrase, phrase
from game.modes.arcade.record import RunRecord
from game.modes.arcade.rules import has_arcade
from game.modes.arcade.run import Run
from game.records.autosaver import Autosaver
from game.records.save_format import one_field_a_line, tidy_move
from game.records.setup import LONGEST_NAME
from game.registry import find_game

MAX_BYTES = 2_000_000
HIGH_SCORES = 8


def as_json(record: RunRecord) -> str:
    """Return the text of a run's file."""
    return one_field_a_line(msgspec.to_builtins(record))


def read_run(path: Path) -> RunRecord:
    """Read a file, or raise `BadInput`. Whether it could have happened is for a `Run` to say."""
    try:
        with path.open("rb") as file:
            data = read_json(file.read(MAX_BYTES + 1), MAX_BYTES)
    except OSError as error:
        raise BadInput(f"it can't be read: {error.strerror}") from None
    if (version := convert(data.get("version", 1), int, "version")) > 1:
        raise BadInput(f"it is from a newer Sobremesa: its version is {quoted(version)}, and this one reads up to 1")
    for required in sorted({"seed", "rounds", "id", "saved"}.difference(data)):
        raise BadInput(f"{required} is missing")
    record = convert(data | {"saved": str(data["saved"]).upper()}, RunRecord)
    if not has_arcade(find_game(record.game).name):
        raise BadInput(f"{quoted(record.game)} has no arcade")
    saved = record.saved.replace(tzinfo=record.saved.tzinfo or UTC)
    return replace(record, name=record.name.strip()[:LONGEST_NAME], saved=saved)


def replay(record: RunRecord) -> Run:
    """Return the run that a record from a file describes, or raise `BadInput`."""
    rounds = (replace(each, moves=tuple(map(tidy_move, each.moves))) for each in record.rounds)
    return Run(replace(record, rounds=tuple(rounds)))


class RunStore:
    """Reads one game's runs. A file that won't open is left as it is, and named in a notice."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._folder = home() / "runs"
        self.notices: list[Phrase] = []
        self._records: dict[Path, RunRecord] = {}
        with suppress(OSError), os.scandir(self._folder) as files:
            for path in sorted(Path(file.path) for file in files if file.name.lower().endswith(".json")):
                try:
                    self._records[path] = read_run(path)
                except BadInput as error:
                    self._refuse(path, error)
        self._records = {path: record for path, record in self._records.items() if record.game == game}

    def autosaver(self, record: RunRecord) -> Autosaver:
        """Lock a run's file, or raise `InUse`."""
        known = (path for path, each in self._records.items() if each.id == record.id)
        return Autosaver(next(known, self._folder / f"{record.game}-{record.id}.json"), as_json)

    def new_run(self, profile: str, name: str, seed: int | None = None) -> Run:
        """Begin a run. It is assisted if an earlier one had the same seed."""
        record = RunRecord(self._game, profile, name)
        if seed is not None:
            record = replace(record, seed=seed, assisted=any(each.seed == seed for each in self._records.values()))
        return Run(record)

    def give_up(self, run: Run) -> None:
        """End a run that is not at a table. Raises `InUse` if another window has it open."""
        run.give_up()
        with closing(self.autosaver(run.record)) as autosaver:
            autosaver.save(run.record)

    def unfinished(self, profile: str) -> Run | None:
        """Return a profile's latest run that is not over."""
        paths = (path for path, record in self._records.items() if record.profile == profile and not record.is_over)
        latest = max(paths, key=lambda path: self._records[path].saved, default=None)
        run = self._replay(latest) if latest else None
        return run if run and not run.ending else None

    def high_scores(self, latest: RunRecord | None = None) -> Iterator[RunRecord]:
        """Yield the best finished, unassisted runs, the highest first. Each is replayed to find its score.

        `latest` is a run that has just ended, and counts whether or not its file has been written yet.
        """
        runs = {record.id: (record, path) for path, record in self._records.items()}
        waiting: list[tuple[RunRecord, Path | None]] = [
            run for id, run in runs.items() if not latest or id != latest.id
        ]
        waiting += [(latest, None)] if latest else []
        listed = 0
        while waiting and listed < HIGH_SCORES:
            waiting.sort(key=lambda each: (each[0].score, -each[0].saved.timestamp()))
            record, path = waiting.pop()
            if record.assisted or not record.score or not record.is_over:
                continue
            if path is None:
                listed += 1
                yield record
            elif run := self._replay(path):
                waiting.append((replace(run.record, saved=record.saved), None))

    def _replay(self, path: Path) -> Run | None:
        try:
            return replay(self._records[path])
        except BadInput as error:
            self._refuse(path, error)
        return None

    def _refuse(self, path: Path, error: BadInput) -> None:
        self.notices.append(phrase("arcade.refused", file=path.name, cause=str(error)))
