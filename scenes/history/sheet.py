"""One entry of the history, and what can be done with it."""

from collections.abc import Callable
from functools import partial

from game.records.record import Record
from game.records.save_store import Refused, Saved
from game.records.setup import GameSetup
from scenes.engine.avatars import avatars, draw_side
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.page import Page, centred
from scenes.engine.theme import BODY, FADED, INK, MARGIN, NOTE, SUBHEADING
from scenes.engine.widgets import Tone, Widget
from scenes.history import words
from scenes.history.opening import refusal, resume, telling
from scenes.looking_back import row_above, ways_to_look_back
from scenes.sheets.confirm import Confirm
from scenes.table.game_table import GameTable


class GameSheet(Page):
    def __init__(self, context: AppContext, saved: Saved) -> None:
        self._saved = saved
        super().__init__(context, centred(660, 440))

    def build(self) -> list[Widget]:
        context, (path, heading, _) = self.context, self._saved
        upper: list[tuple[str, Callable[[], object], Tone]] = []
        if not heading.result:
            upper.append(("button.continue", partial(resume, context, path), "main"))
        ways = ways_to_look_back(context, heading, self._start)
        upper += [(key, partial(self._open, way), "paper") for key, way in ways.items()]
        delete = partial(context.stack.push, Confirm(context, "history.delete", self._delete))
        lower = self.footer(("history.delete_yes", delete, "paper"), ("button.back", self.back, "paper"), centre=True)
        return [*row_above(self.footer(*upper, centre=True)), *lower]

    def _open(self, way: Callable[[Record], None]) -> None:
        with telling(self.context, self._saved.path):
            way(self.context.saves.open(self._saved.path))

    def _start(self, setup: GameSetup) -> None:
        self.context.stack.replace_all(GameTable(self.context, Record(setup)))

    def _delete(self) -> None:
        with telling(self.context, self._saved.path):
            self.context.saves.delete(self._saved.path)
            self.back()

    def draw_contents(self, canvas: Canvas) -> None:
        record, sheet = self._saved.heading, self.sheet
        say, setup, widest = words.translator_for(self.context, record), record.setup, sheet.w - 2 * MARGIN
        self.draw_title(canvas, say(f"{setup.game.name}.name"))
        deal = [say("deal.named", number=setup.seed)] if record.result else []
        canvas.text(" · ".join([words.when(say, record), *deal]), (sheet.centerx, sheet.y + 82), NOTE, FADED)
        draw_side(canvas, avatars(setup.players, setup.names, say), (sheet.centerx, sheet.y + 140), 64)
        canvas.text(" · ".join(say.names), (sheet.centerx, sheet.y + 192), BODY, INK, widest=widest)
        canvas.text(words.standing(say, self._saved), (sheet.centerx, sheet.y + 238), SUBHEADING, INK, widest=widest)
        canvas.text(words.details(say, self._saved), (sheet.centerx, sheet.y + 266), NOTE, FADED, widest=widest)


class RefusedSheet(Page):
    def __init__(self, context: AppContext, refused: Refused) -> None:
        self._refused = refused
        super().__init__(context, centred(760, 340))

    def build(self) -> list[Widget]:
        return self.footer(("button.back", self.back, "main"), centre=True)

    def draw_contents(self, canvas: Canvas) -> None:
        say, (path, error) = self.context.say, self._refused
        self.draw_title(canvas, say("history.refused_title"))
        x, y, widest = self.sheet.centerx, self.sheet.y + 92, self.sheet.w - 2 * MARGIN
        y += canvas.paragraph(say(refusal(path, error)), (x, y), widest, BODY, INK, "midtop")
        canvas.paragraph(say("history.folder", folder=str(path.parent)), (x, y + 12), widest, NOTE, FADED, "midtop")
