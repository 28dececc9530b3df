"""Finding cards in what a phone is sent, however they are written."""

import re
from collections import Counter
from itertools import takewhile

from game.core.cards import DECK, JOKER
from game.core.events import Moved, Place, Scored, as_seen_by
from game.core.phrases import Translator
from game.records.narration import log_lines

PAST = ("news", "log")
FINISHED_DEAL = ("zones", "hand", "last_trick")
"""While a score is up, these parts of a page show the deal that is over."""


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


def positions(live):
    """The position that each seat may be shown, by revision and seat. In a grace, the next seat's has no draw yet."""
    now = len(live.timeline)
    waiting = live.turn if live.is_in_grace else None
    return {(live.revision, seat): now - 1 if seat == waiting else now for seat in live.setup.people}


def check(sent, view, say):
    """Check all of a page that is about the present position. `check_history` covers the rest."""
    past = {*PAST, *(FINISHED_DEAL if sent["is_deal_over"] else ())}
    assert cards_in({name: part for name, part in sent.items() if name not in past}, say) <= known_to(view)
    if sent["zones"] and not sent["is_deal_over"]:
        hand = Counter(card for card, _ in sent["hand"]["cards"])
        assert hand == Counter(() if view.seat is None else view.piles()[Place("hand", view.seat)])


def check_history(sent, timeline, at, say):
    """Check that the news and the log tell only what the whole table was told, and that a finished deal shows only
    what the seat saw of it. `at` is the page's position."""
    lines = [line["text"] for name in PAST for line in sent[name] or () if cards_in(line, say)]
    assert set(lines) <= set(map(say, log_lines(timeline, range(at + 1))))
    if sent["is_deal_over"]:
        events = as_seen_by(sent["seat"], timeline.events(at))
        last_move = takewhile(lambda event: not isinstance(event, Scored), events)
        seen = {card for event in last_move if isinstance(event, Moved) for card in event.cards}
        finished = [sent[name] for name in FINISHED_DEAL]
        assert cards_in(finished, say) <= known_to(timeline.view(at - 1, sent["seat"])) | seen
