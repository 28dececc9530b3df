"""The puzzles that are shipped in `seeds/puzzles/`."""

import codecs
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from game.core.decoding import between, convert, read_json
from game.core.errors import BadInput, cause, quoted
from game.core.files import SEEDS
from game.core.phrases import Phrase, catalogue, phrase
from game.core.puzzles import Solver
from game.records.setup import GameSetup, Seat
from game.records.timeline import deal
from game.registry import GAMES

MAX_BYTES = 20_000_000
MAX_LINE = 20_000
MOST_LOGGED = 100

PuzzleId = Annotated[str, Meta(pattern="^[a-z0-9-]{1,64}$")]
Difficulty = Annotated[int, between(0, 4000)]

_log = logging.getLogger(__name__)


class _Heading(Struct):
    id: PuzzleId
    theme: str
    rating: Difficulty


class Puzzle(NamedTuple):
    """One line of a game's puzzle file."""

    game: str
    id: str
    theme: str
    rating: int
    line_number: int
    data: dict[str, Any]

    def solver(self) -> Solver:
        """Return a new solver. Raises `BadInput` if the position is unsound."""
        make = GAMES[self.game].solver
        assert make
        solver = make(self.data)
        deal(self.setup(solver, Seat("human")))
        return solver

    def setup(self, solver: Solver, person: Seat) -> GameSetup:
        """Return the set-up in which a person plays the solver's seats, and the mode plays the others."""
        seats = (person if seat in solver.seats else Seat("scripted") for seat in range(solver.seat_count))
        return GameSetup(self.game, tuple(seats), dict(solver.options), 0, solver.start, "open")


class Catalogue:
    """Reads a game's puzzles, a line at a time. A damaged line is skipped, with a notice."""

    def __init__(self, game: str, path: Path | None = None) -> None:
        self.game = game
        self._path = path or SEEDS / "puzzles" / f"{game}.jsonl"
        self.puzzles: dict[str, Puzzle] = {}
        self._skipped: list[tuple[int, str]] = []
        """The number and the fault of each line that the player has yet to be told of."""
        self._file_error: BadInput | OSError | None = None
        self.unread = self._read()
        """Each step of this reads one more line, so that the file needn't hold up a frame."""

    def skip(self, puzzle: Puzzle, error: BadInput) -> None:
        """Leave out a puzzle whose position has turned out to be unsound."""
        del self.puzzles[puzzle.id]
        self._skipped.append((puzzle.line_number, str(error)))

    def take_notice(self) -> Phrase | None:
        """Return one notice for all that was skipped since the last. The log gets the causes."""
        error, self._file_error = self._file_error, None
        if error:
            return phrase("puzzles.file_unread", file=self._path.name, cause=cause(error))
        skipped, self._skipped = self._skipped, []
        for number, fault in skipped[:MOST_LOGGED]:
            _log.warning("%s: line %s: %s", self._path.name, number, fault)
        if not skipped:
            return None
        return phrase("puzzles.skipped", file=self._path.name, number=skipped[0][0], count=len(skipped))

    def _read(self) -> Iterator[None]:
        try:
            with self._path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            self._file_error = error
            return
        if len(data) > MAX_BYTES:
            self._file_error = BadInput(f"{self._path} is longer than {MAX_BYTES:,} bytes", phrase("fault.too_large"))
            return
        for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
            try:
                if line.strip():
                    self._add(number, read_json(line, MAX_LINE))
            except BadInput as error:
                self._skipped.append((number, str(error)))
            yield
        if not self.puzzles and not self._skipped:
            self._file_error = BadInput(f"{self._path} is empty", phrase("fault.empty"))

    def _add(self, number: int, data: dict[str, Any]) -> None:
        heading = convert(data, _Heading)
        if heading.id in self.puzzles:
            raise BadInput(f"its id is also that of line {self.puzzles[heading.id].line_number}")
        if f"puzzle_theme.{heading.theme}" not in catalogue("en"):
            raise BadInput(f"there is no theme called {quoted(heading.theme)}")
        self.puzzles[heading.id] = Puzzle(self.game, heading.id, heading.theme, heading.rating, number, data)
