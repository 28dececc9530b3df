"""Malilla's moving cards, put into words."""

from game.events import Moved
from game.phrases import Phrase, phrase


def describe(event: Moved) -> Phrase | None:
    return phrase("log.play", seat=event.source.seat, card=event.cards[0]) if event.action == "play" else None
