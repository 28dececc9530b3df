"""A slow upgrade of an old folder shows its progress in a window, which can be closed."""

from contextlib import closing

import pygame
import pytest

from game.household.household import Household
from scenes.app import upgrading
from tests.game.household.support import opened, shown, unpack


@pytest.fixture
def truth(home, monkeypatch):
    pygame.display.init()
    pygame.event.clear()
    monkeypatch.setattr(upgrading, "PATIENCE", 0)
    return unpack("db119c4", home)


def test_a_window_opens_for_an_upgrade_and_not_afterwards(truth):
    for is_upgrade in (True, False):
        with closing(upgrading.UpgradeWindow()) as progress, closing(Household(progress.count_one)):
            assert bool(progress.window and "up to date" in progress.window.title) == is_upgrade


def test_closing_the_window_ends_the_program_and_loses_nothing(home, truth):
    pygame.event.post(pygame.Event(pygame.QUIT))
    with closing(upgrading.UpgradeWindow()) as progress, pytest.raises(SystemExit):
        Household(progress.count_one)
    with opened(home) as household:
        assert shown(household)["games_listed"] == truth["games_listed"]
        assert sorted(household.profiles.all()) == [profile["id"] for profile in truth["profiles"]]
