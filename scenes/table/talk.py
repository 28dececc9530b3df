"""Shows the family's reactions on their name plates, and their remarks in a speech bubble."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect, Surface, Vector2

from game.core.events import Event, Moved
from game.live.connection import Connection
from game.live.table_talk import Mood, Remark, Response
from game.records.setup import FAMILY
from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.pictures import cached_briefly
from scenes.engine.theme import GAP, INK, PAPER, SMALL, WIDTH, Colour
from scenes.engine.tweens import Tween, ease_out
from scenes.table.eyes import Eyes
from scenes.table.hud import face_on
from scenes.table.renderer import TableRenderer
from scenes.ui.avatars import draw_portrait

_WIDEST_LINE = 200
_LINE_HEIGHT = 19
_TAIL = 10
_FACE = 46
_GRID = 16
# What it costs to cover a square unit of each thing, and to lie a unit further from the speaker.
_NEVER = 1000.0
_IN_USE = 4.0
_CARD_BACKS = 0.5
_SPARE = 0.02
_DISTANCE = 12.0


class Bubble(NamedTuple):
    """Holds a remark's words, and where they are shown."""

    seat: int
    lines: tuple[str, ...]
    box: FRect
    face: Vector2
    """What the tail points at: the portrait on the name plate, or a copy of it where there is no room by the plate."""
    has_own_face: bool = False

    @property
    def area(self) -> FRect:
        return self.box.union(rect_at(self.face, _FACE, _FACE)) if self.has_own_face else self.box


