"""One phone's whole page. It is made again only when something on it has changed."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.core.events import Outcome, Scored
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import View, cuts
from game.household.evenings import Evening
from game.live.connection import Connection
from game.live.hints import Hint
from game.live.mode import Offer
from game.records.settings import Settings
from game.records.setup import PEOPLE
from scenes.cards.phone_panels import Json
from scenes.games.registry import LAYOUTS
from scenes.phones import messages, packs, score_sheets
from scenes.phones.news import News
from scenes.sheets.tally_strip import evening_of
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext


class _Inputs(NamedTuple):
    """Holds all that a page is made from, besides the position that `revision` stands for, and the clocks."""

    revision: int
    say: Translator
    avatars: tuple[Avatar, ...]
    settings: Settings
    hold: Phrase | None
    sheet: Scored | Outcome | None
    ways_on: Sequence[Offer]
    evening: Evening | None
    hint: Hint | None
    news_count: int
    alert: Phrase | None
    wants_log: bool
    is_scoring: bool
    is_paused: bool
    is_cut_open: bool
    is_mover_away: bool
    hides_cards: bool
    can_take_back: bool
    join_path: str


class SeatPage:
    """Makes the pages of one seat in one game, in the phone's own language."""

    def __init__(self, context: AppContext, live: Connection, seat: int, previous: "SeatPage | None") -> None:
        self._context = context
        self._live = live
        self._seat = seat
        self._layout = LAYOUTS[live.rules.name](live.setup)
        self.news: News = News(live, seat, previous.news.count if previous else 0)
        self.language: str = previous.language if previous else ""
        """While this is empty, the page is in the table's language."""
        self.wants_log = False
        self._inputs: _Inputs | None = None
        self._page: Json = {}
        self._times: Json = {}

    def translator(self) -> Translator:
        """Return the translator for this phone. Players have the names that the shared screen gives them."""
        return self._translator(self._context.avatars(self._live.as_played.seats))

    def changed_page(self, revision: int, hold: Phrase | None, is_gathering: bool, join_path: str) -> Json | None:
        """Return the whole page if it has changed since the last call. `hold` says why nobody can move."""
        self.news.update()
        inputs = self._read_inputs(revision, hold, is_gathering, join_path)
        times = self._read_times()
        if inputs != self._inputs:
            self._page = self._make(inputs)
        elif times == self._times:
            return None
        self._inputs = inputs
        self._times = times
        return self._page | times

    def forget(self) -> None:
        self._inputs = None

    def _translator(self, avatars: tuple[Avatar, ...]) -> Translator:
        pack = self._context.card_style(self._live.rules.pack).pack
        return Translator(self.language or self._context.say.language, pack, tuple(avatar.name for avatar in avatars))

    def _read_inputs(self, revision: int, hold: Phrase | None, is_gathering: bool, join_path: str) -> _Inputs:
        live = self._live
        avatars = self._context.avatars_at(live.as_played)
        say = self._translator(avatars)
        sheet = live.announcement
        is_over = isinstance(sheet, Outcome)
        return _Inputs(
            revision=revision,
            say=say,
            avatars=avatars,
            settings=self._context.settings,
            hold=hold,
            sheet=sheet,
            ways_on=live.ways_on() if is_over else (),
            evening=evening_of(self._context, live) if is_over else None,
            hint=None if hold else live.hint(self._seat),
            news_count=self.news.count,
            alert=self.news.alert,
            wants_log=self.wants_log,
            is_scoring=bool(live.score),
            is_paused=bool(live.pause) and not is_gathering and not live.score and live.turn is not None,
            is_cut_open=live.cut_seconds_left is not None,
            is_mover_away=live.turn != self._seat and live.turn in live.absences,
            hides_cards=live.hides_cards or bool(join_path),
            join_path=join_path,
            can_take_back=not hold and live.can_take_back(self._seat),
        )

    def _read_times(self) -> Json:
        """Return what changes every second: every seat's clock, and the time that is left for a cut."""
        live = self._live
        clocks = [math.ceil(left) for left in live.clocks.left] if live.clocks else []
        is_own_turn = live.turn == self._seat
        cut_seconds = live.cut_seconds_left if is_own_turn else None
        return {
            "clocks": clocks,
            "clock": clocks[self._seat] if clocks and is_own_turn else None,
            "cut_seconds": None if cut_seconds is None else math.ceil(cut_seconds),
        }

    def _make(self, inputs: _Inputs) -> Json:
        live = self._live
        say = inputs.say
        avatars = self._with_roles(inputs.avatars, say)
        view: View = live.view_at_score(self._seat) if inputs.is_scoring else live.view(self._seat)
        is_automatic = live.gestures.is_automatic(view) or (bool(cuts(view)) and not inputs.is_cut_open)
        style = self._context.card_style(live.rules.pack)
        status, tone = self._status(view, inputs)
        shows_cards = not inputs.hides_cards
        last_score = self.news.last_score
        return {
            "revision": inputs.revision,
            "game": live.rules.name,
            "language": say.language,
            "pack": packs.file_name(style.pack, style.four_colour),
            "back": style.back,
            "table": inputs.settings.table,
            "reduced_motion": inputs.settings.reduced_motion,
            "seat": self._seat,
            "me": avatars[self._seat]._asdict(),
            "status": say(status),
            "tone": tone,
            **(messages.cards(view, self._layout, say, avatars) if shows_cards else messages.hidden_cards(self._seat)),
            **messages.moves(view, live.gestures, say, can_move=not inputs.hold and not is_automatic),
            "hint": messages.hint_steps(inputs.hint, live.gestures),
            "tools": self._tools(inputs),
            "can_take_back": inputs.can_take_back,
            "is_paused": inputs.is_paused,
            "is_deal_over": inputs.is_scoring,
            "hides_cards": inputs.hides_cards,
            "join_path": inputs.join_path,
            "news": self.news.latest(say, avatars) if shows_cards else [],
            "log": (self.news.log(say, avatars) if shows_cards else []) if inputs.wants_log else None,
            "sheet": self._sheet(inputs),
            "last_score": score_sheets.score_sheet(last_score, live.rules, say, avatars) if last_score else None,
        }

    def _with_roles(self, avatars: tuple[Avatar, ...], say: Translator) -> list[Avatar]:
        """Return the avatars with each bot's level in the phone's language."""
        return [
            avatar if player in PEOPLE else avatar._replace(role=say(f"player.{player}"))
            for avatar, player in zip(avatars, self._live.players, strict=True)
        ]

    def _status(self, view: View, inputs: _Inputs) -> tuple[Phrase, str]:
        """Return the words for the status bar, and their tone."""
        live = self._live
        if inputs.hold:
            return inputs.hold, ""
        if inputs.hint:
            return inputs.hint.words(live.gestures), "hint"
        prompt = messages.prompt(view, live.gestures)
        if cuts(view) and not inputs.is_cut_open:
            prompt = phrase("phone_seat.dealing")
        if inputs.alert:
            return phrase("phone_seat.two", first=inputs.alert, second=prompt) if view.legal else inputs.alert, "alert"
        if live.is_in_grace and live.turn == self._seat:
            return phrase("undo.grace", seat=view.facts()["turn"]), ""
        if inputs.is_mover_away:
            return phrase("phone_seat.away", seat=live.turn), ""
        if inputs.is_cut_open and not view.legal:
            return phrase("phone_seat.cutting", seat=live.turn), ""
        return prompt, ""

    def _tools(self, inputs: _Inputs) -> dict[str, bool]:
        """Return the tools that this game has, and whether each is of any use now."""
        live = self._live
        has_turn = not inputs.hold and live.turn == self._seat
        of_the_mode = {
            "hint": has_turn and not inputs.is_cut_open,
            "undo": not inputs.hold,
            "redo": has_turn and live.can_redo,
            "resign": live.has_begun and live.turn is not None and not inputs.is_scoring,
        }
        tools = {name: is_useful for name, is_useful in of_the_mode.items() if name in live.tools}
        if self._layout.has_tricks:
            tools["last_trick"] = not inputs.hides_cards
        return tools | {"log": not inputs.hides_cards, "pause": not inputs.hold}

    def _sheet(self, inputs: _Inputs) -> Json | None:
        rules = self._live.rules
        if isinstance(inputs.sheet, Scored):
            return score_sheets.score_sheet(inputs.sheet, rules, inputs.say, inputs.avatars)
        if inputs.sheet:
            result = score_sheets.result_sheet(inputs.sheet, self._seat, rules, inputs.say, inputs.avatars)
            return result | score_sheets.after_game(self._context, inputs.ways_on, inputs.evening, inputs.say)
        return None
