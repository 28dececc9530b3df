"""One phone's whole page. It is made again only when something on it has changed."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.core.events import Outcome, Scored
from game.core.phrases import Phrase, Translator, phrase
from game.core.rules import View, cuts
from game.household.evenings import Evening
from game.live.connection import Connection
from game.live.hints import Hint
from game.live.mode import Offer
from game.modes.arcade.view import run_of, table_title
from game.records.settings import Settings
from game.records.setup import PEOPLE
from scenes.cards.phone_panels import Fact, Gauge, ZoneItem
from scenes.games.registry import LAYOUTS
from scenes.phones import messages, packs, race_page, rule_sheets, score_sheets
from scenes.phones.news import News
from scenes.phones.protocol import Bank, Hand, Person, PhoneView, Sheet, Tone
from scenes.phones.run_page import RunPage
from scenes.sheets.tally_strip import evening_of
from scenes.ui.avatars import Avatar, role_name
from scenes.ui.context import AppContext


class LobbyFacts(NamedTuple):
    """Holds what a page shows of the evening around its game."""

    join_path: str = ""
    """While this leads back to the join page, the guest may still stand up, and so is sent no card."""
    onlooker: tuple[Avatar, Phrase] | None = None
    """For a phone with no seat, this is whose it is and why it has none."""
    leave: Offer | None = None
    stand_in: Offer | None = None
    offers: Sequence[Offer] = ()
    """These go under the result, after the game's own ways on."""
    note: Phrase | None = None
    last_evening: Evening | None = None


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
    paused_by: int | None
    is_cut_open: bool
    is_mover_away: bool
    hides_cards: bool
    can_take_back: bool
    lobby: LobbyFacts
    is_table_over: bool
    """Whether a run's table has ended, and the screen has shown its last card."""
    bank: int
    """The run's seconds while the seat is to play, since what a card would score can depend on them."""
    countdown: int
    """How far a race's count of three has got."""
    is_held: bool
    """Whether a race has yet to start, or to go on."""


