"""The words that describe a saved game, in the history and on its own sheet."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime

from game.core.phrases import Translator
from game.household.careers import table_of
from game.household.games import ListedGame
from game.household.statistics import OPPOSITION
from game.records.narration import house_rules, verdict
from game.records.setup import GameSetup
from scenes.ui.avatars import level_name
from scenes.ui.context import AppContext


def when(say: Translator, time: datetime, has_time: bool = True) -> str:
    """Return the local date, and by default the time of day."""
    with suppress(OSError, OverflowError, ValueError):  # Some systems have no local time for 1970 and before.
        time = time.astimezone()
    return f"{short_date(say, time)}, {time:%H:%M}" if has_time else short_date(say, time)


def short_date(say: Translator, day: date) -> str:
    return f"{day.day} {say('history.months').split()[day.month - 1]} {day.year}"


def standing(say: Translator, saved: ListedGame) -> str:
    if (result := saved.summary.result) is None:
        return say("history.unfinished")
    return say(verdict(result.winners))


def details(say: Translator, saved: ListedGame) -> str:
    record = saved.summary
    words = [say("history.moves", count=saved.moves)]
    if record.resigned is not None:
        words = [say("outcome.out_of_time" if record.out_of_time else "outcome.resigned", seat=record.resigned)]
    elif record.result and (record.result.honours or len([points for points in record.result.score if points]) > 1):
        words = ["–".join(map(str, sorted(record.result.score, reverse=True)))]
    words += [say(f"honour.{honour}") for honour in (record.result.honours if record.result else ())]
    return " · ".join([*words, say("history.assisted")] if record.assisted else words)


def variant(say: Translator, setup: GameSetup) -> str:
    """Name the level of the strongest rival bot, any career's table, the clock and the house rules."""
    rivals = [setup.seats[seat] for seat in setup.rivals_of(setup.people[0])] if setup.people else setup.seats
    bots = (seat for seat in rivals if seat.player in OPPOSITION)
    words = [
        level_name(say, bot) for bot in sorted(bots, key=lambda bot: (OPPOSITION.index(bot.player), bot.strength))[-1:]
    ]
    if table := table_of(setup):
        words.append(say(f"career_{setup.game}.{table.name}"))
    return " · ".join([*words, *map(say, house_rules(setup, is_brief=True))])


def with_short_names(context: AppContext, setup: GameSetup) -> Translator:
    return replace(context.translator(setup), names=[avatar.short_name for avatar in context.avatars(setup.seats)])
