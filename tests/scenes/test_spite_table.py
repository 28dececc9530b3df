import pygame
import pytest

from game.core.events import Place
from game.core.rules import Route
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.cards.poses import cascade
from scenes.engine.theme import MARIGOLD
from scenes.results import ResultsPage
from scenes.table.pause import PauseMenu
from tests.game.spite.setups import UP_TO_JACK, player, table
from tools.prepared_games import crowded_table, prepared

HAND = Place("hand", 0)
PAYOFF = Place("payoff", 0)
CENTRE = [Place("centre", None, i) for i in range(4)]


@pytest.fixture
def sit(driver):
    def sit(*players, **rest):
        driver.sit(prepared(table(*players, **rest), ("human", "medium")), ("Ana",))
        driver.await_turn()
        return driver.table

    return sit


def grip(driver, card, place=HAND):
    return driver.grip(Route(place, card, place))


def middle(driver, place):
    return pygame.Vector2(driver.table.layout.area(place).center)


def test_tapping_a_card_again_plays_it_on_the_first_stack_that_takes_it(driver, sit):
    client = sit(player("2D 9S"), centre=["", "AS", "AH"]).client
    driver.click(grip(driver, "2D"))
    assert client.view.hand == ("2D", "9S")
    driver.click(grip(driver, "2D"))
    assert client.view.centre[:3] == ((), ("AS", "2D"), ("AH",))


def test_tapping_again_never_discards(driver, sit, words):
    client = sit(player("2D 9S")).client
    for _ in range(2):
        driver.click(grip(driver, "9S"))
    assert len(client.view.hand) == 2
    assert "No centre stack takes the 9 of spades" in words()


@pytest.mark.parametrize("by", ["tap", "drag"])
def test_a_card_put_on_the_wrong_stack_returns_and_says_why(driver, sit, words, sounds, by):
    client = sit(player("2D 9S"), centre=["AS", "AH 2H", "AC"]).client
    before = client.view
    card = driver.card_at(Route(HAND, "2D", HAND))
    driver.make("hand:2D centre:1", by)
    assert "That stack needs a 3" in words()
    driver.wait(1)
    assert (client.view, card.pose, sounds[-1]) == (before, card.home, "refuse")


def test_a_drop_goes_to_the_stack_under_the_pointer_even_when_it_overlaps_a_legal_one(driver, sit):
    scene = sit(player("2D 9S"), centre=["AS", "AH 2H", "AC"])
    driver.drag(grip(driver, "2D"), scene.layout.area(CENTRE[1]).move(-2, 0).midright)
    assert scene.client.view.hand == ("2D", "9S")


def test_a_drop_on_nothing_or_on_a_rivals_side_stack_changes_nothing(driver, sit, words):
    client = sit(player("AD 9S")).client
    before = client.view
    driver.drag(grip(driver, "AD"), (100, 100))
    driver.wait(1)
    driver.drag(grip(driver, "AD"), middle(driver, Place("side", 1, 2)))
    assert client.view == before
    assert "That side stack belongs to Lupe" in words()


def test_of_two_equal_cards_the_one_in_the_fingers_is_the_one_that_goes(driver, sit):
    client = sit(player("AD AD 9S")).client
    left = client.piles.bottom_to_top(HAND)[0]
    driver.drag(left.home.centre - (30, 0), middle(driver, CENTRE[2]))
    assert client.piles.sprites[CENTRE[2]] == [left]


def test_playable_cards_are_outlined_a_king_on_a_side_stack_among_them(driver, sit):
    scene = sit(player("2D 9S", "9C AC", side=["KS", "5S"]), centre=["AS"])
    marks = scene.guide.outlines()
    assert {card.face for card, mark in marks.items() if mark == MARIGOLD} == {"2D", "AC", "KS"}
    driver.make("side:0 centre:0", "drag")
    assert scene.client.view.centre[0] == ("AS", "KS")


