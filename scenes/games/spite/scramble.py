"""Scramble on the table. Nothing waits for anything else, and no label covers a card that could be played."""

from collections import Counter
from collections.abc import Sequence

from pygame import FRect

from game.core.cards import Card
from game.core.events import STOCK, Event, Moved, Place
from game.core.phrases import Phrase
from game.core.racing import SERIES_WINS
from game.core.visible_state import VisibleState
from game.records.setup import GameSetup
from game.spite.stacks import HAND_SIZE, QUEEN, SIDE_STACKS
from scenes.cards.cues import Celebration, Cue, usual_cue
from scenes.cards.faces import ASPECT
from scenes.cards.layout import DrawContext
from scenes.cards.marks import draw_pile_outline, draw_stars
from scenes.cards.piles import Piles
from scenes.cards.poses import Pose, columns, squared
from scenes.cards.race_layout import FLIGHT, Cell, RaceLayout
from scenes.cards.sprites import CardSprite
from scenes.engine import shapes, timing
from scenes.engine.effects import lettering
from scenes.engine.theme import EMBER, MARIGOLD, PAPER, ROSA, TINY, WOOD
from scenes.games.spite import payoff
from scenes.games.spite.layout import SpiteLayout, draw_buried_ranks

_BURIED_SHOWN = 3
_DISCARD = "M12 3V14M7.5 9.5L12 14L16.5 9.5M4 14V20H20V14"
_LABEL = TINY._replace(is_fixed=True)
_INDEX_SHARE = 0.3
"""This much of a card's height has its rank and suit, large enough to be read from a couch."""


