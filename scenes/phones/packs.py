"""A whole pack as one SVG file of symbols, so that what a phone fetches tells nothing of its hand."""

import re

from game.core.cards import JOKER, SUITS, Card
from game.core.files import ASSETS
from scenes.cards import faces

_BAND = 105
"""A cascade shows this much of a bold card's top, out of 350. `cards.css` steps by the same share."""
_SVG = re.compile(r'<svg[^>]*?(viewBox="[^"]*")[^>]*>(.*)</svg>', re.DOTALL)


def file_name(pack: str, four_colour: bool) -> str:
    return f"{pack}-four-colour.svg" if four_colour else f"{pack}.svg"


def sheet(pack: str, four_colour: bool) -> bytes:
    """Return a pack's file: `#card-7H` is a face, `#bold-7H` one for small or covered cards, and `#sign-H` a suit."""
    symbols = [_symbol(f"sign-{suit}", faces.art(pack, suit, four_colour)) for suit in SUITS]
    symbols.append(_symbol("sign-K", faces.art("french", "star")))
    for card in sorted(path.stem for path in (ASSETS / "cards" / pack).glob("??.svg")):
        index = _index(card, pack, four_colour)
        indexes = f'{index}<g transform="rotate(180 125 175)">{index}</g>'
        symbols.append(_symbol(f"card-{card}", faces.art(pack, card, four_colour), indexes))
        if pack == "french":
            symbols.append(_symbol(f"bold-{card}", faces.art(pack, "blank"), _bold(card, four_colour)))
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'.encode()


def _parts(svg: str) -> tuple[str, str]:
    parts = _SVG.search(svg)
    assert parts
    return parts[1], parts[2]


def _symbol(name: str, svg: str, overlay: str = "") -> str:
    box, body = _parts(svg)
    return f'<symbol id="{name}" {box}>{body}{overlay}</symbol>'


def _sign(card: Card, x: float, y: float, side: float) -> str:
    return f'<use href="#sign-{card[1]}" x="{x - side / 2}" y="{y}" width="{side}" height="{side}"/>'


def _lettering(text: str, x: float, baseline: float, size: float, widest: float, ink: str) -> str:
    if text == "Q":  # Keeps its tail out of whatever lies below it.
        baseline = baseline - size * 0.07
        size = size * 0.9
    condensed = f' textLength="{widest}" lengthAdjust="spacingAndGlyphs"' if len(text) > 1 else ""
    return f'<text x="{x}" y="{baseline}" font-size="{size}" text-anchor="middle" fill="{ink}"{condensed}>{text}</text>'


def _index(card: Card, pack: str, four_colour: bool) -> str:
    label, ink = faces.rank_label(card, pack, four_colour)
    if card == JOKER:
        letters = (_lettering(letter, 32, 79 + 25 * line, 32, 0, ink) for line, letter in enumerate("JOKER"))
        return _sign(card, 32, 11, 44) + "".join(letters)
    return _lettering(label, 32, 62, 72, 56, ink) + _sign(card, 32, 71, 44)


def _bold(card: Card, four_colour: bool) -> str:
    label, ink = faces.rank_label(card, "french", four_colour)
    is_wild = card == JOKER or card[0] == "K"
    heading = _lettering(label, 80 if len(label) > 1 else 58, 93, 120, 124, ink) + _sign(card, 190, 14, 80)
    if card == JOKER or card[0] in "JQK":
        box, head = _parts(faces.art("heads", card, four_colour))
        middle = f'<svg x="5" y="106" width="240" height="240" {box}>{head}</svg>'
    else:
        middle = _sign(card, 125, 140, 168) if card[0] == "A" else _lettering(label, 125, 298, 224, 204, ink)
    return (faces.gold_band(_BAND) if is_wild else "") + heading + middle
