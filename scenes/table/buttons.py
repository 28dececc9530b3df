"""The table's own buttons: the row of tools, and the one that lies over a covered or empty hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.live import commands
from scenes.cards.marks import draw_chip, fitting_name
from scenes.engine import glyphs, shapes
from scenes.engine.canvas import Canvas, Point, rect_at
from scenes.engine.inputs import Command, Input, Pressed
from scenes.engine.theme import GAP, LABEL, MARIGOLD, PAPER, SMALL, WOOD
from scenes.table.arranging import Arranger
from scenes.table.client import TableClient
from scenes.table.guide import Actions
from scenes.table.hud import HAND_COVER, draw_hand_cover
from scenes.ui.widgets import Button, ButtonPointer, icon

_USUAL_TOOLS = 6
_TAKE_BACK = (440, 42)
_AROUND_TAKE_BACK = 112
_RAISED_COVER = 76


class Buttons:
    """Lays out, draws and operates the buttons that lie on the table."""

    def __init__(self, client: TableClient, tools: Callable[[], Actions]) -> None:
        self._client = client
        self._arranger = Arranger(client)
        self._tools = tools
        self._double_presses = client.context.stack.double_presses
        self._pointer = ButtonPointer(self._double_presses)

    def showing(self) -> dict[str, Button]:
        """Return the buttons that show now, under the names of the commands that do the same."""
        strip = self._client.layout.slot("buttons").box
        client = self._client
        buttons = {}
        say = self._client.renderer.say
        tools = ({"sort": self._arranger.sort} if self._arranger.can_sort else {}) | self._tools()
        room = max(_USUAL_TOOLS, len(tools))
        side = min(*strip.size, max(strip.size) / room * 0.93)
        for i, (name, action) in enumerate(reversed(tools.items())):
            back = i * (max(strip.size) - side) / (room - 1)
            rect = FRect(strip.right - side, strip.bottom - side, side, side)
            rect.move_ip((-back, 0) if strip.w > strip.h else (0, -back))
            tool = Button(say(f"tool.{name}"), action, "table", icon(name, side * 0.66, PAPER), padding=(0, 0))
            buttons[name] = self._placed(tool, rect)
        if client.awaited is not None and client.hands.mode == "covered":
            buttons["confirm"] = self._placed(Button(say("table.show_hand"), client.uncover), self.hand_cover)
        elif (drawer := client.hands.drawer) is not None:
            draw = Button(say("table.draw_now", seat=drawer), partial(client.send, commands.SeeHand(), drawer))
            width = draw.widths(client.context.canvas).natural + 2 * GAP
            buttons["confirm"] = self._placed(draw, rect_at(client.layout.own_hand.center, width, 56))
        elif (
            (move := self._client.layout.gestures.pass_move) and client.animator.has_caught_up and move in client.legal
        ):
            rect = rect_at(self.hand_cover.center, 200, 56)
            buttons["pass"] = self._placed(Button(say("table.pass"), partial(client.attempt, move)), rect)
        if self._offers_take_back:
            seat = client.discarder
            at = client.layout.own_hand.center if self._is_cover_raised else client.layout.slot("prompt").box.center
            buttons["take_back"] = self._placed(
                Button(say("table.take_back", seat=seat), client.undo), self._take_back(at)
            )
        return buttons

    def _placed(self, button: Button, rect: FRect) -> Button:
        button.place(self._client.context.canvas, rect)
        return button

    def _take_back(self, at: Point) -> FRect:
        """Return the box of the button that takes a discard back. Large text widens it, up to the prompt's width."""
        width, height = _TAKE_BACK
        widest = self._client.layout.slot("prompt").box.w
        return rect_at(at, min(widest, width * self._client.context.canvas.text_scale), height)

    @property
    def hand_cover(self) -> FRect:
        """The sign that shows a covered hand. It lies on the hand, unless the last player was clicking there."""
        hand = self._client.layout.own_hand
        width, height = HAND_COVER
        cover = rect_at(hand.center, min(max(width, hand.w), width * self._client.context.canvas.text_scale), height)
        if self._is_cover_raised:
            bounds = self._client.renderer.bounds
            cover.h = _RAISED_COVER
            cover.bottom = hand.top - 6
            return cover if cover.top >= bounds.top else cover.move_to(top=hand.bottom + 6)
        return cover

    @property
    def in_the_prompts_place(self) -> FRect | None:
        """The box of the button that lies where the prompt would be, if one does."""
        if self._is_cover_raised:
            return self.hand_cover
        return self._take_back(self._client.layout.slot("prompt").box.center) if self._offers_take_back else None

    @property
    def _offers_take_back(self) -> bool:
        client = self._client
        return client.discarder is not None and not (client.is_players_turn and client.sees_hand)

    @property
    def _is_cover_raised(self) -> bool:
        hands = self._client.hands
        is_asking = hands.mode == "covered" and hands.awaited is not None
        return is_asking and hands.stray_presses.may_fall_on(self._client.layout.own_hand)

    def handle(self, action: Input) -> bool:
        """Take an input, and say whether it was meant for a button, or is one press too many."""
        if self._client.fast_forward.absorbs(action):
            return True
        buttons = self.showing()
        if isinstance(action, Command) and action.name in buttons:
            buttons[action.name].action()
            return True
        if self._pointer.handle(action, buttons, lambda name, _: buttons[name].action()):
            return True
        # The rest of a double click on a button must not fall on the cards under it.
        return isinstance(action, Pressed) and not self._double_presses.allows("cards")

    def release(self) -> None:
        self._pointer = ButtonPointer(self._double_presses)

    def draw(self, canvas: Canvas, is_for_a_pad: bool) -> None:
        buttons = self.showing()
        if (seat := self._client.awaited) is not None and "pass" not in buttons:
            hold = self._client.renderer.say("pad.peek" if is_for_a_pad else "hands.hold")
            words = buttons.pop("confirm").label if "confirm" in buttons else hold
            avatar = self._client.renderer.avatars[seat]
            draw_hand_cover(canvas, self.hand_cover, avatar, words, self._pointer.pointed_at == "confirm")
        if take_back := buttons.pop("take_back", None):
            self._draw_take_back(canvas, take_back, is_for_a_pad)
        for name, button in buttons.items():
            is_tool = button.tone == "table"
            if not is_tool:
                canvas.shadow(button.rect)
            button.has_focus = name == self._pointer.pointed_at or not is_tool
            button.draw(canvas)
        if (tool := buttons.get(self._pointer.pointed_at)) and tool.tone == "table":
            tip = FRect(0, 0, canvas.width_of(tool.label, SMALL) + 2 * GAP, canvas.size_of(SMALL) + 8)
            tip = tip.move_to(midbottom=tool.rect.move(0, -6).midtop).clamp(canvas.bounds.inflate(-GAP, -GAP))
            draw_chip(canvas, tool.label, tip.center, SMALL, PAPER, WOOD)

    def _draw_take_back(self, canvas: Canvas, button: Button, is_for_a_pad: bool) -> None:
        """Draw the button in its owner's colour, with the key or the pad's button that does the same."""
        client = self._client
        rect = button.rect
        edge = client.renderer.avatars[client.discarder or 0].colour
        canvas.shadow(rect, radius=rect.h / 2)
        canvas.box(rect, PAPER, rect.h, MARIGOLD if self._pointer.pointed_at == "take_back" else edge, 3)
        canvas.put(shapes.icon("undo", canvas.px(26), edge), (rect.x + 28, rect.centery))
        say = client.renderer.say
        rest = canvas.width_of(replace(say, names=[""])("table.take_back", seat=0), LABEL)
        name = fitting_name(canvas, LABEL, rect.w - _AROUND_TAKE_BACK - rest, say.name(client.discarder or 0))
        canvas.text(replace(say, names=[name])("table.take_back", seat=0), rect.center, LABEL, WOOD)
        key = (rect.right - 32, rect.centery)
        if is_for_a_pad:
            glyphs.draw_glyphs(canvas, "undo", client.context.pads.make, key, 27)
        else:
            draw_chip(canvas, client.renderer.say("keys.take_back"), key, SMALL, WOOD, PAPER)
