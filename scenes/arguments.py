"""The command line's grammar, and how it writes to standard output."""

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NoReturn

from game.core.errors import BadInput, quoted
from game.core.racing import PILE_SIZES
from game.modes.arcade.rules import has_arcade
from game.modes.daily.deal import has_daily
from game.records.settings import SMALLEST_WINDOW, SPEEDS
from game.records.setup import CLOCKS, DEAL_NUMBERS, HANDS, PACES
from game.registry import GAMES, LEVELS, RACES

LARGEST_SIDE = 8192


def print_line(text: str) -> None:
    """Write a line to standard output, whatever its encoding. Raises `BadInput` if it is full or closed.

    If it is a pipe that nobody reads any more, this raises `BrokenPipeError`, on every system.
    """
    if sys.stdout is None:
        raise BadInput("can't write to standard output: it is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        print(text, flush=True)
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
        raise BadInput(f"can't write to standard output: {error.strerror}") from None


class _Parser(argparse.ArgumentParser):
    def print_help(self, file: object = None) -> None:
        print_line(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        raise BadInput(message)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # Slow to import, and rarely wanted.

        print_line(f"sobremesa {version('sobremesa')}")
        parser.exit()


def _word(text: str) -> str:
    return text.strip().lower()


def _whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[+-]?[0-9]{1,20}", text.strip()) or not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"must be a whole number from {lowest} to {highest}, not {quoted(text)}")
        return int(text)

    return read


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"([0-9]{1,5})\s*[x×]\s*([0-9]{1,5})", _word(text))):
        raise argparse.ArgumentTypeError(f"must be WIDTHxHEIGHT, as in 1280x720, not {quoted(text)}")
    width = int(sides[1])
    height = int(sides[2])
    if width < SMALLEST_WINDOW[0] or height < SMALLEST_WINDOW[1] or max(width, height) > LARGEST_SIDE:
        sizes = f"{SMALLEST_WINDOW[0]}x{SMALLEST_WINDOW[1]} to {LARGEST_SIDE}x{LARGEST_SIDE}"
        raise argparse.ArgumentTypeError(f"must be from {sizes}, not {quoted(text)}")
    return width, height


def _date(text: str) -> date:
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip()):
        with suppress(ValueError):
            return date.fromisoformat(text.strip())
    raise argparse.ArgumentTypeError(f"must be a date as YYYY-MM-DD, such as 2027-01-06, not {quoted(text)}")


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"must be NAME=VALUE, not {quoted(text)}")
    return name, value


def _piles(text: str) -> tuple[int, ...]:
    return tuple(map(_whole_number(PILE_SIZES[0], PILE_SIZES[-1]), text.split(",")))


def preset_names(game: str) -> str:
    """List what `--preset` takes for a game."""
    return ", ".join([*GAMES[game].presets, *(RACES[game].presets if game in RACES else ())])


def read_arguments(argv: Sequence[str]) -> argparse.Namespace:
    if argv and argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version"):
        commands = "play, arcade, daily, replay, records, import, arena or advise"
        raise BadInput(f"{quoted(argv[0])} can't come first: begin with a command ({commands})")
    return _parser().parse_args(argv)


