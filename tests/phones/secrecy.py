"""Finding cards in what a phone is sent, however they are written."""

import re
from collections import Counter

from game.core.cards import DECK, JOKER
from game.core.events import Place
from game.core.phrases import Translator


def texts(data):
    if isinstance(data, dict):
        return [text for pair in data.items() for text in texts(pair)]
    if isinstance(data, list | tuple):
        return [text for item in data for text in texts(item)]
    return [data] if isinstance(data, str) else []


def cards_in(data, say: Translator):
    """In the notation, or in words."""
    text = "\n".join(texts(data))
    pack = [card for card in (*DECK, JOKER) if say.pack == "french" or card[0] not in "89T"]
    words = set(re.findall(r"\w+", text))
    return {card for card in pack if card in words or say.card(card) in text}


def known_to(view):
    facts = view.facts()
    shown = [card for pile in view.piles().values() for card in pile]
    return {*shown, facts.get("turned"), *(card for _, card in facts.get("plays", ()))}


def check(sent, view, say):
    assert cards_in(sent, say) <= known_to(view)
    if sent["zones"]:
        hand = Counter(card for card, _ in sent["hand"]["cards"])
        assert hand == Counter(view.piles()[Place("hand", view.seat)])
