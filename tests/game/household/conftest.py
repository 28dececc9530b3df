from contextlib import ExitStack, closing

import pytest

from game.household.household import Household


@pytest.fixture
def launch():
    """Opens the household as a new copy of the program would, and lets it catch up. All are closed afterwards."""
    with ExitStack() as opened:

        def launch(catches_up=True):
            household = opened.enter_context(closing(Household()))
            if catches_up:
                household.finish_jobs()
            return household

        yield launch
