"""Arcade runs played from phones, alone and in teams."""

import pytest
from msgspec import convert

from game.core.events import Place
from game.modes.arcade.rules import TABLES
from game.modes.arcade.words import figure
from scenes.phones import files
from scenes.phones.protocol import PhoneView
from tests.phones import secrecy
from tests.phones.runs import open_run, run_out_of_time, snack_that
from tests.phones.test_guests import answer
from tools.phones.table import address, good_gesture, lobby, until


@pytest.fixture
def begin(driver, connect):
    def begin(game, people=1, **tray):
        """Return a new run's record, and its phones in order, once one of them is to play."""
        record = open_run(driver, game, people, **tray)
        phones = [connect(address(driver, seat)) for seat in lobby(driver).seats]
        until(lambda: all(phone.views for phone in phones), driver.frames)
        catch_up(driver, *phones)
        until(lambda: any(phone.view["has_turn"] for phone in phones), driver.frames)
        return record, phones

    return begin


def catch_up(driver, *phones):
    revision = driver.app.navigator.phones._revision
    until(lambda: all(phone.view["revision"] == revision for phone in phones), lambda: driver.app.frame(0))


def go_shopping(driver, phones):
    run_out_of_time(driver)
    until(lambda: all(phone.view["sheet"] for phone in phones), driver.frames)


def take(driver, phone, choice):
    (refusal,) = answer(driver, phone, action="offer", offer=choice["name"])
    return refusal


def choice_of(treat, word):
    return next(choice for choice in treat["choices"] if choice["label"].startswith(word))


def for_sale(phone):
    return [ware for ware in phone.view["run"]["stall"]["wares"] if ware["choices"] and not ware["is_snack"]]


def tray(phone):
    return [treat["title"] for treat in phone.view["run"]["tray"]]


@pytest.mark.parametrize(("game", "people"), [("spite", 3), ("malilla", 2), ("malilla", 1)])
def test_a_team_sees_one_run_and_its_own_hands_but_no_other(driver, begin, game, people):
    _, phones = begin(game, people, treats=2, snacks=[snack_that("malilla", "swap_for_trump")] * (game == "malilla"))
    live = driver.game
    team = live.setup.people
    catch_up(driver, *phones)
    known = set().union(*(secrecy.known_to(live.view(seat)) for seat in team))
    for seat, phone in zip(team, phones, strict=True):
        convert(phone.view, PhoneView)
        assert secrecy.cards_in(phone.view, driver.table.renderer.say) <= known
        shown = [sorted(card for card, _ in hand["cards"]) for hand in phone.view["zones"].get("team", [])]
        assert shown == [sorted(live.view(mate).piles()[Place("hand", mate)]) for mate in team if mate != seat]
        assert tray(phone) == tray(phones[0]) and len({phone.view["clocks"][mate] for mate in team}) == 1
        assert all(files.named(treat["picture"]) for treat in phone.view["run"]["tray"])


def test_a_card_scores_what_its_page_said_it_would(driver, begin):
    _, (phone,) = begin("spite", treats=2)
    table = driver.session.mode.run.table
    while not table.counts:
        until(lambda: driver.game.turn == 0 and driver.game.is_settled, driver.frames)
        catch_up(driver, phone)
        made = good_gesture(driver)
        promise = phone.view["picks"][f"{made.source} {made.card}"]["score"]
        assert answer(driver, phone, source=made.source, card=made.card, target=made.target) == [""]
    catch_up(driver, phone)
    run = phone.view["run"]
    assert promise == f"+{figure(table.points)}" == f"+{run['play']['points']}"
    assert run["tray"][0]["has_fired"] and run["tray"][0]["title"] in dict(run["play"]["steps"])


