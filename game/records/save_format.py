"""Writes a record as JSON, and reads any version of that back. docs/stored_data.md describes the format."""

import json
import re
import stat
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec

from game.core.decoding import between, check_length, check_number, convert, entries, read_json
from game.core.errors import BadInput, cause, quoted
from game.core.letters import cut
from game.core.options import read_options
from game.core.phrases import phrase
from game.core.rules import Move
from game.records.record import Record, Result
from game.records.setup import COMMAND_PREFIX, DEAL_NUMBERS, LONGEST_NAME, GameSetup
from game.registry import LEVELS, RACES, find_game

VERSION = 3
MAX_BYTES = 10_000_000
MAX_MOVES = 400_000


class TooNew(BadInput):
    """A later release wrote the file."""

    def __init__(self, version: int, latest: int) -> None:
        message = f"it is from a newer Sobremesa: its version is {version}, and this one reads up to {latest}"
        super().__init__(message, phrase("fault.newer"))


class Unreadable(BadInput):
    """The system won't give the file's contents."""


class _Version(msgspec.Struct):
    version: Annotated[int, between(1, 10**9)]


class _Required(msgspec.Struct):
    """The fields that a new game has defaults for, but a file must give, and whether it says that it is assisted."""

    id: str
    started: str
    saved: str
    seed: int
    seats: list[dict[str, Any]]
    moves: Annotated[list[str], entries(0, MAX_MOVES)]
    assisted: bool = False


