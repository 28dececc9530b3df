"""Arcade runs played by a bot in the people's seats, on simulated time, for the benchmark, pictures and tests."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from typing import Any, Literal, NamedTuple

from msgspec import structs

from game.core.rules import Budget, Move
from game.household.runs import Held, RunRecord
from game.modes.arcade.commands import Buy, Eat, Reorder, Restock, Sell
from game.modes.arcade.rules import SLOTS, TABLES, arcade_rules
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import highlights_of
from game.modes.arcade.timeline import ArcadeTimeline
from game.modes.arcade.treats import Grinds, Grows, Melts, Pays, Snack, Treat
from game.records.record import Record
from game.records.setup import UNNAMED_FIRST_PLAYER, Seat
from game.registry import GAMES, advise
from tools.aiming import AIMS, Scorer
from tools.tray_worth import Appraiser, SampleTable

EXPERT_WORK = Budget(rounds=1)
SPREAD = 0.5
"""The time of a decision is log-normal, with this deviation."""
CARD_SECONDS = 0.5
"""What a bot's move is taken to add to a run's length as it is shown. A person thinks while theirs is."""
STALL_SECONDS = 25
"""What a player is taken to spend on a table's sum and the stall."""
SAMPLE_PLAYS = 160
"""A shopper judges a tray by about this many plays."""
CHASE = 1.35
"""A shopper who chases a build likes each of its treats this much more than it is worth."""


class PlayedRun(NamedTuple):
    """A simulated run, with what it took."""

    run: Run
    seconds: float
    moves: int
    """How many decisions its people made."""


class SimulatedPlayer(NamedTuple):
    """Plays as a level does, takes so many seconds a move on average, and shops in one way."""

    level: str
    seconds: float
    shopping: str = "sensible"
    """It is `sensible`, `random`, `none`, or a build to chase."""
    aim: Literal["cards", "points", "treats"] = "cards"
    """Besides playing the cards well, it may look for the most points, without its treats or with them."""
    stake: int = 0
    people: int = 1
    is_veteran: bool = False
    """Whether every treat is unlocked as the run begins, or none is."""

    def play(self, game: str, seed: int, tables: int | None = None) -> Run:
        """Play a new run until it is won or lost, or until so many tables have been played."""
        return self.measure(game, seed, tables).run

    def measure(self, game: str, seed: int, tables: int | None = None) -> PlayedRun:
        people = tuple(Seat("human", profile=f"{n:x}" if n else UNNAMED_FIRST_PLAYER) for n in range(self.people))
        run = Run(RunRecord(game, people, seed, self.stake), arcade_rules(game).treats if self.is_veteran else ())
        rng = Random(seed)
        seconds, moves = 0.0, 0
        while True:
            for taken, is_own in self.play_table(run, rng):
                seconds += taken + (0 if is_own else CARD_SECONDS)
                moves += is_own
            if run.record.is_over or (run.record.tables_dealt == tables if tables else run.record.is_won):
                return PlayedRun(run, seconds, moves)
            self.shop(run, rng)
            seconds += STALL_SECONDS
            run.deal()

    def play_table(self, run: Run, rng: Random) -> Iterator[tuple[float, bool]]:
        """Play the table to its end, and yield the time of each move and whether it was a person's decision."""
        timeline = run.timeline = ArcadeTimeline(run.table_record)
        setup, gestures = timeline.setup, timeline.setup.gestures
        while (seat := run.turn) is not None:
            view: Any = timeline.view(len(timeline), seat)
            earlier = timeline.moves_this_turn()
            is_own = seat in run.people and not gestures.is_automatic(view)
            seconds = run.bot_delay(seat, earlier)
            if is_own:
                seconds = self.seconds * rng.lognormvariate(-(SPREAD**2) / 2, SPREAD)
                run.think(seconds)
                if run.turn is None:
                    return
            level = self.level if seat in run.people else run.bot_level(seat)
            move = _move(setup.game, level, setup.seats[seat].character, view, setup.seed + len(timeline))
            if is_own and self.aim != "cards":
                move = self._best_for_points(run, view, move, earlier)
            timeline.make(move)
            run.on_move(view, move, earlier)
            yield seconds, is_own

    def _best_for_points(self, run: Run, view: Any, usual: Move, earlier: int) -> Move:
        record = run.record if self.aim == "treats" else structs.replace(run.record, treats=())
        average = _appraiser(record.game).average_play(record.treats)
        return AIMS[record.game](Scorer(run, record, average), view, usual, earlier)

    def shop(self, run: Run, rng: Random) -> None:
        if self.shopping == "random":
            for ware in rng.sample(range(len(run.record.wares)), len(run.record.wares)):
                if rng.random() < 0.5:
                    _do(run, Buy(ware))
        elif self.shopping != "none":
            while self._improve(run) or (run.record.money >= self._savings(run) + 8 and _do(run, Restock())):
                pass
            for slot, held in enumerate(_appraiser(run.record.game).in_order(run.record.treats)):
                _do(run, Reorder(run.record.treats.index(held), slot))
            self._buy_relief(run)
        for slot in reversed(range(len(run.record.snacks))):
            _do(run, Eat(slot))

    def _savings(self, run: Run) -> int:
        """Return what it keeps for the interest, once its tray is full and until the end is near."""
        return 10 if len(run.record.treats) == SLOTS and run.record.place < TABLES - 2 else 0

    def _improve(self, run: Run) -> bool:
        """Make the purchase that does most for the tray, selling a treat if need be, and say whether there was one."""
        record = run.record
        best, choice = 1.08 * self._liking(run, record.treats), None
        for number, ware in enumerate(record.wares):
            if ware.is_sold or run.stall.is_locked(ware.name) or isinstance(run.rules.treat(ware.name), Snack):
                continue
            for sold in range(SLOTS) if len(record.treats) == SLOTS else [None]:
                kept = tuple(held for slot, held in enumerate(record.treats) if slot != sold)
                if ware.price <= record.money + (0 if sold is None else record.treats[sold].sells_for):
                    liking = self._liking(run, (*kept, run.rules.held(ware.name)))
                    if liking > best:
                        best, choice = liking, (number, sold)
        if choice and choice[1] is not None:
            _do(run, Sell(choice[1]))
        return choice is not None and _do(run, Buy(choice[0]))

    def _liking(self, run: Run, treats: Sequence[Held]) -> float:
        to_come = max(0, TABLES - run.record.place)
        liking = _appraiser(run.record.game).worth(treats)
        for treat in (run.rules.treat(held.name) for held in treats):
            liking *= _promise(treat, to_come) * (CHASE if treat.build == self.shopping else 1)
        return liking

    def _buy_relief(self, run: Run) -> None:
        for number, ware in enumerate(run.record.wares):
            snack = run.rules.treat(ware.name)
            is_short = run.record.seconds < 0.7 * run.rules.bank
            if isinstance(snack, Snack) and (snack.lives or (snack.seconds and is_short)):
                _do(run, Buy(number))


