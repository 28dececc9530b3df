"""Malilla on a phone: the score, the trump and the trick."""

from collections.abc import Sequence

from game.core.events import Facts
from game.core.phrases import Translator
from game.malilla.tricks import Trick, open_trick, winning
from game.malilla.view import HANDS, PLAYED, SIDES, TURNED, Options, View
from scenes.cards.phone_panels import Fact, Gauge, Owner, Pile, ZoneItem, faces, pile_name
from scenes.games.malilla.gauge import gauge_of, tricks_and_points
from scenes.ui.avatars import Avatar


def zones(view: View, say: Translator, avatars: Sequence[Avatar]) -> dict[str, Sequence[ZoneItem]]:
    facts = view.facts()
    piles = view.piles()
    seats = [((view.seat or 0) + i) % 4 for i in range(4)]
    return {
        "facts": [Fact(deals_note(facts, view.options, say))] if facts["deals_left"] else [],
        "score": [_gauge(facts, seat % 2, view.options, say, avatars) for seat in seats[:2]],
        "trump": [_trump(facts, say)],
        "trick": [_played(facts, seat, len(piles[HANDS[seat]]), seat == view.seat, say, avatars) for seat in seats],
    }


def deals_note(facts: Facts, options: Options, say: Translator) -> str:
    """Return the words for how a game with a limit on its deals will end."""
    return say("table.race") if options.deals == 1 else say("table.deals_left", count=facts["deals_left"])


def tricks_taken(plays: Trick, trump: str, side: int, say: Translator) -> str:
    """Return the words for how many tricks a side has taken in this deal, and their points."""
    tricks, worth = tricks_and_points(plays, trump, side)
    return say("table.tricks", count=tricks, points=worth)


def _trump_suit(facts: Facts) -> str:
    """Return the trump suit, which is empty while the pack waits to be cut."""
    return str(facts["turned"] or "")[1:]


def _trump(facts: Facts, say: Translator) -> Pile:
    title = say("table.trump")
    if not (suit := _trump_suit(facts)):
        return Pile(
            pile_name(TURNED), [], "", title=title, name=f"{title}, {say('phone_seat.undealt')}", is_static=True
        )
    label = say("table.suit", suit=suit).capitalize()
    return Pile(pile_name(TURNED), faces([facts["turned"]], say), label, title=title, sign=suit, is_static=True)


def _gauge(facts: Facts, side: int, options: Options, say: Translator, avatars: Sequence[Avatar]) -> Gauge:
    notes = [tricks_taken(facts["plays"], _trump_suit(facts), side, say)]
    if facts["held"] and facts["dealer"] in SIDES[side]:
        notes.append(say("table.held", count=facts["held"]))
    points, goal, _, bonus = gauge_of(facts, side, options)
    if bonus:
        notes.append(say("table.bonus", count=bonus))
    label = say("table.side", seats=SIDES[side])
    name = ", ".join([say("phone_seat.gauge", side=label, points=points, target=goal), *notes])
    return Gauge(label, name, points, goal, " · ".join(notes), avatars[side].colour)


def _played(facts: Facts, seat: int, hand_size: int, is_own: bool, say: Translator, avatars: Sequence[Avatar]) -> Pile:
    """Return a seat's card in the trick. A finished trick stays, faded, until the next card is led."""
    under_way = open_trick(facts["plays"])
    trick = under_way or facts["plays"][-4:]
    note = say("table.led") if under_way and seat == trick[0][0] else ""
    if len(trick) > 1 and seat == winning(trick, _trump_suit(facts))[0]:
        note = say("table.winning" if under_way else "table.took")
    cards = faces([card for player, card in trick if player == seat], say)
    badge = say("table.dealer") if seat == facts["dealer"] else ""
    spoken = [
        say("phone_seat.your_place") if is_own else avatars[seat].name,
        cards[0].name if cards else say("phone_seat.no_card"),
        note,
        badge,
        say("phone_seat.in_hand", count=hand_size),
    ]
    return Pile(
        pile_name(PLAYED[seat]),
        cards,
        avatars[seat].name,
        name=", ".join(filter(None, spoken)),
        note=note,
        colour=avatars[seat].colour,
        is_past=not under_way and facts["turn"] is not None,
        is_static=not is_own,
        owner=Owner(seat, hand_size or None, seat == facts["turn"], badge),
    )