def test_counts_needs_and_a_wild_cards_value_are_in_sight(driver, sit, words):
    sit(player("9S", "9C 9D 9H 9C"), centre=["AS 2S KH", "AS 2S 3S 4S 5S 6S 7S 8S 9S"], set_aside="QD")
    assert {
        "= 3",
        "Needs 4",
        "Needs 10",
        "Needs ace",
        "Stock 8",
        "Cleared 1",
        "Pay-off 4",
        "Pay-off 3",
        "Ana",
        "Lupe",
    } <= set(words())


def test_the_hand_is_sorted(driver, sit):
    client = sit(player("KD 9S AH QC 2C")).client
    assert [card.face for card in client.piles.bottom_to_top(HAND)] == ["AH", "2C", "9S", "QC", "KD"]


def test_escape_drops_the_selection_then_pauses_then_resumes(driver, sit):
    scene = sit(player("AD 9S"))
    driver.drag(grip(driver, "AD"), middle(driver, CENTRE[0]), drops=False)
    driver.key(pygame.K_ESCAPE)
    driver.mouse(pygame.MOUSEBUTTONUP, middle(driver, CENTRE[0]))
    driver.frames()
    assert (driver.top, scene.controls.selected, len(scene.client.view.hand)) == (scene, None, 2)
    driver.key(pygame.K_ESCAPE)
    assert isinstance(driver.top, PauseMenu)
    driver.key(pygame.K_ESCAPE)
    assert driver.top is scene


def test_arrows_enter_and_digits_make_moves(driver, sit):
    client = sit(player("AD 9S QH")).client
    for key in (pygame.K_RIGHT, pygame.K_RETURN, pygame.K_UP, pygame.K_RETURN):
        driver.key(key)
    assert ("AD",) in client.view.centre
    driver.wait(1)
    driver.key(pygame.K_RIGHT)
    driver.key(pygame.K_3)
    assert client.view.me.side[2] == ("QH",)


def test_a_held_enter_key_acts_once(driver, sit):
    scene = sit(player("AD AH"))
    driver.key(pygame.K_TAB)
    for _ in range(6):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
    driver.frames()
    assert (len(scene.client.view.hand), scene.controls.selected.card.face) == (2, "AD")


def test_a_whole_run_clicked_within_one_frame_is_played_and_rises_in_pitch(driver, sit, sounds):
    client = sit(player("", "9C 3D 2D AD", side=["9S"]), stock="").client
    for _ in range(6):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            driver.mouse(kind, middle(driver, PAYOFF))
    driver.wait(2)
    assert client.view.centre[0] == ("AD", "2D", "3D")
    assert sorted(sound[1] for sound in sounds if sound[0] == "run") == [1, 2, 3]


def test_each_kind_of_move_is_heard(driver, sit, sounds):
    sit(player("5D", "9C QD"), centre=[UP_TO_JACK], cutthroat=True)
    for move in ("payoff centre:0", "hand:5D payoff:1"):
        driver.make(move)
        driver.await_turn()
    assert {"slide", "place", "payoff", "flip", "sweep", "clear", "load", "deal", "turn"} <= set(sounds)


@pytest.mark.parametrize("by", ["tap", "keys"])
def test_with_an_empty_stock_passing_ends_the_game_in_a_draw(driver, sit, words, by):
    sit(player(), player(payoff="8C 8C"), stock="")
    driver.make("pass", by)
    driver.until(lambda: isinstance(driver.top, ResultsPage))
    assert "A draw" in words()


def test_the_log_tells_the_moves_with_names(driver, sit, words):
    sit(player("AD 9S"))
    driver.make("hand:AD centre:1")
    driver.key(pygame.K_l)
    assert "Ana plays the ace of diamonds from hand to centre stack 2" in words()


