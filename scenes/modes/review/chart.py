"""How the game swung: the chance of winning, move by move, with the mistakes marked."""

from itertools import pairwise

import pygame
from pygame import FRect, Surface, Vector2

from game.modes.review.report import Finding
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached_briefly
from scenes.engine.theme import FADED, INK, LEAF, MARIGOLD, PAPER, PARCHMENT, SAND, SMALL, TERRACOTTA, TINY
from scenes.engine.transcript import as_sentences
from scenes.modes.review.state import ReviewState, percent

BADGE = 26
Curve = tuple[tuple[float, float], ...]
"""How far through the game, and the chance of winning there."""


def draw_badge(canvas: Canvas, at: Vector2, number: int, is_solved: bool, has_focus: bool) -> None:
    if has_focus:
        canvas.dot(at, BADGE + 8, MARIGOLD)
    canvas.dot(at, BADGE, LEAF if is_solved else TERRACOTTA)
    canvas.text(str(number), at, SMALL._replace(is_fixed=True), PAPER)


@cached_briefly
def _plot(size: tuple[int, int], curve: Curve, even: float, deals: tuple[float, ...], pen: int) -> Surface:
    picture = Surface(size, 0, 32)
    width = size[0] - 1
    height = size[1] - 1
    ground = pygame.Color(PAPER).lerp(PARCHMENT, 0.6)
    picture.fill(ground)
    points = [(x * width, pen / 2 + (1 - y) * (height - pen)) for x, y in curve]
    level = round((1 - even) * height)
    for colour, top, bottom in ((LEAF, 0, level), (TERRACOTTA, level, size[1])):
        picture.set_clip((0, top, size[0], bottom - top))
        pygame.draw.polygon(picture, ground.lerp(colour, 0.24), [(0, level), *points, (points[-1][0], level)])
    picture.set_clip(None)
    for start in deals[1:]:
        picture.fill(SAND, (round(start * width), 0, max(1, pen // 2), size[1]))
    picture.fill(ground.lerp(FADED, 0.55), (0, level, size[0], max(1, pen // 3)))
    pygame.draw.rect(picture, SAND, picture.get_rect(), max(1, pen // 2))
    for point, following in pairwise(points):
        pygame.draw.aaline(picture, INK, point, following, pen)
    return picture


class Chart:
    """Draws the chance of winning over a game, with a numbered badge on each costly move."""

    def __init__(self, review: ReviewState, room: FRect, text_scale: float) -> None:
        """Fit the plot into `room`, with the badges above it and its labels to the left and below."""
        self._review = review
        self._report = review.report
        left = 44 * text_scale
        self._box = FRect(room.x + left, room.y + BADGE + 8, room.w - left, room.h - BADGE - 8 - 20 * text_scale)
        self._even = 1 / len(review.record.setup.sides)

    def curve(self) -> Curve:
        curve = [(self._along(decision.at), appraisal.chance) for decision, appraisal in self._report.findings]
        curve.insert(0, (0, curve[0][1] if curve else self._even))
        if self._report.is_done and (outcome := self._review.record.result):
            final_chance = 1 if self._report.seat in outcome.winners else 0
            curve.append((1, final_chance if outcome.winners else self._even))
        return tuple(curve)

    def summary(self) -> str:
        """Return the curve in words, for speech: its ends, its extremes and its steepest fall."""
        say = self._review.say
        chances = [percent(chance) for _, chance in self.curve()]
        lines = [say("speech_chart.swing", first=chances[0], last=chances[-1], low=min(chances), high=max(chances))]
        before, after = max(pairwise(chances), key=lambda step: step[0] - step[1], default=(0, 0))
        if before > after:
            lines.append(say("speech_chart.swing_fall", before=before, after=after))
        return as_sentences(lines)

    def badges(self) -> list[Vector2]:
        """Return where the badges go: above the costliest moves, and never on one another."""
        xs = [self._point(finding).x for finding in self._report.costliest]
        for i in range(1, len(xs)):
            xs[i] = max(xs[i], xs[i - 1] + BADGE + 6)
        for i in reversed(range(len(xs))):
            xs[i] = min(xs[i], self._box.right - (len(xs) - i - 0.5) * (BADGE + 6))
        return [Vector2(x, self._box.top - BADGE / 2 - 3) for x in xs]

    def draw(self, canvas: Canvas, focus: int | None) -> None:
        box = self._box
        review = self._review
        deals = tuple(map(self._along, self._report.reader.deals))
        size = canvas.px(box.w), canvas.px(box.h)
        canvas.put(_plot(size, self.curve(), self._even, deals, canvas.px(2.2)), box.center)
        for share in (0, self._even, 1):
            y = min(box.bottom - 6, max(box.top + 6, box.bottom - share * box.h))
            canvas.text(review.say("review.percent", share=round(100 * share)), (box.x - 8, y), TINY, FADED, "midright")
        for number, (start, end) in enumerate(pairwise((*deals, 1.0)) if len(deals) > 1 else (), 1):
            words = review.say_of_the_game("deal", deal=number)
            if canvas.width_of(words, TINY) + 4 < (end - start) * box.w:
                canvas.text(words, (box.x + box.w * (start + end) / 2, box.bottom + 2), TINY, FADED, "midtop")
        for finding in self._report.mistakes:
            canvas.dot(self._point(finding), 7, TERRACOTTA)
        for i, (finding, badge) in enumerate(zip(self._report.costliest, self.badges(), strict=True)):
            self._draw_mark(canvas, finding)
            draw_badge(canvas, badge, i + 1, review.answered.get(finding.decision.at, False), i == focus)

    def _draw_mark(self, canvas: Canvas, finding: Finding) -> None:
        """Draw a bar from where the better move would have left the curve down to where it is."""
        at = self._point(finding)
        fall = finding.appraisal.cost * self._box.h
        canvas.box(FRect(at.x - 0.5, self._box.top, 1, at.y - self._box.top), TERRACOTTA + "70", 0)
        canvas.box(FRect(at.x - 2.5, at.y - fall, 5, fall), TERRACOTTA, 2)
        canvas.dot(at, 13, TERRACOTTA, PAPER, 1.5)

    def _along(self, at: int) -> float:
        return at / max(1, self._report.length)

    def _point(self, finding: Finding) -> Vector2:
        box = self._box
        return Vector2(box.x + box.w * self._along(finding.decision.at), box.bottom - box.h * finding.appraisal.chance)
