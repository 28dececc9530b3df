"""The pages in WebKit, which is Safari's engine, and in Firefox."""

import subprocess
import sys

import pytest

from game.core.files import CODE
from tests.support import require
from tools.phones.other_browsers import on_loopback_only

pytestmark = pytest.mark.slow

TOOLS = {"webkit": ("WebKitWebDriver", "Xvfb"), "firefox": ("firefox-esr",)}


@pytest.mark.parametrize("engine", TOOLS)
def test_a_guest_joins_and_plays_both_games_with_no_error_in_the_page(engine):
    require(*TOOLS[engine])
    command = on_loopback_only([sys.executable, "-m", "tests.phones.other_browser_games", engine])
    done = subprocess.run(command, cwd=CODE, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr
