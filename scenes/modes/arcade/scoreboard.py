"""The band under an arcade table, with the score, multiplier, countdown and lives, and the awards that fly to it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect, Vector2

from game.modes.arcade.rules import PLAYER
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import LIVES, STEPS_PER_MULTIPLIER, Award
from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas, Point, rect_at
from scenes.engine.theme import (
    ALARM,
    CHALK,
    COBALT,
    GAP,
    HINT,
    LABEL,
    MARGIN,
    MARIGOLD,
    MIST,
    PAPER,
    ROSA,
    SMALL,
    TERRACOTTA,
    TINY,
    WIDTH,
    WOOD,
    Colour,
    Style,
)
from scenes.engine.tweens import Tween, ease_in_out, rise_and_fall, spring
from scenes.ui.context import AppContext

BAND = 92
SHORT_OF_TIME = 30
NEARLY_OUT = 10
"""Under this many seconds the countdown is red."""

_SCORE = Style("bold", 42)
_COUNTDOWN = Style("bold", 64)
_TAG = Style("bold", 24)
_MULTIPLIER_X = 372
_MOST_TREATS = 9
_MOST_CAUSES = 2
_RESTING = 0.65
"""The share of an award's time that passes before it flies."""


def figure(number: int) -> str:
    """Return a score with its thousands marked. Both languages use commas for that."""
    return f"{number:,}".replace("-", "−")


def draw_lives(canvas: Canvas, lives: int, left: Point, side: float, lost: Colour = CHALK) -> float:
    """Draw a row of hearts, and return its width."""
    count = max(lives, LIVES)
    pitch = min(side * 1.1, side * 4.4 / count)
    for i in range(count):
        heart = shapes.icon("heart", canvas.px(side), ROSA if i < lives else lost, is_filled=i < lives)
        canvas.put(heart, (left[0] + i * pitch, left[1]), "midleft")
    return count * pitch


def draw_treat(canvas: Canvas, name: str, at: Point, side: float) -> None:
    canvas.put(shapes.drawing(f"treats/{name}", canvas.px(side)), at)


@dataclass
class _Tag:
    """One move's awards on their way to the band. They rest on the table to be read, and then fly."""

    awards: Sequence[Award]
    start: Vector2
    tween: Tween

    @property
    def flown(self) -> float:
        return ease_in_out(max(0, self.tween.progress - _RESTING) / (1 - _RESTING))

    @property
    def total(self) -> Award:
        awards = self.awards
        return Award("", sum(a.points for a in awards), sum(a.seconds for a in awards), sum(a.steps for a in awards))


