"""The cut at the table, and everything that looks back on a game with cuts."""

from itertools import count

import pygame
import pytest

from game.core.events import STOCK
from game.core.rules import DECLINE_CUT, is_cut
from game.live.commands import MakeMove
from game.live.turn_manager import CUT_SECONDS
from game.records.record import Record, Result
from game.records.setup import GameSetup
from game.records.timeline import Timeline, deal
from tests.scenes import test_pads
from tests.scenes.tables import open_unsaved
from tests.scenes.test_history import assert_is_in_step, view
from tests.scenes.test_review import reviewed
from tests.support import run
from tools.prepared_games import store
from tools.tours.history import open_history

plug = test_pads.plug
ALONE = "human easy easy easy"


def setup_of(players=ALONE, cutter=0, **fields):
    setups = (GameSetup.of("malilla", players.split(), {"cut": True, "deals": 2}, seed=n, **fields) for n in count())
    return next(setup for setup in setups if deal(setup)[0].turn == cutter)


def asked(driver, *arguments, **fields):
    table = driver.sit(setup_of(*arguments, **fields))
    driver.until(lambda: table.cut.is_at_screen)
    driver.wait(0.6)
    return table


def with_cuts():
    """Return a finished game of two deals, of which the first was cut and the second was not."""
    timeline = Timeline(Record(setup_of(), ("cut:13",)))
    while (seat := timeline.turn(len(timeline))) is not None:
        timeline.make(timeline.view(len(timeline), seat).legal[0])
    return Record(timeline.setup, tuple(timeline.moves), result=Result.of(timeline.outcome))


@pytest.mark.parametrize(("share", "depths"), [(0.02, range(36, 40)), (0.45, range(15, 25)), (0.98, range(1, 4))])
def test_a_click_cuts_where_it_falls(driver, words, share, depths):
    table = asked(driver)
    assert "Cut the pack where you like" in words()
    area = table.cut.area
    driver.click((area.x + share * area.w, area.centery))
    assert int(driver.game.timeline.moves[0].removeprefix("cut:")) in depths
    left, right = (f(sprite.pose.x for sprite in table.client.piles.sprites[STOCK]) for f in (min, max))
    assert right - left > 50 and "Player 1 cuts the pack" in words()
    driver.await_turn()
    assert len(table.client.view.hand) == 10


def test_the_arrows_and_enter_cut_and_so_does_a_pad(driver, plug):
    table = asked(driver)
    for key in (pygame.K_LEFT, pygame.K_LEFT, pygame.K_RETURN):
        driver.key(key)
    assert driver.game.timeline.moves == ["cut:22"]
    table = asked(driver)
    pad = plug()
    pad.press("right")
    assert table.prompts()["confirm"] == "Cut here"
    pad.press("a")
    assert driver.game.timeline.moves == ["cut:19"]


@pytest.mark.parametrize("by", ["escape", "button", "waiting"])
def test_declining_is_said_and_deals_at_once(driver, words, by):
    table = asked(driver)
    if by == "escape":
        driver.key(pygame.K_ESCAPE)
    elif by == "button":
        driver.click(table.cut.buttons()["decline"].rect.center)
    driver.until(lambda: driver.game.timeline.moves, most=round(CUT_SECONDS / driver.dt) if by == "waiting" else 1)
    assert (driver.game.timeline.moves, driver.top, table.renderer.cut_depth) == ([DECLINE_CUT], table, 0)
    assert driver.context.translator(table.live.setup)("news.no_cut", seat=0) in words()


@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_presses_that_began_before_the_offer_do_not_cut(driver, by):
    table = driver.sit(setup_of())
    while not driver.game.timeline.moves:
        driver.click(table.layout.spot(STOCK).centre) if by == "mouse" else driver.key(pygame.K_RETURN)
    assert driver.game.timeline.moves == [DECLINE_CUT]


@pytest.mark.parametrize("hands", ["covered", "peek", "open"])
def test_it_needs_no_hand_over_and_runs_no_clock(driver, hands):
    table = asked(driver, "human human human human", 2, hands=hands, clock="blitz")
    table.live.clocks.left[2] = 3
    driver.wait(2)
    assert (table.layout.bottom, table.client.hands.called, table.guide.last_seconds.numeral) == (0, None, 0)
    driver.click(table.cut.area.center)
    assert driver.game.timeline.moves[0] != DECLINE_CUT and table.live.clocks.left == [10, 10, 3, 10]


def test_the_screen_cannot_cut_for_a_phone_but_shows_its_cut(driver, words):
    table = open_unsaved(driver, Record(setup_of("human phone easy easy", 1)))
    driver.until(lambda: table.cut.seat == 1)
    driver.wait(1)
    driver.click(table.cut.area.center)
    assert not driver.game.timeline.moves and "Player 2 may cut the pack" in words()
    driver.game.send(1, MakeMove("cut:5"))
    driver.frames()
    assert table.renderer.cut_depth == 0 and "Player 2 cuts the pack" in words()


@pytest.mark.slow
def test_a_whole_game_with_cuts_is_played_to_its_results(driver):
    driver.context.change(speed="instant")
    table = asked(driver, "human easy human easy")
    driver.click(table.cut.area.center)
    driver.play_out()
    assert driver.game.timeline.outcome and len(list(filter(is_cut, driver.game.timeline.moves))) == 2


def test_the_viewer_steps_through_cuts_from_any_viewpoint(driver):
    viewer = view(driver, with_cuts())
    captions = set()
    for _ in range(5):
        driver.key(pygame.K_HOME)
        for key in (pygame.K_RIGHT, pygame.K_PAGEDOWN, pygame.K_RIGHT, pygame.K_LEFT, pygame.K_LEFT):
            driver.point(viewer.widgets[3].rect.center)
            driver.key(key)
            assert_is_in_step(driver, viewer)
            captions.add(viewer.say(viewer.caption()).partition(".")[0])
        driver.click(viewer.widgets[5].rect.move(-12, 0).midright)
    assert "Player 1 cuts the pack" in captions


def test_the_history_and_the_text_replay_read_a_game_with_cuts(driver, words):
    record = with_cuts()
    (path,) = store(driver.context.household.games.folder, [record])
    open_history(driver, "everybody")
    driver.until(lambda: any("Lupe" in text for text in words()), most=50)
    replayed = run("replay", "--text", str(path))
    assert replayed.returncode == 0 and replayed.stdout.count("cuts the pack") == 1


@pytest.mark.slow
def test_a_game_with_cuts_is_reviewed_and_a_mistake_tried_again(driver):
    reviewed(driver, with_cuts())
    driver.press("Try again")
    driver.await_turn()
    driver.make(driver.good_move())
    assert driver.table.live.is_stopped and driver.table.cut.seat is None
