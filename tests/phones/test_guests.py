"""Guests who come late, sit out, leave or drop, with nobody at the computer."""

import pygame
import pytest
from msgspec import convert

from game.live import commands
from game.modes.evening.company import company
from game.records.settings import MOST_PEOPLE
from scenes.phones.channel import REVOKED
from scenes.phones.gestures import Gesture
from scenes.phones.protocol import PhoneView
from tests.phones import secrecy, test_joining
from tests.phones.test_joining import PEOPLE, claim, names, one
from tools.phones.table import address, good_gesture, lobby, until

play = test_joining.play
FOUR = ("Ana", "Bety", "Cata", "Dani")


@pytest.fixture
def begin(driver, play, connect, monkeypatch):
    def begin(*people, game="spite"):
        """Make the first move of a game, and return the phones by name. From then on, any input is a failure."""
        live = play(*people, game=game)
        phones = {name: connect(address(driver, seat)) for seat, name in enumerate(people)}
        until(lambda: phones[people[live.turn]].view.get("has_turn"), driver.frames)
        phones[people[live.turn]].make(good_gesture(driver))
        until(lambda: any(phone.answers for phone in phones.values()), driver.frames)
        monkeypatch.setattr(pygame.event, "post", lambda event: pytest.fail(f"the computer was touched: {event}"))
        return phones

    return begin


@pytest.fixture
def arrive(driver, connect):
    def arrive(name):
        phone = connect(lobby(driver).server.address(one(driver, "claim", claim(None, name))["token"]))
        until(lambda: phone.views, driver.frames)
        return phone

    return arrive


def answer(driver, phone, **fields):
    count = len(phone.answers)
    phone.make(Gesture(0, **fields))
    until(lambda: len(phone.answers) > count or phone.close_code, driver.frames)
    return phone.answers[count:]


def finish(driver, *phones):
    driver.game.send(driver.game.setup.people[0], commands.Resign())
    until(lambda: all((phone.view["sheet"] or {}).get("offers") for phone in phones), driver.frames)


def offers(phone):
    return {offer["label"]: offer for offer in phone.view["sheet"]["offers"]}


def choose(driver, phone, label):
    until(lambda: label in offers(phone), driver.frames)
    assert answer(driver, phone, action="offer", offer=offers(phone)[label]["name"]) == [""]


def await_news(driver, phone, text):
    until(lambda: text in (line["text"] for line in phone.view.get("news", ())), driver.frames)


@pytest.mark.parametrize(
    ("game", "people", "way", "following"),
    [
        ("spite", FOUR[:2], "Rematch", {"Ana", "Bety", "Eva"}),
        ("spite", FOUR[:2], "Play Malilla", {"Ana", "Bety", "Eva", ""}),
        ("malilla", FOUR, "Rematch", {"Ana", "Bety", "Cata", "Eva"}),
        ("malilla", FOUR, "Play Spite & Malice", {*FOUR, "Eva"}),
    ],
)
def test_a_latecomer_is_announced_watches_and_plays_in_the_next_game(
    driver, begin, arrive, game, people, way, following
):
    phones = begin(*people, game=game)
    assert one(driver, "chairs", {})["can_wait"]
    eva = arrive("Eva")
    await_news(driver, phones["Ana"], "Eva is here, and plays in the next game")
    assert "Eva" in [person.name for person in company(driver.context.household)]
    assert (
        eva.view["me"]["name"] == "Eva" and eva.view["zones"] and eva.view["status"].startswith("You play in the next")
    )
    secrecy.check(eva.view, driver.game.view(None), driver.table.renderer.say)
    for action in ("move", "pause", "resign", "hint", "undo", "continue", "stand_up"):
        assert answer(driver, eva, action=action) != [""]
    finish(driver, eva, phones["Bety"])
    assert len(eva.view["sheet"]["tally"]) == len(people)
    if "Dani" in set(people) - following:
        assert offers(eva)[way]["about"] == "Dani sits out"
    choose(driver, phones["Bety"], way)
    await_news(driver, eva, f"Bety chose: {way}")
    assert set(names(driver.game)) == following and names(driver.game)[eva.view["seat"]] == "Eva"
    for view in eva.views:
        convert(view, PhoneView)


def test_a_latecomer_is_still_owed_a_seat_after_a_game_that_was_set_up_without_them(driver, play, begin, arrive):
    begin("Ana", "Bety")
    eva = arrive("Eva")
    live = play("Bety", "Ana", game="spite")
    live.send(live.turn, commands.MakeMove(live.view(live.turn).legal[0]))
    finish(driver, eva)
    choose(driver, eva, "Rematch")
    assert names(driver.game) == ["Bety", "Ana", "Eva"]


