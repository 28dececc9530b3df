"""Several people at one screen."""

import pygame
import pytest

from game.catalog import GAMES
from game.sitting import Sitting
from tests.game.spite.setups import player, table
from tools.staging import prepared


def open_hands(play):
    return {
        place.seat for place, pile in play.piles.sprites.items() if place.pile == "hand" and any(s.face for s in pile)
    }


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [("malilla", "human human medium human", {}), ("spite", "human medium human", {"payoff": 5, "target": 10})],
)
def test_a_hand_is_open_only_on_its_owners_turn_after_they_ask(driver, game, players, options):
    play, check, asked = (
        driver.sit(Sitting(GAMES[game], tuple(players.split()), options, seed=2)).play,
        driver.after_frame,
        set(),
    )

    def watch():
        check()
        assert open_hands(play) <= {play.turn_shown}
        if play.awaited is not None or driver.top is not driver.table:
            assert not open_hands(play)
            asked.add(play.awaited)

    driver.after_frame, driver.dt = watch, 0.5
    driver.play_out()
    assert asked - {None} == set(play.people)


def test_one_person_alone_never_sees_a_cover(driver):
    scene = driver.sit(Sitting(GAMES["malilla"], ("easy", "easy", "human", "easy"), seed=1))
    covers = []
    driver.after_frame = lambda: covers.append("confirm" in scene.buttons.showing() or scene.play.player != 2)
    driver.play_out(moves=12)
    assert set(covers) == {False}
    assert (scene.board.bottom, open_hands(scene.play)) == (2, {2})


def test_the_last_players_extra_clicks_do_not_show_the_next_hand(driver, words):
    driver.room.change(speed="instant")
    play = driver.sit(prepared("spite", table(player("9S QD")), ("human", "human")), ("Ana", "Beto")).play
    driver.await_turn()
    driver.dt = 1 / 60
    driver.make("hand:9S side:0", "keys")
    for _ in range(12):
        driver.key(pygame.K_RETURN)
    driver.wait(1)
    assert not open_hands(play)
    assert {"Beto", "Show my hand"} <= set(words())
    driver.click(driver.table.buttons.showing()["confirm"].rect.center)
    assert open_hands(play) == {1}


def test_the_screen_is_the_same_whatever_a_covered_hand_holds(driver):
    films = []
    for theirs, stock in (("TD 2C", "2H 3H 4H 5H"), ("KS AH", "QS JS 9D 7C")):
        state = table(player("9S QD"), player(theirs), stock=stock)
        driver.point((0, 0))
        play, film = driver.sit(prepared("spite", state, ("human", "human"))).play, []
        driver.after_frame = lambda film=film: film.append(hash(pygame.image.tobytes(driver.picture(), "RGB")))
        driver.dt = 0.1
        driver.await_turn()
        driver.make("hand:9S side:0")
        driver.until(lambda play=play: play.awaited == 1)
        driver.after_frame = lambda: None
        films.append(film)
    assert films[0] == films[1]
    assert len(set(films[0])) > 10


def test_a_double_click_that_shows_a_hand_selects_nothing(driver):
    scene = driver.sit(Sitting(GAMES["malilla"], ("human",) * 4, seed=2))
    driver.until(lambda: scene.play.awaited is not None)
    at = scene.buttons.showing()["confirm"].rect.center
    for _ in range(2):
        driver.click(at)
    assert (len(open_hands(scene.play)), scene.controls.selected) == (1, None)


def test_people_with_the_same_name_are_told_apart(driver):
    scene = driver.sit(Sitting(GAMES["spite"], ("human", "easy", "human")), ("Lupe", "", "lupe"))
    assert [guest.name for guest in scene.guests] == ["Lupe", "Lupe 2", "lupe 3"]
