"""A puzzle at the table: its goal, its nudges, and what is said of each try."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from game.core.events import Outcome, Place, Scored
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import Route
from game.live import commands
from game.live.connection import Connection
from game.modes.puzzles.mode import Phase, PuzzleMode
from game.records.setup import FAMILY, GameSetup, Seat
from scenes.cards.layout import GOAL
from scenes.cards.sprites import CardSprite
from scenes.engine import timing
from scenes.engine.canvas import Canvas
from scenes.engine.effects import Confetti
from scenes.engine.theme import EMBER, GAP, HINT, INK, LABEL, LEAF, MARIGOLD, SMALL, TERRACOTTA, Colour
from scenes.engine.tweens import Tween
from scenes.games.registry import puzzle_table
from scenes.modes.review.panel import PanelButton, PanelGuide, PanelRemark
from scenes.modes.review.state import line_in_words
from scenes.table.guide import Guide, Prompt
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext
from scenes.ui.figures import signed
from scenes.ui.layout import Column, Text
from scenes.ui.page import draw_paper

_DIFFICULTIES = {"first": 700, "easy": 1000, "middling": 1400, "hard": 1800}
"""The words for a puzzle's difficulty, each with the rating that it ends at."""
_GOAL_ENDS: dict[Phase, Phrase] = {"solved": phrase("puzzles.reached"), "failed": phrase("puzzles.out_of_reach")}


def table_for_a_puzzle(context: AppContext, live: Connection, mode: PuzzleMode) -> TableScene:
    table_map = puzzle_table(mode.puzzle.game, mode.solver.seat_count)
    table = TableScene(context, live, table_map, partial(PuzzleGuide, mode))
    table.client.animator.hurry()
    table.client.piles.lay_out()  # A puzzle opens with its cards in place, since dealing them all at once drops frames.
    return table


