"""The page before a run: its game, people, stake, tray, clock and number, beside the high scores."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import get_args

from msgspec import structs

from game.household.profiles import Profile
from game.household.runs import Board, RunRecord
from game.modes.arcade.lobby import Lobby, give_up_run
from game.modes.arcade.mode import ArcadeMode
from game.modes.arcade.rules import TABLES, arcade_rules, has_arcade
from game.modes.arcade.view import table_title
from game.modes.arcade.words import figure
from game.records.setup import DEAL_NUMBERS, FAMILY, Seat
from game.registry import GAMES
from scenes.engine.theme import COBALT, FADED, GAP, HEADING, INK, LABEL, LEAF, NOTE, SMALL, SUBHEADING, TERRACOTTA
from scenes.engine.transcript import as_sentences
from scenes.modes.arcade.book import Book
from scenes.modes.arcade.high_scores import HIGH_SCORES, high_scores
from scenes.modes.arcade.parts import art, locked_art, relative, translator
from scenes.sheets.confirm import Confirm
from scenes.sheets.numbered_deal import typed_number
from scenes.sheets.profiles import ProfilePicker
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Row, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, Choice, Field, Switch, Tone, faces, icon, portrait

_DIGITS = len(str(DEAL_NUMBERS[-1]))
_PICTURE = 84


class LobbyPage(Page):
    """Sets a run up like another, by default the last of the person who is playing, and starts or continues it."""

    width = 1240
    is_tall = True
    padding = (2 * GAP + 4, 2 * GAP)

    def __init__(self, context: AppContext, game: str, like: RunRecord | None = None) -> None:
        self.context = context
        self._number = ""
        self._people = [context.household.seat()]
        self._stake, self._tray, self._is_timed = 0, "", True
        if last := like or context.household.runs.latest(game, context.profile.id):
            self._stake, self._tray, self._is_timed = last.stake, last.tray, last.is_timed
            profiles = ((seat, context.household.profiles.get(seat.profile)) for seat in last.people)
            self._people = [seat for seat, profile in profiles if profile and not profile.is_removed] or self._people
        self._open(game)
        super().__init__(context, focus=-1)

    @property
    def main_button(self) -> Button | None:
        start = self.widgets[-1]
        return start if isinstance(start, Button) else None

    def resume(self) -> None:
        self._change()

    def header(self) -> Box:
        def tab(game: str) -> Button:
            is_open = game == self._game
            tone: Tone = "offer" if is_open else "paper"
            switch = partial(self._change, game)
            return Button(self.say(f"{game}.name"), switch, tone, style=SUBHEADING, is_chosen=is_open, padding=(GAP, 6))

        about = Row(
            faces([relative(self.context, each) for each in FAMILY], 40),
            Text(self.say("arcade.about"), NOTE, FADED, grow=1),
            grow=1,
        )
        return Row(Text(self.say("button.arcade"), HEADING), about, *map(tab, filter(has_arcade, GAMES)), gap=GAP + 4)

    def content(self) -> Box:
        say, rules = self.say, self._lobby.rules
        timed = Switch(say("arcade.timed"), self._is_timed, self._set_timed, say("arcade.timed_about"))
        number = Field(self._number, say("arcade.number"), _DIGITS, self._type, is_numeric=True)
        choices = Column(
            Row(*self._team(), gap=8, fill=True),
            self._stakes(),
            self._trays(),
            Grid([timed, number], 2, gap=8),
            gap=GAP + 6,
            width=600,
            grow=1.9,
        )
        board = Choice("", get_args(Board), self._board, lambda board: say(f"arcade_board.{board}"), self._show_board)
        scores = self.context.household.runs.high_scores(self._game, self._board, HIGH_SCORES)
        table = high_scores(self.context, rules, board, [run for run in scores if run.score])
        return Row(choices, table, gap=2 * GAP, fill=True)

    def footer(self) -> Box:
        say, lobby = self.say, self._lobby
        found = say("arcade.found", count=sum(entry.is_found for entry in lobby.book), total=len(lobby.book))
        book = Button(f"{say('arcade.book')} · {found}", partial(self.context.open, Book, lobby))
        back = Button(say("button.back"), self.back)
        if not (run := lobby.unfinished):
            return Row(book, Box(grow=1), back, Button(say("arcade.start"), self._start, "main", width=220), fill=True)
        label = say("arcade.continue", table=table_title(min(run.place, TABLES - 1) if run.is_released else run.place))
        resume = Button(label, self._continue, "main")
        return Row(book, Box(grow=1), back, Button(say("arcade.start"), self._start), resume, fill=True)

    def _open(self, game: str) -> None:
        """Read what the people have opened in a game, and drop any choice that they haven't."""
        household = self.context.household
        self._game = game
        people = self._people[: len(arcade_rules(game).team_seats)]
        profiles = (household.profiles.get(seat.profile) for seat in people)
        self._people = [replace(s, name=p.name) if p else s for s, p in zip(people, profiles, strict=True)]
        self._lobby = lobby = Lobby(household, game, self._people)
        self._stake = min(self._stake, lobby.open_stakes - 1)
        self._tray = self._tray if self._tray in lobby.open_trays else lobby.open_trays[0]
        self._board: Board = RunRecord(game, tuple(self._people), is_timed=self._is_timed).board
        self._note: dict[str, str] = {}
        """Why the stake, or the tray, that was last pressed is locked."""

    def _change(self, game: str = "") -> None:
        self._open(game or self._game)
        self.refresh()

    def _team(self) -> Iterator[Box]:
        say = self.say
        for number, seat in enumerate(self._people):
            avatar = self.context.avatars(tuple(self._people))[number]
            face = Row(portrait(avatar, 44), Text(avatar.short_name, SMALL), gap=6)
            person = Button(avatar.name, partial(self._pick, number), face=face, spoken=avatar.name, padding=(8, 5))
            device = "phone" if seat.player == "phone" else "screen"
            label = f"{avatar.name}: {say(f'setup.on_{device}')}"
            switch = Button(label, partial(self._switch_device, number), face=icon(device, 22), padding=(7, 5))
            yield Row(person, switch, gap=2, fill=True)
        if len(self._people) < len(self._lobby.rules.team_seats):
            face = Row(icon("plus", 24, LEAF), Text(say("arcade.add"), SMALL, LEAF), gap=4)
            yield Button(say("arcade.add"), partial(self._pick, len(self._people)), face=face, padding=(8, 12))

    def _stakes(self) -> Box:
        say, stakes = self.say, self._lobby.rules.stakes
        buttons = []
        for number, stake in enumerate(stakes):
            lock = say("arcade.win_at", name=stakes[number - 1].title) if number >= self._lobby.open_stakes else ""
            choose = partial(self._choose_stake, number, lock)
            words = say(stake.title), lock or say(stake.about)
            buttons.append(_option(f"stakes/{stake.name}", words, choose, bool(lock), number == self._stake))
        return self._options("stake", buttons, say(stakes[self._stake].about))

    def _trays(self) -> Box:
        say, rules = translator(self.context, self._game), self._lobby.rules

        def about(name: str) -> str:
            tray = rules.trays[name]
            names = ", ".join(say(rules.treat(treat).title) for treat in tray.treats)
            return f"{say(tray.about)} {say('arcade.begins_with', names=names) if names else ''}".strip()

        buttons = []
        for name, tray in rules.trays.items():
            deed = None if name in self._lobby.open_trays else tray.deed
            lock = say("arcade_refusal.locked", deed=deed.words) if deed else ""
            choose = partial(self._choose_tray, name, lock)
            words = say(tray.title), lock or about(name)
            buttons.append(_option(f"trays/{name}", words, choose, bool(lock), name == self._tray))
        return self._options("tray", buttons, about(self._tray))

    def _options(self, kind: str, buttons: list[Button], about: str) -> Box:
        note = self._note.get(kind)
        words = Text(note or about, NOTE, TERRACOTTA if note else COBALT, grow=1)
        return Column(Row(Text(self.say(f"arcade.{kind}"), LABEL), words), Grid(buttons, len(buttons), gap=8), gap=4)

    def _choose_stake(self, number: int, lock: str) -> None:
        self._stake = self._stake if lock else number
        self._note = {"stake": lock}
        self.refresh()

    def _choose_tray(self, name: str, lock: str) -> None:
        self._tray = self._tray if lock else name
        self._note = {"tray": lock}
        self.refresh()

    def _set_timed(self, is_timed: bool) -> None:
        self._is_timed = is_timed
        self._change()

    def _show_board(self, board: Board) -> None:
        self._board = board
        self.refresh()

    def _type(self, text: str) -> None:
        self._number = typed_number(text, self._number)
        self.refresh()

    def _pick(self, number: int) -> None:
        def leave() -> None:
            del self._people[number]
            self.context.stack.pop()

        seated = [seat.profile for seat in self._people]
        chosen = seated.pop(number) if number < len(seated) else ""
        extras: list[FooterButton] = [("arcade.leave_out", leave, "paper")] if chosen and seated else []
        self.context.open(ProfilePicker, partial(self._seat, number), chosen, seated, extras)

    def _seat(self, number: int, profile: Profile) -> None:
        self._people[number : number + 1] = [self.context.household.seat(profile)]
        self._change()

    def _switch_device(self, number: int) -> None:
        seat = self._people[number]
        self._people[number] = replace(seat, player="human" if seat.player == "phone" else "phone")
        self._change()

    def _continue(self) -> None:
        """Take the unfinished run up, with each of its people on the device that they have here."""
        if run := self._lobby.unfinished:
            seats: dict[str, Seat] = {seat.profile: seat for seat in self._people}
            people = tuple(seats[profile] for profile in run.profiles)
            self._play(structs.replace(run, people=people, revision=run.revision + (people != run.people)))

    def _start(self) -> None:
        def start() -> None:
            if unfinished:
                give_up_run(self.context.household, unfinished)
            seed = int(self._number) if self._number.strip("-") else None
            self._play(self._lobby.new_run(seed, self._stake, self._tray, self._is_timed))

        if unfinished := self._lobby.unfinished:
            safer = "button.continue", self._continue
            self.context.open(Confirm, "arcade.start_over", start, safer, score=figure(unfinished.score))
        else:
            start()

    def _play(self, run: RunRecord) -> None:
        if len(run.people) == 1 and self.context.household.profiles.get(run.profiles[0]):
            self.context.change(profile=run.profiles[0])
        self.context.navigation.open(ArcadeMode(self.context.household, run))


def _option(
    picture: str, words: tuple[str, str], choose: Callable[[], None], is_locked: bool, is_chosen: bool
) -> Button:
    """Return a button for a stake or a tray, given its name and what speech says after that."""
    name = Text(words[0], SMALL, FADED if is_locked else INK, "centre")
    face = Column((locked_art if is_locked else art)(picture, _PICTURE), name, gap=0)
    return Button(words[0], choose, face=face, spoken=as_sentences(words), is_chosen=is_chosen, padding=(4, 6))
