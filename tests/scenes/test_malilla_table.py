import pygame
import pytest

from game.core.events import Place
from game.malilla.rules import State
from game.malilla.tricks import PACK
from game.malilla.view import PLAYED, Options
from game.records.setup import GameSetup
from scenes.results import ResultsPage
from scenes.scoring import Scoring
from tools.prepared_games import prepared, sweeping_win

ALONE = ("human", "medium", "medium", "medium")


def facing_the_king_of_cups(driver):
    mine = ("7H", "AH", "3H", "2D", "4D", "QS", "5S", "2C", "6C", "JC")
    rest = tuple(card for card in PACK if card not in (*mine, "KH"))
    hands = (mine, rest[:10], rest[10:20], rest[20:])
    driver.sit(prepared(State(Options(), 1, 1, 0, 2, "KD", (3, 9), 0, hands, ((3, "KH"),)), ALONE))
    driver.await_turn()


def frames_with_a_finished_trick(driver):
    """The person takes the first trick; how long does it lie there?"""
    client = driver.sit(sweeping_win()).client
    driver.play_out(moves=1)
    driver.dt = 1 / 60
    frames = []
    driver.until(lambda: all(client.piles.sprites[place] for place in PLAYED) and not client.piles.is_travelling)
    driver.until(lambda: frames.append(1) or not client.piles.sprites[PLAYED[0]])
    return len(frames)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({}, "You must beat the king of cups"),
        ({"pack": "french"}, "You must beat the king of hearts"),
        ({"language": "es"}, "Tienes que montar: supera el rey de copas"),
    ],
)
def test_an_illegal_card_returns_and_says_why(driver, words, settings, reason):
    facing_the_king_of_cups(driver)
    driver.context.change(**settings)
    driver.make("3H", "drag")
    assert reason in words()
    assert len(driver.table.client.view.hand) == 10


def test_the_trump_the_dealer_and_the_score_are_in_sight(driver, words):
    facing_the_king_of_cups(driver)
    assert {"Trump", "Coins", "Dealer", "3", "9", "Your turn: follow with cups, and go higher"} <= set(words())


def test_a_card_played_out_of_turn_stays_in_hand(driver, words):
    facing_the_king_of_cups(driver)
    driver.dt = 0.001
    driver.make("7H")
    driver.make("JC", "drag")
    assert "Wait for Lupe to play" in words()
    assert "JC" in driver.table.client.view.hand


@pytest.mark.parametrize(("settings", "seconds"), [({}, 1), ({"speed": "fast"}, 1), ({"trick_pause": "long"}, 2)])
def test_a_finished_trick_stays_for_the_trick_pause(driver, settings, seconds):
    driver.context.change(**settings)
    assert frames_with_a_finished_trick(driver) / 60 == pytest.approx(seconds, abs=0.06)


def test_clicking_the_next_lead_sweeps_the_old_trick_and_selects_the_card(driver):
    scene = driver.sit(sweeping_win())
    driver.play_out(moves=1)
    driver.dt = 1 / 60
    driver.until(lambda: all(scene.client.piles.sprites[place] for place in PLAYED))
    lead = scene.client.piles.bottom_to_top(Place("hand", 0))[-1]
    driver.click(lead.home.centre)
    assert not any(scene.client.piles.sprites[place] for place in PLAYED)
    assert scene.controls.selected.card is lead


def test_the_last_trick_is_shown_on_request(driver, words):
    driver.sit(sweeping_win(), ("Ana",))
    driver.play_out(moves=1)
    driver.await_turn()
    driver.key(pygame.K_t)
    assert {"The last trick", "Led", "Took it"} <= set(words())
    driver.key(pygame.K_t)
    assert driver.top is driver.table


def test_the_sum_is_worked_out_line_by_line_and_honours_are_celebrated(driver, words, sounds):
    driver.sit(sweeping_win())
    driver.play_out(moves=9)
    driver.until(lambda: isinstance(driver.top, Scoring))
    driver.wait(0.6)
    assert ("Sevens" in words(), "Tricks" in words()) == (True, False)
    driver.key(pygame.K_RETURN)
    assert {"4 × 5", "10 × 1", "70", "35", "Capote! Player 1 and Chuy take every trick"} <= set(words())
    driver.key(pygame.K_RETURN)
    driver.until(lambda: isinstance(driver.top, ResultsPage))
    assert {"Your side wins!", "Capote!", "Zapato!", "35 points to 0"} <= set(words())
    assert [sound for sound in sounds if sound in ("win", "capote", "zapato")] == ["capote", "zapato"]


def test_the_speed_setting_covers_the_deal_and_every_card_is_tweened(driver):
    frames = {}
    for speed in ("slow", "normal", "fast", "instant"):
        driver.context.change(speed=speed)
        driver.dt = 0.05
        seen = set()
        counted = []
        client = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=1)).client
        while not client.animator.is_idle:
            driver.frames()
            counted.append(1)
            seen |= {card for pile in client.piles.sprites.values() for card in pile if card.is_above_piles}
        frames[speed] = len(counted)
        assert len(seen) == 40
    assert frames["slow"] > 1.4 * frames["normal"] > 2.2 * frames["fast"] > 10 * frames["instant"] / 2


def test_with_reduced_motion_cards_go_straight(driver):
    driver.context.change(reduced_motion=True)
    facing_the_king_of_cups(driver)
    driver.dt = 1 / 60
    driver.make("7H")
    (card,) = driver.table.client.piles.sprites[PLAYED[0]]
    start = card.flight.start.centre
    end = card.home.centre
    while card.flight:
        assert start.distance_to(card.pose.centre) + card.pose.centre.distance_to(end) == pytest.approx(
            start.distance_to(end)
        )
        driver.frames()


def test_selecting_an_illegal_card_says_why_at_once(driver, words):
    facing_the_king_of_cups(driver)
    driver.click(driver.grip(driver.table.layout.gestures.route(driver.table.client.view, "3H")))
    assert "You must beat the king of cups" in words()


def test_a_trick_shows_who_led_who_is_winning_and_who_takes_it(driver, words):
    facing_the_king_of_cups(driver)
    assert "Led" in words()
    driver.make("7H")
    driver.wait(0.4)
    assert {"Led", "Winning"} <= set(words())
    driver.until(lambda: driver.table.client.notice)
    assert any(" takes the trick, worth " in line for line in words())


def test_pressing_on_through_the_score_does_not_skip_the_results(driver):
    scene = driver.sit(sweeping_win())
    driver.play_out(moves=9)
    driver.until(lambda: isinstance(driver.top, Scoring))
    while not isinstance(driver.top, ResultsPage):
        driver.key(pygame.K_RETURN)
    for _ in range(3):
        driver.key(pygame.K_RETURN)
    assert driver.table is scene


def test_the_table_says_when_a_built_in_bot_takes_over(driver, words):
    scene = driver.sit(GameSetup.of("malilla", ("cmd:no-such-program", "human", "easy", "easy"), seed=1))
    driver.await_turn()
    assert any(line.startswith("Medium takes over for Toño, because") for line in words())
    assert scene.renderer.avatars[0].role == "Medium bot"
