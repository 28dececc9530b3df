"""What the results suggest that a person playing alone tries next."""

from functools import partial
from typing import NamedTuple

from game.household.careers import PLAYER, table_of
from game.household.ratings import bot_ratings
from game.modes.career.tables import next_table, suggestion
from game.records.record import Record
from game.records.setup import GameSetup
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext
from scenes.ui.old_page import FooterButton


class NextStep(NamedTuple):
    """A suggestion's two lines, the bot that it is against, and the button that follows it."""

    title: str
    note: str
    rival: Avatar
    button: FooterButton


def has_next_step(setup: GameSetup) -> bool:
    return len(setup.people) == 1 and bool(bot_ratings(setup.game))


def next_step(context: AppContext, record: Record) -> NextStep:
    """Return the career's next table after a game at one, and otherwise a rival of the person's own strength."""
    say = context.say
    setup = record.setup
    (seat,) = setup.people
    progress = context.household.results.of(setup.profiles[seat]).games[setup.game]
    player = setup.seats[seat]
    played = table_of(setup)
    table = next_table(progress)
    if played is None or table is None:
        suggested = context.household.at_usual_pace(suggestion(progress, player))
        rival = context.avatars(suggested.seats)[PLAYER + 1]
        title = say("results.try", name=rival.name, level=say(f"level.{suggested.seats[PLAYER + 1].player}"))
        play = partial(context.navigation.play, suggested, is_new_deal=True)
        note = say("results.all_done" if played else "results.try_why")
        return NextStep(title, note, rival, ("button.take_on", play, "offer"))
    stars = progress.stars_at(table)
    goals = " · ".join(say(goal.words) for star, goal in enumerate(table.goals) if star not in stars)
    rival = context.avatars(table.setup(setup.game, player).seats)[PLAYER + 1]
    open_career = partial(context.navigation.career, setup.game)  # Its page tells of the table's rules first.
    if table == played:
        return NextStep(say("results.again"), goals, rival, ("button.career", open_career, "offer"))
    name = say(f"career_{setup.game}.{table.name}")
    title = say("results.more_stars" if 0 in stars else "results.next_table", name=name)
    return NextStep(title, goals, rival, ("button.next_table", open_career, "main"))
