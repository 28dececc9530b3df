"""How the coach points: at the cards to move, where they go, and whatever else a step speaks of."""

from pygame import FRect, Surface, Vector2

from game.core.events import Place
from game.core.rules import Route
from game.lessons.mode import LessonMode
from scenes.cards.sprites import CardSprite
from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas
from scenes.engine.pictures import cached
from scenes.engine.theme import CLEAR, GAP, HINT, WOOD
from scenes.engine.tweens import Tween, rise_and_fall
from scenes.table.scene import TableScene

_ARROW = 32
_FRAME = 28
_HOPS = 3


@cached
def _arrow(side: int) -> Surface:
    paint = f'fill="{HINT}" stroke="{WOOD}" stroke-width="1.6" stroke-linejoin="round"'
    return shapes.from_elements(f'<path d="M8 2H16V11H21.5L12 22L2.5 11H8Z" {paint}/>', (side, side), (24, 24))


class Pointers:
    """Marks the moves that a step asks for."""

    def __init__(self, table: TableScene, mode: LessonMode) -> None:
        self._client = table.client
        self._layout = table.layout
        self._table = table
        self._mode = mode
        self.routes: list[Route] = []
        """The moves that are marked now."""
        self._moment: tuple[int, int] | None = None
        self._wanted: list[Route] = []
        self._quiz_timeout = Tween(timing.QUIZ_TIMEOUT)
        self._hopping = Tween(_HOPS * timing.HOP)

    def advance(self, dt: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        mode = self._mode
        before = self.routes
        if self._moment != (moment := (mode.number, self._client.live.revision)):
            self._moment = moment
            self._quiz_timeout = Tween(timing.QUIZ_TIMEOUT)
            moves = () if mode.step.is_free else mode.wanted()
            self._wanted = [route for move in moves if (route := self._layout.gestures.route(self._client.view, move))]
        self._quiz_timeout.advance(dt)
        if not mode.step.is_quiz or mode.mistake:
            self._quiz_timeout.finish()
        self.routes = self._wanted if self._quiz_timeout.is_done and self._client.animator.has_caught_up else []
        if self.routes != before:
            self._hopping = Tween(_HOPS * timing.HOP)
        if self._table.context.settings.reduced_motion or not self.routes:
            self._hopping.finish()
        return self._hopping.advance(dt) or self.routes != before

    def cards(self) -> list[CardSprite]:
        sources = {route[:2] for route in self.routes}
        spots = self._table.controls.spots
        picks = map(spots.pick, spots.all() if sources else [])
        return [pick.card for pick in picks if pick and (pick.place, pick.card.face) in sources]

    def target(self) -> Place | None:
        return next((route.target for route in self.routes), None)

    def targets(self) -> list[Place]:
        """Return the piles to mark: none, if the table has only one place to put a card."""
        has_choice = len(self._layout.places) > 1
        return list(dict.fromkeys(route.target for route in self.routes if has_choice))

    def draw_frames(self, canvas: Canvas) -> None:
        for mark in self._mode.step.marks:
            canvas.box(self._extent(mark).inflate(_FRAME, _FRAME), CLEAR, 18, HINT, 4)

    def _extent(self, mark: str) -> FRect:
        """Return the area to frame for a mark. It names a rectangle of the map, which may be larger than its cards."""
        sprites = self._client.piles.sprites
        places = [place for place in self._layout.places if f"{place.pile}:{place.seat}" == mark]
        if cards := [sprite.home.rect for place in places for sprite in sprites[place]]:
            return cards[0].unionall(cards)
        slot = self._layout.slots[mark]
        is_name = mark.startswith("name")
        return slot.stretched.inflate(-GAP, slot.size.y - slot.stretched.h - GAP) if is_name else slot.box

    def draw_arrows(self, canvas: Canvas) -> None:
        """Draw arrows over the cards to pick up, or once one is picked up, over where it goes."""
        selected = self._table.controls.selected
        hop = 7 * rise_and_fall(self._hopping.progress * _HOPS % 1)
        if selected and selected.card in self.cards():
            tops = [Vector2(self._layout.spot(place).rect.midtop) for place in self.targets()]
        else:
            tops = [Vector2(card.pose.rect.midtop) for card in self.cards() if not card.is_travelling]
        for top in tops:
            canvas.put(_arrow(canvas.px(_ARROW)), top + (0, 19 - hop), "midbottom")