class PuzzleGuide(PanelGuide):
    """Shows the goal, and follows the mode through a try."""

    def __init__(self, mode: PuzzleMode, table: TableScene) -> None:
        self.puzzle = mode.puzzle
        self.mode = mode
        self.phase: Phase = "solving"
        """The mode's phase, as far as the table has shown it."""
        self._goal = mode.solver.goal(())
        self._card_shown_at: int | None = None
        self._settling = Tween(timing.DOUBLE_CLICK)
        super().__init__(table)

    @property
    def is_asking(self) -> bool:
        return self.phase == "solving"

    @property
    def is_busy(self) -> bool:
        return self.phase in ("refuting", "answering") or (not self.is_asking and not self._settling.is_done)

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
        if self.mode.is_nudged:
            self._card_shown_at = self.live.revision
        self.mode.nudge()
        self._show()

    def try_again(self) -> None:
        """Take the wrong move back, or else go back to the beginning."""
        self.mode.is_answering = False
        self._go_back()

    def show_the_answer(self) -> None:
        """Play the puzzle out from the last move that was right."""
        self.mode.show_answer()
        if self.phase != "solving":
            self._go_back()

    def on_hint(self) -> None:
        if self.phase in ("refuting", "failed"):
            self.try_again()
        self.nudge()

    on_undo = try_again

    def pointed_out(self) -> Route | None:
        is_pointing = self.phase == "answering" or self._card_shown_at == self.live.revision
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
        before = self.phase, self._goal, self.pointed_out()
        phase = self.mode.phase
        if self.client.animator.has_caught_up and self.mode.wrong_at is None:
            self._goal = self.mode.solver.goal(self.mode.line)
        if phase != self.phase and (phase not in ("solved", "failed") or self.client.animator.is_idle):
            self._enter(phase)
        elif phase in ("solved", "failed") and self.is_asking:
            self.controls.drop()
        return before != (self.phase, self._goal, self.pointed_out()) or bool(before[-1])

    def draw_under_cards(self, canvas: Canvas) -> None:
        slot = self.client.layout.slot(GOAL)
        box = slot.box.inflate(slot.stretched.w - slot.size.x, 0)
        words = Column(
            Text(self._say("puzzles.goal"), SMALL, LEAF if self.phase == "solved" else TERRACOTTA, "centre"),
            Text(self._say(_GOAL_ENDS.get(self.phase, self._goal)), LABEL, INK, "centre"),
            gap=0,
            centred=True,
        )
        box.inflate_ip(0, max(0, words.height(canvas, box.w - 2 * GAP) + 2 * GAP - box.h))
        words.place(canvas, box.inflate(-2 * GAP, -2 * GAP))
        draw_paper(canvas, box)
        words.draw(canvas)

    def remark(self) -> PanelRemark:
        say = self._say
        theme = say(f"puzzle_theme.{self.puzzle.theme}")
        idea = say(f"puzzle_nudge.{self.puzzle.theme}")
        match self.phase:
            case "solving":
                difficulty = next((name for name, end in _DIFFICULTIES.items() if self.puzzle.rating < end), "hardest")
                heading = say("puzzles.place", number=self.mode.number, difficulty=phrase(f"difficulty.{difficulty}"))
                lines = (
                    (theme, idea)
                    if self.mode.is_nudged
                    else (say(f"{self.puzzle.game}_puzzles.task"), self._standing())
                )
                return PanelRemark(heading, MARIGOLD, lines, self._options())
            case "refuting":
                return PanelRemark(say("puzzles.refuting"), EMBER, (self._wrong_move(), ""), self._options())
            case "failed":
                why = say(self.mode.solver.why_failed(self.mode.line))
                return PanelRemark(say("puzzles.failed"), EMBER, (self._wrong_move(), why), self._options())
            case "answering":
                return PanelRemark(say("puzzles.answering"), HINT, (theme, idea), self._options())
        heading = say("puzzles.answered" if self.mode.has_seen_the_answer else f"puzzles.{self.mode.outcome}")
        return PanelRemark(heading, HINT, (f"{theme}: {idea}", self._standing()), self._options())

    @property
    def _say(self) -> Translator:
        return self.client.renderer.say

    def _options(self) -> list[PanelButton]:
        again = "review.try", self.try_again
        answer = "review.answer", self.show_the_answer
        back = "button.back", self.context.stack.pop
        onward = "puzzles.next", partial(self.live.choose, "next")
        match self.phase:
            case "solving":
                return [("puzzles.show_card" if self.mode.is_nudged else "puzzles.nudge", self.nudge), answer, back]
            case "refuting" | "failed":
                return [again, ("puzzles.nudge", self.on_hint), answer, back]
            case "answering":
                return [onward, back]
        return [onward, ("puzzles.again", self.try_again), back]

    def _standing(self) -> str:
        mode = self.mode
        if mode.new_rating is None:
            return self._say("puzzles.your_rating", rating=mode.old_rating)
        words = self._say(
            "puzzles.new_rating", rating=mode.new_rating, change=signed(mode.new_rating - mode.old_rating)
        )
        return f"{words} · {self._say('puzzles.streak', count=mode.streak)}" if mode.streak > 1 else words

    def _wrong_move(self) -> str:
        at = self.mode.wrong_at or 0
        view = self.mode.view_at_wrong_move()
        line = line_in_words(self._say, self.live.gestures, view, self.mode.line[at : at + 1])
        return self._say("review.you_played", line=line)

    def _go_back(self) -> None:
        if self.mode.line:
            self.client.send(commands.Undo(), self.mode.solver.seats[0])
        self._enter(self.mode.phase)

    def _enter(self, phase: Phase) -> None:
        if phase in ("refuting", "failed") and self.phase != "refuting":
            self.context.audio.play("refuse")
        if phase == "solved" and not self.mode.is_answering:
            self.context.audio.play("star")
            if self.mode.outcome == "solved" and not self.context.settings.reduced_motion:
                self.client.animator.effects.add(Confetti(60))
        self.phase = phase
        self._settling.elapsed = 0
        self._show()

    def _show(self) -> None:
        self.controls.drop()
        self.show_remark(has_focus=not self.is_asking)
