import time
from contextlib import closing

import psutil
import pytest

from game.catalog import GAMES
from game.events import Moved, Told
from game.phrases import Speaker
from game.rules import IllegalMove
from game.turns import FIRST_MOVE_DELAY, Sitting, Turns
from tests.support import outside_bot


def sitting_down(*players):
    """Malilla, with seat 0 to lead."""
    seed = next(seed for seed in range(99) if GAMES["malilla"].start(4, {}, seed)[0].turn == 0)
    return closing(Turns(Sitting(GAMES["malilla"], players, seed=seed)))


def run_until(turns, is_so):
    for _ in range(30_000):
        if is_so():
            return
        turns.update(9, is_settled=True)
        time.sleep(0.001)
    pytest.fail("the bots never got there")


def workers():
    return [
        p for p in psutil.Process().children() if p.status() != psutil.STATUS_ZOMBIE and "game.worker" in p.cmdline()
    ]


def test_a_person_moves_only_on_their_turn_and_only_legally():
    with sitting_down("human", "human", "easy", "easy") as turns:
        before = turns.view(0)
        for seat, move in ((1, turns.view(1).hand[0]), (0, turns.view(1).hand[0])):
            with pytest.raises(IllegalMove):
                turns.play(seat, move)
        assert turns.view(0) == before
        turns.play(0, before.hand[0])
        assert turns.turn == 1


def test_a_bots_move_waits_for_the_cards_to_settle_and_then_for_its_delay():
    with sitting_down("medium", "medium", "human", "human") as turns:
        run_until(turns, lambda: turns.turn == 1)
        for dt, is_settled in [(9, False)] * 100 + [(FIRST_MOVE_DELAY / 101, True)] * 100:
            turns.update(dt, is_settled)
            time.sleep(0.001)
        assert turns.turn == 1
        run_until(turns, lambda: turns.turn == 2)


def test_bots_think_in_one_other_process_which_ends_with_the_table():
    with sitting_down("random", "easy", "medium", "human") as turns:
        run_until(turns, lambda: turns.turn == 3)
        assert len(workers()) == 1
    assert not workers()


def test_the_same_seed_gives_the_same_game_between_bots():
    games = []
    for _ in range(2):
        with sitting_down("random", "easy", "medium", "random") as turns:
            run_until(turns, lambda turns=turns: turns.turn is None)
            games.append(turns.take_events(None))
    assert games[0] == games[1]
    assert not any(any(e.cards) for e in games[0] if isinstance(e, Moved) and e.target.pile == "hand")


def test_play_goes_on_when_the_worker_dies():
    with sitting_down(*["medium"] * 4) as turns:
        run_until(turns, lambda: turns.turn == 1)
        (first,) = workers()
        first.kill()
        run_until(turns, lambda: turns.turn is None)
        assert len(workers()) == 1


@pytest.mark.parametrize("source", ["sys.exit(1)", """print('{"move": "9H"}', flush=True); time.sleep(99)"""])
def test_a_built_in_bot_takes_over_from_a_failed_outside_one_and_says_so(tmp_path, source):
    with sitting_down(outside_bot(tmp_path, source), "easy", "easy", "easy") as turns:
        run_until(turns, lambda: turns.turn is None)
        news = [Speaker(pack="spanish")(e.news) for e in turns.take_events(None) if isinstance(e, Told) and e.news]
        assert sum(words.startswith("A built-in bot takes over for seat 0, because the bot") for words in news) == 1
        assert turns.players[0] == "medium"
