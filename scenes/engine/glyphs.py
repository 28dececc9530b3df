"""Pictures of a pad and of its buttons as each make marks them, and the strip that says what they do."""

from collections.abc import Mapping

from pygame import FRect, Surface

from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point, rect_at
from scenes.engine.inputs import DIRECTIONS
from scenes.engine.pads import COMMANDS, Make
from scenes.engine.pictures import cached
from scenes.engine.theme import FADED, FOCUS, GAP, INK, PAPER, SAND, SMALL, WOOD, Colour, Style

_GREEN = "#7ED67A"
_RED = "#FF7B6B"
_BLUE = "#7DB8FF"
_YELLOW = "#FFD24D"
_PINK = "#F59BD5"
_LINES = "M7.5 8.5H16.5M7.5 12H16.5M7.5 15.5H16.5"

# Letters, or a path in a box of 24, which begins with M.
_MARKS: dict[Make, dict[str, str]] = {
    "xbox": {"r3": "RS", "start": _LINES, "back": "M7 13.5V7.5H14M10.5 11H17V16.5H10.5Z"},
    "playstation": {
        "a": "M7.5 7.5L16.5 16.5M16.5 7.5L7.5 16.5",
        "b": "M12 6.5A5.5 5.5 0 0 0 12 17.5A5.5 5.5 0 0 0 12 6.5Z",
        "x": "M7.4 7.4H16.6V16.6H7.4Z",
        "y": "M12 6.2L17.6 15.8H6.4Z",
        "lb": "L1",
        "rb": "R1",
        "lt": "L2",
        "rt": "R2",
        "start": "Options",
        "back": "Share",
    },
    "nintendo": {
        "lb": "L",
        "rb": "R",
        "lt": "ZL",
        "rt": "ZR",
        "r3": "RS",
        "start": "M7 12H17M12 7V17",
        "back": "M7 12H17",
    },
}
_INKS: dict[Make, dict[str, Colour]] = {
    "xbox": {"a": _GREEN, "b": _RED, "x": _BLUE, "y": _YELLOW},
    "playstation": {"a": _BLUE, "b": _RED, "x": _PINK, "y": _GREEN},
    "nintendo": {},
}
_ARROWS = {
    "left": "M2.5 12L7 9V15Z",
    "right": "M21.5 12L17 9V15Z",
    "up": "M12 2.5L9 7H15Z",
    "down": "M12 21.5L9 17H15Z",
}
_SQUARE = ("lb", "rb", "lt", "rt")
_SPACING = 3


def controls_for(commands: str) -> list[str]:
    """Return the glyphs for space-separated commands. The d-pad's directions share one, and so do a stick's."""
    controls = [control for name in commands.split() for control, sent in COMMANDS.items() if name in sent]
    groups = [[c for c in controls if c in DIRECTIONS], [c for c in controls if c.startswith("r_")]]
    return [" ".join(group) for group in groups if group] + [c for c in controls if not any(c in g for g in groups)]


def width_of(canvas: Canvas, commands: str, make: Make, side: float) -> float:
    return sum(_width(canvas, control, make, side) + _SPACING for control in controls_for(commands)) - _SPACING


def draw_glyphs(canvas: Canvas, commands: str, make: Make, middle: Point, side: float) -> None:
    x = middle[0] - width_of(canvas, commands, make, side) / 2
    for control in controls_for(commands):
        cap = FRect(x, middle[1] - side / 2, _width(canvas, control, make, side), side)
        mark = _mark(control, make)
        ink = _INKS[make].get(control, PAPER)
        if not mark:
            canvas.put(_directions(control, canvas.px(side)), cap.center)
        else:
            canvas.box(cap, INK, side / 4 if control in _SQUARE else side, SAND + "A0", 1)
            if mark.startswith("M"):
                canvas.put(shapes.line_drawing(mark, canvas.px(side), ink, 2), cap.center)
            else:
                canvas.text(mark, cap.move(0, -side / 40).center, _lettering(mark, side), ink)
        x = cap.right + _SPACING


def _mark(control: str, make: Make) -> str:
    is_directions = control.split()[0].removeprefix("r_") in DIRECTIONS
    return "" if is_directions else _MARKS[make].get(control, control.upper())


