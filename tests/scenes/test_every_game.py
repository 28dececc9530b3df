"""What every listed game gets from the shared scenes."""

from contextlib import closing

import pygame
import pytest

from game.core.phrases import LANGUAGES
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.results import ResultsPage
from tools.phones.socket_phone import SocketPhone
from tools.phones.table import address, sit, until
from tools.prepared_games import played, store


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_reached_from_the_menu_played_resigned_and_looked_back_on(driver, words, game, language):
    driver.context.change(language=language, speed="instant")
    say, which = driver.context.say, list(GAMES).index(game)
    name = say(f"{game}.name")
    driver.press(say("button.learn"))
    driver.press(say("button.rules"), which)
    for _ in ("rules", "lessons"):
        driver.key(pygame.K_ESCAPE)
    driver.press(say("button.today"))
    driver.key(pygame.K_ESCAPE)
    driver.press(say("button.family"))
    driver.press(say("button.set_up"), which)
    driver.press(say("button.play"))
    driver.await_turn()
    driver.ask_for_a_hint()
    driver.make(driver.table.guide.hint.moves[0])
    driver.key(pygame.K_ESCAPE)
    for _ in ("menu", "question"):
        driver.press(say("button.resign"))
    assert not driver.await_turn() and isinstance(driver.top, ResultsPage)
    driver.press(say("results.more"))
    driver.press(say("button.watch"))
    driver.key(pygame.K_END)
    driver.context.navigation.menu()
    driver.context.navigation.person()
    driver.catch_up()
    for tab in ("person.history", "person.statistics"):
        driver.press(say(tab))
        assert words().count(name) == 1
    driver.key(pygame.K_ESCAPE)


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game_is_continued_to_its_results(driver, game):
    setup = GameSetup.of(game, ["human", *["easy"] * (GAMES[game].seat_counts[0] - 1)], seed=1)
    driver.context.change(speed="instant")
    driver.resume(*store(driver.context.household.games.folder, [played(setup, len(played(setup).moves) - 1)]))
    driver.play_out()
    assert driver.top.outcome == driver.game.timeline.outcome


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_is_sent_its_page(driver, game):
    setup = GameSetup.of(game, ["phone", *["easy"] * (GAMES[game].seat_counts[0] - 1)], seed=1)
    sit(driver, setup)
    with closing(SocketPhone(address(driver, 0))) as phone:
        until(lambda: phone.view.get("has_turn"), driver.frames)
        assert phone.view["zones"] and phone.view["picks"]
