"""Runs benchmarks, and rewrites their sections of docs/measurements.md. The other sections stay as they are.

With no SECTION it runs all but the long ones. Flags after a single SECTION are that benchmark's own.
"""

import argparse
import os
import platform
import re
import shlex
import sys
import textwrap
import time
import tomllib
import traceback
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from itertools import takewhile
from multiprocessing import get_context
from pathlib import Path

from game.core.files import CODE
from tools.benchmarks.harness import Section

PAGE = CODE / "docs" / "measurements.md"

_COMMAND = "python -m tools.measure"
_MARKER = re.compile(r"^<!-- section: (\w+) -->\n", re.MULTILINE)
_INTRODUCTION = f"""# Measurements

`{_COMMAND} [SECTION ...]` writes this page, and needs the `benchmark` extra. With no name it runs every
section but the long ones, and `--list` shows which those are. `python -m tools.benchmarks.SECTION` only prints the
figures, and its `--help` lists the sizes that can be changed.

Intervals are 95%. A shared machine's speed varies by half from hour to hour, so compare a time only with the baseline
beside it."""


def section_names() -> list[str]:
    """Return the benchmarks that have a section. None is imported, since that may set SDL or numpy up."""
    files = sorted((CODE / "tools" / "benchmarks").glob("*.py"))
    return [file.stem for file in files if "\nSECTION = " in file.read_text("utf-8")]


def load_section(name: str) -> Section:
    section: Section = import_module(f"tools.benchmarks.{name}").SECTION
    return section


def _machine() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError):
        named = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text("utf-8"), re.MULTILINE)
        processor = named[1] if named else processor
    return f"{os.cpu_count()} cores of {processor}, {platform.system()}, Python {platform.python_version()}"


def _wrapped(markdown: str) -> str:
    """Fold each paragraph of prose to the width of the other pages."""
    blocks = [block.strip() for block in markdown.strip().split("\n\n")]
    folder = textwrap.TextWrapper(120, break_long_words=False, break_on_hyphens=False)
    return "\n\n".join(block if block.startswith(("|", "- ", "```")) else folder.fill(block) for block in blocks)


def measured(name: str, flags: Sequence[str], skips_long: bool = False) -> str | None:
    """Run a benchmark, and return its section of the page."""
    section = load_section(name)
    if section.is_long and skips_long:
        return None
    args = section.parse(flags, f"{_COMMAND} {name}")
    print(f"## {section.title}\n", flush=True)
    began = time.perf_counter()
    blocks = [section.method.format_map(vars(args))]
    for block in section.measure(args):
        print(block, end="\n\n", flush=True)
        blocks.append(block)
    seconds = time.perf_counter() - began
    took = f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} minutes"
    version = tomllib.loads((CODE / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    blocks.append(f"`{_COMMAND} {shlex.join([name, *flags])}` took {took} with version {version}, on {_machine()}.")
    return _wrapped("\n\n".join([f"## {section.title}", *blocks]))


def read_page(page: Path) -> dict[str, str]:
    """Return the page's sections, by name."""
    _, *parts = _MARKER.split(page.read_text("utf-8") if page.exists() else "")
    return {name: text.strip() for name, text in zip(parts[::2], parts[1::2], strict=True)}


def rewrite(page: Path, name: str, text: str) -> None:
    """Put one section into the page. The sections are kept in the order of their names."""
    texts = read_page(page) | {name: text}
    blocks = [f"<!-- section: {each} -->\n{texts[each]}" for each in sorted(texts)]
    page.write_text("\n\n".join([_INTRODUCTION, *blocks]) + "\n", encoding="utf-8", newline="\n")


def main(arguments: Sequence[str]) -> int:
    names = list(takewhile(lambda word: not word.startswith("-"), arguments))
    parser = argparse.ArgumentParser(_COMMAND, description=__doc__, allow_abbrev=False)
    parser.add_argument("sections", nargs="*", metavar="SECTION")
    parser.add_argument("--list", action="store_true", help="name the sections, and run none")
    parser.add_argument("--page", type=Path, default=PAGE, help="write to this file instead")
    args, flags = parser.parse_known_args(arguments)
    known = section_names()
    if args.list:
        for name, section in zip(known, map(load_section, known), strict=True):
            print(f"{name:12}{section.title}{' (long)' * section.is_long}")
        return 0
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no section {unknown[0]}; there are {', '.join(known)}")
    if names != args.sections or (flags and len(names) != 1):
        parser.error("name the sections first; a benchmark's own flags may follow a single one")
    failed = []
    for name in names or known:
        # Each has a process of its own, so that it finds nothing loaded or cached.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            job = process.submit(measured, name, flags, skips_long=not names)
            if isinstance(job.exception(), Exception):
                traceback.print_exception(job.exception())
                failed.append(name)
            elif text := job.result():
                rewrite(args.page, name, text)
    if failed:
        print(f"These failed, and keep their old figures: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
