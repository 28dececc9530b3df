"""Setting a game up: who is here, where they sit, and which preset they play."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.options import Chosen
from game.core.phrases import phrase
from game.core.rules import AnyGame
from game.household.profiles import Profile
from game.modes.evening.company import company, keep, seat_people, shared_line_up
from game.modes.evening.seating import Seating, guest
from game.records.narration import house_rules
from game.records.settings import LineUp
from game.records.setup import PEOPLE, GameSetup, Seat
from game.registry import GAMES
from scenes.cards.poses import columns
from scenes.engine.canvas import Canvas
from scenes.engine.theme import FADED, GAP, HEADING, INK, LEAF, MARGIN, NOTE, SMALL, SUBHEADING, TERRACOTTA
from scenes.menu.chairs import BotPicker, EmptyChair, IconButton
from scenes.menu.more_rules import MoreRules
from scenes.sheets.company import seat_names, who_plays
from scenes.sheets.numbered_deal import NumberedDeal
from scenes.sheets.profiles import ProfileEditor, ProfilePicker
from scenes.ui.context import AppContext
from scenes.ui.old_page import BUTTON, FooterButton, Page, centred
from scenes.ui.old_widgets import Button, CardButton, PortraitButton, Tone, Widget

_MOST_PROFILES = 8
_PRESETS_ACROSS = 3


class SetupPage(Page):
    """Edits a line-up, for one person or for several, and saves it in the settings on closing."""

    is_grid = True

    def __init__(self, context: AppContext, game: AnyGame, is_together: bool = False) -> None:
        """Open on the people who last played together if `is_together`, and otherwise on whoever is playing now."""
        self.context = context
        people = company(context.household) if is_together and len(company(context.household)) > 1 else []
        self._is_together = is_together
        self._open(game, people)
        self._as_opened = self._seating, self._line_up
        super().__init__(context, centred(1180, 684), focus=0 if is_together and len(people) < 2 else -1)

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

    def _band(self, top: float, height: float) -> FRect:
        return FRect(self.sheet.x + MARGIN - GAP / 2, self.sheet.y + top, self.sheet.w - 2 * MARGIN + GAP, height)

    def build(self) -> list[Widget]:
        footer = self.footer(("button.back", self.back, "paper"), ("button.play", self._play, "main"))
        corner = FRect((self.sheet.x + MARGIN, footer[0].rect.y), BUTTON)
        more = [
            Button(corner.move_to(w=230), self.say("setup.more_rules"), self._open_more_rules),
            Button(corner.move(244, 0), self.say("button.numbered_deal"), self._ask_for_a_number),
        ]
        return [*self._people(), *self._chairs(), *self._games(), *self._presets(), *more, *footer]

    def _people(self) -> Iterator[Widget]:
        """Yield a button for each profile, which seats or unseats it, and the ways to add someone else."""
        context = self.context
        here = [person.profile for person in self._seating.company]
        offered = context.household.profiles.offered(context.profile.id)
        kept = sorted(offered, key=lambda profile: profile.id not in here)[:_MOST_PROFILES]
        shown = [profile for profile in offered if profile in kept]
        *cells, new, phone = (cell.inflate(-GAP, 0) for cell in columns(self._band(72, 92), len(shown) + 2, 132))
        for profile, cell in zip(shown, cells, strict=True):
            avatar = context.avatar_of(profile.id)
            toggle = partial(self._toggle, profile)
            yield PortraitButton(cell, avatar.name, toggle, style=SMALL, avatar=avatar, is_chosen=profile.id in here)
        if len(offered) > len(shown):
            pick = partial(context.open, ProfilePicker, self._toggle, "", here)
            yield IconButton(new, self.say("setup.someone_else"), pick, icon="plus")
        else:
            add = partial(
                context.open, ProfileEditor, context.household.profiles.blank(context.profile.id), self._toggle
            )
            yield IconButton(new, self.say("profiles.new"), add, icon="plus")
        yield IconButton(phone, self.say("setup.add_guest"), lambda: self._add(guest()), icon="phone")

    def _chairs(self) -> Iterator[Widget]:
        seats = self._seating.seats
        avatars = self.context.avatars_at(GameSetup(self._game.name, seats))
        names = seat_names(self.context, seats)
        for number, cell in enumerate(columns(self._band(188, 148).inflate(-GAP, 0), self._game.seat_counts[-1], 184)):
            cell = cell.inflate(-GAP, 0)
            if number >= len(seats):
                yield EmptyChair(cell, self.say("setup.empty"), partial(self._pick_person, len(seats)))
                continue
            player = seats[number].player
            pick = partial(self._pick_person if player in PEOPLE else self._pick_bot, number)
            spoken = self.say("speech.chair", number=number + 1, name=names[number])
            yield PortraitButton(cell.move_to(h=112), names[number], pick, spoken=spoken, avatar=avatars[number])
            foot = cell.move_to(y=cell.y + 116, h=32)
            if player in PEOPLE:
                icon = "phone" if player == "phone" else "screen"
                yield IconButton(foot, self.say(f"setup.on_{icon}"), partial(self._switch_device, number), icon=icon)
            else:
                yield Button(foot, self.say(f"player.{player}"), pick, style=SMALL)

    def _games(self) -> Iterator[Widget]:
        row = self._band(382, 40).move_to(w=236 * len(GAMES))
        for game, cell in zip(GAMES.values(), columns(row, len(GAMES), 236), strict=True):
            label = self.say(f"{game.name}.name")
            switch = partial(self._switch_game, game)
            is_chosen = game is self._game
            tone: Tone = "offer" if is_chosen else "paper"
            yield Button(cell.inflate(-GAP, 0), label, switch, tone, style=SUBHEADING, is_chosen=is_chosen)

    def _presets(self) -> Iterator[Widget]:
        game = self._game
        chosen = self._preset()
        for i, (name, options) in enumerate(game.presets.items() if len(game.presets) > 1 else ()):
            row, column = divmod(i, _PRESETS_ACROSS)
            cell = columns(self._band(432 + row * 86, 80), _PRESETS_ACROSS, 400)[column].inflate(-GAP, 0)
            key = f"preset.{game.name}_{name}"
            choose = partial(self._choose_preset, options)
            yield CardButton(cell, self.say(key), choose, about=self.say(f"{key}_about"), is_chosen=name == chosen)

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
            self._rebuild()

    def _filled(self, seating: Seating) -> Seating:
        """Return a seating in which every person has their present name, and every bot a character."""
        seats = list(self._line_up.with_seats(seating.seats).seats)
        for number, seat in enumerate(seats):
            if profile := self.context.household.profiles.get(seat.profile):
                seats[number] = replace(seat, name=profile.name)
        return replace(seating, seats=tuple(seats))

    def _seat(self, seating: Seating) -> None:
        self._seating = self._filled(seating)
        self._rebuild()

    def _rebuild(self) -> None:
        """Build the widgets again, with the focus kept at the same spot though their number has changed."""
        spot = self.focused.rect.center
        self.refresh()
        self._focus = next((i for i, each in enumerate(self.widgets) if each.rect.collidepoint(spot)), self._focus)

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
        bot = self._seating.seats[number]
        self.context.open(BotPicker, self._game.name, bot, partial(self._put, number), extras)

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

    def draw_contents(self, canvas: Canvas) -> None:
        sheet = self.sheet
        left = sheet.x + MARGIN
        width = canvas.text(self.say("setup.who_is_here"), (left, sheet.y + 44), HEADING, INK, "midleft")
        canvas.text(self.say("setup.tap"), (left + width + 20, sheet.y + 48), NOTE, FADED, "midleft")
        canvas.box(self._band(178, 168).inflate(-GAP, 0), LEAF + "30", 14)
        if self._seating.has_partners or self._seating.waiting:
            self.draw_centred(canvas, who_plays(self.context, self._seating), 362, NOTE, INK)
        beyond_the_preset = replace(self._setup, options={}) if self._preset() else self._setup
        rules = " · ".join(map(self.say, house_rules(beyond_the_preset, is_brief=True)))
        right = (sheet.right - MARGIN, sheet.y + 402)
        canvas.text(rules, right, SMALL, TERRACOTTA, "midright", sheet.w - 2 * MARGIN - 236 * len(GAMES))
