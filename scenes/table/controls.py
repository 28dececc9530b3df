"""Tap-then-tap, drag and drop, and the keyboard or a pad: the ways to carry a card from one place to another."""

from pygame import Vector2

from game.core.events import Place
from game.core.phrases import Phrase
from game.core.rules import Move
from scenes.cards.poses import SMALL_CARD
from scenes.cards.sprites import CardSprite
from scenes.engine import timing
from scenes.engine.inputs import DIRECTIONS, HAND_MOVES, Command, Input, Pointed, Pressed, Released, nearest
from scenes.engine.tweens import Tween
from scenes.table.arranging import Arranger
from scenes.table.client import TableClient
from scenes.table.spots import Picked, Spot, Spots

DRAG_DISTANCE = 9
CENTRING_DISTANCE = 110
CARRIED_HEIGHT = 140
HOVER_LIFT = 0.05
SELECTED_LIFT = 0.12
"""Both are shares of a card's height."""


class Controls:
    """Keeps the focus and the selected card, and turns taps, drags and keys into moves."""

    def __init__(self, client: TableClient) -> None:
        self._context = client.context
        self._client = client
        self._layout = client.layout

        self.spots = Spots(client)
        self._arranger = Arranger(client)
        self.selected: Picked | None = None
        self.focus: Spot | None = None
        self.is_keyboard = False
        self._dwell: Tween | None = None
        self._focus_point = Vector2()
        self._press: tuple[Spot | None, Vector2] | None = None
        self._is_early = False
        """Whether the last press came before the table was ready for a move, and so may only hurry it."""
        self._double_click = Tween(timing.DOUBLE_CLICK)
        """With one-click play, a press does nothing while this runs."""
        self._grip: Vector2 | None = None
        """While dragging, this runs from the pointer to the middle of the card."""
        self._lifted: set[CardSprite] = set()
        self._aimed_for: object = None
        """The position in which a pad's focus was last placed for it."""
        self._suggested: tuple[CardSprite | None, Place | None] = None, None

    @property
    def is_dragging(self) -> bool:
        return self._grip is not None

    @property
    def is_arranging(self) -> bool:
        """Whether a card of the hand is being dragged along it."""
        card = self.hand_card
        return bool(card and card.held and self._layout.own_hand.collidepoint(card.held.centre))

    @property
    def hand_card(self) -> CardSprite | None:
        """The card of the hand that is selected, or else in focus."""
        picked = self.spots.pick(self.selected.spot if self.selected else self.focus)
        return picked.spot.card if picked else None

    def inspected(self) -> Place | None:
        """Return the player's pile that the focus has come to rest on, if a close-up would show it better."""
        focus = self.focus
        is_resting = self._dwell and self._dwell.is_done and not self.selected
        if not focus or focus.card or focus.place.seat is None or not is_resting:
            return None
        showing = [sprite for sprite in self._client.piles.sprites[focus.place] if sprite.face]
        return focus.place if len(showing) > 1 or (showing and showing[0].home.height < SMALL_CARD) else None

    def targets(self) -> list[Place]:
        """Return the piles that the selected card may go to."""
        return [route.target for route in self.spots.routes().get(self.selected, [])] if self.selected else []

    def suggest(self, card: CardSprite | None, target: Place | None) -> None:
        """Bring a pad's focus to a hinted card, from where two presses make the move."""
        if (card, target) != self._suggested:
            self._suggested = card, target
            if picked := next((pick for pick in self.spots.routes() if pick.card is card), None):
                self.drop()
                self._aim_at(picked.spot)

    def handle(self, action: Input) -> None:
        self._forget_what_has_gone()
        match action:
            case Pointed(at):
                self._point(at)
            case Pressed(at):
                self._let_go()
                self._point(at)
                self._press = self.focus, at
                self._catch_up()
            case Released(at):
                self._release(at)
            case Command(name) if not self.is_dragging:
                self._command(name)

    def ignore_a_double_click(self) -> None:
        """Keep a second press, which was meant for something that has just gone, from playing a card."""
        self._double_click.elapsed = 0

    def drop(self) -> bool:
        """Let go of the selection, and say whether there was one."""
        had_one = self.selected is not None
        if self.selected and self._context.pads.in_use:
            self._set_focus(self.selected.spot)
        self._let_go()
        self.selected = self._dwell = None
        return had_one

    def update(self, dt: float) -> bool:
        self._forget_what_has_gone()
        self._double_click.advance(dt)
        has_aimed = self._aim()
        lifts = {self.spots.pick(self.focus): HOVER_LIFT, self.selected: SELECTED_LIFT}
        # A card in a stack stays low, so as not to hide the rank under it.
        heights = {pick.card: lift * (1 if pick.spot.card else 0.25) for pick, lift in lifts.items() if pick}
        for card in self._lifted | heights.keys():
            self._client.piles.lift(card, heights.get(card, 0) * card.home.height)
        self._lifted = set(heights)
        return bool(self._dwell and self._dwell.completes(dt)) or has_aimed

    def _aim(self) -> bool:
        """Put a pad's focus on a likely card in each new position, a pile's before the hand's. Say whether it did."""
        client = self._client
        if not self._context.pads.in_use:
            self._aimed_for = None
            return False
        can_move = client.is_players_turn and client.sees_hand and client.animator.has_caught_up
        position = (can_move and client.live.revision,)
        if position == self._aimed_for:
            return False
        self._aimed_for = position
        self.is_keyboard = True
        if self.selected:
            self._set_focus(self.focus or self.selected.spot)
        elif can_move:
            routes = self.spots.routes()
            plays = [pick.spot for pick in routes if any(map(self._layout.gestures.is_play, routes[pick]))]
            self._aim_at((sorted(plays, key=lambda spot: bool(spot.card)) or self._choices() or self.spots.all())[0])
        else:
            self._aim_at(None)
        return True

    def _aim_at(self, spot: Spot | None) -> None:
        """Move the focus without starting a close-up."""
        self._set_focus(spot)
        self._dwell = None

    def _likely_target(self, picked: Picked) -> Place | None:
        """Return the hinted pile, or else a play before a discard, and an empty pile for a discard."""

        def order(place: Place) -> tuple[bool, bool, bool]:
            is_play = self._layout.gestures.is_play(picked.to(place))
            is_suggested = (picked.card, place) == self._suggested
            return not is_suggested, not is_play, not is_play and bool(self._client.piles.sprites[place])

        return min(self.targets(), key=order, default=None)

    def _forget_what_has_gone(self) -> None:
        if self.selected and self.spots.pick(self.selected.spot) != self.selected:
            self.drop()
        if self.focus and self.focus.card and not self.spots.pick(self.focus):
            hand = [spot for spot in self.spots.hand() if self.is_keyboard and self.spots.pick(spot)]
            self._set_focus(min(hand, key=lambda s: self.spots.middle(s).distance_to(self._focus_point), default=None))

    def _set_focus(self, spot: Spot | None) -> None:
        if spot != self.focus:
            self.focus = spot
            self._dwell = Tween(timing.HOVER)
        if spot:
            self._focus_point = self.spots.middle(spot)

    def _point(self, at: Vector2) -> None:
        self.is_keyboard = False
        pressed, started = self._press or (None, at)
        if not self.is_dragging and at.distance_to(started) > DRAG_DISTANCE and (picked := self.spots.pick(pressed)):
            self.selected = picked
            self._grip = picked.card.pose.centre - started
            self._arranger.begin_drag()
            self._context.audio.play("tap")
        if self.selected and self._grip is not None:
            # The card slides under the pointer as it leaves, so the two never disagree about where it is dropped.
            left = max(0, 1 - at.distance_to(started) / CENTRING_DISTANCE)
            height = self.selected.card.home.height
            carried = min(height, CARRIED_HEIGHT)
            self._client.piles.hold(self.selected.card, at + self._grip * left, carried + (height - carried) * left)
            if self.selected.spot.card:
                self._arranger.drag(self.selected.card, at)
            place = self.spots.drop_target(at, self.selected)
            self._set_focus(Spot(place) if place else None)
        else:
            self._set_focus(self.spots.at(at))

    def _let_go(self) -> None:
        if self.selected and self.selected.card.held:
            self._client.piles.let_go(self.selected.card)
        self._press = self._grip = None

    def _release(self, at: Vector2) -> None:
        if self._press is None:
            return
        self._point(at)
        pressed, started = self._press
        carried = self.selected if self.is_dragging else None
        self._let_go()
        if not carried:
            if self.focus == pressed or at.distance_to(started) <= DRAG_DISTANCE:
                self._choose(pressed, at)
        elif self.focus:
            self._carry(carried, self.focus.place)
        elif at.distance_to(started) > 3 * DRAG_DISTANCE:  # Less is a tap by an unsteady hand, and selects.
            self.selected = None
        elif self._client.is_one_click:
            self.selected = None
            self._choose(pressed, at)

    def _catch_up(self) -> None:
        """Note whether a press has come early, and catch the table up if it is the player's turn."""
        client = self._client
        is_unready = client.animator.is_before_a_score or (client.is_one_click and not client.animator.is_idle)
        self._is_early = client.fast_forward.is_waiting or is_unready
        client.hurry()

    def _choose(self, spot: Spot | None, at: Vector2 | None) -> None:
        """Act on a click at that point, or with `None` on a confirm. An early one never makes a move."""
        client = self._client
        picked = self.spots.pick(spot)
        if client.is_one_click and not self._double_click.is_done:
            return
        if self._is_early:
            client.fast_forward.press(at)
            if at is not None:
                self.selected = None if client.is_one_click else picked
        elif client.is_one_click and picked:
            self._attempt(picked, self._layout.gestures.quick_move(client.view, picked.place, picked.face))
            self.ignore_a_double_click()
        else:
            self._tap(spot)

    def _tap(self, spot: Spot | None) -> None:
        selected = self.selected
        picked = self.spots.pick(spot)
        if spot is None or (spot.card and not picked):
            self.selected = None
        elif selected and picked == selected:
            self._attempt(selected, self._layout.gestures.quick_move(self._client.view, selected.place, selected.face))
        elif selected and (not picked or self._is_put_down_on(selected, spot)):
            self._carry(selected, spot.place)
        elif picked:
            self.selected = picked
            self._context.audio.play("tap")
            if self._context.pads.in_use and (target := self._likely_target(picked)):
                self._set_focus(Spot(target))

    def _is_put_down_on(self, selected: Picked, spot: Spot) -> bool:
        """Say whether a tap on one's own pile puts the selected hand card there, and doesn't pick that pile's up."""
        return bool(selected.spot.card) and not spot.card and not self._layout.gestures.is_play(selected.to(spot.place))

    def _carry(self, picked: Picked, target: Place) -> None:
        self._attempt(picked, self._layout.gestures.move(picked.to(target)))

    def _attempt(self, picked: Picked, move: Move | Phrase) -> None:
        self._client.hurry()
        if self.spots.pick(picked.spot) == picked:
            self._client.piles.prefer(picked.place, picked.card)
            self._arranger.keep()
            self._client.attempt(move)
        self.selected = None
        if self.is_keyboard:
            self._set_focus(picked.spot)
        self._dwell = None

    def _command(self, name: str) -> None:
        target = self._layout.gestures.key_target(name, self._layout.bottom)
        if target and (picked := self.selected or self.spots.pick(self.focus)):
            self._carry(picked, target)
        if name in HAND_MOVES and (card := self.hand_card):
            self.is_keyboard = True
            self._arranger.move(card, HAND_MOVES[name])
            self._set_focus(self.focus)
        if name not in (*DIRECTIONS, "next", "previous", "confirm"):
            return
        was_keyboard, self.is_keyboard = self.is_keyboard, True
        if name not in DIRECTIONS:
            is_sweeping = self._client.animator.is_lingering
            self._catch_up()
            self._is_early |= is_sweeping  # Unlike a click, the press was aimed at no card.
        if self.selected and not was_keyboard:
            self._set_focus(self.selected.spot)
        if name == "confirm" and (self.focus or self._is_early):
            self._choose(self.focus, None)
        elif self.focus is None:
            self._set_focus((self._choices() or self.spots.all())[0])
        elif name in DIRECTIONS:
            self._move_focus(DIRECTIONS[name])
        elif choices := self._choices():
            step = 1 if name == "next" else -1
            index = choices.index(self.focus) + step if self.focus in choices else min(0, step)
            self._set_focus(choices[index % len(choices)])

    def _move_focus(self, direction: Vector2) -> None:
        """Move the focus. A pad carries a card only among the piles that take it, or with no choice lets it go."""
        spots = self.spots.all()
        if self.selected and self._context.pads.in_use:
            if len(self.targets()) > 1:
                spots = self._choices()
            else:
                self.drop()
        assert self.focus
        index = nearest(self.spots.middle(self.focus), direction, list(map(self.spots.middle, spots)))
        self._set_focus(self.focus if index is None else spots[index])

    def _choices(self) -> list[Spot]:
        """Return what Tab steps through: where the selected card may go, or else the cards that have a move."""
        return list(map(Spot, self.targets())) if self.selected else [pick.spot for pick in self.spots.routes()]
