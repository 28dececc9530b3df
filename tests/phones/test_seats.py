"""A table with phones at it, from the table's side."""

import errno
import json
import socket
import threading
from dataclasses import asdict, replace
from random import Random

import pygame
import pytest
import segno
from aiohttp import web

from game.core.errors import BadInput
from game.core.events import Place
from game.core.phrases import phrase
from game.live.commands import MakeMove, Reseat, Resign
from game.live.connection import Connection
from game.malilla import rules as malilla
from game.malilla.tricks import PACK
from game.malilla.view import Options
from game.modes.ordinary import OrdinaryGame
from game.records.setup import GameSetup
from game.spite import rules as spite
from scenes.engine.inputs import Command
from scenes.phones import addresses, channel, sheet
from scenes.phones.gestures import Gesture
from scenes.phones.messages import NumberingTranslator
from scenes.phones.sheet import PhonesSheet
from scenes.results import ResultsPage
from scenes.scoring import Scoring
from tests.phones import secrecy
from tests.phones.listeners import FailingListener
from tools.phones.table import LOOPBACK, address, good_gesture, lobby, shared_address, sit, until
from tools.prepared_games import prepared, reseated, sweeping_win

FOUR = GameSetup.of("malilla", ("phone",) * 4, seed=18, names=("Ana", "Beto", "Cata", "Dani"))


@pytest.fixture
def gather(driver, connect):
    def gather(setup=FOUR):
        """The table once every phone has come and the cards are dealt, and the phones by seat."""
        table = sit(driver, setup)
        phones = {seat: connect(address(driver, seat)) for seat in lobby(driver).seats}
        until(lambda: driver.top is table and table.client.animator.is_idle, driver.frames)
        until(lambda: all(phone.views for phone in phones.values()), driver.frames)
        until(lambda: any(phone.view["has_turn"] for phone in phones.values()), driver.frames)
        return table, phones

    return gather


def answer(driver, phone, gesture):
    count = len(phone.answers)
    phone.say(json.dumps(asdict(gesture))) if gesture.revision else phone.make(gesture)
    until(lambda: len(phone.answers) > count, lambda: driver.app.frame(0))
    return phone.answers[-1]


def play_a_move(driver, phones):
    live = driver.game
    until(lambda: live.turn in phones and phones[live.turn].view["has_turn"], driver.frames)
    assert answer(driver, phones[live.turn], good_gesture(driver)) == ""


def is_serving():
    return "phones" in (thread.name for thread in threading.enumerate())


def open_sheet(driver):
    driver.key(pygame.K_ESCAPE)
    driver.press("Phones")


def test_the_server_runs_only_while_a_table_has_a_phone_seat(driver):
    driver.sit(reseated(FOUR, ("human",) * 4))
    assert not is_serving()
    sit(driver, FOUR)
    assert is_serving()
    driver.context.stack.unwind()
    until(lambda: not is_serving())


def test_a_seat_s_own_code_shows_on_request_until_its_seat_is_taken_and_the_sheet_closes_when_all_are(
    driver, connect, words
):
    table = sit(driver, reseated(FOUR, ("phone", "medium", "phone", "human")))
    first, second = (address(driver, seat).rpartition("/")[2] for seat in (0, 2))
    shared = shared_address(driver).rpartition("/")[2]
    assert {shared, first, second} & set(words()) == {shared}
    driver.press("Own code")
    assert {shared, first, second} & set(words()) == {first}
    assert "same Wi-Fi" in " ".join(words()) and "firewall" in " ".join(words())
    phone = connect(address(driver, 0))
    until(lambda: phone.views and lobby(driver).seats[0] == "seated", driver.frames)
    driver.wait(3)
    assert {shared, first, second} & set(words()) == {shared}
    assert phone.view["status"] == "You are Ana. Waiting for the others" and not phone.view["hand"]["cards"]
    phone.close()
    until(lambda: lobby(driver).seats[0] == "dropped", driver.frames)
    assert first not in words()
    connect(address(driver, 2))
    until(lambda: driver.top is table, driver.frames)


def test_each_phone_has_a_connection_of_its_own_that_reaches_only_its_seat(driver, gather):
    gather()
    game = driver.game
    connections = {seat: phone._live for seat, phone in driver.app.navigator.phones._seats.items()}
    assert len({*connections.values(), driver.table.live}) == 5
    for seat, connection in connections.items():
        assert isinstance(connection, Connection) and connection.view(seat) == game.view(seat)
        assert not any(hasattr(connection, name) for name in ("timeline", "record", "mode"))
        assert connection.setup.seed != FOUR.seed
        assert connection.visible(range(4)).piles == game.timeline.visible(0, [seat]).piles
        for other in connections.keys() - {seat}:
            assert connection.view(other) == driver.table.live.view(other) == game.view(None)
            for command in (MakeMove(game.view(game.turn).legal[0]), Resign(), Reseat("human")):
                assert connection.send(other, command) == phrase("refusal.not_yours")
    assert not game.timeline.moves and game.players == ["phone"] * 4