class TableTalk:
    """Follows a live game as an onlooker, and shows the response to each move once its card has landed."""

    def __init__(self, live: Connection, renderer: TableRenderer) -> None:
        self._live = live
        self._renderer = renderer
        self._context = renderer.context
        self._conversation = live.conversation(self._context.lines_heard)
        self._feed = live.follow()
        self._read = live.position
        self._unshown: list[tuple[Event, int]] = []
        """The first card of each move that the animation has yet to reach, and the position that the move led to."""
        self._landing: list[tuple[Tween, Response]] = []
        self._moods: dict[int, tuple[Mood, Tween]] = {}
        self._remark: Remark | None = None
        self._time = Tween(timing.TALK)
        self._bottom = renderer.layout.bottom
        self.bubble: Bubble | None = None
        self._eyes = Eyes(renderer.layout)
        renderer.watchers += [self._on_event, self._eyes.follow]

    @property
    def moods(self) -> dict[int, Mood]:
        return {seat: mood for seat, (mood, _) in self._moods.items()}

    @property
    def expressions(self) -> dict[int, str]:
        """Each face that is not at rest: its mood, or else where it looks. With reduced motion, eyes keep still."""
        family = (seat for seat, avatar in enumerate(self._renderer.avatars) if avatar.portrait in FAMILY)
        return {**self._eyes.looks(() if self._context.settings.reduced_motion else family), **self.moods}

    def update(self, dt: float) -> bool:
        """Let time pass, and say whether there is anything new to draw. A bubble at rest needs no frames."""
        before = self.expressions, self.bubble, self._opacity()
        self._eyes.update(dt)
        self._follow_the_game()
        self._moods = {seat: (mood, time) for seat, (mood, time) in self._moods.items() if not time.completes(dt)}
        if self._time.completes(dt):
            self._say(None)
        for flight, response in self._landing:
            if flight.completes(dt * self._context.speed):
                self._show(response)
        self._landing = [(flight, response) for flight, response in self._landing if not flight.is_done]
        if self._bottom != self._renderer.layout.bottom:
            self.refresh()
        return before != (self.expressions, self.bubble, self._opacity())

    def refresh(self) -> None:
        """Follow a change in the window or the settings, or a turn of the table."""
        self._bottom = self._renderer.layout.bottom
        self._say(self._remark)

    def clear(self) -> None:
        """Drop the bubble and every reaction."""
        self._landing.clear()
        self._moods.clear()
        self._say(None)

    def show_result(self, winners: Sequence[int]) -> None:
        """Drop the talk, and have the winners gloat and the others wince."""
        self.clear()
        for seat in range(len(self._renderer.avatars)) if winners else ():
            self._moods[seat] = "happy" if seat in winners else "cross", Tween(timing.TALK)

    def draw(self, canvas: Canvas) -> None:
        if not (bubble := self.bubble):
            return
        opacity = self._opacity()
        avatar = self._renderer.avatars[bubble.seat].with_mood(self.moods.get(bubble.seat, ""))
        if bubble.has_own_face:
            draw_portrait(canvas, avatar, bubble.face, _FACE)
        box = bubble.box.move((bubble.face - bubble.box.center).normalize() * 6 * (1 - opacity))
        towards = bubble.face - bubble.box.topleft
        outline = _outline(canvas.scale, bubble.box.size, (towards.x, towards.y), avatar.colour)
        canvas.put(outline, box.center, alpha=opacity)
        for i, line in enumerate(bubble.lines):
            y = box.centery + _LINE_HEIGHT * (i - (len(bubble.lines) - 1) / 2)
            canvas.text(line, (box.centerx, y - 1), SMALL, INK, alpha=opacity)

    def _on_event(self, event: Event) -> None:
        """Take note of an event that the animation has reached."""
        self._follow_the_game()
        for number, (card, at) in enumerate(self._unshown):
            if card == event:
                del self._unshown[: number + 1]
                self._landing.append((Tween(timing.FLIGHT), self._conversation.respond(at)))
                return

    def _follow_the_game(self) -> None:
        live = self._live
        while change := self._feed.next_change(seats=()):
            if change.kind == "jump":
                self._read = live.position
                self._unshown.clear()
                self.clear()
        for at in range(self._read + 1, live.position + 1):
            self._unshown += [(event, at) for event in live.public_events(at) if isinstance(event, Moved)][:1]
        self._read = live.position

    def _show(self, response: Response) -> None:
        self._moods |= {seat: (mood, Tween(timing.TALK)) for seat, mood in response.moods.items()}
        if response.remark and not self.bubble:
            self._time = Tween(timing.TALK)
            self._say(response.remark)
            if self.bubble:
                self._context.audio.play("talk", 2 * self.bubble.face.x / WIDTH - 1)

    def _say(self, remark: Remark | None) -> None:
        self._remark = remark if self._context.settings.table_talk else None
        self.bubble = place_bubble(self._live, self._renderer, self._remark) if self._remark else None

    def _opacity(self) -> float:
        if not self.bubble or self._context.settings.reduced_motion:
            return 1
        return ease_out(min(1, self._time.elapsed / timing.LIFT, (timing.TALK - self._time.elapsed) / timing.LIFT))


def place_bubble(live: Connection, renderer: TableRenderer, remark: Remark) -> Bubble | None:
    """Return the bubble that hides least and is nearest its speaker, or `None` if any would hide what it must not."""
    portrait = face_on(renderer.layout.slot("name", remark.seat))
    rects, costs = zip(*_obstacles(live, renderer), strict=True)
    forbidden = [rect for rect, cost in zip(rects, costs, strict=True) if cost == _NEVER]
    bounds = renderer.bounds.inflate(-GAP, -GAP)

    def cost(bubble: Bubble) -> float:
        area = bubble.area
        overlaps = ((area.clip(rects[i]), costs[i]) for i in area.collidelistall(rects))
        distance = bubble.face.distance_to(portrait.center) + _LINE_HEIGHT * len(bubble.lines)
        return float(sum(part.w * part.h * each for part, each in overlaps) + _DISTANCE * distance)

    bubbles = _bubbles(renderer.context.canvas, remark.seat, renderer.say(remark.key), portrait)
    allowed = (bubble for bubble in bubbles if bounds.contains(bubble.area) and bubble.area.collidelist(forbidden) < 0)
    return min(allowed, key=cost, default=None)


