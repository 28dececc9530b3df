"""The bill after a table: how it went, what its boss had to say, and the money that it paid, line by line."""

from game.modes.arcade.view import earning_title, result_title, table_title
from game.modes.arcade.words import figure
from scenes.engine import timing
from scenes.engine.theme import BODY, CLEAR, COBALT, FADED, FIGURE, GAP, HEADING, LABEL, LEAF, NOTE, TERRACOTTA
from scenes.modes.arcade.client import RunClient
from scenes.modes.arcade.parts import art, hearts, remark, unlocked_picture
from scenes.modes.arcade.stall import StallPage
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Panel, Revealed, Row, Text
from scenes.ui.page import EndPage


class Bill(EndPage):
    """Counts out what a table paid. It closes by itself if someone goes on to the stall on a phone."""

    width = 560
    close_key = "arcade.to_the_stall"

    def __init__(self, context: AppContext, client: RunClient) -> None:
        self._client = client
        self._revision = client.live.revision
        self._age = 0.0
        self._unlocks = client.take_unlocks()
        super().__init__(context)
        if client.run.result == "won":
            self.throw_confetti(120 if client.run.boss else 40)

    @property
    def _lines_shown(self) -> int:
        return min(len(self._client.run.earnings) + 1, int(self._age / timing.TALLY_LINE))

    def back(self) -> None:
        self.context.stack.pop()
        self.context.open(StallPage, self._client)

    def update(self, dt: float) -> bool:
        before = self._lines_shown
        self._age += dt * self.context.speed
        if before != self._lines_shown:
            self.context.audio.play("coins")
        has_changed = super().update(dt) or before != self._lines_shown
        if self._revision != self._client.live.revision:
            self.back()
        return has_changed

    @property
    def is_ready(self) -> bool:
        return super().is_ready and self._lines_shown > len(self._client.run.earnings)

    def header(self) -> Box:
        run, say = self._client.run, self._client.say
        points = say("arcade.points_of", points=figure(run.points), target=figure(run.target))
        return Column(
            Text(say(result_title(run)), HEADING, LEAF if run.result == "won" else TERRACOTTA, "centre"),
            Text(f"{say(table_title(run.table_place))} · {points}", BODY, FADED, "centre"),
            gap=0,
        )

    def content(self) -> Box:
        run, say = self._client.run, self._client.say
        lines = [
            Row(
                art(run.rules.treat(earning.name).name, 26) if earning.name else None,
                Text(say(earning_title(run.rules, earning)), grow=1),
                Text(f"+${earning.money}", LABEL, LEAF),
                gap=6,
            )
            for earning in run.earnings
        ]
        total = Row(Text(say("arcade.to_spend"), LABEL, grow=1), Text(f"${run.money}", FIGURE))
        panels = [*(Panel(line, CLEAR, padding=(GAP, 0)) for line in lines), Panel(total, padding=(GAP, 4))]
        gone = (
            Row(art(treat.name, 40, 0.5), Text(say("arcade.gone", name=treat.title), NOTE, TERRACOTTA, grow=1))
            for treat in map(run.rules.treat, run.gone)
        )
        lost = Row(hearts(say, run.lives, 28), Text(say("arcade.life_lost"), NOTE, TERRACOTTA, grow=1))
        return Column(
            remark(self.context, say, run.rule, "won" if run.result == "won" else "lost") if run.rule else None,
            None if run.result == "won" else lost,
            Column(*(self._revealed(number, panel) for number, panel in enumerate(panels)), gap=4),
            *gone,
            *map(self._unlocked, self._unlocks),
        )

    def _unlocked(self, name: str) -> Box:
        rules, say = self._client.run.rules, self._client.say
        words = Text(say("arcade.unlocked", name=rules.title_of(name)), LABEL, COBALT, grow=1)
        return Row(art(unlocked_picture(rules, name), 48), words)

    def _revealed(self, number: int, line: Box) -> Box:
        return Revealed(lambda: number < self._lines_shown, line)
