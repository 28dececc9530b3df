"""Opens a table at any position, for tests that have no need of its being saved."""

from unittest.mock import patch

from game.modes.ordinary import OrdinaryGame
from scenes.app.navigation import Navigator


class UnsavedGame(OrdinaryGame):
    def __init__(self, household, record):
        super().__init__(household, record.setup, is_new_deal=True)
        self._record = record

    def make_save(self, record):
        return None


def open_unsaved(driver, record, footer=0):
    """Open a table with nothing attached to its phones' seats, which the test moves for through `driver.game`."""
    with patch.object(Navigator, "_attach_phones", lambda *_: driver.context.stack.unwind()):
        assert driver.app.navigator.open(UnsavedGame(driver.context.household, record), asks_first=False)
    driver.table.set_footer(footer)
    return driver.table
