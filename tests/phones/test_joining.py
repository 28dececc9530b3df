"""Joining through the shared code, and phones following their people from game to game."""

import json
import secrets
from contextlib import closing
from dataclasses import replace

import pytest

from game.core.phrases import phrase
from game.household.household import Household
from game.household.profiles import FACES, Profile
from game.live import commands
from game.live.mode import WayOn
from game.modes.evening.company import company
from game.modes.evening.seating import guest
from game.modes.ordinary import OrdinaryGame
from game.records.setup import GameSetup, Seat
from scenes.engine.theme import SEAT_COLOURS
from scenes.phones.channel import REVOKED
from scenes.phones.gestures import Gesture
from scenes.phones.seat import PhoneSeat
from scenes.phones.sheet import TIME_TO_STAND_UP, PhonesSheet
from scenes.sheets.tally_strip import tally_lines
from tests.phones import secrecy
from tools.driver import Driver
from tools.phones.table import LOOPBACK, address, ask, good_gesture, lobby, resume, shared_address, until
from tools.prepared_games import played
from tools.tours.evening import finish_game

PEOPLE = {name: Profile(f"{i:016x}", name, FACES[i]) for i, name in enumerate(("Ana", "Bety", "Cata", "Dani", "Eva"))}


def line_up(*names, game="malilla"):
    """A name is that person on a phone, None an unnamed phone, and anything else a player as it is."""
    seats = [
        Seat("phone", name, profile=PEOPLE[name].id) if name in PEOPLE else name or Seat("phone") for name in names
    ]
    return GameSetup(game, tuple(seats), seed=18)


@pytest.fixture
def play(driver):
    driver.context.phones_host = LOOPBACK
    for profile in PEOPLE.values():
        driver.context.household.profiles.save(profile)

    def play(*names, game="malilla"):
        driver.context.navigation.play(line_up(*names, game=game), is_new_deal=True)
        driver.frames()
        return driver.game

    return play


def claim(seat, person=None, **fields):
    return {"id": secrets.token_hex(16), "seat": seat} | ({"profile": PEOPLE[person].id} if person else {}) | fields


def one(driver, route, message, **headers):
    return ask(driver, route, message, **headers)[0]


def token(driver, seat):
    return lobby(driver).tokens[seat]


def kept_profiles():
    """The profiles that another window would find."""
    with closing(Household()) as household:
        return household.profiles.all()


def names(live):
    return [seat.name for seat in live.setup.seats]


def test_a_guest_is_offered_the_free_chairs_and_whoever_is_not_seated(driver, play, connect):
    play("Eva", "Ana", Seat("human", "Bety", profile=PEOPLE["Bety"].id), None)
    connect(address(driver, 1))
    until(lambda: lobby(driver).seats_that_are("seated"), driver.frames)
    reply = one(driver, "chairs", {}, **{"Accept-Language": "es-MX"})
    assert [(chair["is_free"], chair["is_empty"]) for chair in reply["chairs"]] == [
        (True, False),
        (False, False),
        (False, False),
        (True, True),
    ]
    assert [person["avatar"]["name"] for person in reply["people"]] == ["Eva", "Cata", "Dani"]
    assert [chair["partner"] for chair in reply["chairs"][:2]] == ["Pareja: Bety", "Pareja: silla 4"]
    assert not any(each in json.dumps(reply) for each in lobby(driver).tokens.values())
    assert not secrecy.cards_in(reply, driver.table.renderer.say)


def test_a_claim_gives_the_seat_s_own_token_and_names_the_seat_everywhere(driver, play, connect, words, capsys):
    live = play(None, *[Seat("easy")] * 3)
    assert "Chair 1" in words()
    assert one(driver, "claim", claim(0, "Cata")) == {"token": token(driver, 0)}
    assert live.record.setup.profiles == live.timeline.setup.profiles == {0: PEOPLE["Cata"].id}
    assert driver.table.renderer.avatars[0].name == "Cata" and {"Cata", "Sitting down…"} <= set(words())
    driver.wait(3)
    assert isinstance(driver.top, PhonesSheet)
    phone = connect(address(driver, 0))
    until(lambda: driver.top is driver.table and phone.views, driver.frames)
    assert phone.view["me"]["name"] == "Cata"
    assert capsys.readouterr().out.splitlines() == [address(driver, 0)]