class ScrambleLayout(RaceLayout, SpiteLayout):
    """Gives each seat two rows of five: its pay-off pile and its side stacks, and under those its hand."""

    table_slots = (*SpiteLayout.table_slots, "clock")
    seat_slots = (*SpiteLayout.seat_slots, "mat", "count", "keys")

    def __init__(self, setup: GameSetup) -> None:
        super().__init__(setup)
        assert setup.race
        self._race = setup.race
        self._held: list[list[Card | None]] = [[None] * HAND_SIZE for _ in setup.seats]
        """The card in each cell of each hand."""
        self._preferred = [0] * self.seats

    def cells(self, seat: int) -> list[list[Cell]]:
        piles = [Place("payoff", seat), *(Place("side", seat, number) for number in range(SIDE_STACKS))]
        hand = Place("hand", seat)
        return [[Cell(p, self.spot(p)) for p in piles], [Cell(hand, pose) for pose in self._row(hand, HAND_SIZE)]]

    def card_in(self, cell: Cell, piles: Piles) -> CardSprite | None:
        sprites = piles.sprites[cell.place]
        if cell.place.pile == "hand":
            return next((sprite for sprite in sprites if sprite.home.x == cell.pose.x), None)
        return sprites[-1] if sprites else None

    def prefer(self, cell: Cell) -> None:
        if cell.place.pile == "hand":
            self._preferred[cell.place.seat or 0] = self._row(cell.place, HAND_SIZE).index(cell.pose)

    def spot(self, place: Place) -> Pose:
        if place.pile == "side":
            return self._row(place, SIDE_STACKS)[place.number]
        return self._row(place, 1)[0] if place.pile == "payoff" else super().spot(place)

    def arrange(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        if place.pile == "hand":
            return self.hand(place, faces)
        return squared(len(faces), _legible(self.spot(place)), 16 if place == STOCK else 6)

    def hand(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        """Return each card's cell. A card stays in its own until it is played, so a cursor or a finger can trust it."""
        seat = place.seat or 0
        held = self._held[seat]
        gone = Counter(held) - Counter(faces)
        for cell in sorted(range(HAND_SIZE), key=lambda cell: cell != self._preferred[seat]):
            if (card := held[cell]) and gone[card]:
                gone[card] -= 1
                held[cell] = None
        free = held[:]
        poses = self._row(place, HAND_SIZE)
        homes = []
        for face in faces:
            cell = free.index(face) if face in free else held.index(None)
            held[cell], free[cell] = face, ""
            homes.append(poses[cell])
        return homes

    def cue(self, event: Event, visible: VisibleState) -> Cue:
        match event:
            case Moved("build", source, target):
                rank = len(visible.piles[target]) + 1
                found = [Celebration(target, "run", size=0, step=rank)]
                if source.pile == "payoff":
                    size = 3 if len(visible.piles[source]) <= 3 else 2
                    found.append(Celebration(target, "payoff", None, (MARIGOLD, PAPER), size, coins=6))
                return Cue("slide", "place", flight=FLIGHT, hold=2 * FLIGHT * (rank == QUEEN), celebrations=(*found,))
            case Moved("load", _, target):
                load = Celebration(target, "load", None, (EMBER, ROSA), 2)
                return Cue("slide", "place", flight=FLIGHT, celebrations=(load,))
            case Moved("discard"):
                return Cue("rest", "place", flight=FLIGHT)
            case Moved("turn_up"):
                return Cue("flip")
            case Moved("clear", source):
                return Cue("sweep", flight=timing.SWEEP, gap=0, celebrations=(Celebration(source, "clear", size=2),))
            case Moved("unbury" | "recycle"):
                return Cue("sweep", flight=timing.SWEEP, gap=0)
            case Moved("shuffle" | "deal" | "draw") if "ms" in visible.facts:
                return usual_cue(event)._replace(flight=FLIGHT, gap=timing.DEAL_GAP / 2, hold=0, waits=False)
        return usual_cue(event)

    def closeness(self, visible: VisibleState) -> float:
        return 0

    def badge(self, seat: int, visible: VisibleState) -> Phrase | None:
        return None

    def draw_under(self, drawing: DrawContext) -> None:
        for seat, avatar in enumerate(drawing.avatars):
            drawing.canvas.box(self.slot("mat", seat).stretched, avatar.colour + "A8", 14, avatar.colour, 3)
            for cell in self.cells(seat)[1]:
                draw_pile_outline(drawing.canvas, cell.pose)
        super().draw_under(drawing)

    def _draw_under_pile(self, drawing: DrawContext, place: Place) -> None:
        canvas = drawing.canvas
        if place.pile == "payoff":
            card = self.spot(place).rect
            canvas.box(card.inflate(10, 23).move(0, -7), WOOD, 9)
            canvas.text(drawing.say("table.payoff_name"), card.move(0, -11).midtop, _LABEL, MARIGOLD)
        elif place.pile == "side" and not drawing.piles.visible.piles[place]:
            spot = self.spot(place)
            draw_pile_outline(canvas, spot)
            canvas.put(shapes.line_drawing(_DISCARD, canvas.px(spot.height * 0.36), "#FBF4E470", 2), spot.centre)
        elif place.pile != "side":
            super()._draw_under_pile(drawing, place)

    def _draw_over_pile(self, drawing: DrawContext, place: Place) -> None:
        faces = drawing.piles.visible.piles[place]
        if place.pile == "side" and len(faces) > 1:
            card = self.spot(place).rect
            sheet = FRect(0, card.top - 1, card.w * 0.8, 0).move_to(centerx=card.centerx)
            draw_buried_ranks(drawing, card.top - 18, sheet, [face or "" for face in faces[-1 - _BURIED_SHOWN : -1]])
        elif place.pile == "payoff":
            self._draw_count(drawing, place.seat or 0, len(faces))
        elif place.pile != "side":
            super()._draw_over_pile(drawing, place)

    def _draw_count(self, drawing: DrawContext, seat: int, count: int) -> None:
        """Draw how many cards a seat has to go, with a crown if it leads, and its wins in the series."""
        canvas = drawing.canvas
        box = self.slot("count", seat).box
        figure = box.move_to(h=box.h * 0.72)
        is_leading = seat in payoff.leaders(drawing.piles.visible, self.seats)
        picture = lettering(str(count), canvas.px(figure.h * 0.95), MARIGOLD if is_leading else PAPER)
        canvas.put(picture, figure.center)
        if is_leading:
            payoff.draw_crown(canvas, (figure.centerx - picture.width / canvas.scale / 2 - 18, figure.centery), 28)
        side = box.h - figure.h
        draw_stars(canvas, (box.centerx, box.bottom - side / 2), side, self._race.wins[seat], SERIES_WINS)

    def _row(self, place: Place, count: int) -> list[Pose]:
        slot = self.slot(place.pile, place.seat)
        height = min(slot.size.y, slot.size.x / count * 0.9 / ASPECT)
        cells = columns(slot.stretched, count, slot.stretched.w)
        return [_legible(Pose(*cell.center, height, layer=number)) for number, cell in enumerate(cells)]


def _legible(pose: Pose) -> Pose:
    return pose._replace(strip=round(pose.height * _INDEX_SHARE))
