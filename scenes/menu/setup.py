"""Setting a game up: who sits where, and the house rules."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.core.options import Option, Value, changed, value_name
from game.core.phrases import catalogue
from game.core.rules import AnyGame
from game.records.profiles import Profile
from game.records.setup import CLOCKS, FAMILY, HANDS, PACES, PEOPLE, Character, Seat, profile_ids
from game.registry import LEVELS
from scenes.cards.card_pictures import draw_card
from scenes.cards.poses import fan
from scenes.engine.avatars import draw_portrait
from scenes.engine.canvas import Canvas
from scenes.engine.context import AppContext
from scenes.engine.page import Page, centred
from scenes.engine.theme import BODY, CLEAR, FADED, MARGIN, ROW, SAND, SUBHEADING, TERRACOTTA
from scenes.engine.widgets import Button, Choice, Widget
from scenes.games.registry import LAYOUTS
from scenes.sheets.numbered_deal import NumberedDeal
from scenes.sheets.profiles import ProfilePicker

_COLUMN = 500
_PITCH = 41
_CUSTOM = "custom"


class SetupPage(Page):
    """Edits one game's line-up, and saves it in the settings on closing."""

    def __init__(self, context: AppContext, game: AnyGame) -> None:
        self._game = game
        self._line_up = self._as_opened = context.line_up(game.name)
        self._rows = max(game.seat_counts[-1] + 5, len(game.options) + 2)
        super().__init__(context, centred(1120, 228 + self._rows * _PITCH))

    def close(self) -> None:
        if self._line_up != self._as_opened:
            self.context.change(line_ups={**self.context.settings.line_ups, self._game.name: self._line_up})

    def _row(self, column: int, row: int) -> FRect:
        x = self.sheet.right - MARGIN - _COLUMN if column else self.sheet.x + MARGIN + 8
        return FRect(x, self.sheet.y + 128 + row * _PITCH, _COLUMN, ROW - 4)

    def _seat_row(self, seat: int) -> FRect:
        return self._row(0, seat + 1 if len(self._game.seat_counts) > 1 else seat)

    def build(self) -> list[Widget]:
        footer = self.footer(("button.back", self.back, "paper"), ("button.play", self._play, "main"))
        numbered = Button(self._row(1, self._rows - 1), self.say("button.numbered_deal"), self._ask_for_a_number)
        return [*self._seats(), *self._table_options(), *self._house_rules(), numbered, *footer]

    def _seats(self) -> list[Widget]:
        say = self.say
        counts = self._game.seat_counts
        players = self._line_up.players
        widgets: list[Widget] = []
        if len(counts) > 1:
            widgets.append(Choice(self._row(0, 0), say("setup.count"), counts, len(players), str, self._resize))
        for seat, player in enumerate(players):
            row = self._seat_row(seat)
            who = self._who(FRect(row.x + 48, row.y, 182, row.h), seat)
            box = FRect(row.right - 260, row.y, 260, row.h)
            widgets += [who, self._choice(box, "", "player", (*PEOPLE, *LEVELS), player, partial(self._reseat, seat))]
        return widgets

    def _who(self, box: FRect, number: int) -> Widget:
        """Return the widget that picks a seat's profile, or for a bot, its member of the family."""
        seats = self._line_up.seats
        seat = seats[number]
        name = self.context.avatars(seats)[number].name
        if seat.player in PEOPLE:
            ids = profile_ids(seats)
            chosen = ids.pop(number)
            pick = partial(self._seat_profile, number)
            return Button(box, name, partial(self.context.open, ProfilePicker, pick, chosen, ids.values()))
        taken = {other.character for other in seats} - {seat.character}
        free = [member for member in FAMILY if member not in taken]
        key = f"family.{seat.character}_{self._game.name}"
        about = self.say(key) if key in catalogue(self.say.language) else ""
        return Choice(box, "", free, seat.character, lambda _: name, partial(self._seat_character, number), about)

    def _table_options(self) -> Iterator[Widget]:
        choices: dict[str, Iterable[str]] = {"hands": HANDS, "pace": PACES, "clock": CLOCKS}
        for row, (what, values) in enumerate(choices.items(), self._rows - len(choices)):
            value = getattr(self._line_up, what)
            choose = partial(self._set, what)
            yield self._choice(self._row(0, row), self.say(f"setup.{what}"), what, values, value, choose)

    def _house_rules(self) -> list[Widget]:
        say = self.say
        game = self._game
        widgets: list[Widget] = []
        if len(game.presets) > 1:
            preset = next((name for name, options in game.presets.items() if options == self._line_up.options), _CUSTOM)
            label = say("setup.preset")
            widgets.append(self._choice(self._row(1, 0), label, "preset", game.presets, preset, self._preset))
        for row, option in enumerate(game.options, len(widgets)):
            value = self._line_up.options.get(option.name, option.default)
            key = f"{game.name}.{option.name}"
            name = partial(self._name, option)
            pick = partial(self._set_option, option)
            widgets.append(Choice(self._row(1, row), say(key), option.offered, value, name, pick, say(f"{key}_about")))
        return widgets

    def _choice(
        self, rect: FRect, label: str, section: str, values: Iterable[str], value: str, choose: Callable[[str], None]
    ) -> Choice:
        """Return a choice whose values are named and explained in that section of the text catalogue."""
        about = self.say(f"{section}.{value}_about")
        return Choice(rect, label, list(values), value, lambda each: self.say(f"{section}.{each}"), choose, about)

    def _set(self, what: str, value: object) -> None:
        self._change(**{what: value})

    def _name(self, option: Option, value: Value) -> str:
        return self.say(value_name(self._game.name, option.name, value))

    def _change(self, **changes: Any) -> None:
        self._line_up = replace(self._line_up, **changes)
        self.refresh()

    def _resize(self, count: int) -> None:
        self._set_seats((*self._line_up.seats, *[Seat("medium")] * count)[:count])

    def _reseat(self, number: int, player: Any) -> None:
        seat = self._line_up.seats[number]
        is_same_kind = (seat.player in PEOPLE) == (player in PEOPLE)
        self._set_seat(number, replace(seat, player=player) if is_same_kind else Seat(player))

    def _seat_profile(self, number: int, profile: Profile) -> None:
        if len(profile_ids(self._line_up.seats)) == 1:
            self.context.change(profile=profile.id)
        self._set_seat(number, replace(self._line_up.seats[number], name=profile.name, profile=profile.id))

    def _seat_character(self, number: int, character: Character) -> None:
        self._set_seat(number, Seat(self._line_up.players[number], character=character))

    def _set_seat(self, number: int, seat: Seat) -> None:
        seats = self._line_up.seats
        self._set_seats((*seats[:number], seat, *seats[number + 1 :]))

    def _set_seats(self, seats: tuple[Seat, ...]) -> None:
        self._line_up = self._line_up.with_seats(self.context.with_profiles(seats))
        self.refresh()

    def _preset(self, name: str) -> None:
        self._change(options=dict(self._game.presets[name]))

    def _set_option(self, option: Option, value: Value) -> None:
        defaults = {option.name: option.default for option in self._game.options}
        self._change(options=changed(self._game.options, {**defaults, **self._line_up.options, option.name: value}))

    def _play(self) -> None:
        self.context.navigation.play(self._line_up.setup(self._game.name), is_new_deal=True)

    def _ask_for_a_number(self) -> None:
        self.context.open(NumberedDeal, self._line_up.setup(self._game.name), is_known=False)

    def draw_contents(self, canvas: Canvas) -> None:
        game = self._game
        players = self._line_up.players
        self.draw_title(canvas, self.say(f"{game.name}.name"))
        for column, row, heading in ((0, -1, "players"), (0, self._rows - 4, "manners"), (1, -1, "house_rules")):
            at = self._row(column, row).move(0, 6).midleft
            canvas.text(self.say(f"setup.{heading}"), at, SUBHEADING, TERRACOTTA, "midleft")
        seated = self.context.avatars(self._line_up.seats)
        for seat, avatar in enumerate(seated):
            draw_portrait(canvas, avatar, self._seat_row(seat).move(19, 0).midleft, 36)
        for seat in range(len(players), game.seat_counts[-1]):
            canvas.box(self._seat_row(seat), CLEAR, edge=SAND, pen=1)
            canvas.text(self.say("setup.empty"), self._seat_row(seat).center, BODY, FADED + "B0")
        if len(sides := game.sides(len(players))) < len(players):
            named = self.context.translator(self._line_up.setup(game.name))
            against = self.say("setup.against").join(named("table.side", seats=side) for side in sides)
            canvas.text(against, self._seat_row(len(players)).midleft, BODY, FADED, "midleft", 2 * _COLUMN)
        if self._rows - len(game.options) > 5:
            space = self._row(1, len(game.options)).union(self._row(1, self._rows - 2)).inflate(-30, -80)
            cards = LAYOUTS[game.name].showcase
            for card, pose in zip(cards, fan(len(cards), space, 0.6, 5), strict=True):
                draw_card(canvas, card, pose, self.context.card_style(game.pack))
        self.draw_about(canvas, 640)