def test_a_phone_guest_s_chair_is_empty_until_they_say_who_they_are(driver, play, words):
    play(guest(), "Ana", guest(), Seat("easy"))
    reply = one(driver, "chairs", {})
    assert [chair["is_empty"] for chair in reply["chairs"]] == [True, False, True, False]
    assert [person["avatar"]["name"] for person in reply["people"]] == list(PEOPLE)
    assert {"Chair 1", "Ana", "Chair 3"} <= set(words())


def test_on_a_first_evening_the_host_is_asked_for_a_name_like_any_guest(driver, words):
    driver.context.phones_host = LOOPBACK
    for label in ("Play together", "Malilla", "Phone guest", "At the screen"):
        driver.press(label)
    assert "Guest 2" in words()
    assert "Player 1 and Chuy against Guest 2 and Rosario" in " ".join(" ".join(words()).split())
    driver.press("Play")
    reply = one(driver, "chairs", {})
    assert reply["people"] == [] and [chair["is_empty"] for chair in reply["chairs"][:2]] == [True, True]


def test_guests_are_known_by_the_names_that_they_chose_across_games_and_restarts(driver, play, connect):
    driver.context.change(profile=PEOPLE["Ana"].id)
    for label in ("Play together", *["Phone guest"] * 4, "Malilla", "One deal", "Play"):
        driver.press(label)
    for seat, name in ((3, "Zoe"), (1, "Yago")):
        one(driver, "claim", claim(seat, name=name, face=FACES[0]))
    one(driver, "claim", claim(2, "Eva"))
    phones = [connect(address(driver, seat)) for seat in (1, 2, 3)]
    until(lambda: driver.top is driver.table, driver.frames)
    finish_game(driver)
    tally = tally_lines(driver.context, driver.context.household.evenings.current)
    assert {line.avatar.name for line in tally} == {"Ana", "Yago", "Eva", "Zoe"}
    driver.press("Next game")
    driver.press("Play Spite & Malice")
    one(driver, "claim", claim(4, name="Xóchitl", face=FACES[0]))
    until(lambda: all(phone.view["game"] == "spite" for phone in phones), driver.frames)
    assert [phone.view["me"]["name"] for phone in phones] == ["Yago", "Eva", "Zoe"]
    driver.frames()
    driver.close()

    with closing(Driver()) as again:
        context = again.context
        assert [person.name for person in company(context.household)] == ["Ana", "Yago", "Eva", "Zoe", "Xóchitl"]
        assert tally_lines(context, context.household.evenings.current) == tally
        assert {each.name for each in context.household.profiles.offered("")} == {*PEOPLE, "Yago", "Zoe", "Xóchitl"}


def test_partners_share_a_colour_on_the_join_page_and_on_their_phones(driver, play, connect):
    play("Ana", "Bety", "Cata", "Dani")
    colours = [SEAT_COLOURS[0], SEAT_COLOURS[1]] * 2
    assert [chair["avatar"]["colour"] for chair in one(driver, "chairs", {})["chairs"]] == colours
    phones = [connect(address(driver, seat)) for seat in range(4)]
    until(lambda: all(phone.views for phone in phones), driver.frames)
    assert [phone.view["me"]["colour"] for phone in phones] == colours


