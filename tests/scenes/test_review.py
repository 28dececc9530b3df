import pygame
import pytest

from game.core.events import Place
from game.malilla.rules import State
from game.malilla.tricks import PACK
from game.records.record import Record
from scenes.menu.main_menu import Menu
from scenes.modes.review.page import ReviewPage
from scenes.table.scene import TableScene
from tests.game.live import workers
from tests.game.spite.setups import player, table
from tests.game.test_review import CHAIN, LOST_TRICK, MISSING, PAYING, RIVAL
from tools.prepared_games import prepared
from tools.tours.review import await_expert

LEFT = pygame.K_LEFT
RIGHT = pygame.K_RIGHT
UP = pygame.K_UP
DOWN = pygame.K_DOWN
CONFIRM = pygame.K_RETURN
CANCEL = pygame.K_ESCAPE


def record_of(state, moves, players=("human", "medium"), **more):
    return Record(prepared(state, players, **more), tuple(moves))


def reviewed(driver, record, seat=0):
    # The usual check wants the piles to equal the game's, and a try's last card is ahead of it.
    driver.after_frame = lambda: None
    driver.context.navigation.review(record, seat)
    page = driver.top
    await_expert(driver, lambda: not page.is_working)
    return page


def verdict(driver):
    await_expert(driver, lambda: driver.top.guide.stage not in ("asking", "judging"))
    driver.wait(1)
    return driver.top.guide.stage


def click(driver, label):
    driver.click(next(button for button in driver.top.guide.panel.widgets if button.label == label).rect.center)
    driver.wait(1)


def faces(driver):
    return sorted(sprite.face for pile in driver.table.client.piles.sprites.values() for sprite in pile if sprite.face)


def test_a_mistake_is_tried_by_mouse_until_it_is_put_right_and_no_later_card_ever_shows(driver, words):
    reviewed(driver, record_of(CHAIN, MISSING))
    assert "You played 2 cards to the centre, then the jack of diamonds to side stack 1" in words()
    assert not any("chain" in text for text in words())
    driver.press("Try again")
    driver.await_turn()
    seen = faces(driver)
    driver.after_frame = lambda: isinstance(driver.top, TableScene) and faces(driver) != seen and pytest.fail("a leak")

    for line, expected in (((*MISSING[:2], "hand:JD side:3"), "same"), ((*MISSING[:2], "hand:9D side:0"), "wrong")):
        for move in line:
            driver.make(move)
            driver.wait(1)
        assert verdict(driver) == expected
        assert not any("chain" in text for text in words())
        click(driver, "Try again")
    driver.make(PAYING[0], "drag")
    driver.wait(1)
    click(driver, "Start over")
    for move in PAYING:
        driver.make(move)
        driver.wait(1)
    assert verdict(driver) == "best"
    assert driver.table.client.piles.visible.piles[Place("payoff", 0)] == [None, None]
    click(driver, "Back to review")
    assert {"A chain of 2 cards reaches your pay-off card.", "1 decision · 1 mistake · 1 put right"} <= set(words())


def test_directions_confirm_and_cancel_are_enough(driver, words):
    state = table(player("9D 9S JD JH QD", "7C 7C 5C"), RIVAL, centre=["AS 2S 3S 4S"])
    page = reviewed(driver, record_of(state, ["hand:QD side:0"]))
    driver.key(CONFIRM)
    driver.await_turn()
    retry = driver.top
    for key in (UP, DOWN, DOWN, DOWN):
        driver.key(key)
    assert retry.guide.panel.has_focus
    for key in (UP, LEFT, LEFT, LEFT, LEFT, LEFT, LEFT):
        driver.key(key)
    assert retry.controls.focus.place == Place("payoff", 0)
    for _ in range(3):
        driver.key(CONFIRM)
    assert verdict(driver) == "best"
    driver.key(CANCEL)
    assert driver.top is page
    for key in (CONFIRM, CANCEL, RIGHT, LEFT, CONFIRM):
        driver.key(key)
    assert driver.top.guide.stage == "answer"
    driver.key(CANCEL)
    driver.key(CANCEL)
    assert isinstance(driver.top, Menu)
    assert not workers()


