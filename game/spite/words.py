"""Spite & Malice's moving cards, put into words."""

from game.events import Moved
from game.phrases import Phrase, phrase


def describe(event: Moved) -> Phrase | None:
    action, source, target, (card, *_), _ = event
    details = {"seat": source.seat, "card": card, "number": target.number + 1}
    match action:
        case "build":
            return phrase("log.build", **details, origin=phrase(f"log.from_{source.pile}"))
        case "load":
            return phrase("log.load", **details, rival=target.seat)
        case "discard" | "turn_up":
            return phrase(f"log.{action}", **details)
        case "clear" | "recycle":
            return phrase(f"log.{action}", number=source.number + 1)
    return None
