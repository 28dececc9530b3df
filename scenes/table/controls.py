"""Tap-then-tap, drag and drop, and the keyboard: three ways to carry a card from one place to another."""

from typing import NamedTuple

from pygame import FRect, Vector2

from game.events import Place
from game.phrases import Phrase
from game.rules import Move
from scenes.boards.board import Board, Route
from scenes.room import Room
from scenes.stage import timing
from scenes.stage.sprites import CardSprite
from scenes.stage.tweens import Tween
from scenes.table.play import Play
from scenes.ui.focus import nearest
from scenes.ui.inputs import DIRECTIONS, Command, Input, Pointed, Pressed, Released

DRAG_DISTANCE = 9
HOVER_LIFT, SELECTED_LIFT = 0.07, 0.15
"""As shares of a card's height."""


class Spot(NamedTuple):
    """Something to point at: a pile, or one card of the open hand."""

    place: Place
    card: CardSprite | None = None


class Picked(NamedTuple):
    place: Place
    card: CardSprite


class Controls:
    def __init__(self, room: Room, play: Play, board: Board) -> None:
        self._room, self._play, self._board, self._piles = room, play, board, play.piles
        self.selected: Picked | None = None
        self.focus: Spot | None = None
        self.is_keyboard = False
        self.dwell = Tween(timing.HOVER)
        """How long the focus has rested where it is."""
        self._focus_point = Vector2()
        self._press: tuple[Spot | None, Vector2] | None = None
        self._grip: Vector2 | None = None
        """While dragging, from the pointer to the middle of the card."""
        self._lifted: set[CardSprite] = set()

    @property
    def is_dragging(self) -> bool:
        return self._grip is not None

    def routes(self) -> list[Route]:
        """The legal moves, once the table shows the position that they belong to."""
        if not (self._play.is_viewers_turn and self._play.animator.has_caught_up):
            return []
        view = self._play.view
        return [route for move in view.legal if (route := self._board.route(view, move))]

    def targets(self) -> list[Place]:
        """Where the selected card may go."""
        if not self.selected:
            return []
        return [route.target for route in self.routes() if route[:2] == (self.selected.place, self.selected.card.face)]

    def playable(self) -> list[Picked]:
        plays = {route[:2] for route in self.routes() if self._board.is_play(route)}
        picks = map(self._pick, self._spots() if plays else [])
        return [pick for pick in picks if pick and (pick.place, pick.card.face) in plays]

    def handle(self, action: Input) -> None:
        self._forget_what_has_gone()
        match action:
            case Pointed(at):
                self._point(at)
            case Pressed(at):
                self._let_go()
                self._point(at)
                self._press = self.focus, at
                self._play.hurry()
            case Released(at):
                self._release(at)
            case Command(name) if not self.is_dragging:
                self._command(name)

    def drop(self) -> bool:
        """Lets go of the selection, and says whether there was one."""
        had_one = self.selected is not None
        self._let_go()
        self.selected = None
        return had_one

    def update(self, dt: float) -> bool:
        self._forget_what_has_gone()
        heights = {pick.card: HOVER_LIFT for pick in [self._pick(self.focus)] if pick}
        if self.selected:
            heights[self.selected.card] = SELECTED_LIFT
        for card in self._lifted | heights.keys():
            # A card in a stack stays low, so as not to hide the rank under it.
            room = 1 if card in self._hand() else 0.25
            self._piles.lift(card, heights.get(card, 0) * card.home.height * room)
        self._lifted = set(heights)
        return bool(self.focus) and self.dwell.advance(dt) and self.dwell.is_done

    def _hand(self) -> list[CardSprite]:
        viewer = self._play.viewer
        return [] if viewer is None else self._piles.bottom_to_top(Place("hand", viewer))

    def _spots(self) -> list[Spot]:
        hand = [Spot(Place("hand", self._play.viewer), card) for card in self._hand()]
        return hand + [Spot(place) for place in self._board.places(self._board.bottom)]

    def _pick(self, spot: Spot | None) -> Picked | None:
        """The card that the viewer would pick up there."""
        viewer = self._play.viewer
        if spot is None or viewer is None:
            return None
        if spot.card:
            return Picked(spot.place, spot.card) if spot.card.face and spot.card in self._hand() else None
        pile = self._piles.sprites[spot.place]
        return (
            Picked(spot.place, pile[-1])
            if pile and pile[-1].face and self._board.is_source(spot.place, viewer)
            else None
        )

    def _spot_of(self, picked: Picked) -> Spot:
        return Spot(picked.place, picked.card if picked.place.pile == "hand" else None)

    def _forget_what_has_gone(self) -> None:
        if self.selected and self._pick(self._spot_of(self.selected)) != self.selected:
            self.drop()
        if self.focus and self.focus.card and self.focus.card not in self._hand():
            hand = [spot for spot in self._spots() if spot.card and self.is_keyboard]
            self._set_focus(min(hand, key=lambda s: self._middle(s).distance_to(self._focus_point), default=None))

    def _middle(self, spot: Spot) -> Vector2:
        return spot.card.home.centre if spot.card else Vector2(self._board.area(spot.place).center)

    def _set_focus(self, spot: Spot | None) -> None:
        if spot != self.focus:
            self.focus, self.dwell = spot, Tween(timing.HOVER)
        if spot:
            self._focus_point = self._middle(spot)

    def _pile_at(self, point: Vector2) -> Place | None:
        return next(
            (p for p in self._board.places(self._board.bottom) if self._board.area(p).collidepoint(point)), None
        )

    def _point(self, at: Vector2) -> None:
        self.is_keyboard = False
        if self._press and not self.is_dragging and at.distance_to(self._press[1]) > DRAG_DISTANCE:
            if picked := self._pick(self._press[0]):
                self.selected, self._grip = picked, picked.card.pose.centre - self._press[1]
                self._room.audio.play("tap")
        if self.selected and self._grip is not None:
            self._piles.hold(self.selected.card, at + self._grip)
            place = self._drop_target(at, self.selected)
            self._set_focus(Spot(place) if place else None)
            return
        # A lifted card still answers where it lay, or it would slip out from under the pointer and flutter.
        card = next((c for c in reversed(self._hand()) if c.home.covers(at) or c.pose.covers(at)), None)
        place = Place("hand", self._play.viewer) if card else self._pile_at(at)
        self._set_focus(Spot(place, card) if place else None)

    def _drop_target(self, at: Vector2, carried: Picked) -> Place | None:
        """The pile under the pointer, or else the one that the card covers well. Legality plays no part in it."""
        if self._board.slot("hand", self._board.bottom).box.collidepoint(at):
            return None
        card: FRect = carried.card.pose.rect

        def overlap(place: Place) -> float:
            shared = self._board.area(place).clip(card)
            return shared.w * shared.h

        covered = max(self._board.places(self._board.bottom), key=overlap)
        place = self._pile_at(at) or (covered if overlap(covered) > card.w * card.h / 4 else None)
        return None if place == carried.place else place

    def _let_go(self) -> None:
        if self.selected and self.selected.card.held:
            self._piles.let_go(self.selected.card)
        self._press = self._grip = None

    def _release(self, at: Vector2) -> None:
        if self._press is None:
            return
        self._point(at)
        pressed, started = self._press
        if self.selected and self.is_dragging:
            carried, target = self.selected, self._drop_target(at, self.selected)
            self._let_go()
            if target:
                self._carry(carried, target)
            elif at.distance_to(started) < 3 * DRAG_DISTANCE:
                return  # A tap with an unsteady hand.
            self.selected = None
        else:
            self._let_go()
            if self.focus == pressed or at.distance_to(started) <= DRAG_DISTANCE:
                self._tap(pressed)

    def _tap(self, spot: Spot | None) -> None:
        selected, picked = self.selected, self._pick(spot)
        if spot is None or (spot.card and not picked):
            self.selected = None
        elif selected and picked == selected:
            self._attempt(selected, self._board.quick_move(self._play.view, selected.place, selected.card.face or ""))
        elif selected and (not picked or self._is_put_down_on(selected, spot.place)):
            self._carry(selected, spot.place)
        elif picked:
            self.selected = picked
            self._room.audio.play("tap")

    def _is_put_down_on(self, selected: Picked, place: Place) -> bool:
        """A tap on a pile of one's own picks its card up, unless that is a pile where hand cards are put down."""
        route = Route(selected.place, selected.card.face or "", place)
        return selected.place.pile == "hand" and place.pile != "hand" and not self._board.is_play(route)

    def _carry(self, picked: Picked, target: Place) -> None:
        self._attempt(picked, self._board.move(Route(picked.place, picked.card.face or "", target)))

    def _attempt(self, picked: Picked, move: Move | Phrase) -> None:
        self._play.hurry()
        if self._pick(self._spot_of(picked)) == picked:
            self._piles.prefer(picked.place, picked.card)
            self._play.attempt(move)
        self.selected = None

    def _command(self, name: str) -> None:
        viewer = self._play.viewer
        target = None if viewer is None else self._board.quick_target(name, viewer)
        if target and (picked := self.selected or (self._pick(self.focus) if self.is_keyboard else None)):
            self._carry(picked, target)
        if name not in (*DIRECTIONS, "next", "previous", "confirm"):
            return
        was_keyboard, self.is_keyboard = self.is_keyboard, True
        if name not in DIRECTIONS:
            self._play.hurry()
        if name == "confirm" and self.selected and not was_keyboard:
            self._set_focus(self._spot_of(self.selected))
        if self.focus is None:
            self._set_focus(next(iter(self._choices() or self._spots())))
        elif name == "confirm":
            self._tap(self.focus)
        elif name in DIRECTIONS:
            spots = self._spots()
            index = nearest(self._middle(self.focus), DIRECTIONS[name], [self._middle(spot) for spot in spots])
            self._set_focus(self.focus if index is None else spots[index])
        elif choices := self._choices():
            step = 1 if name == "next" else -1
            index = choices.index(self.focus) + step if self.focus in choices else min(0, step)
            self._set_focus(choices[index % len(choices)])

    def _choices(self) -> list[Spot]:
        """What Tab steps through: where the selected card may go, or else the cards that have a move."""
        if self.selected:
            return [Spot(place) for place in self.targets()]
        movable = {route[:2] for route in self.routes()}
        return [s for s in self._spots() if (pick := self._pick(s)) and (pick.place, pick.card.face) in movable]
