"""The sheets that a lesson opens: the score with the coach beside it, and the two ways out."""

from collections.abc import Callable, Mapping

from pygame import FRect

from game.events import Scored
from scenes.lessons.coach import COACH, depth, draw_speech, speech
from scenes.pages.page import BUTTON, Page, centred, draw_paper
from scenes.room import Room
from scenes.scoring import Scoring
from scenes.stage import timing
from scenes.stage.effects import Confetti, Effects
from scenes.stage.tweens import Tween
from scenes.table.scene import Table
from scenes.ui.canvas import Canvas
from scenes.ui.portraits import draw_portrait
from scenes.ui.theme import HEADING, INK, MARGIN
from scenes.ui.widgets import Widget

_ASIDE = 340


class CoachedScoring(Scoring):
    def __init__(self, table: Table, scored: Scored, words: str) -> None:
        super().__init__(table.room, table.sitting, scored, table.guests, table.say)
        self._words = words
        self.sheet.x += (_ASIDE + MARGIN) / 2
        self.refresh()

    def draw_behind(self, canvas: Canvas) -> None:
        runs = speech(canvas, self._words, "", _ASIDE - 2 * MARGIN)
        aside = FRect(0, 0, _ASIDE, depth(runs) + 176).move_to(midright=self.sheet.move(-MARGIN, 0).midleft)
        draw_paper(canvas, aside)
        draw_portrait(canvas, COACH, (aside.centerx, aside.y + 78), 100)
        draw_speech(canvas, runs, FRect(aside.x + MARGIN, aside.y + 144, 0, depth(runs)))


class Parting(Page):
    """The coach's last words, and where to go from here. `choices` are under their buttons' text keys."""

    def __init__(self, room: Room, title: str, words: str, choices: Mapping[str, Callable[[], object]]) -> None:
        self._title, self._words, self._choices = title, words, choices
        super().__init__(room, centred(max(660, (BUTTON[0] + 14) * len(choices) + 2 * MARGIN), 290))

    def build(self) -> list[Widget]:
        first, *others = self._choices.items()
        return self.footer((*first, "main"), *((key, action, "paper") for key, action in others), centre=True)

    def draw_contents(self, canvas: Canvas) -> None:
        sheet = self.sheet
        draw_portrait(canvas, COACH, (sheet.x + MARGIN + 76, sheet.y + 112), 136)
        box = FRect(sheet.x + MARGIN + 172, 0, sheet.w - 2 * MARGIN - 180, 0)
        runs = speech(canvas, self._words, "", box.w)
        top = sheet.y + 112 - (depth(runs) + 48) / 2
        canvas.text(self._title, (box.x, top + 18), HEADING, INK, "midleft", box.w)
        draw_speech(canvas, runs, box.move_to(y=top + 48, h=depth(runs)))


class Graduation(Parting):
    def __init__(self, room: Room, words: str, choices: Mapping[str, Callable[[], object]]) -> None:
        self._effects, self._applause = Effects(), Tween(timing.APPLAUSE)
        if not room.settings.reduced_motion:
            self._effects.add(Confetti(90))
        room.audio.play("win")
        super().__init__(room, room.say("coach.done_title"), words, choices)

    @property
    def is_ready(self) -> bool:
        return self._applause.is_done

    def back(self) -> None:
        self.room.stack.unwind()

    def update(self, dt: float) -> bool:
        return self._effects.update(dt * self.room.rate) | self._applause.advance(dt)

    def draw_behind(self, canvas: Canvas) -> None:
        self._effects.draw(canvas)