def _parser() -> argparse.ArgumentParser:
    main = _Parser(
        prog="sobremesa",
        description="Spite & Malice and Malilla. With no command, opens the menu.",
        allow_abbrev=False,
    )
    main.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = main.add_subparsers(dest="command", metavar="COMMAND")

    seed = _whole_number(DEAL_NUMBERS[0], DEAL_NUMBERS[-1])

    def command(name: str, does: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        sub.add_argument("--seed", type=seed, metavar="N", help="the same seed gives the same result")
        sub.add_argument(
            "--think-ms",
            type=_whole_number(0, 3_600_000),
            default=PACES["steady"].think_ms,
            metavar="T",
            help="how long expert may think about a move (default: %(default)s)",
        )
        return sub

    def add_line_up(sub: argparse.ArgumentParser, seats: str) -> None:
        sub.add_argument("game", type=_word, choices=GAMES, metavar="GAME", help=" or ".join(GAMES))
        sub.add_argument("--seats", required=True, metavar="A,B,...", help=f"in order of play; each is {seats}")
        presets = "; ".join(f"{game}: {preset_names(game)}" for game in GAMES)
        sub.add_argument("--preset", type=_word, default="standard", metavar="NAME", help=presets)
        about = "in a race, the size of each seat's pay-off pile, as a handicap"
        sub.add_argument("--piles", type=_piles, default=(), metavar="N,N,...", help=about)
        options = "; ".join(f"{g.name}: {', '.join(option.name for option in g.options)}" for g in GAMES.values())
        sub.add_argument(
            "--option", type=_option, action="append", default=[], metavar="NAME=VALUE", help=f"repeatable. {options}"
        )

    bots = f"{', '.join(LEVELS)} or cmd:COMMAND"
    play = command("play", "go straight to a table")
    add_line_up(play, f"human, phone, {bots}")
    play.add_argument("--clock", type=_word, choices=CLOCKS, default="none", help="a time limit for every seat")
    play.add_argument("--hands", type=_word, choices=HANDS, default=HANDS[0], help="at a screen that people share")
    play.add_argument("--phones-host", type=str.strip, metavar="ADDRESS", help="this machine's address for phones")
    play.add_argument("--table", type=Path, metavar="FILE.tmx", help="a table of your own, made in Tiled")

    about = "go straight into an arcade run, or continue the unfinished one"
    arcade = commands.add_parser("arcade", help=about, description=about, allow_abbrev=False)
    games = list(filter(has_arcade, GAMES))
    arcade.add_argument("game", type=_word, choices=games, metavar="GAME", help=" or ".join(games))
    arcade.add_argument("--seed", type=seed, metavar="N", help="the same seed gives the same cards and treats")

    about = "open the day's deal"
    daily = commands.add_parser("daily", help=about, description=about, allow_abbrev=False)
    games = list(filter(has_daily, GAMES))
    daily.add_argument("game", type=_word, choices=games, metavar="GAME", help=" or ".join(games))
    daily.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="another day's deal (default: today's)")
    daily.add_argument("--json", action="store_true", help="print the deal and its marks, with no window")
    for window in (play, arcade, daily):
        window.add_argument("--speed", type=_word, choices=SPEEDS, help="the pace of animations and bots")
        window.add_argument("--size", type=_size, metavar="WxH", help="the window's size")

    arena = command("arena", "play bots against each other, with no window")
    add_line_up(arena, bots)
    arena.add_argument("--games", type=_whole_number(1, 10**9), required=True, metavar="N", help="how many to play")
    arena.add_argument("--jobs", type=_whole_number(1, 60), default=1, metavar="N", help="processes to play them in")
    arena.add_argument("--json", action="store_true", help="print one JSON object")

    advise = command("advise", "answer positions, one JSON line each, with no window")
    advise.add_argument("file", nargs="?", type=Path, metavar="FILE", help="standard input if left out")
    advise.add_argument("--level", type=_word, choices=LEVELS, required=True, help="the bot that answers")

    about = "open a saved game in the viewer"
    replay = commands.add_parser("replay", help=about, description=about, allow_abbrev=False)
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--text", action="store_true", help="check it and print its moves, with no window")

    about = "print each person's records, with no window"
    records = commands.add_parser("records", help=about, description=about, allow_abbrev=False)
    records.add_argument("--json", action="store_true", help="print one JSON object")

    about = "add another player's folder to this one, with no window"
    importing = commands.add_parser("import", help=about, description=about, allow_abbrev=False)
    importing.add_argument("folder", type=Path, metavar="FOLDER", help="from any release; it is only read")
    return main