def test_resting_on_a_pile_enlarges_it_but_playing_on_it_does_not(driver):
    scene = driver.sit(crowded_table())
    driver.await_turn()
    driver.point(middle(driver, Place("side", 3, 0)))
    driver.wait(1)
    assert scene.controls.inspected() == Place("side", 3, 0)
    driver.make("hand:9C side:1")
    driver.wait(1)
    assert scene.controls.inspected() is None


def test_twelve_card_side_stacks_show_every_rank_at_every_seat_count(driver):
    for seats in GAMES["spite"].seat_counts:
        layout = driver.sit(GameSetup.of("spite", ("human",) * seats)).layout
        for place in (Place("side", seat, 3) for seat in range(seats)):
            poses = layout.arrange(place, ["5D"] * 12)
            assert min(pose.strip for pose in poses[:-1]) >= 13
            assert layout.slot("side", place.seat).stretched.inflate(1, 1).contains(poses[-1].rect)


def test_a_longer_side_stack_has_its_ranks_written_out(driver, sit, words):
    assert len(set(cascade(13, pygame.FRect(0, 0, 50, 200), 60))) == 1
    sit(player("9S", side=["KS JK TS " + "QD QH QS QC " * 2 + "JD JH JS 5H"]), jokers=True)
    shown = words()
    assert (shown.count("Q"), shown.count("K"), shown.count("JK"), shown.count("10"), shown.count("J")) == (
        8,
        1,
        1,
        1,
        3,
    )


def test_a_card_held_by_its_edge_lands_on_the_stack_that_it_is_seen_over(driver, sit):
    scene = sit(player("AD 9S"))
    card = driver.card_at(Route(HAND, "AD", HAND))
    driver.drag(card.home.centre + (-20, 75), middle(driver, CENTRE[0]) + (0, 30), drops=False)
    assert card.pose.centre.distance_to(middle(driver, CENTRE[0]) + (0, 30)) < 2
    assert scene.controls.focus.place == CENTRE[0]


def test_a_tap_on_bare_felt_below_a_side_stack_only_drops_the_selection(driver, sit):
    scene = sit(player("AD 9S"))
    driver.click(grip(driver, "AD"))
    driver.click(middle(driver, Place("side", 0, 3)) + (0, 150))
    assert (len(scene.client.view.hand), scene.controls.selected) == (2, None)


@pytest.mark.parametrize(
    ("hand", "options", "advice"),
    [
        ("9S", {}, "discard to one of your side stacks"),
        ("AS", {}, "play to the centre, or discard to end"),
        ("AS", {"forced_aces": True}, "start a centre stack with your ace"),
        ("5D", {"cutthroat": True}, "play, load a rival's pile, or discard"),
        ("", {"stock": ""}, "play what you can, then pass"),
    ],
)
def test_the_prompt_offers_only_what_is_legal(driver, sit, words, hand, options, advice):
    sit(player(hand), **options)
    assert f"Your turn: {advice}" in words()


def test_a_watcher_sees_one_bots_hand_and_cannot_move_it(driver):
    scene = driver.sit(prepared(table(player("AD 9S")), ("medium", "medium")))
    driver.until(lambda: scene.client.animator.is_idle)
    driver.dt = 0.001
    for _ in range(2):
        driver.click(grip(driver, "AD"))
    driver.key(pygame.K_p)
    assert (scene.client.view.hand, scene.controls.selected) == (("AD", "9S"), None)


def test_a_card_touched_after_the_last_move_is_refused(driver):
    client = driver.sit(prepared(table(player("9S QD", "AC")), ("human", "medium"))).client
    driver.table.guide.has_ending = False  # Or the ending would take the clicks.
    driver.await_turn()
    driver.dt = 0.05
    driver.make("payoff centre:0")
    driver.until(lambda: client.animator.has_caught_up)
    for _ in range(2):
        driver.click(driver.table.controls.spots.hand()[0].card.home.centre)
    assert client.notice.words.key == "refusal.over"
