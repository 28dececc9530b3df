"""The table itself, with its cards and guests, whether a game is being played on it or shown again."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from game.events import Event, Place
from game.phrases import Phrase
from game.sitting import Sitting
from game.tabletop import Tabletop
from scenes.boards.board import Scenery
from scenes.boards.registry import BOARDS, table_for
from scenes.room import Room
from scenes.stage.animator import Animator
from scenes.stage.backdrop import backdrop
from scenes.stage.cues import Cue
from scenes.stage.effects import Dissolve
from scenes.stage.layout import fitted
from scenes.stage.piles import Piles
from scenes.stage.sprites import CardSprite
from scenes.stage.table_map import TableMap
from scenes.table import hud
from scenes.table.clock_faces import Reading
from scenes.table.turn_signs import draw_call
from scenes.ui.canvas import Canvas
from scenes.ui.portraits import guests
from scenes.ui.theme import Colour


class Tableau:
    def __init__(
        self, room: Room, sitting: Sitting, pack_size: int, table_map: TableMap | None = None, footer: float = 0
    ) -> None:
        """The table leaves `footer` units free at the bottom of the window."""
        self._room, self._footer = room, footer
        self.map = table_map or table_for(sitting.game, len(sitting.players))
        self.board = BOARDS[sitting.game.name](sitting)
        self.board.slots = fitted(self.map, self.bounds)
        self.piles = Piles(Tabletop(pack_size), self.board.arrange)
        self.witness: Callable[[Event, Cue], None] = lambda event, cue: None
        """Hears of each event as it is shown."""
        self.animator = Animator(room, self.board, self.piles, lambda event, cue: self.witness(event, cue))
        self.refresh(sitting)

    @property
    def bounds(self) -> FRect:
        whole = self._room.canvas.bounds
        return FRect(whole.topleft, (whole.w, whole.h - self._footer))

    @property
    def turn(self) -> int | None:
        """Whose turn it is as far as the animation has got."""
        return self.piles.tabletop.facts.get("turn")

    def refresh(self, sitting: Sitting) -> bool:
        """Says whether the places have moved."""
        room = self._room
        self.look = room.look(sitting.game.pack)
        self.guests = guests(sitting.players, sitting.names, room.say)
        self.say = self.animator.say = room.speaker(self.look.pack, [guest.name for guest in self.guests])
        self.piles.is_calm = room.settings.reduced_motion
        if (slots := fitted(self.map, self.bounds)) == self.board.slots:
            return False
        self.board.slots = slots
        self.piles.lay_out()
        self.animator.effects.clear()
        return True

    def turn_to(self, seat: int, draw: Callable[[Canvas], None]) -> None:
        """What `draw` draws dissolves into the same table seen from that seat."""
        self.animator.effects.clear()
        self.animator.effects.add(Dissolve(self._room.canvas.capture(draw)))
        self.board.bottom = seat
        self.piles.lay_out()

    def scenery(self, canvas: Canvas) -> Scenery:
        return Scenery(canvas, self.piles, self.look, self.say, self.guests)

    def draw_ground(self, canvas: Canvas, prompt: tuple[Phrase, str] | None, clocks: Sequence[Reading] = ()) -> None:
        """All that lies under the cards."""
        scenery, board = self.scenery(canvas), self.board
        pixels = canvas.pixels[0], canvas.pixels[1] - round(self._footer * canvas.scale)
        canvas.put(backdrop(self.map, self._room.settings.table, pixels), canvas.bounds.topleft, "topleft")

        def draw_marks() -> None:
            hud.draw_mats(canvas, board, self.turn)
            board.draw_under(scenery)
            hud.draw_plates(scenery, board, self.turn, clocks)

        canvas.section("under", (self.piles.edition, scenery, clocks), draw_marks)
        if prompt and prompt[1] == "turn" and self.turn is not None:
            draw_call(canvas, board.slot("prompt").box, self.say(prompt[0]), self.guests[self.turn].colour)
        elif prompt:
            hud.draw_prompt(canvas, board.slot("prompt").box, self.say(prompt[0]), prompt[1])

    def draw_cards(self, canvas: Canvas, outlines: Mapping[CardSprite, Colour], rings: Mapping[Place, Colour]) -> None:
        scenery = self.scenery(canvas)

        def draw_labels() -> None:
            hud.draw_rings(scenery, self.board, rings)
            canvas.section("over", (self.piles.edition, scenery), partial(self.board.draw_over, scenery))

        self.piles.draw(canvas, self.look, outlines, draw_labels)

    def draw_close_up(self, canvas: Canvas, place: Place, shown: float) -> None:
        cards = [card for card in self.piles.tabletop.piles[place] if card]
        pile = self.board.spot(place).rect.union(self.piles.sprites[place][-1].home.rect).inflate(0, 36)
        hud.draw_close_up(self.scenery(canvas), cards, pile, shown)
