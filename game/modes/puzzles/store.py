"""Keeps one person's puzzle progress in one game, and a copy of each game in which a mistake awaits them."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

import msgspec
from msgspec import structs

from game.core.decoding import convert, read_json
from game.core.errors import BadInput
from game.core.files import home, write_atomically
from game.core.phrases import LANGUAGES, Phrase, Translator, phrase
from game.modes.puzzles.progress import MOST_TRIES, Mistake, Progress, Try
from game.modes.review.client import Appraisal
from game.modes.review.decisions import DecisionReader
from game.modes.review.report import Finding
from game.records.autosaver import Autosaver, InUse
from game.records.record import Record
from game.records.save_format import as_json, one_field_a_line, read_record, tidy_move
from game.records.timeline import Timeline

MAX_BYTES = 20_000_000


def _as_text(progress: Progress) -> str:
    return one_field_a_line(msgspec.to_builtins(progress))


class PuzzleStore:
    """Holds the file against other copies of the program until it is closed. Saving never waits for the disk."""

    def __init__(self, game: str, profile: str) -> None:
        self._folder = home() / "puzzles"
        self._name = f"{game}-{profile}"
        self._notices: list[Phrase] = []
        self._has_told_of_saving = False
        path = self._folder / f"{self._name}.json"
        self._autosaver: Autosaver | None = None
        try:
            self._autosaver = Autosaver(path, _as_text)
        except InUse:
            self._notices.append(phrase("puzzles.in_use"))
        self.progress = self._read(path)

    def take_notices(self) -> list[Phrase]:
        """Return what the player has yet to be told."""
        if self._autosaver and self._autosaver.failure and not self._has_told_of_saving:
            self._has_told_of_saving = True
            self._notices.append(phrase("puzzles.unsaved", cause=self._autosaver.failure))
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        """Finish saving, and delete the copies of games whose mistakes have all been put right."""
        if not self._autosaver:
            return
        games = {mistake.game for mistake in self.progress.mistakes} if self._autosaver.flush() else set()
        for game in games.difference(mistake.game for mistake in self.progress.waiting):
            with suppress(OSError):
                self._copy_of(game).unlink()
        self._autosaver.close()

    def record_try(self, index: int, tried: Try) -> None:
        """Keep a try as the one with that index, in place of any that has it."""
        self._change(tries=(*self.progress.tries[:index], tried)[-MOST_TRIES:])

    def add_mistakes(self, record: Record, findings: Iterable[Finding], today: date) -> None:
        """Keep the mistakes of a review, unless an earlier review of the game has."""
        game = hashlib.sha256(record.id.encode(errors="replace")).hexdigest()[:16]
        known = {mistake.at for mistake in self.progress.mistakes if mistake.game == game}
        new = [
            Mistake(game, each.at, today, found.better, found.why) for each, found in findings if each.at not in known
        ]
        if not new or not self._autosaver:
            return
        path = self._copy_of(game)
        try:
            write_atomically(path, as_json(record), path.with_suffix(f".{os.getpid()}.tmp"))
        except OSError as error:
            self._notices.append(phrase("puzzles.unsaved", cause=error.strerror or str(error)))
        else:
            self._change(mistakes=(*self.progress.mistakes, *new))

    def open_mistake(self, mistake: Mistake) -> tuple[Record, Finding] | None:
        """Return a mistake's game and finding. One that can't be opened is named in a notice, and put off."""
        path = self._copy_of(mistake.game)
        try:
            record = read_record(path)
            return record, _finding(record, mistake)
        except BadInput as error:
            self._notices.append(phrase("puzzles.mistake_unread", file=path.name, cause=str(error)))
            self.record_retry(mistake, False, date.today())
            return None

    def record_retry(self, mistake: Mistake, is_right: bool, today: date) -> None:
        """Put a mistake off for longer, or for good if it has been put right. Only its first answer counts."""
        after = structs.replace(mistake, seen=today, misses=mistake.misses + 1)
        if is_right:
            after = Mistake(mistake.game, mistake.at, today, misses=mistake.misses)
        self._change(mistakes=tuple(after if each == mistake else each for each in self.progress.mistakes))

    def _copy_of(self, game: str) -> Path:
        return self._folder / self._name / f"{game}.json"

    def _change(self, **changes: object) -> None:
        self.progress = structs.replace(self.progress, **changes)
        if self._autosaver:
            self._autosaver.save(self.progress)

    def _read(self, path: Path) -> Progress:
        try:
            with path.open("rb") as file:
                data = read_json(file.read(MAX_BYTES + 1), MAX_BYTES)
            if convert(data.get("version"), int, "version") <= 1:
                return convert(data, Progress)
            self._leave_alone(path, "it is from a newer Sobremesa")
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._leave_alone(path, error.strerror or str(error))
        except BadInput as error:
            self._set_aside(path, str(error))
        return Progress()

    def _leave_alone(self, path: Path, cause: str) -> None:
        self._notices.append(phrase("puzzles.unread", file=path.name, cause=cause))
        if self._autosaver:
            self._autosaver.close()
        self._autosaver = None

    def _set_aside(self, path: Path, cause: str) -> None:
        number = 1
        while (aside := path.with_suffix(f".damaged-{number}")).exists():
            number += 1
        try:
            path.replace(aside)
        except OSError:
            self._leave_alone(path, cause)
        else:
            self._notices.append(phrase("puzzles.damaged", file=aside.name, cause=cause))


def _finding(record: Record, mistake: Mistake) -> Finding:
    """Find a mistake's decision again, and check Expert's line and reasons. Raises `BadInput` if they don't fit."""
    better = tuple(map(tidy_move, mistake.moves))
    before = record.moves[: mistake.at]
    seat = Timeline(record).turn(len(before))
    Timeline(replace(record, moves=before + better, resigned=None))
    reader = DecisionReader(record, seat or 0)
    reader.advance(len(record.moves))
    decision = next((each for each in reader.decisions if each.at == mistake.at), None)
    if decision is None:
        raise BadInput(f"it has no decision after move {mistake.at}")
    return Finding(decision, Appraisal(0, 0, better, tuple(filter(_can_be_said, mistake.why))))


def _can_be_said(reason: Phrase) -> bool:
    """Say whether this release still has the words for a stored reason."""
    with suppress(LookupError, TypeError, ValueError):
        return all(Translator(language)(reason) for language in LANGUAGES)
    return False
