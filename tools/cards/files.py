"""Every file of card art, by its path under assets/cards."""

from tools.cards import aces, backs, cast, emblems, french, french_courts, spanish, spanish_courts
from tools.cards.joker import joker
from tools.cards.palette import PLUM
from tools.cards.pips import pip
from tools.cards.svg import card, document, flat, moved, star

SUITS = "CDHS"
_SQUARE = "-50 -50 100 100"


def drawings() -> dict[str, str]:
    files = {
        "backs/talavera": backs.talavera(),
        "backs/papel": backs.papel(),
        "backs/agave": backs.agave(),
        "backs/sarape": backs.sarape(),
        "backs/sol": backs.sol(),
        "backs/monarca": backs.monarca(),
        "backs/colibri": backs.colibri(),
        "french/blank": card(""),
        "french/star": document(flat(moved(star(5, 52, 24), 0, 4), PLUM), _SQUARE),
        "french/JK": joker(),
        "heads/JK": french_courts.portrait(cast.joker(), PLUM),
    }
    for suit in SUITS:
        files |= _french(suit) | _spanish(suit)
    return {f"{name}.svg": text for name, text in files.items()}


def _french(suit: str) -> dict[str, str]:
    files = {f"french/{suit}": document(pip(suit, 0, 0, 100), _SQUARE), f"french/A{suit}": aces.french_ace(suit)}
    for rank in french.LAYOUTS:
        files[f"french/{rank}{suit}"] = french.number_card(rank, suit)
    for rank, person in {"J": cast.jack, "Q": cast.queen, "K": cast.king}.items():
        files[f"french/{rank}{suit}"] = french_courts.court(rank, suit)
        files[f"heads/{rank}{suit}"] = french_courts.portrait(person(suit), cast.LIVERIES[suit].cloth)
    return files


def _spanish(suit: str) -> dict[str, str]:
    files = {f"spanish/{suit}": document(emblems.sign(suit), _SQUARE), f"spanish/A{suit}": aces.spanish_ace(suit)}
    for rank in "234567":
        files[f"spanish/{rank}{suit}"] = spanish.number_card(rank, suit)
    for rank, figure in {"J": spanish_courts.sota, "Q": spanish_courts.caballo, "K": spanish_courts.rey}.items():
        files[f"spanish/{rank}{suit}"] = spanish.framed(suit, figure(suit))
    return files