def test_the_phones_change_no_scene_and_the_navigator_follows_what_they_ask(driver, connect):
    driver.context.phones_host = LOOPBACK
    table = driver.sit(GameSetup.of("spite", ("phone", "phone"), seed=3))
    stack = driver.context.stack
    client = driver.app.navigator.phones
    assert driver.top is table
    driver.frames()
    assert isinstance(driver.top, PhonesSheet)
    phones = {seat: connect(address(driver, seat)) for seat in range(2)}
    until(lambda: driver.top is table and all(phone.views for phone in phones.values()), driver.frames)
    play_a_move(driver, phones)
    until(lambda: phones[0].view["revision"] == driver.game.revision, driver.frames)
    assert answer(driver, phones[0], Gesture(0, action="resign")) == ""
    until(lambda: isinstance(driver.top, ResultsPage) and (phones[0].view["sheet"] or {}).get("offers"), driver.frames)
    scenes = list(stack.scenes)
    phones[0].make(Gesture(0, action="offer", offer="rematch"))
    until(lambda: table.live.has_chosen, lambda: client.update(0))
    assert stack.scenes == scenes
    driver.frames()
    assert driver.top is driver.table is not table


def test_the_code_s_picture_is_the_address():
    url = "http://192.168.1.20:41234/" + "k" * 26
    rows = [list(row) for row in segno.make_qr(url, error="m").matrix_iter()]
    picture = sheet.qr_code(url, 170)
    module = picture.width // len(rows)
    assert 3 <= module <= 170 / len(rows)
    assert [
        [picture.get_at((x * module, y * module)).r < 128 for x in range(len(rows))] for y in range(len(rows))
    ] == rows


def test_a_move_starts_its_card_in_the_frame_that_hears_of_it(driver, gather):
    table, phones = gather()
    seat = driver.game.turn
    gesture = good_gesture(driver)
    driver.context.wake.clear()
    phones[seat].make(gesture)
    assert driver.context.wake.wait(30)
    driver.app.frame(0.001)
    (card,) = table.client.piles.sprites[Place("played", seat)]
    assert (card.face, card.is_travelling) == (gesture.card, True)


def test_the_shared_screen_shows_no_phone_s_hand(driver, gather):
    table, phones = gather(replace(FOUR, hands="open"))
    hands = [table.client.piles.sprites[Place("hand", seat)] for seat in phones]
    driver.after_frame = lambda: [pytest.fail("a hand shows") for hand in hands for card in hand if card.face]
    for _ in range(6):
        play_a_move(driver, phones)
        driver.wait(1)
    assert sum(map(len, hands)) == 34


def test_two_deals_that_differ_only_in_hidden_cards_send_a_phone_the_same(driver, gather):
    def sent(others):
        hands = (PACK[::4], *(PACK[i::4] for i in others))
        state = malilla.State(Options(), 1, 1, 0, 3, PACK[-1], (0, 0), 0, hands)
        _, phones = gather(prepared(state, ("phone",) * 4))
        play_a_move(driver, phones)
        return [view for view in phones[0].views if view["has_turn"]][-1], phones[0].view

    assert sent((1, 2, 3)) == sent((2, 1, 3))


def test_a_move_out_of_turn_stale_or_doubled_is_refused(driver, gather):
    # Two kings, so that the very same move would be legal twice.
    players = (spite.Holdings(("KH", "KH", "5C"), (), ("9D",)), spite.Holdings(("5H",), (), ("9S",)))
    state = spite.State(spite.Options(), 1, 1, 1, 0, players, (), (), ((),) * 4, 0, (0, 0))
    table, phones = gather(prepared(state, ("phone", "phone")))
    live = driver.game
    gesture = Gesture(0, "hand:0:0", "KH", "centre::0")
    mover = phones[live.turn]
    other = phones[1 - live.turn]
    assert answer(driver, other, gesture) == f"Wait for {table.renderer.avatars[live.turn].name} to play"
    gesture = replace(gesture, revision=mover.view["revision"])
    assert answer(driver, mover, gesture) == ""
    assert answer(driver, mover, gesture) == "The table has moved on. Try again"
    assert len(live.timeline) == 1


