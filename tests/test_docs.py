"""Holds the manual to the code: its links, its commands, its example and its length."""

import json
import re
import shlex
import subprocess
import sys
import tomllib
from importlib.util import find_spec

import pytest

from game.core.files import CODE
from game.records.record import Record
from game.records.save_format import as_json
from game.records.setup import CLOCKS, HANDS, GameSetup
from game.registry import GAMES
from scenes.arguments import _parser, read_arguments

DOCS = CODE / "docs"
PAGES = {path: path.read_text("utf-8") for path in sorted([*CODE.glob("*.md"), *DOCS.glob("*.md")])}
MOST_WORDS = 15_000

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def prose(text):
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


def code_spans(text):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(text))]


def links(page):
    """Return the file and the heading that each of a page's own links leads to."""
    targets = (target.partition("#") for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(PAGES[page])))
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(PAGES[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def flags_by_command():
    commands = _parser()._subparsers._group_actions[0].choices
    return {name: set(parser._option_string_actions) - {"-h", "--help"} for name, parser in commands.items()}


@every_page
def test_links_and_pictures_lead_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_every_page_is_in_the_readme_and_every_picture_is_on_a_page():
    readme = CODE / "README.md"
    assert {path for path, _ in links(readme)} >= PAGES.keys() - {readme}
    assert {path for page in PAGES for path, _ in links(page)} >= set((DOCS / "pictures").iterdir())


@every_page
def test_the_files_and_tools_that_a_page_names_exist(page):
    for span in code_spans(PAGES[page]):
        if re.fullmatch(r"(game|scenes|tools|tests|assets|seeds|sounds|docs)/[a-z0-9_./-]*", span):
            assert (CODE / span).exists()
    for module in re.findall(r"python\s+-m\s+(tools(?:\.[a-z_]+)+)\b(?!\.[A-Z])", PAGES[page]):
        assert find_spec(module)


def test_the_pages_that_the_source_names_exist():
    folders = ("game", "scenes", "tools", "tests", "seeds", "assets/text", "assets/phone")
    files = (path for folder in folders for kind in ("py", "toml", "js") for path in (CODE / folder).rglob(f"*.{kind}"))
    texts = {path: path.read_text("utf-8") for path in files if "node_modules" not in path.parts}
    named = {(name, path) for path, text in texts.items() for name in re.findall(r"docs/\w+\.md", text)}
    assert named
    assert {(name, path) for name, path in named if CODE / name not in PAGES} == set()


@every_page
def test_the_commands_that_a_page_shows_exist(page):
    flags = flags_by_command()
    for line in (line for block in blocks(PAGES[page], "sh") for line in block.splitlines()):
        if line.startswith("sobremesa "):
            read_arguments(shlex.split(line, comments=True)[1:])
    for span in code_spans(PAGES[page]):
        if shown := re.match(r"sobremesa ([a-z]+)", span):
            assert set(re.findall(r"--[a-z-]+", span)) <= flags[shown[1]]


def test_the_page_of_commands_gives_each_one_the_flags_that_it_takes():
    listed = {}
    for line in PAGES[DOCS / "commands.md"].splitlines():
        if row := re.match(r"\| `sobremesa ([a-z]+)", line):
            listed[row[1]] = set(re.findall(r"--[a-z-]+", line))
        elif row := re.match(r"\| `(--[a-z-]+)[^|]*\|([^|]*)", line):
            for command in code_spans(row[2]):
                listed[command].add(row[1])
    assert listed == flags_by_command()


def test_every_option_preset_clock_and_saved_field_is_described():
    def described(name):
        return set(code_spans(PAGES[DOCS / name]))

    for game in GAMES.values():
        assert {*game.presets, *(option.name for option in game.options)} <= described("commands.md")
    assert set(CLOCKS) - {"none"} <= described("playing.md")
    assert set(HANDS) <= described("playing_together.md")
    saved = json.loads(as_json(Record(GameSetup.of("spite", ("human", "easy")))))
    assert {*saved, *saved["seats"][0]} <= described("stored_data.md")


def test_the_example_bot_plays_by_the_command_beside_it(tmp_path):
    text = PAGES[DOCS / "protocol.md"]
    (tmp_path / "first.py").write_text(blocks(text, "python")[0], "utf-8")
    words = [word.replace("cmd:python", f'cmd:"{sys.executable}"') for word in shlex.split(blocks(text, "sh")[0])]
    program = f"import sys; sys.path.insert(0, {str(CODE)!r}); import scenes.cli; sys.exit(scenes.cli.main())"
    command = [sys.executable, "-c", program, *words[1:], "--games", "2", "--seed", "1", "--json"]
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True, timeout=120).stdout)
    assert sum(report["wins"]) + report["draws"] == 2


def test_the_changelog_begins_with_this_version():
    version = tomllib.loads((CODE / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert re.search(r"^## (.+)", PAGES[CODE / "CHANGELOG.md"], re.MULTILINE)[1] == version


def test_the_manual_is_short():
    words = (word for page, text in PAGES.items() if page.name != "measurements.md" for word in text.split())
    assert len([word for word in words if re.search(r"\w", word)]) < MOST_WORDS
