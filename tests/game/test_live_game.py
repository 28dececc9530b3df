"""Commands, clients and bots in a game with no screen."""

import re
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from game.bots import worker_client
from game.bots.pool import MAX_FAILURES, BotPool
from game.core.events import Moved, Scored
from game.core.files import CODE
from game.core.phrases import LANGUAGES, Translator
from game.live.commands import AskHint, CloseScore, MakeMove, Pause, Redo, Reseat, Resign, Resume, Undo
from game.live.live_game import LiveGame
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record, Result
from game.records.setup import PACES, GameSetup
from tests.game.live import events, live_game, malilla, news, opened, play, run_until, workers
from tests.game.spite.setups import player, table
from tests.game.stored import saved_and_read
from tests.support import outside_bot
from tools.prepared_games import played, prepared


@pytest.fixture
def no_worker(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))


def test_a_live_game_needs_no_pygame():
    program = "import sys, game.modes.lessons.mode, game.modes.review.retry, game.live.live_game; "
    program += "sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=CODE).returncode == 0


def test_a_person_moves_only_on_their_turn_and_only_legally():
    with malilla("human", "human", "easy", "easy") as live:
        before = live.view(0)
        move = MakeMove(live.view(1).hand[0])
        refusals = [live.send(seat, move).key for seat in (1, 0, 2, None)]
        assert refusals == ["refusal.wait", "refusal.not_held", "refusal.not_yours", "refusal.not_yours"]
        assert live.view(0) == before
        play(live, 0)
        assert live.turn == 1


def test_each_client_gets_every_event_as_its_own_seats_see_it():
    with malilla(*["human"] * 4) as live:
        clients = [live.follow() for _ in range(4)]
        play(live, 0)
        for seat, client in enumerate(clients):
            moved = [event for event in events(client, [seat]) if isinstance(event, Moved)]
            assert {event.target.seat for event in moved if event.target.pile == "hand" and any(event.cards)} == {seat}
            assert moved[-1].cards == tuple(live.timeline.moves)
        assert live.follow().next_change([0]).kind == "jump"


def test_a_bots_move_waits_for_every_client_and_then_for_its_delay():
    with malilla("medium", "medium", "human", "human") as live:
        run_until(live, lambda: live.turn == 1)
        live.follow()
        client = live.follow()
        for dt, is_busy in [(9, True)] * 100 + [(PACES["steady"].delay_ms / 101_000, False)] * 100:
            client.is_busy = lambda is_busy=is_busy: is_busy
            live.update(dt)
            time.sleep(0.001)
        assert live.turn == 1
        run_until(live, lambda: live.turn == 2)


def test_a_pause_stops_moves_and_clocks_and_hides_only_a_timed_games_cards():
    for clock in ("none", "blitz"):
        with malilla(*["human"] * 4, clock=clock) as live:
            live.send(None, Pause())
            live.update(60)
            assert live.send(0, MakeMove(live.view(0).legal[0])).key == "refusal.paused"
            assert (live.timeline.moves, live.hides_cards) == ([], clock == "blitz")
            live.send(None, Resume())
            play(live, 0)
            assert not live.hides_cards


def test_play_stops_at_a_score_which_is_announced_once_every_client_has_shown_the_moves():
    record = played(GameSetup.of("malilla", ("human",) * 4, seed=3, clock="blitz"), moves=40)
    with closing(LiveGame(replace(record, moves=record.moves[:39]))) as live:
        client = live.follow(lambda: client.has_changes)
        play(live, live.turn)
        assert (bool(live.score), live.announcement) == (True, None)
        events(client)
        live.update(60)
        assert isinstance(live.announcement, Scored)
        assert live.send(live.turn, MakeMove(live.view(live.turn).legal[0])).key == "refusal.scoring"
        live.send(None, CloseScore())
        play(live, live.turn)