class SeatPage:
    """Makes the pages of one seat in one game, in the phone's own language."""

    def __init__(self, context: AppContext, live: Connection, seat: int | None, previous: "SeatPage | None") -> None:
        self._context = context
        self._live = live
        self._seat = seat
        self._layout = LAYOUTS[live.rules.name](live.setup)
        self._run = run_of(live)
        self.news: News = News(live, seat, previous.news.count if previous else 0)
        self.language: str = previous.language if previous else ""
        """While this is empty, the page is in the table's language."""
        self.wants_log = False
        self._inputs: _Inputs | None = None
        self._page: PhoneView | None = None

    def translator(self) -> Translator:
        """Return the translator for this phone. Players have the names that the shared screen gives them."""
        return _numbering(self._translator(self._context.avatars(self._live.as_played.seats)))

    def changed_page(
        self, revision: int, hold: Phrase | None, is_gathering: bool, lobby: LobbyFacts
    ) -> PhoneView | None:
        """Return the whole page if it has changed since the last call. `hold` says why nobody can move."""
        self.news.update()
        inputs = self._read_inputs(revision, hold, is_gathering, lobby)
        before = self._page if inputs == self._inputs else None
        self._inputs = inputs
        self._page = self._with_times(before or self._make(inputs))
        return None if self._page == before else self._page

    def forget(self) -> None:
        self._inputs = None

    def _translator(self, avatars: tuple[Avatar, ...]) -> Translator:
        pack = self._context.card_style(self._live.rules.pack).pack
        return Translator(self.language or self._context.say.language, pack, tuple(avatar.name for avatar in avatars))

    def _read_inputs(self, revision: int, hold: Phrase | None, is_gathering: bool, lobby: LobbyFacts) -> _Inputs:
        live = self._live
        avatars = self._context.avatars_at(live.as_played)
        say = self._translator(avatars)
        sheet = None if self._run else live.announcement
        is_over = isinstance(sheet, Outcome)
        is_table_over = bool(self._run) and live.turn is None and live.is_settled and not is_gathering
        return _Inputs(
            revision=revision,
            say=say,
            avatars=avatars,
            settings=self._context.settings,
            hold=hold,
            sheet=sheet,
            ways_on=live.ways_on() if is_over or is_table_over else (),
            evening=evening_of(self._context, live) if is_over else None,
            hint=None if hold else live.hint(self._seat),
            news_count=self.news.count,
            alert=self.news.alert,
            wants_log=self.wants_log,
            is_scoring=bool(live.score),
            is_paused=bool(live.pause) and not is_gathering and not live.score and live.turn is not None,
            paused_by=live.paused_by,
            is_cut_open=live.cut_seconds_left is not None,
            is_mover_away=live.turn != self._seat and live.turn in live.absences,
            hides_cards=live.hides_cards or bool(lobby.join_path),
            lobby=lobby,
            can_take_back=not hold and self._seat is not None and live.can_take_back(self._seat),
            is_table_over=is_table_over,
            bank=math.ceil(self._run.seconds) if self._run and live.turn == self._seat else 0,
            countdown=race_page.count(live),
            is_held=bool((race := live.race) and (race.count or race.is_held)),
        )

    def _with_times(self, page: PhoneView) -> PhoneView:
        """Add what changes every second: every seat's clock, and the time that is left for a cut."""
        live = self._live
        clocks = [math.ceil(left) for left in live.clocks.left] if live.clocks else []
        mover = self._seat if live.turn == self._seat else None
        cut_seconds = None if mover is None else live.cut_seconds_left
        return replace(
            page,
            clocks=clocks,
            clock=clocks[mover] if clocks and mover is not None else None,
            cut_seconds=None if cut_seconds is None else math.ceil(cut_seconds),
        )

    def _make(self, inputs: _Inputs) -> PhoneView:
        live = self._live
        say = inputs.say
        lobby = inputs.lobby
        gestures = live.gestures
        avatars = self._with_roles(inputs.avatars, say)
        view: View = live.view_at_score(self._seat) if inputs.is_scoring else live.view(self._seat)
        is_automatic = gestures.is_automatic(view) or (bool(cuts(view)) and not inputs.is_cut_open)
        legal = () if inputs.hold or inputs.is_held or is_automatic else view.legal
        style = self._context.card_style(live.rules.pack)
        status, tone = self._status(view, inputs)
        shows_cards = not inputs.hides_cards
        last_score = None if self._run else self.news.last_score
        run = RunPage(self._context, live, self._run, self._seat, say) if self._run else None
        leave = run.give_up() if run else score_sheets.choice(lobby.leave, say) if lobby.leave else None
        return PhoneView(
            revision=inputs.revision,
            game=live.rules.name,
            rules=rule_sheets.file_name(live.setup.title, say.language),
            language=say.language,
            pack=packs.file_name(style.pack, style.four_colour),
            back=style.back,
            table=inputs.settings.table,
            reduced_motion=inputs.settings.reduced_motion,
            seat=self._seat,
            me=Person.of(lobby.onlooker[0] if lobby.onlooker else avatars[self._seat or 0]),
            status=_numbering(say)(status) if tone == "hint" else say(status),
            tone=tone,
            zones=self._zones(view, say, avatars) if shows_cards else {},
            hand=messages.hand(view, gestures, say) if shows_cards else Hand(),
            last_trick=messages.last_trick(view, self._layout, say, avatars) if shows_cards else [],
            has_turn=bool(legal),
            picks=messages.picks(view, gestures, _numbering(say), self._run, bool(live.race)) if legal else {},
            pass_label=say("table.pass") if gestures.pass_move in legal else "",
            cuts=len(cuts(view)) if legal else 0,
            hint=messages.hint_steps(inputs.hint, gestures),
            tools=self._tools(inputs),
            can_take_back=inputs.can_take_back,
            is_paused=inputs.is_paused and self._seat is not None,
            is_deal_over=inputs.is_scoring,
            hides_cards=inputs.hides_cards,
            join_path=lobby.join_path,
            news=self.news.latest(say, avatars) if shows_cards else [],
            log=(self.news.log(say, avatars) if shows_cards else []) if inputs.wants_log else None,
            sheet=run.sheet(inputs.ways_on, lobby.note) if run and inputs.is_table_over else self._sheet(inputs),
            last_score=score_sheets.score_sheet(last_score, live.rules, say, avatars) if last_score else None,
            last_awards=score_sheets.awards_sheet(self._context, lobby.last_evening, say)
            if lobby.last_evening
            else None,
            leave=leave,
            stand_in=score_sheets.choice(lobby.stand_in, say) if lobby.stand_in and not inputs.hold else None,
            run=run.panel(shows_cards) if run else None,
            race=race_page.panel(live, self._seat, self.news.beaten, say, avatars),
            banks=self._banks(inputs, avatars),
        )

    def _banks(self, inputs: _Inputs, avatars: Sequence[Avatar]) -> list[Bank]:
        """Return every seat's clock from this seat's on, if running out of time loses the game."""
        live = self._live
        if not (live.clocks and live.clocks.control.is_sudden):
            return []
        seats = [((self._seat or 0) + i) % len(avatars) for i in range(len(avatars))]
        mover = None if inputs.hold else live.turn
        return [
            Bank(each, avatars[each].name, avatars[each].colour, each == mover, each == live.fallen_flag)
            for each in seats
        ]

    def _zones(self, view: View, say: Translator, avatars: Sequence[Avatar]) -> dict[str, Sequence[ZoneItem]]:
        """Return the game's zones. In a run, its own score gives way to the teammates' hands."""
        live = self._live
        zones = dict(self._layout.phone_zones(view, say, avatars))
        if race := live.setup.race:
            return race_page.with_series(zones, race.wins, self._seat, say)
        if not self._run:
            return zones
        zones = {name: items for name, items in zones.items() if not any(isinstance(each, Gauge) for each in items)}
        zones["facts"] = [Fact(say(table_title(self._run.table_place)))]
        mates = [seat for seat in live.shared_hands if seat != self._seat]
        hands = [messages.open_hand(live.view(seat), live.gestures, say, avatars[seat]) for seat in mates]
        return zones | {"team": hands} if hands else zones

    def _with_roles(self, avatars: tuple[Avatar, ...], say: Translator) -> list[Avatar]:
        """Return the avatars with each bot's level in the phone's language."""
        return [
            avatar if seat.player in PEOPLE else avatar._replace(role=role_name(say, seat))
            for avatar, seat in zip(avatars, self._live.as_played.seats, strict=True)
        ]

    def _status(self, view: View, inputs: _Inputs) -> tuple[Phrase, Tone]:
        """Return the words for the status bar, and their tone."""
        live = self._live
        if inputs.is_paused and inputs.paused_by is not None:
            return phrase("phone_seat.paused_by", seat=inputs.paused_by), ""
        if inputs.hold and inputs.lobby.join_path:
            return phrase("phone_seat.two", first=phrase("phone_seat.you_are", seat=self._seat), second=inputs.hold), ""
        if inputs.hold:
            return inputs.hold, ""
        if live.race and self._seat is not None:
            return phrase("phone_seat.ready") if inputs.is_held else race_page.prompt(view, live.gestures), ""
        if inputs.lobby.onlooker:
            turn = phrase("phone_page.racing") if live.race else messages.prompt(view, live.gestures)
            return phrase("phone_seat.two", first=inputs.lobby.onlooker[1], second=turn), ""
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
        tools = dict.fromkeys(["last_trick", "log"] if self._layout.has_tricks else ["log"], not inputs.hides_cards)
        if self._seat is None:
            return tools
        has_turn = not inputs.hold and live.turn == self._seat
        of_the_mode = {
            "hint": has_turn and not inputs.is_cut_open,
            "undo": not inputs.hold and live.can_undo(self._seat),
            "redo": has_turn and live.can_redo,
            "resign": live.has_begun and live.turn is not None and not inputs.is_scoring,
        }
        # Among people undo stays within a turn, and a turn in a trick is one card.
        lacks = {"undo", "redo"} if self._layout.has_tricks and len(live.setup.people) > 1 else set()
        tools |= {name: is_useful for name, is_useful in of_the_mode.items() if name in live.tools - lacks}
        return tools | {"pause": not inputs.hold}

    def _sheet(self, inputs: _Inputs) -> Sheet | None:
        rules = self._live.rules
        say, evening, note = inputs.say, inputs.evening, inputs.lobby.note
        if inputs.sheet is None:
            return None
        if isinstance(inputs.sheet, Scored):
            return score_sheets.score_sheet(inputs.sheet, rules, say, inputs.avatars)
        if evening and evening is self._context.household.evenings.ended:
            sheet = score_sheets.awards_sheet(self._context, evening, say)
        else:
            sheet = score_sheets.result_sheet(inputs.sheet, self._seat, rules, say, inputs.avatars)
            if self._live.race:
                sheet = race_page.with_standings(sheet, self._live, inputs.sheet, say)
            sheet.tally = score_sheets.tally(self._context, evening, say) if evening else []
        sheet.offers = [score_sheets.choice(offer, say) for offer in (*inputs.ways_on, *inputs.lobby.offers)]
        sheet.note = say(note) if note else ""
        return sheet


def _numbering(say: Translator) -> Translator:
    return messages.NumberingTranslator(say.language, say.pack, say.names)
