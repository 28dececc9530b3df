"""Gives a reason for playing a card. Each is a claim about the position, which its player could check."""

from collections.abc import Iterator

from game.core.cards import Card
from game.core.phrases import Phrase, phrase
from game.malilla.bots.batch import BEATERS, TRUMPS
from game.malilla.bots.inference import Knowledge
from game.malilla.tricks import PACK, POINTS, STRENGTH, beats, points, winning

GENERAL = ("malilla_reason.judgement",)
"""The keys of the phrases for cards that no claim explains."""


def explain(known: Knowledge, card: Card) -> Phrase:
    """Return the most telling reason that holds for this card."""
    return next(reasons(known, card), phrase("malilla_reason.judgement"))


def reasons(known: Knowledge, card: Card) -> Iterator[Phrase]:
    """Yield the reasons that hold for this card, the most telling first."""
    view = known.view
    if not view.trick:
        yield from _for_leading(known, card)
    elif beats(card, winning(view.trick, view.trump)[1], view.trump):
        yield from _for_beating(known, card)
    else:
        yield from _for_losing(known, card)


def _for_leading(known: Knowledge, card: Card) -> Iterator[Phrase]:
    view = known.view
    is_trump = card[1] == view.trump
    yield from _for_its_rank(known, card)
    if not is_trump and not known.may_hold(2, known.suit(card)) and known.may_hold(2, TRUMPS):
        yield phrase("malilla_reason.partner_may_trump")
    if (rival := _rival_who_may_trump(known, card)) is not None and not POINTS[card]:
        yield phrase("malilla_reason.forces_a_trump", rival=rival)
    if is_trump and (known.may_hold(1, TRUMPS) or known.may_hold(3, TRUMPS)):
        yield phrase("malilla_reason.draws_trumps")
    if _makes_a_void(known, card):
        yield phrase("malilla_reason.makes_a_void")
    higher = _higher_cards_out(known, card)
    if len(higher) == 1 and rival is None:
        yield phrase("malilla_reason.one_higher", card=higher[0])
    if not POINTS[card]:
        yield phrase("malilla_reason.risks_nothing")
    elif POINTS[card] == min(POINTS[other] for other in view.legal):
        yield phrase("malilla_reason.cheapest")
    yield from _for_what_it_keeps(known, card)
    if higher and rival is None and known.may_hold(2, sum(1 << known.number[other] for other in higher)):
        yield phrase("malilla_reason.partner_may_win", count=len(higher))


def _for_beating(known: Knowledge, card: Card) -> Iterator[Phrase]:
    view = known.view
    if len(view.trick) == 3:
        yield phrase("malilla_reason.takes", count=points(view.trick) + POINTS[card] + 1)
        return
    if known.partner_has_the_trick():
        yield phrase("malilla_reason.takes_the_lead")
    yield from _for_its_rank(known, card)
    is_lowest = STRENGTH[card] == min(STRENGTH[other] for other in view.legal)
    if (rival := _rival_who_may_trump(known, card)) is not None:
        yield phrase("malilla_reason.lowest_at_risk" if is_lowest else "malilla_reason.ahead_at_risk", rival=rival)
    elif known.partner_is_winning():
        if not known.partner_has_the_trick():
            yield phrase("malilla_reason.covers_partner")
    elif is_lowest:
        yield phrase("malilla_reason.lowest_to_beat")
    elif _outranks_a_rival_card(known, card):
        yield phrase("malilla_reason.harder_to_beat")
    elif POINTS[card] > min(POINTS[other] for other in view.legal):
        yield phrase("malilla_reason.as_strong_and_richer")


def _for_losing(known: Knowledge, card: Card) -> Iterator[Phrase]:
    view = known.view
    best = winning(view.trick, view.trump)[1]
    if known.partner_has_the_trick():
        yield phrase("malilla_reason.feeds" if POINTS[card] else "malilla_reason.partner_has_it")
    elif known.partner_is_winning() and POINTS[card]:
        yield phrase("malilla_reason.backs_partner", rival=(known.seat + 1) % 4)
    if _makes_a_void(known, card):
        yield phrase("malilla_reason.makes_a_void")
    if known.partner_is_winning():
        if not POINTS[card] and not known.partner_has_the_trick():
            yield phrase("malilla_reason.waits", rival=(known.seat + 1) % 4)
    elif POINTS[card] == min(POINTS[other] for other in view.legal):
        yield phrase("malilla_reason.gives_least")
    elif len(view.trick) == 1 and known.may_hold(2, int(BEATERS[known.number[best]])):
        yield phrase("malilla_reason.partner_plays_last")
    yield from _for_what_it_keeps(known, card)


def _for_its_rank(known: Knowledge, card: Card) -> Iterator[Phrase]:
    """Yield how safe a card is that would be winning the trick, with the risk that is left."""
    if known.is_safe_from_rivals(card):
        yield phrase("malilla_reason.unbeatable")
    elif known.is_master(card):
        rival = _rival_who_may_trump(known, card)
        yield phrase("malilla_reason.master") if rival is None else phrase("malilla_reason.master_at_risk", rival=rival)


def _for_what_it_keeps(known: Knowledge, card: Card) -> Iterator[Phrase]:
    """Yield what is gained by playing a card when a cheaper one is allowed."""
    view = known.view
    cheaper = [other for other in view.legal if POINTS[other] < POINTS[card]]
    if cheaper and card[1] != view.trump and all(other[1] == view.trump for other in cheaper):
        yield phrase("malilla_reason.keeps_trumps")
    elif cheaper and all(known.is_master(other) for other in cheaper):
        yield phrase("malilla_reason.keeps_master", card=cheaper[0])


def _rival_who_may_trump(known: Knowledge, card: Card) -> int | None:
    """Return the first rival still to play who has none of the suit led, and may hold a trump that beats the card."""
    view = known.view
    led = view.trick[0][1] if view.trick else card
    for step in (step for step in (1, 3) if step < 4 - len(view.trick)):
        if not known.may_hold(step, known.suit(led)) and known.may_hold(
            step, TRUMPS & int(BEATERS[known.number[card]])
        ):
            return (known.seat + step) % 4
    return None


def _higher_cards_out(known: Knowledge, card: Card) -> list[Card]:
    same_suit = (other for other in PACK if other[1] == card[1] and STRENGTH[other] > STRENGTH[card])
    return [other for other in same_suit if known.unseen >> known.number[other] & 1]


def _makes_a_void(known: Knowledge, card: Card) -> bool:
    """Return whether it is the last card of a suit that others still hold, with a trump in hand for next time."""
    suits = [other[1] for other in known.view.hand if other != card]
    return card[1] not in suits and known.view.trump in suits and bool(known.unseen & known.suit(card))


def _outranks_a_rival_card(known: Knowledge, card: Card) -> bool:
    """Return whether the next player may hold a card between this one and the lowest that would do."""
    lowest = min(known.number[other] for other in known.view.legal)
    return known.may_hold(1, (1 << known.number[card]) - (1 << lowest))
