"""Puts a day's deal into words: its date, a result, and the line to share."""

from datetime import date

import pygame

from game.core.phrases import Translator, phrase
from game.household.daily_tries import DailyTry, marks_reached
from game.modes.daily.deal import today
from scenes.history.words import short_date
from scenes.ui.context import AppContext

_EMOJI = {"gold": "🥇 ", "silver": "🥈 ", "bronze": "🥉 ", None: ""}


def month_name(say: Translator, day: date) -> str:
    return say("daily.months").split()[day.month - 1]


def long_date(say: Translator, day: date) -> str:
    """Return a date with its day of the week, and with its year unless that is this one."""
    weekday = say("daily.weekdays").split()[day.weekday()]
    words = say("daily.date", weekday=weekday, day=day.day, month=month_name(say, day))
    return words if day.year == today().year else say("daily.in_year", date=words, year=day.year)


def result_in_words(say: Translator, game: str, result: int) -> str:
    if not result:
        return say("daily.drew")
    return say(f"daily_{game}.{'won' if result > 0 else 'lost'}", count=abs(result))


def try_in_words(say: Translator, played: DailyTry | None) -> str:
    """Return a first try's medal, or else how far it has got."""
    if played is None:
        return say("daily.not_played")
    if not played.is_over:
        return say("daily.paused")
    return say("daily.given_up" if played.result is None else f"daily.{played.medal or 'finished'}")


def share_line(say: Translator, played: DailyTry, streak: int) -> str:
    """Return a line about a try that has its marks. It gives no score, which would tell how good the cards are."""
    assert played.result is not None
    parts = ["Sobremesa", say(f"{played.game}.name"), short_date(say, played.day)]
    parts += [say(f"daily.{played.medal}")] if played.medal else []
    parts.append(say("daily.share_marks", count=marks_reached(played.result, played.marks), total=len(played.marks)))
    parts += [say("daily.streak", count=streak)] if streak > 1 else []
    return " · ".join(parts)


def share(context: AppContext, played: DailyTry) -> bool:
    """Copy the line about a try, and say whether that worked. If not, a notice gives the line."""
    line = share_line(context.say, played, context.household.daily_tries.streak(played.game, played.profile, today()))
    try:
        pygame.scrap.put_text(_EMOJI[played.medal] + line)
        is_copied = pygame.scrap.get_text().endswith(line)
    except pygame.error:
        is_copied = False
    if not is_copied:
        context.tell(phrase("daily.not_copied", line=line))
    return is_copied
