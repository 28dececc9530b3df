"""One entry of the history: its description, and the sheet of what can be done with it."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from game.core.errors import BadInput
from game.core.phrases import Phrase, Translator, phrase
from game.records.narration import verdict
from game.records.record import Record
from game.records.save_format import TooNew
from game.records.save_store import Refused, Saved
from game.records.timeline import IllegalGame
from scenes.engine.avatars import draw_side
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.page import FooterButton, Page, centred
from scenes.engine.theme import BODY, FADED, INK, MARGIN, NOTE, SUBHEADING
from scenes.engine.widgets import Widget
from scenes.sheets.confirm import Confirm
from scenes.sheets.looking_back import ways_to_look_back


def fault(error: BadInput) -> Phrase:
    """Return the kind of fault in a file, as a phrase that can be translated. Its details are in English."""
    if isinstance(error, IllegalGame):
        return phrase("history.illegal", number=error.number)
    return phrase("history.newer" if isinstance(error, TooNew) else "history.damaged")


def refusal(path: Path, error: BadInput) -> Phrase:
    """Return the words for why a file won't open."""
    return phrase("history.refused", file=path.name, trouble=fault(error), cause=str(error))


def when(say: Translator, record: Record) -> str:
    time = record.saved
    with suppress(OSError, OverflowError, ValueError):  # Some systems have no local time for 1970 and before.
        time = time.astimezone()
    month = say("history.months").split()[time.month - 1]
    return say("history.when", day=time.day, month=month, year=time.year, time=f"{time:%H:%M}")


def standing(say: Translator, saved: Saved) -> str:
    if (result := saved.summary.result) is None:
        return say("history.unfinished")
    return say(verdict(result.winners))


def details(say: Translator, saved: Saved) -> str:
    record = saved.summary
    words = [say("history.moves", count=saved.moves)]
    if record.result and (record.result.honours or len([points for points in record.result.score if points]) > 1):
        words = ["–".join(map(str, sorted(record.result.score, reverse=True)))]
    words += [say(f"honour.{honour}") for honour in (record.result.honours if record.result else ())]
    if record.resigned is not None:
        words.append(say("outcome.resigned", seat=record.resigned))
    return " · ".join([*words, say("history.assisted")] if record.assisted else words)


class GameSheet(Page):
    """Describes one saved game, and offers to continue, review, watch or delete it."""

    def __init__(self, context: AppContext, saved: Saved) -> None:
        self._saved = saved
        super().__init__(context, centred(660, 440))

    def build(self) -> list[Widget]:
        context = self.context
        path, summary, _ = self._saved
        upper: list[FooterButton] = []
        if not summary.result:
            upper.append(("button.continue", partial(context.navigation.resume, path), "main"))
        for key, way in ways_to_look_back(context, summary).items():
            upper.append((key, partial(context.navigation.open_saved, path, way), "paper"))
        delete = partial(context.stack.push, Confirm(context, "history.delete", self._delete))
        lower = self.footer(("history.delete_yes", delete, "paper"), ("button.back", self.back, "paper"), centre=True)
        return [*self.upper_footer(*upper), *lower]

    def _delete(self) -> None:
        if self.context.navigation.delete(self._saved.path):
            self.back()

    def draw_contents(self, canvas: Canvas) -> None:
        record = self._saved.summary
        say = self.context.translator(record.setup)
        self.draw_title(canvas, say(f"{record.setup.game}.name"))
        deal = [say("deal.named", number=record.setup.seed)] if record.result else []
        canvas.text(" · ".join([when(say, record), *deal]), (self.sheet.centerx, self.sheet.y + 82), NOTE, FADED)
        draw_side(canvas, self.context.avatars(record.setup.seats), (self.sheet.centerx, self.sheet.y + 140), 64)
        self.draw_centred(canvas, " · ".join(say.names), 192)
        self.draw_centred(canvas, standing(say, self._saved), 238, SUBHEADING)
        self.draw_centred(canvas, details(say, self._saved), 266, NOTE, FADED)


class RefusedSheet(Page):
    """Says why a file in the history won't open."""

    def __init__(self, context: AppContext, refused: Refused) -> None:
        self._refused = refused
        super().__init__(context, centred(760, 340))

    def build(self) -> list[Widget]:
        return self.footer(("button.back", self.back, "main"), centre=True)

    def draw_contents(self, canvas: Canvas) -> None:
        path, error, _ = self._refused
        self.draw_title(canvas, self.say("history.refused_title"))
        widest = self.sheet.w - 2 * MARGIN
        height = self.draw_note(canvas, self.say(refusal(path, error)), 92, widest, BODY, INK)
        self.draw_note(canvas, self.say("history.folder", folder=str(path.parent)), 104 + height, widest)
