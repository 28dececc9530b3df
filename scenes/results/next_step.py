"""What the results suggest that a person playing alone tries next."""

from typing import NamedTuple

from game.career.definitions import PLAYER, table_of
from game.career.ratings import bot_ratings
from game.records.record import Record
from game.records.setup import GameSetup
from scenes.engine.context import AppContext


class NextStep(NamedTuple):
    """A suggestion's two lines, and the game that it starts. With no `button`, Rematch is the way to follow it."""

    title: str
    note: str
    setup: GameSetup
    button: str = ""


def has_next_step(setup: GameSetup) -> bool:
    return len(setup.people) == 1 and bool(bot_ratings(setup.game))


def next_step(context: AppContext, record: Record) -> NextStep:
    """Return the career's next table after a game at one, and otherwise a rival of the person's own strength."""
    say = context.say
    setup = record.setup
    (seat,) = setup.people
    progress = context.progress.of(setup.profiles[seat]).games[setup.game]
    player = setup.seats[seat]
    played = table_of(setup)
    table = progress.next_table()
    if played is None or table is None:
        suggested = progress.suggestion(player)
        name = context.avatars(suggested.seats)[PLAYER + 1].name
        title = say("results.try", name=name, level=say(f"level.{suggested.seats[PLAYER + 1].player}"))
        return NextStep(title, say("results.all_done" if played else "results.try_why"), suggested, "button.take_on")
    stars = progress.stars_at(table)
    goals = " · ".join(say(goal.words) for star, goal in enumerate(table.goals) if star not in stars)
    if table == played:
        return NextStep(say("results.again"), goals, setup)
    name = say(f"career_{setup.game}.{table.name}")
    title = say("results.more_stars" if 0 in stars else "results.next_table", name=name)
    return NextStep(title, goals, table.setup(setup.game, player), "button.next_table")
