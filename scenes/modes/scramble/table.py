"""A race's table. It shows each change the moment that it happens, whatever else is in flight."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect, Vector2

from game.core.cards import Card
from game.core.events import Event, Moved, Outcome, Place, Told
from game.core.phrases import Phrase, phrase
from game.core.racing import Press
from game.live import commands
from game.live.connection import Connection
from game.live.race_status import COUNT_SECONDS, RaceStatus
from game.modes.lessons.race import Coaching
from game.modes.scramble.series import champions, piles_left, wins_after
from scenes.cards.card_pictures import SHADED
from scenes.cards.cues import Cue
from scenes.cards.race_layout import FLIGHT, RaceLayout
from scenes.cards.sprites import CardSprite
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.devices import keys_of
from scenes.engine.effects import Caption, Effects, Ripple
from scenes.engine.inputs import Command, Input, Pressed
from scenes.engine.music import RACE_LEVELS
from scenes.engine.pads import Pad
from scenes.engine.stack import Scene
from scenes.engine.table_map import TableMap
from scenes.engine.theme import HINT, MARIGOLD, PAPER, TERRACOTTA, WIDTH, Colour
from scenes.engine.transcript import as_sentences
from scenes.engine.tweens import Tween
from scenes.modes.scramble import marks
from scenes.modes.scramble.controls import RaceControls
from scenes.modes.scramble.keys_sheet import KeysSheet
from scenes.modes.scramble.results import LessonDone, RaceResults
from scenes.table import hud
from scenes.table.ending import Ending, Finale
from scenes.table.guide import Actions
from scenes.table.pause import PauseMenu, ResignSheet
from scenes.table.renderer import TableRenderer
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext
from scenes.ui.widgets import Button, ButtonPointer, icon

_SPRINT = 2
"""The music quickens, and a seat's count is called out, once it has this few cards to go."""
_LAST_SECONDS = 60
_UNSKIPPABLE = 2.5
"""Everyone is still pressing when a race ends, so its celebration takes no press for this many seconds."""
_SKIPS = ("confirm", "cancel", "pause")
_STRAY_KEYS = dict.fromkeys(range(pygame.K_a, pygame.K_z + 1), "")
"""A finger that slips on to another letter must not open a sheet or fill the screen."""


