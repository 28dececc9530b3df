"""The one palette, type scale and spacing. Lengths are in units: a 1280×720 window has one pixel to the unit."""

from typing import Literal, NamedTuple

Typeface = Literal["regular", "semibold", "bold", "serif"]

Colour = str
"""A colour is written `#RRGGBB` or `#RRGGBBAA`."""

PAPER = "#FBF4E4"
PARCHMENT = "#F0E4C9"
SAND = "#DDCBA6"
INK = "#2B1D18"
FADED = "#77624F"
TERRACOTTA = "#C4502F"
EMBER = "#D9643F"
MARIGOLD = "#F2B138"
COBALT = "#23478F"
LEAF = "#2F7A55"
ROSA = "#D6407E"
WOOD = "#2A1A14"
SMOKE = "#1A0F0BB8"
MIST = "#FBF4E4C0"
CHALK = "#FBF4E440"
CLEAR = "#00000000"
FOCUS = "#7FD8FF"
HINT = "#A6F0B4"
ALARM = "#FF5A3C"

SEAT_COLOURS = ("#2F63C4", "#CF5632", "#1F8C92", "#C93C78", "#8C55B8", "#8A7420")
"""Partners share the colour of their side's first seat."""
FESTIVE = (MARIGOLD, ROSA, PAPER, "#4E8FE0", "#49B67F", EMBER)

BLACK = "#000000"
WHITE = "#FFFFFF"
STRONG_INKS = {FADED: BLACK, INK: BLACK, WOOD: BLACK, PAPER: WHITE, TERRACOTTA: "#8F2A10", LEAF: "#14532F"}
STRONG_FILLS = {SMOKE: "#1C1C1C", CHALK: "#A8A8A8", SAND: "#9A8358", TERRACOTTA: "#9E3416", EMBER: "#B23C1B"}
"""With high contrast, these take the place of the colours of text, and of fills and edges."""


class Style(NamedTuple):
    """Gives the typeface and size of some text."""

    face: Typeface
    size: float
    is_fixed: bool = False
    """Whether it is part of a picture, as an initial in a portrait is, and so does not grow with large text."""


class CardStyle(NamedTuple):
    """How the player has chosen to see the cards."""

    pack: str
    back: str
    four_colour: bool
    is_plain: bool = False
    """Whether a face has only its rank and suit, as large as they will go."""
    rank_points: tuple[tuple[str, int], ...] = ()
    """The ranks whose cards show what they are worth, with that worth."""


DISPLAY = Style("serif", 88)
TITLE = Style("serif", 46)
HEADING = Style("serif", 32)
SUBHEADING = Style("serif", 22)
FIGURE = Style("bold", 26)
LABEL = Style("semibold", 19)
BODY = Style("regular", 19)
SMALL = Style("semibold", 16)
NOTE = Style("regular", 16)
TINY = Style("bold", 13)
LARGE_TEXT = 1.5

WIDTH = 1280
HEIGHT = 720
GAP = 12
MARGIN = 32
RADIUS = 10
ROW = 40
