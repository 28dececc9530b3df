"""A record as JSON, and back. The format is described in docs/saves.md."""

import json
import re
import stat
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from game.core.errors import BadInput
from game.core.fields import Fields, read_json
from game.core.options import read_options
from game.core.rules import Move
from game.live.clocks import CLOCKS
from game.records.record import Record, Result
from game.records.setup import DEAL_NUMBERS, HANDS, LONGEST_NAME, OUTSIDE, PEOPLE, GameSetup, Pace
from game.registry import GAMES, LEVELS

VERSION = 1
MAX_BYTES = 10_000_000
MAX_MOVES = 400_000

_OUTSIDE = "outside"
"""Stands for an outside bot, whose command is never kept."""
_PLAYERS = (*PEOPLE, *LEVELS, _OUTSIDE)
_LONGEST_MS = 10**10


class TooNew(BadInput):
    """A later release wrote it."""


def as_json(record: Record) -> str:
    setup = record.setup
    seats = [
        {"player": _OUTSIDE if player.startswith(OUTSIDE) else player, "name": setup.name(seat)}
        for seat, player in enumerate(setup.players)
    ]
    fields = {
        "version": VERSION,
        "id": record.id,
        "started": record.started.isoformat(timespec="milliseconds"),
        "saved": record.saved.isoformat(timespec="milliseconds"),
        "game": setup.game.name,
        "options": dict(setup.options),
        "seed": setup.seed,
        "seats": seats,
        "hands": setup.hands,
        "delay_ms": round(1000 * setup.pace.delay),
        "think_ms": setup.pace.think_ms,
        "clock": setup.clock,
        "left_ms": [round(1000 * left) for left in record.clocks],
        "assisted": record.is_assisted,
        "result": record.result and record.result._asdict(),
        "moves": record.moves,
    }
    # A field a line. Asking `json` to indent would make it many times slower.
    return "{\n" + ",\n".join(f'"{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in fields.items()) + "\n}\n"


def read_record(path: Path) -> Record:
    """Whether its moves are legal is for a `Timeline` to say."""
    stored = _load(path)
    record, _ = _read_heading(stored)
    return replace(record, moves=tuple(map(_read_move, stored.get("moves").items(0, MAX_MOVES))))


def read_heading(path: Path) -> tuple[Record, int]:
    """The record without its moves, and how many of those there are."""
    return _read_heading(_load(path))


def _load(path: Path) -> Fields:
    try:
        about = path.stat()
        if not stat.S_ISREG(about.st_mode):
            raise BadInput("it is not a file")
        with path.open("rb") as file:
            return read_json(file.read(min(about.st_size + 4096, MAX_BYTES + 1)), MAX_BYTES)
    except OSError as error:
        raise BadInput(f"it can't be read: {error.strerror}") from None


def _read_heading(stored: Fields) -> tuple[Record, int]:
    if (version := stored.get("version").number(1, 10**9)) > VERSION:
        raise TooNew(f"it is from a newer Sobremesa: its version is {version}, and this one reads up to {VERSION}")
    setup = _read_setup(stored)
    seats, has_clock = len(setup.players), CLOCKS[setup.clock] is not None
    left = stored.get("left_ms").items(seats, seats) if has_clock and stored.mapping().get("left_ms") else []
    record = Record(
        setup,
        clocks=tuple(ms.number(0, _LONGEST_MS) / 1000 for ms in left),
        is_assisted=stored.get("assisted", False).truth(),
        result=_read_result(stored.get("result"), setup) if stored.mapping().get("result") else None,
        id=stored.get("id").text().strip().lower(),
        started=_read_time(stored.get("started")),
        saved=_read_time(stored.get("saved")),
    )
    return record, stored.get("moves").count(0, MAX_MOVES)


def _read_setup(stored: Fields) -> GameSetup:
    game = GAMES[stored.get("game").word(GAMES)]
    seats = stored.get("seats").items(game.seat_counts[0], game.seat_counts[-1])
    return GameSetup(
        game,
        tuple(_read_player(seat.get("player")) for seat in seats),
        read_options(game.options, stored.get("options", {}).mapping()),
        stored.get("seed").number(DEAL_NUMBERS[0], DEAL_NUMBERS[-1]),
        Pace(stored.get("delay_ms").number(0, 60_000) / 1000, stored.get("think_ms").number(0, 3_600_000)),
        stored.get("clock", "none").word(CLOCKS),
        tuple(seat.get("name", "").text().strip()[:LONGEST_NAME] for seat in seats),
        stored.get("hands", HANDS[0]).word(HANDS),
    )


def _read_player(stored: Fields) -> str:
    is_command = stored.text().strip().lower().startswith(OUTSIDE)
    return OUTSIDE if is_command or (player := stored.word(_PLAYERS)) == _OUTSIDE else player


def _read_result(stored: Fields, setup: GameSetup) -> Result:
    seats, honours = len(setup.players), setup.game.honours
    return Result(
        tuple(sorted({seat.number(0, seats - 1) for seat in stored.get("winners").items(0, seats)})),
        tuple(side.number(-(10**6), 10**6) for side in stored.get("score").items(2, seats)),
        tuple(dict.fromkeys(honour.word(honours) for honour in stored.get("honours", []).items(0, len(honours)))),
    )


def _read_time(stored: Fields) -> datetime:
    try:
        time = datetime.fromisoformat(stored.text().strip().upper())
    except ValueError:
        time = datetime.min
    # Outside these years, some systems can't give the local time.
    if not 1971 <= time.year <= 2999:
        stored.expect("a date and time, such as '2027-01-06T21:30:00+00:00'")
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _read_move(stored: Fields) -> Move:
    """Cards are the notation's only capitals, and its only words of two letters."""
    words = [word.split(":") for word in re.sub(r"\s*:\s*", ":", stored.text()[:100]).lower().split()]
    return " ".join(":".join(part.upper() if len(part) == 2 else part for part in word) for word in words)
