"""What every client may read of a run. It holds no hidden card, and leads to no timeline."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from game.core.phrases import Phrase, phrase
from game.core.rules import AlterationChoice, Move
from game.household.runs import Board, Boss, Count, Earning, Gain, Held, Moment, Step, Ware
from game.live.commands import ModeCommand
from game.live.connection import Connection
from game.modes.arcade.house_rules import NO_RULE, HouseRule
from game.modes.arcade.rules import TABLES, TABLES_A_COURSE, ArcadeRules
from game.modes.arcade.run import Phase, Run
from game.records.setup import Seat


@dataclass(frozen=True)
class Preview:
    """What a move would score."""

    count: Count | None
    is_complete: bool
    """If it is not, this is a trick as it stands, which the cards still to come may change."""
    may_gain: bool
    """Whether a gamble on the tray might add to it."""

    @property
    def points(self) -> int:
        return self.count.points if self.count else 0


class TableAhead(NamedTuple):
    """A table of the meal as it is announced."""

    place: int
    target: int
    rule: HouseRule | None


class RunView:
    """Shows a run as it is now."""

    # These are the record's own, which describes them.
    id: str
    game: str
    people: tuple[Seat, ...]
    seed: int
    stake: int
    tray: str
    board: Board
    is_timed: bool
    is_released: bool
    assisted: bool
    place: int
    tables_dealt: int
    score: int
    money: int
    lives: int
    hints: int
    seconds: float
    treats: tuple[Held, ...]
    snacks: tuple[Held, ...]
    bosses: tuple[Boss, ...]
    wares: tuple[Ware, ...]
    best: Moment | None
    unlocked: tuple[str, ...]
    is_won: bool
    ending: Literal["", "lives", "given_up"]
    # These are its table's.
    target: int
    points: int
    boss: Boss | None
    counts: tuple[Count, ...]
    boosts: tuple[tuple[str, float], ...]
    result: Literal["", "won", "short", "time"]
    earnings: tuple[Earning, ...]
    gone: tuple[str, ...]
    # These are the run's.
    rules: ArcadeRules
    phase: Phase
    side: tuple[int, ...]
    is_clock_running: bool
    fullest_bank: float
    rival_cards_left: int | None

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in RunView.__annotations__:
                raise AttributeError(name)
            run = self._run
            return getattr(next(owner for owner in (run.record, run.table, run) if hasattr(owner, name)), name)

    def __init__(self, run: Run) -> None:
        self._run = run

    @property
    def table_place(self) -> int:
        """The number of the table that is being played, or that has just ended, from 0."""
        return self._run.table.place

    @property
    def rule(self) -> HouseRule | None:
        """That table's house rule, if it has one."""
        return self._rule_of(self.boss)

    @property
    def slot_off(self) -> int | None:
        """The slot whose treat the house rule turns off for the next play."""
        return self.rule.slot_off(self.treats, self.counts) if self.rule and self.phase == "table" else None

    @property
    def restock_price(self) -> int:
        return self._run.stall.restock_price

    def ahead(self) -> list[TableAhead]:
        """Return the tables from the one to win next to the end of the following course, or of the meal."""
        run = self._run
        end = (self.place // TABLES_A_COURSE + 2) * TABLES_A_COURSE
        return [
            TableAhead(
                place,
                self.target if place == self.place and self.phase == "table" else run.target_at(place),
                self._rule_of(run.boss_at(place)),
            )
            for place in range(self.place, end if self.is_won else min(end, TABLES))
        ]

    def is_hurried(self, seat: int) -> bool:
        return self._run.is_hurried(seat)

    def is_locked(self, name: str) -> bool:
        """Say whether a treat needs a deed that none of the people has done."""
        return self._run.stall.is_locked(name)

    def refusal(self, seat: int, command: ModeCommand) -> Phrase | None:
        """Return why a command would be refused, without sending it."""
        return self._run.refusal(seat, command)

    def choices(self, slot: int) -> list[AlterationChoice]:
        """Return the cards that the person to play can point at to eat a snack that alters the cards."""
        return self._run.choices(slot)

    def preview(self, move: Move) -> Preview | None:
        """Return what a move would score, or `None` unless it is a legal one for a person whose turn it is."""
        run = self._run
        if run.turn not in run.people or run.timeline.view(len(run.timeline), run.turn).refusal(move):
            return None
        count, is_complete = run.preview(move)
        return Preview(count, is_complete, bool(count) and run.preview(move, is_lucky=True)[0] != count)

    def _rule_of(self, boss: Boss | None) -> HouseRule | None:
        rule = self.rules.house_rule(boss)
        return None if rule is NO_RULE else rule


def run_of(connection: Connection) -> RunView | None:
    """Return the run that a session is part of, if it is part of one."""
    return connection.of_mode if isinstance(connection.of_mode, RunView) else None


def step_title(rules: ArcadeRules, step: Step) -> Phrase:
    """Name what made a step, even if it no longer exists."""
    if step.kind == "rule":
        return rules.house_rules.get(step.name, NO_RULE).title
    if step.kind != "play":
        return rules.treat(step.name).title
    is_known = any(value.name == step.name for value in rules.play_values)
    return phrase(f"arcade_play.{step.name}" if is_known else "arcade_play.card")


def gain_words(gain: Gain) -> list[Phrase]:
    """Word each part of a gain, such as "+4 mult"."""
    parts = (name for name in gain.__struct_fields__ if getattr(gain, name) != getattr(Gain(), name))
    return [phrase(f"arcade_gain.{name}", amount=f"{getattr(gain, name):g}") for name in parts]


def earning_title(rules: ArcadeRules, earning: Earning) -> Phrase:
    return rules.treat(earning.name).title if earning.kind == "treat" else phrase(f"arcade_earning.{earning.kind}")


def course_title(place: int) -> Phrase:
    """Name the course that a table is in."""
    number = place // TABLES_A_COURSE + 1
    return phrase(f"arcade_course.{number}") if place < TABLES else phrase("arcade_course.more", number=number)


def table_title(place: int) -> Phrase:
    """Name a table by its course and its number in it."""
    return phrase("arcade.table", course=course_title(place), number=place % TABLES_A_COURSE + 1)


def result_title(run: RunView) -> Phrase:
    """Say how the table that has just ended went. Emptying a pile wins it short of its target."""
    if run.result == "won" and run.points < run.target:
        return phrase("arcade.result_emptied")
    return phrase("arcade.result_outrun" if run.rival_cards_left == 0 else f"arcade.result_{run.result}")
