"""Renders a card at the exact size it is shown: the art from assets/cards, and the indexes in the game's type."""

import pygame

from game.core.files import ASSETS
from scenes.engine import shapes
from scenes.engine.pictures import from_svg
from scenes.engine.text import font

# The art is drawn on a card of this many units.
_WIDTH = 250
_HEIGHT = 350

ASPECT = 5 / 7
CORNER = 17 / _WIDTH

_JOKER = "JK"
_INK = "#2B1D18"
_JOKER_INK = "#7A2A78"
WILD_BAND = "#F9CF6A"
_INKS = {
    "french": {"C": "#211A19", "D": "#C9302A", "H": "#C9302B", "S": "#211A1A"},
    "spanish": {"C": "#1F6644", "D": "#9A5608", "H": "#B92C26", "S": "#23478F"},
}
_FOUR_COLOUR_INKS = {"C": "#1C7A45", "D": "#1F5BC0"}
_LABELS = {"french": {"T": "10"}, "spanish": {"A": "1", "J": "10", "Q": "11", "K": "12"}}

# The corner index, in units. It stays within the left 24% of the card, which is all that a tight fan shows.
_INDEX_MIDDLE = 32
_INDEX_WIDTH = 49
_RANK_TOP = 15
_RANK_HEIGHT = 47
_RANK_DEPTH = 54
_SIGN_TOP = 71
_SIGN_HEIGHT = 44
_COIN = 54
_COIN_MIDDLE = 152

# The height of the bold face's capitals, as a fraction of its size.
_CAPITALS = 0.655


def face(card: str, height: int, pack: str, four_colour: bool = False) -> pygame.Surface:
    """Return a card's face. The Spanish pack has four colours already, and ignores `four_colour`."""
    surface = _card(art(pack, card, four_colour), height)
    index = _joker_index(height) if card == _JOKER else _index(card, height, pack, four_colour)
    surface.blit(index, (0, 0))
    surface.blit(pygame.transform.flip(index, True, True), index.get_rect(bottomright=surface.get_size()))
    return surface