def test_a_latecomer_cannot_be_someone_who_is_here_or_overfill_the_evening(driver, begin, arrive):
    begin("Ana", "Bety")
    arrive("Eva")
    assert all(one(driver, "claim", claim(None, name))["refusal"] for name in ("Ana", "Eva"))
    replies = [one(driver, "claim", claim(None, name=f"Guest {i}", face="face-01")) for i in range(MOST_PEOPLE - 2)]
    assert ["token" in reply for reply in replies] == [True] * (MOST_PEOPLE - 3) + [False]


def test_a_guest_leaves_a_bot_finishes_their_game_and_the_next_is_without_them(driver, begin):
    phones = begin("Ana", "Bety", "Cata")
    leave = phones["Bety"].view["leave"]
    assert "A bot finishes" in leave["question"]
    answer(driver, phones["Bety"], action="offer", offer=leave["name"])
    await_news(driver, phones["Ana"], "Bety has left, so a bot finishes their game")
    assert (phones["Bety"].close_code, driver.game.players) == (REVOKED, ["phone", "medium", "phone"])
    assert not any(chair["is_free"] for chair in one(driver, "chairs", {})["chairs"])
    finish(driver, phones["Ana"])
    choose(driver, phones["Ana"], "Rematch")
    assert names(driver.game) == [person.name for person in company(driver.context.household)] == ["Ana", "Cata"]
    assert driver.top is driver.table


def test_someone_who_was_waiting_takes_the_chair_of_one_who_leaves_after_the_game(driver, begin, arrive):
    phones = begin(*FOUR, game="malilla")
    eva = arrive("Eva")
    finish(driver, eva, phones["Ana"])
    answer(driver, phones["Ana"], action="offer", offer=phones["Ana"].view["leave"]["name"])
    until(lambda: eva.view["sheet"]["note"] == "Ana has left", driver.frames)
    choose(driver, eva, "Rematch")
    assert sorted(names(driver.game)) == ["Bety", "Cata", "Dani", "Eva"]


def test_a_bot_plays_for_a_dropped_phone_at_another_s_word_until_it_is_back(driver, begin, connect):
    phones = begin(*FOUR, game="malilla")
    live = driver.game
    seat = live.turn
    other = phones[FOUR[seat - 1]]
    assert answer(driver, other, action="offer", offer=f"guest:bot:{seat}") != [""]
    phones[FOUR[seat]].close()
    until(lambda: other.view["stand_in"], driver.frames)
    assert answer(driver, other, action="offer", offer=other.view["stand_in"]["name"]) == [""]
    until(lambda: len(live.timeline) == 2, driver.frames)
    back = connect(address(driver, seat))
    await_news(driver, back, f"{FOUR[seat]} is back")
    assert live.players == ["phone"] * 4 and len(back.view["hand"]["cards"]) == 9


def test_the_others_go_on_without_a_dropped_phone_which_plays_again_once_it_is_back(driver, begin, connect):
    phones = begin("Ana", "Bety", "Cata")
    own_code = address(driver, 2)
    phones["Cata"].close()
    finish(driver, phones["Ana"])
    choose(driver, phones["Ana"], "Go on without Cata")
    choose(driver, phones["Ana"], "Rematch")
    assert names(driver.game) == ["Ana", "Bety"]
    cata = connect(own_code)
    until(lambda: cata.view.get("status", "").startswith("You play in the next game"), driver.frames)
    assert PEOPLE["Cata"].id in {person.profile for person in company(driver.context.household)}


def test_the_evening_s_end_is_asked_about_and_its_awards_reach_onlookers_and_are_kept(driver, begin, arrive):
    phones = begin("Ana", "Bety")
    eva = arrive("Eva")
    finish(driver, eva)
    assert offers(eva)["End the evening"]["question"] and not offers(eva)["Rematch"]["question"]
    choose(driver, eva, "End the evening")
    until(lambda: eva.view["sheet"]["awards"] and phones["Ana"].view["sheet"]["awards"], driver.frames)
    awards = eva.view["sheet"]["awards"]
    assert phones["Ana"].view["sheet"]["note"] == "Eva chose: End the evening"
    assert offers(eva)["A new evening"]["question"]
    choose(driver, eva, "A new evening")
    until(lambda: not eva.view["sheet"], driver.frames)
    assert eva.view["last_awards"]["awards"] == awards
