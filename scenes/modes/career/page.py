"""A game's career: its tables, the goals of the chosen one, and the next rewards."""

from functools import partial
from itertools import groupby

from pygame import FRect

from game.household.careers import PLAYER, Reward, Table, career
from game.household.results import GameProgress
from game.modes.career.tables import next_table, why_locked
from game.records.narration import house_rules
from game.records.setup import GameSetup
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input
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
    MARIGOLD,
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
from scenes.history.person import PersonPage
from scenes.sheets.rewards import backlog_note, reward_name, reward_picture, reward_price, star
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Panel, Picture, Row, Spoken, TableRow, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, faces, icon, portrait

_LEVEL_COLOURS = {"easy": LEAF, "medium": COBALT, "hard": TERRACOTTA, "expert": ROSA}
_TILE_GAP = 8


class _EvenColumn(Box):
    """Stacks boxes at one height, so that columns with as many boxes line up."""

    def measure_height(self, canvas: Canvas, width: float) -> float:
        return (super().measure_height(canvas, width) + _TILE_GAP) * len(self.children) - _TILE_GAP

    def place(self, canvas: Canvas, rect: FRect) -> None:
        self.rect = rect
        pitch = (rect.h + _TILE_GAP) / len(self.children)
        for row, child in enumerate(self.children):
            child.place(canvas, FRect(rect.x, rect.y + row * pitch, rect.w, pitch - _TILE_GAP))