def _lettering(mark: str, side: float) -> Style:
    return Style("bold", side * (0.7 if len(mark) == 1 else 0.62), is_fixed=True)


def _width(canvas: Canvas, control: str, make: Make, side: float) -> float:
    mark = _mark(control, make)
    if control not in _SQUARE and (len(mark) < 2 or mark.startswith("M")):
        return side
    return max(1.3 * side, canvas.width_of(mark, _lettering(mark, side)) + side / 2)


@cached
def _directions(controls: str, side: int) -> Surface:
    """Return a picture of the d-pad or the right stick, with these of its directions lit."""
    arrows = "".join(_ARROWS[name] for name in controls.replace("r_", "").split())
    if controls.startswith("r_"):
        body = f'<circle cx="12" cy="12" r="11.5" fill="{INK}" stroke="{SAND}" stroke-opacity="0.6"/>'
        body += f'<path d="M10 15.5V9H12.4A1.8 1.8 0 0 1 12.4 12.6H10H12L14.2 15.5" fill="none" stroke="{PAPER}" '
        body += 'stroke-width="1.4"/>'
    else:
        cross = "M7.5 0.5H16.5V7.5H23.5V16.5H16.5V23.5H7.5V16.5H0.5V7.5H7.5Z"
        body = f'<path d="{cross}" fill="{FADED}" stroke="{SAND}" stroke-opacity="0.6" stroke-linejoin="round"/>'
    return shapes.from_elements(f'{body}<path d="{arrows}" fill="{PAPER}"/>', (side, side), (24, 24))


@cached
def marker(side: int) -> Surface:
    """Return the arrow that points down at the card in focus."""
    arrow = f'<path d="M3 5H21L12 19Z" fill="{FOCUS}" stroke="{INK}" stroke-width="2" stroke-linejoin="round"/>'
    return shapes.from_elements(arrow, (side, side), (24, 24))


@cached
def pad_picture(width: int, fill: Colour = FADED, marks: Colour = PAPER) -> Surface:
    shell = (
        "M14 3H34C41 3 43.5 8 45.5 16C47.5 24 47.5 30 43 30C39 30 37 23 32 23H16C11 23 9 30 5 30"
        "C0.5 30 0.5 24 2.5 16C4.5 8 7 3 14 3Z"
    )
    body = f'<path d="{shell}" fill="{fill}"/>'
    body += f'<path d="M9.5 13H17.5M13.5 9V17" stroke="{marks}" stroke-width="2.8" stroke-linecap="round"/>'
    for x, y in ((31, 13), (38, 13), (34.5, 9.5), (34.5, 16.5)):
        body += f'<circle cx="{x}" cy="{y}" r="1.9" fill="{marks}"/>'
    return shapes.from_elements(body, (width, max(1, round(width * 2 / 3))), (48, 32))


STRIP_HEIGHT = 20
_STRIP_STYLE = SMALL._replace(size=15)


def draw_strip(canvas: Canvas, prompts: Mapping[str, str], make: Make, is_at_head: bool) -> None:
    """Draw the strip that says what each of a pad's buttons does now."""
    height = STRIP_HEIGHT * canvas.text_scale
    side = 0.9 * height
    shown = [
        (commands, words, width_of(canvas, commands, make, side), canvas.width_of(words, _STRIP_STYLE))
        for commands, words in prompts.items()
        if controls_for(commands)
    ]
    if not shown:
        return
    # The prompts come most useful first, apart from the last, which leads to the sheet that has them all.
    while (width := sum(glyph + text + 2 * GAP for *_, glyph, text in shown)) > canvas.bounds.w and len(shown) > 1:
        del shown[-2]
    tab = rect_at(canvas.bounds.midtop if is_at_head else canvas.bounds.midbottom, width, 2 * height)
    canvas.box(tab, WOOD)
    strip = tab.clip(canvas.bounds)
    x = strip.x + GAP * 0.75
    for commands, words, glyph, text in shown:
        draw_glyphs(canvas, commands, make, (x + glyph / 2, strip.centery), side)
        canvas.text(words, (x + glyph + GAP / 2, strip.centery), _STRIP_STYLE, PAPER, "midleft")
        x += glyph + text + 2 * GAP