def as_json(record: Record) -> str:
    """Return the text of a record's file, with a field on each line. Indenting it would be many times slower."""
    fields = msgspec.to_builtins(record)
    setup = fields.pop("setup")
    for seat in setup["seats"]:
        del seat["command"]
        if not seat["strength"]:
            del seat["strength"]
    if not record.setup.race:
        del setup["race"]
    if not record.out_of_time:
        del fields["out_of_time"]
    moves = fields.pop("moves")
    fields = {"version": VERSION, **setup, "assisted": record.assisted, **fields, "moves": moves}
    return "{\n" + ",\n".join(f'"{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in fields.items()) + "\n}\n"


def as_bytes(record: Record) -> bytes:
    """Return a record as the household's database holds it, which is as its file would."""
    return as_json(record).encode(errors="backslashreplace")


def from_bytes(document: bytes) -> Record:
    """Read what `as_bytes` returned, in this release or an earlier one, or raise `BadInput`."""
    summary, moves = summary_of(json.loads(document))
    return replace(summary, moves=tuple(moves))


def read_record(path: Path) -> Record:
    """Read a file, or raise `BadInput`. Whether its moves are legal is for a `Timeline` to say."""
    summary, moves = read_summary(path)
    return replace(summary, moves=tuple(map(tidy_move, moves)))


def read_summary(path: Path) -> tuple[Record, list[str]]:
    """Read a file into a record without moves, and the moves as they are written."""
    return summary_of(read_fields(path))


def read_fields(path: Path, max_bytes: int = MAX_BYTES) -> dict[str, Any]:
    """Read a file's fields, whatever they hold. Raises `Unreadable` if the fault is not in its contents."""
    try:
        about = path.stat()
        if not stat.S_ISREG(about.st_mode):
            raise Unreadable("it is not a file", phrase("fault.system"))
        with path.open("rb") as file:
            return read_json(file.read(min(about.st_size + 4096, max_bytes + 1)), max_bytes)
    except OSError as error:
        raise Unreadable(f"it can't be read: {error.strerror}", cause(error)) from None


def summary_of(data: dict[str, Any]) -> tuple[Record, list[str]]:
    """Return the record without moves that a file's fields describe, and the moves as they are written."""
    if (version := convert(data, _Version).version) > VERSION:
        raise TooNew(version, VERSION)
    if version == 1:
        data = _upgrade_version_1(data)
    required = convert(data, _Required)
    times = {"started": _read_time(required.started), "saved": _read_time(required.saved)}
    record = convert(data | times | {"setup": _read_setup(data, required.seats), "moves": ()}, Record)
    if required.assisted and not record.assisted:
        record = _with_help_named(record)
    return _checked(replace(record, may_be_left=True) if version < 3 else record), required.moves


def _with_help_named(record: Record) -> Record:
    """Say why a game is assisted, which versions 1 and 2 don't. Unless a bot stood in, all its people took help."""
    has_stand_in = any(substitute != "clock" for substitute in record.made_by.values())
    if not record.setup.people or (has_stand_in and not record.setup.seats_of("phone")):
        return replace(record, bot_failed=True)
    return replace(record, helped=tuple(record.setup.people))


def _upgrade_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 lacks some fields, whose defaults are right for it, and it ignored some that were empty or unused."""
    ignored = {"start", "career_table", "cuts", "made_by", "used_ms", "played_ms", "resigned"}
    ignored |= {key for key in ("result", "left_ms") if not data.get(key)}
    if data.get("clock", "none") == "none":
        ignored.add("left_ms")
    return {key: value for key, value in data.items() if key not in ignored}


def _read_setup(data: dict[str, Any], seats: list[dict[str, Any]]) -> GameSetup:
    rules = find_game(data.get("game"))
    if data.get("race") is not None:
        if rules.name not in RACES:
            raise BadInput(f"{rules.name} can't be played as a race")
        rules = RACES[rules.name]
    check_length("seats", len(seats), rules.seat_counts[0], rules.seat_counts[-1])
    for stored in seats:
        stored.pop("command", None)  # A file may never name one.
        if str(stored.get("player")).startswith(COMMAND_PREFIX):
            stored["player"] = "outside"
    setup = convert(data | {"seats": seats}, GameSetup)
    if setup.race:
        check_length("race.piles", len(setup.race.piles), len(seats), len(seats))
        check_length("race.wins", len(setup.race.wins), len(seats), len(seats))
        setup.check_race()
    check_number("seed", setup.seed, DEAL_NUMBERS[0], DEAL_NUMBERS[-1])
    for seat in (seat for seat in setup.seats if seat.strength):
        if seat.player not in LEVELS or not rules.dial:
            raise BadInput(f"a seat whose player is {seat.player} can't have a strength")
        check_number("strength", seat.strength, min(rules.dial.margins), rules.dial.expert)
    checked = tuple(replace(seat, name=cut(seat.name.strip(), LONGEST_NAME)) for seat in setup.seats)
    return replace(setup, seats=checked, options=read_options(rules.options, setup.options))


def _checked(record: Record) -> Record:
    """Check the fields that depend on the game and its number of seats."""
    seats = len(record.setup.seats)
    for name, per_seat in (("left_ms", record.left_ms), ("used_ms", record.used_ms)):
        check_length(name, len(per_seat) or seats, seats, seats)
    for seat in record.helped:
        check_number("each of helped", seat, 0, seats - 1)
    check_number("resigned", record.resigned or 0, 0, seats - 1)
    if record.out_of_time and (record.resigned is None or record.setup.clock != "sudden"):
        raise BadInput("out_of_time needs the sudden clock, and a seat in resigned")
    if (result := record.result) is None:
        return record
    check_length("result.score", len(result.score), 2, seats)
    for seat in result.winners:
        check_number("each of result.winners", seat, 0, seats - 1)
    for honour in set(result.honours).difference(record.setup.rules.honours):
        raise BadInput(f"result.honours has {quoted(honour)}, which is no honour of this game")
    winners = tuple(sorted(set(result.winners)))
    return replace(record, result=Result(winners, result.score, tuple(dict.fromkeys(result.honours))))


def _read_time(text: str) -> datetime | str:
    """Take any ISO 8601 time, as UTC unless it says otherwise. Other text is left for `convert` to refuse."""
    with suppress(ValueError):
        time = datetime.fromisoformat(text.upper())
        return time if time.tzinfo else time.replace(tzinfo=UTC)
    return text


def tidy_move(text: str) -> Move:
    """Return a move as a program would write it. Cards are its only capitals, and only words of two letters."""
    words = [word.split(":") for word in re.sub(r"\s*:\s*", ":", text[:100]).lower().split()]
    return " ".join(":".join(part.upper() if len(part) == 2 else part for part in word) for word in words)
