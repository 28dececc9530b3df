"""Saved games made without a table, for pictures, tests and benchmarks."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

from game.catalog import advise
from game.record import Record
from game.saves.format import as_json
from game.sitting import Sitting
from game.timeline import Timeline


def played(sitting: Sitting, moves: int | None = None, level: str = "medium") -> Record:
    """To its end, or for so many moves, with one bot in every seat whoever is said to sit there."""
    timeline, dice = Timeline(sitting), Random(sitting.seed)
    while (seat := timeline.turn(now := len(timeline))) is not None and now != moves:
        timeline.make(advise(sitting.game, level, timeline.view(now, seat), dice).move)
    return Record(sitting, tuple(timeline.moves)).ending_in(timeline.outcome)


def store(folder: Path, records: Iterable[Record]) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for record in records:
        paths.append(folder / f"{record.id}.json")
        paths[-1].write_text(as_json(record), encoding="utf-8")
    return paths
