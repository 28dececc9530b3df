"""An arcade run as a phone shows it, already put into words."""

from collections.abc import Sequence
from itertools import groupby

from game.core.phrases import Phrase, Translator, phrase
from game.household.runs import Count, Held
from game.live.commands import ModeCommand
from game.live.connection import Connection
from game.live.mode import Offer
from game.modes.arcade import words
from game.modes.arcade.house_rules import HouseRule
from game.modes.arcade.rules import TABLES, TABLES_A_COURSE
from game.modes.arcade.treats import Snack
from game.modes.arcade.view import (
    RunView,
    TableAhead,
    course_title,
    earning_title,
    gain_words,
    result_title,
    step_title,
    table_title,
)
from game.modes.arcade.words import figure
from game.records.setup import Seat
from scenes.cards.phone_panels import faces
from scenes.phones import run_offers, score_sheets
from scenes.phones.protocol import Choice, Course, Person, Run, Sheet, Stall, Treat, TreatChoice, Working
from scenes.phones.run_offers import RunOffer
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext


class RunPage:
    """Makes the parts of one seat's page that are about the run. An onlooker's have no choices."""

    def __init__(self, context: AppContext, live: Connection, run: RunView, seat: int | None, say: Translator) -> None:
        self._context = context
        self._live = live
        self._run = run
        self._seat = seat
        self._say = say

    def panel(self, shows_cards: bool) -> Run:
        """Return the run. A snack's choices name cards, so they are left out while those are hidden."""
        run, say = self._run, self._say
        best = run.best.count if run.best else None
        play = best if run.phase == "over" else run.counts[-1] if run.counts else None
        standing = (
            f"${run.money}",
            say("speech.lives", count=run.lives),
            say("speech.hints", count=run.hints),
            say("arcade.run_score", score=figure(run.score)),
        )
        courses = groupby(run.ahead(), lambda table: table.place // TABLES_A_COURSE)
        return Run(
            tables_dealt=run.tables_dealt,
            title=say(table_title(run.table_place)),
            goal=say(words.goal_words(run)),
            progress=self._progress,
            share=min(1, run.points / run.target),
            money=f"${run.money}",
            lives=run.lives,
            standing=" · ".join(standing),
            tray=[*map(self._treat, range(len(run.treats))), *self._snacks(shows_cards)],
            rule=self._rule(run.rule) if run.rule else None,
            plays=len(run.counts),
            play=self._working(play) if play else None,
            play_values=[
                (say(f"arcade_play.{each.name}_about", least=each.least), self._list(words.value_words(run, each)))
                for each in run.rules.play_values
            ],
            meal=[self._course(list(tables)) for _, tables in courses],
            stall=self._stall() if run.phase == "stall" else None,
        )

    def sheet(self, ways_on: Sequence[Offer], note: Phrase | None) -> Sheet:
        """Return how the table went, to head the stall, or how the run went once it is over."""
        run, say = self._run, self._say
        sheet = self._summary() if run.phase == "over" else self._bill()
        if run.phase == "stall" and len(run.people) > 1:
            ways_on = [way._replace(question=phrase("phone_seat.leave_stall")) for way in ways_on]
        sheet.offers = [score_sheets.choice(way, say) for way in ways_on if self._seat is not None]
        if self._has_just_won and (end := self.give_up()):
            sheet.offers = [*sheet.offers, end]
        sheet.note = say(note) if note else ""
        return sheet

    def give_up(self) -> Choice | None:
        offer = run_offers.give_up(self._run)
        if offer is None or self._seat is None:
            return None
        return score_sheets.choice(Offer(offer.name, offer.label, question=offer.question), self._say)

    @property
    def _progress(self) -> str:
        return self._say("arcade.points_of", points=figure(self._run.points), target=figure(self._run.target))

    @property
    def _has_just_won(self) -> bool:
        return self._run.result == "won" and self._run.place == TABLES

    def _bill(self) -> Sheet:
        run, say = self._run, self._say
        is_won = run.result == "won"
        remarks = [say("arcade.gone", name=run.rules.treat(name).title) for name in run.gone]
        remarks += [] if is_won else [say("arcade.life_lost")]
        if rule := run.rule:
            boss = self._boss(rule).name
            remarks.insert(0, say("arcade.says", name=boss, words=rule.line("won" if is_won else "lost")))
        title = say("arcade.won" if self._has_just_won else result_title(run))
        verdict = f"{say(table_title(run.table_place))} · {self._progress}"
        return Sheet("stall", title, verdict, has_won=is_won, honours=remarks)

    def _summary(self) -> Sheet:
        run, say = self._run, self._say
        opened = [(run.rules.trays.get(name) or run.rules.treat(name)).title for name in run.unlocked]
        facts = [say("arcade.tables_won", count=run.place), say("arcade.number_is", number=run.seed)]
        facts += [say("arcade.unlocked", name=self._list(opened))] if opened else []
        avatars = self._context.avatars_at(self._live.as_played)
        return Sheet(
            "result",
            say("arcade.won" if run.is_won else f"arcade.ended_{run.ending}"),
            say("arcade.run_so_far", score=figure(run.score)),
            winners=[Person.of(avatars[seat]) for seat in self._live.setup.people],
            has_won=run.is_won,
            honours=facts,
        )

    def _stall(self) -> Stall:
        run, say = self._run, self._say
        return Stall(
            earnings=[(say(earning_title(run.rules, each)), f"+${each.money}") for each in run.earnings],
            wares=[self._ware(number) for number in range(len(run.wares))],
            restock=next(iter(self._choices(list(filter(None, [run_offers.restock(run)])))), None),
            advice=say(words.interest_words(run)),
        )

    def _ware(self, number: int) -> Treat:
        run = self._run
        ware = run.wares[number]
        shown = self._held(run.rules.held(ware.name), run_offers.for_ware(run, number))
        if ware.is_sold:
            shown.notes, shown.is_faded = [self._say("arcade.sold")], True
        elif (deed := run.rules.treat(ware.name).deed) and run.is_locked(ware.name):
            shown.notes, shown.is_faded = [self._say("arcade_refusal.locked", deed=deed.words)], True
        return shown

    def _treat(self, slot: int) -> Treat:
        run = self._run
        shown = self._held(run.treats[slot], run_offers.for_treat(run, slot))
        steps = run.counts[-1].steps if run.counts and run.phase == "table" else ()
        shown.has_fired = any(step.kind in ("treat", "growth") and step.slot == slot for step in steps)
        if slot == run.slot_off:
            shown.notes, shown.is_faded = [*shown.notes, self._say("arcade.off")], True
        return shown

    def _snacks(self, has_choices: bool) -> list[Treat]:
        run, seat = self._run, self._seat
        return [
            self._held(held, run_offers.for_snack(run, seat, slot) if has_choices and seat is not None else [])
            for slot, held in enumerate(run.snacks)
        ]

    def _held(self, held: Held, offers: Sequence[RunOffer]) -> Treat:
        say = self._say
        treat = self._run.rules.treat(held.name)
        is_snack = isinstance(treat, Snack)
        note = phrase("arcade.snack") if is_snack else treat.now(held.growth)
        return Treat(
            picture=f"treats-{treat.name}.svg",
            title=say(treat.title),
            about=say(treat.about),
            notes=[say(note)] if note else [],
            is_snack=is_snack,
            choices=self._choices(offers),
        )

    def _choices(self, offers: Sequence[RunOffer]) -> list[TreatChoice]:
        run, say, seat = self._run, self._say, self._seat
        if seat is None:
            return []
        return [
            TreatChoice(
                offer.name,
                say(offer.label),
                question=say(offer.question) if offer.question else "",
                caption=say(offer.caption) if offer.caption else "",
                icon=offer.icon,
                card=next(iter(faces([offer.card], say)), None),
                is_refused=isinstance(offer.command, ModeCommand) and bool(run.refusal(seat, offer.command)),
            )
            for offer in offers
        ]

    def _rule(self, rule: HouseRule) -> Treat:
        return Treat(picture=f"house_rules-{rule.name}.svg", title=self._say(rule.title), about=self._say(rule.about))

    def _boss(self, rule: HouseRule) -> Avatar:
        return self._context.avatars((Seat("medium", character=rule.relative),))[0]

    def _course(self, tables: Sequence[TableAhead]) -> Course:
        say, rule = self._say, tables[-1].rule
        targets = [
            say("arcade.target_of", number=table.place % TABLES_A_COURSE + 1, target=figure(table.target))
            for table in tables
        ]
        boss = Person.of(self._boss(rule)) if rule else None
        return Course(say(course_title(tables[0].place)), targets, boss, self._rule(rule) if rule else None)

    def _working(self, count: Count) -> Working:
        say = self._say
        steps = [
            (say(step_title(self._run.rules, step)), self._list(gain_words(step.gain)) or say("arcade.grew"))
            for step in count.steps
        ]
        return Working(steps, figure(count.base), figure(count.mult), figure(count.points), say(words.sum_words(count)))

    def _list(self, parts: Sequence[Phrase]) -> str:
        return ", ".join(map(self._say, parts))
