"""The strip of button prompts, on the table's rim at the foot or the head of the window."""

from collections.abc import Mapping

from pygame import FRect

from scenes.engine.canvas import Canvas
from scenes.engine.pads import glyphs
from scenes.engine.pads.sdl import Make
from scenes.engine.theme import GAP, PAPER, SMALL, WOOD

HEIGHT = 20
_GLYPH = 18
_STYLE = SMALL._replace(size=15)


def draw_strip(canvas: Canvas, prompts: Mapping[str, str], make: Make, is_at_head: bool) -> None:
    shown = [
        (commands, words, glyphs.width_of(canvas, commands, make, _GLYPH), canvas.width_of(words, _STYLE))
        for commands, words in prompts.items()
        if glyphs.controls_for(commands)
    ]
    if not shown:
        return
    width = sum(glyph + text + 2 * GAP for *_, glyph, text in shown)
    tab = FRect(0, 0, width, 2 * HEIGHT).move_to(center=canvas.bounds.midtop if is_at_head else canvas.bounds.midbottom)
    canvas.box(tab, WOOD)
    strip = tab.clip(canvas.bounds)
    x = strip.x + GAP * 0.75
    for commands, words, glyph, text in shown:
        glyphs.draw_glyphs(canvas, commands, make, (x + glyph / 2, strip.centery), _GLYPH)
        canvas.text(words, (x + glyph + GAP / 2, strip.centery), _STYLE, PAPER, "midleft")
        x += glyph + text + 2 * GAP
