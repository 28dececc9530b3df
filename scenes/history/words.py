"""A saved game in a few words."""

from game.core.errors import BadInput
from game.core.phrases import Phrase, Translator, phrase
from game.records.narration import verdict
from game.records.record import Record
from game.records.save_format import TooNew
from game.records.save_store import Saved
from game.records.timeline import IllegalGame
from scenes.engine.avatars import avatars
from scenes.engine.context import AppContext


def translator_for(context: AppContext, record: Record) -> Translator:
    return context.translator(
        names=[avatar.name for avatar in avatars(record.setup.players, record.setup.names, context.say)]
    )


def trouble(error: BadInput) -> Phrase:
    """The kind of fault in the player's language. Its details are in English."""
    if isinstance(error, IllegalGame):
        return phrase("history.illegal", number=error.number)
    return phrase("history.newer" if isinstance(error, TooNew) else "history.damaged")


def when(say: Translator, record: Record) -> str:
    time = record.saved.astimezone()
    month = say("history.months").split()[time.month - 1]
    return say("history.when", day=time.day, month=month, year=time.year, time=f"{time:%H:%M}")


def standing(say: Translator, saved: Saved) -> str:
    if (result := saved.heading.result) is None:
        return say("history.unfinished")
    return say(verdict(result.winners))


def details(say: Translator, saved: Saved) -> str:
    record = saved.heading
    words = [say("history.moves", count=saved.moves)]
    if record.result and (record.result.honours or sum(map(bool, record.result.score)) > 1):
        words = ["–".join(map(str, sorted(record.result.score, reverse=True)))]
    words += [say(f"honour.{honour}") for honour in (record.result.honours if record.result else ())]
    return " · ".join(words + [say("history.assisted")] * record.is_assisted)
