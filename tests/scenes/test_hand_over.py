"""Several people at one screen."""

from dataclasses import replace

import pygame
import pytest

from game.household.profiles import Profile
from game.records.setup import GameSetup
from scenes.engine import timing
from tests.game.spite.setups import player, table
from tools.benchmarks.hand_overs import hand_over_seconds
from tools.prepared_games import prepared


def open_hands(client):
    return {
        place.seat for place, pile in client.piles.sprites.items() if place.pile == "hand" and any(s.face for s in pile)
    }


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [("malilla", "human human medium human", {}), ("spite", "human medium human", {"payoff": 5, "target": 10})],
)
@pytest.mark.slow
def test_a_hand_is_open_only_on_its_owners_turn_after_they_ask(driver, game, players, options):
    client = driver.sit(GameSetup.of(game, tuple(players.split()), options, seed=2)).client
    check = driver.after_frame
    asked = set()

    def watch():
        check()
        assert open_hands(client) <= {client.turn_shown}
        if client.awaited is not None or driver.top is not driver.table:
            assert not open_hands(client)
            asked.add(client.awaited)

    driver.after_frame = watch
    driver.dt = 0.5
    driver.play_out()
    assert asked - {None} == set(client.people)


def test_one_person_alone_never_sees_a_cover(driver):
    scene = driver.sit(GameSetup.of("malilla", ("easy", "easy", "human", "easy"), seed=1))
    covers = []
    driver.after_frame = lambda: covers.append("confirm" in scene.buttons.showing() or scene.client.player != 2)
    driver.play_out(moves=12)
    assert set(covers) == {False}
    assert (scene.layout.bottom, open_hands(scene.client)) == (2, {2})


def test_the_last_players_extra_clicks_do_not_show_the_next_hand(driver, words):
    driver.context.change(speed="instant")
    client = driver.sit(prepared(table(player("9S QD")), ("human", "human")), ("Ana", "Beto")).client
    driver.await_turn()
    driver.dt = 1 / 60
    driver.make("hand:9S side:0", "keys")
    for _ in range(12):
        driver.key(pygame.K_RETURN)
    driver.wait(1)
    assert not open_hands(client)
    assert {"Beto", "Show my hand"} <= set(words())
    driver.click(driver.table.buttons.showing()["confirm"].rect.center)
    assert open_hands(client) == {1}


def test_the_screen_is_the_same_whatever_a_covered_hand_holds(driver):
    films = []
    for theirs, stock in (("TD 2C", "2H 3H 4H 5H"), ("KS AH", "QS JS 9D 7C")):
        state = table(player("9S QD"), player(theirs, "8C 8C"), stock=stock)
        driver.point((0, 0))
        client = driver.sit(prepared(state, ("human", "human"))).client
        film = []
        driver.after_frame = lambda film=film: film.append(hash(pygame.image.tobytes(driver.picture(), "RGB")))
        driver.dt = 0.1
        driver.await_turn()
        driver.make("hand:9S side:0")
        driver.until(lambda client=client: client.awaited == 1)
        driver.after_frame = lambda: None
        films.append(film)
    assert films[0] == films[1]
    assert len(set(films[0])) > 10


def test_a_double_click_that_shows_a_hand_selects_nothing(driver):
    scene = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=2))
    driver.until(lambda: scene.client.awaited is not None)
    at = scene.buttons.showing()["confirm"].rect.center
    for _ in range(2):
        driver.click(at)
    assert (len(open_hands(scene.client)), scene.controls.selected) == (1, None)


def test_people_with_the_same_name_are_told_apart(driver):
    scene = driver.sit(GameSetup.of("spite", ("human", "easy", "human")), ("Lupe", "", "lupe"))
    assert [avatar.name for avatar in scene.renderer.avatars] == ["Lupe", "Lupe 2", "lupe 3"]


def peeking(driver):
    state = table(player("AD 9S QD", "9C AC"))
    scene = driver.sit(replace(prepared(state, ("human", "human")), hands="peek"))
    driver.until(lambda: scene.client.player == 0)
    return scene


def test_a_hand_shows_only_while_the_key_is_held(driver):
    client = peeking(driver).client
    driver.key(pygame.K_RETURN)
    assert open_hands(client) == set()
    driver.hold(pygame.K_v)
    assert open_hands(client) == {0}
    driver.hold(pygame.K_v, is_down=False)
    assert open_hands(client) == set()
    driver.hold(pygame.K_v)
    driver.make("hand:9S side:0")
    driver.wait(3)
    assert (client.player, open_hands(client)) == (1, set())