def test_a_refusal_is_worded_for_the_phone_alone_in_the_game_s_language(driver, gather, words):
    _, phones = gather()
    play_a_move(driver, phones)
    driver.context.change(language="es")
    view = driver.game.view(driver.game.turn)
    phone = phones[view.seat]
    card = next(card for card in view.hand if card not in view.legal)
    until(lambda: phone.view["language"] == "es", driver.frames)
    refusal = answer(driver, phone, Gesture(0, f"hand:{view.seat}:0", card))
    assert refusal == NumberingTranslator("es", "spanish")(view.refusal(card)) and refusal.startswith("Tienes que")
    assert refusal not in words()


def test_nobody_moves_while_the_table_is_paused(driver, gather):
    _, phones = gather()
    phone = phones[driver.game.turn]
    driver.key(pygame.K_ESCAPE)
    assert answer(driver, phone, good_gesture(driver)) == phone.view["status"] == "The table is paused"
    driver.key(pygame.K_ESCAPE)
    play_a_move(driver, phones)


def test_the_screen_says_whose_phone_paused(driver, gather, words):
    _, phones = gather()
    assert answer(driver, phones[2], Gesture(0, action="pause")) == ""
    driver.frames(2)
    assert "Cata paused from a phone" in " ".join(words())


def test_the_table_says_when_a_phone_has_dropped_and_gives_the_seat_back(driver, gather, connect, words):
    _, phones = gather()
    seat = driver.game.turn
    phones[seat].close()
    until(lambda: "Phone dropped" in words(), driver.frames)
    assert f"{FOUR.seats[seat].name}'s phone has dropped" in " ".join(words())
    back = connect(address(driver, seat))
    until(lambda: back.views and "Phone dropped" not in words(), driver.frames)
    assert back.view == phones[seat].view
    play_a_move(driver, {seat: back})


def test_a_clock_waits_for_its_phone_s_first_arrival_only(driver, connect):
    sit(driver, replace(FOUR, clock="blitz"))
    live = driver.game
    driver.key(pygame.K_ESCAPE)
    driver.wait(30)
    assert (live.clocks.left, len(live.timeline)) == ([10] * 4, 0)
    phone = connect(address(driver, live.turn))
    until(lambda: 0 < (phone.view.get("clock") or 0) < 10 or live.timeline.moves, driver.frames)
    phone.close()
    until(lambda: live.timeline.moves, driver.frames)


def test_a_phone_is_told_what_the_clock_played_and_a_pause_hides_its_cards(driver, gather):
    table, phones = gather(replace(FOUR, clock="blitz"))
    seat = driver.game.turn
    phone = phones[seat]
    until(lambda: "the clock plays" in phone.view["status"], driver.frames)
    assert table.renderer.say.card(driver.game.timeline.moves[0]) in phone.view["status"]
    driver.key(pygame.K_ESCAPE)
    until(lambda: phone.view["status"] == "The table is paused", driver.frames)
    assert not secrecy.cards_in(phone.view, table.renderer.say)


def test_minimising_leaves_a_game_with_phones_running_and_audible(driver, gather, monkeypatch):
    table, phones = gather()
    monkeypatch.setattr(driver.context.audio, "set_silenced", lambda _: pytest.fail("the window was silenced"))
    pygame.event.post(pygame.Event(pygame.WINDOWMINIMIZED))
    play_a_move(driver, phones)
    assert driver.top is table


def test_a_new_code_takes_the_place_of_the_old(driver, gather, connect, words):
    _, phones = gather()
    old = address(driver, 1)
    open_sheet(driver)
    driver.press("New code", 1)
    until(lambda: phones[1].close_code, driver.frames)
    assert phones[1].close_code == channel.REVOKED and address(driver, 1) != old
    assert address(driver, 1).rpartition("/")[2] in words()
    new = connect(address(driver, 1))
    until(lambda: new.views and not isinstance(driver.top, PhonesSheet), driver.frames)
    assert new.view["hand"] == phones[1].view["hand"]


@pytest.mark.parametrize(("button", "player"), [("Play at the screen", "human"), ("Let a bot play", "medium")])
def test_a_seat_can_go_to_the_screen_or_a_bot_and_come_back(driver, gather, connect, button, player):
    table, phones = gather()
    live = driver.game
    seat = driver.game.turn
    open_sheet(driver)
    driver.press(button, seat)
    driver.press("Done")
    driver.press("Resume")
    until(lambda: phones[seat].close_code, driver.frames)
    assert live.players[seat] == player
    if player == "human":
        driver.play_out(moves=1)
    driver.until(lambda: live.timeline.moves)
    open_sheet(driver)
    driver.press("Play by phone")
    phones[seat] = connect(address(driver, seat))
    until(lambda: phones[seat].views and not isinstance(driver.top, PhonesSheet), driver.frames)
    driver.press("Resume")
    for _ in range(7):
        play_a_move(driver, phones)
    assert not any(card.face for card in table.client.piles.sprites[Place("hand", seat)])