def _bubbles(canvas: Canvas, seat: int, words: str, portrait: FRect) -> Iterator[Bubble]:
    """Yield the ways to show some words: beside a portrait, and then further off with a copy of it."""
    face = Vector2(portrait.center)
    halves = canvas.wrap(words, SMALL, max(0.6 * _WIDEST_LINE, 0.68 * canvas.width_of(words, SMALL)))
    for lines in dict.fromkeys([(words,), halves] if canvas.width_of(words, SMALL) <= _WIDEST_LINE else [halves]):
        width = max(5 * GAP, *(canvas.width_of(line, SMALL) + 2 * GAP for line in lines))
        box = FRect(0, 0, width, _LINE_HEIGHT * len(lines) + GAP + 2)
        yield Bubble(seat, lines, box.move_to(midright=(portrait.left - _TAIL, face.y)), face)
        for left in (face.x - 2 * GAP, face.x - width / 2, face.x + 2 * GAP - width):
            yield Bubble(seat, lines, box.move_to(left=left, bottom=portrait.top - _TAIL), face)
            yield Bubble(seat, lines, box.move_to(left=left, top=portrait.bottom + _TAIL), face)
        for across in (*range(5), 8, 12, 16):
            for down in range(-14, 15):
                copy = face + (across * _GRID, down * _GRID)
                beside = box.move_to(midleft=copy + (_FACE / 2 + _TAIL, 0))
                if copy.distance_to(face) > 1.3 * _FACE:
                    yield Bubble(seat, lines, beside, copy, has_own_face=True)


def _obstacles(live: Connection, renderer: TableRenderer) -> Iterator[tuple[FRect, float]]:
    """Yield each thing on the table, with the cost of covering it."""
    layout = renderer.layout
    yield layout.slot("prompt").box.inflate(0, 2 * GAP), _NEVER
    for seat in {layout.bottom, *live.setup.seats_of("human")}:
        yield layout.slot("hand", seat).box.inflate(2 * GAP, 4 * GAP), _NEVER
    places = live.view(None).piles()
    targets = [layout.area(place) for place in layout.places]
    for rect in (layout.spot(place).rect for place in places):
        if rect.collidelist(targets) >= 0:  # The piles that the player plays to or from, and so the whole trick.
            yield rect.inflate(GAP, GAP), _NEVER
    piles = {place.pile for place in places}
    for name, slot in layout.slots.items():
        if (kind := name.partition(":")[0]) != "mat":
            yield slot.stretched, _SPARE if kind in piles else _IN_USE
    for place in places:
        if place.pile == "hand":
            yield layout.slot("hand", place.seat).box, _CARD_BACKS
        elif sprites := renderer.piles.sprites[place]:
            cards = sprites[0].home.rect.union(sprites[-1].home.rect)
            yield cards.move_to(h=cards.h + 1.5 * GAP), _IN_USE  # A pile may have a label under it.


@cached_briefly
def _outline(scale: float, size: tuple[float, float], towards: tuple[float, float], edge: Colour) -> Surface:
    """Return a picture of an empty bubble, whose tail points at a spot that is measured from its top left corner."""
    box = FRect((0, 0), size)
    base = rect_at(towards, 0, 0).clamp(box.inflate(-2 * GAP, -2 * GAP)).center
    outwards = (Vector2(towards) - base).normalize()
    corners = (base + outwards * (GAP + _TAIL - 2), base + outwards.rotate(90) * 15, base + outwards.rotate(-90) * 15)
    tail = " ".join(f"{corner.x:.1f},{corner.y:.1f}" for corner in corners)
    shape = f'<rect width="{box.w}" height="{box.h}" rx="14"/><polygon points="{tail}"/>'
    body = f'<g fill="{edge}" stroke="{edge}" stroke-width="4" stroke-linejoin="round">{shape}</g>'
    whole = box.inflate(2 * GAP, 2 * GAP)
    body = f'<g transform="translate({GAP} {GAP})">{body}<g fill="{PAPER}">{shape}</g></g>'
    return shapes.from_elements(body, (round(whole.w * scale), round(whole.h * scale)), whole.size)