class RaceScene(Scene):
    """Shows a live race to everyone at the screen, and takes all their devices' input at once."""

    is_shared = True

    def __init__(self, context: AppContext, live: Connection, table_map: TableMap | None = None) -> None:
        assert live.setup.race_rules
        self.context = context
        self.live = live
        self.pause_entries: Actions = {}
        """Further buttons for the pause menu, under their text keys."""
        self.on_close: Callable[[], None] = lambda: None
        self.renderer = TableRenderer(context, live.as_played, live.pack_size, table_map)
        assert isinstance(self.renderer.layout, RaceLayout)
        self.layout = self.renderer.layout
        self.controls = RaceControls(context, live, self.layout, self.renderer.piles, self._refuse)
        self.ending: Ending | None = None
        self.waits_for_speech = False
        """While this is true the count stands still. A race that is running never waits."""
        self._rules = live.setup.race_rules
        self._animator = self.renderer.animator
        self._effects = self._animator.effects
        self.words = Effects()
        """The count and the messages, which are for reading, so the speed setting leaves them alone."""
        self._coaching = live.of_mode if isinstance(live.of_mode, Coaching) else None
        self._pointer = ButtonPointer(context.stack.double_presses)
        self._unskippable = Tween(_UNSKIPPABLE)
        self._players = live.players
        self._status = self._read_status()
        self._counted = 0
        """The figure of the count that was last called."""
        self._moods: dict[int, tuple[str, Tween]] = {}
        self._playable: dict[int, set[tuple[Place, Card]]] = {}
        self._spoken_news = ""
        self._is_covered = self._is_over = self._is_sprint = False
        self.renderer.on_event = self._on_event
        self._feed = live.follow(lambda: self._feed.has_changes or not self._animator.is_idle)
        self._collect(is_animated=False)

    @property
    def own_keys(self) -> Mapping[int, str]:
        key_sets = self.controls.key_sets
        return (_STRAY_KEYS if len(key_sets) > 1 else {}) | keys_of(*key_sets)

    def prompts(self) -> dict[str, str]:
        return {command: self.renderer.say(f"scramble_keys.{name}") for name, command in marks.ACTIONS.items()}

    def spoken_text(self) -> list[str]:
        say = self.renderer.say
        title = say("speech.table_of", game=say("scramble.name"), seats=range(self.layout.seats))
        waiting = [say("scramble.take_seat_spoken", seat=seat) for seat in self.controls.waiting[:1]]
        lines = [title, say("scramble.speech_warning"), *waiting, self._coachs_words(), self._spoken_news]
        return list(filter(None, lines))

    def spoken_focus(self) -> str:
        """Return the card that the last person to act is on, and whether it fits. That alone is said unasked."""
        say = self.renderer.say
        if (seat := self.controls.last_seat) is None or self._status.count or self._is_over:
            return ""
        cursor = self.controls.cursors[seat]
        if self._status.rests[seat] or not (press := cursor.press()):
            return say("scramble.rest" if self._status.rests[seat] else "phone_seat.empty")
        readings = self.layout.readings(self.live.view(seat), self.live.gestures, say, seat)
        if cursor.aim:
            return readings.pile(cursor.aim)
        pile = "" if press.source.pile == "hand" else readings.pile_name(press.source)
        fits = say("speech.playable") if press[:2] in self._playable[seat] else ""
        return as_sentences([", ".join(filter(None, [say.card(press.card), pile, fits]))])

    def pause(self) -> None:
        """Open the pause menu."""
        live = self.live
        first = {"scramble.change_devices": self._change_devices} if len(self.controls.devices) > 1 else {}
        last: Actions = {"button.controls": partial(self.context.open, KeysSheet)}
        if "resign" in live.tools and live.setup.people and live.has_begun and live.turn is not None:
            last["button.resign"] = partial(self.context.open, ResignSheet, live, "resign", self._close_sheets)
        self.context.open(PauseMenu, live, (), {**first, **self.pause_entries}, last)

    def refresh(self) -> None:
        self.controls.let_go()
        self.renderer.refresh(self.live.as_played)
        for cursor in self.controls.cursors:
            cursor.refresh()

    def suspend(self) -> None:
        self._is_covered = True
        self.controls.let_go()
        self._effects.clear()
        self.words.clear()
        if not self._is_over:
            self.live.send(None, commands.Pause())
            self.context.audio.set_tension(0)

    def resume(self) -> None:
        self._is_covered = False
        self._counted = 0
        self.live.send(None, commands.Resume())

    def close(self) -> None:
        self.context.audio.set_tension(0)
        self.on_close()

    def handle(self, action: Input) -> None:
        is_keyboard = self.context.pads.in_use is None
        if self.ending:
            if self._unskippable.is_done and _is_a_press(action):
                self._show_results()
        elif action == Command("pause") or (action == Command("cancel") and is_keyboard):
            self.pause()
        elif action == Command("controls"):
            self.context.open(KeysSheet)
        elif self.controls.carrier or not self._pointer.handle(action, self._buttons(), lambda *_: self.pause()):
            if isinstance(action, Command) or _is_a_press(action):
                self._catch_up()
            self.controls.handle(action)

    def update_while_covered(self) -> bool:
        """Close the sheets if a phone has ended the pause."""
        if self._is_over or self.live.pause:
            return False
        self._close_sheets()
        return True

    def update(self, dt: float) -> bool:
        if self.ending:
            self._effects.update(dt)
            self._unskippable.advance(dt)
            if not self.ending.update(dt):
                self._show_results()
            return True
        if self._should_pause():
            self.pause()
            return True
        if self._players != self.live.players:
            self._players = self.live.players
            self.refresh()
        has_changed = self.controls.update(dt)
        self.live.update(0 if self.waits_for_speech and self._status.count else dt, 1)
        has_changed |= self._collect() | self._follow_the_status()
        has_changed |= self._animator.update(dt, skips_pauses=False) | self.words.update(dt)
        moods = len(self._moods)
        self._moods = {seat: mood for seat, mood in self._moods.items() if mood[1].advance(dt)}
        return has_changed or moods != len(self._moods)

    def draw(self, canvas: Canvas) -> None:
        if self.ending:
            self.ending.draw(canvas)
        else:
            self._draw_table(canvas)
        self._effects.draw(canvas)
        self.words.draw(canvas)

    def _draw_table(self, canvas: Canvas) -> None:
        renderer = self.renderer
        status = self._status
        renderer.draw_ground(canvas, None, moods={seat: mood for seat, (mood, _) in self._moods.items()})
        if self._is_covered and self.live.hides_cards:
            renderer.draw_backs(canvas)
            return
        for seat, device in self.controls.devices.items():
            if device:
                box = self.layout.slot("keys", seat).box
                draw = partial(marks.draw_keys, canvas, renderer.say, box, device)
                canvas.section(("keys", seat), (box, device, renderer.say), draw)
        is_running_out = status.seconds_left <= _LAST_SECONDS
        seconds = math.ceil(status.seconds_left) if is_running_out else status.seconds
        marks.draw_clock(canvas, self.layout.slot("clock").box, seconds, is_running_out)
        carrier = self.controls.carrier
        renderer.draw_cards(
            canvas, self._outlines(), dict.fromkeys(self.controls.targets(carrier) if carrier else (), MARIGOLD)
        )
        if self._is_over:
            return
        self._draw_seats(canvas)
        for name, button in self._buttons().items():
            button.has_focus = name == self._pointer.pointed_at
            button.draw(canvas)
        if words := self._coachs_words():
            hud.draw_prompt(canvas, self.layout.slot("prompt").box, words, "hint")

    def _draw_seats(self, canvas: Canvas) -> None:
        drawing = self.renderer.drawing(canvas)
        say = drawing.say
        waiting = self.controls.waiting
        for cursor, avatar in zip(self.controls.cursors, drawing.avatars, strict=True):
            seat = cursor.seat
            if rest := self._status.rests[seat]:
                marks.draw_rest(drawing, self.layout, seat, rest)
            if seat in waiting or seat in self.live.absences:
                key = "scramble.take_seat" if waiting[:1] == [seat] else "scramble.take_seat_next"
                words = say(key if seat in waiting else f"phones.tag_{self.live.absences[seat]}")
                area = marks.cards_area(self.layout, seat)
                marks.draw_sign(canvas, area, avatar.short_name, words, is_lit=waiting[:1] == [seat])
            elif "ms" in drawing.piles.visible.facts and (
                seat in self.controls.devices or seat in self._status.reaching
            ):
                if cursor is not self.controls.carrier:
                    press = cursor.press()
                    fits = bool(press and press[:2] in self._playable.get(seat, ()))
                    marks.draw_cursor(canvas, cursor.cell.pose.rect.move_to(center=cursor.at), avatar.colour, fits)
                if cursor.aim:
                    marks.draw_aim(canvas, hud.top_card(drawing, self.layout, cursor.aim), avatar, seat)

    def _outlines(self) -> dict[CardSprite, Colour]:
        """Outline the people's cards that fit somewhere. A lesson marks those that it asks for, and shades the rest."""
        wanted = self._coaching.wanted if self._coaching else ()
        outlines = {}
        for seat in () if self._is_over or self._status.count else self.live.setup.people:
            for cell, card in self.controls.cursors[seat].cards().items():
                if wanted:
                    outlines[card] = HINT if card.face in wanted else SHADED
                elif (cell.place, card.face) in self._playable[seat]:
                    outlines[card] = MARIGOLD
        return outlines

    def _buttons(self) -> dict[str, Button]:
        box = self.layout.slot("buttons").box
        button = Button(self.renderer.say("tool.pause"), self.pause, "table", icon("pause", 26, PAPER), padding=(0, 0))
        button.place(self.context.canvas, box)
        return {"pause": button}

    def _coachs_words(self) -> str:
        if not self._coaching or self._status.count:
            return ""
        device = self.controls.devices[0] or "mouse"
        kind = "pad" if isinstance(device, Pad) else "mouse" if device == "mouse" else "keys"
        say = self.renderer.say
        names = {} if isinstance(device, Pad) else {name: marks.key_name(say, device, name) for name in marks.ACTIONS}
        step = self._coaching.step
        how = say(f"scramble_how.{kind}_{step.action}", **names) if step.action else ""
        return f"{say(f'scramble_lesson.{step.name}')} {how}".strip()

    def _read_status(self) -> RaceStatus:
        assert self.live.race
        return self.live.race

    def _catch_up(self) -> None:
        """Show at once whatever is still queued, so that a press is of the cards as they are."""
        if not self._status.count:
            self._animator.hurry()

    def _collect(self, is_animated: bool = True) -> bool:
        """Start showing every new change, and say whether there was any."""
        has_changes = self._feed.has_changes
        while change := self._feed.next_change(()):
            if change.kind == "jump":
                self._animator.jump(self.live.visible(()), is_animated)
            if any(isinstance(event, Moved) for event in change.events):
                self._catch_up()
            self._animator.add(change.events)
            self._animator.update(0, skips_pauses=False)
        if has_changes:
            self._is_sprint = min(piles_left(self.live.setup, self.live.view(None))) <= _SPRINT
            self._playable = {seat: self._playable_cards(seat) for seat in self.live.setup.people}
        return has_changes

    def _playable_cards(self, seat: int) -> set[tuple[Place, Card]]:
        view = self.live.view(seat)
        gestures = self.live.gestures
        routes = (gestures.route(view, move) for move in view.legal)
        return {route[:2] for route in routes if route and gestures.is_play(route)}

    def _follow_the_status(self) -> bool:
        """Call the count, sound the end of a rest and choose the music. Say whether anything drawn has changed."""
        before, status = self._status, self._read_status()
        self._status = status
        audio = self.context.audio
        figure = math.ceil(status.count) if status.count < COUNT_SECONDS else 0
        if figure != self._counted or (before.count and not status.count):
            self._counted = figure
            if figure or not status.count:
                self._call_the_count(figure)
        for seat in self.controls.devices:
            if before.rests[seat] and not status.rests[seat]:
                audio.play("rest_over", self._pan(seat))
        audio.set_tension(0 if status.count or self.live.turn is None else RACE_LEVELS[self._is_sprint])
        is_in_one_second = int(before.seconds) == int(status.seconds)
        return (
            not is_in_one_second or replace(before, seconds=status.seconds, seconds_left=status.seconds_left) != status
        )

    def _call_the_count(self, figure: int) -> None:
        words = str(figure) if figure else self.renderer.say("scramble.go")
        at = self.layout.slot("centre").box.center
        self.words.add(marks.Shout(at, words, 1 if figure else timing.RIPPLE, self._is_calm))
        self.context.audio.play("race_count" if figure else "race_go")
        self._spoken_news = words
        for device in self.controls.devices.values():
            if isinstance(device, Pad) and not figure:
                device.rumble()

    @property
    def _is_calm(self) -> bool:
        return self.context.settings.reduced_motion

    def _pan(self, seat: int) -> float:
        return 2 * self.layout.slot("mat", seat).box.centerx / WIDTH - 1

    def _tell(self, seat: int, words: str, fill: Colour, face: Avatar | None = None) -> None:
        mat = self.layout.slot("mat", seat).stretched
        is_above_the_centre = mat.centery < self.layout.slot("centre").box.centery
        edge = FRect(mat.x, mat.bottom if is_above_the_centre else mat.top, mat.w, 0)
        self.words.add(marks.Message(seat, edge, words, fill, face, self._is_calm))

    def _refuse(self, seat: int, reason: Phrase) -> None:
        """Tell a seat why its press did nothing. The count and a rest are plain to see already."""
        if self._status.count or self._status.rests[seat] or self.live.turn is None:
            return
        say = self.renderer.say
        self.context.audio.play("refuse", self._pan(seat))
        self._tell(seat, say(reason), TERRACOTTA)
        readings = self.layout.readings(self.live.view(seat), self.live.gestures, say, seat)
        self._spoken_news = as_sentences([say(reason), *readings.centre()[:-1]])

    def _on_event(self, event: Event, cue: Cue) -> None:
        say = self.renderer.say
        match event:
            case Outcome():
                self._celebrate(event)
            case Told(_, Phrase("scramble.beaten", {"seat": seat, "rival": rival, "route": route})):
                self._show_beaten(seat, rival, Press(*route))
            case Told(_, Phrase() as news) if cue.tone == "banner":
                self.context.tell(phrase("notice.as_said", words=say(news)))
            case Moved("build" | "load", Place(pile, int(seat)), target):
                if not self._is_calm:
                    at = self.layout.spot(target).centre
                    self._effects.add(Ripple(at, 95, self.renderer.avatars[seat].colour, FLIGHT / 2))
                if pile == self._rules.pile:
                    self._show_progress(seat)

    def _show_progress(self, seat: int) -> None:
        say = self.renderer.say
        left = len(self.renderer.piles.visible.piles[Place(self._rules.pile, seat)])
        at = self.layout.slot("count", seat).box.center
        self._moods[seat] = "happy", Tween(timing.WATCH)
        if not self._is_calm:
            self._effects.add(Ripple(at, 70, MARIGOLD))
        if 0 < left <= _SPRINT:
            self.words.add(Caption(Vector2(at) + (0, 56), say("moment.to_go", count=left), is_calm=self._is_calm))
            self._spoken_news = say("speech.to_go", seat=seat, count=left)
        if left == 1:
            self.context.audio.play("last_card", self._pan(seat))

    def _show_beaten(self, seat: int, rival: int, press: Press) -> None:
        """Send the card to its pile and back, and show who got there first."""
        assert press.target
        cursor = self.controls.cursors[seat]
        cards = [card for cell, card in cursor.cards().items() if (cell.place, card.face) == press[:2]]
        for card in sorted(cards, key=lambda card: card is not cursor.card)[:1]:
            self.renderer.piles.nudge(card, 0.7 * (self.layout.spot(press.target).centre - card.home.centre))
        winner = self.renderer.avatars[rival]
        words = self.renderer.say("scramble.first", name=winner.short_name)
        self._tell(seat, words, winner.colour, winner.with_mood("happy"))
        self._moods[seat] = "cross", Tween(timing.WATCH)
        self.context.audio.play("beaten", self._pan(seat))
        if seat in self.controls.devices:
            self._spoken_news = words
        if isinstance(pad := self.controls.devices.get(seat), Pad):
            pad.rumble()

    def _should_pause(self) -> bool:
        """Say whether a phone has paused the race, or everyone who is playing has left the window."""
        context = self.context
        if self.live.turn is None or self.live.pause:
            return self.live.turn is not None
        has_pads = any(isinstance(device, Pad) for device in self.controls.devices.values())
        is_elsewhere = bool(self.controls.devices) and not context.has_focus and not has_pads
        return (context.is_minimised or is_elsewhere) and "phone" not in self.live.players

    def _change_devices(self) -> None:
        self.controls.free_every_seat()
        self._close_sheets()

    def _close_sheets(self) -> None:
        stack = self.context.stack
        stack.unwind(keep=stack.scenes.index(self) + 1)

    def _celebrate(self, outcome: Outcome) -> None:
        self._is_over = True
        self.words.clear()
        self.controls.let_go()
        finale = self._finale(outcome)
        if self.context.settings.speed == "instant":
            self.context.audio.play(finale.fanfare)
            self._show_results()
        else:
            self.ending = Ending(finale, self.live, self.renderer, self._draw_table)

    def _finale(self, outcome: Outcome) -> Finale:
        say = self.renderer.say
        setup = self.live.setup
        assert setup.race
        winners = outcome.winners
        if not winners:
            return Finale("quiet", say("outcome.draw"), note=say(outcome.how), fanfare="lose")
        wins = wins_after(setup.race, outcome)
        key = "scramble.wins_series" if champions(wins) else "scramble.wins_race"
        headline = say(key, seats=winners, count=len(winners))
        score = "" if self._coaching else " – ".join(map(str, sorted(wins, reverse=True)))
        if setup.people and set(setup.people).isdisjoint(winners):
            return Finale("quiet", headline, winners, score, "lose")
        if champions(wins):
            return Finale("grand", headline, winners, score, "race_won", "win")
        return Finale("pinata" if sum(wins) % 2 == 0 else "cards", headline, winners, score, "race_won")

    def _show_results(self) -> None:
        self.ending = None
        self.context.open(LessonDone if self._coaching else RaceResults, self.live)


def _is_a_press(action: Input) -> bool:
    return isinstance(action, Pressed) or (isinstance(action, Command) and action.name.endswith(_SKIPS))
