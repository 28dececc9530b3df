"""The points on Malilla's cards, and the race for the 70 of a single deal."""

import pygame
import pytest

from game.core.events import Outcome
from game.household import household
from game.malilla.tricks import PACK, RANK_POINTS
from game.malilla.view import SIDES
from game.records.setup import GameSetup
from game.records.timeline import deal
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import Pose
from scenes.games.malilla import phone
from scenes.games.malilla.gauge import gauge_of
from scenes.games.malilla.readings import MalillaReadings

ONE_DEAL = GameSetup.of("malilla", ("human", "easy", "easy", "easy"), {"deals": 1}, seed=5)


@pytest.mark.parametrize("is_plain", [False, True])
def test_only_the_cards_that_count_show_points(driver, is_plain):
    style = driver.sit(ONE_DEAL).renderer.card_style._replace(is_plain=is_plain)

    def picture(card, style):
        drawn = driver.context.canvas.capture(lambda canvas: draw_card(canvas, card, Pose(90, 90, 140), style))
        return pygame.image.tobytes(drawn.subsurface(0, 0, 140, 140), "RGB")

    suit = [card for card in PACK if card[1] == "H"]
    marked = {card[0] for card in suit if picture(card, style) != picture(card, style._replace(rank_points=()))}
    assert marked == RANK_POINTS.keys()


@pytest.mark.slow
def test_points_show_until_a_person_has_played_a_few_games_or_as_they_choose(driver, monkeypatch):
    def shows(setting, setup=ONE_DEAL):
        driver.context.change(card_points=setting)
        return bool(driver.sit(setup).renderer.card_style.rank_points)

    monkeypatch.setattr(household, "GAMES_WITH_CARD_POINTS", 1)
    assert not shows("on", GameSetup.of("spite", ("human", "easy")))
    assert (shows("off"), shows("auto")) == (False, True)
    driver.context.change(speed="instant")
    driver.play_out()
    driver.catch_up()
    assert (shows("auto"), shows("on")) == (False, True)


def test_one_deal_is_a_race_for_70_on_the_table_on_a_phone_and_in_speech(driver, words):
    driver.context.change(speed="instant")
    table = driver.sit(ONE_DEAL)
    driver.play_out(moves=4)
    driver.await_turn()
    view, say = table.client.view, table.renderer.say
    expected = [gauge_of(view.facts(), side, view.options) for side in (0, 1)]
    assert sum(each.points for each in expected) >= 4
    assert words().count("/70") == 2 and "/35" not in words()
    gauges = phone.zones(view, say, table.renderer.avatars)["score"]
    assert [(gauge.figure, gauge.goal) for gauge in gauges] == [(each.points, 70) for each in expected]
    assert f"{expected[0].points} of 70" in MalillaReadings(view, table.layout.gestures, say, 0).score()[0]


@pytest.mark.parametrize("seed", range(12))
def test_the_side_that_passes_its_mark_wins(seed):
    state, _ = deal(setup := GameSetup.of("malilla", ("easy",) * 4, {"deals": 1}, seed=seed))
    rules, plays = setup.rules, []
    while state.turn is not None:
        view = rules.view(state, state.turn)
        plays.append((state.turn, view.legal[0]))
        state, events = rules.apply(state, view.legal[0])
    expected = [gauge_of(view.facts() | {"plays": tuple(plays)}, side, view.options) for side in (0, 1)]
    (outcome,) = (event for event in events if isinstance(event, Outcome))
    assert sum(each.points for each in expected) == 70
    assert [each.points > each.to_beat for each in expected] == [outcome.winners == side for side in SIDES]
