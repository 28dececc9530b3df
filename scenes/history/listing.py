"""The list of past games, and the sheet that each entry opens."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.errors import BadInput, cause
from game.core.phrases import Translator, phrase
from game.household.careers import table_of
from game.household.games import Entry, ListedGame, RefusedFile, refusal
from game.household.statistics import OPPOSITION
from game.modes.ordinary import OrdinaryGame
from game.records.narration import house_rules, verdict
from game.records.record import Record
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.engine.canvas import Canvas
from scenes.engine.inputs import Command, Input, Scrolled
from scenes.engine.theme import BODY, FADED, GAP, INK, LABEL, LEAF, MARGIN, NOTE, ROW, SUBHEADING, TERRACOTTA
from scenes.sheets.confirm import Confirm
from scenes.sheets.looking_back import ways_to_look_back
from scenes.ui.avatars import draw_portrait, draw_side
from scenes.ui.context import AppContext
from scenes.ui.old_page import FooterButton, Page, centred
from scenes.ui.old_widgets import Button, Choice, Widget


def when(say: Translator, record: Record) -> str:
    time = record.saved
    with suppress(OSError, OverflowError, ValueError):  # Some systems have no local time for 1970 and before.
        time = time.astimezone()
    month = say("history.months").split()[time.month - 1]
    return say("history.when", day=time.day, month=month, year=time.year, time=f"{time:%H:%M}")


def standing(say: Translator, saved: ListedGame) -> str:
    if (result := saved.summary.result) is None:
        return say("history.unfinished")
    return say(verdict(result.winners))


def details(say: Translator, saved: ListedGame) -> str:
    record = saved.summary
    words = [say("history.moves", count=saved.moves)]
    if record.resigned is not None:
        words = [say("outcome.resigned", seat=record.resigned)]
    elif record.result and (record.result.honours or len([points for points in record.result.score if points]) > 1):
        words = ["–".join(map(str, sorted(record.result.score, reverse=True)))]
    words += [say(f"honour.{honour}") for honour in (record.result.honours if record.result else ())]
    return " · ".join([*words, say("history.assisted")] if record.assisted else words)


def variant(say: Translator, setup: GameSetup) -> str:
    """Name the level of the strongest rival bot, any career's table, the clock and the house rules."""
    own = [side for side in setup.sides if setup.people[:1] and setup.people[0] in side]
    rivals = [setup.seats[seat].player for side in setup.sides if side not in own for seat in side]
    words = [say(f"level.{level}") for level in OPPOSITION if level in rivals][-1:]
    if table := table_of(setup):
        words.append(say(f"career_{setup.game}.{table.name}"))
    return " · ".join([*words, *map(say, house_rules(setup, is_brief=True))])


def _with_short_names(context: AppContext, setup: GameSetup) -> Translator:
    return replace(context.translator(setup), names=[avatar.short_name for avatar in context.avatars(setup.seats)])


class GameSheet(Page):
    """Describes one saved game, and offers to continue, review, watch or delete it."""

    def __init__(self, context: AppContext, saved: ListedGame) -> None:
        self._saved = saved
        super().__init__(context, centred(660, 484))

    def build(self) -> list[Widget]:
        context = self.context
        path, summary, _ = self._saved
        upper: list[FooterButton] = []
        if not summary.result:
            upper.append(
                ("button.continue", partial(context.navigation.open, OrdinaryGame(context.household, path)), "main")
            )
        for key, way in ways_to_look_back(context, summary).items():
            upper.append((key, partial(context.navigation.open_saved, path, way), "paper"))
        is_resigned = not summary.result and summary.setup.people
        name = context.translator(summary.setup).name(self._own_seat)
        delete = partial(
            context.open, Confirm, f"history.{'abandon' if is_resigned else 'delete'}", self._delete, name=name
        )
        lower = self.footer(("history.delete_yes", delete, "paper"), ("button.back", self.back, "paper"), centre=True)
        return [*self.upper_footer(*upper), *lower]

    @property
    def _own_seat(self) -> int:
        """The seat of whoever is playing, or else of the game's first person."""
        profiles = self._saved.summary.setup.profiles
        return min(profiles, key=lambda seat: profiles[seat] != self.context.profile.id, default=0)

    def _delete(self) -> None:
        try:
            self.context.household.delete(self._saved.path, self._own_seat)
        except BadInput as error:
            self.context.tell(phrase("history.not_deleted", cause=cause(error)))
        else:
            self.back()

    def draw_contents(self, canvas: Canvas) -> None:
        record = self._saved.summary
        say = _with_short_names(self.context, record.setup)
        self.draw_title(canvas, say(f"{record.setup.game}.name"))
        deal = [say("deal.named", number=record.setup.seed)] if record.result else []
        canvas.text(" · ".join([when(say, record), *deal]), (self.sheet.centerx, self.sheet.y + 82), NOTE, FADED)
        seated = self.context.avatars_at(record.setup)
        draw_side(canvas, seated, (self.sheet.centerx, self.sheet.y + 140), 64)
        self.draw_centred(canvas, " · ".join(self.context.translator(record.setup).names), 192)
        self.draw_note(canvas, variant(say, record.setup), 208, self.sheet.w - 2 * MARGIN)
        self.draw_centred(canvas, standing(say, self._saved), 288, SUBHEADING)
        self.draw_centred(canvas, details(say, self._saved), 316, NOTE, FADED)


