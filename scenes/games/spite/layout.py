"""Where Spite & Malice's piles lie on the table."""

from collections.abc import Sequence

from pygame import FRect

from game.core.cards import Card
from game.core.events import STOCK, Event, Place
from game.core.phrases import Phrase, phrase
from game.core.visible_state import VisibleState
from game.records.setup import GameSetup
from game.spite.options import options_from
from game.spite.stacks import SIDE_STACKS
from scenes.cards.cues import Cue
from scenes.cards.faces import ASPECT
from scenes.cards.layout import DrawContext, GameLayout
from scenes.cards.poses import Pose, bold, cascade, cascade_height, columns, squared
from scenes.games.spite import cues, labels, phone


class SpiteLayout(GameLayout):
    showcase = ("AS", "7H", "JC", "QD", "KS")
    table_slots = ("centre", "set_aside")
    seat_slots = ("payoff", "side")
    shortcuts = (("keys.discard", "does.discard"), ("keys.pass", "does.pass"))
    phone_zones = staticmethod(phone.zones)

    def __init__(self, setup: GameSetup) -> None:
        super().__init__(setup)
        self._options = options_from(setup.options)

    def _column(self, place: Place) -> tuple[FRect, float]:
        """A centre or side stack's share of its slot, and the height of its cards."""
        slot = self.slot(place.pile, place.seat)
        count, fill = (self._options.centre_stacks(self.seats), 0.8) if place.pile == "centre" else (SIDE_STACKS, 0.92)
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

    def arrange(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        if place.pile == "hand":
            return self.hand(place, faces)
        if place.pile == "side":
            return cascade(len(faces), *self._column(place))
        return squared(len(faces), bold(self.spot(place)), 16 if place == STOCK else 4)

    def cue(self, event: Event, visible: VisibleState) -> Cue:
        return cues.cue(event, visible)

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