def test_a_pointer_alone_peeks_slides_a_card_out_and_plays_face_up_piles_unseen(driver):
    scene = peeking(driver)
    driver.make("payoff centre:0")
    hand = scene.layout.slot("hand", 0).box
    route = scene.layout.gestures.route(scene.client.view, "hand:AD centre:1")
    driver.mouse(pygame.MOUSEBUTTONDOWN, hand.center)
    driver.wait(1)
    assert open_hands(scene.client) == {0}
    grip = driver.grip(route)
    target = scene.layout.area(route.target).center
    for at in (grip, (grip.x, hand.top - 5), target):
        driver.point(at)
    driver.mouse(pygame.MOUSEBUTTONUP, target)
    driver.frames()
    assert (scene.client.view.centre[:2], open_hands(scene.client)) == ((("AC",), ("AD",)), set())


def test_open_hands_are_those_of_the_people_at_the_screen_and_need_no_asking(driver):
    scene = driver.sit(GameSetup.of("malilla", ("human", "easy", "human", "human"), seed=2, hands="open"))
    awaited = set()
    check = driver.after_frame
    driver.after_frame = lambda: (check(), awaited.add(scene.client.awaited))
    driver.play_out(moves=33)
    assert (open_hands(scene.client), awaited) == ({0, 2, 3}, {None})


@pytest.mark.parametrize("key", [pygame.K_ESCAPE, pygame.K_l, pygame.K_t, pygame.K_r])
def test_any_sheet_covers_the_hand_until_it_is_asked_for_again(driver, key):
    client = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=2)).client
    driver.await_turn()
    for _ in ("open", "close"):
        driver.key(key)
        assert not open_hands(client)
    driver.key(pygame.K_RETURN)
    assert open_hands(client) == {client.live.turn}


def test_the_tables_edge_takes_the_colour_of_whoever_is_to_play(driver):
    scene = driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=2))
    colours = set()
    for _ in range(4):
        driver.await_turn()
        driver.wait(1)
        colour = scene.renderer.avatars[scene.client.player].colour
        assert driver.picture().get_at((480, 3)) == pygame.Color(colour)
        colours.add(colour)
        driver.make(driver.good_move())
    assert len(colours) == 2


@pytest.mark.parametrize("players", ["human phone easy easy", "phone easy easy easy"])
def test_giving_a_phones_seat_to_a_bot_uncovers_no_hand(driver, players):
    driver.context.phones_host = "127.0.0.1"
    client = driver.sit(GameSetup.of("malilla", tuple(players.split()), seed=2)).client
    driver.frames()
    driver.press("Let a bot play")
    driver.frames()
    driver.key(pygame.K_RETURN)
    driver.wait(12)
    assert (driver.top is driver.table, "medium" in client.live.players, open_hands(client)) == (True, True, set())


def set_up_for(driver, game, names):
    for name in names:
        driver.context.save_profile(Profile(name=name))
    driver.context.navigation.set_up_together(game)
    for name in names:
        driver.press(name)
    return lambda: {widget.label for widget in driver.top.widgets}


def test_the_set_up_offers_open_hands_to_two_people_and_phones_to_three_at_malilla(driver):
    labels = set_up_for(driver, "malilla", ("Ana", "Beto"))
    assert {"Open", "Use phones"} <= labels()
    driver.press("Open")
    assert "Use phones" not in labels()
    driver.press("Covered until asked")
    driver.press("Use phones")
    assert "Open" not in labels()
    driver.press("Back")
    assert driver.context.settings.shared_line_ups["malilla"].players.count("phone") == 3


def test_open_hands_that_are_chosen_in_the_set_up_are_dealt(driver):
    assert "Use phones" not in set_up_for(driver, "spite", ("Ana", "Beto"))()
    driver.press("Open")
    driver.press("Play")
    assert driver.game.setup.hands == "open"


@pytest.mark.parametrize(("hands", "guard"), [("covered", timing.QUIET), ("open", timing.HAND_OVER)])
def test_a_hand_over_takes_as_long_as_its_guard_even_after_a_trick(driver, hands, guard):
    driver.sit(GameSetup.of("malilla", ("human",) * 4, seed=2, hands=hands))
    driver.dt = 0.05
    times = list(filter(None, (hand_over_seconds(driver) for _ in range(4))))
    assert len(times) == 4 and all(guard - driver.dt <= each <= guard + 2 * driver.dt for each in times)


def test_an_open_hand_may_draw_at_once_but_not_by_the_discarders_own_presses(driver):
    scene = driver.sit(replace(prepared(table(player("9S QD"), player("TD", "8C")), ("human", "human")), hands="open"))
    driver.await_turn()
    driver.dt = 0.1
    driver.make("hand:9S side:0", "keys")
    for _ in range(4):
        driver.key(pygame.K_RETURN)
    assert scene.live.is_in_grace
    driver.wait(timing.QUIET + driver.dt)
    driver.key(pygame.K_RETURN)
    assert len(scene.live.view(1).hand) == 5 and not scene.live.can_take_back(0)
