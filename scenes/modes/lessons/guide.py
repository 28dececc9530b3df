"""How the table looks and behaves in a lesson, and how the coach points at cards and piles."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect, Surface, Vector2

from game.core.errors import BadInput, quoted
from game.core.events import Outcome, Place, Scored
from game.core.rules import Route
from game.live.connection import Connection
from game.modes.lessons.lesson import LEARNER
from game.modes.lessons.mode import LessonMode
from scenes.cards.card_pictures import SHADED, with_focus
from scenes.cards.sprites import CardSprite
from scenes.engine import shapes, timing
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input
from scenes.engine.pictures import cached
from scenes.engine.theme import CLEAR, FOCUS, GAP, HINT, WOOD, Colour
from scenes.engine.tweens import Tween, rise_and_fall
from scenes.games.registry import LAYOUTS
from scenes.modes.lessons.coach import CoachedScoring, CoachPanel, LessonComplete, LessonExit
from scenes.table.guide import Actions, Guide, Prompt
from scenes.table.scene import TableScene
from scenes.table.spots import Spot
from scenes.ui.context import AppContext

_ARROW = 32
_FRAME = 28
_HOPS = 3


@cached
def _arrow(side: int) -> Surface:
    paint = f'fill="{HINT}" stroke="{WOOD}" stroke-width="1.6" stroke-linejoin="round"'
    return shapes.from_elements(f'<path d="M8 2H16V11H21.5L12 22L2.5 11H8Z" {paint}/>', (side, side), (24, 24))


class Pointers:
    """Marks the moves that a step asks for."""

    def __init__(self, table: TableScene, mode: LessonMode) -> None:
        self._client = table.client
        self._layout = table.layout
        self._table = table
        self._mode = mode
        self.routes: list[Route] = []
        """The moves that are marked now."""
        self._moment: tuple[int, int] | None = None
        self._wanted: list[Route] = []
        self._quiz_timeout = Tween(timing.QUIZ_TIMEOUT)
        self._hopping = Tween(_HOPS * timing.HOP)

    def advance(self, dt: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        mode = self._mode
        before = self.routes
        if self._moment != (moment := (mode.number, self._client.live.revision)):
            self._moment = moment
            self._quiz_timeout = Tween(timing.QUIZ_TIMEOUT)
            moves = () if mode.step.is_free else mode.wanted()
            self._wanted = [route for move in moves if (route := self._layout.gestures.route(self._client.view, move))]
        self._quiz_timeout.advance(dt)
        if not mode.step.is_quiz or mode.refused:
            self._quiz_timeout.finish()
        self.routes = self._wanted if self._quiz_timeout.is_done and self._client.animator.has_caught_up else []
        if self.routes != before:
            self._hopping = Tween(_HOPS * timing.HOP)
        if self._table.context.settings.reduced_motion or not self.routes:
            self._hopping.finish()
        return self._hopping.advance(dt) or self.routes != before

    def cards(self) -> list[CardSprite]:
        sources = {route[:2] for route in self.routes}
        spots = self._table.controls.spots
        picks = map(spots.pick, spots.all() if sources else [])
        return [pick.card for pick in picks if pick and (pick.place, pick.card.face) in sources]

    def targets(self) -> list[Place]:
        """Return the piles to mark: none, if the table has only one place to put a card."""
        has_choice = len(self._layout.places) > 1
        return list(dict.fromkeys(route.target for route in self.routes if has_choice))

    def draw_frames(self, canvas: Canvas) -> None:
        for mark in self._mode.step.marks:
            canvas.box(self._extent(mark).inflate(_FRAME, _FRAME), CLEAR, 18, HINT, 4)

    def _extent(self, mark: str) -> FRect:
        """Return the area to frame for a mark. It names a rectangle of the map, which may be larger than its cards."""
        places = [place for place in self._layout.places if f"{place.pile}:{place.seat}" == mark]
        if cards := [sprite.home.rect for place in places for sprite in self._client.piles.sprites[place]]:
            return cards[0].unionall(cards)
        slot = self._layout.slots[mark]
        is_name = mark.startswith("name")
        return slot.stretched.inflate(-GAP, slot.size.y - slot.stretched.h - GAP) if is_name else slot.box

    def draw_arrows(self, canvas: Canvas) -> None:
        """Draw arrows over the cards to pick up, or once one is picked up, over where it goes."""
        selected = self._table.controls.selected
        hop = 7 * rise_and_fall(self._hopping.progress * _HOPS % 1)
        if selected and selected.card in self.cards():
            tops = [Vector2(self._layout.spot(place).rect.midtop) for place in self.targets()]
        else:
            tops = [Vector2(card.pose.rect.midtop) for card in self.cards() if not card.is_travelling]
        for top in tops:
            canvas.put(_arrow(canvas.px(_ARROW)), top + (0, 19 - hop), "midbottom")


def lesson_table(context: AppContext, live: Connection, mode: LessonMode) -> TableScene:
    """Return a table with a lesson dealt on it. Raises `BadInput` if a step shows something that the table lacks."""
    lesson = mode.lesson
    setup = lesson.setup
    layout = LAYOUTS[setup.game]
    known = {"", *layout.slot_names(len(setup.seats)), *layout.charts}
    for number, step in enumerate(lesson.steps):
        if unknown := [mark for mark in (*step.marks, step.chart) if mark not in known]:
            raise BadInput(f"lesson {lesson.name}: steps[{number}] shows {quoted(unknown[0])}, which the table lacks")
    return TableScene(context, live, make_guide=partial(LessonGuide, mode))


class LessonGuide(Guide):
    """Guides a lesson: the coach says what to do, and points at it."""

    has_ending = False

    def __init__(self, mode: LessonMode, table: TableScene) -> None:
        super().__init__(table.client, table.controls)
        self.mode = mode
        self.panel = CoachPanel(self.context, mode, self.skip)
        self.pointers = Pointers(table, mode)
        self._table = table
        self._table_focus: Spot | None = None
        """Where the focus was on the table, while the panel has it."""

    def refresh(self) -> None:
        self.panel.refresh(self._table.renderer.say)
        self._table.set_footer(self.panel.band.h)

    def marked_cards(self) -> list[CardSprite]:
        return self.pointers.cards()

    def marked_target(self) -> Place | None:
        return next((route.target for route in self.pointers.routes), None)

    def outlines(self) -> Mapping[CardSprite, Colour]:
        """Let only the coach's cards stand out. Shading would give away a refusal that the learner is to run into."""
        marks = super().outlines()
        if self.mode.step.is_free:
            return marks
        selected = self.controls.selected
        kept = (HINT, FOCUS) if self.mode.step.refused else (HINT, FOCUS, SHADED)
        plain = {card: " ".join(part for part in mark.split() if part in kept) for card, mark in marks.items()}
        if selected and selected.card in marks:
            plain[selected.card] = marks[selected.card]
        return {card: mark for card, mark in plain.items() if mark}

    def rings(self) -> Mapping[Place, Colour]:
        usual = super().rings()
        if not self.pointers.routes and not self.mode.step.chart:
            return usual
        marks = dict.fromkeys(self.pointers.targets(), HINT)
        focused = (place for place in usual if FOCUS in usual[place] and (place in marks or self.controls.is_keyboard))
        return marks | {place: with_focus(marks.get(place, "")) for place in focused}

    def prompt(self) -> Prompt | None:
        """Say only how to move, or why not, since the coach says the rest. A refusal stays until the next try."""
        mistake = self.mode.refused
        notice = self.client.notice
        is_choosing = self.controls.selected is not None
        if mistake and not is_choosing and (not notice or notice.words == mistake.reason):
            return mistake.reason, "hint" if mistake.is_legal else "warning"
        if notice or self.mode.step.is_free:
            return super().prompt()
        if self.mode.step.is_for_reading or self.mode.is_step_done:
            return None
        return super().prompt() if is_choosing or not self.client.is_players_turn else None

    def pad_prompts(self, usual: dict[str, str]) -> dict[str, str]:
        if focus := self.panel.focus:
            return {"confirm": self.panel.buttons()[focus].label, "pause": self.context.say("pad.pause")}
        return usual

    def spoken_text(self) -> list[str]:
        lines = [words.replace("**", "") for words in self.panel.words()]
        chart = None if self.mode.is_step_done else self._table.layout.charts.get(self.mode.step.chart)
        return [*lines, chart.words(self._table.renderer.say)] if chart else lines

    def spoken_focus(self) -> str:
        return self.panel.buttons()[self.panel.focus].label if self.panel.focus else ""

    def pause_entries(self) -> Actions:
        return {"coach.skip_lesson": self.skip}

    def show_score(self, scored: Scored) -> None:
        words = self._table.renderer.say(f"lesson_{self.mode.lesson.name}.scoring", count=scored.margins[LEARNER])
        self.context.open(CoachedScoring, self.live.setup, scored, words)

    def finish(self, outcome: Outcome) -> None:
        summary = self._table.renderer.say(f"lesson_{self.mode.lesson.name}.summary")
        self.context.open(LessonComplete, summary, self._ways_out())

    def skip(self) -> None:
        """Offer the ways out of the lesson."""
        self._table.sheets.close_all()
        choices = self._ways_out() | {"coach.keep_on": self.context.stack.pop}
        say = self.context.say
        self.context.open(LessonExit, say("coach.skip_title"), say("coach.skip_note"), choices)

    def handle(self, action: Input, usual: Callable[[Input], None]) -> None:
        if not self.controls.is_dragging and self.panel.handle(action):
            return
        focus = self.controls.focus
        had_selection = self.controls.selected is not None
        usual(action)
        if action == Command("down") and focus and self.controls.focus == focus and not had_selection:
            self.panel.is_on_skip = True
        if self.mode.step.refused:
            self._lead_into_the_refusal(action)

    def update(self, dt: float) -> bool:
        has_changed = self.panel.update(dt) | self.pointers.advance(dt)
        controls = self.controls
        if self.panel.focus and controls.is_keyboard:
            self._table_focus = controls.focus or self._table_focus
            controls.focus = None
        elif self._table_focus:
            controls.focus = controls.focus or self._table_focus
            self._table_focus = None
        return has_changed

    def suspend(self) -> None:
        self.panel.release()

    def draw_footer(self, canvas: Canvas) -> None:
        self.panel.draw(canvas)

    def draw_under_cards(self, canvas: Canvas) -> None:
        if not self.mode.is_step_done and self.client.animator.has_caught_up:
            self.pointers.draw_frames(canvas)
            if chart := self._table.layout.charts.get(self.mode.step.chart):
                chart.draw(self._table.renderer.drawing(canvas), self._table.layout)

    def draw_over_cards(self, canvas: Canvas) -> None:
        self.pointers.draw_arrows(canvas)

    def _ways_out(self) -> Actions:
        ways: Actions = {way.label.key: partial(self.live.choose, way.name) for way in self.live.ways_on()}
        return ways | {"button.menu": self.context.navigation.menu}

    def _lead_into_the_refusal(self, action: Input) -> None:
        """Let the learner try an illegal card, which Tab would pass by, and which choosing would only warn about."""
        controls = self.controls
        selected = controls.selected
        if action in (Command("next"), Command("previous")) and not selected:
            marked = (spot for spot in controls.spots.hand() if spot.card in self.marked_cards())
            controls.focus = next(marked, controls.focus)
        elif selected and not controls.is_dragging and selected.face in self.mode.step.refused:
            controls.drop()
            self.client.attempt(selected.face)
