"""The viewer: a saved game, stepped or scrubbed through."""

from functools import partial

from pygame import FRect, Vector2

from game.events import Outcome, Place, Scored
from game.narration import story, told, verdict
from game.phrases import Phrase, phrase
from game.record import Record
from game.reel import Reel, Sight
from game.timeline import Timeline
from scenes.history.scrubber import Scrubber
from scenes.pages.page import Page, centred
from scenes.pages.reading import Log
from scenes.room import Room
from scenes.stage import timing
from scenes.stage.tweens import Tween
from scenes.table.tableau import Tableau
from scenes.ui.canvas import Canvas
from scenes.ui.inputs import Command, Input, Pointed, Pressed, Released, Scrolled
from scenes.ui.theme import GAP, HEIGHT, PAPER, ROW, SAND, WIDTH
from scenes.ui.widgets import Button, Choice, Widget

_BAR = 64


class Viewer(Page):
    is_overlay = False
    has_footer = True

    def __init__(self, room: Room, record: Record) -> None:
        self._sitting = sitting = record.sitting
        self.reel = Reel(Timeline(sitting, record.moves))
        self.tableau = Tableau(room, sitting, sum(map(len, self.reel.tabletop(0, ()).piles.values())), footer=_BAR)
        self._sights: list[Sight] = [(seat,) for seat in range(len(sitting.players))]
        self.sight: Sight = (self.tableau.board.bottom,)
        if self.reel.timeline.outcome:
            self._sights.append(None)
        else:  # It can still be played, so it shows no more than its table would.
            self.sight = () if sitting.people not in ([], sitting.at_screen[:1]) else self.sight
            self._sights = [self.sight]
        self.index, self._unit = 0, "move"
        self._deals = [i for i, still in enumerate(self.reel.stills[:-1]) if "deal" in still.units]
        self._is_playing = self._is_scrubbing = False
        self._rest = Tween(timing.REPLAY_STEP)
        self._inspected: tuple[Place, Tween] | None = None
        self.tableau.animator.jump(self.reel.tabletop(0, self.sight), is_seen=False)
        super().__init__(room, centred(WIDTH, HEIGHT), focus=3)

    def build(self) -> list[Widget]:
        say, reel, left = self.tableau.say, self.reel, GAP + 4.0

        def cell(width: float) -> FRect:
            nonlocal left
            left += width + 10
            return FRect(left - width - 10, self.room.canvas.bounds.bottom - (_BAR + ROW) / 2, width, ROW)

        play = "pause" if self._is_playing else "play"
        place = f"{reel.stills[self.index].at} / {len(reel.timeline)}"
        self._scrubber = Scrubber(
            FRect(), place, range(len(reel.stills)), self.index, None, self._scrub, stride=self._step, marks=self._deals
        )
        buttons = [
            Button(cell(44), say("viewer.back"), partial(self._step, -1), icon="left"),
            Button(cell(52), say(f"viewer.{play}"), self._play_or_pause, "main", play),
            Button(cell(44), say("viewer.forward"), partial(self._step, 1), icon="right"),
        ]
        self._scrubber.rect = cell(466)
        return [
            *buttons,
            self._scrubber,
            Choice(cell(170), "", reel.units, self._unit, lambda unit: say(f"viewer.by_{unit}"), self._step_by),
            Choice(cell(250), "", self._sights, self.sight, self._name_sight, self._see),
            Button(cell(44), say("title.log"), self._open_log, icon="log"),
            Button(cell(108), say("button.close"), self.back),
        ]

    def refresh(self) -> None:
        self.tableau.refresh(self._sitting)
        super().refresh()

    def suspend(self) -> None:
        self._is_scrubbing, self._inspected = False, None

    @property
    def main_button(self) -> None:
        return None

    def prompts(self) -> dict[str, str]:
        say = self.tableau.say
        prompts = super().prompts() | {"page_up page_down": say("pad.skip"), "log": say("pad.log")}
        if self.focused is not self._scrubber:
            return prompts
        play = say("viewer.pause" if self._is_playing else "viewer.play")
        return prompts | {"left right": say("pad.step"), "confirm": play}

    def handle(self, action: Input) -> None:
        last, is_on_track = len(self.reel.stills) - 1, self.focused is self._scrubber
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
                self._scrub(self.reel.step(self.index, self.reel.units[-1], 1 if name == "page_down" else -1))
            case Command("confirm") if is_on_track:
                self._play_or_pause()
            case Command("log"):
                self._open_log()
            case _:
                if isinstance(action, Pointed):
                    self._inspect(action.at)
                super().handle(action)

    def update(self, dt: float) -> bool:
        has_changed = self.tableau.animator.update(dt, skips_pauses=False)
        if self._is_playing and self.tableau.animator.is_idle and not self._rest.advance(dt * min(4, self.room.rate)):
            self._is_playing = self.index < len(self.reel.stills) - 1
            self._go(self.index + self._is_playing, is_animated=True)
            return True
        return bool(self._inspected and self._inspected[1].advance(dt)) or has_changed

    def caption(self) -> Phrase:
        """The move that led here, and the last thing that came of it."""
        (at, shown, _), timeline = self.reel.stills[self.index], self.reel.timeline
        events = timeline.events(at)[:shown]
        if self.index and self.reel.stills[self.index - 1].at == at:
            events = [event for event in events if isinstance(event, Scored | Outcome)]
        said = [words for event in events if (words := told(self._sitting.game, event))]
        if events and isinstance(outcome := events[-1], Outcome):
            said[-1] = verdict(outcome.winners)
        said = said[-1:] if at == 0 else said[:1] + said[1:][-1:]
        return phrase("notice.as_said", words=". ".join(map(self.tableau.say, said)))

    def draw_contents(self, canvas: Canvas) -> None:
        self.tableau.draw_ground(canvas, (self.caption(), "news"))
        self.tableau.draw_cards(canvas, {}, {})
        self.tableau.animator.effects.draw(canvas)
        bar = FRect(canvas.bounds.left - 1, canvas.bounds.bottom - _BAR - 1, canvas.bounds.w + 2, _BAR + 2)
        canvas.box(bar, PAPER, 0, SAND, 1)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._inspected and (shown := self._inspected[1].progress):
            self.tableau.draw_close_up(canvas, self._inspected[0], shown)

    def _name_sight(self, sight: Sight) -> str:
        if sight is None:
            return self.tableau.say("viewer.face_up")
        return self.tableau.say("viewer.seen_by", seat=min(sight)) if sight else self.tableau.say("viewer.covered")

    def _see(self, sight: Sight) -> None:
        self.sight, self._inspected = sight, None
        if sight and min(sight) != self.tableau.board.bottom:
            self.tableau.animator.jump(self.reel.tabletop(self.index, sight), is_seen=False)
            self.tableau.turn_to(min(sight), self.draw)
            self.refresh()
        else:
            self._go(self.index)

    def _step_by(self, unit: str) -> None:
        self._unit = unit
        self.refresh()

    def _play_or_pause(self) -> None:
        self._is_playing = not self._is_playing
        if self._is_playing and self.index == len(self.reel.stills) - 1:
            self._go(0)
        self.refresh()

    def _step(self, direction: int) -> None:
        self._is_playing = False
        is_animated = direction > 0 and self._unit != "deal" and self.tableau.animator.has_caught_up
        self._go(self.reel.step(self.index, self._unit, direction), is_animated)

    def _scrub(self, index: int) -> None:
        if index != self.index or self._is_playing:
            self._is_playing = False
            self._go(index)

    def _go(self, index: int, is_animated: bool = False) -> None:
        if is_animated:
            for passed in range(self.index + 1, index + 1):
                self.tableau.animator.add(self.reel.events(passed, self.sight))
        else:
            self.tableau.animator.jump(self.reel.tabletop(index, self.sight), is_seen=not self._is_scrubbing)
        self.index, self._rest, self._inspected = index, Tween(timing.REPLAY_STEP), None
        self.refresh()

    def _inspect(self, at: Vector2) -> None:
        """Resting the pointer on a pile spreads out all that is face up in it."""
        piles, place = self.tableau.piles.sprites, None
        if self.tableau.animator.has_caught_up:
            spread = (place for place, pile in piles.items() if sum(bool(card.face) for card in pile) > 1)
            place = next((place for place in spread if any(card.home.covers(at) for card in piles[place])), None)
        if place != (self._inspected and self._inspected[0]):
            self._inspected = (place, Tween(timing.SHIFT, timing.HOVER)) if place else None

    def _open_log(self) -> None:
        at = self.reel.stills[self.index].at
        entries = story(self.reel.timeline, range(max(0, at - 500), at + 1))
        self.room.stack.push(Log(self.room, entries, self.tableau.say, self.tableau.guests))
