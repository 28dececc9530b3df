"""How a run went: its score, its build, its best moment and its number, beside the high scores."""

from collections.abc import Iterator
from functools import partial

from game.household.runs import HighScore, RunRecord
from game.live import commands
from game.modes.arcade.rules import arcade_rules
from game.modes.arcade.view import RunView, table_title
from game.modes.arcade.words import figure
from game.registry import GAMES
from scenes.cards.card_row import card_row
from scenes.engine.theme import (
    FADED,
    GAP,
    HEADING,
    INK,
    LABEL,
    LEAF,
    MARIGOLD,
    NOTE,
    ROSA,
    SMALL,
    SUBHEADING,
    TERRACOTTA,
    Style,
)
from scenes.modes.arcade.client import RunClient
from scenes.modes.arcade.high_scores import HIGH_SCORES, high_scores
from scenes.modes.arcade.parts import about_treat, art, remark, translator, unlocked_picture, working
from scenes.modes.arcade.stall import StallPage
from scenes.sheets.profiles import ProfileEditor
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Row, Spoken, Text
from scenes.ui.page import EndPage, FooterButton, Page
from scenes.ui.widgets import Button

_SCORE = Style("serif", 64, is_fixed=True)


class Summary(Page):
    """Shows a run that has been kept."""

    width = 1240
    padding = (2 * GAP, 2 * GAP)

    def __init__(self, context: AppContext, run: RunRecord | RunView) -> None:
        self._run = run
        self._rules = arcade_rules(run.game)
        self._reading: int | None = None
        """The slot of the treat whose words are shown."""
        others = context.household.runs.high_scores(run.game, run.board, HIGH_SCORES + 1)
        scores = [each for each in others if each.score and each.id != run.id]
        if run.score and not run.assisted:
            team = " ".join(seat.profile for seat in run.people)
            scores.append(HighScore(run.id, team, run.score, run.place, run.stake, run.is_won))
        self._scores = sorted(scores, key=lambda each: -each.score)[:HIGH_SCORES]
        super().__init__(context, len(run.treats))

    @property
    def is_a_record(self) -> bool:
        return bool(self._scores) and self._scores[0].id == self._run.id

    def header(self) -> Box | None:
        return None

    def content(self) -> Box:
        run, say = self._run, translator(self.context, self._run.game)
        board = Text(say(f"arcade_board.{run.board}"), SUBHEADING, MARIGOLD, "centre")
        return Row(
            Column(*self._outcome(), gap=8, width=400, grow=1.4),
            self._best_moment(),
            high_scores(self.context, self._rules, board, self._scores, run.id),
            gap=GAP + 4,
            fill=True,
        )

    def _last_word(self) -> Box | None:
        """Return what the last table's boss says."""
        return None

    def _outcome(self) -> Iterator[Box | None]:
        run, rules, say = self._run, self._rules, translator(self.context, self._run.game)
        title = "arcade.won" if run.is_won else f"arcade.ended_{run.ending}"
        yield Text(say(title), HEADING, LEAF if run.is_won else INK, "centre")
        score = Text(figure(run.score), _SCORE, TERRACOTTA, "centre")
        yield Column(score, Text(self._comparison(), SMALL, ROSA, "centre"), gap=-6)
        yield self._last_word()
        facts = [say("arcade.tables_won", count=run.place)]
        if not run.is_released:
            tray = rules.trays.get(run.tray)
            facts += [say(rules.stake(run.stake).title), *([say(tray.title)] if tray else [])]
        number = Text(say("arcade.number_is", number=run.seed), LABEL, INK, "centre")
        yield Column(Text(" · ".join(facts), NOTE, FADED, "centre"), number, gap=0)
        plates = (
            Button(
                say(treat.title),
                partial(self._read, slot),
                face=art(treat.name, 60),
                is_chosen=slot == self._reading,
                padding=(4, 4),
            )
            for slot, treat in enumerate(rules.treat(held.name) for held in run.treats)
        )
        yield Row(*plates, gap=6, align="centre")
        if self._reading is not None:
            yield Panel(about_treat(say, rules, run.treats[self._reading]), padding=(GAP, 6))
        opened = [say(rules.title_of(name)) for name in run.unlocked]
        if run.is_won and run.stake + 1 < len(rules.stakes) and not run.is_released:
            yield Text(say("arcade.stake_open", name=rules.stake(run.stake + 1).title), SMALL, LEAF, "centre")
        if opened:
            pictures = [art(unlocked_picture(rules, name), 36) for name in run.unlocked]
            row = Row(Text(say("arcade.unlocked", name=""), SMALL, LEAF), *pictures, gap=4, align="centre")
            yield Spoken(say("arcade.unlocked", name=", ".join(opened)), row)

    def _best_moment(self) -> Box | None:
        say = translator(self.context, self._run.game)
        if not (best := self._run.best):
            return None
        cards = card_row(best.count.cards, 76, self.context.card_style(GAMES[self._run.game].pack))
        words = Column(
            Text(say("arcade.best_moment"), SUBHEADING, INK, "centre"),
            Text(say(table_title(best.place)), NOTE, FADED, "centre"),
            cards,
            working(say, self._rules, best.count),
            gap=6,
        )
        return Panel(words, width=280, grow=1)

    def _comparison(self) -> str:
        """Return how the score stands against the household's best."""
        if self._run.assisted:
            return self.say("arcade.assisted")
        if self.is_a_record:
            return self.say("arcade.record")
        short = self._scores[0].score - self._run.score if self._scores else 0
        return self.say("arcade.short", score=figure(short)) if short > 0 else ""

    def _read(self, slot: int) -> None:
        self._reading = None if slot == self._reading else slot
        self.refresh()


class RunEnd(Summary, EndPage):
    """Ends a run at its table and offers one more, or after the meal is won, offers to play on."""

    def __init__(self, context: AppContext, client: RunClient) -> None:
        self._client = client
        self._revision = client.live.revision
        super().__init__(context, client.run)
        client.take_unlocks()
        context.audio.set_tension(0)
        if self.is_a_record or client.run.is_won:
            self.throw_confetti(160)
        if client.run.phase == "over":
            context.audio.play("high_score" if self.is_a_record else "lose")

    def resume(self) -> None:
        self.refresh()

    def update(self, dt: float) -> bool:
        """Follow a choice that was made here or on a phone."""
        before, self._revision = self._revision, self._client.live.revision
        if before != self._revision and self._run.ending:
            self.refresh()
        elif before != self._revision:
            self._play_on()
        return super().update(dt) or before != self._revision

    def footer(self) -> Box:
        client = self._client
        buttons: list[FooterButton]
        if self._run.ending:
            buttons = [("arcade.again", partial(client.live.choose, "again"), "main")]
            buttons.append(("arcade.to_the_lobby", partial(self.context.navigation.arcade, self._run.game), "paper"))
        else:
            end = partial(client.send, commands.GiveUp())
            buttons = [("arcade.endless", self._play_on, "main"), ("arcade.end_here", end, "paper")]
        profile = self.context.household.profiles.get(self._run.people[0].profile)
        if profile and self._run.score and not profile.name:
            buttons.append(("arcade.sign", partial(self.context.open, ProfileEditor, profile), "offer"))
        return self.buttons(*buttons, ("button.menu", self.back, "paper"))

    def _last_word(self) -> Box | None:
        run = self._client.run
        if not (run.rule and run.result):
            return None
        return remark(self.context, self._client.say, run.rule, "won" if run.result == "won" else "lost")

    def _play_on(self) -> None:
        self._client.plays_on = True
        self.context.stack.pop()
        self.context.open(StallPage, self._client)