class RefusedSheet(Page):
    """Says why a file in the history won't open."""

    close_key = "button.back"

    def __init__(self, context: AppContext, refused: RefusedFile) -> None:
        self._refused = refused
        super().__init__(context, centred(760, 340))

    def draw_contents(self, canvas: Canvas) -> None:
        path, reason = self._refused
        self.draw_title(canvas, self.say("history.refused_title"))
        widest = self.sheet.w - 2 * MARGIN
        height = self.draw_note(canvas, self.say(refusal(path, reason)), 92, widest, BODY, INK)
        self.draw_note(canvas, self.say("history.folder", folder=str(path.parent)), 104 + height, widest)


_ROWS = 8
_PITCH = 60


_FILTERS = {
    "history.all": "all",
    "history.only_unfinished": "unfinished",
    **{f"{game}.name": game for game in GAMES},
    "history.only_refused": "refused",
}


class HistoryPage(Page):
    """Lists the saved games a page at a time."""

    def __init__(self, context: AppContext) -> None:
        context.household.refresh()
        self._filter = "history.all"
        self._page = 0
        super().__init__(context, centred(1160, 668))

    def build(self) -> list[Widget]:
        games = self.context.household.games
        self._has_games = bool(games.count())
        self._pages = max(1, -(-games.count(_FILTERS[self._filter]) // _ROWS))
        page = min(self._page, self._pages - 1)
        first = FRect(self.sheet.x + MARGIN, self.sheet.y + 90, self.sheet.w - 2 * MARGIN, _PITCH - 8)
        shown = games.page(_FILTERS[self._filter], page * _ROWS, _ROWS)
        self._rows = [(first.move(0, _PITCH * i), entry) for i, entry in enumerate(shown)]
        (close,) = self.footer(("button.close", self.back, "main"))
        box = FRect(first.x, close.rect.y + 3, 250, ROW)

        def number(page: int) -> str:
            return self.say("history.page", page=page + 1, pages=self._pages)

        return [
            *(Button(row, "", partial(self._open, entry)) for row, entry in self._rows),
            Choice(box, "", list(_FILTERS), self._filter, self.say, self._choose),
            Choice(box.move(box.w + GAP, 0), "", range(self._pages), page, number, self._turn_to),
            close,
        ]

    def prompts(self) -> dict[str, str]:
        can_turn_page = self._focus < len(self._rows) and self._pages > 1
        return ({"left right": self.say("pad.page")} if can_turn_page else {}) | super().prompts()

    def refresh(self) -> None:
        """Rebuild the widgets and keep the focus in place, though the number of rows before it may change."""
        rows = len(self._rows)
        focus = self._focus
        super().refresh()
        self._focus = focus + len(self._rows) - rows if focus >= rows else min(focus, len(self._rows))
        if self._rows and not rows and self._filter == "history.all":
            self._focus = 0

    def _choose(self, name: str) -> None:
        self._filter = name
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page = max(0, min(page, self._pages - 1))
        self.refresh()

    def _open(self, entry: Entry) -> None:
        page = GameSheet(self.context, entry) if isinstance(entry, ListedGame) else RefusedSheet(self.context, entry)
        self.context.stack.push(page)

    def handle(self, action: Input) -> None:
        turns = {"page_up": -1, "page_down": 1, "first": -self._pages, "last": self._pages}
        if self._focus < len(self._rows):
            turns |= {"left": -1, "right": 1}
        match action:
            case Scrolled(lines) if abs(lines) >= 1:
                self._turn_to(self._page + (1 if lines > 0 else -1))
            case Command(name) if name in turns:
                self._turn_to(self._page + turns[name])
            case _:
                super().handle(action)

    def resume(self) -> None:
        self.refresh()

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("button.history"))
        if not self._rows:
            key = "history.no_match" if self._has_games else "history.none"
            canvas.text(self.say(key), self.sheet.center, BODY, FADED)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for row, entry in self._rows:
            if isinstance(entry, ListedGame):
                self._draw_game(canvas, row, entry)
            else:
                title = self.say("history.refused_file", file=entry.path.name)
                _draw_pair(canvas, row.inflate(-3 * GAP, 0), "midleft", title, self.say(entry.reason), TERRACOTTA)

    def _draw_game(self, canvas: Canvas, row: FRect, saved: ListedGame) -> None:
        say = _with_short_names(self.context, saved.summary.setup)
        setup = saved.summary.setup
        result = saved.summary.result
        title = say(f"{setup.game}.name")
        _draw_pair(canvas, row.move_to(x=row.x + 18, w=190), "midleft", title, when(say, saved.summary), INK)
        seated = self.context.avatars_at(setup)
        for i, avatar in enumerate(seated):
            draw_portrait(canvas, avatar, (row.x + 226 + 26 * i, row.centery), 32)
        left = row.x + 226 + 26 * len(seated)
        rules = variant(say, setup)
        widest = row.right - 310 - left
        names = " · ".join(avatar.name for avatar in seated)
        canvas.text(names, (left, row.centery - (10 if rules else 0)), NOTE, INK, "midleft", widest)
        canvas.text(rules, (left, row.centery + 12), NOTE, FADED, "midleft", widest)
        has_won = result and any(seat in setup.people for seat in result.winners)
        colour = LEAF if has_won else INK if result else TERRACOTTA
        cell = FRect(row.right - 298, row.y, 280, row.h)
        _draw_pair(canvas, cell, "midright", standing(say, saved), details(say, saved), colour)


def _draw_pair(canvas: Canvas, cell: FRect, anchor: str, title: str, note: str, colour: str) -> None:
    x, y = getattr(cell, anchor)
    canvas.text(title, (x, y - 10), LABEL, colour, anchor, cell.w)
    canvas.text(note, (x, y + 12), NOTE, FADED, anchor, cell.w)
