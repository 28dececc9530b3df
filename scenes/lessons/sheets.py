"""The sheets that a lesson opens: the score with the coach beside it, and the two ways out."""

from collections.abc import Callable, Mapping

from pygame import FRect

from game.core.events import Scored
from game.records.setup import GameSetup
from scenes.engine import timing
from scenes.engine.avatars import draw_portrait
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.effects import Confetti, Effects
from scenes.engine.page import BUTTON, Page, centred, draw_paper
from scenes.engine.theme import HEADING, INK, MARGIN
from scenes.engine.tweens import Tween
from scenes.engine.widgets import Widget
from scenes.lessons.panel import COACH, depth, draw_speech, speech
from scenes.scoring import Scoring

_ASIDE = 340


class CoachedScoring(Scoring):
    def __init__(self, context: AppContext, setup: GameSetup, scored: Scored, words: str) -> None:
        super().__init__(context, setup, scored)
        self._words = words
        self.sheet.x += (_ASIDE + MARGIN) / 2
        self.refresh()

    def draw_behind(self, canvas: Canvas) -> None:
        runs = speech(canvas, self._words, "", _ASIDE - 2 * MARGIN)
        aside = FRect(0, 0, _ASIDE, depth(runs) + 176).move_to(midright=self.sheet.move(-MARGIN, 0).midleft)
        draw_paper(canvas, aside)
        draw_portrait(canvas, COACH, (aside.centerx, aside.y + 78), 100)
        draw_speech(canvas, runs, FRect(aside.x + MARGIN, aside.y + 144, 0, depth(runs)))


class LessonExit(Page):
    """The coach's last words, and where to go from here. `choices` are under their buttons' text keys."""

    def __init__(
        self, context: AppContext, title: str, words: str, choices: Mapping[str, Callable[[], object]]
    ) -> None:
        self._title, self._words, self._choices = title, words, choices
        super().__init__(context, centred(max(660, (BUTTON[0] + 14) * len(choices) + 2 * MARGIN), 290))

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


class LessonComplete(LessonExit):
    def __init__(self, context: AppContext, words: str, choices: Mapping[str, Callable[[], object]]) -> None:
        self._effects, self._applause = Effects(), Tween(timing.APPLAUSE)
        if not context.settings.reduced_motion:
            self._effects.add(Confetti(90))
        context.audio.play("win")
        super().__init__(context, context.say("coach.done_title"), words, choices)

    @property
    def is_ready(self) -> bool:
        return self._applause.is_done

    def back(self) -> None:
        self.context.navigation.menu()

    def update(self, dt: float) -> bool:
        return self._effects.update(dt * self.context.speed) | self._applause.advance(dt)

    def draw_behind(self, canvas: Canvas) -> None:
        self._effects.draw(canvas)
