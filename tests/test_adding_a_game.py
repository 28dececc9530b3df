"""Follows "Add a game" in CONTRIBUTING.md on a copy of the project, with the tiny game in `new_game/`."""

import re
import shutil
import subprocess
import sys

import pytest

from game.core.files import CODE

LISTINGS = {
    "game/registry.py": {
        "import malilla,": "import high_card, malilla,",
        "malilla.GAME)": "malilla.GAME, high_card.GAME)",
    },
    "scenes/games/registry.py": {
        "from scenes.games.malilla": "from scenes.games.high_card import HighCardLayout\nfrom scenes.games.malilla",
        "MalillaLayout}": 'MalillaLayout, "high_card": HighCardLayout}',
    },
}


@pytest.mark.slow
def test_a_game_added_by_the_documented_steps_passes_the_tests_that_every_game_gets(tmp_path):
    for folder in ("game", "scenes", "tools", "tests", "assets", "seeds", "sounds"):
        shutil.copytree(CODE / folder, tmp_path / folder)
    shutil.copy(CODE / "pyproject.toml", tmp_path)
    shutil.copytree(CODE / "tests" / "new_game", tmp_path, dirs_exist_ok=True)
    for name, edits in LISTINGS.items():
        text = (tmp_path / name).read_text(encoding="utf-8")
        for old, new in edits.items():
            assert text.count(old) == 1
            text = text.replace(old, new)
        (tmp_path / name).write_text(text, encoding="utf-8")
    suites = ["tests/game/test_contract.py", "tests/game/test_phrases.py", "tests/scenes/test_every_game.py"]
    command = [sys.executable, "-m", "pytest", "-q", "-k", "high_card or test_phrases", *suites]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout[-5000:]
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) > 25