def test_bots_think_in_one_other_process_which_ends_with_the_game():
    with malilla("random", "easy", "medium", "human") as live:
        run_until(live, lambda: live.turn == 3)
        assert len(workers()) == 1
    assert not workers()


def test_the_same_seed_gives_the_same_game_between_bots():
    games = []
    for _ in range(2):
        with malilla("random", "easy", "medium", "random") as live:
            client = live.follow()
            run_until(live, lambda live=live: live.turn is None)
            games.append(events(client))
    assert games[0] == games[1]
    assert not any(any(e.cards) for e in games[0] if isinstance(e, Moved) and e.target.pile == "hand")


def test_play_goes_on_when_the_worker_dies():
    with malilla(*["medium"] * 4) as live:
        run_until(live, lambda: live.turn == 1)
        (first,) = workers()
        first.kill()
        run_until(live, lambda: live.turn is None)
        assert len(workers()) == 1


def test_play_goes_on_when_the_worker_hangs(monkeypatch):
    with malilla(*["medium"] * 4, delay_ms=0, think_ms=0) as live:
        run_until(live, lambda: live.turn == 1)
        (first,) = workers()
        first.suspend()
        with monkeypatch.context() as patch:
            patch.setattr(worker_client, "GRACE_SECONDS", 0.05)
            run_until(live, lambda: live.turn == 2)
        run_until(live, lambda: live.turn == 3)
        assert (first.is_running(), len(workers())) == (False, 1)


def test_without_its_worker_expert_is_replaced_openly_and_the_game_is_assisted(no_worker, home):
    with malilla("human", "expert", "easy", "hard") as live:
        client = live.follow()
        for _ in range(2 * MAX_FAILURES):
            run_until(live, lambda: live.turn == 0)
            play(live, 0)
        told = [Translator()(said) for said in news(client) if said.key == "news.stand_in"]
        assert told[0] == "Medium takes over for seat 1, because the bot would not start. The game counts as assisted."
        assert (len(told), live.players) == (2, ["human", "medium", "easy", "medium"])
        record = live.record
        assert (record.assisted, record.setup.seats[1].player) == (True, "expert")
        assert record.made_by == {at: "medium" for at in range(len(record.moves)) if live.timeline.turn(at) in (1, 3)}
    log = (home / "sobremesa.log").read_text(encoding="utf-8")
    assert re.search("would not start: .*(No such file|not found|cannot find)", log)


def test_the_quick_levels_play_the_same_game_without_their_worker(request):
    records = []
    for _ in range(2):
        with malilla("easy", "medium", "random", "easy") as live:
            run_until(live, lambda live=live: len(live.timeline) == 20)
            records.append(live.record)
        request.getfixturevalue("no_worker")
    assert (records[0].moves, records[1].assisted) == (records[1].moves, False)


def test_expert_has_its_seat_and_its_name_back_once_the_worker_answers_again():
    with malilla(*["hard"] * 4) as live:
        run_until(live, lambda: live.turn == 1)
        workers()[0].kill()
        run_until(live, lambda: "medium" in live.players)
        run_until(live, lambda: "medium" not in live.players)
        assert (live.assisted, set(live.record.made_by.values())) == (True, {"medium"})