def test_the_answer_is_played_out_for_the_seat_that_was_chosen_with_only_its_hand_showing(driver, words):
    state = CHAIN._replace(players=CHAIN.players[::-1])
    moves = ["hand:TD side:1", *MISSING]
    page = reviewed(driver, record_of(state, moves, ("human", "phone"), names=("Ana", "Beto"), hands="open"))
    assert not any("jack of diamonds" in text for text in words())
    driver.press("Whose decisions")
    await_expert(driver, lambda: not page.is_working)
    driver.click(page.chart.badges()[0])
    assert driver.table.layout.bottom == 1
    assert not any(driver.table.client.piles.visible.piles[Place("hand", 0)])
    driver.key(pygame.K_h)
    driver.wait(6)
    assert driver.table.client.piles.visible.piles[Place("centre")][2:] == ["3H", "4H", "5C"]
    assert "Expert plays 3 cards to the centre" in words()
    driver.key(CANCEL)
    assert page.review.answered == {1: False}


def test_a_malilla_try_stops_before_the_trick_is_taken(driver, words):
    driver.context.change(language="es")
    rest = [card for card in PACK if card not in (*LOST_TRICK.hand, "7H", "4H", "5H")]
    hands = (LOST_TRICK.hand, *((card, *rest[i::3]) for i, card in enumerate(("7H", "4H", "5H"))))
    state = State(LOST_TRICK.options, 1, 1, 1, 0, "6D", (0, 0), 0, hands)
    reviewed(driver, Record(prepared(state, ("human", *["medium"] * 3)), ("7H", "4H", "5H", "AH")))
    assert "Jugaste el as de copas" in words()
    driver.press("Reintentar")
    driver.await_turn()
    before = faces(driver)
    driver.make("3H", "keys")
    assert verdict(driver) == "best"
    assert faces(driver) == before


def test_one_mistake_leads_to_the_next_and_a_double_click_does_not_give_its_answer_away(driver):
    moves = ["hand:JD side:0", "hand:TD side:1", "hand:9D side:1"]
    page = reviewed(driver, record_of(CHAIN, moves))
    driver.press("Try again")
    driver.await_turn()
    for move in PAYING:
        driver.make(move)
        driver.wait(1)
    verdict(driver)
    at = driver.top.guide.panel.widgets[0].rect.center
    driver.click(at)
    driver.click(at)
    assert (driver.top.guide.finding, driver.top.guide.stage) == (page.review.report.costliest[1], "asking")
    assert [type(scene) for scene in driver.context.stack.scenes] == [Menu, ReviewPage, TableScene]


@pytest.mark.parametrize("stop", [lambda d: d.press("Cancel"), lambda d: d.context.stack.unwind(keep=0)])
def test_cancelling_or_closing_the_window_leaves_no_process(driver, stop):
    driver.context.navigation.review(record_of(CHAIN, MISSING), 0)
    await_expert(driver, workers)
    stop(driver)
    assert not workers()
    assert not any(isinstance(scene, ReviewPage) for scene in driver.context.stack.scenes)


def test_a_dead_worker_is_explained_and_started_again(driver, words):
    driver.context.navigation.review(record_of(CHAIN, MISSING), 0)
    page = driver.top
    await_expert(driver, workers)
    workers()[0].kill()
    await_expert(driver, lambda: not page.is_working)
    assert "The review stopped, because Expert stopped unexpectedly." in words()
    driver.key(CONFIRM)
    await_expert(driver, lambda: not page.is_working)
    driver.press("Show the answers")
    assert "Expert plays 3 cards to the centre" in words()

    driver.press("Try again")
    driver.await_turn()
    driver.after_frame = lambda: None
    workers()[0].kill()
    driver.make("hand:9D side:0")
    assert verdict(driver) == "failed"
    click(driver, "Try again")
    driver.make("hand:9D side:0")
    assert verdict(driver) != "failed"


@pytest.mark.parametrize(("moves", "word"), [(PAYING, "Well played!"), ((), "Nothing to go over")])
def test_a_game_without_a_mistake_gets_a_kind_word(driver, words, moves, word):
    reviewed(driver, record_of(CHAIN, moves))
    assert word in words()