def test_every_button_of_the_sheet_is_reached_with_directions_alone(driver, monkeypatch):
    monkeypatch.setattr(addresses, "home_addresses", lambda: [LOOPBACK, "localhost"])
    driver.sit(GameSetup.of("spite", ("phone",) * 6))
    driver.frames()
    sheet = driver.top
    reached = set()
    rng = Random(1)
    for _ in range(3000):
        reached.add(sheet.widgets.index(sheet.focused))
        if len(reached) == len(sheet.widgets):
            break
        is_choice = hasattr(sheet.focused, "values")
        sheet.handle(Command(rng.choice(("up", "down") if is_choice else ("up", "down", "left", "right"))))
    assert len(reached) == len(sheet.widgets) == 6 * 3 + 2


def test_the_player_picks_among_several_addresses(driver, connect, monkeypatch):
    bound = []
    listen = addresses.listen
    monkeypatch.setattr(addresses, "home_addresses", lambda: ["192.168.1.20", "10.0.0.7"])
    monkeypatch.setattr(addresses, "listen", lambda host: bound.append(host) or listen(LOOPBACK))
    driver.sit(FOUR)
    driver.frames()
    driver.press("This computer's address")
    assert bound == ["192.168.1.20", "10.0.0.7"]
    phone = connect(address(driver, 0))
    until(lambda: phone.views, driver.frames)


def test_the_codes_follow_the_computer_to_another_network_but_outlast_a_gap_in_this_one(driver, connect, monkeypatch):
    found, bound = ["192.168.1.20", "172.17.0.1"], []
    listen = addresses.listen
    monkeypatch.setattr(addresses, "home_addresses", lambda: list(found))
    monkeypatch.setattr(addresses, "listen", lambda host: bound.append(host) or listen(LOOPBACK))
    driver.sit(FOUR)
    phone = connect(address(driver, 0))
    until(lambda: phone.views, driver.frames)
    driver.press("Done")
    for found[:] in (["172.17.0.1"], [], ["192.168.1.20", "172.17.0.1"]):
        driver.wait(4)
    assert bound == ["192.168.1.20"] and not phone.close_code
    found[0] = "10.0.0.7"
    driver.wait(4)
    assert bound == ["192.168.1.20", "10.0.0.7"] and isinstance(driver.top, PhonesSheet)


def test_with_no_network_the_sheet_says_so_and_the_seat_can_move_to_the_screen(driver, words, capsys):
    driver.sit(reseated(FOUR, ("phone", *["medium"] * 3)))
    driver.frames()
    assert "not on a home network" in " ".join(words())
    driver.press("Play at the screen")
    driver.press("Done")
    driver.play_out(moves=1)
    assert (
        0 in map(driver.game.timeline.turn, range(len(driver.game.timeline))),
        is_serving(),
        capsys.readouterr().out,
    ) == (True, False, "")


def test_an_address_that_will_not_bind_can_be_tried_again(driver, words, monkeypatch, busy_address):
    monkeypatch.setattr(addresses, "home_addresses", lambda: [busy_address])
    driver.sit(FOUR)
    driver.frames()
    assert f"Phones can't be served at {busy_address} (another program is using that port)" in " ".join(words())
    monkeypatch.setattr(addresses, "home_addresses", lambda: [LOOPBACK])
    driver.press("Try again")
    assert shared_address(driver).rpartition("/")[2] in words()


def test_when_the_server_stops_the_table_says_why_and_the_game_goes_on_with_new_codes(
    driver, gather, connect, words, monkeypatch
):
    listener = FailingListener()
    with monkeypatch.context() as patch:
        patch.setattr(addresses, "listen", lambda _: listener)
        table, phones = gather()
    play_a_move(driver, phones)
    listener.errors = iter(lambda: OSError(errno.ENETDOWN, "Network is down"), None)
    with socket.create_connection(listener.getsockname()):
        until(lambda: isinstance(driver.top, PhonesSheet), driver.frames)
    assert "connection stopped (the network is down)" in " ".join(words())

    driver.press("Try again")
    phones = {seat: connect(address(driver, seat)) for seat in phones}
    until(lambda: driver.top is table and all(phone.views for phone in phones.values()), driver.frames)
    play_a_move(driver, phones)
    assert len(driver.game.timeline) == 2


