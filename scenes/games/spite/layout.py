"""Spite & Malice on the table."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.core.cards import JOKER, Card
from game.core.events import STOCK, Event, Moved, Place, Told
from game.core.phrases import Phrase, phrase
from game.core.visible_state import VisibleState
from game.records.setup import GameSetup
from game.spite.options import options_from
from game.spite.stacks import QUEEN, SIDE_STACKS, is_wild
from game.spite.view import SET_ASIDE
from scenes.cards.cues import Celebration, Cue, usual_cue
from scenes.cards.faces import ASPECT, WILD_BAND, suit_ink
from scenes.cards.layout import DrawContext, GameLayout
from scenes.cards.marks import draw_chip, draw_pile_outline
from scenes.cards.poses import Pose, cascade, cascade_height, columns, compact, squared
from scenes.engine import theme, timing
from scenes.engine.theme import EMBER, FIGURE, INK, LABEL, MARIGOLD, PAPER, ROSA, SAND, SMALL, TINY, WOOD, Style
from scenes.games.spite import phone

_RANK_ROW = 14
_WIDTH_FOR_WORDS = 96


class SpiteLayout(GameLayout):
    """Shows the centre stacks and each seat's pay-off pile and side stacks, with their counts and labels."""

    showcase = ("AS", "7H", "JC", "QD", "KS")
    table_slots = ("centre", "set_aside")
    seat_slots = ("payoff", "side")
    shortcuts = (("keys.discard", "does.discard"), ("keys.pass", "does.pass"))
    countdown_slot = "set_aside"
    phone_zones = staticmethod(phone.zones)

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
        return squared(len(faces), compact(self.spot(place)), 16 if place == STOCK else 4)

    def cue(self, event: Event, visible: VisibleState) -> Cue:
        match event:
            case Moved("build", source, target):
                celebration = None
                if source.pile == "payoff":
                    left = len(visible.piles[source]) - 1
                    caption = phrase("moment.to_go", count=left) if left else None
                    celebration = Celebration(source, "payoff", caption, (MARIGOLD, PAPER))
                note = len(visible.piles[target]) + 1
                return Cue("slide", "place", note, hold=timing.LIFT, celebration=celebration)
            case Moved("load", _, target):
                celebration = Celebration(target, "load", phrase("moment.load"), (EMBER, ROSA))
                return Cue("slide", "place", hold=timing.LIFT, celebration=celebration)
            case Moved("discard"):
                return Cue("slide", "place", hold=timing.FLIGHT)
            case Moved("turn_up"):
                return Cue("flip", hold=timing.LIFT)
            case Moved("clear", source):
                celebration = Celebration(source, "clear", phrase("moment.clear"))
                pause = timing.SHOW_FULL_STACK
                return Cue("sweep", flight=timing.SWEEP + pause, hold=pause, waits=True, celebration=celebration)
            case Moved("recycle"):
                return Cue("sweep", flight=timing.SWEEP, waits=True)
            case Told(_, Phrase("news.begins")):
                return Cue(tone="news", waits=True)
            case Told(_, Phrase("news.tie" | "news.passes" | "news.all_passed" | "news.stock_out")):
                return Cue(tone="news", waits=True, hold=timing.SHOW_TURNED)
        return usual_cue(event)

    def badge(self, seat: int, visible: VisibleState) -> Phrase | None:
        score = visible.facts.get("score")
        target = self._options.target
        return phrase("table.match", points=score[seat], target=target) if score and target else None

    def draw_under(self, drawing: DrawContext) -> None:
        for place in (STOCK, SET_ASIDE, *self.places):
            if place.pile == "centre":
                draw_pile_outline(drawing.canvas, self.spot(place), "A", theme.HEADING)
            elif place.pile == "side" and place.seat == self.bottom:
                words = drawing.say("table.side_stack", number=place.number + 1)
                fits = drawing.canvas.width_of(words, SMALL) * 0.8 <= self.spot(place).rect.w - 10
                draw_pile_outline(drawing.canvas, self.spot(place), words if fits else str(place.number + 1))
            elif place.pile == "payoff" and place.seat is not None and drawing.piles.sprites[place]:
                rim = self.spot(place).height / 14
                tray = self.spot(place).rect.union(drawing.piles.sprites[place][-1].home.rect).inflate(rim, rim)
                drawing.canvas.box(tray, drawing.avatars[place.seat].colour, rim * 1.1)
            else:
                draw_pile_outline(drawing.canvas, self.spot(place))

    def draw_over(self, drawing: DrawContext) -> None:
        canvas, piles, _, say, avatars = drawing
        for place in (STOCK, SET_ASIDE, *self.places):
            sprites = piles.sprites[place]
            if place.pile == "side":
                if len(sprites) > 1 and sprites[0].home == sprites[-1].home:
                    buried = [sprite.face or "" for sprite in sprites[:-1]]
                    _draw_buried_ranks(drawing, self.spot(place).rect.top, sprites[-1].home.rect, buried)
                continue
            rect = self.spot(place).rect
            count = len(sprites)
            below = (rect.centerx, rect.bottom + 15)
            if place.seat is not None:
                is_wide = rect.w > _WIDTH_FOR_WORDS
                words = say("table.payoff", count=count) if is_wide else str(count)
                style = LABEL if is_wide else SMALL
                draw_chip(canvas, words, (rect.centerx, rect.bottom + 7), style, avatars[place.seat].colour)
            elif place.pile != "centre":
                draw_chip(canvas, say(f"table.{place.pile}", count=count), below)
            elif count < QUEEN:
                words = say("table.needs" if count else "table.needs_ace", index=phone.rank_index(count + 1))
                draw_chip(canvas, words, below, widest=self.area(place).w - 4)
            if place.pile == "centre" and count and is_wild(sprites[-1].face or "") and not sprites[-1].is_travelling:
                draw_chip(canvas, f"= {phone.rank_index(count)}", sprites[-1].home.centre, FIGURE, MARIGOLD, WOOD)


def _draw_buried_ranks(drawing: DrawContext, top: float, top_card: FRect, buried: list[Card]) -> None:
    """Write out the buried ranks of a stack that is too long to spread, in columns, the deepest first."""
    sheet = FRect(top_card.x, top, top_card.w, max(_RANK_ROW, top_card.y - top - 1))
    across = max(2, math.ceil(len(buried) / max(1, sheet.h // _RANK_ROW)))
    down = math.ceil(len(buried) / across)
    width = sheet.w / across
    height = (sheet.h - 4) / down
    style = Style("bold", round(max(TINY.size, min(width * 0.8, height, 22))))
    drawing.canvas.box(sheet, PAPER, 4, SAND, 1)
    for column in range(1, across):
        drawing.canvas.box(FRect(sheet.x + column * width, sheet.y, 1, sheet.h), SAND, 0)
    for i, card in enumerate(buried):
        cell = FRect(sheet.x + i // down * width, sheet.y + 2 + i % down * height, width, height)
        if is_wild(card):
            drawing.canvas.box(cell.inflate(-2, -1), WILD_BAND, 3)
        label = JOKER if card == JOKER else card[0].replace("T", "10")
        ink = INK if card == JOKER else suit_ink(card[1], "french", drawing.card_style.four_colour)
        drawing.canvas.text(label, cell.center, style, ink, widest=width + 3)
