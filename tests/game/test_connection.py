"""A client gets its own seats' cards and commands from a connection, and nothing else."""

import inspect
import re
from collections import deque
from dataclasses import replace
from itertools import product

import pytest

from game.core.cards import DECK
from game.core.events import Place
from game.core.files import CODE
from game.core.racing import Press
from game.household.household import Household
from game.household.runs import RunRecord
from game.live import commands
from game.live.connection import Connection
from game.live.feed import Feed
from game.live.live_game import LiveGame
from game.live.mode import Mode
from game.live.session import Session
from game.modes.arcade.mode import ArcadeMode
from game.modes.arcade.run import Run
from game.modes.ordinary import OrdinaryGame
from game.records.record import Record
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from tests.game.arcade.runs import alone
from tests.game.live import opened, play
from tests.game.test_session import play_out

SEED = 987_654_321
SEATS = (None, 0, 1, 2, 3)
SETUP = GameSetup.of("malilla", ("human", "phone", "phone", "human"), seed=SEED)
OWN_SEATS = {None: {0, 3}, 1: {1}}
"""The seats of the screen, and of one phone."""
KNOW_TOO_MUCH = (Timeline, Record, LiveGame, Session, Mode, Household, Run, RunRecord)
ACTIONS = {"send", "update", "choose", "change_company", "unfollow"}
"""These change the game, and return no more than a refusal."""


def everything_from(connection):
    """Return what a connection gives: every public attribute, and every answer to every question."""
    arguments = {
        "seat": SEATS,
        "seats": [SEATS[1:], *([seat] for seat in SEATS[1:])],
        "at": range(connection.position + 1),
        "since": [0],
        "heard": [[]],
        "is_busy": [bool],
    }
    public = {name for name in (*dir(connection), *Connection.__annotations__) if not name.startswith("_")}
    given = []
    for name in sorted(public - ACTIONS - {"rules", "gestures", "finished_record"}):  # The rules hold no game's cards.
        value = getattr(connection, name)
        if name == "view_at_score" and not connection.position:
            continue
        if inspect.ismethod(value):
            given += [value(*each) for each in product(*map(arguments.get, inspect.signature(value).parameters))]
        else:
            given.append(value)
    return given


def reachable(given):
    """Return everything that can be reached from these by items and public attributes, and from views and feeds."""
    found, waiting = {}, list(given)
    while waiting:
        if id(value := waiting.pop()) in found:
            continue
        found[id(value)] = value
        if value is None or isinstance(value, (str, int, float, *KNOW_TOO_MUCH)) or callable(value):
            continue
        if isinstance(value, Feed):
            waiting += iter(lambda: value.next_change(SEATS[1:]), None)
        if hasattr(value, "legal"):
            waiting += [value.piles(), value.facts()]
        if isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list | tuple | set | frozenset | deque):
            waiting += value
        else:
            waiting += [
                getattr(value, name)
                for name in dir(value)
                if not name.startswith("_") and name not in ("rules", "gestures")
            ]
    return list(found.values())


def check(session, connection, own, feeds=()):
    live = session.live
    found = reachable([*everything_from(connection), *feeds])
    assert not [value for value in found if isinstance(value, KNOW_TOO_MUCH)]
    assert live.setup.seed not in [value for value in found if isinstance(value, int)]
    named = {card for value in found if isinstance(value, str) for card in re.findall(r"\b\w\w\b", value)} & set(DECK)
    held = {seat: set(live.view(seat).hand) for seat in range(4)}
    assert named >= {card for seat in own for card in held[seat]}
    assert not named & {card for seat in held.keys() - own for card in held[seat]} - {live.view(None).turned}


