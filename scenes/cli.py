"""The `sobremesa` command. Only the commands that open a window import pygame."""

import io
import json
import logging
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from game.core.errors import BadInput, quoted
from game.core.files import start_logging
from game.core.options import read_options
from game.core.phrases import Translator
from game.core.rules import Budget
from game.modes.daily.deal import deal_of, today
from game.records.record import Result
from game.records.setup import GameSetup, fresh_seed, read_players
from game.registry import GAMES, RACES
from scenes.arguments import preset_names, print_line, read_arguments

if TYPE_CHECKING:
    from game.household.household import Household


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    start_logging()
    try:
        args = read_arguments(sys.argv[1:] if argv is None else argv)
        commands = {
            "arena": _arena,
            "advise": _advise,
            "play": _play,
            "arcade": _arcade,
            "daily": _daily,
            "replay": _replay,
            "records": _records,
            "import": _import,
        }
        commands.get(args.command, _menu)(args)
    except BadInput as error:
        _complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        pass  # Whoever was reading has had enough.
    finally:
        _drop_unwritable_output()
    return 0


def _drop_unwritable_output() -> None:
    """Discard what a standard stream won't take, or Python would try it again as it exits, and report an error."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _complain(message: str) -> None:
    line = " ".join(message.splitlines())
    if sys.stderr is None:  # A program that was opened from Windows' Start menu has none.
        logging.getLogger(__name__).error("%s", line)
        return
    with suppress(OSError):
        print("sobremesa:", line, file=sys.stderr)


def _setup(args: Namespace) -> GameSetup:
    race = RACES.get(args.game)
    game = race if race and args.preset == race.preset else GAMES[args.game]
    players = read_players(args.seats)
    if len(players) not in (counts := game.seat_counts):
        wanted = counts[0] if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
        raise BadInput(f"{args.preset if game is race else game.name} takes {wanted} seats, not {len(players)}")
    if args.preset not in game.presets:
        raise BadInput(f"there is no preset {quoted(args.preset)} in this game; it has {preset_names(game.name)}")
    options = read_options(game.options, {**game.presets[args.preset], **dict(args.option)})
    seed = fresh_seed() if args.seed is None else args.seed
    clock = getattr(args, "clock", "none")
    setup = GameSetup.of(game.name, players, options, seed=seed, think_ms=args.think_ms, clock=clock)
    if args.piles and game is not race:
        raise BadInput(f"--piles is only for a race: {', '.join(f'--preset {r.preset}' for r in RACES.values())}")
    if args.piles and len(args.piles) != len(players):
        raise BadInput(f"--piles needs a number for each of the {len(players)} seats, not {len(args.piles)}")
    if game is race:
        setup = setup.as_race(args.piles)
        setup.check_race()
    return setup


def _arena(args: Namespace) -> None:
    from tqdm import tqdm

    from game.bots.arena import ArenaSetup, results
    from game.bots.standings import as_text, standings

    setup = _setup(args)
    if setup.people:
        raise BadInput("the arena is for bots, so no seat can be human or a phone; use `sobremesa play`")
    piles = setup.race.piles if setup.race else ()
    arena = ArenaSetup(setup.game, read_players(args.seats), setup.options, setup.seed, args.think_ms, piles)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    is_watched = sys.stderr is not None and sys.stderr.isatty()
    with (
        closing(results(arena, args.games, args.jobs)) as played,
        tqdm(played, total=args.games, unit="game", disable=not is_watched, leave=False) as progress,
    ):
        report = standings(arena, progress)
    print_line(json.dumps(report) if args.json else as_text(report))


def _advise(args: Namespace) -> None:
    from game.bots.advise import answers

    is_stdin = args.file is None or str(args.file) == "-"
    if is_stdin and sys.stdin is None:
        raise BadInput("can't read standard input: it is closed")
    try:
        source = sys.stdin.buffer if is_stdin else args.file.open("rb")
        assert isinstance(source, io.BufferedReader)
        for line in answers(source, args.level, args.seed or 0, Budget(args.think_ms / 1000)):
            print_line(line)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"can't read {'standard input' if is_stdin else args.file}: {error.strerror}") from None


def _play(args: Namespace) -> None:
    setup = replace(_setup(args), hands=args.hands)
    from scenes.app.launch import open_table

    open_table(setup, args.seed is None, args.speed, args.size, args.table, args.phones_host)


def _arcade(args: Namespace) -> None:
    from scenes.app.launch import open_arcade

    open_arcade(args.game, args.seed, args.speed, args.size)


def _daily(args: Namespace) -> None:
    day = args.date or today()
    if not args.json:
        from scenes.app.launch import open_daily

        open_daily(args.game, day, args.speed, args.size)
        return
    from game.modes.daily.marks import WORK, Marks, marks_of

    deal = deal_of(args.game, day)
    setup = deal.setup
    report = {"game": setup.game, "date": day.isoformat(), "seed": setup.seed, "options": setup.options}
    report["seats"] = [seat.player for seat in setup.seats]
    report["characters"] = [seat.character for seat in setup.seats]
    with _household() as household:
        marks = marks_of(Marks(household).work_out(deal))
    print_line(json.dumps(report | {"rounds": WORK.rounds, "marks": marks}))


def _replay(args: Namespace) -> None:
    from game.records.narration import transcript
    from game.records.save_format import read_record
    from game.records.timeline import Timeline

    try:
        record = read_record(args.file)
        record = replace(record, result=Result.of(Timeline(record).outcome))
    except BadInput as error:
        raise BadInput(f"{quoted(str(args.file), 400)}: {error}") from None
    if args.text:
        print_line("\n".join(transcript(record)))
    else:
        from scenes.app.launch import open_viewer

        open_viewer(record)


def _records(args: Namespace) -> None:
    from game.household.report import as_fields, as_lines

    with _household(counts_games=True) as household:
        text = json.dumps(as_fields(household)) if args.json else "\n".join(as_lines(household))
    print_line(text)


def _import(args: Namespace) -> None:
    from game.household.importing import Import

    with _household(counts_games=True) as household:
        job = Import(household, args.folder)
        for _ in job.steps():
            pass
    print_line(Translator()(job.summary))


@contextmanager
def _household(counts_games: bool = False) -> Iterator["Household"]:
    """Open the player's folder, and afterwards put its notices on standard error, unless a mistake is to go there."""
    from game.household.household import Household

    with closing(Household()) as household:
        if counts_games and household.database.is_newer:
            raise BadInput(f"{household.database.path} is from a newer Sobremesa, and is left as it is")
        if counts_games:
            household.finish_jobs()
        yield household
    for notice in household.notices:
        _complain(Translator()(notice))


def _menu(args: Namespace) -> None:
    from scenes.app.launch import open_menu

    open_menu()
