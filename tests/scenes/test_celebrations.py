"""Moments and endings at the table: what earns which, how they are skipped, and that none flashes."""

from contextlib import closing
from itertools import pairwise

import numpy as np
import pygame
import pytest

from game.core.events import Moved, Outcome, Place, Told
from game.core.phrases import phrase
from game.core.visible_state import VisibleState
from game.live import commands
from game.malilla.view import PLAYED
from game.records.record import Record
from game.records.setup import GameSetup
from scenes.cards.celebrations import ChainCounter
from scenes.engine import timing
from scenes.games.malilla.layout import MalillaLayout
from scenes.results import ResultsPage
from scenes.scoring import Scoring
from scenes.table.ending import WINS, Finale, finale_for
from tests.scenes.tables import open_unsaved
from tools.pad_player import PadPlayer
from tools.prepared_games import played, sweeping_win
from tools.tours.celebrations import CHAIN, long_chain

SPECTACLES = (*WINS, "grand")


def play_chain(driver, cards):
    for _ in range(cards):
        driver.await_turn()
        driver.table.client.attempt("payoff centre:0")
        driver.until(lambda: driver.table.client.animator.is_idle)


def before_the_last_move(driver, setup):
    """Open a table one move from the end, and make that move."""
    moves = played(setup).moves
    table = open_unsaved(driver, Record(setup, moves[:-1]))
    driver.frames()
    if driver.game.turn in setup.people:
        driver.game.send(driver.game.turn, commands.MakeMove(moves[-1]))
    return table


def reach_the_ending(driver, setup):
    table = before_the_last_move(driver, setup)
    driver.until(lambda: table.ending or driver.top is not table)
    driver.wait(0.4)
    return table


def counted(driver):
    return [each.count for each in driver.table.client.animator.effects.running if isinstance(each, ChainCounter)]


def test_a_chain_climbs_in_pitch_and_throws_more_with_every_card(driver, sounds, monkeypatch):
    table = driver.sit(long_chain())
    thrown = []
    stack = table.layout.spot(Place("centre")).centre
    particles = table.client.animator.effects.particles
    monkeypatch.setattr(particles, "burst", lambda _, at, count: at == stack and thrown.append(count))
    play_chain(driver, 11)
    assert [sound[1] for sound in sounds if sound[0] == "run"] == list(range(1, 12))
    assert len(thrown) == 9
    assert all(before < after for before, after in pairwise(thrown))
    assert counted(driver) == [11]


def test_a_chain_is_counted_on_from_where_a_saved_game_left_it(driver):
    open_unsaved(driver, Record(long_chain(), ("payoff centre:0",) * 4))
    play_chain(driver, 1)
    assert counted(driver) == [5]


@pytest.mark.parametrize(("cards", "flourishes"), [(4, 0), (5, 1)])
def test_only_a_long_chain_ends_with_a_flourish(driver, sounds, cards, flourishes):
    open_unsaved(driver, Record(long_chain(), ("payoff centre:0",) * (cards - 1)))
    play_chain(driver, 1)
    driver.table.client.attempt("hand:9C side:0")
    driver.wait(0.8)
    assert sounds.count("chain_end") == flourishes
    assert cards not in counted(driver)


def test_a_block_is_marked_when_the_rivals_only_place_is_taken(driver, sounds):
    driver.sit(long_chain())
    play_chain(driver, 5)
    assert "block" not in sounds
    play_chain(driver, 1)
    assert sounds.count("block") == 1


def malilla_cue(event, cards):
    """Return the celebrations of an event, with clubs as trumps and these cards played from the first seat on."""
    plays = tuple(enumerate(cards.split()))
    visible = VisibleState.of({PLAYED[seat]: (card,) for seat, card in plays}, {"plays": plays[:3], "turned": "2C"})
    return MalillaLayout(sweeping_win()).cue(event, visible).celebrations


@pytest.mark.parametrize(
    ("trick", "card", "captions"),
    [
        ("AH", "3C", ["moment.trump"]),
        ("AH 3C", "4C", ["moment.overtrump"]),
        ("AH 5C", "4C", []),
        ("AH 2H", "4C", []),
        ("3C", "4C", []),
    ],
)
def test_a_trump_is_marked_only_when_it_takes_a_trick_from_a_rival(trick, card, captions):
    seat = len(trick.split())
    found = malilla_cue(Moved("play", Place("hand", seat), PLAYED[seat], (card,)), trick)
    assert [each.caption.key for each in found] == captions


def test_a_richer_trick_lands_harder_and_only_a_rivals_malilla_is_caught():
    def taken(seat, worth, cards):
        return malilla_cue(Told({}, phrase("news.trick", seat=seat, count=worth)), cards)

    assert [taken(0, worth, "6H 2H 3H 4H")[0].size for worth in (1, 4, 8, 11)] == [0, 1, 2, 3]
    assert [each.sound for each in taken(1, 6, "7H 3C 3H 4H")] == ["trick", "malilla_taken"]
    assert [each.sound for each in taken(2, 6, "7H 3H 3C 4H")] == ["trick"]


def test_a_capote_is_celebrated_before_any_sheet_and_only_once(driver, sounds):
    table = reach_the_ending(driver, sweeping_win())
    assert driver.top is table
    assert table.ending.finale.kind == "grand"
    driver.wait(0.6)
    driver.key(pygame.K_RETURN)
    assert isinstance(driver.top, Scoring)
    assert not driver.await_turn()
    assert sounds.count("capote") == 1


def test_a_score_that_another_client_closes_during_the_ending_is_passed_over(driver):
    table = reach_the_ending(driver, sweeping_win())
    driver.game.send(None, commands.CloseScore())
    driver.key(pygame.K_RETURN)
    driver.until(lambda: driver.top is not table, most=20)
    assert isinstance(driver.top, ResultsPage)


