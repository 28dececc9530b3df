"""Games that begin from a prepared state, for pictures and tests of what play rarely reaches."""

from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

from game.core.cards import shuffled
from game.malilla import rules as malilla
from game.malilla.tricks import PACK
from game.malilla.view import Options as MalillaOptions
from game.records.prepared import setup_at
from game.records.record import Record
from game.records.save_format import as_json
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from game.registry import GAMES, advise
from game.spite import rules as spite
from game.spite.options import Options as SpiteOptions


def prepared(name: str, state: Any, players: tuple[str, ...]) -> GameSetup:
    return setup_at(GAMES[name], state, players)


def crowded_table() -> GameSetup:
    """Six players with twelve-card side stacks, and a few longer still."""
    options = SpiteOptions(payoff=5, jokers=True, cutthroat=True)
    pack = list(shuffled(options.pack(6), 3))

    def take(count: int) -> tuple[str, ...]:
        return tuple(pack.pop() for _ in range(count))

    def pick(ranks: str) -> tuple[str, ...]:
        return tuple(
            pack.pop(next(i for i, card in enumerate(pack) if card[0] == rank and card != "JK")) for rank in ranks
        )

    centre = tuple(map(pick, ("A2K", "", "A234567", "K", "A2", "", "A234")))
    lengths = ((12, 7, 2, 15), (12, 12, 12, 12), (12, 3, 6, 12), (12, 12, 1, 0), (9, 12, 12, 12), (12, 26, 12, 4))
    players = tuple(spite.Player(take(5), take(2), take(1), tuple(map(take, side))) for side in lengths)
    state = spite.State(options, 1, 1, 1, 0, players, tuple(pack), (), centre, 0, (0,) * 6)
    return prepared("spite", state, ("human", *["medium"] * 5))


def sweeping_win() -> GameSetup:
    """The person holds every trump, so a capote and a zapato are certain."""
    hands = tuple(PACK[i : i + 10] for i in range(0, 40, 10))
    state = malilla.State(MalillaOptions(), 1, 1, 1, 0, PACK[0], (0, 0), 0, hands)
    return prepared("malilla", state, ("human", *["medium"] * 3))


def played(setup: GameSetup, moves: int | None = None, level: str = "medium") -> Record:
    """To its end, or for so many moves, with one bot in every seat whoever is said to sit there."""
    timeline, rng = Timeline(setup), Random(setup.seed)
    while (seat := timeline.turn(now := len(timeline))) is not None and now != moves:
        timeline.make(advise(setup.game, level, timeline.view(now, seat), rng).move)
    return Record(setup, tuple(timeline.moves)).ending_in(timeline.outcome)


def store(folder: Path, records: Iterable[Record]) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for record in records:
        paths.append(folder / f"{record.id}.json")
        paths[-1].write_text(as_json(record), encoding="utf-8")
    return paths
