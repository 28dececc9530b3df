"""The page on which seats are taken for a race, each by a press on its device, and handicaps are set."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.core.racing import PILE_SIZES, SERIES_WINS
from game.household.profiles import Profile
from game.modes.evening.seating import guest
from game.modes.lessons.race import RaceLesson
from game.modes.scramble.series import with_racers
from game.records.setup import FAMILY, PEOPLE, GameSetup, Player, RaceSetup, Seat
from game.registry import LEVELS
from scenes.cards.marks import draw_stars
from scenes.engine.canvas import Canvas
from scenes.engine.devices import KEY_SETS, Device, device_of, is_present, keys_of, letters_at
from scenes.engine.inputs import Command, Input
from scenes.engine.theme import BODY, CLEAR, FADED, GAP, HEADING, INK, LABEL, NOTE, SEAT_COLOURS, SMALL, TERRACOTTA
from scenes.modes.scramble.marks import device_name
from scenes.sheets.company import seat_names
from scenes.sheets.profiles import ProfilePicker, portrait_button
from scenes.sheets.text_pages import Rules
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Panel, Picture, Row, Text
from scenes.ui.page import Page
from scenes.ui.widgets import Button, Choice, Switch, icon

_HOUSE_RULES = ("cutthroat", "jokers")
_JOINING_KEYS = {key: name for key, name in keys_of(*KEY_SETS).items() if pygame.K_a <= key <= pygame.K_z}
"""Each half of the keyboard takes a seat with any of its letters, since its other keys work the page."""


class RaceLobby(Page):
    """Shows four chairs. A device that has none takes one by a press, and bots and phones can have the rest."""

    width = 1180

    def __init__(self, context: AppContext, setup: GameSetup) -> None:
        """Begin with a race's seats, handicaps and series. It may have too few seats to be played yet."""
        self.context = context
        self._setup = setup
        self._device: Device = context.pads.in_use or context.last_device
        """The device that is working the page."""
        if context.pads.in_use and not self._is_seated(self._device):
            self._give_a_seat(self._device, may_add=False)
        super().__init__(context, focus=-1)

    @property
    def own_keys(self) -> Mapping[int, str]:
        return {} if self.context.settings.speech else _JOINING_KEYS

    @property
    def _race(self) -> RaceSetup:
        assert self._setup.race
        return self._setup.race

    def header(self) -> Box:
        pitch = Text(self.say("scramble.how_to_join", left=letters_at("W"), right=letters_at("L")), NOTE, FADED, grow=1)
        return Row(Text(self.say("scramble.name"), HEADING), pitch, gap=20)

    def content(self) -> Box:
        say = self.say
        setup = self._setup
        most = setup.rules.seat_counts[-1]
        chairs = [*map(self._chair, range(len(setup.seats))), *map(self._empty_chair, range(len(setup.seats), most))]
        switches = (
            Switch(say(f"{setup.game}.{name}"), bool(setup.options.get(name)), partial(self._set_rule, name))
            for name in _HOUSE_RULES
        )
        is_fresh = self._race == setup.as_race().race
        afresh = None if is_fresh else Button(say("scramble.afresh"), self._start_afresh)
        return Column(
            Grid(chairs, most),
            Text(say("scramble.series_about"), NOTE, INK, "centre"),
            Grid([*switches, afresh], 3, align="centre"),
            Text(say("scramble.speech_warning") if self.context.settings.speech else "", NOTE, TERRACOTTA, "centre"),
        )

    def footer(self) -> Box:
        context = self.context
        is_new = self._setup.title not in (*context.settings.learned, *context.settings.tried)
        return Row(
            Button(self.say("scramble.lesson"), self._teach, "offer" if is_new else "paper"),
            Button(self.say("button.rules"), partial(context.open, Rules, self._setup.title)),
            Box(grow=1),
            self.buttons(("button.back", self.back, "paper"), ("scramble.start", self._play, "main")),
            fill=True,
        )

    def handle(self, action: Input) -> None:
        device, plain = device_of(action, self.context.pads.in_use)
        self._device = device or ("arrows" if isinstance(action, Command) else self._device)
        is_joining = device not in (None, "mouse") and plain != Command("cancel") and not self._is_seated(self._device)
        if is_joining and self._give_a_seat(self._device):
            self.context.audio.play("turn")
            self.refresh()
        elif device not in KEY_SETS:
            super().handle(action)

    def _chair(self, number: int) -> Box:
        say = self.say
        seats = self._setup.seats
        seat = seats[number]
        avatar = self.context.avatars(seats)[number]._replace(name=seat_names(self.context, seats)[number])
        change = partial(self._pick_person if seat.player in PEOPLE else self._next_character, number)
        spoken = say("speech.chair", number=number + 1, name=avatar.name)
        wins = self._race.wins[number]

        def draw_wins(canvas: Canvas, rect: FRect) -> None:
            draw_stars(canvas, rect.center, rect.h, wins, SERIES_WINS, FADED)

        pile = self._race.piles[number]
        rows = Column(
            portrait_button(avatar, change, 76, spoken=spoken),
            Picture((78, 26), draw_wins, say("scramble.wins", count=wins)) if any(self._race.wins) else None,
            *self._how_played(number),
            Box(grow=1),
            Choice(
                "", PILE_SIZES, pile, lambda size: say("results.cards", count=size), partial(self._set_pile, number)
            ),
            Button(say("setup.leave_empty"), partial(self._leave, number), style=SMALL, padding=(6, 6)),
            gap=6,
        )
        return Panel(rows, SEAT_COLOURS[number] + "38", SEAT_COLOURS[number], (GAP, GAP))

    def _how_played(self, number: int) -> Iterator[Box]:
        say = self.say
        seat = self._setup.seats[number]
        if seat.player not in PEOPLE:
            yield Choice(
                "", LEVELS[1:], seat.player, lambda level: say(f"level.{level}"), partial(self._change, number)
            )
            return
        device = self._device_at(number) if seat.player == "human" else None
        label = device_name(say, device) if device else say("scramble.sit_here")
        if seat.player == "human" and not device and len(self._setup.seats_of("human")) == 1:
            label = say("scramble.any_device")
        yield self._way(label, "screen", partial(self._take, number), seat.player == "human")
        yield self._way(say("scramble.phone"), "phone", partial(self._change, number, "phone"), seat.player == "phone")

    def _way(self, label: str, sign: str, action: partial[None], is_chosen: bool = False) -> Button:
        face = Row(icon(sign, 20), Text(label, SMALL, INK, "centre"), gap=6, align="centre")
        return Button(label, action, face=face, is_chosen=is_chosen, padding=(6, 8))

    def _empty_chair(self, number: int) -> Box:
        say = self.say
        colour = SEAT_COLOURS[number]
        if number > len(self._setup.seats):
            return Panel(Column(Text(say("setup.empty"), BODY, FADED, "centre"), centred=True), CLEAR, colour + "60")
        ways = Column(
            Text(say("scramble.press_to_join"), LABEL, INK, "centre"),
            self._way(say("scramble.sit_here"), "screen", partial(self._add_person)),
            self._way(say("scramble.add_phone"), "phone", partial(self._add_guest)),
            self._way(say("setup.a_bot"), "plus", partial(self._add_bot)),
            gap=8,
            centred=True,
        )
        return Panel(ways, CLEAR, colour)

    def _device_at(self, number: int) -> Device | None:
        device = self.context.devices.get(self._setup.profiles[number])
        return device if is_present(device) else None

    def _is_seated(self, device: Device) -> bool:
        return device in map(self._device_at, self._setup.seats_of("human"))

    def _give_a_seat(self, device: Device, may_add: bool = True) -> bool:
        """Give a device to the first person who has none, or else to a newcomer, and say whether there was a seat."""
        setup = self._setup
        number = next((seat for seat in setup.seats_of("human") if not self._device_at(seat)), None)
        if number is None:
            if not may_add or len(setup.seats) == setup.rules.seat_counts[-1]:
                return False
            number = len(setup.seats)
            self._setup = with_racers(setup, (*setup.seats, self._newcomer()))
        self.context.give_device(self._setup.profiles[number], device)
        return True

    def _newcomer(self) -> Seat:
        """Return a seat for someone of the household who has none, or else for a new person."""
        household = self.context.household
        seated = self._setup.profiles.values()
        offered = household.profiles.offered(household.profile.id)
        profile = next((each for each in offered if each.id not in seated), None)
        if profile is None:
            household.profiles.add(household.profile)  # So that they stay the household's first.
            household.profiles.save(profile := household.profiles.blank(household.profile.id))
        return household.seat(profile)

    def _seat(self, *seats: Seat) -> None:
        self._setup = with_racers(self._setup, seats)
        self.refresh()

    def _put(self, number: int, seat: Seat) -> None:
        """Put someone else in a chair, which keeps its handicap and its wins."""
        seats = self._setup.seats
        self._setup = replace(self._setup, seats=(*seats[:number], seat, *seats[number + 1 :]))
        self.refresh()

    def _change(self, number: int, player: Player) -> None:
        self._put(number, replace(self._setup.seats[number], player=player))

    def _take(self, number: int) -> None:
        self.context.give_device(self._setup.profiles[number], self._device)
        self._change(number, "human")

    def _add_person(self) -> None:
        seat = self._newcomer()
        self.context.devices.pop(seat.profile, None)
        if not self._is_seated(self._device):
            self.context.give_device(seat.profile, self._device)
        self._seat(*self._setup.seats, seat)

    def _add_guest(self) -> None:
        self._seat(*self._setup.seats, guest())

    def _add_bot(self) -> None:
        seats = self._setup.seats
        level: Player = next((seat.player for seat in seats if seat.player in LEVELS), "medium")
        self._seat(*seats, Seat(level, character=next(m for m in FAMILY if m not in (s.character for s in seats))))

    def _leave(self, number: int) -> None:
        self._seat(*(seat for other, seat in enumerate(self._setup.seats) if other != number))

    def _next_character(self, number: int) -> None:
        seats = self._setup.seats
        at = FAMILY.index(seats[number].character or FAMILY[number])
        free = (m for m in FAMILY[at + 1 :] + FAMILY[:at] if m not in (seat.character for seat in seats))
        self._put(number, replace(seats[number], character=next(free), name=""))

    def _pick_person(self, number: int) -> None:
        def pick(profile: Profile) -> None:
            if device := self._device_at(number):
                self.context.give_device(profile.id, device)
            self._put(number, replace(self._setup.seats[number], name=profile.name, profile=profile.id))

        profiles = self._setup.profiles
        self.context.open(ProfilePicker, pick, profiles[number], [id for n, id in profiles.items() if n != number])

    def _set_pile(self, number: int, size: int) -> None:
        piles = (size if seat == number else pile for seat, pile in enumerate(self._race.piles))
        self._setup = replace(self._setup, race=replace(self._race, piles=tuple(piles)))
        self.refresh()

    def _set_rule(self, name: str, is_on: bool) -> None:
        others = {key: value for key, value in self._setup.options.items() if key != name}
        self._setup = replace(self._setup, options=others | ({name: True} if is_on else {}))
        self.refresh()

    def _start_afresh(self) -> None:
        self._setup = self._setup.as_race()
        self.refresh()

    def _teach(self) -> None:
        self.context.navigation.open(RaceLesson(self.context.household))

    def _play(self) -> None:
        """Start the race. A bot makes up the numbers, as it does at any other table."""
        while len(self._setup.seats) < self._setup.rules.seat_counts[0]:
            self._add_bot()
        self.context.navigation.play(self._setup.with_new_deal(), is_new_deal=True)
