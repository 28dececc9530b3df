"""Malilla on a phone: the score, the trump and the trick."""

from collections.abc import Sequence

from game.core.phrases import Translator
from game.malilla.rules import HALF
from game.malilla.tricks import finished_tricks, points, winning
from game.malilla.view import PLAYED, SIDES, TURNED, View
from scenes.cards.phone_panels import Json, faces, pile
from scenes.engine.avatars import Avatar


def zones(view: View, say: Translator, avatars: Sequence[Avatar]) -> dict[str, list[Json]]:
    assert view.seat is not None
    suit = say("table.suit", suit=view.trump).capitalize()
    return {
        "score": [_gauge(view, (view.seat + i) % 2, say, avatars) for i in range(2)],
        "trump": [pile(TURNED, faces([view.turned], say), suit, title=say("table.trump"), sign=view.trump)],
        "trick": [_played(view, (view.seat + i) % 4, say, avatars) for i in range(4)],
    }


def _gauge(view: View, side: int, say: Translator, avatars: Sequence[Avatar]) -> Json:
    taken = [trick for trick in finished_tricks(view.plays) if winning(trick, view.trump)[0] in SIDES[side]]
    notes = [say("table.tricks", count=len(taken), points=sum(points(trick) + 1 for trick in taken))]
    if view.held and view.dealer in SIDES[side]:
        notes.append(say("table.held", count=view.held))
    return {
        "label": say("table.side", seats=SIDES[side]),
        "figure": view.score[side],
        "goal": HALF,
        "note": " · ".join(notes),
        "colour": avatars[side].colour,
    }


def _played(view: View, seat: int, say: Translator, avatars: Sequence[Avatar]) -> Json:
    """A finished trick stays, faded, until the next card is led."""
    trick = view.trick or view.plays[-4:]
    notes = []
    if view.trick and seat == trick[0][0]:
        notes.append(say("table.led"))
    if len(trick) > 1 and seat == winning(trick, view.trump)[0]:
        notes.append(say("table.winning" if view.trick else "table.took"))
    return pile(
        PLAYED[seat],
        faces([card for player, card in trick if player == seat], say),
        avatars[seat].name,
        note=notes[-1] if notes else "",
        colour=avatars[seat].colour,
        is_past=not view.trick,
        has_turn=seat == view.turn,
    )