def _do(run: Run, command: Any) -> bool:
    if run.refusal(0, command):
        return False
    run.carry_out(command)
    return True


def _promise(treat: Treat, to_come: int) -> float:
    """Guess what a treat will come to over the tables that are left, against what it does now."""
    if isinstance(treat, Melts) or treat.risk:
        return 0.85
    if isinstance(treat, Pays):
        return 1 + 0.04 * max(0, to_come - 2)
    grows_unasked = isinstance(treat, Grows) and not isinstance(treat, Grinds) and treat.on not in ("lost", "restock")
    return 1 + 0.06 * to_come if grows_unasked else 1


@cache
def _appraiser(game: str) -> Appraiser:
    """Return one that judges by some tables whose numbers no benchmark uses."""
    tables: list[SampleTable] = []
    while sum(len(table.counts) for table, _ in tables) < SAMPLE_PLAYS:
        run = SimulatedPlayer("medium", 3, "none").play(game, -1 - len(tables), tables=1)
        timeline = ArcadeTimeline(Record(run.table.setup))
        plays = []
        for move in run.table.moves:
            view = timeline.view(len(timeline), timeline.turn(len(timeline)))
            play = run.game.play_of(view, move, timeline.moves_this_turn())
            if play and play.is_complete and (highlights := highlights_of(run.rules, play, run.side)):
                plays.append((play, highlights))
            timeline.make(move)
        tables.append((run.table, plays))
    return Appraiser(arcade_rules(game), tables)


@lru_cache(maxsize=400_000)
def _move(game: str, level: str, character: Any, view: Any, seed: int) -> Move:
    return advise(GAMES[game], level, view, Random(seed), EXPERT_WORK, character).move
