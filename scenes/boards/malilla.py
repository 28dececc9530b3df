"""Malilla on the table."""

from collections.abc import Sequence

from pygame import FRect

from game.cards import Card
from game.events import STOCK, Event, Moved, Place, Told
from game.malilla.scoring import HALF
from game.malilla.tricks import STRENGTH, finished_tricks, winning
from game.malilla.view import PLAYED, SIDES, TAKEN
from game.phrases import Phrase, phrase
from game.rules import Move, View
from game.tabletop import Tabletop
from scenes.boards.board import Board, Route, Scenery
from scenes.boards.marks import draw_chip, draw_well
from scenes.stage import timing
from scenes.stage.card_pictures import draw_card, sign
from scenes.stage.cues import Cue, Moment, usual_cue
from scenes.stage.layout import Slot
from scenes.stage.poses import Pose, squared
from scenes.ui.theme import CHALK, FESTIVE, FIGURE, GAP, MARIGOLD, MIST, PAPER, SMALL, SMOKE, SUBHEADING, TINY

RICH_TRICK = 11
"""Points, the one for the trick included, that earn a trick its moment."""

_SUIT_ORDER = "DSHC"
_ASKEW = (-2, 4, 2, -4)


class MalillaBoard(Board):
    showcase = ("JS", "QC", "7D", "KH", "AD")
    table_slots = ("turned", "taken:0", "taken:1", "score", "trump")
    seat_slots = ("played",)
    shortcuts = (("keys.last_trick", "does.last_trick"),)

    def spot(self, place: Place) -> Pose:
        return super().spot(Place(f"taken:{(place.number - self.bottom) % 2}") if place in TAKEN else place)

    def area(self, place: Place) -> FRect:
        """A card is played by putting it anywhere near the middle."""
        first, *others = (self.spot(played).rect for played in PLAYED)
        return first.unionall(others).inflate(160, 40)

    def hand_order(self, card: Card) -> tuple[int, ...]:
        return _SUIT_ORDER.index(card[1]), -STRENGTH[card]

    def arrange(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        if place.pile == "hand":
            return self.hand(place, faces)
        angle = _ASKEW[PLAYED.index(place) - self.bottom] if place in PLAYED else 0
        return squared(len(faces), self.spot(place)._replace(angle=angle), 7)

    def places(self, seat: int) -> list[Place]:
        return [PLAYED[seat]]

    def route(self, view: View, move: Move) -> Route:
        return Route(Place("hand", view.seat), move, Place("played", view.seat))

    def move(self, route: Route) -> Move:
        return route.card

    def quick_move(self, view: View, source: Place, card: Card) -> Move:
        return card

    def last_trick(self, tabletop: Tabletop) -> Sequence[tuple[int, Card, bool]]:
        tricks = finished_tricks(tabletop.facts.get("plays", ()))
        if not tricks:
            return []
        taker, _ = winning(tricks[-1], tabletop.facts["turned"][1])
        return [(seat, card, seat == taker) for seat, card in tricks[-1]]

    def cue(self, event: Event, tabletop: Tabletop) -> Cue:
        match event:
            case Moved("play"):
                return Cue("slide", "place")
            case Moved("show"):
                return Cue("flip")
            case Moved("trick"):
                return Cue("sweep", flight=timing.SWEEP)
            case Told(_, Phrase("news.trick", {"seat": taker, "count": count})):
                is_rich = count >= RICH_TRICK
                moment = Moment(
                    PLAYED[taker], "rich" * is_rich, phrase("moment.points", count=count), FESTIVE * is_rich
                )
                return Cue(waits=True, lingers=True, moment=moment)
            case Told(_, Phrase("news.cuts")):
                return Cue("slide", flight=timing.SHUFFLE, hold=timing.SHUFFLE * 0.55, riffle=(STOCK, 1))
            case Told(_, Phrase("news.turned" | "news.turned_points" | "news.held")):
                return Cue(hold=timing.SHOW_TURNED, announces=True)
        return usual_cue(event)

    def describe(self, event: Moved) -> Phrase | None:
        return phrase("log.play", seat=event.source.seat, card=event.cards[0]) if event.action == "play" else None

    def prompt(self, view: View, selected: Place | None) -> Phrase:
        if selected:
            return phrase("prompt.confirm")
        return phrase("prompt.follow" if any(view.piles()[place] for place in PLAYED) else "prompt.lead")

    def badge(self, seat: int, tabletop: Tabletop) -> Phrase | None:
        return phrase("table.dealer") if tabletop.facts.get("dealer") == seat else None

    def draw_under(self, scenery: Scenery) -> None:
        for place in TAKEN:
            draw_well(scenery.canvas, self.spot(place))
        self._draw_score(scenery, self.slot("score"))
        self._draw_trump(scenery, self.slot("trump"))

    def draw_over(self, scenery: Scenery) -> None:
        canvas, piles, _, say, guests = scenery
        for place in TAKEN:
            rect, tricks = self.spot(place).rect, len(piles.tabletop.piles[place]) // 4
            words = say("table.tricks", count=tricks)
            draw_chip(canvas, words, (rect.centerx, rect.bottom + 16), fill=guests[place.number].colour)

    def _draw_score(self, scenery: Scenery, slot: Slot) -> None:
        canvas, piles, _, say, guests = scenery
        facts, box = piles.tabletop.facts, slot.box
        canvas.box(box, SMOKE)
        for row, side in enumerate((self.bottom % 2, 1 - self.bottom % 2)):
            points, y = facts.get("score", (0, 0))[side], box.y + box.h * (0.22 + 0.45 * row)
            held = facts.get("held", 0) if facts.get("dealer") in SIDES[side] else 0
            right = box.right - GAP - canvas.text(f"/{HALF}", (box.right - GAP, y + 9), TINY, MIST, "midright")
            canvas.text(str(points), (right - 2, y + 5), FIGURE, PAPER, "midright")
            track = FRect(box.x + GAP + 2, y + 15, box.w - 94, 6)
            tag = (
                canvas.text(say("table.held", count=held), (track.right, y), TINY, MARIGOLD, "midright") if held else 0
            )
            canvas.text(say("table.side", seats=SIDES[side]), (track.x, y), SMALL, PAPER, "midleft", track.w - tag - 4)
            canvas.box(track, CHALK, 3)
            if points:
                canvas.box(track.move_to(w=max(6, track.w * min(1, points / HALF))), guests[side].colour, 3)

    def _draw_trump(self, scenery: Scenery, slot: Slot) -> None:
        canvas, piles, look, say, _ = scenery
        turned, box = piles.tabletop.facts.get("turned"), slot.box
        canvas.box(box, SMOKE)
        card = Pose(box.right - GAP - box.h * 0.29, box.centery, box.h - 2 * GAP + 2)
        left, widest = box.x + GAP + 2, card.rect.left - box.x - 2 * GAP
        canvas.text(say("table.trump"), (left, box.y + 22), SMALL, MIST, "midleft", widest)
        if not turned:
            draw_well(canvas, card)
            return
        draw_card(canvas, turned, card, look)
        disc = FRect(left, box.y + 44, 42, 42)
        canvas.box(disc, PAPER, disc.w)
        canvas.put(sign(turned[1], canvas.px(32), look), disc.center)
        suit = say("table.suit", suit=turned[1]).capitalize()
        canvas.text(suit, (disc.right + 7, disc.centery), SUBHEADING, PAPER, "midleft", widest - disc.w - 2)
