"""One entry of the history, and what can be done with it."""

from collections.abc import Callable
from functools import partial

from game.record import Record
from game.saves.shelf import Refused, Saved
from game.sitting import Sitting
from scenes.history import words
from scenes.history.opening import refusal, resume, telling
from scenes.looking_back import row_above, ways_to_look_back
from scenes.pages.confirm import Confirm
from scenes.pages.page import Page, centred
from scenes.room import Room
from scenes.table.game_table import GameTable
from scenes.ui.canvas import Canvas
from scenes.ui.portraits import draw_side, guests
from scenes.ui.theme import BODY, FADED, INK, MARGIN, NOTE, SUBHEADING
from scenes.ui.widgets import Tone, Widget


class GameSheet(Page):
    def __init__(self, room: Room, saved: Saved) -> None:
        self._saved = saved
        super().__init__(room, centred(660, 440))

    def build(self) -> list[Widget]:
        room, (path, heading, _) = self.room, self._saved
        upper: list[tuple[str, Callable[[], object], Tone]] = []
        if not heading.result:
            upper.append(("button.continue", partial(resume, room, path), "main"))
        ways = ways_to_look_back(room, heading, self._start)
        upper += [(key, partial(self._open, way), "paper") for key, way in ways.items()]
        delete = partial(room.stack.push, Confirm(room, "history.delete", self._delete))
        lower = self.footer(("history.delete_yes", delete, "paper"), ("button.back", self.back, "paper"), centre=True)
        return [*row_above(self.footer(*upper, centre=True)), *lower]

    def _open(self, way: Callable[[Record], None]) -> None:
        with telling(self.room, self._saved.path):
            way(self.room.shelf.open(self._saved.path))

    def _start(self, sitting: Sitting) -> None:
        self.room.stack.replace_all(GameTable(self.room, Record(sitting)))

    def _delete(self) -> None:
        with telling(self.room, self._saved.path):
            self.room.shelf.delete(self._saved.path)
            self.back()

    def draw_contents(self, canvas: Canvas) -> None:
        record, sheet = self._saved.heading, self.sheet
        say, sitting, widest = words.speaker(self.room, record), record.sitting, sheet.w - 2 * MARGIN
        self.draw_title(canvas, say(f"{sitting.game.name}.name"))
        deal = [say("deal.named", number=sitting.seed)] if record.result else []
        canvas.text(" · ".join([words.when(say, record), *deal]), (sheet.centerx, sheet.y + 82), NOTE, FADED)
        draw_side(canvas, guests(sitting.players, sitting.names, say), (sheet.centerx, sheet.y + 140), 64)
        canvas.text(" · ".join(say.names), (sheet.centerx, sheet.y + 192), BODY, INK, widest=widest)
        canvas.text(words.standing(say, self._saved), (sheet.centerx, sheet.y + 238), SUBHEADING, INK, widest=widest)
        canvas.text(words.details(say, self._saved), (sheet.centerx, sheet.y + 266), NOTE, FADED, widest=widest)


class RefusedSheet(Page):
    def __init__(self, room: Room, refused: Refused) -> None:
        self._refused = refused
        super().__init__(room, centred(760, 340))

    def build(self) -> list[Widget]:
        return self.footer(("button.back", self.back, "main"), centre=True)

    def draw_contents(self, canvas: Canvas) -> None:
        say, (path, error) = self.room.say, self._refused
        self.draw_title(canvas, say("history.refused_title"))
        x, y, widest = self.sheet.centerx, self.sheet.y + 92, self.sheet.w - 2 * MARGIN
        y += canvas.paragraph(say(refusal(path, error)), (x, y), widest, BODY, INK, "midtop")
        canvas.paragraph(say("history.folder", folder=str(path.parent)), (x, y + 12), widest, NOTE, FADED, "midtop")
