"""Two games that differ in every hidden card look and sound the same, except while an owner has a hand uncovered."""

import sys
import zlib
from contextlib import suppress
from dataclasses import replace
from itertools import count, product
from random import Random

import pygame
import pytest
from msgspec import structs

from game.bots.pool import BotPool
from game.core.cards import DECK, shuffled
from game.core.errors import BadInput
from game.core.events import Moved, as_seen_by
from game.household.games import Games
from game.live.table_talk import Conversation
from game.malilla import rules as malilla
from game.malilla.tricks import PACK
from game.modes.arcade.mode import ArcadeMode
from game.modes.arcade.run import Run
from game.records.record import Record
from game.records.setup import GameSetup, Seat
from game.records.timeline import Timeline
from scenes.table.ending import Finale
from tests.scenes.tables import open_unsaved
from tools.prepared_games import played
from tools.tours.arcade import prepared, take_up
from tools.tours.celebrations import long_chain

MOVES = 7
MOVES_WITH_TALK = 9


def redeal(setup, moves, monkeypatch):
    """From now on, the cards that these moves never show to the table are dealt in each other's places."""
    timeline = Timeline(Record(setup, tuple(moves)))
    rules = sys.modules[setup.rules.start.__module__]
    events = as_seen_by(None, [event for at in range(len(moves) + 1) for event in timeline.events(at)])
    shown = {card for event in events if isinstance(event, Moved) for card in event.cards}
    hidden = [card for card in (PACK if setup.game == "malilla" else DECK) if card not in shown]
    for seed in count():
        swap = dict(zip(hidden, Random(seed).sample(hidden, len(hidden)), strict=True))
        if any(card == other for card, other in swap.items()):
            continue

        def swapped(cards, *seed, swap=swap):
            return tuple(swap.get(card, card) for card in shuffled(cards, *seed))

        monkeypatch.setattr(rules, "shuffled", swapped)
        with suppress(BadInput):
            Timeline(Record(setup, tuple(moves)))
            break


def meddle(driver):
    """All that can be done at a table besides moving. A discard that is taken back is made again."""
    live = driver.game
    moves = live.timeline.moves[:]
    seat = driver.table.client.discarder
    for key in (pygame.K_h, pygame.K_TAB, pygame.K_RIGHT, pygame.K_u, pygame.K_y, pygame.K_l, pygame.K_l):
        driver.key(key)
    driver.click(driver.table.layout.slot("hand", driver.table.layout.bottom).box.move(0, 90).midbottom)
    driver.wait(0.6)
    if seat is not None:
        assert live.timeline.moves == moves[:-1]
        driver.await_turn()
        driver.make(moves[-1])
        driver.until(lambda: driver.table.client.awaited is not None)


def perform(driver, setup, moves):
    driver.sit(setup)
    for number, move in enumerate(moves):
        client = driver.table.client
        if client.player is None:
            driver.until(lambda client=client: client.awaited is not None)
            meddle(driver)
        driver.await_turn()
        if number == 2:
            driver.ask_for_a_hint()
            driver.key(pygame.K_TAB)
            driver.point(driver.table.controls.spots.hand()[0].card.home.centre)
            client.attempt("hand:JK centre:0")  # A refusal may tell of the hand.
            for _ in ("pause", "resume"):
                driver.key(pygame.K_ESCAPE)
                driver.wait(0.3)
            driver.await_turn()
        if number == 4:
            path = driver.session.mode.path
            driver.context.stack.unwind()
            driver.resume(path)
            driver.await_turn()
        if number in (1, 5) and setup.hands == "peek":
            driver.hold(pygame.K_v, is_down=False)
            driver.wait(0.6)
            meddle(driver)
            driver.await_turn()
        driver.wait(0.4)
        driver.make(move)
        if driver.table.client.sees_hand:
            driver.key(pygame.K_u)
            driver.key(pygame.K_y)
    driver.wait(2)


