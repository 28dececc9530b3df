"""The `sobremesa` command. Only the commands that open a window import pygame."""

import io
import json
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from game.core.errors import BadInput, quoted
from game.core.options import read_options
from game.core.rules import Budget
from game.records.setup import PACES, GameSetup, fresh_seed, read_players
from game.registry import GAMES, check_seat_count
from scenes.arguments import read_arguments


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = read_arguments(sys.argv[1:] if argv is None else argv)
        {"arena": _arena, "advise": _advise, "play": _play, "replay": _replay, None: _menu}[args.command](args)
    except BadInput as error:
        print("sobremesa:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Whoever was reading has had enough. Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _setup(args: Namespace) -> GameSetup:
    game, players = GAMES[args.game], read_players(args.seats)
    check_seat_count(game, len(players))
    if args.preset not in game.presets:
        raise BadInput(f"there is no preset {quoted(args.preset)} in this game; it has {', '.join(game.presets)}")
    options = read_options(game.options, {**game.presets[args.preset], **dict(args.option)})
    seed = fresh_seed() if args.seed is None else args.seed
    return GameSetup(game, players, options, seed, PACES["steady"]._replace(think_ms=args.think_ms))


def _arena(args: Namespace) -> None:
    from tqdm import tqdm

    from game.bots.arena import ArenaSetup, results
    from game.bots.standings import as_text, standings

    setup = _setup(args)
    if setup.people:
        raise BadInput("the arena is for bots, so no seat can be human or a phone; use `sobremesa play`")
    arena = ArenaSetup(setup.game.name, setup.players, setup.options, setup.seed, args.think_ms)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with (
        closing(results(arena, args.games, args.jobs)) as played,
        tqdm(played, total=args.games, unit="game", disable=None, leave=False) as progress,
    ):
        report = standings(arena, progress)
    _print_whatever_the_encoding(json.dumps(report) if args.json else as_text(report))


def _advise(args: Namespace) -> None:
    from game.bots.advise import answers

    try:
        source = sys.stdin.buffer if args.file is None or str(args.file) == "-" else args.file.open("rb")
    except OSError as error:
        raise BadInput(f"can't read {args.file}: {error.strerror}") from None
    assert isinstance(source, io.BufferedReader)
    for line in answers(source, args.level, args.seed or 0, Budget(args.think_ms / 1000)):
        print(line, flush=True)


def _play(args: Namespace) -> None:
    setup = replace(_setup(args), clock=args.clock, hands=args.hands)
    from scenes.app.launch import open_table

    open_table(setup, args.speed, args.size, args.table, args.phones_host)


def _replay(args: Namespace) -> None:
    from game.records.narration import transcript
    from game.records.save_store import SaveStore

    try:
        record = SaveStore().open(args.file)
    except BadInput as error:
        raise BadInput(f"{quoted(str(args.file), 400)}: {error}") from None
    if args.text:
        _print_whatever_the_encoding("\n".join(transcript(record)))
    else:
        from scenes.app.launch import open_viewer

        open_viewer(record)


def _print_whatever_the_encoding(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    print(text, flush=True)


def _menu(args: Namespace) -> None:
    from scenes.app.launch import open_menu

    open_menu()
