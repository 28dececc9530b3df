from contextlib import closing

import pytest

from game.household.household import Household


@pytest.fixture
def household():
    with closing(Household()) as opened:
        yield opened


@pytest.fixture
def other_window(household):
    """The same household, as a second copy of the program has it."""
    with closing(Household()) as opened:
        yield opened