def test_a_snack_is_eaten_on_the_card_that_is_chosen_and_only_in_turn(driver, begin):
    record, phones = begin("malilla", 2, snacks=[snack_that("malilla", "swap_for_plain")] * 2)
    live = driver.game
    while live.timeline.moves:  # It can be eaten only before the first lead.
        record.seed += 1
        record, phones = begin("malilla", 2, snacks=[held.name for held in record.snacks], seed=record.seed)
        live = driver.game
    mover, other = sorted(phones, key=lambda phone: not phone.view["has_turn"])
    (idle,) = other.view["run"]["tray"][0]["choices"]
    assert idle["is_refused"] and take(driver, other, idle) == "Save that for your turn at a table"
    choice = mover.view["run"]["tray"][0]["choices"][-1]
    assert [take(driver, mover, choice) for _ in range(2)] == ["", "That is no longer there"]
    assert len(record.snacks) == 1 and choice["card"][0] in live.view(other.view["seat"]).hand


def test_teammates_shop_at_once_and_a_tap_on_an_old_page_does_what_it_said_or_nothing(driver, begin):
    record, phones = begin("spite", 2)
    ana, max_ = phones
    go_shopping(driver, phones)
    assert not ana.view["has_turn"] and ana.view["sheet"]["kind"] == "stall"
    first, second, *_ = for_sale(ana)
    restock = ana.view["run"]["stall"]["restock"]
    purse = record.money - record.wares[0].price - record.wares[1].price
    buying = [take(driver, phone, ware["choices"][0]) for phone, ware in ((ana, first), (max_, first), (max_, second))]
    assert buying == ["", "That is no longer there", ""] and record.money == purse
    until(lambda: second["title"] in ana.view["sheet"]["note"], driver.frames)
    assert tray(ana) == [first["title"], second["title"]] and ana.view["sheet"]["note"].startswith("Maximiliano")

    sale = choice_of(ana.view["run"]["tray"][0], "Sell")
    assert take(driver, max_, choice_of(ana.view["run"]["tray"][0], "Fire")) == ""
    catch_up(driver, ana)
    assert tray(ana) == [second["title"], first["title"]]
    assert sale["question"] and take(driver, ana, sale) == ""
    assert [take(driver, phone, restock) for phone in phones] == ["", "That is no longer there"]
    assert tray(ana) == [second["title"]] and record.restocks == 1

    record.money = 0
    assert take(driver, ana, for_sale(ana)[0]["choices"][0]).startswith("You need $")


def test_the_phones_stay_from_table_to_table_and_into_the_next_run(driver, begin):
    record, phones = begin("spite", 2)
    go_shopping(driver, phones)
    (retry,) = phones[0].view["sheet"]["offers"]
    assert retry["question"] and take(driver, phones[0], retry) == ""
    until(lambda: any(phone.view["has_turn"] for phone in phones), driver.frames)
    assert take(driver, phones[1], retry) and driver.session.mode.run.record.tables_dealt == 2

    assert take(driver, phones[1], phones[1].view["leave"]) == ""
    until(lambda: all(phone.view["sheet"] for phone in phones), driver.frames)
    assert phones[0].view["sheet"]["kind"] == "result" and not phones[0].view["leave"]
    assert take(driver, phones[0], phones[0].view["sheet"]["offers"][0]) == ""
    until(lambda: any(phone.view["has_turn"] for phone in phones), driver.frames)
    assert driver.session.mode.run.record.id != record.id and not any(phone.close_code for phone in phones)


def test_a_won_meal_can_be_played_on_or_ended_from_the_phone(driver, begin):
    record, (phone,) = begin("spite", place=TABLES - 1)
    driver.session.mode.run._end_table("won")
    until(lambda: phone.view["sheet"], driver.frames)
    sheet = phone.view["sheet"]
    assert sheet["title"] == "You won the meal!" and phone.view["run"]["stall"]["wares"]
    assert [offer["label"] for offer in sheet["offers"]] == ["Play on without end", "End the run"]
    assert take(driver, phone, sheet["offers"][1]) == "" and record.is_over and record.is_won


def test_a_pause_hides_the_team_s_cards_and_a_snack_s(driver, begin):
    _, phones = begin("malilla", 2, snacks=[snack_that("malilla", "swap_for_plain")])
    assert answer(driver, phones[0], action="pause") == [""]
    until(lambda: all(phone.view["hides_cards"] for phone in phones), driver.frames)
    assert not secrecy.cards_in([phone.view for phone in phones], driver.table.renderer.say)
