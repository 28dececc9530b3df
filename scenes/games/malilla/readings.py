"""Malilla in speech: a hand by its suits, the trick, the trump and the score."""

from collections.abc import Iterable
from itertools import groupby

from game.core.cards import Card
from game.core.events import Place
from game.core.phrases import Translator
from game.core.rules import Gestures
from game.malilla.tricks import open_trick, winning
from game.malilla.view import SIDES, View
from scenes.cards.readings import Readings
from scenes.games.malilla.gauge import gauge_of, tricks_and_points
from scenes.games.malilla.phone import deals_note


class MalillaReadings(Readings):
    """Words a view of Malilla."""

    def __init__(self, view: View, gestures: Gestures, say: Translator, own: int) -> None:
        super().__init__(view, gestures, say, own)
        self._options = view.options

    def hand(self, cards: Iterable[Card]) -> list[str]:
        say = self.say
        lines = []
        for suit, held in groupby(sorted(cards, key=self.gestures.hand_order), key=lambda card: card[1]):
            ranks = ", ".join(say(f"{say.pack}.{card[0]}") for card in held)
            lines.append(f"{say('table.suit', suit=suit).capitalize()}: {ranks}")
        return lines or super().hand(())

    def pile_name(self, place: Place) -> str:
        return self.say("phone_page.zone_trick")

    def pile(self, place: Place) -> str:
        return f"{self.pile_name(place)}: {'. '.join(self.centre())}"

    def centre(self) -> list[str]:
        if not (trick := open_trick(self.facts["plays"])):
            return [self.say("speech.no_trick")]
        plays = [self.say("speech.played", seat=seat, card=card) for seat, card in trick]
        return [*plays, self.say("speech.winning", seat=winning(trick, self._trump)[0])]

    def trump(self) -> list[str]:
        if not self._trump:
            return [self.say("refusal.cut_first")]
        return [self.say("speech.trump", suit=self._trump, seat=self.facts["dealer"], card=self.facts["turned"])]

    def seat(self, seat: int) -> list[str]:
        partner = self.say("speech.partner_of", seat=(seat + 2) % 4)
        return [partner, *super().seat(seat), self.say("table.dealer") if seat == self.facts["dealer"] else ""]

    def score(self) -> list[str]:
        say = self.say
        facts = self.facts
        own = self.own % 2
        lines = []
        for side in (own, 1 - own):
            names = say("table.side", seats=SIDES[side])
            figure, goal, _, bonus = gauge_of(facts, side, self._options)
            lines.append(say("phone_seat.gauge", side=names, points=figure, target=goal))
            if bonus:
                lines.append(say("table.bonus", count=bonus))
            tricks, points = tricks_and_points(facts["plays"], self._trump, side)
            lines.append(say("speech.tricks", count=tricks, points=points))
            if facts["held"] and facts["dealer"] in SIDES[side]:
                lines.append(say("table.held", count=facts["held"]))
        return [*lines, deals_note(facts, self._options, say) if facts["deals_left"] else ""]

    @property
    def _trump(self) -> str:
        return str(self.facts["turned"] or "")[1:]
