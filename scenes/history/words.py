"""A saved game in a few words."""

from game.errors import BadInput
from game.narration import verdict
from game.phrases import Phrase, Speaker, phrase
from game.record import Record
from game.saves.format import TooNew
from game.saves.shelf import Saved
from game.timeline import IllegalGame
from scenes.room import Room
from scenes.ui.portraits import guests


def speaker(room: Room, record: Record) -> Speaker:
    return room.speaker(names=[guest.name for guest in guests(record.sitting.players, record.sitting.names, room.say)])


def trouble(error: BadInput) -> Phrase:
    """The kind of fault in the player's language. Its details are in English."""
    if isinstance(error, IllegalGame):
        return phrase("history.illegal", number=error.number)
    return phrase("history.newer" if isinstance(error, TooNew) else "history.damaged")


def when(say: Speaker, record: Record) -> str:
    time = record.saved.astimezone()
    month = say("history.months").split()[time.month - 1]
    return say("history.when", day=time.day, month=month, year=time.year, time=f"{time:%H:%M}")


def standing(say: Speaker, saved: Saved) -> str:
    if (result := saved.heading.result) is None:
        return say("history.unfinished")
    return say(verdict(result.winners))


def details(say: Speaker, saved: Saved) -> str:
    record = saved.heading
    words = [say("history.moves", count=saved.moves)]
    if record.result and (record.result.honours or sum(map(bool, record.result.score)) > 1):
        words = ["–".join(map(str, sorted(record.result.score, reverse=True)))]
    words += [say(f"honour.{honour}") for honour in (record.result.honours if record.result else ())]
    return " · ".join(words + [say("history.assisted")] * record.is_assisted)
