"""Draws the table with its cards and players, whether a game is being played on it or replayed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from game.core.cards import Card
from game.core.events import STOCK, Event, Place
from game.core.phrases import Phrase
from game.core.visible_state import VisibleState
from game.records.setup import GameSetup
from scenes.cards.animator import Animator
from scenes.cards.card_pictures import draw_card
from scenes.cards.cues import Cue
from scenes.cards.layout import DrawContext, fitted
from scenes.cards.piles import Piles
from scenes.cards.poses import Pose, parted
from scenes.cards.sprites import CardSprite
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.effects import Dissolve
from scenes.engine.table_map import TableMap
from scenes.engine.theme import Colour
from scenes.games.registry import is_built_in, layout_for, table_for
from scenes.table import hud
from scenes.table.hud import ClockReading
from scenes.ui.context import AppContext


class TableRenderer:
    """Holds a game's layout, piles and animator, and draws them."""

    def __init__(
        self,
        context: AppContext,
        setup: GameSetup,
        pack_size: int,
        table_map: TableMap | None = None,
    ) -> None:
        """Lay out an empty table."""
        self.context = context
        self.footer = 0.0
        """How many units are left free at the foot of the window."""
        self._own_map = None if table_map is None or is_built_in(table_map, setup) else table_map
        self.map = self._choose_map(setup)
        self.cut_depth = 0
        """While the pack is spread to be cut, this many of its top cards stand apart from the rest."""
        self.layout = layout_for(setup.title)(setup)
        self.layout.slots = fitted(self.map, self.bounds)
        self.piles = Piles(VisibleState(pack_size), self._arrange)
        self.on_event: Callable[[Event, Cue], None] = lambda event, cue: None
        """This is called with each event as it is shown."""
        self.watchers: list[Callable[[Event], None]] = []
        """So is each of these, just before it."""
        self.animator = Animator(context, self.layout, self.piles, self._announce)
        self.refresh(setup)

    @property
    def bounds(self) -> FRect:
        whole = self.context.canvas.bounds
        return FRect(whole.topleft, (whole.w, whole.h - self.footer))

    @property
    def turn(self) -> int | None:
        """Whose turn it is as far as the animation has got."""
        return self.piles.visible.facts.get("turn")

    def refresh(self, setup: GameSetup, roles: Mapping[int, str] | None = None) -> bool:
        """Follow a change in the window, the settings or the players, and say whether the piles have moved."""
        points = self.layout.rank_points
        shown = points if points and self.context.household.wants_card_points(setup) else ()
        self.card_style = self.context.card_style(setup.rules.pack)._replace(rank_points=shown)
        seated = enumerate(self.context.avatars_at(setup))
        self.avatars = tuple(avatar._replace(role=(roles or {}).get(seat, avatar.role)) for seat, avatar in seated)
        self.say = self.animator.say = self.context.translator(setup)
        self.piles.reduced_motion = self.context.settings.reduced_motion
        self.map = self._choose_map(setup)
        if (slots := fitted(self.map, self.bounds)) == self.layout.slots:
            return False
        self.layout.slots = slots
        self.piles.lay_out()
        self.animator.effects.clear()
        return True

    def turn_to(self, seat: int, draw: Callable[[Canvas], None]) -> None:
        """Bring a seat's cards nearest the player, fading over from what `draw` draws."""
        if not self.layout.is_fixed:  # They would be left over the wrong seats.
            self.animator.effects.clear()
        self.animator.effects.add(Dissolve(self.context.canvas.capture(draw)))
        self.layout.bottom = seat
        self.piles.lay_out()

    def part_the_pack(self, depth: int) -> None:
        """Spread the stock with that many cards set apart, or with 0 close it again."""
        if depth != self.cut_depth:
            self.cut_depth = depth
            self.piles.rearrange(STOCK, is_by_player=True)

    def drawing(self, canvas: Canvas) -> DrawContext:
        return DrawContext(canvas, self.piles, self.card_style, self.say, self.avatars)

    def draw_ground(
        self,
        canvas: Canvas,
        prompt: tuple[Phrase, str] | None,
        clocks: Sequence[ClockReading] = (),
        moods: Mapping[int, str] | None = None,
    ) -> None:
        """Draw all that lies under the cards. `moods` has the expressions of the seats that are reacting."""
        drawing = self.drawing(canvas)
        if moods:
            avatars = [avatar.with_mood(moods.get(seat, "")) for seat, avatar in enumerate(self.avatars)]
            drawing = drawing._replace(avatars=avatars)
        layout = self.layout
        pixels = canvas.pixels[0], canvas.pixels[1] - round(self.footer * canvas.scale)
        canvas.put(backdrop(self.map, self.context.cloth(), pixels), canvas.bounds.topleft, "topleft")

        def draw_marks() -> None:
            hud.draw_mats(canvas, layout, self.turn)
            layout.draw_under(drawing)
            hud.draw_plates(drawing, layout, self.turn, clocks)

        canvas.section("under", (self.piles.revision, drawing, clocks), draw_marks)
        if prompt and prompt[1] == "turn" and self.turn is not None:
            hud.draw_turn_banner(canvas, layout.slot("prompt").box, self.say(prompt[0]), self.avatars[self.turn].colour)
        elif prompt:
            hud.draw_prompt(canvas, layout.slot("prompt").box, self.say(prompt[0]), prompt[1])

    def draw_cards(self, canvas: Canvas, outlines: Mapping[CardSprite, Colour], rings: Mapping[Place, Colour]) -> None:
        drawing = self.drawing(canvas)

        def draw_labels() -> None:
            hud.draw_rings(drawing, self.layout, rings)
            canvas.section("over", (self.piles.revision, drawing), partial(self.layout.draw_over, drawing))

        self.piles.draw(canvas, self.card_style, outlines, draw_labels)

    def draw_backs(self, canvas: Canvas) -> None:
        """Draw every card face down, and no labels."""
        for place in self.piles.sprites:
            for pose in dict.fromkeys(sprite.home for sprite in self.piles.bottom_to_top(place)):
                draw_card(canvas, None, pose, self.card_style)

    def draw_close_up(self, canvas: Canvas, place: Place, shown: float) -> None:
        cards = [card for card in self.piles.visible.piles[place] if card]
        pile = self.layout.spot(place).rect.union(self.piles.sprites[place][-1].home.rect).inflate(0, 36)
        hud.draw_close_up(self.drawing(canvas), cards, pile, shown)

    def _choose_map(self, setup: GameSetup) -> TableMap:
        has_hand_overs = len(setup.seats_of("human")) > 1
        return self._own_map or table_for(setup, is_fixed=self.context.settings.fixed_seats and has_hand_overs)

    def _arrange(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        if place == STOCK and self.cut_depth:
            return parted(len(faces), self.layout.spot(STOCK), self.layout.own_hand.w * 0.95, self.cut_depth)
        return self.layout.arrange(place, faces)

    def _announce(self, event: Event, cue: Cue) -> None:
        for watcher in self.watchers:
            watcher(event)
        self.on_event(event, cue)
