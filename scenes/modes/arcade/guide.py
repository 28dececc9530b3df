"""One table of an arcade run."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from pygame import FRect, Vector2

from game.core.events import Outcome, Scored
from game.core.phrases import Phrase
from game.live import commands
from game.live.connection import Connection
from game.modes.arcade.rules import TABLES
from game.modes.arcade.view import Preview, result_title, table_title
from game.modes.arcade.words import figure, goal_words, preview_words, sum_words
from scenes.cards.card_pictures import SHADED, with_focus
from scenes.cards.marks import draw_chip, fitting
from scenes.cards.sprites import CardSprite
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input, Pointed, Pressed
from scenes.engine.theme import ALARM, CLEAR, GAP, HINT, LABEL, MARIGOLD, MIST, PAPER, SMALL, WIDTH, WOOD, Colour
from scenes.engine.transcript import as_sentences
from scenes.modes.arcade.band import NEARLY_OUT, SHORT_OF_TIME, Band, Part
from scenes.modes.arcade.banner import Banner
from scenes.modes.arcade.bill import Bill
from scenes.modes.arcade.client import RunClient
from scenes.modes.arcade.explanations import explanation
from scenes.modes.arcade.parts import draw_tip, relative
from scenes.modes.arcade.snacks import Snacking
from scenes.modes.arcade.stall import StallPage
from scenes.modes.arcade.summary import RunEnd
from scenes.modes.arcade.tips import TIPS, Tip, Tips
from scenes.modes.arcade.tray_sheet import TraySheet
from scenes.sheets.confirm import Confirm
from scenes.table.ending import Finale
from scenes.table.guide import Actions, Guide, Prompt
from scenes.table.scene import TableScene
from scenes.ui.context import AppContext
from scenes.ui.layout import Text

_SHEET_PAGES = {"goal": "meal", "sum": "plays"}
"""A click on these parts of the band opens these pages of the tray's sheet."""


def arcade_table(context: AppContext, live: Connection) -> TableScene:
    return TableScene(context, live, make_guide=ArcadeGuide)


