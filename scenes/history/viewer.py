"""The viewer: a saved game, stepped or scrubbed through."""

from collections.abc import Callable
from functools import partial

from pygame import FRect, Vector2

from game.core.events import Outcome, Place, Scored
from game.core.phrases import Phrase, Translator, phrase
from game.records.narration import describe_all, log_lines, verdict
from game.records.record import Record
from game.records.replay import Replay, Viewpoint
from game.records.timeline import Timeline
from scenes.engine import timing
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.inputs import Command, Input, Pointed, Pressed, Released, Scrolled
from scenes.engine.theme import CLEAR, FADED, GAP, MARIGOLD, PAPER, RADIUS, ROW, SAND, SMALL, TERRACOTTA, WIDTH
from scenes.engine.tweens import Tween
from scenes.sheets.text_pages import Log
from scenes.table.renderer import TableRenderer
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Cell, Picture, Row, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button, Choice, Tone, Widget, icon, ink_of

_MOST_MARKS = 40


class Scrubber(Choice):
    """Shows the position in a replay on a track that can be dragged."""

    def __init__(
        self,
        label: str,
        frames: range,
        index: int,
        scrub: Callable[[int], object],
        stride: Callable[[int], object],
        marks: list[int],
    ) -> None:
        """Make a track with `marks` at the frames where a new deal begins."""
        super().__init__(label, frames, index, None, scrub, grow=1)
        self._stride = stride
        self._marks = marks
        self._track = Picture((120, ROW), self._draw_track, grow=1)
        self.children = [Row(self._track, Cell(Text(label, SMALL, FADED, "centre"), 92), gap=0)]

    @property
    def value_box(self) -> FRect:
        return self.rect

    @property
    def _groove(self) -> FRect:
        return self._track.rect.inflate(-32, 8 - self._track.rect.h)

    def step(self, by: int) -> None:
        self._stride(by)

    def press(self, at: Vector2) -> None:
        share = max(0, min(1, (at.x - self._groove.x) / self._groove.w))
        self.choose(round(share * self.values[-1]))

    def draw_frame(self, canvas: Canvas, rect: FRect) -> None:
        if self.has_focus:
            canvas.box(rect.inflate(6, 6), CLEAR, RADIUS + 3, MARIGOLD, 3)

    def _draw_track(self, canvas: Canvas, rect: FRect) -> None:
        track = self._groove

        def x_of(value: int) -> float:
            return track.x + track.w * value / max(1, len(self.values) - 1)

        canvas.box(track, SAND, 4)
        canvas.clip = rect.move_to(w=x_of(self.value) - rect.x)
        canvas.box(track, TERRACOTTA, 4)
        canvas.clip = None
        for mark in self._marks[:: 1 + len(self._marks) // _MOST_MARKS]:
            canvas.box(rect_at((x_of(mark), track.centery), 2, 16), FADED, 1)
        canvas.dot((x_of(self.value), track.centery), 22, TERRACOTTA, PAPER, 3)


class Viewer(Page):
    """Replays a saved game on the table, with controls in a bar below it. A subclass's header goes above those."""

    is_overlay = False
    has_footer = True
    width = WIDTH
    padding = (4, 10)

    def __init__(self, context: AppContext, record: Record) -> None:
        """Open a game at its deal."""
        self._setup = setup = record.setup
        self.replay = Replay(Timeline(record))
        self.renderer = TableRenderer(context, setup, self.replay.timeline.pack_size)
        self._viewpoints: list[Viewpoint] = [(seat,) for seat in range(len(setup.seats))]
        self.viewpoint: Viewpoint = (self.renderer.layout.bottom,)
        if self.replay.timeline.outcome:
            self._viewpoints.append(None)
        else:  # It can still be played, so it shows no more than its table would while paused.
            is_private = setup.people not in ([], setup.seats_of("human")[:1])
            self.viewpoint = () if is_private or (setup.people and setup.clock != "none") else self.viewpoint
            self._viewpoints = [self.viewpoint]
        self.index = 0
        self._unit = "move"
        self._deals = [i for i, frame in enumerate(self.replay.frames[:-1]) if "deal" in frame.units]
        self._is_playing = self._is_scrubbing = False
        self._rest = Tween(timing.REPLAY_STEP)
        self._inspected: tuple[Place, Tween] | None = None
        self.renderer.animator.jump(self.replay.visible(0, self.viewpoint), is_seen=False)
        super().__init__(context)
        self.focus_on(self._scrubber)
        self._fit_the_table()

    def footer(self) -> Box:
        replay = self.replay

        def icon_button(key: str, action: Callable[[], object], name: str, tone: Tone = "paper") -> Button:
            return Button(self.say(key), action, tone, icon(name, 26, ink_of(tone)), padding=(10, 7))

        play = "pause" if self._is_playing else "play"
        place = f"{replay.frames[self.index].at} / {len(replay.timeline)}"
        self._scrubber = Scrubber(place, range(len(replay.frames)), self.index, self._scrub, self._step, self._deals)
        return Row(
            icon_button("viewer.back", partial(self._step, -1), "left"),
            icon_button(f"viewer.{play}", self._play_or_pause, play, "main"),
            icon_button("viewer.forward", partial(self._step, 1), "right"),
            self._scrubber,
            *self.bar_choices(),
            icon_button("title.log", self._open_log, "log"),
            Button(self.say("button.close"), self.back, padding=(GAP, 7)),
            gap=8,
        )

    def bar_choices(self) -> list[Box]:
        """Return the bar's choices of how far a step goes, and of whose cards are seen."""
        unit = Choice("", self.replay.units, self._unit, lambda unit: self.say(f"viewer.by_{unit}"), self._step_by)
        viewpoint = Choice("", self._viewpoints, self.viewpoint, self._name_viewpoint, self._see)
        return [Cell(unit, 156), Cell(viewpoint, 196, grow=0.5)]

    def prompt(self) -> tuple[Phrase, str] | None:
        """Return the words that go under the centre, and their tone."""
        return self.caption(), "news"

    def place_sheet(self, room: FRect, width: float, height: float) -> FRect:
        return FRect(0, 0, width, height).move_to(midbottom=self.context.canvas.bounds.midbottom)

    def refresh(self) -> None:
        self.renderer.refresh(self._setup)
        super().refresh()
        self._fit_the_table()

    def _fit_the_table(self) -> None:
        if self.renderer.footer != self.sheet.h:
            self.renderer.footer = self.sheet.h
            self.renderer.refresh(self._setup)

    def suspend(self) -> None:
        self._is_scrubbing = False
        self._inspected = None

    @property
    def say(self) -> Translator:
        return self.renderer.say

    @property
    def main_button(self) -> None:
        return None

    def prompts(self) -> dict[str, str]:
        prompts = super().prompts() | {"page_up page_down": self.say("pad.skip"), "log": self.say("pad.log")}
        if self.focused is not self._scrubber:
            return prompts
        play = self.say("viewer.pause" if self._is_playing else "viewer.play")
        return prompts | {"left right": self.say("pad.step"), "confirm": play}

    def spoken_text(self) -> list[str]:
        return [*filter(None, [self.say(self.caption())]), *super().spoken_text()]

    def spoken_widget(self, widget: Widget) -> list[str]:
        return [self.say("speech.track")] if widget is self._scrubber else super().spoken_widget(widget)

    def handle(self, action: Input) -> None:
        last = len(self.replay.frames) - 1
        is_on_track = self.focused is self._scrubber
        match action:
            case Pressed(at) if self._scrubber.rect.collidepoint(at):
                self._is_scrubbing = True
                self._scrubber.press(at)
            case Pointed(at) if self._is_scrubbing:
                self._scrubber.press(at)
            case Released() if self._is_scrubbing:
                self._is_scrubbing = False
            case Scrolled(lines) if abs(lines) >= 1:
                self._step(1 if lines > 0 else -1)
            case Command("first" | "last" as name):
                self._scrub(0 if name == "first" else last)
            case Command("page_up" | "page_down" as name):
                self._scrub(self.replay.step(self.index, self.replay.units[-1], 1 if name == "page_down" else -1))
            case Command("confirm") if is_on_track:
                self._play_or_pause()
            case Command("log"):
                self._open_log()
            case _:
                if isinstance(action, Pointed):
                    self._inspect(action.at)
                super().handle(action)

    def update(self, dt: float) -> bool:
        has_changed = self.renderer.animator.update(dt, skips_pauses=False)
        is_resting = self._is_playing and self.renderer.animator.is_idle
        if is_resting and not self._rest.advance(dt * min(4, self.context.speed)):
            self._is_playing = self.index < len(self.replay.frames) - 1
            self._go(self.index + 1 if self._is_playing else self.index, is_animated=True)
            return True
        return bool(self._inspected and self._inspected[1].advance(dt)) or has_changed

    def open_at(self, index: int) -> None:
        """Stand still at a frame, with no animation."""
        self._is_playing = False
        self.index = index
        self._inspected = None
        self.renderer.animator.jump(self.replay.visible(index, self.viewpoint), is_seen=False)
        self.refresh()

    def caption(self) -> Phrase:
        """Return the words for the move that led here, and for the last thing that came of it."""
        at, shown, _ = self.replay.frames[self.index]
        events = self.replay.timeline.events(at)[:shown]
        if self.index and self.replay.frames[self.index - 1].at == at:
            events = [event for event in events if isinstance(event, Scored | Outcome)]
        said = describe_all(self._setup.rules, events)
        if events and isinstance(outcome := events[-1], Outcome):
            cause = said[:-1] if self.replay.timeline.resigned is None else [outcome.how]
            said = [*cause, verdict(outcome.winners)]
        said = said[-1:] if at == 0 else said[:1] + said[1:][-1:]
        return phrase("notice.as_said", words=". ".join(map(self.say, said)))

    def draw_sheet(self, canvas: Canvas) -> None:
        self.renderer.draw_ground(canvas, self.prompt())
        self.renderer.draw_cards(canvas, {}, {})
        self.renderer.animator.effects.draw(canvas)
        canvas.box(self.sheet.inflate(canvas.bounds.w + 2 - self.sheet.w, 2), PAPER, 0, SAND, 1)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._inspected and (shown := self._inspected[1].progress):
            self.renderer.draw_close_up(canvas, self._inspected[0], shown)

    def _name_viewpoint(self, viewpoint: Viewpoint) -> str:
        if viewpoint is None:
            return self.say("viewer.face_up")
        return self.say("viewer.seen_by", seat=min(viewpoint)) if viewpoint else self.say("viewer.covered")

    def _see(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self._inspected = None
        if viewpoint and min(viewpoint) != self.renderer.layout.bottom:
            self.renderer.animator.jump(self.replay.visible(self.index, viewpoint), is_seen=False)
            self.renderer.turn_to(min(viewpoint), self.draw)
            self.refresh()
        else:
            self._go(self.index)

    def _step_by(self, unit: str) -> None:
        self._unit = unit
        self.refresh()

    def _play_or_pause(self) -> None:
        self._is_playing = not self._is_playing
        if self._is_playing and self.index == len(self.replay.frames) - 1:
            self._go(0)
        self.refresh()

    def _step(self, direction: int) -> None:
        self._is_playing = False
        is_animated = direction > 0 and self._unit != "deal" and self.renderer.animator.has_caught_up
        self._go(self.replay.step(self.index, self._unit, direction), is_animated)

    def _scrub(self, index: int) -> None:
        if index != self.index or self._is_playing:
            self._is_playing = False
            self._go(index)

    def _go(self, index: int, is_animated: bool = False) -> None:
        if is_animated:
            for passed in range(self.index + 1, index + 1):
                self.renderer.animator.add(self.replay.events(passed, self.viewpoint))
        else:
            self.renderer.animator.jump(self.replay.visible(index, self.viewpoint), is_seen=not self._is_scrubbing)
        self.index = index
        self._rest = Tween(timing.REPLAY_STEP)
        self._inspected = None
        self.refresh()

    def _inspect(self, at: Vector2) -> None:
        """Start a close-up of the pile under the pointer, if it has several cards face up."""
        piles = self.renderer.piles.sprites
        place = None
        if self.renderer.animator.has_caught_up:
            spread = (place for place, pile in piles.items() if len([card for card in pile if card.face]) > 1)
            place = next((place for place in spread if any(card.home.covers(at) for card in piles[place])), None)
        if place != (self._inspected and self._inspected[0]):
            self._inspected = (place, Tween(timing.SHIFT, timing.HOVER)) if place else None

    def _open_log(self) -> None:
        at = self.replay.frames[self.index].at
        entries = log_lines(self.replay.timeline, range(max(0, at - 500), at + 1))
        self.context.open(Log, entries, self.say, self.renderer.avatars)
