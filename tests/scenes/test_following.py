"""The table follows what other clients do to the live game, so that nobody need touch the computer."""

import pygame
import pytest

from game.live.commands import CloseScore, MakeMove, Pause, Resign, Resume, Undo
from game.records.setup import GameSetup
from scenes.results import ResultsPage
from scenes.scoring import Scoring
from scenes.table.pause import PauseMenu
from tests.scenes.tables import open_unsaved
from tools.prepared_games import played

NOTE = "paused from a phone"


def sit(driver, moves=5, **options):
    driver.context.change(speed="fast")
    record = played(GameSetup.of("malilla", ["phone", "phone", "phone", "human"], options, seed=2), moves)
    open_unsaved(driver, record)
    driver.wait(1)
    return driver.table


def send(driver, command, seat=None):
    assert driver.game.send(seat, command) is None
    driver.frames()


def end_the_deal(driver, **options):
    table = sit(driver, 35, **options)
    live = driver.game
    while not live.score:
        live.send(live.turn, MakeMove(live.view(live.turn).legal[0]))
    return table


def at_the_score(driver):
    table = end_the_deal(driver)
    driver.until(lambda: isinstance(driver.top, Scoring))
    return table


def test_a_pause_opens_the_menu_and_a_resume_closes_every_sheet(driver, words):
    table = sit(driver)
    send(driver, Pause())
    assert isinstance(driver.top, PauseMenu) and NOTE in " ".join(words())
    driver.press("Settings")
    send(driver, Resume())
    assert (driver.top, table.live.pause) == (table, None)


def test_the_screens_own_pause_blames_no_phone_and_a_phone_can_end_it(driver, words):
    table = sit(driver)
    driver.key(pygame.K_ESCAPE)
    assert table.live.pause and NOTE not in " ".join(words())
    send(driver, Resume())
    assert driver.top is table


def test_the_score_sheet_pauses_nothing_and_closes_when_a_phone_closes_it(driver):
    table = at_the_score(driver)
    assert not table.live.pause
    send(driver, CloseScore())
    assert driver.top is table
    driver.until(lambda: table.client.animator.is_idle, most=100)


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_score_that_is_closed_before_the_cards_reach_it_never_opens(driver, is_paused):
    table = end_the_deal(driver)
    tops = set()
    driver.after_frame = lambda: tops.add(type(driver.top))
    for command in (Pause(), CloseScore(), Resume()) if is_paused else (CloseScore(),):
        send(driver, command)
    driver.until(lambda: table.client.animator.is_idle, most=100)
    assert Scoring not in tops and table.client.piles.visible.facts["plays"] == ()


def test_a_last_score_that_is_closed_early_leads_to_the_results(driver):
    end_the_deal(driver, deals=1)
    send(driver, CloseScore())
    driver.until(lambda: isinstance(driver.top, ResultsPage), most=100)
    send(driver, Resume())
    send(driver, Pause())
    assert isinstance(driver.top, ResultsPage)


@pytest.mark.parametrize("resumed_by", ["phone", "screen"])
def test_a_pause_over_the_score_goes_back_to_it(driver, resumed_by):
    table = at_the_score(driver)
    send(driver, Pause())
    assert isinstance(driver.top, PauseMenu)
    send(driver, Resume()) if resumed_by == "phone" else driver.press("Resume")
    driver.frames()
    assert isinstance(driver.top, Scoring) and table.live.score and not table.live.pause


def test_a_score_that_is_closed_under_another_sheet_is_gone_when_that_closes(driver):
    table = at_the_score(driver)
    send(driver, Pause())
    send(driver, CloseScore())
    assert isinstance(driver.top, PauseMenu)
    send(driver, Resume())
    driver.frames()
    assert (driver.top, table.live.pause) == (table, None)


@pytest.mark.parametrize("where", [sit, at_the_score])
def test_a_resignation_made_while_paused_reaches_the_results(driver, where):
    where(driver)
    send(driver, Pause())
    driver.press("Rules")
    send(driver, Resign(), 1)
    driver.until(lambda: isinstance(driver.top, ResultsPage), most=50)
    assert driver.context.stack.scenes[-2] is driver.table


def test_a_lone_phones_undo_closes_the_score_sheet(driver):
    driver.context.change(speed="fast")
    record = played(GameSetup.of("malilla", ["phone", "easy", "easy", "easy"], seed=2), 39)
    open_unsaved(driver, record)
    driver.until(lambda: isinstance(driver.top, Scoring))
    driver.after_frame = lambda: None
    send(driver, Undo(), 0)
    assert driver.top is driver.table and not driver.table.client.is_at_stop
