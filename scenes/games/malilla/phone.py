"""Malilla on a phone: the score, the trump and the trick."""

from collections.abc import Sequence

from game.core.phrases import Translator
from game.malilla.rules import HALF
from game.malilla.tricks import Trick, finished_tricks, points, winning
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


def tricks_taken(plays: Trick, trump: str, side: int, say: Translator) -> str:
    """Return the words for how many tricks a side has taken in this deal, and their points."""
    taken = [trick for trick in finished_tricks(plays) if winning(trick, trump)[0] in SIDES[side]]
    return say("table.tricks", count=len(taken), points=sum(points(trick) + 1 for trick in taken))


def _gauge(view: View, side: int, say: Translator, avatars: Sequence[Avatar]) -> Json:
    notes = [tricks_taken(view.plays, view.trump, side, say)]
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
    """Return a seat's card in the trick. A finished trick stays, faded, until the next card is led."""
    trick = view.trick or view.plays[-4:]
    note = say("table.led") if view.trick and seat == trick[0][0] else ""
    if len(trick) > 1 and seat == winning(trick, view.trump)[0]:
        note = say("table.winning" if view.trick else "table.took")
    return pile(
        PLAYED[seat],
        faces([card for player, card in trick if player == seat], say),
        avatars[seat].name,
        note=note,
        colour=avatars[seat].colour,
        is_past=not view.trick,
        has_turn=seat == view.turn,
    )