def test_someone_new_gets_a_profile_that_is_kept(driver, play, words):
    live = play(None, None, game="spite")
    one(driver, "claim", claim(1, name="  <b>Ño\n\u202e{0}\ud800 ", face=FACES[9]))
    kept = kept_profiles().get(live.setup.profiles[1])
    assert (kept.name, kept.face) == ("<b>Ño {0}", FACES[9]) and kept.name in words()


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"name": " \u200b\u0301", "face": FACES[0]}, "Type your name first."),
        ({"name": "x" * 41, "face": FACES[0]}, "A name can have up to 40 letters."),
        ({"name": "Zoe", "face": "../icon"}, "Pick a face first."),
        ({"name": "ANA", "face": FACES[0]}, "There is already someone called ANA. If that isn't you, add an initial."),
        ({"profile": "f00"}, "That person has a chair already. Pick someone else."),
        ({"profile": PEOPLE["Bety"].id}, "That person has a chair already. Pick someone else."),
        ({"profile": PEOPLE["Ana"].id, "seat": 1}, "Someone has just taken that chair."),
        ({"profile": PEOPLE["Ana"].id, "seat": 9}, "Someone has just taken that chair."),
    ],
)
def test_a_bad_claim_is_explained_and_changes_nothing(driver, play, fields, refusal):
    live = play(None, Seat("human", "Bety", profile=PEOPLE["Bety"].id), game="spite")
    before = live.setup
    assert one(driver, "claim", claim(0) | fields)["refusal"] == refusal
    assert (live.setup, lobby(driver).seats, len(kept_profiles())) == (before, {0: "awaited"}, len(PEOPLE))


def test_taking_someone_else_s_chair_gives_them_yours(driver, play):
    live = play("Ana", "Bety", None, "Dani")
    one(driver, "claim", claim(1, "Ana"))
    one(driver, "claim", claim(2, "Dani"))
    assert names(live) == ["Bety", "Ana", "Dani", ""]
    assert lobby(driver).seats_that_are("awaited") == [0, 3]


def test_a_seated_or_dropped_phone_s_chair_and_person_can_t_be_claimed(driver, play, connect):
    live = play("Ana", "Bety", "Cata", None)
    connect(address(driver, 0))
    connect(address(driver, 1)).close()
    until(lambda: lobby(driver).seats_that_are("dropped"), driver.frames)
    replies = ask(driver, "claim", claim(0, "Ana"), claim(1, "Bety"), claim(1, "Eva"), claim(3, "Bety"))
    assert all(reply["refusal"] and "token" not in reply for reply in replies)
    assert names(live) == ["Ana", "Bety", "Cata", ""]


def test_a_race_for_a_chair_has_one_winner(driver, play):
    live = play(None, None, None, None)
    replies = dict(zip(PEOPLE, ask(driver, "claim", *(claim(2, name) for name in PEOPLE)), strict=True))
    assert replies.pop(names(live)[2]) == {"token": token(driver, 2)}
    assert [reply["refusal"] for reply in replies.values()] == ["Someone has just taken that chair."] * 4


def test_a_doubled_claim_takes_one_chair_and_makes_one_profile(driver, play):
    play(None, None, None, None)
    message = claim(0, name="Zoe", face=FACES[0])
    assert ask(driver, "claim", message, message) == [{"token": token(driver, 0)}] * 2
    assert one(driver, "claim", message | {"seat": 1}) == {"token": token(driver, 0)}
    assert (lobby(driver).seats_that_are("awaited"), len(kept_profiles())) == ([1, 2, 3], len(PEOPLE) + 1)


def test_a_phone_finds_its_seat_again_until_the_seat_gets_a_new_code(driver, play):
    play(None, None, game="spite")
    message = claim(1, "Ana")
    reply = one(driver, "claim", message)
    assert ask(driver, "chairs", reply, {"claim": message["id"]}) == [reply] * 2
    driver.press("New code")
    assert all("token" not in again for again in ask(driver, "chairs", reply, {"claim": message["id"]}))
    assert one(driver, "claim", message) == reply != {"token": token(driver, 1)}


def is_closed_to_the_shared_code(driver, seat):
    chair = one(driver, "chairs", {})["chairs"][seat]
    owner = {"profile": driver.game.setup.profiles[seat]}
    claims = claim(seat), claim(seat) | owner, claim(seat, "Eva"), claim(seat, name="Zoe", face=FACES[0])
    return not chair["is_free"] and not any(reply.get("token") for reply in ask(driver, "claim", *claims))


