"""Spite & Malice in speech: what the centre needs, and each seat's pay-off pile and side stacks."""

from game.core.events import STOCK, Place
from game.spite.stacks import SIDE_STACKS
from scenes.cards.readings import Readings


class SpiteReadings(Readings):
    """Words a view of Spite & Malice."""

    def pile_name(self, place: Place) -> str:
        say = self.say
        if place.pile == "centre":
            return say("phone_seat.centre", number=place.number + 1)
        if place.seat == self.own:
            return self._short_name(place)
        key = "phone_seat.payoff_of" if place.pile == "payoff" else "speech.side_of"
        return say(key, seat=place.seat, number=place.number + 1)

    def pile(self, place: Place) -> str:
        return f"{self.pile_name(place)}: {self._contents(place)}"

    def centre(self) -> list[str]:
        stacks = [self.pile(place) for place in self.gestures.places(0) if place.pile == "centre"]
        return [*stacks, self.say("table.stock", count=len(self.piles[STOCK]))]

    def seat(self, seat: int) -> list[str]:
        places = [Place("payoff", seat), *(Place("side", seat, number) for number in range(SIDE_STACKS))]
        lines = [f"{self._short_name(place)}: {self._contents(place)}" for place in places if self.piles[place]]
        has_no_stack = not any(self.piles[place] for place in places[1:])
        return [*lines, self.say("speech.no_side_stacks") if has_no_stack else "", *super().seat(seat)]

    def score(self) -> list[str]:
        say = self.say
        target = self.gestures.options.get("target")
        lines = []
        for seat, points in enumerate(self.facts["score"]):
            left = say("speech.to_go", seat=seat, count=len(self.piles[Place("payoff", seat)]))
            lines.append(f"{left}, {say('phone_seat.match', points=points, target=target)}" if target else left)
        return lines

    def _short_name(self, place: Place) -> str:
        return self.say("phone_seat.payoff" if place.pile == "payoff" else "phone_seat.side", number=place.number + 1)

    def _contents(self, place: Place) -> str:
        """Name a pile's top card first, and then those that show under it."""
        say = self.say
        cards = self.piles[place]
        if place.pile == "centre":
            return say("phone_seat.rank_needed", rank=len(cards) + 1)
        if not cards:
            return say("phone_seat.empty")
        words = [self.cards(cards[-1:])]
        if any(cards[:-1]):
            words.append(say("phone_seat.under", cards=self.cards(cards[-2::-1])))
        if place.pile == "payoff":
            words.append(say("phone_seat.cards", count=len(cards)))
        return ", ".join(words)
