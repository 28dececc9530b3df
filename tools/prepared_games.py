"""Games made without a table, for pictures, tests and benchmarks: prepared deals, and records played by bots."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from game.core.cards import shuffled
from game.core.options import changed
from game.malilla import rules as malilla
from game.malilla.tricks import PACK
from game.records.record import Record, Result
from game.records.save_format import as_json
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from game.registry import GAMES, advise
from game.spite import rules as spite
from game.spite.options import Options


def prepared(state: spite.State | malilla.State, players: Iterable[str], **fields: Any) -> GameSetup:
    """Return the set-up of a game that starts from that state."""
    start: dict[str, Any]
    if isinstance(state, malilla.State):
        game = "malilla"
        start = {name: getattr(state, name) for name in ("hands", "dealer", "turned", "score", "plays")}
    else:
        game = "spite"
        start = {name: getattr(state, name) for name in ("turn", "centre", "stock", "set_aside", "score")}
        start["seats"] = [
            {"hand": p.hand, "payoff": p.face_down + p.face_up, "face_up": len(p.face_up), "side": p.side}
            for p in state.players
        ]
    options = changed(GAMES[game].options, state.options._asdict())
    return GameSetup.of(game, players, options, seed=state.seed, start=start, **fields)


def reseated(setup: GameSetup, players: Sequence[str] = (), names: Sequence[str] = ()) -> GameSetup:
    """Return a set-up with other players, or other names."""
    players = players or [seat.player for seat in setup.seats]
    seats = GameSetup.of(setup.game, players, names=names or [seat.name for seat in setup.seats]).seats
    return replace(
        setup,
        seats=tuple(
            replace(new, command=new.command or old.command, strength=old.strength * (new.player == old.player))
            for old, new in zip(setup.seats, seats, strict=True)
        ),
    )


def crowded_table() -> GameSetup:
    """Return six players with twelve-card side stacks, and a few longer still."""
    options = Options(payoff=5, jokers=True, cutthroat=True)
    pack = list(shuffled(options.pack(6), 3))

    def take(count: int) -> tuple[str, ...]:
        return tuple(pack.pop() for _ in range(count))

    def pick(ranks: str) -> tuple[str, ...]:
        return tuple(
            pack.pop(next(i for i, card in enumerate(pack) if card[0] == rank and card != "JK")) for rank in ranks
        )

    centre = tuple(map(pick, ("A2K", "", "A234567", "K", "A2", "", "A234")))
    lengths = ((12, 7, 2, 15), (12, 12, 12, 12), (12, 3, 6, 12), (12, 12, 1, 0), (9, 12, 12, 12), (12, 26, 12, 4))
    players = tuple(spite.Holdings(take(5), take(2), take(1), tuple(map(take, side))) for side in lengths)
    state = spite.State(options, 1, 1, 1, 0, players, tuple(pack), (), centre, 0, (0,) * 6)
    return prepared(state, ("human", *["medium"] * 5))


def sweeping_win() -> GameSetup:
    """Return a deal in which the person holds every trump, so that a capote and a zapato are certain."""
    start = {"hands": [PACK[i : i + 10] for i in range(0, 40, 10)], "dealer": 0, "turned": PACK[0]}
    return GameSetup.of("malilla", ("human", *["medium"] * 3), seed=1, start=start)


def played(setup: GameSetup, moves: int | None = None, level: str = "medium", for_all: bool = True) -> Record:
    """Play a game to its end, or for so many moves. The level plays every seat, or else only the people's."""
    timeline = Timeline(Record(setup))
    rng = Random(setup.seed)
    while (seat := timeline.turn(now := len(timeline))) is not None and now != moves:
        player = level if for_all or seat in setup.people else setup.seats[seat].player
        timeline.make(advise(setup.rules, player, timeline.view(now, seat), rng).move)
    return Record(setup, tuple(timeline.moves), result=Result.of(timeline.outcome))


def store(folder: Path, records: Iterable[Record]) -> list[Path]:
    """Write each record to a file in that folder."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for record in records:
        paths.append(folder / f"{record.id}.json")
        paths[-1].write_text(as_json(record), encoding="utf-8")
    return paths