@pytest.mark.parametrize("phone", OWN_SEATS)
def test_a_connection_gives_its_own_hands_and_no_other_hand_seed_or_timeline(household, phone):
    with opened(household, OrdinaryGame(household, SETUP)) as session:
        live, connection = session.live, Connection(session, phone)
        feed = connection.follow()
        for _ in range(9):
            if live.turn not in OWN_SEATS[phone] and len(live.timeline) > 5:
                assert live.send(live.turn, commands.AskHint()) is None
            check(session, connection, OWN_SEATS[phone], [feed])
            play(live, live.turn)


def test_a_prepared_deal_is_not_in_the_set_up_that_a_client_gets(household):
    dealt = Timeline(Record(SETUP)).view
    start = {"hands": [dealt(0, seat).hand for seat in range(4)], "dealer": 0, "turned": dealt(0, 0).hand[0]}
    with opened(household, OrdinaryGame(household, replace(SETUP, start=start))) as session:
        check(session, Connection(session, 1), {1})


def test_neither_a_runs_clocks_nor_its_ways_on_lead_to_the_run(household):
    with opened(household, ArcadeMode(household, RunRecord("malilla", alone("a0"), seed=SEED))) as session:
        connection = Connection(session)
        check(session, connection, {0})
        play_out(session)
        assert connection.ways_on()
        check(session, connection, {0})


def test_the_whole_record_is_given_only_once_the_game_is_over_and_the_next_game_never(household):
    with opened(household, OrdinaryGame(household, SETUP)) as session:
        connection = Connection(session, 1)
        play(session.live, session.live.turn)
        with pytest.raises(AssertionError):
            connection.finished_record()
        assert connection.send(1, commands.Resign()) is None
        assert connection.finished_record().resigned == 1
        assert connection.ways_on()
        assert not [value for value in reachable(connection.ways_on()) if isinstance(value, KNOW_TOO_MUCH)]


def test_a_hand_goes_with_its_seat_to_another_device(household):
    with opened(household, OrdinaryGame(household, SETUP)) as session:
        screen, phone = Connection(session), Connection(session, 1)
        assert screen.send(1, commands.Reseat("human")) is None
        check(session, screen, {0, 1, 3})
        check(session, phone, set())
        assert phone.send(1, commands.AskHint()).key == "refusal.not_yours"


@pytest.mark.parametrize("phone", OWN_SEATS)
def test_another_seats_commands_are_refused_and_change_nothing(household, phone):
    with opened(household, OrdinaryGame(household, SETUP)) as session:
        live, connection = session.live, Connection(session, phone)
        play(live, live.turn)
        while live.turn != 2:
            play(live, live.turn)
        move = commands.MakeMove(live.view(2).legal[0])
        press = commands.PressCard(Press(Place("hand", 2), live.view(2).hand[0]))
        tried = [move, press, commands.Undo(), commands.Redo(), commands.SeeHand(), commands.AskHint()]
        for_the_host = [
            commands.Resign(),
            commands.GiveUp(),
            commands.ModeCommand(),
            commands.Reseat("human"),
            commands.SetPerson("a0", "Ana"),
            commands.SetAbsence("dropped"),
        ]
        assert {type(command) for command in (*tried, *for_the_host)} == set(commands.SeatCommand.__args__)
        before = live.revision, live.setup, live.helped, dict(live.absences)
        for seat, command in product((2, None), tried + (for_the_host if phone else [])):
            assert connection.send(seat, command).key == "refusal.not_yours"
        assert (live.revision, live.setup, live.helped, live.absences) == before
        assert Connection(session, 2).send(2, move) is None


def test_no_table_phone_or_guide_names_the_timeline():
    scenes = CODE / "scenes"
    guides = [*scenes.glob("modes/*/guide.py"), scenes / "modes" / "review" / "retry.py"]
    files = [*(scenes / "table").rglob("*.py"), *(scenes / "phones").rglob("*.py"), *guides]
    assert len(guides) > 5 and len(files) > 20
    ways_in = re.compile(r"timeline|live_game|live\.session|live\._", re.IGNORECASE)
    assert not [path.name for path in files if ways_in.search(path.read_text(encoding="utf-8"))]
