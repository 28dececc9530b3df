"""Setting a game up: who is here, where they sit, and which preset they play."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from game.core.options import Chosen
from game.core.phrases import phrase
from game.core.rules import AnyGame
from game.household.profiles import Profile
from game.modes.evening.company import company, keep, seat_people, shared_line_up
from game.modes.evening.seating import Seating, guest
from game.records.narration import house_rules
from game.records.settings import LineUp
from game.records.setup import HANDS, PEOPLE, GameSetup, Hands, Seat
from game.registry import GAMES, RACES
from scenes.engine.theme import FADED, GAP, HEADING, INK, LABEL, LEAF, NOTE, SMALL, SUBHEADING, TERRACOTTA
from scenes.menu.chairs import BotPicker, EmptyChair
from scenes.menu.more_rules import MoreRules
from scenes.sheets.company import seat_names, who_plays
from scenes.sheets.numbered_deal import NumberedDeal
from scenes.sheets.profiles import ProfileEditor, ProfilePicker, portrait_button
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Panel, Row, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, Tone, icon

_MOST_PROFILES = 8
_PRESETS_ACROSS = 3


def _explained(label: str, line: str, action: Callable[[], object], is_chosen: bool = False) -> Box:
    """Return a button with a line that says what it means."""
    face = Column(Text(label, LABEL), Text(line, NOTE, FADED), gap=0)
    return Button(label, action, face=face, is_chosen=is_chosen, padding=(GAP + 2, 6))


class SetupPage(Page):
    """Edits a line-up, for one person or for several, and saves it in the settings on closing."""

    width = 1180
    is_tall = True

    def __init__(self, context: AppContext, game: AnyGame, is_together: bool = False) -> None:
        """Open on the people who last played together if `is_together`, and otherwise on whoever is playing now."""
        self.context = context
        people = company(context.household) if is_together and len(company(context.household)) > 1 else []
        self._is_together = is_together
        self._open(game, people)
        self._as_opened = self._seating, self._line_up
        super().__init__(context, focus=0 if is_together and len(people) < 2 else -1)

    def _open(self, game: AnyGame, people: list[Seat]) -> None:
        context = self.context
        self._game = game
        is_shared = len(people) > 1 or self._is_together
        self._line_up = (
            shared_line_up(context.household, game.name) if is_shared else context.household.line_up(game.name)
        )
        seats = context.household.line_up(game.name).seats
        alone = Seating(game.name, tuple(people[0] if people and seat.player in PEOPLE else seat for seat in seats))
        self._seating = self._filled(seat_people(context.household, game.name, people) if len(people) > 1 else alone)

    def close(self) -> None:
        # Taking people off a shared table on the way to someone else's must not rewrite the game for one.
        is_abandoned = self._is_together and len(self._seating.company) < 2
        if (self._seating, self._line_up) != self._as_opened and not is_abandoned:
            keep(self.context.household, self._seating, self._line_up)

    def resume(self) -> None:
        """Follow any change to the profiles that was made on another sheet."""
        self._seat(self._seating)

    @property
    def main_button(self) -> Button | None:
        play = self.widgets[-1]
        return play if isinstance(play, Button) else None

    @property
    def _setup(self) -> GameSetup:
        return self._line_up.with_seats(self._seating.seats).setup(self._game.name)

    def header(self) -> Box:
        return Row(
            Text(self.say("setup.who_is_here"), HEADING), Text(self.say("setup.tap"), NOTE, FADED, grow=1), gap=20
        )

    def content(self) -> Box:
        seating = self._seating
        sides = who_plays(self.context, seating) if seating.has_partners or seating.waiting else ""
        beyond_the_preset = replace(self._setup, options={}) if self._preset() else self._setup
        rules = " · ".join(map(self.say, house_rules(beyond_the_preset, is_brief=True)))
        chairs = Grid(self._chairs(), max(6, self._game.seat_counts[-1]), align="centre")
        return Column(
            Grid(people := list(self._people()), max(_MOST_PROFILES, len(people)), gap=8, align="centre"),
            Panel(Column(chairs, Text(sides, NOTE, INK, "centre"), gap=6), LEAF + "30", padding=(GAP, 10)),
            Grid(hands, len(hands), gap=8) if (hands := list(self._hands())) else None,
            Row(*self._games(), Text(rules, SMALL, TERRACOTTA, "right", grow=1)),
            Grid(self._presets(), _PRESETS_ACROSS, gap=8),
        )

    def footer(self) -> Box:
        has_past = self._is_together and self.context.household.evenings.has_earlier
        return Row(
            Button(self.say("setup.more_rules"), self._open_more_rules),
            Button(self.say("button.numbered_deal"), self._ask_for_a_number),
            Button(self.say("evening.past"), self.context.navigation.past_evenings) if has_past else None,
            Box(grow=1),
            self.buttons(("button.back", self.back, "paper"), ("button.play", self._play, "main")),
            fill=True,
        )

    def _people(self) -> Iterator[Box]:
        """Yield a button for each profile, which seats or unseats it, and the ways to add someone else."""
        context = self.context
        here = [person.profile for person in self._seating.company]
        offered = context.household.profiles.offered(context.profile.id)
        kept = sorted(offered, key=lambda profile: profile.id not in here)[:_MOST_PROFILES]
        for profile in (profile for profile in offered if profile in kept):
            toggle = partial(self._toggle, profile)
            yield portrait_button(context.avatar_of(profile.id), toggle, 50, SMALL, profile.id in here)
        if len(offered) > len(kept):
            yield self._adder(
                "setup.someone_else", "plus", partial(context.open, ProfilePicker, self._toggle, "", here)
            )
        else:
            blank = context.household.profiles.blank(context.profile.id)
            yield self._adder("profiles.new", "plus", lambda: context.open(ProfileEditor, blank, self._toggle))
        yield self._adder("setup.add_guest", "phone", lambda: self._add(guest()))

    def _adder(self, key: str, sign: str, action: Callable[[], object]) -> Box:
        face = Column(icon(sign, 36), Text(self.say(key), SMALL, INK, "centre"), gap=4, centred=True)
        return Button(self.say(key), action, face=face, padding=(4, 7))

    def _chairs(self) -> Iterator[Box]:
        seats = self._seating.seats
        avatars = self.context.avatars_at(GameSetup(self._game.name, seats))
        for number, name in enumerate(seat_names(self.context, seats)):
            player = seats[number].player
            pick = partial(self._pick_person if player in PEOPLE else self._pick_bot, number)
            spoken = self.say("speech.chair", number=number + 1, name=name)
            chair = portrait_button(avatars[number]._replace(name=name), pick, 54, spoken=spoken)
            chair.grow = 1
            if player in PEOPLE:
                device = "phone" if player == "phone" else "screen"
                label = self.say(f"setup.on_{device}")
                face = Row(icon(device, 20), Text(label, SMALL), gap=6, align="centre")
                foot = Button(label, partial(self._switch_device, number), face=face, padding=(6, 5))
            else:
                foot = Button(avatars[number].role, pick, style=SMALL, padding=(6, 5))
            yield Column(chair, foot, gap=4)
        for _ in range(len(seats), self._game.seat_counts[-1]):
            yield EmptyChair(self.say("setup.empty"), partial(self._pick_person, len(seats)))

    def _hands(self) -> Iterator[Box]:
        """Yield the ways to show hands at a screen that several people share, and phones where they save the most."""
        setup = self._setup
        at_screen = setup.seats_of("human")
        if len(at_screen) < 2:
            return
        is_one_side = any(set(side) >= set(setup.people) for side in setup.sides)
        for hands in HANDS:
            line = "hands.open_partners_line" if hands == "open" and is_one_side else f"hands.{hands}_line"
            choose = partial(self._choose_hands, hands)
            yield _explained(self.say(f"hands.{hands}"), self.say(line), choose, hands == setup.hands)
        if self._seating.has_partners and len(at_screen) > 2 and setup.hands != "open":
            yield _explained(self.say("hands.phones"), self.say("hands.phones_line"), self._use_phones)

    def _choose_hands(self, hands: Hands) -> None:
        self._change_rules(replace(self._line_up, hands=hands))

    def _use_phones(self) -> None:
        seats = (replace(seat, player="phone") if seat.player == "human" else seat for seat in self._seating.seats)
        self._seat(replace(self._seating, seats=tuple(seats)))

    def _games(self) -> Iterator[Box]:
        for game in GAMES.values():
            is_chosen = game is self._game
            tone: Tone = "offer" if is_chosen else "paper"
            label = self.say(f"{game.name}.name")
            switch = partial(self._switch_game, game)
            yield Button(label, switch, tone, style=SUBHEADING, is_chosen=is_chosen, padding=(GAP, 6), width=224)
        for name, race in RACES.items():
            label = self.say(f"{race.preset}.name")
            yield Button(label, partial(self._race, name), style=SUBHEADING, padding=(GAP, 6), width=224)

    def _race(self, game: str) -> None:
        """Go on to a race's own page, with the people who are here."""
        self.close()
        self.context.navigation.race(game, self._is_together or len(self._seating.company) > 1)

    def _presets(self) -> Iterator[Box]:
        game = self._game
        chosen = self._preset()
        for name, options in game.presets.items() if len(game.presets) > 1 else ():
            key = f"preset.{game.name}_{name}"
            choose = partial(self._choose_preset, options)
            yield _explained(self.say(key), self.say(f"{key}_about"), choose, name == chosen)

    def _preset(self) -> str | None:
        """Return the preset that the house rules amount to, if any does."""
        options = {name: value for name, value in self._line_up.options.items() if name not in self._game.menu_options}
        return next((name for name, preset in self._game.presets.items() if preset == options), None)

    def _choose_preset(self, preset: Chosen) -> None:
        kept = {name: value for name, value in self._line_up.options.items() if name in self._game.menu_options}
        self._change_rules(replace(self._line_up, options=kept | dict(preset)))

    def _change_rules(self, line_up: LineUp) -> None:
        self._line_up = line_up
        self.refresh()

    def _switch_game(self, game: AnyGame) -> None:
        if game is not self._game:
            self.close()
            self._open(game, list(self._seating.company))
            self._as_opened = self._seating, self._line_up
            self.refresh()

    def _filled(self, seating: Seating) -> Seating:
        """Return a seating in which every person has their present name, and every bot its character and strength."""
        seats = list(self.context.household.with_strengths(seating.game, self._line_up.with_seats(seating.seats).seats))
        for number, seat in enumerate(seats):
            if profile := self.context.household.profiles.get(seat.profile):
                seats[number] = replace(seat, name=profile.name)
        return replace(seating, seats=tuple(seats))

    def _seat(self, seating: Seating) -> None:
        self._seating = self._filled(seating)
        self.refresh()

    def _add(self, person: Seat) -> None:
        if self._seating.is_full:
            self.context.tell(phrase("setup.full", count=len(self._seating.company)))
        self._seat(self._seating.with_person(person))

    def _toggle(self, profile: Profile) -> None:
        if any(person.profile == profile.id for person in self._seating.company):
            self._seat(self._seating.without_person(profile.id))
        else:
            self._add(self._seat_for(profile))

    def _seat_for(self, profile: Profile) -> Seat:
        """Return a person's seat, at the screen unless they are on a phone here or were last time."""
        people = (*self._seating.company, *company(self.context.household))
        return next((person for person in people if person.profile == profile.id), self.context.household.seat(profile))

    def _put(self, number: int, seat: Seat) -> None:
        self._seat(self._seating.with_chair(number, seat))

    def _switch_device(self, number: int) -> None:
        seat = self._seating.seats[number]
        self._put(number, replace(seat, player="human" if seat.player == "phone" else "phone"))

    def _pick_person(self, number: int) -> None:
        seats = self._seating.seats
        extras = [
            self._way_out("setup.guest_with_phone", lambda: self._put(number, guest())),
            self._way_out("setup.a_bot", partial(self._seat_a_bot, number)),
            *self._ways_to_empty(number),
        ]
        chosen = seats[number].profile if number < len(seats) else ""
        taken = () if number < len(seats) else [person.profile for person in self._seating.company]
        self.context.open(
            ProfilePicker, lambda profile: self._put(number, self._seat_for(profile)), chosen, taken, extras
        )

    def _seat_a_bot(self, number: int) -> None:
        self._put(number, Seat("medium"))
        self._pick_bot(number)

    def _pick_bot(self, number: int) -> None:
        extras = [self._way_out("setup.a_person", partial(self._pick_person, number)), *self._ways_to_empty(number)]
        self.context.open(BotPicker, self._seating, number, partial(self._put, number), extras)

    def _ways_to_empty(self, number: int) -> Iterator[FooterButton]:
        seats = len(self._seating.seats)
        if number < seats and (seats > self._game.seat_counts[0] or self._seating.waiting):
            yield self._way_out("setup.leave_empty", lambda: self._seat(self._seating.without_chair(number)))

    def _way_out(self, key: str, action: Callable[[], None]) -> FooterButton:
        """Return a button for a picker's footer, which closes the picker and then acts."""

        def act() -> None:
            self.context.stack.pop()
            action()

        return key, act, "paper"

    def _open_more_rules(self) -> None:
        self.context.open(MoreRules, self._game, self._line_up, self._change_rules)

    def _play(self) -> None:
        people = self._seating.company
        if len(people) == 1 and self.context.household.profiles.get(people[0].profile):
            self.context.change(profile=people[0].profile)
        keep(self.context.household, self._seating, self._line_up)
        self.context.navigation.play(self._setup, is_new_deal=True)

    def _ask_for_a_number(self) -> None:
        self.context.open(NumberedDeal, self._setup, is_known=False)
