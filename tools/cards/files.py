"""Every file of card art, by its path under assets/cards."""

from tools.cards import emblems, french
from tools.cards.palette import COBALT, PINE, TERRACOTTA
from tools.cards.pips import pip
from tools.cards.svg import box, card, document, flat, place, star

SUITS = "CDHS"
SQUARE = "-50 -50 100 100"


def drawings() -> dict[str, str]:
    files = {"french/JK.svg": card(""), "heads/JK.svg": document("", SQUARE)}
    files["french/blank.svg"] = card("")
    files["french/star.svg"] = document(place(flat(star(5, 52, 24), "#7A2A78"), 0, 4), SQUARE)
    for name, ink in {"talavera": COBALT, "papel": TERRACOTTA, "agave": PINE}.items():
        files[f"backs/{name}.svg"] = card(flat(box(12, 12, 226, 326, 9), ink))
    for suit in SUITS:
        files[f"french/{suit}.svg"] = document(pip(suit, 0, 0, 100), SQUARE)
        files[f"spanish/{suit}.svg"] = document(emblems.sign(suit), SQUARE)
        for rank in french.LAYOUTS:
            files[f"french/{rank}{suit}.svg"] = french.number_card(rank, suit)
        for rank in "AJQK":
            files[f"french/{rank}{suit}.svg"] = card(pip(suit, 125, 175, 130))
        for rank in "JQK":
            files[f"heads/{rank}{suit}.svg"] = document(pip(suit, 0, 0, 70), SQUARE)
        for rank in "A234567JQK":
            files[f"spanish/{rank}{suit}.svg"] = card(place(emblems.sign(suit), 125, 175, 1.3))
    return files
