"""A puzzle at the table: its goal, its nudges, and what is said of each try."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from game.core.events import Outcome, Place, Scored
from game.core.phrases import Phrase, Translator, phrase
from game.core.puzzles import Solver
from game.core.rules import Route
from game.live import commands
from game.live.live_game import LiveGame
from game.modes.puzzles.catalogue import Puzzle
from game.modes.puzzles.mode import PuzzleMode, Stage
from game.modes.puzzles.progress import Result, Try
from game.modes.puzzles.store import PuzzleStore
from game.records.record import Record
from game.records.setup import FAMILY, GameSetup, Seat
from scenes.cards.layout import GOAL
from scenes.cards.sprites import CardSprite
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import Confetti
from scenes.engine.theme import EMBER, GAP, HINT, INK, LABEL, LEAF, MARIGOLD, SMALL, TERRACOTTA, Colour
from scenes.engine.tweens import Tween
from scenes.games.registry import puzzle_table
from scenes.modes.review.panel import HEIGHT, Option, PanelGuide, Remark
from scenes.modes.review.state import line_in_words
from scenes.table.guide import Guide, Prompt
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext
from scenes.ui.page import draw_paper

_DIFFICULTIES = {"first": 700, "easy": 1000, "middling": 1400, "hard": 1800}
"""The words for a puzzle's difficulty, each with the rating that it ends at."""
_GOAL_ENDS: dict[Stage, Phrase] = {"solved": phrase("puzzles.reached"), "failed": phrase("puzzles.out_of_reach")}


def table_for_a_puzzle(
    context: AppContext, puzzle: Puzzle, solver: Solver, store: PuzzleStore, open_next: Callable[[], None]
) -> TableScene:
    """Return the table on which the current profile plays a puzzle."""
    mode = PuzzleMode(solver)
    live = LiveGame(Record(puzzle.setup(solver, context.seat())), mode)
    open_hands = list(dict.fromkeys((*solver.seats, *solver.open_hands)))
    make_guide = partial(PuzzleGuide, puzzle, mode, store, open_next)
    table = TableScene(context, live, puzzle_table(puzzle.game, solver.seat_count), make_guide, HEIGHT, open_hands)
    table.client.animator.hurry()
    table.client.piles.lay_out()  # A puzzle opens with its cards in place, since dealing them all at once drops frames.
    return table


