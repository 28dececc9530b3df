"""A run in progress. A session and a simulated player move it on in the same way."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Literal

from game.core.events import Place
from game.core.phrases import Phrase, phrase
from game.core.rules import AlterationChoice, Move, Play, View
from game.household.runs import HIGHEST_SCORE, Boss, Count, Earning, Held, Moment, RunRecord, TableRecord
from game.live.commands import ModeCommand
from game.modes.arcade import dealing
from game.modes.arcade.commands import Eat
from game.modes.arcade.rules import SLOTS, SNACK_SLOTS, TABLES, TABLES_A_COURSE, arcade_rules
from game.modes.arcade.scoring import count_play, facts_of, highlights_of
from game.modes.arcade.stall import Stall
from game.modes.arcade.timeline import ArcadeTimeline, alteration_move, is_alteration
from game.modes.arcade.treats import Occasion, Snack, Treat
from game.records.record import Record
from game.records.setup import Player
from game.registry import GAMES, LEVELS

HURRY_SECONDS = 3.0
"""A rival with less than this on its clock plays a level lower, and takes `HURRIED_DELAY` of its usual time."""
HURRIED_DELAY = 0.5
SHORTEST_DELAY = 0.2

Phase = Literal["table", "stall", "over"]


class Run:
    """Changes a run's record as moves are made, time passes and its people shop. It only reads the timeline."""

    timeline: ArcadeTimeline
    """Whoever plays the table sets this, from `table_record`."""

    def __init__(self, record: RunRecord, unlocked: Collection[str] = ()) -> None:
        """Take a record up where it is, given what its people unlocked in other runs. A new one is dealt a table."""
        self.record = record.copy()
        self.rules = arcade_rules(record.game)
        self.game = GAMES[record.game]
        self.people = dealing.people_seats(self.rules, record)
        self.side = dealing.side_seats(self.rules, record)
        self._team_time = 1 + self.rules.teammate_time * (len(self.people) - 1)
        self.fullest_bank = self.rules.fullest_bank * self._team_time
        self.stall = Stall(self.rules, self.record, unlocked)
        self._deeds = {name: deed for name, deed in self.rules.deeds().items() if name not in unlocked}
        if record.table is None:
            self._set_out()
            self.deal()

    @property
    def table(self) -> TableRecord:
        assert self.record.table
        return self.record.table

    @property
    def table_record(self) -> Record:
        """The table's game as far as it has got."""
        seats = dict(enumerate(self.table.setup.seats)) | dict(zip(self.people, self.record.people, strict=True))
        return Record(replace(self.table.setup, seats=tuple(seats.values())), self.table.moves)

    @property
    def phase(self) -> Phase:
        return "over" if self.record.ending else "stall" if self.table.result else "table"

    @property
    def turn(self) -> int | None:
        """The seat to play, or `None` away from the table."""
        return self.timeline.turn(len(self.timeline)) if self.phase == "table" else None

    @property
    def is_clock_running(self) -> bool:
        """Whether thinking costs time. It doesn't in an untimed run, or once the target has been reached."""
        return self.record.is_timed and self.phase == "table" and self.table.points < self.table.target

    @property
    def rival_cards_left(self) -> int | None:
        """How many cards the rival has yet to get rid of, in a game that is won by emptying a pile."""
        if not (piles := self.rules.piles):
            return None
        return len(self.timeline.view(len(self.timeline), None).piles()[Place(piles.name, len(self.people))])

    def boss_at(self, place: int) -> Boss | None:
        """Return the boss of a table in an announced course, if it has one."""
        course, table = divmod(place, TABLES_A_COURSE)
        return self.record.bosses[course] if table == TABLES_A_COURSE - 1 else None

    def target_at(self, place: int) -> int:
        """Return the target that a table in an announced course would have if it were dealt now."""
        rule = self.rules.house_rule(self.boss_at(place))
        return self.rules.target(place, self.record.stake, rule, self.record.money)

    def deal(self) -> None:
        """Leave the stall for the next table."""
        run = self.record
        boss = self.boss_at(run.place)
        setup = dealing.table_setup(self.rules, run, boss)
        clocks = {seat: self.rules.rival(run.place).clock for seat in range(len(setup.seats)) if seat not in self.side}
        run.table = TableRecord(setup, run.place, self.target_at(run.place), boss, rival_seconds=clocks)
        run.tables_dealt += 1
        run.wares = ()
        run.restocks = 0

    def is_hurried(self, seat: int) -> bool:
        seconds = self.table.rival_seconds.get(seat)
        return seconds is not None and (seconds < HURRY_SECONDS or any(t.hurries_rivals for t in self._treats()))

    def bot_level(self, seat: int) -> Player:
        """Return the level that a bot plays its next move at."""
        level = self.table.setup.seats[seat].player
        return LEVELS[LEVELS.index(level) - 1] if self.is_hurried(seat) else level

    def bot_delay(self, seat: int, earlier: int) -> float:
        """Return what a bot's move takes from its clock, after so many in its turn. It never depends on its cards."""
        delay = self.rules.rival(self.table.place).delay / (1 + earlier)
        return max(SHORTEST_DELAY, delay * HURRIED_DELAY if self.is_hurried(seat) else delay)

    def think(self, seconds: float) -> None:
        """Let the people's time pass. The bank drains, and the rivals' clocks fill."""
        run, table = self.record, self.table
        if not run.is_timed or self.phase != "table":
            return
        table.thinking += seconds
        full = self.rules.rival(table.place).clock
        refill = seconds * self.rules.refill
        table.rival_seconds = {seat: min(full, left + refill) for seat, left in table.rival_seconds.items()}
        if self.is_clock_running:
            for treat in self._treats():
                seconds *= treat.drain
            run.seconds = max(0.0, run.seconds - seconds)
            if not run.seconds:
                self._end_table("time")

    def take_hint(self) -> bool:
        """Use up a hint, unless one was already taken for this move, and say whether there is one."""
        if self.table.hinted_at != len(self.table.moves):
            if not self.record.hints:
                return False
            self.record.hints -= 1
            self.table.hinted_at = len(self.table.moves)
        return True

    def preview(self, move: Move, is_lucky: bool = False) -> tuple[Count | None, bool]:
        """Return what a legal move would score with every gamble lost, or won, and whether its play is complete."""
        play = self.game.play_of(self._view(), move, self.timeline.moves_this_turn())
        if play is None:
            return None, True
        highlights = highlights_of(self.rules, play, self.side)
        count, _ = count_play(self.rules, self.record, self.table, play, highlights, lambda slot, chance: is_lucky)
        return count, play.is_complete

    def on_move(self, view: View, move: Move, earlier: int) -> None:
        """Take account of the move just made, given its maker's view before it and their turn's earlier moves."""
        table, seat = self.table, view.seat
        assert seat is not None
        if not is_alteration(move):
            if (play := self.game.play_of(view, move, earlier)) and play.is_complete:
                self._score(play)
            if self.record.is_timed and seat in table.rival_seconds:
                left = max(0.0, table.rival_seconds[seat] - self.bot_delay(seat, earlier))
                table.rival_seconds = table.rival_seconds | {seat: left}
            if self.turn in self.people:
                table.thinking = 0
        table.moves += (move,)
        has_reached = table.points >= table.target
        if outcome := self.timeline.outcome:
            has_gone_out = self.rules.piles and not set(outcome.winners).isdisjoint(self.side)
            self._end_table("won" if has_reached or has_gone_out else "short")
        elif has_reached and self.rules.piles:
            self._end_table("won")

    def choices(self, slot: int) -> list[AlterationChoice]:
        """Return the ways in which the person to play could alter the cards with a snack."""
        snack = self.rules.treat(self.record.snacks[slot].name)
        if not isinstance(snack, Snack) or not snack.alteration or self.turn not in self.people:
            return []
        return self.game.alterations[snack.alteration].choices(self._view())

    def refusal(self, seat: int, command: ModeCommand) -> Phrase | None:
        """Return why the person in a seat can't have a command carried out, or `None` if they can."""
        if self.phase == "over":
            return phrase("refusal.over")
        if not isinstance(command, Eat):
            return self.stall.refusal(command) if self.phase == "stall" else phrase("arcade_refusal.at_the_stall")
        if command.slot not in range(len(self.record.snacks)):
            return phrase("arcade_refusal.not_there")
        snack = self.rules.treat(self.record.snacks[command.slot].name)
        if not isinstance(snack, Snack) or not (snack.alteration or snack.times > 1):
            return None
        if self.turn != seat:
            return phrase("arcade_refusal.on_your_turn")
        if snack.alteration and self._choice(command) is None:
            return phrase("arcade_refusal.choose" if self.choices(command.slot) else "arcade_refusal.not_now")
        return None

    def carry_out(self, command: ModeCommand) -> Move | None:
        """Carry out a command that has no refusal, and return the move that must be made for it, if any."""
        run = self.record
        if not isinstance(command, Eat):
            self.stall.carry_out(command)
            self._note(restocks=run.restocks, money=run.money)
            return None
        snack = self.rules.treat(run.snacks[command.slot].name)
        choice = self._choice(command)
        run.snacks = run.snacks[: command.slot] + run.snacks[command.slot + 1 :]
        if not isinstance(snack, Snack):
            return None
        run.lives += snack.lives
        run.hints += snack.hints
        run.seconds += snack.seconds if run.is_timed else 0
        if snack.times > 1:
            self.table.boosts += ((snack.name, snack.times),)
        return None if choice is None else alteration_move(snack.alteration, choice)

    def _choice(self, command: Eat) -> str | None:
        names = [choice.name for choice in self.choices(command.slot)]
        chosen = command.choice or (names[0] if len(names) == 1 else "")
        return chosen if chosen in names else None

    def _view(self) -> View:
        return self.timeline.view(len(self.timeline), self.turn)

    def _treats(self) -> list[Treat]:
        return [self.rules.treat(held.name) for held in self.record.treats]

    def _luck(self, slot: int, chance: int) -> bool:
        run = self.record
        return dealing.number_from(run.seed, run.tables_dealt, len(self.table.moves), slot) % chance == 0

    def _set_out(self) -> None:
        """Give a run what it begins with. A released one keeps its treats, and is paid for the rounds behind it."""
        run, rules = self.record, self.rules
        tray = rules.trays.get(run.tray) or next(iter(rules.trays.values()))
        names = dict.fromkeys((*tray.treats, *(held.name for held in run.treats if held.name in rules.treats)))
        run.treats = tuple(rules.held(name) for name in names if not isinstance(rules.treats[name], Snack))[:SLOTS]
        run.snacks = tuple(rules.held(name) for name in names if isinstance(rules.treats[name], Snack))[:SNACK_SLOTS]
        run.found = tuple(names)
        run.place = min(run.place, TABLES - 1)
        run.tray = tray.name
        run.money = tray.money + run.place * rules.prices.table
        run.lives = rules.stake(run.stake).lives
        run.hints = rules.hints
        run.seconds = self._allowance(rules.bank)
        self._announce_bosses()

    def _announce_bosses(self) -> None:
        run = self.record
        courses = range(len(run.bosses), run.place // TABLES_A_COURSE + 2)
        run.bosses += tuple(dealing.boss_of(self.rules, run.seed, course) for course in courses)

    def _allowance(self, seconds: float) -> float:
        """Return what so many of the rules' seconds come to for this team, at this stake."""
        return round(seconds * self._team_time * (1 - self.rules.stake(self.record.stake).less_time / 100))

    def _add_seconds(self, seconds: float) -> None:
        run = self.record
        if run.is_timed:
            run.seconds = max(run.seconds, min(self.fullest_bank, run.seconds + seconds))

    def _score(self, play: Play) -> None:
        run, table = self.record, self.table
        if not (highlights := highlights_of(self.rules, play, self.side)):
            return
        count, run.treats = count_play(self.rules, run, table, play, highlights, self._luck)
        if count is None:
            return
        table.counts += (count,)
        table.boosts = ()
        table.tallies = table.tallies | {kind: table.tallies.get(kind, 0) + 1 for kind in highlights}
        table.points += count.points
        run.score = min(HIGHEST_SCORE, run.score + count.points)
        run.money += sum(step.gain.money for step in count.steps)
        self._add_seconds(sum(step.gain.seconds for step in count.steps))
        if run.best is None or count.points > run.best.count.points:
            run.best = Moment(count, table.place, run.treats)
        fired = len({step.slot for step in count.steps if step.kind == "treat"})
        self._note(**highlights, points=count.points, fired=fired, money=run.money)

    def _end_table(self, result: Literal["won", "short", "time"]) -> None:
        run, table = self.record, self.table
        table.result = result
        if result != "won":
            run.lives -= 1
            self._note(lost=1)
            if not run.lives:
                run.ending = "lives"
                return
        occasion = Occasion(facts_of(run, table), (), self._luck)
        table.earnings = tuple(each for each in self._earnings(occasion) if each.money)
        run.money += sum(each.money for each in table.earnings)
        self.stall.grow_on("won" if result == "won" else "lost")
        held: list[Held | None] = list(run.treats)
        for slot, treat in enumerate(self._treats()):
            treat.after_table(occasion, slot, held)
        table.gone = tuple(before.name for before, after in zip(run.treats, held, strict=True) if not after)
        run.treats = tuple(filter(None, held))
        self._add_seconds(self._allowance(self.rules.table_seconds))
        if result == "won":
            run.place += 1
            run.is_won |= run.place >= TABLES
            self._announce_bosses()
        else:  # Or running out of time once would mean running out again.
            run.seconds = max(run.seconds, self._allowance(self.rules.bank))
        self._note(tables=run.place, money=run.money)
        self.stall.stock()

    def _earnings(self, occasion: Occasion) -> Iterator[Earning]:
        table, prices = self.table, self.rules.prices
        is_won = table.result == "won"
        if not is_won:
            yield Earning("consolation", prices.consolation)
        else:
            yield Earning("table", prices.boss if table.boss else prices.table)
            if (left := self.rival_cards_left) is None:
                yield Earning("excess", min(prices.most_bonus, 2 * (table.points - table.target) // table.target))
            else:
                yield Earning("spare", min(prices.most_bonus, left // 3))
        yield Earning("interest", min(prices.most_interest, self.record.money // prices.interest_every))
        for slot, treat in enumerate(self._treats() if is_won else ()):
            yield Earning("treat", treat.earn(occasion, slot), treat.name, slot)

    def _note(self, **measures: int) -> None:
        """Unlock each treat and tray whose deed these measures fulfil."""
        run = self.record
        for name, deed in self._deeds.items():
            if measures.get(deed.measure, 0) >= deed.count and name not in run.unlocked:
                run.unlocked += (name,)
                run.found += (name,) if name in self.rules.treats else ()
