"""Spite & Malice on the table."""

import math
from collections.abc import Sequence
from typing import ClassVar

from pygame import FRect

from game.core.cards import JOKER, Card
from game.core.events import STOCK, Event, Moved, Place, Told
from game.core.phrases import Phrase, phrase
from game.core.visible_state import VisibleState
from game.records.setup import GameSetup
from game.spite.highlights import blocked
from game.spite.options import options_from
from game.spite.stacks import QUEEN, SIDE_STACKS, is_wild
from game.spite.view import SET_ASIDE
from scenes.cards.card_pictures import SHADED, draw_card
from scenes.cards.cues import Celebration, Cue, usual_cue
from scenes.cards.faces import ASPECT, WILD_BAND, suit_ink
from scenes.cards.layout import DrawContext, GameLayout
from scenes.cards.marks import draw_chip, draw_pile_outline, fitting
from scenes.cards.poses import Pose, cascade, cascade_height, columns, compact, squared
from scenes.engine import theme, timing
from scenes.engine.theme import EMBER, FIGURE, INK, MARIGOLD, PAPER, ROSA, SAND, SMALL, TINY, WOOD, Style
from scenes.games.spite import payoff, phone
from scenes.games.spite.readings import SpiteReadings

_RANK_ROW = 14


class SpiteLayout(GameLayout):
    """Shows the centre stacks and each seat's pay-off pile and side stacks, with their counts and labels."""

    showcase = ("AS", "7H", "JC", "QD", "KS")
    table_slots: ClassVar[tuple[str, ...]] = ("centre", "set_aside")
    seat_slots: ClassVar[tuple[str, ...]] = ("payoff", "side")
    shortcuts = (("keys.discard", "does.discard"), ("keys.pass", "does.pass"))
    countdown_slot = "set_aside"
    phone_zones = staticmethod(phone.zones)
    readings = SpiteReadings

    def __init__(self, setup: GameSetup) -> None:
        super().__init__(setup)
        self._options = options_from(setup.options)

    def _column(self, place: Place) -> tuple[FRect, float]:
        """Return a centre or side stack's share of its slot, and the height of its cards."""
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
        if self._is_spread(place):
            slot = self.slot("payoff", place.seat)
            return cascade(len(faces), slot.stretched, slot.card_height)
        return squared(len(faces), compact(self.spot(place)), 16 if place == STOCK else 4)

    def cue(self, event: Event, visible: VisibleState) -> Cue:
        match event:
            case Moved("build", source, target):
                celebrations = self._celebrate_build(source, target, visible)
                return Cue("slide", "place", is_chained=True, hold=timing.LIFT, celebrations=celebrations)
            case Moved("load", _, target):
                load = Celebration(target, "load", phrase("moment.load"), (EMBER, ROSA), 2, "weight")
                return Cue("slide", "place", is_chained=True, hold=timing.LIFT, celebrations=(load,))
            case Moved("discard"):
                return Cue("slide", "place", hold=timing.FLIGHT)
            case Moved("turn_up"):
                return Cue("flip", hold=timing.LIFT)
            case Moved("clear", source):
                clear = Celebration(source, "clear", phrase("moment.clear"), size=2)
                pause = timing.SHOW_FULL_STACK
                return Cue("sweep", flight=timing.SWEEP + pause, hold=pause, waits=True, celebrations=(clear,))
            case Moved("recycle"):
                return Cue("sweep", flight=timing.SWEEP, waits=True)
            case Told(_, Phrase("news.begins")):
                return Cue(tone="news", waits=True)
            case Told(_, Phrase("news.tie" | "news.passes" | "news.all_passed" | "news.stock_out")):
                return Cue(tone="news", waits=True, hold=timing.SHOW_TURNED)
        return usual_cue(event)

    def _celebrate_build(self, source: Place, target: Place, visible: VisibleState) -> tuple[Celebration, ...]:
        found = []
        if source.pile == "payoff":
            left = len(visible.piles[source]) - 1
            caption = phrase("moment.to_go", count=left) if left else None
            found.append(Celebration(source, "payoff", caption, (MARIGOLD, PAPER), max(1, 4 - left, 2 * (left < 5))))
        tops = [next(reversed(visible.piles[Place("payoff", seat)]), None) for seat in range(self.seats)]
        wanted = [len(visible.piles[place]) + 1 for place in self.places if place.pile == "centre"]
        if (rival := blocked(tops, wanted, source.seat or 0, target.number)) is not None:
            pile = Place("payoff", rival)
            found.append(Celebration(pile, "block", phrase("moment.block"), (theme.ALARM, PAPER), 2, "barrier"))
        return tuple(found)

    def closeness(self, visible: VisibleState) -> float:
        sizes = [len(visible.piles[Place("payoff", seat)]) for seat in range(self.seats)]
        return max(0, 1 - min(sizes) / self._options.payoff) if all(sizes) else 0

    def badge(self, seat: int, visible: VisibleState) -> Phrase | None:
        score = visible.facts.get("score")
        target = self._options.target
        return phrase("table.match", points=score[seat], target=target) if score and target else None

    def draw_under(self, drawing: DrawContext) -> None:
        for place in (STOCK, SET_ASIDE, *self.places):
            self._draw_under_pile(drawing, place)
        if self.is_fixed:
            self.at_home()._draw_copy(drawing, self.bottom)

    def draw_over(self, drawing: DrawContext) -> None:
        for place in (STOCK, SET_ASIDE, *self.places):
            self._draw_over_pile(drawing, place)

    def _draw_copy(self, drawing: DrawContext, seat: int) -> None:
        """Draw a shaded copy of a seat's piles in its own place, while the cards themselves are nearer the player."""
        for place in (place for place in self.places if place.seat == seat):
            faces = drawing.piles.visible.piles[place]
            self._draw_under_pile(drawing, place)
            for pose, face in dict(zip(self.arrange(place, faces), faces, strict=True)).items():
                draw_card(drawing.canvas, face, pose, drawing.card_style, SHADED)
            self._draw_over_pile(drawing, place)

    def _draw_under_pile(self, drawing: DrawContext, place: Place) -> None:
        visible = drawing.piles.visible
        spot = self.spot(place)
        is_empty = not visible.piles[place]
        if place.pile == "centre" and is_empty:
            draw_pile_outline(drawing.canvas, spot, "A", theme.HEADING)
        elif place.pile == "side" and place.seat == self.bottom and is_empty:
            words = drawing.say("table.side_stack", number=place.number + 1)
            words = fitting(drawing.canvas, SMALL, spot.rect.w - 8, words, str(place.number + 1))
            draw_pile_outline(drawing.canvas, spot, words)
        elif place.pile == "payoff" and place.seat is not None and visible.piles[place]:
            cards = spot.rect.union(self.arrange(place, visible.piles[place])[-1].rect)
            payoff.draw_tray(drawing.canvas, cards, self._room(place), drawing.avatars[place.seat].colour)
        else:
            draw_pile_outline(drawing.canvas, spot)

    def _draw_over_pile(self, drawing: DrawContext, place: Place) -> None:
        canvas, piles, _, say, avatars = drawing
        faces = piles.visible.piles[place]
        rect = self.spot(place).rect
        count = len(faces)
        below = (rect.centerx, rect.bottom + 15)
        if place.pile == "side":
            if count > 1 and (poses := self.arrange(place, faces))[0] == poses[-1]:
                draw_buried_ranks(drawing, rect.top, poses[-1].rect, [face or "" for face in faces[:-1]])
        elif place.seat is not None:
            is_leading = place.seat in payoff.leaders(piles.visible, self.seats) and not self.is_open
            rect = self.arrange(place, faces)[-1].rect if faces and self._is_spread(place) else rect
            words = say("table.payoff", count=count), say("table.leading" if is_leading else "table.payoff_name")
            payoff.draw_count(canvas, rect, self._room(place), count, words, avatars[place.seat].colour, is_leading)
        elif place.pile != "centre":
            draw_chip(canvas, say(f"table.{place.pile}", count=count), below)
        elif count < QUEEN:
            index = phone.rank_index(count + 1)
            needs = say("table.needs" if count else "table.needs_ace", index=index)
            draw_chip(canvas, fitting(canvas, SMALL, self.area(place).w - canvas.size_of(SMALL), needs, index), below)
        if place.pile == "centre" and count and is_wild(faces[-1] or ""):
            top = piles.sprites[place][-1]
            if not top.is_travelling:
                draw_chip(canvas, f"= {phone.rank_index(count)}", top.home.centre, FIGURE, MARIGOLD, WOOD)

    def _room(self, place: Place) -> float:
        """Return how much of a pay-off pile's slot is left below its card."""
        slot = self.slot("payoff", place.seat)
        return 0 if self._is_spread(place) else slot.size.y - slot.card_height

    def _is_spread(self, place: Place) -> bool:
        """Say whether this is a puzzle's pay-off pile, in which every card shows."""
        return self.is_open and place == Place("payoff", self.bottom)