@pytest.mark.parametrize("moves", [0, 1], ids=["dealt", "begun"])
@pytest.mark.parametrize("freed_by", ["new code", "new server", "bot and back"])
def test_the_shared_code_never_gives_a_hand_that_its_owner_has_seen(driver, play, connect, moves, freed_by):
    live = play("Ana", "Bety", game="spite")
    phones = [connect(address(driver, seat)) for seat in range(2)]
    until(lambda: any(phone.view.get("has_turn") for phone in phones), driver.frames)
    if moves:
        phones[live.turn].make(good_gesture(driver))
        until(lambda: live.has_begun, driver.frames)
    if freed_by == "new code":
        lobby(driver).invite(0)
    elif freed_by == "new server":
        lobby(driver).open()
    else:
        driver.app.navigator.phones._reseat(0, "medium")
        driver.app.navigator.phones._reseat(0, "phone")
    assert is_closed_to_the_shared_code(driver, 0)
    owner = connect(address(driver, 0))
    until(lambda: owner.views and owner.view["hand"]["cards"], driver.frames)
    assert names(live) == ["Ana", "Bety"]


def test_a_resumed_game_keeps_its_people_and_is_joined_by_their_own_codes_in_turn(driver, play, connect, words):
    resume(driver, played(line_up("Ana", "Bety", game="spite"), 4))
    live = driver.game
    assert is_closed_to_the_shared_code(driver, 0) and is_closed_to_the_shared_code(driver, 1)
    for seat in range(2):
        until(lambda seat=seat: token(driver, seat) in words(), driver.frames)
        connect(address(driver, seat))
    assert live.send(0, commands.SetPerson(PEOPLE["Cata"].id, "Cata"))
    assert names(live) == ["Ana", "Bety"]


@pytest.mark.parametrize("chair", ["Ana", None])
def test_a_guest_who_taps_the_wrong_name_sees_no_card_and_can_stand_up(driver, play, connect, chair):
    live = play(chair, "Bety", game="spite")
    before = names(live)
    one(driver, "claim", claim(0, "Ana"))
    wrong = connect(address(driver, 0))
    until(lambda: wrong.views, driver.frames)
    wrong.make(Gesture(0, action="prefer", wants_log=True))
    until(lambda: wrong.answers, driver.frames)
    assert shared_address(driver).endswith(wrong.view["join_path"])
    wrong.make(Gesture(0, action="stand_up"))
    until(lambda: wrong.close_code == REVOKED, driver.frames)
    assert not secrecy.cards_in(wrong.views, driver.table.renderer.say) and names(live) == before
    assert one(driver, "claim", claim(1, "Bety"))["token"] == token(driver, 1)
    assert one(driver, "claim", claim(0, "Ana"))["token"] == token(driver, 0)


@pytest.mark.parametrize("is_sheet_closed", [False, True])
def test_the_last_guest_to_come_has_time_to_stand_up_too(driver, play, connect, is_sheet_closed):
    play("Ana", Seat("human", "Bety", profile=PEOPLE["Bety"].id), game="spite")
    if is_sheet_closed:
        driver.press("Done")
    one(driver, "claim", claim(0, "Eva"))
    phone = connect(address(driver, 0))
    until(lambda: phone.views, lambda: driver.app.frame(0))
    driver.wait(TIME_TO_STAND_UP - 1)
    phone.make(Gesture(0, action="stand_up"))
    until(lambda: phone.close_code == REVOKED, lambda: driver.app.frame(0))
    assert not secrecy.cards_in(phone.views, driver.table.renderer.say)
    driver.wait(TIME_TO_STAND_UP)
    one(driver, "claim", claim(0, "Ana"))
    owner = connect(address(driver, 0))
    until(lambda: owner.views and owner.view["hand"]["cards"], driver.frames)


def test_nobody_stands_up_to_try_another_chair_after_seeing_a_hand(driver, play, connect):
    play("Ana", "Bety", game="spite")
    phone = connect(address(driver, 0))
    driver.press("Done")
    until(lambda: phone.views and phone.view["hand"]["cards"], driver.frames)
    phone.make(Gesture(0, action="stand_up"))
    until(lambda: phone.answers, driver.frames)
    assert phone.answers[0] and not phone.view["join_path"] and lobby(driver).seats[0] == "seated"


