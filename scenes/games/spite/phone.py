"""Spite & Malice on a phone: the rivals, the centre, the seat's own piles, and the stock."""

from collections.abc import Sequence

from game.core.cards import RANKS
from game.core.events import STOCK, Place
from game.core.phrases import Translator
from game.core.visible_state import VisibleState
from game.spite.stacks import SIDE_STACKS, is_wild
from game.spite.view import SET_ASIDE, View
from scenes.cards.phone_panels import CloseUp, Face, Fact, Owner, Pile, ZoneItem, close_up, faces, pile_name
from scenes.games.spite.payoff import leaders
from scenes.ui.avatars import Avatar


def zones(view: View, say: Translator, avatars: Sequence[Avatar]) -> dict[str, Sequence[ZoneItem]]:
    panels = _Panels(view, say, avatars)
    seats = len(avatars)
    centre = [panels.centre(number) for number in range(view.options.centre_stacks(seats))]
    if view.seat is None:
        return {"facts": panels.facts(None), "rivals": list(map(panels.rival, range(seats))), "centre": centre}
    return {
        "facts": panels.facts(view.seat),
        "rivals": [panels.rival((view.seat + i) % seats) for i in range(1, seats)],
        "centre": centre,
        "own": [panels.own_payoff(view.seat), *(panels.side(view.seat, number) for number in range(SIDE_STACKS))],
    }


def rank_index(rank: int) -> str:
    return RANKS[rank - 1].replace("T", "10")


class _Panels:
    """Makes each panel of one view."""

    def __init__(self, view: View, say: Translator, avatars: Sequence[Avatar]) -> None:
        self._say = say
        self._avatars = avatars
        self._piles = view.piles()
        self._facts = view.facts()
        self._target = view.options.target
        self._left = [len(self._piles[Place("payoff", seat)]) for seat in range(len(avatars))]
        self._leaders = leaders(VisibleState.of(self._piles, self._facts), len(avatars))

    def facts(self, seat: int | None) -> list[Fact]:
        counts = [self._say(f"table.{place.pile}", count=len(self._piles[place])) for place in (STOCK, SET_ASIDE)]
        score = "" if seat is None else self._match_score(seat, "table.match")
        return [Fact(text) for text in (*counts, score) if text]

    def centre(self, number: int) -> Pile:
        say = self._say
        place = Place("centre", None, number)
        stack = self._faces(place)
        title = say("phone_seat.centre", number=number + 1)
        needs = say("phone_seat.rank_needed", rank=len(stack) + 1)
        return Pile(
            pile_name(place),
            stack[-1:],
            say("phones.needs", index=rank_index(len(stack) + 1)),
            name=f"{title}, {stack[-1].name if stack else say('phone_seat.empty')}, {needs}",
            note=f"= {rank_index(len(stack))}" if stack and is_wild(stack[-1].card) else "",
            empty="A",
            opens=close_up(title, [needs.capitalize()], [(self._count(len(stack)), stack)]),
        )

    def own_payoff(self, seat: int) -> Pile:
        place = Place("payoff", seat)
        top = self._faces(place)[-1:]
        return Pile(
            pile_name(place),
            top,
            self._starred(seat, self._say("table.payoff", count=self._left[seat])),
            name=", ".join([self._say("phone_seat.own_payoff"), *self._top_and_count(place)]),
            colour=self._avatars[seat].colour,
            opens=self._close_up(seat),
        )

    def side(self, seat: int, number: int) -> Pile:
        say = self._say
        place = Place("side", seat, number)
        stack = self._faces(place)
        spoken = [say("phone_seat.side", number=number + 1), *self._top_and_count(place)]
        if len(stack) > 1:
            spoken.append(say("phone_seat.under", cards=", ".join(face.name for face in stack[-2::-1])))
        return Pile(
            pile_name(place), stack, "", name=", ".join(spoken), empty=say("table.side_stack", number=number + 1)
        )

    def rival(self, seat: int) -> Pile:
        say = self._say
        place = Place("payoff", seat)
        has_turn = seat == self._facts["turn"]
        stacks = [self._faces(Place("side", seat, number)) for number in range(SIDE_STACKS)]
        spoken = [say("phone_seat.payoff_of", seat=seat), *self._top_and_count(place), *self._about(seat)]
        score = f"{self._facts['score'][seat]}/{self._target}" if self._target else ""
        return Pile(
            pile_name(place),
            self._faces(place)[-1:],
            self._starred(seat, str(self._left[seat])),
            name=", ".join([*spoken, say("phone_seat.to_play")] if has_turn else spoken),
            title=self._avatars[seat].name,
            colour=self._avatars[seat].colour,
            aside=[(stack[-1] if stack else None, len(stack)) for stack in stacks],
            owner=Owner(seat, len(self._piles[Place("hand", seat)]), has_turn, score),
            opens=self._close_up(seat),
        )

    def _close_up(self, seat: int) -> CloseUp:
        say = self._say
        labels = {Place("payoff", seat): say("phone_seat.payoff")}
        labels |= {Place("side", seat, i): say("phone_seat.side", number=i + 1) for i in range(SIDE_STACKS)}
        rows = [
            (say("phone_seat.with_count", pile=label, cards=self._count(len(self._piles[place]))), self._faces(place))
            for place, label in labels.items()
        ]
        return close_up(self._avatars[seat].name, self._about(seat), rows)

    def _about(self, seat: int) -> list[str]:
        about = [
            self._avatars[seat].role,
            self._say("phone_seat.in_hand", count=len(self._piles[Place("hand", seat)])),
            self._match_score(seat, "phone_seat.match"),
            self._say("phone_seat.leader") if self._leads(seat) else "",
        ]
        return [text for text in about if text]

    def _match_score(self, seat: int, key: str) -> str:
        return self._say(key, points=self._facts["score"][seat], target=self._target) if self._target else ""

    def _leads(self, seat: int) -> bool:
        return seat in self._leaders

    def _starred(self, seat: int, label: str) -> str:
        return f"★ {label}" if self._leads(seat) else label

    def _top_and_count(self, place: Place) -> list[str]:
        return [*(face.name for face in self._faces(place)[-1:]), self._count(len(self._piles[place]))]

    def _count(self, count: int) -> str:
        return self._say("phone_seat.cards", count=count) if count else self._say("phone_seat.empty")

    def _faces(self, place: Place) -> list[Face]:
        return faces(self._piles[place], self._say)
