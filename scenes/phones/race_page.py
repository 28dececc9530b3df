"""A race as a phone shows it, already put into words."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.core.events import Outcome
from game.core.phrases import Phrase, Translator, phrase
from game.core.racing import SERIES_WINS
from game.core.rules import Gestures, View
from game.live.connection import Connection
from game.modes.scramble.series import champions, next_race, piles_left, wins_after
from scenes.cards.phone_panels import Fact, Pile, ZoneItem, pile_name
from scenes.phones.protocol import Beaten, Race, Sheet, SumLine
from scenes.ui.avatars import Avatar


def count(live: Connection) -> int:
    """Return the number that the count before a race has reached, or 0 if there is none just now."""
    race = live.race
    return math.ceil(race.count) if race and not race.is_held and live.turn is not None else 0


def panel(
    live: Connection, seat: int | None, beaten: tuple[int, Phrase] | None, say: Translator, avatars: Sequence[Avatar]
) -> Race | None:
    """Return a seat's part in a race. `beaten` is the last news that it came second to a pile, with its number."""
    if not (live.race and (rules := live.setup.race_rules)):
        return None
    is_resting = seat is not None and live.turn is not None and bool(live.race.rests[seat])
    shown = None
    if beaten:
        number, (_, details) = beaten
        rival = avatars[details["rival"]]
        shown = Beaten(number, pile_name(details["route"].target), say("scramble.first", name=rival.name), rival.colour)
    return Race(count(live), rules.rest_ms if is_resting else 0, shown)


def prompt(view: View, gestures: Gestures) -> Phrase:
    """Return what a seat is to do while the race runs."""
    routes = [route for move in view.legal if (route := gestures.route(view, move))]
    if any(map(gestures.is_play, routes)):
        return phrase("phone_seat.race_play")
    is_resting = view.facts()["rests"][view.seat]
    return phrase("scramble.rest" if is_resting else "phone_seat.race_discard" if routes else "phone_page.racing")


def with_series(
    zones: dict[str, Sequence[ZoneItem]], wins: Sequence[int], seat: int | None, say: Translator
) -> dict[str, Sequence[ZoneItem]]:
    """Return the zones with each seat's races won. Nothing opens a close-up, which would cover the race."""

    def marked(item: ZoneItem) -> ZoneItem:
        if not isinstance(item, Pile):
            return item
        if not item.owner:
            return replace(item, opens=None)
        won = wins[item.owner.seat]
        name = f"{item.name}, {say('scramble.wins', count=won)}"
        return replace(item, opens=None, name=name, owner=replace(item.owner, badge=_pips(won)))

    facts = [] if seat is None else [Fact(say("phone_seat.series", count=wins[seat], total=SERIES_WINS))]
    return {name: list(map(marked, items)) for name, items in zones.items()} | {"facts": facts}


def with_standings(sheet: Sheet, live: Connection, outcome: Outcome, say: Translator) -> Sheet:
    """Return a race's result with the series, and the piles that the next race will have."""
    setup, view = live.setup, live.view(None)
    following = next_race(setup, outcome, view).race
    assert setup.race and following
    wins = wins_after(setup.race, outcome)
    lines = [
        SumLine(say("phone_seat.cards_left"), piles_left(setup, view), False),
        SumLine(say("scramble.series"), wins, True),
        SumLine(say("scramble.next_pile"), following.piles, False),
    ]
    key, seats = ("wins_series", champions(wins)) if champions(wins) else ("wins_race", outcome.winners)
    return replace(
        sheet, title=say(f"scramble.{key}", seats=seats, count=len(seats)) if seats else sheet.title, lines=lines
    )


def _pips(wins: int) -> str:
    return "●" * wins + "○" * (SERIES_WINS - wins)