class Scoreboard:
    """Shows a run's standing. The countdown is always the true one; the score and multiplier wait for their awards."""

    def __init__(self, context: AppContext, run: Run) -> None:
        self._context = context
        self._run = run
        self._tags: list[_Tag] = []
        self.score = run.standing.score
        self.steps = run.standing.steps
        self._swell = Tween(timing.SWELL, elapsed=timing.SWELL)
        self._bump = Tween(timing.SWELL, elapsed=timing.SWELL)
        self._reading = self._read()

    @property
    def is_idle(self) -> bool:
        return not self._tags

    @property
    def covers_prompt(self) -> bool:
        """Whether an award is resting where the prompt would be."""
        return any(tag.flown < 0.3 or self._context.settings.reduced_motion for tag in self._tags)

    @property
    def multiplier(self) -> int:
        standing = self._run.standing
        return standing.multiplier - standing.steps // STEPS_PER_MULTIPLIER + self.steps // STEPS_PER_MULTIPLIER

    def add(self, awards: Sequence[Award], at: Vector2) -> None:
        """Show one move's awards at a point on the table. Any that are still there fly off at once."""
        if not awards:
            return
        for tag in self._tags:
            tag.tween.elapsed = max(tag.tween.elapsed, tag.tween.delay + _RESTING * tag.tween.duration)
        self._tags.append(_Tag(awards, at, Tween(timing.AWARD, timing.LIFT)))

    def settle(self) -> None:
        """Show the run as it stands, with nothing in the air."""
        self._tags.clear()
        self.score = self._run.standing.score
        self.steps = self._run.standing.steps
        self._swell.finish()
        self._bump.finish()

    def update(self, dt: float) -> bool:
        """Move the awards on, and say whether there is anything new to draw."""
        has_moved = bool(self._tags) | self._swell.advance(dt) | self._bump.advance(dt)
        for tag in self._tags:
            if tag.tween.completes(dt):
                self._arrive(tag.total)
        self._tags = [tag for tag in self._tags if not tag.tween.is_done]
        before, self._reading = self._reading, self._read()
        return has_moved or before != self._reading

    def draw(self, canvas: Canvas) -> None:
        bounds = canvas.bounds
        band = FRect(bounds.left, bounds.bottom - BAND, bounds.w, BAND)
        canvas.box(band.inflate(8, 8).move(0, 3), WOOD, 0)
        self._draw_score(canvas, band)
        self._draw_multiplier(canvas, Vector2(_MULTIPLIER_X, band.centery))
        self._draw_countdown(canvas, band)
        self._draw_holdings(canvas, FRect(WIDTH / 2 + 190, band.y, WIDTH / 2 - 190 - MARGIN, BAND))

    def draw_awards(self, canvas: Canvas) -> None:
        say = self._context.say
        for tag in self._tags:
            if not tag.tween.progress:
                continue
            award = tag.total
            causes = sorted(tag.awards, key=lambda each: -abs(each.points))[:_MOST_CAUSES]
            words = [" · ".join(say(f"arcade_award.{each.kind}", count=each.size) for each in causes)]
            words += [f"{'+' if award.points > 0 else ''}{figure(award.points)}"] if award.points else []
            words += [say("arcade.seconds_gained", count=award.seconds)] if award.seconds else []
            target = Vector2(150 if award.points else _MULTIPLIER_X, canvas.bounds.bottom - BAND / 2)
            at = tag.start
            if not self._context.settings.reduced_motion:
                at = tag.start.lerp(target, tag.flown) + (0, 14 * (1 - spring(min(1, 6 * tag.tween.progress), 2)))
            is_bad = (award.points or award.steps) < 0
            alpha = min(1, 12 * tag.tween.progress, 1.3 - tag.flown)
            box = rect_at(at, canvas.width_of("  ".join(words), _TAG) + 2.5 * GAP, 38).clamp(canvas.bounds)
            canvas.box(box, TERRACOTTA if is_bad else WOOD, 19, PAPER if is_bad else MARIGOLD, 2, alpha)
            canvas.text("  ".join(words), box.center, _TAG, PAPER if is_bad else MARIGOLD, alpha=alpha)

    def in_words(self) -> list[str]:
        """Return all that the band shows but the countdown."""
        say = self._context.say
        standing = self._run.standing
        return [
            self._title(),
            say("speech.lives", count=standing.lives),
            say("speech.hints", count=standing.hints),
            say("speech.score", score=self.score),
            say("speech.multiplier", count=self.multiplier),
        ]

    def _title(self) -> str:
        say = self._context.say
        run = self._run
        twist = [say(f"arcade_twist.{run.round.twist}")] if run.round.twist else []
        assisted = [say("history.assisted")] if run.assisted else []
        return " · ".join([say("arcade.round", number=run.round.number), *twist, *assisted])

    def _read(self) -> tuple[str, int, int]:
        return str(math.ceil(self._run.seconds_left(PLAYER))), self._run.standing.hints, self._run.standing.lives

    def _arrive(self, award: Award) -> None:
        before = self.multiplier
        self.score += award.points
        self.steps = max(0, self.steps + award.steps)
        audio = self._context.audio
        if award.points > 0:
            self._bump = Tween(timing.SWELL)
            audio.play("seconds" if award.seconds else "points", -0.6)
        if self.multiplier > before:
            self._swell = Tween(timing.SWELL)
            audio.play("multiplier", -0.3, self.multiplier - 1)
        elif self.multiplier < before or award.points < 0:
            audio.play("drop", -0.3)

    def _grown(self, tween: Tween, most: float) -> float:
        """Return how much larger a figure is drawn just after it changes, in steps, so that few sizes are rendered."""
        return 1 if self._context.settings.reduced_motion else 1 + most * round(3 * rise_and_fall(tween.progress)) / 3

    def _draw_score(self, canvas: Canvas, band: FRect) -> None:
        say = self._context.say
        canvas.text(say("arcade.score").upper(), (MARGIN, band.y + 20), TINY, MIST, "midleft")
        style = _SCORE._replace(size=_SCORE.size * self._grown(self._bump, 0.15))
        ink = PAPER if self._bump.is_done else MARIGOLD
        canvas.text(figure(self.score), (MARGIN, band.y + 54), style, ink, "midleft", _MULTIPLIER_X - 100)

    def _draw_multiplier(self, canvas: Canvas, at: Vector2) -> None:
        multiplier = self.multiplier
        fill = COBALT if multiplier < 3 else ROSA if multiplier < 6 else ALARM
        side = (54 + 2 * min(multiplier, 10)) * self._grown(self._swell, 0.4)
        canvas.dot(at, side, fill, PAPER, 2.5)
        canvas.text(f"×{multiplier}", at, Style("bold", round(side * 0.48)), PAPER)
        for step in range(STEPS_PER_MULTIPLIER - 1):
            is_lit = step < self.steps % STEPS_PER_MULTIPLIER
            canvas.dot(at + (54, 18 - 18 * step), 12, MARIGOLD if is_lit else CHALK)

    def _draw_countdown(self, canvas: Canvas, band: FRect) -> None:
        left = self._run.seconds_left(PLAYER)
        colour = ALARM if left < NEARLY_OUT else MARIGOLD if left < SHORT_OF_TIME else HINT
        canvas.box(band.move_to(h=3, top=band.top - 1).inflate(8, 0), colour, 0)
        canvas.text(self._reading[0], (WIDTH / 2, band.y + 38), _COUNTDOWN, colour)
        share = min(1, math.ceil(left) / self._run.rules.bank)
        canvas.progress_bar(rect_at((WIDTH / 2, band.bottom - 14), 280, 10), share, colour, CHALK)

    def _draw_holdings(self, canvas: Canvas, box: FRect) -> None:
        """Draw the round and its twist, over the lives, hints and treats."""
        standing = self._run.standing
        canvas.text(self._title(), (box.x, box.y + 24), LABEL, PAPER, "midleft", box.w)
        y = box.y + 62
        x = box.x + draw_lives(canvas, standing.lives, (box.x, y), 30) + GAP
        canvas.put(shapes.icon("hint", canvas.px(24), MIST), (x, y), "midleft")
        x += 26 + canvas.text(str(standing.hints), (x + 26, y), SMALL, PAPER, "midleft") + GAP
        treats = standing.treats[-_MOST_TREATS:]
        pitch = min(40, (box.right - x - 20) / max(1, len(treats)))
        for i, treat in enumerate(treats):
            draw_treat(canvas, treat, (x + 20 + i * pitch, y), 38)