def film(driver, sounds, setup, moves, perform=perform):
    """Each frame's pixels and sounds, and whether a hand was uncovered in it or still flip_frames over."""
    frames = []
    flip_frames = [0]

    def watch():
        is_open = bool(driver.table.client.hands.face_up)
        flip_frames[0] = 5 if is_open else 0 if driver.top is not driver.table else flip_frames[0] - 1
        frames.append((zlib.crc32(driver.picture().get_buffer()), tuple(sounds), flip_frames[0] > 0))
        sounds.clear()

    driver.after_frame = lambda: None
    driver.context.stack.unwind()
    driver.point((0, 0))
    sounds.clear()
    driver.after_frame = watch
    driver.dt = 0.1
    perform(driver, setup, moves)
    assert driver.game.timeline.moves == list(moves)
    return frames


@pytest.mark.parametrize("hands", ["covered", pytest.param("peek", marks=pytest.mark.slow)])
@pytest.mark.parametrize(("game", "seats"), [("malilla", 4), ("spite", 2)])
def test_hidden_cards_change_no_pixel_and_no_sound(driver, sounds, monkeypatch, game, seats, hands):
    setup = GameSetup.of(game, ("human",) * seats, seed=2, hands=hands, clock="relaxed")
    moves = played(setup, MOVES).moves
    monkeypatch.setattr(Games, "has_seen", lambda *_: False)  # Or the second film would say that its seed is known.
    first = film(driver, sounds, setup, moves)
    redeal(setup, moves, monkeypatch)
    second = film(driver, sounds, setup, moves)

    covered, uncovered = (
        [[f for f in film if f[2] == is_open] for film in (first, second)] for is_open in (False, True)
    )
    assert covered[0] == covered[1]
    assert len(set(covered[0])) > 40
    assert uncovered[0] != uncovered[1]
    assert [frame[1] for frame in first] == [frame[1] for frame in second]


def game_with_a_remark(game):
    """Return the first deal in which two people hear from Lupe or Rosario early on, and its first moves."""
    seats = (Seat("human"), Seat("medium", character="lupe"), Seat("human"), Seat("medium", character="rosario"))
    for seed in range(1000):
        record = played(GameSetup(game, seats, seed=seed), MOVES_WITH_TALK)
        conversation = Conversation(Timeline(record), [])
        if any(conversation.respond(at).remark for at in range(1, MOVES_WITH_TALK)):
            return record.setup, record.moves
    raise AssertionError("nobody spoke")


@pytest.mark.parametrize("game", ["malilla", "spite"])
def test_neither_hidden_cards_nor_the_seed_change_the_talk(driver, sounds, monkeypatch, game):
    setup, moves = game_with_a_remark(game)
    # The bots repeat their moves, since with other cards they might rightly choose others.
    monkeypatch.setattr(BotPool, "poll", lambda *_: next(iter(moves[len(driver.game.timeline) :]), None))

    def play_with_the_family(driver, setup, moves):
        driver.context.lines_heard.clear()
        open_unsaved(driver, Record(setup))  # Unsaved, since bots wait for the disk.
        timeline = driver.game.timeline
        while len(timeline) < len(moves):
            if driver.table.live.is_bots_turn:
                driver.frames()
            else:
                driver.wait(1)  # So that a remark is seen while every hand is still covered.
                driver.await_turn()
                driver.make(moves[len(timeline)])
        driver.wait(2)

    first = film(driver, sounds, setup, moves, play_with_the_family)
    said = list(driver.context.lines_heard)
    redeal(setup, moves, monkeypatch)
    rules = sys.modules[setup.rules.start.__module__]
    redealt = rules.shuffled
    monkeypatch.setattr(rules, "shuffled", lambda cards, _, *rest: redealt(cards, setup.seed, *rest))
    second = film(driver, sounds, replace(setup, seed=setup.seed + 1), moves, play_with_the_family)

    assert said
    assert driver.context.lines_heard == said
    spoken = next(number for number, (_, heard, _) in enumerate(first) if "talk" in heard)
    assert not all(is_open for _, _, is_open in first[spoken : spoken + 20])
    assert [frame for frame in first if not frame[2]] == [frame for frame in second if not frame[2]]
    assert [frame[1] for frame in first] == [frame[1] for frame in second]
    assert first != second


