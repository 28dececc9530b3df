"""Spite & Malice on the table: where its piles lie, and what gestures on them mean."""

from collections.abc import Sequence
from typing import Any

from pygame import FRect

from game.core.cards import Card
from game.core.events import STOCK, Event, Place
from game.core.phrases import Phrase, phrase
from game.core.rules import Move, View
from game.core.visible_state import VisibleState
from game.records.setup import GameSetup
from game.spite.notation import PASS, parse
from game.spite.options import Options
from game.spite.stacks import RANK, SIDE_STACKS
from scenes.cards.cues import Cue
from scenes.cards.faces import ASPECT
from scenes.cards.layout import DrawContext, GameLayout, Route
from scenes.cards.poses import Pose, bold, cascade, cascade_height, columns, squared
from scenes.games.spite import cues, labels


class SpiteLayout(GameLayout):
    showcase = ("AS", "7H", "JC", "QD", "KS")
    table_slots = ("centre", "set_aside")
    seat_slots = ("payoff", "side")
    shortcuts = (("keys.discard", "does.discard"), ("keys.pass", "does.pass"))
    pass_move = PASS

    def __init__(self, setup: GameSetup) -> None:
        super().__init__(setup)
        chosen: dict[str, Any] = dict(setup.options)
        self._options = Options(**chosen)
        self._centre = [Place("centre", None, i) for i in range(self._options.centre_stacks(self.seats))]

    def _column(self, place: Place) -> tuple[FRect, float]:
        """A centre or side stack's share of its slot, and the height of its cards."""
        slot = self.slot(place.pile, place.seat)
        count, fill = (len(self._centre), 0.8) if place.pile == "centre" else (SIDE_STACKS, 0.92)
        height = min(slot.size.y, slot.size.x / count * fill / ASPECT)
        if place.pile == "side":
            height = cascade_height(slot.size.y, height)
        return columns(slot.stretched, count, height * ASPECT * 1.38)[place.number], height

    def spot(self, place: Place) -> Pose:
        if place.pile in ("centre", "side"):
            column, height = self._column(place)
            return Pose(column.centerx, column.centery if place.pile == "centre" else column.top + height / 2, height)
        pose = super().spot(place)
        if place.pile == "payoff":
            return pose._replace(y=self.slot("payoff", place.seat).stretched.top + pose.height / 2)
        return pose

    def area(self, place: Place) -> FRect:
        area = super().area(place)
        if place.pile in ("centre", "side"):
            area.inflate_ip(self._column(place)[0].w - area.w, 0)
        return area

    def hand_order(self, card: Card) -> tuple[int, ...]:
        return RANK[card], ord(card[1])

    def arrange(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        if place.pile == "hand":
            return self.hand(place, faces)
        if place.pile == "side":
            return cascade(len(faces), *self._column(place))
        return squared(len(faces), bold(self.spot(place)), 16 if place == STOCK else 4)

    def places(self, seat: int) -> list[Place]:
        places = self._centre[:]
        for owner in range(self.seats):
            places += [Place("payoff", owner), *(Place("side", owner, i) for i in range(SIDE_STACKS))]
        return places

    def is_source(self, place: Place, seat: int) -> bool:
        return place.seat == seat

    def is_play(self, route: Route) -> bool:
        return route.target.pile != "side"

    def route(self, view: View, move: Move) -> Route | None:
        if (step := parse(move)) is None:
            return None
        source = Place(step.source, view.seat, step.stack)
        target = {
            "centre": Place("centre", None, step.number),
            "side": Place("side", view.seat, step.number),
            "payoff": Place("payoff", step.number),
        }[step.target]
        return Route(source, step.card or view.piles()[source][-1] or "", target)

    def move(self, route: Route) -> Move | Phrase:
        source, card, target = route
        if target.pile == "side" and target.seat != source.seat:
            return phrase("refusal.rivals_side", seat=target.seat)
        return f"{_notation(source, card)} {target.pile}:{target.seat if target.pile == 'payoff' else target.number}"

    def quick_move(self, view: View, source: Place, card: Card) -> Move | Phrase:
        plays = (m for m in view.legal if m.startswith(_notation(source, card) + " ") and " side:" not in m)
        return next(plays, phrase("refusal.no_stack", card=card))

    def quick_target(self, command: str, seat: int) -> Place | None:
        return Place("side", seat, int(command) - 1) if command.isdecimal() else None

    def cue(self, event: Event, visible: VisibleState) -> Cue:
        return cues.cue(event, visible)

    def prompt(self, view: View, selected: Place | None) -> Phrase:
        targets = {step.target if (step := parse(move)) else PASS for move in view.legal}
        if selected:
            return phrase(
                "prompt.place_or_discard" if selected.pile == "hand" and "side" in targets else "prompt.place"
            )
        if "side" not in targets:
            return phrase("prompt.pass" if PASS in targets else "prompt.ace")
        return phrase(
            "prompt.load" if "payoff" in targets else "prompt.build" if "centre" in targets else "prompt.discard"
        )

    def advice(self, route: Route | None) -> Phrase:
        if route is None:
            return phrase("table.pass")
        return phrase(
            {"centre": "hint.play", "side": "hint.discard", "payoff": "hint.load"}[route.target.pile], card=route.card
        )

    def badge(self, seat: int, visible: VisibleState) -> Phrase | None:
        score = visible.facts.get("score")
        return (
            phrase("table.match", points=score[seat], target=self._options.target)
            if score and self._options.target
            else None
        )

    def draw_under(self, drawing: DrawContext) -> None:
        labels.draw_wells(self, drawing)

    def draw_over(self, drawing: DrawContext) -> None:
        labels.draw_labels(self, drawing)


def _notation(source: Place, card: Card) -> str:
    return {"hand": f"hand:{card}", "side": f"side:{source.number}"}.get(source.pile, source.pile)
