"""Malilla's bots that follow simple rules, and need no numpy."""

from collections.abc import Iterable, Iterator
from random import Random

from game.ai.habits import by_habit
from game.core.cards import SUITS, Card
from game.core.phrases import phrase
from game.core.rules import Advice, Budget, Habit
from game.malilla.bots.endings import sound_cards
from game.malilla.tricks import PACK, POINTS, STRENGTH, beats, winning
from game.malilla.view import View

_SMALL_COST = 2
"""Medium sees little between two cards to give up whose costs are this close."""
_SAFE_TO_WAIT = 8
"""While this many cards of its suit are out, a winner is unlikely to be trumped if it waits."""


def easy(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Play like a beginner: lead high, grab what can be taken, count nothing and never feed the partner."""
    low_to_high = sorted(view.legal, key=STRENGTH.__getitem__)
    if not view.trick:
        return by_habit(view, _advice(rng.choice(low_to_high[-3:]), "lead_high"), low_to_high[-3:], habit)
    _, best = winning(view.trick, view.trump)
    if winners := [card for card in view.legal if beats(card, best, view.trump)]:
        return by_habit(view, _advice(max(winners, key=STRENGTH.__getitem__), "go_higher"), winners, habit)
    return by_habit(view, _advice(low_to_high[0], "give_little"), low_to_high[:2], habit)


def medium(view: View, rng: Random, budget: Budget, habit: Habit[View] | None = None) -> Advice:
    """Count cards, cash sure winners, feed the partner, give the others little, and work the ninth trick out."""
    memory = _Memory(view)
    usual = _follow(view, memory) if view.trick else _lead(view, memory)
    if len(sound := sound_cards(view)) == 1:
        return usual if usual.move == sound[0] else _advice(sound[0], "worked_out")
    return by_habit(view, usual, _as_good(view, memory, usual.move), habit)


def _advice(card: Card, reason: str) -> Advice:
    return Advice(card, phrase(f"advice.{reason}", card=card))


class _Memory:
    """What an attentive player remembers: the cards still out, and who has shown out of which suit."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seat = view.seat
        seen = {*view.hand, *(card for _, card in view.plays)}
        self.out = {suit: [card for card in PACK if card[1] == suit and card not in seen] for suit in SUITS}
        self.voids: set[tuple[int, str]] = set()
        for i, (seat, card) in enumerate(view.plays):
            led = view.plays[i // 4 * 4][1][1]
            if card[1] != led:
                self.voids.add((seat, led))
        self.rivals_to_come = [(self.seat + step) % 4 for step in (1, 3) if step < 4 - len(view.trick)]

    def is_master(self, card: Card) -> bool:
        """Return whether no higher card of its suit is still out."""
        return all(STRENGTH[other] < STRENGTH[card] for other in self.out[card[1]])

    def will_trump(self, seat: int, led: str) -> bool:
        """Return whether a seat is likely to trump the suit led."""
        trump = self.view.trump
        lacks_suit = (seat, led) in self.voids or len(self.out[led]) < 3
        return led != trump and lacks_suit and bool(self.out[trump]) and (seat, trump) not in self.voids

    def holds_up(self, card: Card, led: str) -> bool:
        """Return whether a card that is winning now should still be winning when the rivals have played."""
        for rival in self.rivals_to_come:
            if card[1] == led:
                if self.will_trump(rival, led) or not (self.is_master(card) or (rival, led) in self.voids):
                    return False
            elif self.will_trump(rival, led) and not self.is_master(card):
                return False
        return True

    def length(self, suit: str) -> int:
        return [card[1] for card in self.view.hand].count(suit)

    def cheapest(self, cards: Iterable[Card]) -> Card:
        """Return the card to give up: keep trumps and points, and empty short suits so as to trump them later."""
        return min(cards, key=lambda card: (self.cost(card), self.length(card[1]), STRENGTH[card]))

    def cost(self, card: Card) -> float:
        return POINTS[card] + (2.5 if card[1] == self.view.trump else 0)


def _as_good(view: View, memory: _Memory, usual: Card) -> Iterator[Card]:
    """Yield the cards that Medium thinks about as good as its usual one, the cheapest first."""
    cards = sorted(view.legal, key=memory.cost)
    if not view.trick:
        yield from (card for card in cards if _is_fair_lead(view, memory, card, usual))
        return
    led = view.trick[0][1][1]
    leader, best = winning(view.trick, view.trump)
    if (leader - memory.seat) % 2 == 0 and memory.holds_up(best, led):
        yield from (card for card in cards if card[1] != view.trump)
    elif sure := [card for card in cards if beats(card, best, view.trump) and memory.holds_up(card, led)]:
        yield from sure
    else:
        yield from (card for card in cards if memory.cost(card) <= memory.cost(usual) + _SMALL_COST)


def _is_fair_lead(view: View, memory: _Memory, card: Card, usual: Card) -> bool:
    """Return whether a card is a sure winner, or risks next to nothing while the usual lead can wait."""
    if any(memory.will_trump(rival, card[1]) for rival in memory.rivals_to_come):
        return False
    if card[1] == view.trump and memory.length(view.trump) < 3:
        return False
    can_wait = not memory.is_master(usual) or usual[1] == view.trump or len(memory.out[usual[1]]) >= _SAFE_TO_WAIT
    return memory.is_master(card) or (POINTS[card] <= 1 and can_wait)


def _lead(view: View, memory: _Memory) -> Advice:
    trumps = [card for card in view.hand if card[1] == view.trump]
    plain = [card for card in view.hand if card[1] != view.trump]
    top_trump = max(trumps, key=STRENGTH.__getitem__, default=None)
    rivals_have_trumps = memory.out[view.trump] and any(
        (s, view.trump) not in memory.voids for s in memory.rivals_to_come
    )
    if (
        top_trump
        and memory.is_master(top_trump)
        and rivals_have_trumps
        and 2 * len(trumps) >= len(memory.out[view.trump])
    ):
        return _advice(top_trump, "draw_trumps")
    if masters := [card for card in plain if memory.is_master(card) and memory.holds_up(card, card[1])]:
        return _advice(max(masters, key=lambda card: (len(memory.out[card[1]]), POINTS[card])), "cash")
    safe = [card for card in plain if not any(memory.will_trump(rival, card[1]) for rival in memory.rivals_to_come)]
    partner = (memory.seat + 2) % 4
    if for_partner := [
        card for card in safe if (partner, card[1]) in memory.voids and memory.will_trump(partner, card[1])
    ]:
        return _advice(max(for_partner, key=POINTS.__getitem__), "partner_trumps")
    if not plain and top_trump and memory.is_master(top_trump):
        return _advice(top_trump, "cash")
    return _advice(memory.cheapest([card for card in safe if not POINTS[card]] or view.hand), "lead_low")


def _follow(view: View, memory: _Memory) -> Advice:
    led = view.trick[0][1][1]
    leader, best = winning(view.trick, view.trump)
    legal = view.legal
    if (leader - memory.seat) % 2 == 0 and memory.holds_up(best, led):
        plain = [card for card in legal if card[1] != view.trump]
        gifts = [card for card in plain if POINTS[card] and not (memory.is_master(card) and len(view.hand) > 3)]
        if gifts:
            return _advice(max(gifts, key=POINTS.__getitem__), "feed")
        return _advice(memory.cheapest(plain or legal), "partner_has_it")
    winners = [card for card in legal if beats(card, best, view.trump)]
    if sure := [card for card in winners if memory.holds_up(card, led)]:
        # A card that is not the master of its suit may never get home if it doesn't now.
        at_risk = [card for card in sure if not memory.is_master(card)]
        card = max(at_risk, key=lambda c: (POINTS[c], -STRENGTH[c])) if at_risk else memory.cheapest(sure)
        return _advice(card, "take")
    return _advice(memory.cheapest(legal), "give_little")
