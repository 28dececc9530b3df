"""Taking a discard back, among several people."""

import pytest

from game.core.events import Moved
from game.live.commands import AskHint, MakeMove, Pause, Redo, Reseat, Resume, SeeHand, Undo
from game.live.take_back import GRACE_SECONDS
from tests.game.live import events, live_game, play, run_until
from tests.game.spite.setups import player, table
from tools.prepared_games import prepared

DISCARD = "hand:9S side:0"
SHORT_HAND = "TD TH"


def game(players="human human", hand=SHORT_HAND, **fields):
    rivals = [player(hand, "8C") for _ in players.split()[1:]]
    return live_game(prepared(table(player("9S QD"), *rivals), players.split(), **fields))


def drawn(client):
    return [card for e in events(client, [1]) if isinstance(e, Moved) and e.action == "draw" for card in e.cards]


@pytest.mark.parametrize("hands", ["covered", "peek"])
def test_a_discard_comes_back_however_long_the_next_hand_stays_covered(hands):
    with game(hands=hands) as live:
        before = live.view(0)
        play(live, 0, DISCARD)
        live.update(99)
        assert (live.can_take_back(0), live.can_take_back(1), live.is_in_grace) == (True, False, False)
        assert live.send(1, Undo()).key == "undo.start_of_turn"
        assert live.send(0, Undo()) is None
        assert (live.view(0), live.assisted, live.can_take_back(0)) == (before, False, False)
        assert live.send(0, Redo()).key == "undo.nothing_to_redo"


@pytest.mark.parametrize("command", [SeeHand(), AskHint(), MakeMove("hand:TD side:0"), Reseat("phone")], ids=repr)
def test_it_stands_once_the_next_person_has_looked_or_moved(command):
    with game("human human human") as live:
        play(live, 0, DISCARD)
        assert live.send(1, command) is None
        assert not live.can_take_back(0) and live.send(0, Undo())
        assert live.timeline.moves[0] == DISCARD


@pytest.mark.parametrize(("players", "hands"), [("phone phone", "covered"), ("human human", "open")])
def test_a_hand_that_is_always_in_view_gets_its_draw_only_after_the_grace(players, hands):
    with game(players, hands=hands) as live:
        client = live.follow()
        events(client)
        before = live.view(1)
        play(live, 0, DISCARD)
        revision = live.revision
        live.update(GRACE_SECONDS - 0.1)
        assert (live.view(1), drawn(client), live.view(0).hand) == (before, [], ("QD",))
        assert live.can_take_back(0)
        refusals = {
            live.send(1, each).key for each in (MakeMove("hand:9H side:0"), MakeMove("hand:AC side:0"), AskHint())
        }
        assert refusals == {"undo.grace"}
        live.update(0.2)
        assert (len(live.view(1).hand), len(drawn(client)), live.revision) == (5, 3, revision + 1)
        assert live.send(0, Undo()).key == "undo.too_late"


def test_a_draw_that_was_held_back_is_never_sent_once_the_discard_is_taken_back():
    with game("phone phone") as live:
        client = live.follow()
        play(live, 0, DISCARD)
        live.send(None, Pause())
        live.update(99)
        live.send(None, Resume())
        assert live.send(0, Undo()) is None
        live.update(99)
        assert (drawn(client), live.turn, live.view(1).hand, live.assisted) == ([], 0, ("TD", "TH"), False)


def test_with_nothing_to_draw_a_phone_need_not_wait_and_the_discard_is_open_until_it_moves():
    with game("phone phone", hand="TD TD TH TH TC") as live:
        play(live, 0, DISCARD)
        assert live.view(1).legal
        live.update(99)
        assert live.can_take_back(0)


def test_it_is_open_until_the_bot_that_follows_has_moved():
    with game("human easy human") as live:
        play(live, 0, DISCARD)
        live.update(0.01)
        assert live.can_take_back(0)
        run_until(live, lambda: len(live.timeline) > 1)
        assert not live.can_take_back(0)


@pytest.mark.parametrize(("clock", "seconds"), [("blitz", 10), ("bank", 180)])
def test_the_time_until_it_is_taken_back_is_charged_to_the_discarder_alone(clock, seconds):
    with game("phone phone", clock=clock) as live:
        live.update(3)
        play(live, 0, DISCARD)
        live.update(2)
        assert live.send(0, Undo()) is None
        assert live.clocks.left == pytest.approx([seconds - 5, seconds])


def test_it_stands_once_the_discarders_time_would_have_run_out_or_if_the_clock_made_it():
    with game(clock="blitz") as live:
        live.update(9)
        play(live, 0, DISCARD)
        live.update(1.5)
        assert not live.can_take_back(0)
        live.update(10)
        assert (live.turn, live.can_take_back(1)) == (0, False)
