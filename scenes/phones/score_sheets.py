"""The sheets that a phone shows after a deal and after a game, already put into words."""

from collections.abc import Sequence

from game.core.events import Outcome, Scored
from game.core.phrases import Translator, phrase
from game.core.rules import AnyGame
from game.household.evenings import Evening
from game.live.mode import Offer
from game.modes.evening.tally import awards
from game.records.narration import verdict
from scenes.phones.protocol import Choice, GivenAward, Person, Sheet, Side, SumLine, TallyPlace
from scenes.sheets.tally_strip import tally_lines, winners_names
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext


def score_sheet(scored: Scored, game: AnyGame, say: Translator, avatars: Sequence[Avatar]) -> Sheet:
    """Return a deal's sum."""
    lines = [SumLine(say(line.label), line.figures, line.is_total) for line in scored.lines]
    return Sheet("score", say(scored.title), say(scored.verdict), _sides(game, say, avatars), lines)


def result_sheet(
    outcome: Outcome, seat: int | None, game: AnyGame, say: Translator, avatars: Sequence[Avatar]
) -> Sheet:
    """Return how a game ended, as that seat is told."""
    winners = outcome.winners
    return Sheet(
        "result",
        title=say(phrase("outcome.you", count=len(winners)) if seat in winners else verdict(winners)),
        verdict=say(outcome.how),
        sides=_sides(game, say, avatars),
        lines=[SumLine(say("tally.score"), outcome.score, True)] if any(outcome.score) else [],
        winners=[Person.of(avatars[winner]) for winner in winners],
        has_won=seat in winners,
        honours=[f"{say(f'honour.{name}')} {say(f'honour.{name}_about')}" for name in outcome.honours],
    )


def awards_sheet(context: AppContext, evening: Evening, say: Translator) -> Sheet:
    """Return the awards and the tally of an evening that has ended."""
    champions = [avatar for place, avatar, points in tally_lines(context, evening) if place == 1 and points]
    return Sheet(
        "result",
        title=say("evening.ended"),
        winners=list(map(Person.of, champions)),
        tally=tally(context, evening, say),
        awards=[
            GivenAward(winners_names(context, each), say(each.title), say(each.reason)) for each in awards(evening)
        ],
    )


def tally(context: AppContext, evening: Evening, say: Translator) -> list[TallyPlace]:
    return [
        TallyPlace(place, Person.of(avatar), say("phone_seat.points", count=points))
        for place, avatar, points in tally_lines(context, evening)
    ]


def choice(offer: Offer, say: Translator) -> Choice:
    about, question = (say(words) if words else "" for words in (offer.about, offer.question))
    return Choice(offer.name, say(offer.label), about, question)


def _sides(game: AnyGame, say: Translator, avatars: Sequence[Avatar]) -> list[Side]:
    return [Side(say("table.side", seats=side), avatars[side[0]].colour) for side in game.sides(len(avatars))]
