"""What tests of whole programs share."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

from game.core.files import CODE

SAMPLES = Path(__file__).parent / "samples"
SOBREMESA = [sys.executable, "-m", "scenes"]

JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 40) | st.floats() | st.sampled_from(["", "7H", "JK", "spite", "\0"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["payoff", "seat", "x"]), inner),
    max_leaves=6,
)


def run(*arguments, **options):
    return subprocess.run([*SOBREMESA, *arguments], cwd=CODE, capture_output=True, text=True, timeout=120, **options)


def outside_bot(folder, source, name="bot.py"):
    """A seat for a Python program with this source."""
    script = folder / name
    script.write_text("import json, os, sys, time\n" + source, encoding="utf-8")
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return "cmd:" + join([sys.executable, str(script)])


def damage(data, document):
    """Replaces one value, anywhere in a JSON document, with one that hypothesis picks."""
    key = data.draw(st.sampled_from(list(document) if isinstance(document, dict) else range(len(document))))
    if isinstance(document[key], dict | list) and document[key] and data.draw(st.booleans()):
        damage(data, document[key])
    else:
        document[key] = data.draw(JSON_VALUES)


def torn(data, content):
    """Cuts a file short, or drops, repeats or overwrites a stretch of its bytes."""
    start = data.draw(st.integers(0, len(content)))
    end = start + data.draw(st.sampled_from([0, 1, 2, 9, 80, len(content)]))
    patch = data.draw(st.binary(max_size=4) | st.sampled_from([content[start:end] * 2, b"\0" * 9, b"[" * 5000]))
    return content[:start] + patch + content[end:]


def require(*tools):
    """CI installs every tool, so there a missing one is a failure."""
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")
