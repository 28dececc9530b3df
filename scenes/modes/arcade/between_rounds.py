"""The sheet between two rounds: how the last one went, who is next, and three treats to choose from."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.live.connection import Connection
from game.modes.arcade.rules import PLAYER
from game.modes.arcade.run import Run
from scenes.cards.poses import columns
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input, Pressed
from scenes.engine.theme import (
    BODY,
    COBALT,
    FADED,
    FIGURE,
    GAP,
    HEADING,
    INK,
    LABEL,
    LEAF,
    MARGIN,
    NOTE,
    PAPER,
    PARCHMENT,
    ROSA,
    SAND,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    TINY,
)
from scenes.modes.arcade.scoreboard import draw_lives, draw_treat, figure
from scenes.ui.avatars import draw_side
from scenes.ui.context import AppContext
from scenes.ui.old_page import EndPage, centred
from scenes.ui.old_widgets import Button, Widget


@dataclass(kw_only=True)
class TreatButton(Button):
    """Shows a treat, its name and what it does."""

    treat: str
    about: str

    def draw_face(self, canvas: Canvas, ink: str) -> None:
        rect = self.rect
        draw_treat(canvas, self.treat, (rect.centerx, rect.y + 72), 128)
        canvas.text(self.label, (rect.centerx, rect.y + 152), SUBHEADING, ink, widest=rect.w - 2 * GAP)
        canvas.paragraph(self.about, (rect.centerx, rect.y + 170), rect.w - 3 * GAP, NOTE, INK, "midtop")


class BetweenRounds(EndPage):
    """Tells a round's result, announces the next, and starts it once a treat is chosen."""

    def __init__(self, context: AppContext, live: Connection, run: Run) -> None:
        self._live = live
        self._run = run
        outcome = run.outcome
        assert outcome
        self._outcome = outcome
        self._result = "won" if PLAYER in outcome.winners else "lost" if outcome.winners else "drawn"
        self._next = run.next_round
        super().__init__(context, centred(980, 660), focus=1)
        context.audio.play("capote" if "capote" in outcome.honours else "life" if self._result == "lost" else "rich")
        if self._result == "won":
            self.throw_confetti(50 * (1 + len(outcome.honours)))

    def build(self) -> list[Widget]:
        row = FRect(self.sheet.x + MARGIN, self.sheet.y + 338, self.sheet.w - 2 * MARGIN, 240)
        say = self.say
        treats: list[Widget] = [
            TreatButton(
                cell.inflate(-GAP, 0),
                say(f"treat.{name}"),
                partial(self._choose, name),
                treat=name,
                about=say(f"treat.{name}_about"),
            )
            for name, cell in zip(self._run.offer, columns(row, len(self._run.offer), row.w), strict=True)
        ]
        (leave,) = self.footer(("arcade.later", self.back, "paper"), centre=True)
        leave.rect = leave.rect.inflate(40, -6).move(0, 6)
        return [*treats, leave]

    def handle(self, action: Input) -> None:
        """Wait for any presses that were hurrying the table to stop, so that none of them takes a treat unread."""
        if not self.is_ready and (isinstance(action, Pressed) or action == Command("confirm")):
            self._input_delay.elapsed = 0
        super().handle(action)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for widget in () if self.is_ready else self.widgets:
            widget.draw(canvas, has_focus=False)

    def _choose(self, treat: str) -> None:
        self.context.audio.play("treat")
        self._live.choose(treat)

    def draw_contents(self, canvas: Canvas) -> None:
        left, right = columns(FRect(self.sheet.x + MARGIN, self.sheet.y + 26, self.sheet.w - 2 * MARGIN, 250), 2, 999)
        self._draw_result(canvas, left.inflate(-2 * GAP, 0))
        self._draw_next(canvas, right.inflate(-GAP, 0))
        self.draw_centred(canvas, self.say("arcade.choose"), 310, SUBHEADING, TERRACOTTA)

    def _draw_result(self, canvas: Canvas, box: FRect) -> None:
        run = self._run
        standing = run.standing
        say = self.context.translator(run.round.setup)
        title = say(f"arcade.{self._result}", number=run.round.number)
        canvas.text(title, (box.x, box.y + 26), HEADING, LEAF if self._result == "won" else INK, "midleft", box.w)
        canvas.text(say(self._outcome.how), (box.x, box.y + 58), NOTE, FADED, "midleft", box.w)
        in_play = standing.score - run.score_before_round - sum(award.points for award in run.closing_awards)
        lines = [(say("arcade.in_play"), figure(in_play), INK)]
        for award in run.closing_awards:
            label = say(f"arcade_award.{award.kind}", count=standing.wins)
            if award.points:
                lines.append((label, figure(award.points), INK if award.kind == "win" else ROSA))
            else:
                lines.append((label, say("arcade.one_life"), TERRACOTTA))
        for i, (label, value, colour) in enumerate(lines):
            y = box.y + 90 + 24 * i
            canvas.text(label, (box.x, y), BODY, colour, "midleft", box.w - 120)
            canvas.text(value, (box.right, y), LABEL, colour, "midright")
        total = FRect(box.x - GAP, box.bottom - 66, box.w + 2 * GAP, 66)
        canvas.box(total, PARCHMENT)
        with canvas.spoken_as(self.say("speech.lives", count=standing.lives), (box.x, total.centery)):
            draw_lives(canvas, standing.lives, (box.x, total.centery), 30, SAND)
        figures = {"time": say("arcade.seconds", count=round(standing.seconds)), "score": figure(standing.score)}
        for x, (name, value) in zip((box.x + 220, box.right), figures.items(), strict=True):
            canvas.text(say(f"arcade.{name}").upper(), (x, total.y + 17), TINY, FADED, "midright")
            canvas.text(value, (x, total.y + 42), FIGURE, INK, "midright", 190)

    def _draw_next(self, canvas: Canvas, box: FRect) -> None:
        setup = self._next.setup
        say = self.context.translator(setup)
        rivals = [seat for side in setup.sides if PLAYER not in side for seat in side]
        seated = self.context.avatars_at(setup)
        avatars = [seated[seat] for seat in rivals]
        box = box.move_to(x=box.x + GAP, w=box.w - GAP)
        canvas.box(box, COBALT)
        canvas.text(say("arcade.next", number=self._next.number).upper(), (box.centerx, box.y + 22), TINY, PAPER)
        draw_side(canvas, avatars, (box.centerx, box.y + 74), 72)
        names = f"{say('table.side', seats=rivals)} · {say(f'level.{self._next.stage.level}')}"
        canvas.text(names, (box.centerx, box.y + 130), LABEL, PAPER, widest=box.w - 2 * GAP)
        twist = FRect(box.x + GAP, box.y + 152, box.w - 2 * GAP, box.h - 152 - GAP)
        canvas.box(twist, PAPER)
        canvas.text(say(f"arcade_twist.{self._next.twist}"), (twist.centerx, twist.y + 18), SMALL, TERRACOTTA)
        about = say(f"arcade_twist.{self._next.twist}_about")
        canvas.paragraph(about, (twist.centerx, twist.y + 32), twist.w - 2 * GAP, NOTE, INK, "midtop")
