"""What the results suggest that a person playing alone tries next."""

from functools import partial
from typing import NamedTuple

from game.household.careers import PLAYER, table_of
from game.household.ratings import bot_ratings
from game.modes.career.tables import has_won_unhelped, nearest_level, next_table, strongest_rival, suggestion_after
from game.records.record import Record
from game.records.setup import GameSetup
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext
from scenes.ui.page import FooterButton


class NextStep(NamedTuple):
    """A suggestion's two lines, the bot that it is against, and the button that follows it."""

    title: str
    note: str
    rival: Avatar
    button: FooterButton


def has_next_step(setup: GameSetup) -> bool:
    return len(setup.people) == 1 and bool(bot_ratings(setup.game))


def next_step(context: AppContext, record: Record) -> NextStep:
    """Return another of the career's tables after a game at one, and otherwise a new rival. It is never a rematch."""
    say = context.say
    setup = record.setup
    (seat,) = setup.people
    progress = context.household.results.of(setup.profiles[seat]).games[setup.game]
    played = table_of(setup)
    if played and (table := next_table(progress, besides=played)):
        stars = progress.stars_at(table)
        goals = " · ".join(say(goal.words) for star, goal in enumerate(table.goals) if star not in stars)
        rival = context.avatars(table.setup(setup.game, setup.seats[seat]).seats)[PLAYER + 1]
        name = say(f"career_{setup.game}.{table.name}")
        title = say("results.more_stars" if 0 in stars else "results.next_table", name=name)
        open_career = partial(context.navigation.career, setup.game, table.name)  # Its page tells of the rules first.
        is_won = 0 in progress.stars_at(played)
        return NextStep(title, goals, rival, ("button.next_table", open_career, "main" if is_won else "offer"))
    suggested = context.household.at_usual_pace(suggestion_after(progress, record, seat))
    rival = context.avatars(suggested.seats)[PLAYER + 1]
    level = suggested.seats[PLAYER + 1].player
    if played and not next_table(progress):
        note = "results.all_done"
    elif has_won_unhelped(record, seat) and strongest_rival(setup, seat) not in (None, level):
        note = "results.try_stronger"
    else:
        note = "results.try_why" if level == nearest_level(setup.game, progress.rating) else "results.try_new"
    title = say("results.try", name=rival.name, level=say(f"level.{level}"))
    play = partial(context.navigation.play, suggested, is_new_deal=True)
    return NextStep(title, say(note), rival, ("button.take_on", play, "offer"))
