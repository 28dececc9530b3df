"""The band under an arcade table: the target, the count, the tray, the clock and the purse."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

from pygame import FRect, Vector2

from game.household.runs import Count, Gain, Held, Step
from game.modes.arcade.rules import SLOTS, SNACK_SLOTS
from game.modes.arcade.view import RunView, step_title
from game.modes.arcade.words import figure
from scenes.cards.marks import draw_chip
from scenes.engine import shapes, timing
from scenes.engine.canvas import LEADING, Canvas, rect_at
from scenes.engine.effects import Caption, Effects, put_zoomed
from scenes.engine.particles import EMBERS, SPARKS
from scenes.engine.theme import (
    ALARM,
    CHALK,
    CLEAR,
    GAP,
    HINT,
    MARIGOLD,
    MIST,
    PAPER,
    SMALL,
    WIDTH,
    WOOD,
    Colour,
    Style,
)
from scenes.engine.tweens import Tween, rise_and_fall
from scenes.modes.arcade.client import RunClient
from scenes.modes.arcade.counting import Counting
from scenes.modes.arcade.flames import FRAMES_A_SECOND, draw_flames
from scenes.modes.arcade.parts import BASE, MULT, art_picture, draw_art, draw_hearts
from scenes.ui.figures import minutes

SHORT_OF_TIME = 30
NEARLY_OUT = 10

Part = tuple[str, int]
"""A part of the band has a kind, and for a treat or a snack, its slot."""
GOAL, SUM, CLOCK, PURSE, RULE = (("goal", 0), ("sum", 0), ("clock", 0), ("purse", 0), ("rule", 0))

_HEIGHT = 72
_AT_A_BOSS = "#55160F"
_WELL = "#00000050"
_LIGHT_BASE = "#9CC8FF"
_LIGHT_MULT = "#FFA3C6"
_SIGNS = {"base": "+", "mult": "+", "times": "×"}
_CHIP = Style("bold", 15, is_fixed=True)


def _fitted(canvas: Canvas, words: str, size: float, width: float) -> Style:
    """Return the style of a figure: that size, or as near as leaves it within its box."""
    natural = canvas.width_of(words, Style("bold", size, is_fixed=True))
    return Style("bold", min(size, int(size * width / max(1, natural))), is_fixed=True)


def _in_short(gain: Gain) -> str:
    return " ".join(f"{sign}{getattr(gain, name):g}" for name, sign in _SIGNS.items() if _gives(gain, name))


def _gives(gain: Gain, name: str) -> bool:
    return bool(getattr(gain, name) != getattr(Gain(), name))


class _Standing(NamedTuple):
    """Holds what the band shows of a run, besides its count."""

    treats: tuple[Held, ...]
    slot_off: int | None
    snacks: tuple[Held, ...]
    boost: float
    money: int
    lives: int
    seconds: int

    @classmethod
    def of(cls, run: RunView) -> Self:
        boost = math.prod(times for _, times in run.boosts)
        return cls(run.treats, run.slot_off, run.snacks, boost, run.money, run.lives, math.ceil(run.seconds))


class Band:
    """Draws a run's standing, and makes a show of each count. The clock and the purse never wait for it."""

    def __init__(self, client: RunClient) -> None:
        self._client = client
        self._context = client.context
        self._run = client.run
        self.counting = Counting(client.run, self)
        self.effects = Effects()
        self.parts: dict[Part, FRect] = {}
        self.caption = FRect()
        self._shown = _Standing.of(client.run)
        """It stays as it was for the last play, since the end of a table changes things before that is counted."""
        self._jumps: dict[Part, Tween] = {}
        self._burnt = 0.0

    @property
    def _is_calm(self) -> bool:
        return self._context.settings.reduced_motion

    def lay_out(self, canvas: Canvas, caption_lines: int) -> float:
        """Place the parts at the foot of the window, under so many lines of caption, and return the band's height."""
        top = canvas.bounds.bottom - _HEIGHT - 7
        height = caption_lines * canvas.size_of(SMALL) * LEADING + 6
        self.caption = FRect(GAP, top - height - 2, WIDTH - 2 * GAP, height)
        self.parts = {
            GOAL: FRect(GAP, top, 280, _HEIGHT),
            SUM: FRect(302, top, 240, _HEIGHT),
            **{("treat", slot): FRect(554 + 77 * slot, top, _HEIGHT, _HEIGHT) for slot in range(SLOTS)},
            **{("snack", slot): FRect(946 + 58 * slot, top + 9, 54, 54) for slot in range(SNACK_SLOTS)},
            CLOCK: FRect(1068, top, 96, _HEIGHT),
            PURSE: FRect(1172, top, 96, _HEIGHT),
            RULE: self.caption,
        }
        self.effects.clear()
        return canvas.bounds.bottom - self.caption.top + 3

    def part_at(self, at: Vector2) -> Part | None:
        return next((part for part, rect in self.parts.items() if rect.collidepoint(at)), None)

    def settle(self) -> None:
        self.counting.settle()
        self.effects.clear()
        self._jumps.clear()

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        run, counting = self._run, self.counting
        before = self._shown, self._flame_frame
        if run.phase == "table":
            self._shown = _Standing.of(run)
        elif run.result == "time":
            self._shown = self._shown._replace(seconds=0)
        points = counting.points
        has_changed = counting.update(dt * self._context.speed) | self.effects.update(dt) | bool(self._jumps)
        self._jumps = {part: jump for part, jump in self._jumps.items() if not jump.completes(dt)}
        if counting.heat and not self._is_calm:
            self._burnt += dt
        if points < run.target <= counting.points:
            self._context.audio.play("target_met", -0.6)
        return has_changed or before != (self._shown, self._flame_frame)

    def on_step(self, step: Step, number: int) -> None:
        say, audio, gain = self._client.say, self._context.audio, step.gain
        part: Part = SUM if step.slot is None else ("treat", step.slot)
        words = _in_short(gain) or (say("arcade.grew") if step.kind == "growth" else "")
        colour = _LIGHT_MULT if _gives(gain, "mult") or _gives(gain, "times") else _LIGHT_BASE
        if step.slot is None:
            words = f"{say(step_title(self._run.rules, step))} {words}"
        self._caption(part, words, {"growth": HINT, "rule": ALARM}.get(step.kind, colour))
        self._caption(PURSE, say("arcade_gain.money", amount=gain.money) if gain.money else "", MARIGOLD)
        has_seconds = gain.seconds and self._run.is_timed
        self._caption(CLOCK, say("arcade_gain.seconds", amount=gain.seconds) if has_seconds else "", HINT)
        for each in (part, *((("base", 0),) if gain.base else ()), *((("mult", 0),) if colour == _LIGHT_MULT else ())):
            self._jumps[each] = Tween(timing.SWELL)
        if step.kind == "treat" and gain.times > 1 and not self._is_calm:
            self.effects.particles.burst(SPARKS, self.parts[part].midtop, 8)
        sound = {"play": "count_tick", "rule": "drop"}.get(step.kind, "treat_fires")
        audio.play(sound, 2 * self.parts[part].centerx / WIDTH - 1, number)
        if gain.money:
            audio.play("coins", 0.8)

    def on_fire(self) -> None:
        self._context.audio.play("catch_fire", -0.3)
        if not self._is_calm:
            self.effects.particles.pour(EMBERS, self.parts[SUM].move_to(h=10), 70, timing.BANNER)

    def on_total(self, count: Count) -> None:
        share = min(1, count.points / self._run.target)
        self._caption(GOAL, f"+{figure(count.points)}", MARIGOLD, 28 + 4 * round(6 * share))
        self._jumps[GOAL] = Tween(timing.SWELL)
        self._context.audio.play("multiplier" if share > 0.1 else "points", -0.6, 1 + round(7 * share))
        if share > 0.1 and not self._is_calm:
            self.effects.particles.burst(SPARKS, self.parts[GOAL].move_to(h=10), round(50 * share))

    def draw(self, canvas: Canvas, preview: Count | None) -> None:
        """Draw the band. While nothing is being counted, it shows what the preview would score."""
        bounds = canvas.bounds
        preview = preview if self.counting.is_idle else None
        canvas.box(
            FRect(bounds.left - 2, self.caption.top - 4, bounds.w + 4, self.caption.h + _HEIGHT + 16),
            _AT_A_BOSS if self._run.rule else WOOD,
            0,
        )
        self._draw_goal(canvas, self.parts[GOAL], preview)
        self._draw_sum(canvas, preview)
        self._draw_tray(canvas, {step.slot for step in preview.steps if step.kind == "treat"} if preview else set())
        self._draw_clock(canvas, self.parts[CLOCK])
        purse = self.parts[PURSE]
        canvas.box(purse, _WELL)
        money = f"${self._shown.money}"
        canvas.text(money, (purse.centerx, purse.y + 23), _fitted(canvas, money, 32, purse.w - 8), MARIGOLD)
        draw_hearts(canvas, self._shown.lives, rect_at((purse.centerx, purse.bottom - 17), purse.w - 8, 24))

    def draw_show(self, canvas: Canvas) -> None:
        """Draw what rises out of the band and over the table: flames, jumping treats, sparks and figures."""
        for box in self._sum_boxes():
            draw_flames(canvas, box, self.counting.heat, self._flame_frame)
        for slot, held in enumerate(self._shown.treats):
            if (jump := self._jumps.get(("treat", slot))) and not self._is_calm:
                rect, up = self.parts["treat", slot], round(4 * rise_and_fall(jump.progress)) / 4
                picture = art_picture(canvas, self._run.rules.treat(held.name).name, rect.w - 8)
                tilt = (10 if slot % 2 else -10) * up
                put_zoomed(canvas, picture, (rect.centerx, rect.centery - 14 * up), 1 + 0.4 * up, tilt)
        self.effects.draw(canvas)

    @property
    def _flame_frame(self) -> int:
        return int(self._burnt * FRAMES_A_SECOND)

    def _caption(self, part: Part, words: str, colour: Colour, size: float = 24) -> None:
        if words:
            at = self.parts[part].centerx, self.parts[GOAL].top - 22
            self.effects.add(Caption(at, words, size, colour, self._is_calm))

    def _swollen(self, part: Part, size: float) -> float:
        """Return the size of a figure that swells as it changes, in steps, so that few sizes are rendered."""
        jump = None if self._is_calm else self._jumps.get(part)
        return size + (3 * round(3 * rise_and_fall(jump.progress)) if jump else 0)

    def _sum_boxes(self) -> Sequence[FRect]:
        box = self.parts[SUM]
        return box.move_to(w=106), box.move_to(w=106, right=box.right)

    def _draw_goal(self, canvas: Canvas, box: FRect, preview: Count | None) -> None:
        points, target = self.counting.points, self._run.target
        canvas.box(box, _WELL)
        inner = box.inflate(-2 * GAP, 0)
        goal = f"/ {figure(target)}"
        style = _fitted(canvas, goal, 26, inner.w / 2)
        room = inner.w - 8 - canvas.text(goal, (inner.right, box.y + 29), style, PAPER, "midright")
        style = _fitted(canvas, figure(points), self._swollen(GOAL, 38), room)
        canvas.text(figure(points), (inner.x, box.y + 26), style, MARIGOLD, "midleft")
        track = inner.move_to(h=12, bottom=box.bottom - 9)
        canvas.progress_bar(track, min(1, (points + preview.points) / target) if preview else 0, MIST, CHALK)
        share = round(min(1, points / target), 2)
        canvas.progress_bar(track, share, HINT if points >= target else MARIGOLD, CLEAR)

    def _draw_sum(self, canvas: Canvas, preview: Count | None) -> None:
        shown = preview or self.counting
        is_resting = self.counting.is_idle and not preview and not self.counting.heat
        say = self._client.say
        sides = (("base", shown.base, BASE), ("mult", shown.mult, MULT))
        for box, (name, number, colour) in zip(self._sum_boxes(), sides, strict=True):
            canvas.box(box, colour, edge=PAPER, pen=2 if preview else 0, alpha=0.55 if is_resting else 1)
            style = _fitted(canvas, figure(number), self._swollen((name, 0), 36), box.w - 10)
            canvas.text(figure(number), (box.centerx, box.y + 28), style, MIST if is_resting else PAPER)
            canvas.text(say(f"arcade_band.{name}"), (box.centerx, box.bottom - 13), _CHIP, PAPER)
        canvas.text("×", self.parts[SUM].center, Style("bold", 30, is_fixed=True), PAPER)

    def _draw_tray(self, canvas: Canvas, would_fire: set[int | None]) -> None:
        run = self._run
        for slot in range(SLOTS):
            rect = self.parts["treat", slot]
            is_firing = ("treat", slot) in self._jumps
            edge = MARIGOLD if is_firing or slot in would_fire else CHALK
            canvas.box(
                rect, "#FBF4E41C" if slot < len(self._shown.treats) else _WELL, 14, edge, 1 if edge == CHALK else 3
            )
            if slot < len(self._shown.treats) and (self._is_calm or not is_firing):
                self._draw_treat(canvas, self._shown.treats[slot], rect, slot == self._shown.slot_off)
        for slot in range(SNACK_SLOTS):
            rect = self.parts["snack", slot]
            canvas.box(rect, _WELL, rect.w, CHALK, 1)
            if slot < len(self._shown.snacks):
                draw_art(canvas, run.rules.treat(self._shown.snacks[slot].name).name, rect.center, rect.w - 6)
        if (times := self._shown.boost) > 1:
            draw_chip(canvas, f"×{times:g}", self.parts[SUM].move(-8, 6).topright, _CHIP, MARIGOLD, WOOD)

    def _draw_treat(self, canvas: Canvas, held: Held, rect: FRect, is_off: bool) -> None:
        treat = self._run.rules.treat(held.name)
        draw_art(canvas, treat.name, rect.center, rect.w - 8, 0.35 if is_off else 1)
        if is_off:
            canvas.put(shapes.icon("cross", canvas.px(rect.w), ALARM), rect.center)
        elif treat.now(held.growth) and (words := _in_short(gain := treat.gain(held.growth))):
            draw_chip(canvas, words, (rect.centerx, rect.bottom - 7), _CHIP, BASE if gain.base else MULT, height=19)

    def _draw_clock(self, canvas: Canvas, box: FRect) -> None:
        run = self._run
        canvas.box(box, _WELL)
        if not run.is_timed:
            canvas.put(shapes.icon("clock", canvas.px(40), CHALK), box.center)
            return
        seconds = self._shown.seconds
        colour = ALARM if seconds <= NEARLY_OUT else MARIGOLD if seconds <= SHORT_OF_TIME else HINT
        colour = colour if run.is_clock_running or not seconds else MIST
        words = minutes(math.ceil(seconds))
        canvas.text(words, (box.centerx, box.y + 26), _fitted(canvas, words, 34, box.w - 10), colour)
        track = box.inflate(-2 * GAP, 0).move_to(h=12, bottom=box.bottom - 9)
        canvas.progress_bar(track, round(min(1, seconds / run.fullest_bank), 2), colour, CHALK)
