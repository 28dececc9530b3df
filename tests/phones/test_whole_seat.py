"""What a seated phone is shown and can do, with no server and no browser."""

import json
from contextlib import ExitStack, closing
from dataclasses import replace
from random import Random

import pytest
from msgspec import to_builtins

from game.core.errors import BadInput
from game.core.phrases import LANGUAGES, Translator, phrase
from game.live import commands
from game.live.connection import Connection
from game.live.mode import Mode
from game.live.session import Session
from game.live.take_back import GRACE_SECONDS
from game.malilla import rules as malilla
from game.malilla.tricks import PACK
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record
from game.records.setup import GameSetup
from game.registry import advise
from game.spite import rules as spite
from scenes.phones import news
from scenes.phones.gestures import Gesture, read_gesture
from scenes.phones.messages import NumberingTranslator
from scenes.phones.seat import PhoneSeat
from tests.phones import secrecy
from tools.phones.table import gesture, until
from tools.prepared_games import played, prepared

NAMES = ("Ana", "Beto", "Cata", "Dani")
MALILLA = GameSetup.of("malilla", ("phone",) * 4, seed=18, names=NAMES)
HOUSE_RULES = {"payoff": 5, "cutthroat": True, "jokers": True, "forced_aces": True, "recycle": "now", "target": 20}


class PlainMode(Mode):
    """Plays on from a record, and keeps nothing."""

    def __init__(self, game, tools=Mode.tools):
        self._record = game if isinstance(game, Record) else Record(game)
        self.tools = tools

    def begin(self):
        return self._record


class Table:
    """A session's game, and the latest page of each of its people."""

    def __init__(self, context, session, previous=None):
        self.live = session.live
        self.seats = {
            seat: PhoneSeat(context, Connection(session, seat), seat, previous and previous.seats[seat])
            for seat in self.live.setup.people
        }
        self._pages = {}
        for seat in self.seats:
            self.page(seat)

    def page(self, seat):
        if page := self.seats[seat].page(self.live.revision, None):
            self._pages[seat] = json.loads(json.dumps(to_builtins(page)))
        return self._pages[seat]

    def press(self, seat, action, revision=None, **fields):
        made = Gesture(self.live.revision if revision is None else revision, action=action, **fields)
        return self.seats[seat].answer(made, self.live.revision, None)

    def play(self, move=None):
        live = self.live
        view = live.view(live.turn)
        made = gesture(live.gestures, view, move or advise(live.rules, "medium", view, Random(0)).move, live.revision)
        assert self.seats[live.turn].answer(made, live.revision, None) == ""

    def news(self, seat):
        return [line["text"] for line in self.page(seat)["news"]]


@pytest.fixture
def seat(driver):
    with ExitStack() as games:

        def seat(game=MALILLA, tools=Mode.tools, previous=None):
            session = Session(driver.context.household, PlainMode(game, tools))
            return Table(driver.context, games.enter_context(closing(session)), previous)

        yield seat


def duel(hand, options=None, players=("phone", "phone"), **fields):
    """Ana is to play with that hand, and Beto shows the 6 of diamonds."""
    ana = spite.Holdings(hand, ("9C",), ("9D",))
    beto = spite.Holdings(("5H", "8H"), ("9H",), ("6D",))
    stock = ("4C", "4D", "4H", "4S", "TC", "TD", "TH", "TS", "JC", "JD")
    state = spite.State(spite.Options(**options or {}), 1, 1, 1, 0, (ana, beto), stock, (), ((),) * 4, 0, (0, 0))
    return prepared(state, players, names=NAMES[:2], **fields)


@pytest.mark.parametrize(
    ("setup", "language"),
    [
        (replace(MALILLA, options={"cut": True, "deals": 2}), "es"),
        pytest.param(GameSetup.of("spite", ("phone",) * 3, HOUSE_RULES, seed=3), "en", marks=pytest.mark.slow),
    ],
    ids=["malilla", "cutthroat"],
)
def test_no_page_of_a_whole_game_names_a_card_that_its_seat_has_not_seen(driver, seat, setup, language):
    table = seat(setup)
    live = table.live
    say = replace(driver.context.translator(setup), language=language)
    scores = 0
    for number in table.seats:
        table.press(number, "prefer", language=language, wants_log=True)
    for move in played(setup).moves:
        assert not live.send(live.turn, commands.MakeMove(move))
        at = len(live.timeline)
        for number in table.seats if live.score else [at % len(table.seats)]:
            page = table.page(number)
            secrecy.check(page, live.view(number), say)
            if live.score or at % 7 == 0:
                secrecy.check_history(page, live.timeline, at, say)
        if live.is_in_grace:
            live.update(GRACE_SECONDS)
        scores += bool(live.score)
        live.send(None, commands.CloseScore())
    assert scores > 1


