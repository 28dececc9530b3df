"""From the menu to the results, by input events alone."""

from random import Random

import pygame
import pytest

from game.records.settings import LineUp
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.engine import timing
from scenes.menu.main_menu import Menu
from scenes.results import ResultsPage
from scenes.scoring import Scoring
from scenes.table.scene import TableScene

MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
KEYS = [pygame.K_RETURN] * 4 + [pygame.K_TAB, pygame.K_LEFT, pygame.K_UP, pygame.K_DOWN, pygame.K_1, pygame.K_p]


@pytest.fixture(autouse=True)
def _fixed_deals(monkeypatch):
    deals = iter(range(3, 99))
    monkeypatch.setattr("secrets.randbelow", lambda _: next(deals))


@pytest.mark.parametrize("by", ["tap", "drag", "keys"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_whole_game_from_the_menu_to_a_rematch(driver, game, by):
    driver.context.change(
        speed="fast", line_ups={"spite": LineUp(("human", "easy"), ("", ""), {"payoff": 10, "cutthroat": True})}
    )
    driver.key(pygame.K_RETURN)  # Play the family has the focus.
    if by == "keys":
        play = [widget for widget in driver.top.widgets if widget.label == "Play"][list(GAMES).index(game)]
        driver.until(lambda: driver.top.focused.rect == play.rect or driver.key(pygame.K_TAB), most=20)
        driver.key(pygame.K_RETURN)
    else:
        driver.press("Play", list(GAMES).index(game))
    table = driver.table
    moves = 0
    while driver.await_turn():
        before = table.client.view
        logged = len(table.client.live.log)
        driver.make(driver.good_move(), by)
        assert (table.client.view != before, len(table.client.live.log) > logged) == (True, True)
        moves += 1
    assert table.live.rules is GAMES[game]
    assert moves >= 10
    assert driver.top.outcome == table.client.piles.visible.outcome

    driver.press("Rematch")
    assert isinstance(driver.top, TableScene)
    assert driver.top is not table
    assert len(driver.context.stack.scenes) == 2


@pytest.mark.parametrize(("game", "seats", "options"), [("malilla", 4, {}), ("spite", 3, {"payoff": 5, "target": 15})])
@pytest.mark.slow
def test_bots_alone_play_on_by_themselves_through_each_scoring(driver, game, seats, options):
    driver.context.change(speed="instant")
    driver.sit(GameSetup.of(game, ("medium",) * seats, options, seed=1))
    scenes = set()
    driver.until(lambda: scenes.add(driver.top) or isinstance(driver.top, ResultsPage))
    assert sum(isinstance(scene, Scoring) for scene in scenes) > 1
    driver.wait(1.2)
    driver.key(pygame.K_ESCAPE)
    assert isinstance(driver.top, Menu)


@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("malilla", "human easy easy easy"),
        ("malilla", "human human easy human"),
        ("spite", "human easy"),
        ("spite", "human human human"),
    ],
)
@pytest.mark.slow
def test_rapid_input_during_animations_never_loses_or_doubles_a_card(driver, game, players):
    driver.dt = 0.04
    rng = Random(1)
    options = {"cutthroat": True, "payoff": 5, "target": 50} if game == "spite" else {}
    table = driver.sit(GameSetup.of(game, tuple(players.split()), options, seed=2))
    for count in range(5000):
        if sum(entry.key.startswith("log.") for entry in table.client.live.log) > 45:
            return
        if driver.top is not table:
            driver.key(pygame.K_RETURN if isinstance(driver.top, Scoring) else pygame.K_ESCAPE)
        if table.live.is_bots_turn and table.client.animator.is_idle:
            driver.until(lambda: driver.top is not table or not table.client.animator.is_idle)
        if count % 25 == 0:  # The next person's hand can't be uncovered until the presses stop.
            driver.wait(timing.QUIET + 0.1)
        fidget(driver, rng)
    pytest.fail("the game got stuck")


def fidget(driver, rng):
    """A few stray mouse events and one gesture, all within a frame or two. Every frame's cards are checked."""
    spots = driver.table.controls.spots
    here, there = (spots.middle(rng.choice(rng.choice([spots.hand(), spots.all()]) or spots.all())) for _ in range(2))
    for _ in range(rng.randrange(4)):
        driver.mouse(rng.choice(MOUSE), rng.choice([here, there]))
    match rng.randrange(3):
        case 0:
            driver.key(rng.choice(KEYS))
        case 1:
            driver.click(here)
        case 2:
            driver.drag(here, there)
