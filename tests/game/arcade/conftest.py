from contextlib import closing

import pytest

from game.household.household import Household


@pytest.fixture
def household():
    with closing(Household()) as household:
        yield household