def test_the_check_of_history_finds_a_line_that_the_table_was_not_told(driver, seat):
    table = seat()
    say = driver.context.translator(MALILLA)
    page = table.page(0) | {"log": [{"text": say("log.play", seat=1, card=table.live.view(1).hand[0])}]}
    with pytest.raises(AssertionError):
        secrecy.check_history(page, table.live.timeline, 0, say)


def test_deals_that_differ_only_in_hidden_cards_give_the_same_log_and_last_trick(seat):
    def pages(rest):
        hands = tuple((PACK[i], *cards) for i, cards in enumerate((PACK[4::4], *(PACK[4 + i :: 4] for i in rest))))
        state = malilla.State(malilla.Options(), 1, 1, 0, 3, PACK[3], (0, 0), 0, hands)
        table = seat(prepared(state, ("phone",) * 4))
        table.press(0, "prefer", wants_log=True)
        table.play(PACK[0])
        return table.page(0)

    assert pages((1, 2, 3)) == pages((2, 1, 3))


def test_a_page_is_made_only_when_it_has_changed_and_a_tick_changes_only_the_clocks(seat):
    table = seat(replace(MALILLA, clock="bank"))
    live = table.live
    phone = table.seats[0]
    assert phone.page(live.revision, None) is None
    phone.forget_page()
    before = phone.page(live.revision, None)
    live.update(1)
    after = phone.page(live.revision, None)
    assert after.zones is before.zones
    assert after.clocks == [179 if number == live.turn else 180 for number in range(4)]


def test_each_phone_has_its_own_language_which_lasts_to_the_next_game(driver, seat):
    table = seat()
    mover = table.live.turn
    other = (mover + 1) % 4
    assert table.press(other, "prefer", revision=0, language="es") == ""
    assert table.page(other)["status"] == f"Le toca a {NAMES[mover]}"
    assert table.press(other, "hint") == f"Espera a que juegue {NAMES[mover]}"
    assert table.page(mover)["status"].startswith("Your turn")
    rematch = seat(previous=table)
    assert [rematch.page(number)["language"] for number in (mover, other)] == ["en", "es"]
    rematch.press(other, "prefer", language="tlh")
    assert rematch.page(other)["language"] == driver.context.say.language


def test_a_hint_is_shown_only_to_the_seat_that_asked(driver, seat):
    table = seat()
    live = table.live
    mover = live.turn
    others = {number: table.page(number) for number in table.seats if number != mover}
    assert table.press(mover, "hint") == ""
    until(lambda: live.hint(mover).moves, lambda: live.update(0))
    page = table.page(mover)
    assert [step["card"] for step in page["hint"]] == list(live.hint(mover).moves)
    assert page["status"] == NumberingTranslator("en", "spanish", NAMES)(live.hint(mover).words(live.gestures))
    for number, before in others.items():
        assert table.page(number) | {"news": before["news"]} == before
        assert table.news(number)[len(before["news"]) :] == [f"{NAMES[mover]} asks for a hint"]


def test_only_the_mode_s_tools_are_offered_or_obeyed(seat):
    table = seat(duel(("7C",)), tools=frozenset({"undo"}))
    assert table.page(0)["tools"].keys() == {"undo", "log", "pause"}
    assert {table.press(table.live.turn, tool) for tool in ("hint", "resign")} == {Translator()("refusal.not_here")}


def test_undo_survives_a_bot_s_moves_but_a_doubled_one_goes_back_only_once(seat):
    table = seat(duel(("AH", "2H", "7C", "8C"), players=("phone", "easy")))
    live = table.live
    table.play("hand:AH centre:0")
    assert not table.page(0)["can_take_back"]
    table.play("hand:7C side:0")
    assert table.page(0)["can_take_back"]
    seen = live.revision
    until(lambda: live.revision > seen, lambda: live.update(1))
    assert table.press(0, "undo", revision=seen) == ""
    assert table.press(0, "undo", revision=seen) == Translator()("phones.stale")
    assert live.timeline.moves == ["hand:AH centre:0"]
    assert table.news(0)[0] == "A move was taken back"


def test_among_people_a_discard_is_taken_back_from_its_phone_before_the_next_one_is_sent_its_draw(driver, seat):
    table = seat(duel(("7C", "8C")))
    live = table.live
    say = driver.context.translator(live.setup)
    known = secrecy.cards_in(table.page(1), say)
    table.press(1, "prefer", wants_log=True)
    table.play("hand:7C side:0")
    live.update(GRACE_SECONDS - 0.1)
    assert [table.page(number)["can_take_back"] for number in (0, 1)] == [True, False]
    assert set(secrecy.cards_in(table.page(1), say)) <= {*known, "7C"} and not table.page(1)["has_turn"]
    assert table.page(1)["status"] == say("undo.grace", seat=0)
    assert table.press(1, "undo") and table.press(1, "hint") and len(live.timeline) == 1
    assert table.press(0, "undo") == ""
    assert (live.timeline.moves, live.assisted, table.page(0)["has_turn"]) == ([], False, True)
    assert table.news(1) == [say("news.taken_back", seat=0)]

    table.play("hand:8C side:0")
    live.update(GRACE_SECONDS + 0.1)
    assert not table.page(0)["can_take_back"] and table.press(0, "undo")
    assert table.page(1)["has_turn"] and len(table.page(1)["hand"]["cards"]) == 5