@pytest.mark.parametrize("device", ["mouse", "keys", "pad"])
def test_one_press_skips_an_ending_and_a_second_does_not_fall_on_the_sheet(driver, device):
    with closing(PadPlayer(driver)) as pad:
        table = reach_the_ending(driver, sweeping_win())
        driver.dt = 0.02
        press = {
            "mouse": lambda: driver.click((640, 600)),
            "keys": lambda: driver.hold(pygame.K_RETURN),
            "pad": lambda: pad.press("a"),
        }[device]
        press()
        assert not table.ending
        assert isinstance(driver.top, Scoring)
        if device != "pad":  # A pad's player waits before pressing again.
            press()
            assert driver.context.stack.double_presses.has_refused
            assert isinstance(driver.top, Scoring)


def test_a_press_that_comes_with_the_last_card_does_not_skip_the_ending(driver):
    table = before_the_last_move(driver, sweeping_win())
    driver.until(lambda: table.ending)
    driver.dt = 0.05
    driver.click((640, 600))
    assert table.ending


def test_an_ending_leads_to_the_results_by_itself(driver):
    table = open_unsaved(driver, Record(long_chain(), ("payoff centre:0",) * (len(CHAIN) - 1)))
    play_chain(driver, 1)
    driver.until(lambda: table.ending, most=10)
    driver.wait(timing.ENDINGS[table.ending.finale.kind] + 0.6)
    assert isinstance(driver.top, ResultsPage)


def test_a_loss_is_quiet_and_names_the_winner_and_wins_vary(driver):
    table = driver.sit(long_chain())

    def finale(winners, score=0):
        return finale_for(table.live, Outcome(winners, (score, 0), (), phrase("outcome.paid_off")), table.renderer.say)

    assert finale((1,)) == Finale("quiet", "Lupe wins", (1,), fanfare="lose")
    assert finale(()).kind == "quiet"
    assert {finale((0,), score).kind for score in range(3)} == set(WINS)


def test_instant_speed_plays_no_ending(driver):
    driver.context.change(speed="instant")
    assert not reach_the_ending(driver, sweeping_win()).ending


def test_a_guide_can_go_without_an_ending(driver):
    table = before_the_last_move(driver, sweeping_win())
    table.guide.has_ending = False
    driver.until(lambda: table.ending or driver.top is not table)
    assert not table.ending


@pytest.mark.parametrize("kind", SPECTACLES)
def test_with_reduced_motion_an_ending_comes_to_rest_and_throws_nothing(driver, kind):
    driver.context.change(reduced_motion=True)
    table = driver.sit(long_chain())
    play_chain(driver, 8)
    assert counted(driver) == [8]
    assert not len(table.client.animator.effects.particles)
    table.client.animator.effects.clear()
    table.play_ending(Finale(kind, "Won", (0,)), lambda: None)
    driver.wait(1.4)
    still = pygame.image.tobytes(driver.picture(), "RGB")
    driver.wait(0.8)
    assert table.ending
    assert pygame.image.tobytes(driver.picture(), "RGB") == still


def test_the_music_hears_how_near_the_end_is(driver, monkeypatch):
    shares = []
    monkeypatch.setattr(driver.context.audio, "set_closeness", shares.append)
    driver.sit(GameSetup.of("spite", ("human", "medium"), seed=1))
    driver.wait(2)
    assert set(shares) == {0}
    driver.sit(long_chain())
    driver.await_turn()
    assert shares[-1] == pytest.approx(0.9)
    driver.context.stack.unwind()
    assert shares[-1] == 0


def luminances(picture):
    """Return the relative luminance of overlapping areas, each a thirty-sixth of the window, as WCAG measures it."""
    linear = (pygame.surfarray.array3d(pygame.transform.scale(picture, (192, 108))) / 255) ** 2.2
    cells = (linear @ (0.2126, 0.7152, 0.0722)).reshape(12, 16, 12, 9).mean((1, 3))
    return ((cells[1:, 1:] + cells[:-1, 1:] + cells[1:, :-1] + cells[:-1, :-1]) / 4).ravel()


def most_flashes(frames, rate):
    """Return the most pairs of opposite changes of a tenth in luminance that any area has within a second."""
    most = 0
    for area in np.array(frames).T.tolist():
        changes = []
        low = high = area[0]
        direction = 0
        for frame, level in enumerate(area):
            low, high = min(low, level), max(high, level)
            if (direction <= 0 and level - low >= 0.1) or (direction >= 0 and high - level >= 0.1):
                direction = 1 if direction <= 0 and level - low >= 0.1 else -1
                low = high = level
                changes.append(frame)
        most = max([most, *(sum(start <= each < start + rate for each in changes) / 2 for start in changes)])
    return most


def test_the_flash_counter_sees_a_strobe():
    assert most_flashes([[0.2 + 0.3 * (frame // 3 % 2)] for frame in range(60)], 30) == 5


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["chain", *SPECTACLES])
def test_nothing_flashes_more_than_three_times_a_second(driver, kind):
    table = driver.sit(long_chain())
    play_chain(driver, 0 if kind == "chain" else 6)
    frames = []
    driver.resize((480, 270))
    driver.dt = 1 / 30
    driver.after_frame = lambda: frames.append(luminances(driver.picture()))
    if kind == "chain":
        play_chain(driver, len(CHAIN) - 1)
    else:
        table.play_ending(Finale(kind, "Won", (0,)), lambda: None)
        driver.until(lambda: not table.ending)
    assert len(frames) > 60
    assert most_flashes(frames, 30) <= 3