class PuzzleGuide(PanelGuide):
    """Shows the goal, follows the mode through a try, and keeps the result."""

    def __init__(
        self, puzzle: Puzzle, mode: PuzzleMode, store: PuzzleStore, open_next: Callable[[], None], table: TableScene
    ) -> None:
        self.puzzle = puzzle
        self.mode = mode
        self._store = store
        self._open_next = open_next
        self._index = len(store.progress.tries)
        self._ratings = store.progress.ratings()[-1:]
        """The person's rating before this puzzle, and after it once it has a result."""
        self._result: Result = "solved"
        """The best that this try can still come to."""
        self.stage: Stage = "solving"
        """The mode's stage, as far as the table has shown it."""
        self._goal = mode.solver.goal(())
        self._is_nudged = False
        self._card_shown_at: int | None = None
        self._has_seen_the_answer = False
        self._has_ended = False
        self._settling = Tween(timing.DOUBLE_CLICK)
        super().__init__(table)

    @property
    def is_asking(self) -> bool:
        return self.stage == "solving"

    @property
    def is_busy(self) -> bool:
        return self.stage in ("refuting", "answering") or (not self.is_asking and not self._settling.is_done)

    def shown_setup(self) -> GameSetup:
        """Return the set-up with the person in the mover's seat, and one of the family in each of the others."""
        setup = self.live.setup
        mover = self.mode.solver.seats[0]
        count = len(setup.seats)
        family = (Seat("scripted", character=FAMILY[(seat - mover) % count]) for seat in range(count))
        return replace(setup, seats=tuple(setup.seats[i] if i == mover else seat for i, seat in enumerate(family)))

    def roles(self) -> Mapping[int, str]:
        mover, *partners = self.mode.solver.seats
        others = (seat for seat in range(self.mode.solver.seat_count) if seat != mover)
        return {seat: self.context.say("puzzles.partner" if seat in partners else "puzzles.rival") for seat in others}

    def nudge(self) -> None:
        """Give the idea of the puzzle, or if it has been given, point out the next card."""
        if not self.is_asking:
            return
        if self._is_nudged:
            self._card_shown_at = self.live.revision
        self._fall_to("missed" if self._is_nudged else "nudged")
        self._is_nudged = True
        self._show()

    def try_again(self) -> None:
        """Take the wrong move back, or else go back to the beginning."""
        self.mode.is_answering = False
        self._go_back()

    def show_the_answer(self) -> None:
        """Play the puzzle out from the last move that was right."""
        self._fall_to("missed")
        self._has_seen_the_answer = self.mode.is_answering = True
        if self.stage != "solving":
            self._go_back()

    def on_hint(self) -> None:
        if self.stage in ("refuting", "failed"):
            self.try_again()
        self.nudge()

    on_undo = try_again

    def pointed_out(self) -> Route | None:
        is_pointing = self.stage == "answering" or self._card_shown_at == self.live.revision
        if not (is_pointing and self.mode.best and self.client.animator.is_idle):
            return None
        return self.live.gestures.route(self.live.view(self.live.turn), self.mode.best[0])

    def marked_cards(self) -> list[CardSprite]:
        route = self.pointed_out()
        return (
            [card for card in self.client.piles.sprites[route.source] if card.face == route.card][-1:] if route else []
        )

    def marked_target(self) -> Place | None:
        return route.target if (route := self.pointed_out()) else None

    def outlines(self) -> Mapping[CardSprite, Colour]:
        return Guide.outlines(self) if self.is_asking else super().outlines()

    def rings(self) -> Mapping[Place, Colour]:
        return Guide.rings(self) if self.is_asking else super().rings()

    def prompt(self) -> Prompt | None:
        client = self.client
        if not self.is_asking:
            return (client.notice.words, client.notice.tone) if client.notice and self.is_busy else None
        prompt = super().prompt()
        if not prompt or prompt[0].key != "prompt.alone":
            return prompt
        is_partner = client.player != self.mode.solver.seats[0]
        return Phrase(
            "puzzles.for_partner" if is_partner else f"{self.puzzle.game}_puzzles.prompt", prompt[0].details
        ), "news"

    def pad_prompts(self, usual: dict[str, str]) -> dict[str, str]:
        return super().pad_prompts(usual | {"hint": self.context.say("puzzles.nudge")})

    def show_score(self, scored: Scored) -> None:
        self.client.resume()

    def finish(self, outcome: Outcome) -> None:
        """Stay at the table, where the panel tells how the puzzle went."""

    def update(self, dt: float) -> bool:
        super().update(dt)
        self._settling.advance(dt)
        for notice in self._store.take_notices():
            self.context.tell(notice)
        before = self.stage, self._goal, self.pointed_out()
        stage = self.mode.stage
        if self.mode.wrong_at is not None:
            self._fall_to("missed")
        if stage == "solved":
            self._keep(self._result)
        if self.client.animator.has_caught_up and self.mode.wrong_at is None:
            self._goal = self.mode.solver.goal(self.mode.line)
        if stage != self.stage and (stage not in ("solved", "failed") or self.client.animator.is_idle):
            self._enter(stage)
        elif stage in ("solved", "failed") and self.is_asking:
            self.controls.drop()
        return before != (self.stage, self._goal, self.pointed_out()) or bool(before[-1])

    def draw_under_cards(self, canvas: Canvas) -> None:
        slot = self.client.layout.slot(GOAL)
        box = slot.box.inflate(slot.stretched.w - slot.size.x, 0)
        is_solved = self.stage == "solved"
        draw_paper(canvas, box)
        canvas.text(self._say("puzzles.goal"), (box.centerx, box.y + 22), SMALL, LEAF if is_solved else TERRACOTTA)
        words = self._say(_GOAL_ENDS.get(self.stage, self._goal))
        lines = canvas.wrap(words, LABEL, box.w - 3 * GAP)
        for i, line in enumerate(lines):
            canvas.text(line, (box.centerx, box.centery + 9 + 21 * (i - (len(lines) - 1) / 2)), LABEL, INK)

    def remark(self) -> Remark:
        say = self._say
        theme = say(f"puzzle_theme.{self.puzzle.theme}")
        idea = say(f"puzzle_nudge.{self.puzzle.theme}")
        match self.stage:
            case "solving":
                difficulty = next((name for name, end in _DIFFICULTIES.items() if self.puzzle.rating < end), "hardest")
                heading = say("puzzles.place", number=self._index + 1, difficulty=phrase(f"difficulty.{difficulty}"))
                lines = (
                    (theme, idea) if self._is_nudged else (say(f"{self.puzzle.game}_puzzles.task"), self._standing())
                )
                return Remark(heading, MARIGOLD, lines, self._options())
            case "refuting":
                return Remark(say("puzzles.refuting"), EMBER, (self._wrong_move(), ""), self._options())
            case "failed":
                why = say(self.mode.solver.why_failed(self.mode.line))
                return Remark(say("puzzles.failed"), EMBER, (self._wrong_move(), why), self._options())
            case "answering":
                return Remark(say("puzzles.answering"), HINT, (theme, idea), self._options())
        heading = say("puzzles.answered" if self._has_seen_the_answer else f"puzzles.{self._result}")
        return Remark(heading, HINT, (f"{theme}: {idea}", self._standing()), self._options())

    @property
    def _say(self) -> Translator:
        return self.client.renderer.say

    def _options(self) -> list[Option]:
        again = "review.try", self.try_again
        answer = "review.answer", self.show_the_answer
        back = "button.back", self.context.stack.pop
        onward = "puzzles.next", self._next
        match self.stage:
            case "solving":
                return [("puzzles.show_card" if self._is_nudged else "puzzles.nudge", self.nudge), answer, back]
            case "refuting" | "failed":
                return [again, ("puzzles.nudge", self.on_hint), answer, back]
            case "answering":
                return [onward, back]
        return [onward, ("puzzles.again", self.try_again), back]

    def _standing(self) -> str:
        first, *later = self._ratings
        if not later:
            return self._say("puzzles.your_rating", rating=first)
        change = f"{later[0] - first:+}".replace("-", "−")
        words = self._say("puzzles.new_rating", rating=later[0], change=change)
        streak = self._store.progress.streak
        return f"{words} · {self._say('puzzles.streak', count=streak)}" if streak > 1 else words

    def _wrong_move(self) -> str:
        at = self.mode.wrong_at or 0
        view = self.live.timeline.view(at, self.live.timeline.turn(at))
        line = line_in_words(self._say, self.live.gestures, view, self.mode.line[at : at + 1])
        return self._say("review.you_played", line=line)

    def _fall_to(self, result: Result) -> None:
        """Lower the best that this try can come to. Until the puzzle is solved it counts as missed."""
        if self._has_ended or self._result == "missed":
            return
        self._result = result
        self._record("missed")

    def _keep(self, result: Result) -> None:
        if not self._has_ended:
            self._has_ended = True
            self._record(result)

    def _record(self, result: Result) -> None:
        puzzle = self.puzzle
        self._store.record_try(self._index, Try(puzzle.id, puzzle.theme, puzzle.rating, result))
        if self._has_ended or self._result == "missed":
            self._ratings[1:] = self._store.progress.ratings()[-1:]

    def _go_back(self) -> None:
        if self.mode.line:
            self.client.send(commands.Undo(), self.mode.solver.seats[0])
        self._enter(self.mode.stage)

    def _next(self) -> None:
        self.context.stack.pop()
        self._open_next()

    def _enter(self, stage: Stage) -> None:
        if stage in ("refuting", "failed") and self.stage != "refuting":
            self.context.audio.play("refuse")
        if stage == "solved" and not self.mode.is_answering:
            self.context.audio.play("star")
            if self._result == "solved" and not self.context.settings.reduced_motion:
                self.client.animator.effects.add(Confetti(60))
        self.stage = stage
        self._settling.elapsed = 0
        self._show()

    def _show(self) -> None:
        self.controls.drop()
        self.panel.show(self.remark(), has_focus=not self.is_asking)