def test_a_button_from_the_game_before_does_nothing_in_this_one(driver):
    with closing(Session(driver.context.household, PlainMode(played(MALILLA, 3)))) as session:
        live = session.live
        phone = PhoneSeat(driver.context, Connection(session, 0), 0)
        phone.page(50, None)
        for action in ("resign", "pause", "undo", "hint"):
            assert phone.answer(Gesture(49, action=action), 50, None) == Translator()("phones.stale")
        assert not live.pause and not live.timeline.outcome


def test_any_phone_pauses_and_resumes_and_a_timed_pause_hides_even_the_log(driver, seat):
    table = seat(played(replace(MALILLA, clock="bank"), 6))
    table.press(1, "prefer", wants_log=True)
    assert table.press(0, "pause") == ""
    page = table.page(1)
    assert page["is_paused"] and not secrecy.cards_in(page, driver.context.translator(MALILLA))
    assert table.press(1, "resume") == ""
    assert not table.live.pause and len(table.page(1)["last_trick"]) == 4 and table.page(1)["log"]


def test_no_phone_resumes_while_the_others_are_awaited(seat):
    table = seat()
    live = table.live
    live.send(None, commands.Pause())
    hold = phrase("phones.gathering")
    assert not table.seats[0].page(live.revision, hold).is_paused
    assert table.seats[0].answer(Gesture(live.revision, action="resume"), live.revision, hold) and live.pause


def test_the_log_is_sent_only_while_it_is_open_and_says_when_it_is_cut(seat, monkeypatch):
    table = seat(played(MALILLA, 6))
    assert table.page(0)["log"] is None
    table.press(0, "prefer", wants_log=True)
    assert len(table.page(0)["log"]) == len(table.live.log)
    monkeypatch.setattr(news, "LOG_LINES", 3)
    table.play()
    assert [line["text"] for line in table.page(0)["log"]][3:] == [Translator()("phone_seat.log_is_cut")]


def test_all_that_the_clock_played_is_told_until_the_person_moves(seat):
    table = seat(duel(("AH", "7C", "8C"), {"forced_aces": True}, clock="blitz"))
    until(lambda: table.live.turn == 1, lambda: table.live.update(11))
    told = "Your time ran out, so the clock plays the ace of hearts, then discards the 8 of clubs"
    assert table.page(0)["status"] == told
    assert "Ana is out of time, so the clock discards the 8 of clubs" in table.news(1)
    table.play("hand:5H side:0")
    table.live.update(GRACE_SECONDS)
    assert table.page(0)["status"].startswith(f"{told}. Your turn")
    table.play("hand:7C side:1")
    assert table.page(0)["status"] == "Beto to play"


def test_a_seat_is_told_that_it_was_loaded_though_it_is_not_its_turn(seat):
    table = seat(duel(("5D", "7C"), {"cutthroat": True}))
    table.play("hand:5D payoff:1")
    assert (table.page(1)["status"], table.page(1)["tone"]) == ("Ana loads you with the 5 of diamonds", "alert")
    assert table.page(0)["tone"] == ""


def test_a_card_that_can_be_loaded_says_so_and_every_load_of_a_round_is_told(seat):
    table = seat(duel(("5D", "4D", "7C"), {"cutthroat": True}))
    picks = table.page(0)["picks"]
    assert {key: pick["prompt"] for key, pick in picks.items() if pick["badge"] == "Load"} == {
        "hand:0:0 5D": "This card can be loaded on Beto"
    }
    table.play("hand:5D payoff:1")
    table.play("hand:4D payoff:1")
    assert table.page(1)["status"] == "Ana loaded you with 2 cards. On top is the 4 of diamonds"


def test_undo_looks_available_only_when_it_would_work_and_the_others_are_told_who_used_it(seat):
    assert not {"undo", "redo"} & seat().page(0)["tools"].keys()
    table = seat(duel(("AH", "7C")))
    assert [table.page(number)["tools"]["undo"] for number in (0, 1)] == [False, False]
    table.play("hand:AH centre:0")
    assert [table.page(number)["tools"]["undo"] for number in (0, 1)] == [True, False]
    assert table.press(0, "undo") == "" and table.news(1) == ["Ana takes a move back"]
    assert table.press(1, "pause") == "" and table.page(0)["status"] == "Beto paused the game"