def draw_buried_ranks(drawing: DrawContext, top: float, top_card: FRect, buried: list[Card]) -> None:
    """Write out the buried ranks of a stack that is too long to spread, in columns, the deepest first."""
    sheet = FRect(top_card.x, top, top_card.w, max(_RANK_ROW, top_card.y - top - 1))
    across = max(2, math.ceil(len(buried) / max(1, sheet.h // _RANK_ROW)))
    down = math.ceil(len(buried) / across)
    width = sheet.w / across
    height = (sheet.h - 4) / down
    style = Style("bold", round(min(width * 0.9, max(TINY.size, min(width * 0.8, height, 22)))), is_fixed=True)
    drawing.canvas.box(sheet, PAPER, 4, SAND, 1)
    for column in range(1, across):
        drawing.canvas.box(FRect(sheet.x + column * width, sheet.y, 1, sheet.h), SAND, 0)
    for i, card in enumerate(buried):
        cell = FRect(sheet.x + i // down * width, sheet.y + 2 + i % down * height, width, height)
        if is_wild(card):
            drawing.canvas.box(cell.inflate(-2, -1), WILD_BAND, 3)
        label = JOKER if card == JOKER else card[0].replace("T", "10")
        ink = INK if card == JOKER else suit_ink(card[1], "french", drawing.card_style.four_colour)
        drawing.canvas.text(label, cell.center, style, ink)
