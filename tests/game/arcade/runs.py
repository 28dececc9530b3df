"""Builds runs and scores plays for the arcade's tests."""

from contextlib import closing, contextmanager

from game.core.rules import Play
from game.household.runs import Boss, Count, Held, RunRecord, TableRecord
from game.live.connection import Connection
from game.live.session import Session
from game.modes.arcade.mode import ArcadeMode
from game.modes.arcade.rules import arcade_rules
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import count_play
from game.modes.arcade.timeline import ArcadeTimeline
from game.records.setup import GameSetup, Seat
from tools.simulated_runs import SimulatedPlayer

ANA, BETO = Seat("human", "Ana", profile="a"), Seat("phone", "Beto", profile="b")
GAMES = ("spite", "malilla")
PLAYER = SimulatedPlayer("medium", 3)


def alone(profile):
    return (Seat("human", profile=profile),)


def game_of(name):
    return next(game for game in GAMES if name in arcade_rules(game).treats)


def earlier(card="5C", points=1):
    return Count(0, card, (card,), (), points, 1, points)


def count(names, cards="5C", facts=None, *, before=(), rule=None, lucky=True, thinking=5, game=None):
    """Score a play with these treats, $12 and 120 seconds."""
    rules = arcade_rules(game or game_of(names.split()[0]))
    run = RunRecord(rules.game, (ANA,), money=12, seconds=120, treats=tuple(map(rules.held, names.split())))
    table = TableRecord(GameSetup.of(rules.game, []), 0, 1, rule and Boss("lupe", rule), counts=before)
    table.thinking = thinking
    play = Play(cards.split()[0], tuple(cards.split()), [])
    highlights = {rules.play_values[0].on: 1} if facts is None else facts
    return count_play(rules, run, table, play, highlights, lambda slot, chance: lucky)[0]


def at_table(game, seed=1, people=(ANA,), snacks=(), treats=(), **fields):
    run = Run(RunRecord(game, people, seed, **fields))
    run.record.snacks = tuple(map(Held, snacks))
    run.record.treats = tuple(map(run.rules.held, treats))
    run.timeline = ArcadeTimeline(run.table_record)
    return run


def make(run, move):
    view, moves = run.timeline.view(len(run.timeline), run.turn), run.timeline.moves_this_turn()
    run.timeline.make(move)
    run.on_move(view, move, moves)


def at_stall(game="spite", money=30):
    """Return a run that has won its first table."""
    run = next(run for seed in range(9) if (run := PLAYER.play(game, seed, tables=1)).record.place)
    run.record.money = money
    return run


@contextmanager
def opened(household, record_or_mode):
    """Open a session, and yield it with the screen's connection."""
    mode = ArcadeMode(household, record_or_mode) if isinstance(record_or_mode, RunRecord) else record_or_mode
    with closing(Session(household, mode)) as session:
        yield session, Connection(session)