@pytest.fixture
def evening(driver, play, connect):
    """Five people's phones by name, at a game of Spite & Malice."""
    play(*PEOPLE, game="spite")
    phones = {name: connect(address(driver, seat)) for seat, name in enumerate(PEOPLE)}
    until(lambda: driver.top is driver.table and all(phone.views for phone in phones.values()), driver.frames)
    return phones


def sits_out(phone):
    return phone.view["seat"] is None and phone.view["status"].startswith("You sit this game out")


def await_seats(driver, phones):
    """Wait until each phone shows its own person's seat and hand, and nothing else."""
    live = driver.game
    for seat in live.setup.seats_of("phone"):
        phone = phones[live.setup.seats[seat].name]
        shown = (live.setup.game, f"hand:{seat}:0")
        until(lambda p=phone, s=shown: (p.view["game"], p.view["hand"]["pile"]) == s, driver.frames)
        secrecy.check(phone.view, live.view(seat), driver.table.renderer.say)
    assert driver.top is driver.table and not any(phone.close_code for phone in phones.values())


def test_phones_follow_their_people_and_one_sits_out_and_comes_back(driver, play, evening, capsys):
    capsys.readouterr()
    driver.context.save_profile(replace(PEOPLE["Dani"], name="Daniela"))
    for order, out in ((("Dani", "Ana", "Eva", "Bety"), "Cata"), (("Cata", "Eva", "Dani", "Bety"), "Ana")):
        live = play(*order)
        await_seats(driver, evening)
        until(lambda out=out: sits_out(evening[out]), driver.frames)
        phone = evening[order[live.turn]]
        until(lambda phone=phone: phone.view["has_turn"], driver.frames)
        evening[out].say(json.dumps({"revision": phone.view["revision"]}))
        phone.make(good_gesture(driver))
        until(lambda live=live, out=out: live.timeline.moves and evening[out].answers, driver.frames)
        assert len(live.timeline) == 1 and evening[out].answers.pop()
        secrecy.check(evening[out].view, live.view(None), driver.table.renderer.say)
    assert capsys.readouterr().out == ""


def test_a_namesake_does_not_get_someone_else_s_phone(driver, play, evening):
    play(Seat("phone", "Ana", profile="abc"), Seat("human", "Bety", profile=PEOPLE["Bety"].id), game="spite")
    until(lambda: evening["Ana"].view["seat"] is evening["Bety"].view["seat"] is None, driver.frames)
    driver.press("Done")
    until(lambda: sits_out(evening["Ana"]) and "at the screen" in evening["Bety"].view["status"], driver.frames)
    assert lobby(driver).seats == {0: "awaited"}


def test_someone_who_sits_out_may_take_a_free_chair(driver, play, evening):
    old = {"token": token(driver, 4)}
    play("Ana", "Bety", "Cata", None)
    assert "token" not in one(driver, "chairs", old)
    assert one(driver, "claim", claim(3, "Eva")) == {"token": token(driver, 3)}
    until(lambda: evening["Eva"].close_code == REVOKED, driver.frames)


def test_phones_wait_through_a_game_with_no_phone_seat(driver, play, evening):
    play(Seat("human"), Seat("human"), game="spite")
    until(lambda: all(sits_out(phone) for phone in evening.values()), driver.frames)
    play("Eva", "Dani", "Cata", "Bety")
    await_seats(driver, evening)


def test_an_answer_may_start_the_next_game_while_other_requests_wait(driver, play, evening, monkeypatch):
    first = driver.game
    answered_in = []
    following = OrdinaryGame(driver.context.household, line_up("Eva", "Dani", "Cata", "Bety"), True)
    monkeypatch.setattr(driver.session, "ways_on", lambda: [WayOn("next", phrase("button.rematch"), following)])

    def answer(seat, gesture, revision, hold):
        answered_in.append(driver.game)
        if driver.game is first:
            driver.session.choose("next")
        return "Heard"

    monkeypatch.setattr(PhoneSeat, "answer", answer)
    for name in ("Eva", "Dani", "Cata"):
        evening[name].say('{"revision": 1}')
    until(lambda: all(evening[name].answers == ["Heard"] for name in ("Eva", "Dani", "Cata")), driver.frames)
    await_seats(driver, evening)
    assert answered_in == [first, driver.game, driver.game]