@pytest.mark.parametrize(
    "kind",
    ["cards", "quiet", *(pytest.param(kind, marks=pytest.mark.slow) for kind in ("pinata", "fireworks", "grand"))],
)
def test_hidden_cards_change_nothing_in_a_chain_or_an_ending(driver, sounds, kind):
    def film_with(hand, buried, seed):
        setup = long_chain()
        own, rival = setup.start["seats"]
        start = {**setup.start, "seats": [own, {"hand": hand, "payoff": [buried, rival["payoff"][-1]]}]}
        moves = ("payoff centre:0",) * 8

        def celebrate(driver, setup, moves):
            table = open_unsaved(driver, Record(setup, moves[:5]))
            for move in moves[5:]:
                driver.await_turn()
                table.client.attempt(move)
            driver.until(lambda: table.client.animator.is_idle)
            table.play_ending(Finale(kind, "Won", (0,)), lambda: None)
            driver.dt = 0.5
            driver.until(lambda: not table.ending)

        return film(driver, sounds, replace(setup, start=start, seed=seed), moves, celebrate)

    first = film_with(["8C", "8D", "4C", "4D", "7D"], "3D", seed=1)
    assert first == film_with(["KS", "KC", "AD", "AC", "2D"], "QS", seed=2)
    assert len({pixels for pixels, _, _ in first}) > 10


def with_two_hidden_cards_swapped(setup, moves, monkeypatch):
    """Return a set-up in which a rival ends these moves with another card, and the first seat sees all the same."""
    end = Timeline(Record(setup, moves))
    kept = end.view(len(moves), 1).hand
    if setup.start:
        own, rival = setup.start["seats"]
        card = next(card for card in rival["hand"] if card in kept and card != rival["payoff"][0])
        hand = list(rival["hand"])
        hand[hand.index(card)] = rival["payoff"][0]
        return replace(
            setup, start=setup.start | {"seats": [own, {"hand": hand, "payoff": [card, *rival["payoff"][1:]]}]}
        )
    for one, other in product(kept, end.view(len(moves), 2).hand):
        swap = {one: other, other: one}
        monkeypatch.setattr(malilla, "shuffled", lambda *given, s=swap: tuple(s.get(c, c) for c in shuffled(*given)))
        with suppress(BadInput):
            Timeline(Record(setup, moves))
            return setup
    raise AssertionError("no swap leaves the moves legal")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["malilla", "spite"])
def test_hidden_cards_change_nothing_in_the_arcades_previews_counts_or_sheet(driver, sounds, monkeypatch, game):
    run = Run(prepared(driver, game, 1, 2))
    run.deal()
    setup = run.table.setup
    moves = played(setup, MOVES).moves
    monkeypatch.setattr(BotPool, "poll", lambda *_: next(iter(moves[len(driver.game.timeline) :]), None))
    monkeypatch.setattr(ArcadeMode, "make_save", lambda *_: None)  # Or the bots would wait for the disk.

    def play(driver, setup, moves):
        driver.context.lines_heard.clear()
        driver.context.notices.clear()
        take_up(driver, structs.replace(run.record, table=structs.replace(run.table, setup=setup)))
        timeline = driver.game.timeline
        while len(timeline) < len(moves):
            if driver.table.client.is_players_turn and driver.table.client.animator.is_idle:
                for key in (pygame.K_TAB, pygame.K_TAB, pygame.K_x, pygame.K_x):
                    driver.key(key)
                driver.make(moves[len(timeline)])
            else:
                driver.frames()
        driver.wait(4)

    first = film(driver, sounds, setup, moves, play)
    hand = driver.game.view(1).hand
    assert first == film(driver, sounds, with_two_hidden_cards_swapped(setup, moves, monkeypatch), moves, play)
    assert hand != driver.game.view(1).hand
