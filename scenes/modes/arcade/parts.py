"""The figures, pictures and descriptions that the arcade's screens share."""

from typing import Literal

from pygame import FRect, Surface

from game.core.phrases import Translator
from game.household.runs import Count, Gain, Held
from game.modes.arcade.house_rules import HouseRule
from game.modes.arcade.rules import ArcadeRules
from game.modes.arcade.view import gain_words, step_title
from game.modes.arcade.words import figure, sum_words
from game.records.setup import Character, Seat
from game.registry import GAMES
from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point
from scenes.engine.theme import (
    CLEAR,
    COBALT,
    FADED,
    GAP,
    LABEL,
    LEAF,
    NOTE,
    PAPER,
    ROSA,
    SMALL,
    TERRACOTTA,
    WHITE,
    Colour,
)
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Picture, Row, Spoken, Text
from scenes.ui.widgets import icon, portrait

BASE = "#2F63C4"
MULT = "#C22F6C"
"""These are the colours of a play's base and of its multiplier, wherever they are shown."""


def colour_of(gain: Gain) -> Colour:
    """Return the colour that stands for what a gain chiefly gives."""
    return MULT if gain.mult or gain.times != 1 else BASE if gain.base else LEAF


def translator(context: AppContext, game: str) -> Translator:
    """Return the translator that names a game's suits as its cards show them."""
    return Translator(context.say.language, context.card_style(GAMES[game].pack).pack)


def relative(context: AppContext, character: Character, mood: str = "") -> Avatar:
    return context.avatars((Seat("medium", character=character),))[0].with_mood(mood)


def art_picture(canvas: Canvas, name: str, side: float) -> Surface:
    """Return a treat's picture, or with a name such as `stakes/serrano`, another of the arcade's."""
    return shapes.drawing(f"treats/{name}", canvas.px(side))


def draw_art(canvas: Canvas, name: str, at: Point, side: float, alpha: float = 1) -> None:
    canvas.put(art_picture(canvas, name, side), at, alpha=alpha)


def art(name: str, side: float, alpha: float = 1) -> Picture:
    return Picture((side, side), lambda canvas, rect: draw_art(canvas, name, rect.center, side, alpha))


def unlocked_picture(rules: ArcadeRules, name: str) -> str:
    """Return the name of the picture of a tray or a treat."""
    return f"trays/{name}" if name in rules.trays else rules.treat(name).name


def locked_art(name: str, side: float) -> Box:
    return Box([art(name, side, 0.25), icon("lock", side * 0.45, FADED)])


def about_treat(say: Translator, rules: ArcadeRules, held: Held, note: str = "") -> Box:
    """Return a treat's name, what it does, and what it has grown to."""
    treat = rules.treat(held.name)
    now = treat.now(held.growth)
    title = Row(Text(say(treat.title), LABEL), Text(say(now) if now else "", SMALL, COBALT))
    return Column(title, Text(say(treat.about), NOTE), Text(note, SMALL, TERRACOTTA), gap=0, centred=True, grow=1)


def about_rule(say: Translator, rule: HouseRule, side: float = 48) -> Box:
    words = Column(Text(say(rule.title), SMALL, TERRACOTTA), Text(say(rule.about), NOTE), gap=0, grow=1)
    return Row(art(f"house_rules/{rule.name}", side), words, gap=8)


def remark(context: AppContext, say: Translator, rule: HouseRule, when: Literal["before", "won", "lost"]) -> Box:
    """Return a boss's face beside what they say before their table, or after the people have won or lost it."""
    boss = relative(context, rule.relative, "cross" if when == "won" else "happy")
    words = Panel(Text(say("arcade.quote", words=rule.line(when)), LABEL), WHITE, boss.colour, (GAP, 6), grow=1)
    return Spoken(say("arcade.says", name=boss.name, words=rule.line(when)), Row(portrait(boss, 64), words, gap=8))


def product(say: Translator, count: Count) -> Box:
    """Return a play's base times its multiplier, and the points that they make."""
    parts = Row(
        _chip(figure(count.base), BASE),
        Text("×", LABEL),
        _chip(figure(count.mult), MULT),
        Text(f"= {figure(count.points)}", LABEL),
        gap=6,
        align="centre",
    )
    return Spoken(say(sum_words(count)), parts)


def working(say: Translator, rules: ArcadeRules, count: Count) -> Box:
    """Return how a play was counted, a step to a line."""
    lines = (
        Row(
            art(rules.treat(step.name).name, 21) if step.kind in ("treat", "growth", "snack") else None,
            Text(say(step_title(rules, step)), NOTE, grow=1),
            Text(
                ", ".join(map(say, gain_words(step.gain))) or say("arcade.grew"), SMALL, colour_of(step.gain), "right"
            ),
            gap=6,
        )
        for step in count.steps
    )
    return Column(Column(*lines, gap=0), product(say, count), gap=6)


def hearts(say: Translator, lives: int, side: float) -> Picture:
    size = (side * min(4, max(1, lives)), side)
    return Picture(size, lambda canvas, rect: draw_hearts(canvas, lives, rect), say("speech.lives", count=lives))


def draw_hearts(canvas: Canvas, lives: int, box: FRect) -> None:
    """Draw a heart for each life, overlapping if there are more than fit."""
    pitch = min(box.h, (box.w - box.h) / max(1, lives - 1))
    for life in range(lives):
        at = box.centerx + pitch * (life - (lives - 1) / 2), box.centery
        canvas.put(shapes.icon("heart", canvas.px(box.h), ROSA, is_filled=True), at)


def draw_tip(canvas: Canvas, words: Box, over: FRect, width: float = 330) -> None:
    """Draw some words on a small sheet, above whatever they explain."""
    panel = Panel(words, PAPER, TERRACOTTA)
    width = min(width * canvas.text_scale, panel.widths(canvas).natural)
    rect = FRect(0, 0, width, panel.height(canvas, width)).move_to(midbottom=(over.centerx, over.top - 6))
    panel.place(canvas, rect.clamp(canvas.bounds.inflate(-GAP, -GAP)))
    canvas.shadow(panel.rect)
    panel.draw(canvas)


def _chip(words: str, fill: Colour) -> Box:
    return Panel(Text(words, LABEL, PAPER, "centre"), fill, CLEAR, (10, 1))
