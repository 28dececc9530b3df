"""Gives a true and useful reason for playing a card, from what its player can see."""

from game.core.cards import Card
from game.core.phrases import Phrase, phrase
from game.malilla.bots.batch import TRUMPS
from game.malilla.bots.inference import Knowledge
from game.malilla.tricks import POINTS, STRENGTH, beats, points, winning


def explain(known: Knowledge, card: Card) -> Phrase:
    """Return the most telling reason that holds for this card."""
    view = known.view
    if not view.trick:
        reason = _for_leading(known, card)
    elif beats(card, winning(view.trick, view.trump)[1], view.trump):
        reason = _for_beating(known, card)
    else:
        reason = _for_losing(known, card)
    return reason or phrase("malilla_advice.judgement")


def _for_leading(known: Knowledge, card: Card) -> Phrase | None:
    suit = known.suit(card)
    is_trump = card[1] == known.view.trump
    if known.is_safe_from_rivals(card):
        return phrase("malilla_advice.unbeatable")
    if known.is_master(card):
        return phrase("malilla_advice.master")
    if not is_trump and not known.may_hold(2, suit) and known.may_hold(2, TRUMPS):
        return phrase("malilla_advice.partner_may_trump")
    if is_trump and (known.may_hold(1, TRUMPS) or known.may_hold(3, TRUMPS)):
        return phrase("malilla_advice.draws_trumps")
    if _makes_a_void(known, card):
        return phrase("malilla_advice.makes_a_void")
    return None if POINTS[card] else phrase("malilla_advice.risks_nothing")


def _for_beating(known: Knowledge, card: Card) -> Phrase | None:
    view = known.view
    if len(view.trick) == 3:
        return phrase("malilla_advice.takes", count=points(view.trick) + POINTS[card] + 1)
    if known.is_safe_from_rivals(card):
        return phrase("malilla_advice.unbeatable")
    if known.is_master(card):
        return phrase("malilla_advice.master")
    if known.partner_is_winning():
        return None if known.partner_has_the_trick() else phrase("malilla_advice.covers_partner")
    if STRENGTH[card] == min(STRENGTH[other] for other in view.legal):
        return phrase("malilla_advice.lowest_to_beat")
    return phrase("malilla_advice.harder_to_beat" if _outranks_a_rival_card(known, card) else "malilla_advice.beats")


def _for_losing(known: Knowledge, card: Card) -> Phrase | None:
    if known.partner_has_the_trick():
        return phrase("malilla_advice.feeds" if POINTS[card] else "malilla_advice.partner_has_it")
    if known.partner_is_winning() and POINTS[card]:
        return phrase("malilla_advice.backs_partner")
    if _makes_a_void(known, card):
        return phrase("malilla_advice.makes_a_void")
    if known.partner_is_winning():
        return phrase("malilla_advice.risks_nothing")
    if POINTS[card] == min(POINTS[other] for other in known.view.legal):
        return phrase("malilla_advice.gives_least")
    return None


def _makes_a_void(known: Knowledge, card: Card) -> bool:
    """Return whether it is the last card of a suit that others still hold, with a trump in hand for next time."""
    suits = [other[1] for other in known.view.hand if other != card]
    return card[1] not in suits and known.view.trump in suits and bool(known.unseen & known.suit(card))


def _outranks_a_rival_card(known: Knowledge, card: Card) -> bool:
    """Return whether the next player may hold a card between this one and the lowest that would do."""
    lowest = min(known.number[other] for other in known.view.legal)
    return known.may_hold(1, (1 << known.number[card]) - (1 << lowest))
