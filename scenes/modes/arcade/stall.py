"""The stall between tables: its wares, the tray to sell from and arrange, and the tables that are to come."""

import math
from collections.abc import Iterator
from functools import partial

from pygame import Vector2

from game.core.phrases import Phrase
from game.household.runs import Held, Ware
from game.live.commands import ModeCommand
from game.modes.arcade.commands import Buy, Eat, Reorder, Restock, Sell
from game.modes.arcade.rules import SLOTS, SNACK_SLOTS
from game.modes.arcade.treats import Melts, Pays, Snack
from game.modes.arcade.words import figure, interest_words
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import Effects
from scenes.engine.inputs import HAND_MOVES, Command, Input, Pointed, Pressed, Released
from scenes.engine.particles import SPARKS
from scenes.engine.theme import (
    CLEAR,
    COBALT,
    FADED,
    FIGURE,
    GAP,
    HEADING,
    INK,
    LABEL,
    LEAF,
    MARIGOLD,
    MIST,
    NOTE,
    SAND,
    SMALL,
    TERRACOTTA,
    TINY,
    WOOD,
    Style,
)
from scenes.engine.transcript import as_sentences
from scenes.engine.tweens import Tween
from scenes.modes.arcade.awning import DEPTH, draw_awning
from scenes.modes.arcade.client import RunClient
from scenes.modes.arcade.meal import courses, courses_won
from scenes.modes.arcade.parts import (
    about_treat,
    art,
    colour_of,
    draw_art,
    draw_tip,
    hearts,
    locked_art,
    remark,
)
from scenes.ui.context import AppContext
from scenes.ui.figures import minutes
from scenes.ui.layout import Box, Column, Grid, Panel, Picture, Revealed, Row, Spoken, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button, icon

_PLATE = 66
_WARE = 116
_TARGET = Style("serif", 46, is_fixed=True)
_DRAG_DISTANCE = 12

Slot = tuple[bool, int]
"""A slot says whether it is a snack's, and has a number among those of its kind."""