@pytest.mark.parametrize(
    ("language", "said"),
    [("en", "connection stopped (there was an unexpected"), ("es", "celulares (hubo un error inesperado")],
)
def test_a_server_that_fails_as_it_starts_is_reported_on_one_sheet(driver, words, monkeypatch, home, language, said):
    monkeypatch.setattr(web, "AppRunner", lambda *_, **__: 1 / 0)
    monkeypatch.setattr(addresses, "home_addresses", lambda: [LOOPBACK, f"{LOOPBACK}:0"])
    driver.context.change(language=language)
    driver.sit(FOUR)
    until(lambda: lobby(driver).failure, driver.frames)
    driver.frames()
    assert said in " ".join(words())
    assert "division by zero" in (home / "sobremesa.log").read_text(encoding="utf-8")
    assert driver.context.say("phones.try_again") in words()
    assert sum(isinstance(scene, PhonesSheet) for scene in driver.context.stack.scenes) == 1


def test_a_named_host_is_a_mistake_only_if_it_has_never_worked(driver, busy_address):
    driver.context.phones_host = busy_address
    with pytest.raises(BadInput, match="can't listen for phones at"):
        driver.sit(FOUR)
    sit(driver, FOUR)
    driver.context.phones_host = busy_address
    driver.sit(FOUR)
    assert lobby(driver).failure


def test_a_phone_among_bots_sees_the_score_and_the_result_and_stays_for_a_rematch(driver, gather):
    table, phones = gather(reseated(sweeping_win(), ("phone", *["medium"] * 3)))
    phone = phones[0]
    before = address(driver, 0)
    for _ in range(9):  # The last trick plays itself.
        play_a_move(driver, phones)
    until(lambda: isinstance(driver.top, Scoring), driver.frames)
    until(lambda: phone.view["sheet"], lambda: driver.app.frame(0))
    assert phone.view["sheet"]["lines"][-1]["figures"] == list(driver.game.timeline.outcome.score)
    until(lambda: isinstance(driver.top, ResultsPage) and driver.top.is_ready, driver.frames)
    until(lambda: (phone.view["sheet"] or {}).get("has_won"), driver.frames)
    assert phone.view["sheet"]["title"] == "Your side wins!" and len(phone.view["sheet"]["honours"]) == 2
    revisions = {view["revision"] for view in phone.views}
    driver.press("Rematch")
    until(lambda: not phone.view["sheet"], driver.frames)
    assert driver.top is driver.table is not table and address(driver, 0) == before
    assert phone.view["revision"] > max(revisions)
    play_a_move(driver, phones)


@pytest.mark.slow
def test_a_phone_plays_two_deals_against_bots_and_starts_a_rematch_with_no_input_at_the_computer(driver, gather):
    setup = GameSetup.of("malilla", ("phone", *["easy"] * 3), {"cut": True, "deals": 2}, seed=18)
    table, phones = gather(setup)
    live = driver.game
    phone = phones[0]
    scores = []

    def is_asked():
        is_current = phone.view["revision"] == live.revision
        return is_current and phone.view["has_turn"] and not phone.view["cuts"] and not live.score

    while live.turn is not None:
        until(lambda: is_asked() or isinstance(driver.top, Scoring | ResultsPage), driver.frames)
        if isinstance(driver.top, Scoring):
            scores.append(driver.top)
            if len(scores) == 1:  # The next is left to close by itself.
                until(lambda: phone.view["sheet"], lambda: driver.app.frame(0))
                assert answer(driver, phone, Gesture(0, action="continue")) == "" and not live.score
            until(lambda: driver.top is not scores[-1], driver.frames)
        elif live.turn is not None:
            count = live.revision
            assert answer(driver, phone, good_gesture(driver)) == "" and live.revision > count
    until(lambda: (phone.view["sheet"] or {}).get("offers"), driver.frames)
    assert len(scores) == 2
    assert answer(driver, phone, Gesture(0, action="offer", offer="rematch")) == ""
    assert driver.top is driver.table is not table


def test_a_resumed_game_gets_new_tokens_and_none_is_ever_saved(driver, gather, home):
    _, phones = gather()
    play_a_move(driver, phones)
    tokens = {address(driver, seat).rpartition("/")[2] for seat in phones}
    path = driver.session.mode.path
    driver.context.stack.unwind()
    saved = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"phone" in saved and not any(token.encode() in saved for token in tokens)
    assert driver.app.navigator.open(OrdinaryGame(driver.context.household, path))
    assert not tokens & {address(driver, seat).rpartition("/")[2] for seat in phones}