class ArcadeGuide(Guide):
    """Adds the band to a table, and leads from the table's end to the stall or to the run's summary."""

    shortcuts = (("keys.tray", "does.tray"),)
    has_ending = False

    def __init__(self, table: TableScene) -> None:
        super().__init__(table.client, table.controls)
        self._table = table
        self.run_client = RunClient(self.context, self.live)
        self.run = self.run_client.run
        self.band = Band(self.run_client)
        self.snacking = Snacking(self.run_client, self.client, self.controls)
        self.tips = Tips(self.run, self.run_client.is_teaching)
        self.banner: Banner | None = None
        self.preview: Preview | None = None
        """What the card that is selected, or in focus, would score."""
        self._previewed: object = None
        self._pointed: Part | None = None
        self._hurried: list[int] = []
        self._has_told_the_result = self._has_shown_the_bill = self.run.phase != "table"
        self.client.holds_scores = self.client.layout.shows_score = False
        if self.run.phase == "table":
            self._announce()

    def refresh(self) -> None:
        canvas = self.context.canvas
        tips = map(self._tip_words, TIPS if self.tips.are_on else ())
        lines = max((len(canvas.wrap(words, SMALL, WIDTH - 2 * GAP)) for words in tips), default=1)
        self._table.set_footer(self.band.lay_out(canvas, lines))

    def prompt(self) -> Prompt | None:
        if self.run.phase != "table":
            return None
        return (words, "hint") if (words := self.snacking.prompt()) else super().prompt()

    def outlines(self) -> Mapping[CardSprite, Colour]:
        if self.snacking.slot is None:
            return super().outlines()
        marks = {spot.card: SHADED for spot in self.controls.spots.hand() if spot.card}
        marks |= dict.fromkeys(self.snacking.cards(), HINT)
        if (focus := self.controls.focus) and focus.card:
            marks[focus.card] = with_focus(marks.get(focus.card, ""))
        return marks

    def pad_prompts(self, usual: dict[str, str]) -> dict[str, str]:
        say = self.context.say
        if self.snacking.slot is not None:
            return {"confirm": say("pad.choose"), "cancel": say("button.back")}
        first, *others = usual.items() or [("pause", say("pad.pause"))]
        return dict([first, ("tray", say("arcade_sheet.tray")), *others])

    def spoken_text(self) -> list[str]:
        run, say = self.run, self.run_client.say
        lines = [
            as_sentences([self._titles()[0], say(goal_words(run))]),
            *(self.banner.words if self.banner and self._has_told_the_result else ()),
            self._boss_words("before") if run.phase == "table" else "",
            say("speech.lives", count=run.lives),
            say("speech.hints", count=run.hints),
            say(sum_words(run.counts[-1])) if run.counts else "",
            say("arcade.points_of", points=figure(run.points), target=figure(run.target)),
            self._tip_words(self.tips.current) if self.tips.current else say("arcade.tray_key"),
            self._past_the_target_words() if self._is_past_the_target else "",
        ]
        return list(filter(None, lines))

    def spoken_remark(self) -> str:
        return self.context.say("arcade.would_score", points=preview_words(self.preview)) if self.preview else ""

    def spoken_score(self) -> list[str]:
        run, say = self.run, self.run_client.say
        points = say("arcade.points_of", points=figure(run.points), target=figure(run.target))
        return [points, say(goal_words(run)), say("speech.lives", count=run.lives)]

    def pause_entries(self) -> Actions:
        return {
            "arcade_sheet.tray": self._open_sheet,
            "arcade.give_up_yes": partial(self.context.open, Confirm, "arcade.give_up", self._give_up),
        }

    def show_score(self, scored: Scored) -> None:
        """Pass over a deal's own score, since only the target matters."""
        self.client.resume()

    def finish(self, outcome: Outcome) -> None:
        """Do nothing, since `update` follows every way in which a table can end."""

    def handle(self, action: Input, usual: Callable[[Input], None]) -> None:
        is_press = isinstance(action, Pressed | Command)
        if self.banner and is_press and not self._has_told_the_result:
            self.banner = None
        if isinstance(action, Pointed | Pressed):
            self._pointed = None if self.controls.is_dragging else self.band.part_at(action.at)
        elif is_press:
            self._pointed = None
        if self.run.phase != "table" or self.snacking.handle(action, usual):
            return
        if action == Command("tray"):
            self._open_sheet()
        elif isinstance(action, Pressed) and self._pointed:
            self._press(*self._pointed)
        else:
            usual(action)

    def update(self, dt: float) -> bool:
        run = self.run
        if run.phase == "table":
            self.run_client.tell_of_unlocks()
        self.context.audio.set_tension(self._tension())
        before = self._hurried
        self._hurried = [seat for seat in range(len(self.live.players)) if run.is_timed and run.is_hurried(seat)]
        self.last_seconds.is_on = run.is_clock_running
        has_changed = super().update(dt) | self.band.update(dt) | self.tips.update(dt) | self._follow_the_focus()
        if self.banner:
            was_moving = self.banner.is_moving
            self.banner = self.banner if self.banner.update(dt * max(1, self.context.speed)) else None
            has_changed |= was_moving or not self.banner or self.banner.is_moving
        if run.phase != "table" and self.band.counting.is_idle and self._are_cards_at_rest:
            self._go_on()
            return True
        return has_changed or before != self._hurried

    def suspend(self) -> None:
        super().suspend()
        self.band.settle()
        self.banner = self._pointed = None

    def draw_footer(self, canvas: Canvas) -> None:
        self.band.draw(canvas, self.preview.count if self.preview else None)
        box = self.band.caption
        if self.band.counting.heat:  # The flames rise through it.
            return
        if self._is_past_the_target:
            canvas.text(self._past_the_target_words(), box.center, SMALL, HINT)
            return
        if tip := self.tips.current:
            words = Text(self._tip_words(tip), SMALL, HINT, "centre")
            words.place(canvas, box)
            words.draw(canvas)
            canvas.box(self.band.parts[tip.part].inflate(6, 6), CLEAR, 14, HINT, 3)
            return
        score = self.context.say("arcade.run_score", score=figure(self.run.score - self._points_to_count))
        room = box.w - canvas.text(score, box.midright, SMALL, MIST, "midright") - 2 * GAP
        title = fitting(canvas, SMALL, room, *self._titles())
        canvas.text(title, box.midleft, SMALL, MARIGOLD if self.run.rule else PAPER, "midleft")

    def draw_over_cards(self, canvas: Canvas) -> None:
        super().draw_over_cards(canvas)
        for seat in self._hurried:
            plate = self.client.layout.slot("name", seat).box
            canvas.box(plate.inflate(6, 6), CLEAR, plate.h, ALARM, 3)
        self._draw_preview(canvas)
        self.band.draw_show(canvas)
        if self.banner:
            self.banner.draw(canvas)
        if self._pointed and self.run.phase == "table" and (words := explanation(self.run_client, self._pointed)):
            over = self.band.parts[self._pointed].move_to(top=self.band.caption.top)
            draw_tip(canvas, words, over, 440 if self._pointed[0] == "sum" else 330)

    @property
    def _points_to_count(self) -> int:
        return self.run.points - self.band.counting.points

    @property
    def _is_past_the_target(self) -> bool:
        """Whether the table is won, and its deal is being played out."""
        return self.run.phase == "table" and self.band.counting.points >= self.run.target

    @property
    def _are_cards_at_rest(self) -> bool:
        return self.client.animator.is_idle and not self.client.animator.is_lingering

    def _titles(self) -> list[str]:
        """Return the ways to name the table and its house rule, the fullest first."""
        run, say = self.run, self.run_client.say
        table = say(table_title(run.table_place))
        if not (rule := run.rule):
            return [table]
        return [f"{table} · {say(rule.title)}: {say(rule.about)}", say(rule.about), f"{table} · {say(rule.title)}"]

    def _past_the_target_words(self) -> str:
        run = self.run
        return self.context.say("arcade.past_target", step=figure(run.target // 2), most=run.rules.prices.most_bonus)

    def _tip_words(self, tip: Tip) -> str:
        applies = {"": False, "piles": self.run.rules.piles, "pad": self.context.pads.in_use}[tip.variant]
        key = f"arcade_tip.{tip.name}_{tip.variant}" if applies else f"arcade_tip.{tip.name}"
        return self.run_client.say(key, target=figure(self.run.target))

    def _boss_words(self, when: Literal["before", "won"]) -> str:
        if not (rule := self.run.rule):
            return ""
        name = relative(self.context, rule.relative).name
        return self.run_client.say("arcade.says", name=name, words=rule.line(when))

    def _announce(self) -> None:
        run, say, is_calm = self.run, self.run_client.say, self.context.settings.reduced_motion
        lines = [say(goal_words(run)), *([say("arcade.last_life")] if run.lives == 1 else [])]
        if rule := run.rule:
            lines = [say("arcade.quote", words=rule.line("before")), say(rule.about), *lines]
            self.banner = Banner(say(rule.title), lines, relative(self.context, rule.relative, "happy"), ALARM, is_calm)
        else:
            self.banner = Banner(say(table_title(run.table_place)), lines, is_calm=is_calm)
        self.context.audio.play("boss" if rule else "round")

    def _go_on(self) -> None:
        """Take the next step from the table's end: its result, and then its bill, the stall or the run's summary."""
        run, say, client = self.run, self.run_client.say, self.run_client
        has_won_the_meal = run.result == "won" and run.place == TABLES
        if not self._has_told_the_result and run.result:
            self._has_told_the_result = True
            if has_won_the_meal:
                finale = Finale("grand", say("arcade.won"), run.side, self._boss_words("won"), "run_won")
                self._table.play_ending(finale, self._go_on)
                return
            colour, is_calm = HINT if run.result == "won" else ALARM, self.context.settings.reduced_motion
            self.banner = Banner(say(result_title(run)), colour=colour, is_calm=is_calm)
            self.context.audio.play({"won": "star", "short": "life", "time": "time_up"}[run.result])
        elif (run.phase == "over" and not run.result) or not self.banner:
            if run.phase == "over" or (has_won_the_meal and not client.plays_on):
                self.context.open(RunEnd, client)
            elif self._has_shown_the_bill or has_won_the_meal:
                self.context.open(StallPage, client)
            else:
                self._has_shown_the_bill = True
                self.context.open(Bill, client)

    def _press(self, kind: str, slot: int) -> None:
        if kind != "snack" or slot >= len(self.run.snacks):
            self._open_sheet(_SHEET_PAGES.get(kind, "tray"))
        elif self.context.stack.double_presses.allows((kind, self.run.snacks)):
            self._pointed = None
            self.snacking.eat(slot)

    def _open_sheet(self, page: str = "tray") -> None:
        self.context.open(TraySheet, self.run_client, self._eat, page)

    def _eat(self, slot: int) -> None:
        self._table.sheets.close_all()
        self.snacking.eat(slot)

    def _give_up(self) -> None:
        self.run_client.send(commands.GiveUp())
        self._table.sheets.close_all()

    def _follow_the_focus(self) -> bool:
        """Work out what the card in hand would score, and say whether that has changed."""
        controls = self.controls
        picked = controls.selected or controls.spots.pick(controls.focus)
        is_ready = self.client.is_players_turn and self.client.animator.has_caught_up and self.snacking.slot is None
        basis = is_ready and picked and (picked, controls.focus, self.live.revision, int(4 * self.run.seconds))
        if basis == self._previewed:
            return False
        self._previewed, before, self.preview = basis, self.preview, None
        if basis and picked:
            routes = controls.spots.routes().get(picked, [])
            aimed = [route for route in routes if controls.focus and route.target == controls.focus.place]
            moves = (self.live.gestures.move(route) for route in aimed or routes)
            previews = (self.run.preview(move) for move in moves if not isinstance(move, Phrase))
            self.preview = max((each for each in previews if each and each.count), key=_points_of, default=None)
        return before != self.preview

    def _draw_preview(self, canvas: Canvas) -> None:
        picked = self.controls.selected or self.controls.spots.pick(self.controls.focus)
        if picked and (preview := self.preview):
            pose = picked.card.pose
            at = pose.centre + Vector2(0, pose.height * 0.22).rotate(pose.angle)
            words = self.context.say(preview_words(preview))
            chip = FRect(0, 0, canvas.width_of(words, LABEL) + 28, canvas.size_of(LABEL) + 13).move_to(center=at)
            canvas.box(chip, WOOD, chip.h)
            draw_chip(canvas, words, at, LABEL, MARIGOLD, WOOD)

    def _tension(self) -> int:
        """Return how tight the music is, from 1 to 3."""
        run = self.run
        seconds = run.seconds if run.is_clock_running else SHORT_OF_TIME * 2
        if run.phase == "table" and (seconds < NEARLY_OUT + 5 or run.rival_cards_left == 1):
            return 3
        return 2 if run.phase == "table" and (seconds < SHORT_OF_TIME + 10 or run.lives == 1 or run.rule) else 1


def _points_of(preview: Preview) -> int:
    return preview.points