class StallPage(Page):
    """Sends a run's shopping, and follows whatever its people do on their phones."""

    width = 1256
    is_tall = True
    padding = (2 * GAP, GAP + 4)

    def __init__(self, context: AppContext, client: RunClient) -> None:
        self._client = client
        self._run = client.run
        self._revision = client.live.revision
        self._chosen: Slot | None = None
        """The treat or snack whose words and buttons show under the tray."""
        self._refusal: Phrase | None = None
        self._plates: dict[Slot, Button] = {}
        self._pointer: Vector2 | None = None
        self._held: tuple[Slot, Vector2] | None = None
        """The treat on which the pointer's button went down, and where."""
        self._effects = Effects()
        self._laying_out = Tween(timing.SWELL)
        """The wares' pictures come one after another."""
        self._quiet = Tween(timing.INPUT_DELAY)
        """Until this is done, a confirm is the last of those that hurried the bill, and buys nothing."""
        super().__init__(context)

    @property
    def main_button(self) -> Button | None:
        return self._next

    def back(self) -> None:
        """Go to the button that leaves, since a stray press of Escape shouldn't end the evening's run."""
        if self._chosen:
            self._choose(None)
        elif self.focused is self._leave:
            self.context.navigation.menu()
        else:
            self.focus_on(self._leave)

    def prompts(self) -> dict[str, str]:
        slot = self._slot_in_focus
        moves = {"move_left move_right": self.say("pad.arrange")} if slot and not slot[0] else {}
        return moves | super().prompts()

    def update(self, dt: float) -> bool:
        self._client.tell_of_unlocks()
        self._quiet.advance(dt)
        if self._run.phase == "over":
            self.context.stack.pop()
        elif self._revision != self._client.live.revision:
            self._choose(None)
        else:
            return self._effects.update(dt) | self._laying_out.advance(dt)
        return True

    def handle(self, action: Input) -> None:
        if action == Command("confirm") and not self._quiet.is_done:
            self._quiet.elapsed = 0
            return
        self._quiet.finish()
        self._pointer = action.at if isinstance(action, Pointed | Pressed | Released) else None
        slot, carried = self._slot_under_pointer, self._carried
        if isinstance(action, Pressed):
            self._held = (slot, action.at) if slot and not slot[0] else None
        elif isinstance(action, Released):
            self._held = None
            if carried and slot != carried and self._plates[carried].rect.inflate(1200, 80).collidepoint(action.at):
                treats = (each for each in self._plates if not each[0])
                nearest = min(treats, key=lambda each: abs(self._plates[each].rect.centerx - action.at.x))
                self._move(carried[1], nearest[1])
                return
        elif isinstance(action, Command) and action.name in HAND_MOVES:
            if (slot := self._slot_in_focus or self._chosen) and not slot[0]:
                self._move(slot[1], slot[1] + HAND_MOVES[action.name], takes_focus=True)
            return
        super().handle(action)

    def header(self) -> Box:
        run, say = self._run, self._client.say
        seconds = minutes(math.ceil(run.seconds))
        clock = Spoken(
            say("speech.seconds", count=math.ceil(run.seconds)), Row(icon("clock", 24), Text(seconds, LABEL), gap=2)
        )
        words = Text(say(self._refusal), LABEL, TERRACOTTA, grow=1) if self._refusal else self._advice()
        standing = Row(
            Text(say("arcade.stall"), HEADING),
            words,
            clock if run.is_timed else None,
            hearts(say, run.lives, 26),
            Panel(Text(f"${run.money}", FIGURE, WOOD, "centre"), MARIGOLD, padding=(GAP, 3), width=80),
            gap=GAP + 6,
        )
        return Column(Picture((0, DEPTH - GAP), lambda canvas, rect: None), standing, gap=0)

    def content(self) -> Box:
        wares = Grid((self._ware(number, ware) for number, ware in enumerate(self._run.wares)), 5, gap=8, grow=1)
        shop = Column(wares, self._tray(), gap=10, width=640, grow=2.75)
        to_come = courses(self._client)
        behind = courses_won(self._client) if len(to_come) == 1 else []
        ahead = Column(self._next_table(), *behind, *to_come, gap=8, width=280, grow=1)
        return Row(shop, ahead, gap=GAP + 4, fill=True)

    def footer(self) -> Box:
        say = self._client.say
        way = next(iter(self._client.live.ways_on()), None)
        self._leave = Button(say("arcade.later"), self.context.navigation.menu)
        self._next = way and Button(say(way.label), partial(self._client.live.choose, way.name), "main", width=220)
        restock = Button(say("arcade.restock", price=self._run.restock_price), self._restock)
        return Row(restock, Box(grow=1), self._leave, self._next, fill=True)

    def draw_sheet(self, canvas: Canvas) -> None:
        super().draw_sheet(canvas)
        draw_awning(canvas, self.sheet)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        slot = self._slot_under_pointer
        if (carried := self._carried) and self._pointer:
            draw_art(canvas, self._run.rules.treat(self._at(carried).name).name, self._pointer, _PLATE * 1.2)
        elif slot and slot != self._chosen:
            draw_tip(
                canvas,
                about_treat(self._client.say, self._run.rules, self._at(slot), self._record_of(slot)),
                self._plates[slot].rect,
            )
        self._effects.draw(canvas)

    @property
    def _slot_in_focus(self) -> Slot | None:
        return next((slot for slot, plate in self._plates.items() if plate is self.focused), None)

    @property
    def _slot_under_pointer(self) -> Slot | None:
        at = self._pointer
        if at is None or not self.scroller.rect.collidepoint(at):
            return None
        return next((slot for slot, plate in self._plates.items() if plate.rect.collidepoint(at)), None)

    @property
    def _carried(self) -> Slot | None:
        """The treat that is being dragged."""
        if self._held and self._pointer and self._pointer.distance_to(self._held[1]) > _DRAG_DISTANCE:
            return self._held[0]
        return None

    def _at(self, slot: Slot) -> Held:
        return (self._run.snacks if slot[0] else self._run.treats)[slot[1]]

    def _record_of(self, slot: Slot) -> str:
        """Say on how many of the last table's plays a treat fired, if it did."""
        counts, name = self._run.counts, self._at(slot).name
        fired = sum(any((step.kind, step.name) == ("treat", name) for step in count.steps) for count in counts)
        return self.say("arcade.fired", count=fired, total=len(counts)) if fired else ""

    def _advice(self) -> Box:
        run, say = self._run, self._client.say
        if self._client.is_teaching and run.tables_dealt <= 3:
            name = "buy" if not run.treats else "order" if len(run.treats) > 1 else "boss"
            return Text(say(f"arcade_tip.{name}"), SMALL, LEAF, grow=1)
        return Text(say(interest_words(run)), NOTE, FADED, grow=1)

    def _next_table(self) -> Box:
        """Return the next target against the last score, over the words of its boss if it has one."""
        run, say = self._run, self._client.say
        table = run.ahead()[0]
        words = Column(
            Text(say("arcade.next_target"), SMALL, MIST, "centre"),
            Text(figure(table.target), _TARGET, MARIGOLD, "centre"),
            Text("" if table.rule else say("arcade.you_scored", points=figure(run.points)), NOTE, MIST, "centre"),
            gap=-4,
            centred=True,
            grow=1,
        )
        talk = remark(self.context, say, table.rule, "before") if table.rule else None
        return Panel(Column(words, talk, gap=6), WOOD, padding=(10, 8), grow=1)

    def _ware(self, number: int, ware: Ware) -> Box:
        run, say = self._run, self._client.say
        treat = run.rules.treat(ware.name)
        if ware.is_sold:
            sold = Column(art(treat.name, _WARE, 0.2), Text(say("arcade.sold"), LABEL, FADED, "centre"), centred=True)
            return Panel(sold, CLEAR, SAND, (6, 8), width=140)
        deed = treat.deed if run.is_locked(ware.name) else None
        now = treat.now(treat.first_growth) if treat.first_growth and not isinstance(treat, Melts) else None
        is_affordable = ware.price <= run.money
        price = Text(f"${ware.price}", FIGURE, WOOD if is_affordable else FADED, "centre")
        tag = Row(Panel(price, MARIGOLD if is_affordable else SAND, padding=(16, 0)), align="centre")
        picture = Revealed(
            lambda: self._laying_out.progress > number / len(run.wares),
            (locked_art if deed else art)(treat.name, _WARE),
        )
        colour = LEAF if isinstance(treat, Snack) else MARIGOLD if isinstance(treat, Pays) else colour_of(treat.gain())
        face = Column(
            Panel(picture, (FADED if deed else colour) + "38", padding=(0, 6)),
            Text(say(treat.title), LABEL, INK, "centre"),
            Text(say("arcade.snack") if isinstance(treat, Snack) else "", TINY, LEAF, "centre"),
            Text(say(treat.about), NOTE, FADED if deed else INK, "centre"),
            Text(say(now) if now and not deed else "", SMALL, COBALT, "centre"),
            Box(grow=1),
            Text(say("arcade_refusal.locked", deed=deed.words), SMALL, TERRACOTTA, "centre") if deed else tag,
            gap=2,
        )
        return Button(say(treat.title), partial(self._buy, number), face=face, padding=(7, 8), width=140)

    def _tray(self) -> Box:
        self._plates = {}
        plates = Row(*self._plates_of(False, SLOTS), Box(grow=1), *self._plates_of(True, SNACK_SLOTS), gap=8)
        return Panel(Column(plates, self._about_the_chosen(), gap=6), LEAF + "28", padding=(GAP, 10))

    def _plates_of(self, are_snacks: bool, count: int) -> Iterator[Box]:
        run, say = self._run, self._client.say
        held = run.snacks if are_snacks else run.treats
        for number in range(count):
            if number >= len(held):
                word = Text(say("arcade.snack_slot") if are_snacks else str(number + 1), TINY, FADED, "centre")
                room = Picture((_PLATE, _PLATE), lambda canvas, rect: None)
                yield Spoken("", Panel(Box([room, word]), CLEAR, LEAF + "60", (GAP, 4)))
                continue
            treat, slot = run.rules.treat(held[number].name), (are_snacks, number)
            now = treat.now(held[number].growth)
            spoken = as_sentences([say("arcade.on_tray", name=treat.title), say(treat.about), say(now) if now else ""])
            choose = partial(self._choose, slot)
            is_chosen = slot == self._chosen
            face = art(treat.name, _PLATE)
            self._plates[slot] = Button(
                say(treat.title), choose, face=face, spoken=spoken, is_chosen=is_chosen, padding=(GAP, 4)
            )
            yield self._plates[slot]

    def _about_the_chosen(self) -> Box:
        say = self._client.say
        room = Picture((0, 68), lambda canvas, rect: None, has_text=True)
        if not (slot := self._chosen):
            words = say("arcade.arrange" if self._plates else "arcade.empty_tray", count=SLOTS)
            return Box([room, Text(words, NOTE, INK)])
        is_snack, number = slot
        held = self._at(slot)
        buttons = []
        if not is_snack:
            for side, to in (("left", number - 1), ("right", number + 1)):
                move = partial(self._move_the_chosen, to - number)
                buttons.append(Button(say(f"arcade.move_{side}"), move, face=icon(side, 25)))
        elif not self._run.refusal(self._client.seat, Eat(number)):
            buttons.append(Button(say("arcade.eat"), partial(self._send, Eat(number), "treat"), "offer"))
        sell = partial(self._send, Sell(number, is_snack), "sell")
        buttons.append(Button(say("arcade.sell", price=held.sells_for), sell))
        return Box([room, Row(about_treat(say, self._run.rules, held, self._record_of(slot)), *buttons, gap=8)])

    def _choose(self, slot: Slot | None) -> None:
        self._chosen = slot
        self._revision = self._client.live.revision
        self._held = None
        self.refresh()

    def _send(self, command: ModeCommand, sound: str, then_chosen: Slot | None = None) -> bool:
        self._refusal = self._client.send(command)
        if not self._refusal:
            self.context.audio.play(sound)
        self._choose(self._chosen if self._refusal else then_chosen)
        return not self._refusal

    def _restock(self) -> None:
        if self._send(Restock(), "reroll"):
            self._laying_out.elapsed = 0

    def _buy(self, number: int) -> None:
        before = set(self._plates)
        if self._send(Buy(number), "buy") and not self.context.settings.reduced_motion:
            for slot in self._plates.keys() - before:
                self._effects.particles.burst(SPARKS, self._plates[slot].rect.center, 24)

    def _move_the_chosen(self, by: int) -> None:
        if self._chosen:
            self._move(self._chosen[1], self._chosen[1] + by)

    def _move(self, number: int, to: int, takes_focus: bool = False) -> None:
        if to in range(len(self._run.treats)) and self._send(Reorder(number, to), "slide", (False, to)) and takes_focus:
            self.focus_on(self._plates[False, to])