def test_a_hint_says_when_it_is_not_experts(no_worker):
    with live_game(prepared(table(player("AD 9S", "9C AC")), ("human", "human"))) as live:
        assert (live.send(1, AskHint()).key, live.assisted) == ("refusal.wait", False)
        live.send(0, AskHint())
        words = Translator()(live.hint(0).words(live.gestures))
        assert words.startswith("Expert is not available, so this is Medium's hint: Play the ace of clubs. ")
        assert (live.hint(1), live.assisted) == (None, True)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("sys.exit(1)", "stopped unexpectedly"),
        ("""print('{"move": "9H"}', flush=True); time.sleep(99)""", "made an illegal move"),
    ],
)
def test_a_built_in_bot_takes_over_from_a_failed_outside_one_and_says_so(tmp_path, source, cause):
    with malilla(outside_bot(tmp_path, source), "easy", "easy", "easy") as live:
        client = live.follow()
        run_until(live, lambda: live.turn is None)
        (told,) = (said for said in news(client) if said.key == "news.stand_in")
        assert Translator()(told).startswith(f"Medium takes over for seat 0, because the bot {cause}.")
        assert not any(cause in Translator(language)(told) for language in LANGUAGES[1:])
        assert live.players[0] == "medium"


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_forced_card_takes_a_bot_as_long_as_a_choice(monkeypatch, level):
    """Here a forced move is answered at once, and any other only when the thinking time is up."""
    frames, thinking = {True: set(), False: set()}, {"hard": 5, "expert": 100}[level]

    def poll(pool, player, view, seconds):
        return view.legal[0] if len(view.legal) == 1 or waited >= thinking else None

    monkeypatch.setattr(BotPool, "poll", poll)
    with malilla(*[level] * 4) as live:
        for _ in range(36):
            waited, before = 0, live.view(live.turn)
            while live.view(before.seat) == before:
                waited += 1
                live.update(0.01, speed=1e6)
            frames[len(before.legal) == 1].add(waited)
    assert frames[True] == frames[False]
    assert len(frames[True]) == 1


def test_a_seat_that_a_bot_plays_for_a_person_stays_theirs_and_the_game_is_assisted():
    with malilla("phone", "human", "easy", "easy") as live:
        live.send(0, Reseat("medium"))
        assert not live.assisted
        run_until(live, lambda: live.turn == 1)
        assert (live.record.setup.seats[0].player, live.record.made_by, live.assisted) == ("phone", {0: "medium"}, True)
        play(live, 1)
        assert live.send(1, Undo()).key == "undo.start_of_turn"


def test_resigning_is_a_loss_for_the_whole_side_once_play_has_begun():
    with malilla("human", "easy", "human", "easy") as live:
        assert (live.send(2, Resign()).key, live.record.result) == ("refusal.not_begun", None)
        play(live, 0)
        assert live.send(1, Resign()).key == "refusal.not_yours"
        assert live.send(2, Resign()) is None
        assert (live.record.result.winners, live.record.resigned, live.turn) == ((1, 3), 2, None)
        assert Translator()(live.log[-1]) == "seat 2 resigned"
        assert all(live.send(0, command) for command in (Resign(), Undo(), Redo(), AskHint(), MakeMove("7H")))
        assert saved_and_read(live.record).result == live.record.result


def test_the_rival_who_is_ahead_wins_when_one_of_several_resigns():
    state = table(player("9S", "9C"), player("TD", "8C 7C 6D"), player("JD", "QC 2D"))
    with live_game(prepared(state, ("human", "human", "human"))) as live:
        play(live, 0, "hand:9S side:0")
        live.send(0, Resign())
        assert live.record.result == Result((2,), (0, 0, 0))


def test_a_game_is_saved_only_from_its_first_move_and_its_deal_is_assisted_from_then_on(household, other_window):
    setup = GameSetup.of("malilla", ("human",) * 4, seed=1)
    for has_moved in (False, True):
        with opened(household, OrdinaryGame(household, replace(setup, seed=1 + has_moved))) as first:
            if has_moved:
                play(first.live, first.live.turn)
        assert (first.live.assisted, first.mode.path.exists()) == (False, has_moved)
    setup = replace(setup, seed=2)
    for again in (setup, replace(setup.rotated(1), options={"seven_ban": False})):
        with opened(other_window, OrdinaryGame(other_window, again)) as second:
            client = second.live.follow()
            second.live.update(0)
            assert (second.live.assisted, news(client)[-1].key) == (True, "news.seen_before")
    household.delete(first.mode.path, 0)
    assert [household.games.has_seen(Record(replace(setup, seed=seed))) for seed in (1, 2, 3)] == [True, True, False]