class CareerPage(Page):
    """Shows the tables in columns of rising level. Choosing one shows its goals, and choosing it again plays it."""

    width = 1216
    is_tall = True

    def __init__(self, context: AppContext, game: str, table: str = "") -> None:
        """Open on the table with that name, or else on the next to play."""
        self._game = game
        self._tables = career(game).tables
        self._chosen = next((each for each in self._tables if each.name == table), None)
        super().__init__(context)
        self._focus_on_table()

    @property
    def progress(self) -> GameProgress:
        return self.context.household.results.of(self.context.profile.id).games[self._game]

    @property
    def table(self) -> Table:
        """The table whose goals show: the one that was chosen, or else the next to play."""
        return self._chosen or next_table(self.progress) or self._tables[-1]

    def header(self) -> Box:
        say = self.say
        avatar = self.context.avatar_of(self.context.profile.id)
        total = sum(len(table.goals) for table in self._tables)
        title = Text(say("career.title", game=say(f"{self._game}.name")), HEADING, INK, grow=1)
        stars = Row(star(34), Text(f"{self.progress.star_count} / {total}", FIGURE), gap=6, width=130, align="right")
        return Column(
            Row(title, portrait(avatar, 44), Text(avatar.short_name, LABEL), stars), backlog_note(self.context), gap=0
        )

    def content(self) -> Box:
        levels = groupby(self._tables, lambda table: table.bots[0][1])
        columns = [self._level(level, list(tables)) for level, tables in levels]
        rewards = Grid(map(self._next_reward, self.context.household.results.next_rewards()), 2)
        tables = Column(Grid(columns, len(columns), gap=_TILE_GAP, grow=1), rewards if rewards.children else None)
        return TableRow((2, 1), tables, self._panel(), gap=GAP + 4, fill=True)

    def footer(self) -> Box:
        open_page = partial(self.context.open, PersonPage, None)
        play: list[FooterButton] = (
            [] if why_locked(self.progress, self.table) else [("button.play", self._play, "main")]
        )
        others = self.buttons(
            ("button.back", self.back, "paper"),
            ("person.honours", partial(open_page, "honours"), "paper"),
            ("person.ratings", partial(open_page, "ratings"), "paper"),
        )
        return Row(others, Box(grow=1), *(Button(self.say(key), act, tone, width=240) for key, act, tone in play))

    def refresh(self) -> None:
        super().refresh()
        if self._chosen is None and self._focus < len(self._tables):
            self._focus_on_table()

    def handle(self, action: Input) -> None:
        before = self._focus
        super().handle(action)
        if isinstance(action, Command) and before != self._focus < len(self._tables):
            self._show(self._tables[self._focus])

    def _focus_on_table(self) -> None:
        self.focus_on(self.widgets[self._tables.index(self.table)])

    def _show(self, table: Table) -> None:
        self._chosen = table
        self.refresh()

    def _choose(self, table: Table) -> None:
        if table == self.table and not why_locked(self.progress, table):
            self._play()
        else:
            self._show(table)

    def _setup(self, table: Table) -> GameSetup:
        return table.setup(self._game, self.context.household.seat())

    def _play(self) -> None:
        self.context.navigation.play(self.context.household.at_usual_pace(self._setup(self.table)), is_new_deal=True)

    def _level(self, level: str, tables: list[Table]) -> Box:
        band = Panel(Text(self.say(f"level.{level}"), SMALL, PAPER, "centre"), _LEVEL_COLOURS[level], padding=(GAP, 2))
        return Column(Spoken("", band), _EvenColumn(map(self._tile, tables), grow=1), gap=_TILE_GAP)

    def _tile(self, table: Table) -> Button:
        say = self.say
        lock = why_locked(self.progress, table)
        setup = self._setup(table)
        avatars = self.context.avatars_at(setup)
        rivals = [avatars[seat] for seat in setup.rivals_of(PLAYER)]
        number = Text(str(self._tables.index(table) + 1), SUBHEADING, FADED if lock else TERRACOTTA, grow=1)
        corners = Column(Row(number, icon("lock", 20, FADED) if lock else None))
        picture = Box([faces(rivals, min(56, 68 - 8 * len(rivals)))])
        if lock:
            picture.children.append(Panel(None, PARCHMENT + "90"))
        earned = self.progress.stars_at(table)
        stars = Row(*(star(22, each in earned) for each in range(len(table.goals))), gap=0, align="centre")
        spoken_stars = say("menu.stars", count=len(earned), total=len(table.goals))
        name = say(f"career_{self._game}.{table.name}")
        face = Column(
            Box([picture, corners], grow=1),
            Text(name, LABEL, FADED if lock else INK, "centre"),
            Text(say(lock), TINY, FADED, "centre") if lock else Spoken(spoken_stars, stars),
            gap=1,
        )
        return Button(name, partial(self._choose, table), face=face, is_chosen=table == self.table, padding=(8, 6))

    def _panel(self) -> Box:
        say = self.say
        table = self.table
        setup = self._setup(table)
        rules = " · ".join(map(say, house_rules(setup))) or say("career.usual_rules")
        earned = self.progress.stars_at(table)
        goals = (
            Row(
                star(30, at in earned, say("speech.earned" if at in earned else "speech.goal")),
                Text(say(goal.words), BODY, grow=1),
                gap=8,
            )
            for at, goal in enumerate(table.goals)
        )
        note = Text(say("career.no_hints"), TINY, FADED, "centre")
        if lock := why_locked(self.progress, table):
            note = Text(say(lock), LABEL, TERRACOTTA, "centre")
        words = Column(
            Column(Text(say(f"career_{self._game}.{table.name}"), SUBHEADING), Text(rules, NOTE, FADED), gap=0),
            Column(*goals, gap=6),
            Column(*(self._bot(setup, seat) for seat in range(1, len(setup.seats))), gap=8, centred=True, grow=1),
            note,
        )
        return Panel(words, PARCHMENT, SAND, (GAP + 4, GAP))

    def _bot(self, setup: GameSetup, seat: int) -> Box:
        """Return a bot with its level and its habit. A lone rival is shown large."""
        say = self.say
        avatar = self.context.avatars_at(setup)[seat]
        level = say(f"level.{setup.seats[seat].player}")
        is_partner = seat in setup.side_of(PLAYER)
        role = Text(say("career.partner", level=level) if is_partner else level, SMALL, LEAF if is_partner else FADED)
        habit = Text(say(f"family.{setup.seats[seat].character}_{self._game}"), NOTE, FADED)
        words = Column(Row(Text(avatar.name, LABEL), role, gap=8), habit, gap=0, grow=1)
        return Row(portrait(avatar, 110 if len(setup.seats) == 2 else 48), words)

    def _next_reward(self, reward: Reward) -> Box:
        """Return a locked reward, and how near the person who is playing is to it."""
        context = self.context
        total = context.household.results.of(context.profile.id).total(reward.of)
        words = Column(
            Text(self.say(reward_name(reward)), SMALL),
            Picture((0, 8), lambda canvas, rect: canvas.progress_bar(rect, total / reward.count, MARIGOLD), grow=1),
            Text(self.say("reward.progress", total=total, price=reward_price(reward)), NOTE, FADED),
            gap=2,
        )
        return Row(reward_picture(context, reward, 52), Box([words], grow=1), gap=8)
