"""A cache of many games' headings, so that listing them opens one file and not thousands. It is safe to delete."""

import json
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from game.core.files import write_atomically
from game.records.record import Record, Result
from game.records.setup import GameSetup, Pace
from game.registry import GAMES

Stamp = tuple[int, int]
"""A file's time and size. A row is used only while its file still has the same."""

_LAYOUT = 1
"""Goes up when the rows change, which makes every older index read as empty."""
_LONGEST = 100_000_000


class Index:
    def __init__(self, path: Path) -> None:
        self._rows: dict[str, list[Any]] = {}
        with suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
            seal, rows = file.readline(99), file.read(min(_LONGEST, path.stat().st_size))
            if seal.decode() == _seal(rows):
                self._rows = json.loads(rows)

    def heading(self, name: str, stamp: Stamp) -> tuple[Record, int] | None:
        """With its number of moves."""
        with suppress(LookupError, TypeError, ValueError):
            when, size, moves, id_, started, saved, is_assisted, result, *sat = self._rows[name]
            if (when, size) == stamp:
                game, players, options, seed, pace, clock, names, hands = sat
                setup = GameSetup(GAMES[game], tuple(players), options, seed, Pace(*pace), clock, tuple(names), hands)
                times = map(datetime.fromisoformat, (started, saved))
                return Record(setup, (), (), is_assisted, result and Result(*map(tuple, result)), id_, *times), moves
        return None


def write_index(path: Path, games: Iterable[tuple[str, Stamp, Record, int]]) -> None:
    rows = json.dumps({name: [*stamp, moves, *_row(heading)] for name, stamp, heading, moves in games})
    with suppress(OSError):
        write_atomically(path, _seal(rows.encode()) + rows, path.with_suffix(f".{os.getpid()}.tmp"))


def _row(heading: Record) -> list[Any]:
    sat = heading.setup
    return [
        *(heading.id, heading.started.isoformat(), heading.saved.isoformat(), heading.is_assisted, heading.result),
        *(sat.game.name, sat.players, sat.options, sat.seed, sat.pace, sat.clock, sat.names, sat.hands),
    ]


def _seal(rows: bytes) -> str:
    return f"{_LAYOUT} {zlib.crc32(rows)}\n"