def compact_face(card: str, height: int, strip: int, four_colour: bool = False) -> pygame.Surface:
    """Return a French card that can be told from its top `strip` pixels alone. Wild cards have a gold band there."""
    width = card_size(height)[0]
    band = min(strip, round(height * 0.36))
    wild = card == _JOKER or card[0] == "K"
    surface = _card(art("french", "blank"), height, gold_band(band * _HEIGHT / height) if wild else "")
    _draw_heading(surface, card, band, four_colour)

    space = height - band
    if card == _JOKER or card[0] in "JQK":
        side = min(space - 2, width - 2)
        head = _render(art("heads", card, four_colour), (side, side))
        surface.blit(head, head.get_rect(midbottom=(width // 2, height - 1 - (space - side) // 3)))
        return surface
    if card[0] == "A":
        mark = suit_sign(card[1], round(min(space * 0.7, width * 0.68)), "french", four_colour)
    else:
        label, ink = rank_label(card, "french", four_colour)
        mark = _lettering(label, round(space * 0.6), round(width * 0.76), ink)
    surface.blit(mark, mark.get_rect(center=(width // 2, band + round(space * 0.48))))
    return surface


def plain_face(card: str, height: int, strip: int, pack: str, four_colour: bool = False) -> pygame.Surface:
    """Return a face with no picture: a large rank over its suit, or beside it if only `strip` pixels may show."""
    width = card_size(height)[0]
    label, ink = rank_label(card, pack, four_colour)
    surface = _card(art("french", "blank"), height)
    if strip:
        band = min(strip, round(height * 0.36))
        _draw_heading(surface, card, band, four_colour)
        word = _lettering(label, round((height - band) * 0.62), round(width * 0.8), ink)
        surface.blit(word, word.get_rect(center=(width // 2, band + round((height - band) * 0.48))))
        return surface
    # Both keep to the left, which is what a fan shows.
    left = round(width * 0.07)
    side = round(width * 0.56)
    word = _squashed(_lettering(label, round(height * 0.36), round(width * 0.5), ink), round(height * 0.41))
    is_joker = card == _JOKER
    sign = _render(art("french", "star"), (side, side)) if is_joker else suit_sign(card[1], side, pack, four_colour)
    surface.blit(word, word.get_rect(midtop=(round(width * 0.31), round(height * 0.07))))
    surface.blit(sign, (left, round(height * 0.52)))
    return surface


def draw_points(surface: pygame.Surface, points: int, is_plain: bool) -> None:
    """Draw what a card is worth on a gold coin: under its index, where a fan shows it, or in a plain face's corner."""
    unit = surface.height / _HEIGHT
    side = max(4, round(_COIN * unit))
    x, y = (_WIDTH - _COIN, _COIN) if is_plain else (_INDEX_MIDDLE + 2, _COIN_MIDDLE)
    coin = shapes.rounded((side, side), side, WILD_BAND, _INK, max(1, side // 20))
    for part in (coin, _lettering(str(points), round(side * 0.58), side, _INK)):
        surface.blit(part, part.get_rect(center=(round(x * unit), round(y * unit))))


def back(name: str, height: int) -> pygame.Surface:
    return _card(art("backs", name), height)


def suit_sign(suit: str, height: int, pack: str, four_colour: bool = False) -> pygame.Surface:
    """Return a suit's sign on a transparent square."""
    return _render(art(pack, suit, four_colour), (height, height))


def art(folder: str, name: str, four_colour: bool = False) -> str:
    text = (ASSETS / "cards" / folder / f"{name}.svg").read_text(encoding="utf-8")
    if four_colour:
        for suit, ink in _FOUR_COLOUR_INKS.items():
            text = text.replace(_INKS["french"][suit], ink)
    return text


def card_size(height: int) -> tuple[int, int]:
    return max(1, round(height * ASPECT)), height


def _render(svg: str, size: tuple[int, int]) -> pygame.Surface:
    # The loader keeps the drawing's proportions, and would come out a pixel short unless they are the size's own.
    width = max(1, size[0])
    height = max(1, size[1])
    sized = svg.replace("<svg ", f'<svg width="{width}" height="{height}" preserveAspectRatio="none" ', 1)
    return from_svg(sized, (width, height))


def _card(svg: str, height: int, overlay: str = "") -> pygame.Surface:
    # The edge is added here because its width goes by pixels. On a tiny card it thins, to spare a back's cream margin.
    pen = min(max(1, height // 300) * _HEIGHT / height, 5)
    edge = (
        f'<rect x="{pen / 2:.2f}" y="{pen / 2:.2f}" width="{_WIDTH - pen:.2f}" height="{_HEIGHT - pen:.2f}" '
        f'rx="{CORNER * _WIDTH - pen / 2:.2f}" fill="none" stroke="{_INK}" stroke-width="{pen:.2f}" opacity="0.32"/>'
    )
    return _render(svg.replace("</svg>", f"{overlay}{edge}</svg>"), card_size(height))


def gold_band(depth: float) -> str:
    # Set in a little, or it would paint the soft edge of the corners a second time and harden them.
    inset = 3
    radius = CORNER * _WIDTH
    arc = f"A{radius - inset} {radius - inset} 0 0 1"
    top = f"{arc} {radius} {inset}H{_WIDTH - radius}{arc} {_WIDTH - inset} {radius}"
    outline = f"M{inset} {depth:.2f}V{radius}{top}V{depth:.2f}Z"
    return f'<path d="{outline}" fill="{WILD_BAND}"/>'


def rank_label(card: str, pack: str, four_colour: bool) -> tuple[str, str]:
    """Return the label of a card's rank, and its colour."""
    if card == _JOKER:
        return _JOKER, _JOKER_INK
    return _LABELS[pack].get(card[0], card[0]), suit_ink(card[1], pack, four_colour)


def suit_ink(suit: str, pack: str, four_colour: bool) -> str:
    if four_colour and pack == "french" and suit in _FOUR_COLOUR_INKS:
        return _FOUR_COLOUR_INKS[suit]
    return _INKS[pack][suit]


def _lettering(text: str, capitals: int, widest: int, ink: str) -> pygame.Surface:
    """Return bold text cropped to its ink, with its letters set close, and condensed if it is too wide."""
    bold = font("bold", round(capitals / _CAPITALS))
    glyphs = [bold.render(letter, True, ink) for letter in text]
    boxes = [glyph.get_bounding_rect(16) for glyph in glyphs]
    top = min(box.top for box in boxes)
    gap = max(1, capitals // 14)
    size = sum(box.width + gap for box in boxes) - gap, max(box.bottom for box in boxes) - top
    word = pygame.Surface(size, pygame.SRCALPHA)
    # Clear pixels carry the ink too, or condensing would blend black into the edges.
    word.fill((*pygame.Color(ink)[:3], 0))
    left = 0
    for glyph, box in zip(glyphs, boxes, strict=True):
        word.blit(glyph, (left, box.top - top), box)
        left += box.width + gap
    return pygame.transform.smoothscale(word, (max(1, widest), size[1])) if size[0] > widest else word


def _squashed(word: pygame.Surface, depth: int) -> pygame.Surface:
    """Squash lettering to at most that height, to keep the tail of the Q out of whatever lies below it."""
    if word.get_height() <= depth:
        return word
    return pygame.transform.smoothscale(word, (word.get_width(), max(1, depth)))


def _index(card: str, height: int, pack: str, four_colour: bool) -> pygame.Surface:

    unit = height / _HEIGHT
    label, ink = rank_label(card, pack, four_colour)
    word = _lettering(label, round(_RANK_HEIGHT * unit), int(_INDEX_WIDTH * unit), ink)
    sign = suit_sign(card[1], round(_SIGN_HEIGHT * unit), pack, four_colour)
    return _stacked(height, [(_squashed(word, round(_RANK_DEPTH * unit)), _RANK_TOP), (sign, _SIGN_TOP)])


def _joker_index(height: int) -> pygame.Surface:
    unit = height / _HEIGHT
    star = _render(art("french", "star"), (round(_SIGN_HEIGHT * unit),) * 2)
    letters = [_lettering(letter, round(21 * unit), height, _JOKER_INK) for letter in "JOKER"]
    return _stacked(height, [(star, 11), *((letter, 58 + 25 * line) for line, letter in enumerate(letters))])


def _stacked(height: int, parts: list[tuple[pygame.Surface, int]]) -> pygame.Surface:
    """Return a card's top left corner, with each part centred in the index column at its own depth."""
    unit = height / _HEIGHT
    corner = pygame.Surface((round(2 * _INDEX_MIDDLE * unit), height * 3 // 5), pygame.SRCALPHA)
    for part, top in parts:
        corner.blit(part, (round(_INDEX_MIDDLE * unit - part.get_width() / 2), round(top * unit)))
    return corner


def _draw_heading(surface: pygame.Surface, card: str, band: int, four_colour: bool) -> None:
    """Draw the rank and its sign side by side in the top `band` pixels."""
    width = surface.get_width()
    top = max(2, round(band * 0.14))
    capitals = max(1, band - top - max(1, round(band * 0.1)))
    margin = max(3, round(width * 0.08))
    side = min(capitals + 1, round(width * 0.36))
    label, ink = rank_label(card, "french", four_colour)
    if card == _JOKER:
        sign = _render(art("french", "star"), (side, side))
    else:
        sign = suit_sign(card[1], side, "french", four_colour)
    word = _lettering(label, capitals, width - 2 * margin - side - 1, ink)
    surface.blit(_squashed(word, band - top), (margin, top))
    surface.blit(sign, (width - margin - side, top + (capitals - side) // 2))