def test_the_others_are_told_whose_phone_they_wait_for(seat):
    table = seat(duel(("5D",)))
    table.live.send(0, commands.SetAbsence("dropped"))
    assert table.page(1)["status"] == "Waiting for Ana's phone"


def test_a_finished_deal_stays_until_a_phone_continues_and_its_score_is_kept(driver, seat):
    record = played(MALILLA, 40)
    table = seat(replace(record, moves=record.moves[:-1]))
    live = table.live
    earlier = live.revision
    table.play(record.moves[-1])
    page = table.page(0)
    assert {place["cards"][0][0] for place in page["zones"]["trick"]} == set(record.moves[-4:])
    assert not page["hand"]["cards"] and "takes the trick" in table.news(0)[-1]
    assert table.press(1, "continue", revision=earlier) == "" and live.score
    assert [table.press(number, "continue") for number in (1, 2)] == ["", ""] and not live.score
    after = table.page(0)
    assert (after["sheet"], after["last_score"], len(after["hand"]["cards"])) == (None, page["sheet"], 10)
    assert any("are trump" in line for line in table.news(0))


def test_the_winning_card_of_a_match_s_game_is_shown_on_its_stack(seat):
    players = (spite.Holdings(("7C",), (), ("AD",)), spite.Holdings(("5H",), ("9H",), ("6D",)))
    state = spite.State(spite.Options(target=50), 1, 1, 1, 0, players, (), (), ((),) * 4, 0, (0, 0))
    table = seat(prepared(state, ("phone", "phone")))
    table.play("payoff centre:2")
    zones = table.page(1)["zones"]
    assert (zones["centre"][2]["cards"][0][0], zones["centre"][2]["label"]) == ("AD", "Next 2")
    assert zones["rivals"][0]["cards"] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_phone_is_told_of_a_draw(seat, language):
    record = played(replace(MALILLA, options={"deals": 1}, seed=2))
    table = seat(replace(record, moves=record.moves[:-1], result=None))
    table.live.send(table.live.turn, commands.MakeMove(record.moves[-1]))
    table.live.send(None, commands.CloseScore())
    for number in table.seats:
        table.press(number, "prefer", language=language)
        sheet = table.page(number)["sheet"]
        assert (sheet["title"], sheet["winners"], sheet["has_won"]) == (Translator(language)("outcome.draw"), [], False)


@pytest.mark.parametrize(("depth", "move"), [(0, "cut:0"), (39, "cut:39"), (40, None)])
def test_the_seat_that_is_asked_cuts_or_declines(seat, depth, move):
    table = seat(replace(MALILLA, options={"cut": True}))
    cutter = table.live.turn
    other = (cutter + 1) % 4
    assert (table.page(cutter)["cuts"], table.page(cutter)["cut_seconds"]) == (40, 4)
    assert (table.page(other)["cuts"], table.page(other)["status"]) == (0, f"{NAMES[cutter]} may cut the pack")
    assert table.press(other, "move", depth=5) == f"Wait for {NAMES[cutter]} to play"
    assert bool(table.press(cutter, "move", depth=depth)) == (move is None)
    assert table.live.timeline.moves == ([move] if move else [])


def test_a_cut_that_the_set_up_repeats_is_not_offered(seat):
    table = seat(replace(MALILLA, options={"cut": True}, cuts=("cut:7",)))
    page = table.page(table.live.turn)
    assert (page["cuts"], page["has_turn"], page["status"]) == (0, False, "Dealing…")


def test_two_phones_that_take_an_offer_at_once_start_one_game(driver):
    household = driver.context.household
    setup = GameSetup.of("spite", ("phone", "phone"), seed=3)
    with closing(Session(household, OrdinaryGame(household, setup, True))) as session:
        table = Table(driver.context, session)
        table.play()
        assert table.press(0, "offer", offer="rematch") == "Someone has chosen already" and not session.has_choice
        assert table.press(0, "resign") == ""
        assert table.page(1)["sheet"]["offers"][0] == {
            "name": "rematch",
            "label": "Rematch",
            "about": "",
            "question": "",
        }
        assert table.press(1, "offer", offer="nothing") and not session.has_choice
        assert table.press(0, "offer", offer="rematch") == ""
        for seat, offer in ((1, "rematch"), (0, "rematch"), (1, "end_evening")):
            assert table.press(seat, "offer", offer=offer) == "Someone has chosen already"
        assert (session.take_choice().name, session.take_choice()) == ("rematch", None)


@pytest.mark.parametrize("fields", [{"action": "win"}, {"depth": -1}, {"wants_log": "perhaps"}])
def test_a_gesture_with_a_bad_field_is_bad_input(fields):
    with pytest.raises(BadInput):
        read_gesture(json.dumps({"revision": 1, **fields}))
