"""The family's reactions and speech bubbles at the table."""

from dataclasses import replace
from functools import cache

import pygame
import pytest

from game.core.phrases import LANGUAGES, catalogue
from game.live.table_talk import TOPICS, Conversation, Remark, lines
from game.records.setup import FAMILY, GameSetup, Seat
from game.records.timeline import Timeline
from scenes.engine import timing
from scenes.table.talk import place_bubble
from tests.scenes.tables import open_unsaved
from tools.prepared_games import crowded_table, played
from tools.tours.lessons import sit_at


def family(seats):
    return Seat("human"), *(Seat("medium", character=character) for character in FAMILY[1:seats])


@cache
def before_a_remark(game):
    """Return a game in which the person's next move draws a remark, and that move."""
    for seed in range(100):
        record = played(GameSetup(game, family(4), seed=seed, delay_ms=60_000), 60)
        timeline = Timeline(record)
        for at in range(len(timeline)):
            is_a_choice = timeline.turn(at) == 0 and len(timeline.view(at, 0).legal) > 1
            if is_a_choice and Conversation(timeline, []).respond(at + 1).remark:
                return replace(record, moves=record.moves[:at]), record.moves[at]
    raise AssertionError("nobody spoke")


def open_table(driver, record, footer=0):
    table = open_unsaved(driver, record, footer)
    driver.frames()
    return table


def provoke(driver, game="malilla"):
    """Make the move that draws a remark, and return the talk before the card has landed."""
    record, move = before_a_remark(game)
    driver.dt = 0.05
    table = open_table(driver, record)
    driver.await_turn()
    driver.make(move)
    return table.talk


@pytest.mark.parametrize("game", ["malilla", "spite"])
def test_a_remark_shows_once_the_card_lands_and_then_goes(driver, sounds, words, game):
    talk = provoke(driver, game)
    assert not talk.bubble
    assert not talk.moods
    driver.wait(0.6)
    assert set(talk.bubble.lines) <= set(words())
    assert talk.bubble.seat in talk.moods
    assert sounds.count("talk") == 1
    driver.wait(timing.TALK)
    assert not talk.bubble
    assert not talk.moods


def test_with_talk_off_portraits_still_react(driver, sounds):
    driver.context.change(table_talk=False, reduced_motion=True)  # Or their eyes would follow the card too.
    talk = provoke(driver)
    plates = [driver.table.layout.slot("name", seat).box for seat in range(4)]

    def portrait(seat):
        canvas = driver.context.canvas
        middle = pygame.Rect(0, 0, 20, 20).move_to(center=canvas.to_pixels(plates[seat].move(22, 0).midleft))
        return pygame.image.tobytes(driver.picture().subsurface(middle), "RGB")

    before = [portrait(seat) for seat in range(4)]
    driver.wait(0.6)
    assert not talk.bubble
    assert "talk" not in sounds
    assert {seat for seat in (1, 2, 3) if portrait(seat) != before[seat]} == set(talk.moods) != set()


@pytest.mark.parametrize("wait", [0, 0.6])
def test_undo_clears_the_talk_even_before_it_shows(driver, wait):
    talk = provoke(driver)
    driver.wait(wait)
    driver.key(pygame.K_u)
    for _ in range(20):
        assert not talk.bubble
        assert not talk.moods
        driver.frames()


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_bubble_asks_for_frames_only_as_it_comes_and_goes(driver, reduced_motion):
    driver.context.change(reduced_motion=reduced_motion)
    talk = provoke(driver)
    changes = [talk.update(1 / 60) for _ in range(300)].count(True)
    assert changes == 2 if reduced_motion else 2 < changes < 25


def test_the_family_watch_a_card_and_then_blink_one_at_a_time(driver):
    talk = provoke(driver)
    talk.clear()
    assert (talk.expressions[1], talk.expressions[3]) == ("left", "right")
    talk.update(timing.WATCH)
    seen = [talk.expressions for _ in range(400) if talk.update(0.05)]
    assert {tuple(faces.items()) for faces in seen} == {(), *(((seat, "blink"),) for seat in (1, 2, 3))}
    assert len(seen) <= 10


def test_nobody_reacts_in_a_lesson(driver):
    sit_at(driver, "malilla")
    assert not any(seat.character for seat in driver.table.live.setup.seats)


@pytest.mark.parametrize("footer", [0, 110])
@pytest.mark.parametrize(("game", "seats"), [("malilla", 4), *(("spite", seats) for seats in range(2, 7))])
def test_the_longest_lines_fit_and_hide_nothing_that_the_player_needs(driver, game, seats, footer):
    setup = replace(crowded_table(), seats=family(6)) if seats == 6 else GameSetup(game, family(seats), seed=1)
    table = open_table(driver, played(setup, 0 if seats == 6 else 30), footer)
    layout = table.layout
    needed = [layout.own_hand, layout.slot("prompt").box, *(layout.spot(place).rect for place in layout.places)]
    needed += [slot.box for name, slot in layout.slots.items() if name.startswith("played")]
    keys = [key for character in FAMILY for topic in TOPICS for key in lines(character, topic)]
    for language in LANGUAGES:
        driver.context.change(language=language)
        by_length = sorted(keys, key=lambda key, language=language: len(catalogue(language)[key]))
        for seat in range(seats):
            for key in (by_length[0], *by_length[-3:]):
                area = place_bubble(table.live, table.renderer, Remark(seat, key)).area
                assert area.collidelist(needed) < 0
                assert table.renderer.bounds.contains(area)
