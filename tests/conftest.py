import os

import pytest
from hypothesis import settings

from game.core.files import start_logging

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# As in the game. Tests that import a strong bot directly would otherwise spin a thread on every core.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder, or depends on the system's language."""
    monkeypatch.setenv("SOBREMESA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    start_logging()
    return tmp_path / "home"
