"""A table of the household's high scores."""

from collections.abc import Sequence

from game.household.runs import HighScore
from game.modes.arcade.rules import TABLES, ArcadeRules
from game.modes.arcade.words import figure
from scenes.engine.theme import CLEAR, LABEL, MARIGOLD, MIST, NOTE, PAPER, SMALL, WOOD
from scenes.modes.arcade.parts import art
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Row, Spoken, Text
from scenes.ui.widgets import faces

HIGH_SCORES = 8


def high_scores(context: AppContext, rules: ArcadeRules, head: Box, runs: Sequence[HighScore], own: str = "") -> Box:
    """Return a dark panel of runs under a heading. The one whose id is `own` is picked out."""
    rows = [_row(context, rules, place, run, run.id == own) for place, run in enumerate(runs, 1)]
    empty = None if rows else Text(context.say("arcade.no_scores"), NOTE, MIST, "centre", grow=1)
    return Panel(Column(head, *rows, empty, gap=5), WOOD, MARIGOLD, width=340, grow=1)


def _row(context: AppContext, rules: ArcadeRules, place: int, run: HighScore, is_own: bool) -> Box:
    say = context.say
    ink, faint = (WOOD, WOOD) if is_own else (PAPER, MIST)
    people = [context.avatar_of(profile) for profile in run.profiles]
    names = ", ".join(person.short_name for person in people)
    stake = rules.stake(run.stake)
    is_whole_meal = run.is_won and run.tables == TABLES
    reached = say("arcade.won_short") if is_whole_meal else say("arcade.tables_won", count=run.tables)
    row = Row(
        Text(str(place), LABEL, faint),
        faces(people, 36 if len(people) < 3 else 24),
        Column(Text(names, SMALL, ink), Text(reached, NOTE, faint), gap=-3, grow=1),
        art(f"stakes/{stake.name}", 28) if run.stake else None,
        Text(figure(run.score), LABEL, WOOD if is_own else MARIGOLD),
        gap=8,
    )
    spoken = ", ".join((str(place), names, figure(run.score), reached, say(stake.title)))
    return Spoken(spoken, Panel(row, MARIGOLD if is_own else "#FBF4E414", CLEAR, (8, 3)))
