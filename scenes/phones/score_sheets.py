"""The sheets that a phone shows after a deal and after a game, already put into words."""

from collections.abc import Sequence

from game.core.events import Outcome, Scored
from game.core.phrases import Translator, phrase
from game.core.rules import AnyGame
from game.household.evenings import Evening
from game.live.mode import Offer
from game.modes.evening.tally import awards
from game.records.narration import verdict
from scenes.cards.phone_panels import Json
from scenes.sheets.tally_strip import TallyLine, tally_lines, winners_names
from scenes.ui.avatars import Avatar
from scenes.ui.context import AppContext


def score_sheet(scored: Scored, game: AnyGame, say: Translator, avatars: Sequence[Avatar]) -> Json:
    """Return a deal's sum."""
    return {
        "title": say(scored.title),
        "sides": _sides(game, say, avatars),
        "lines": [
            {"label": say(line.label), "figures": line.figures, "is_total": line.is_total} for line in scored.lines
        ],
        "verdict": say(scored.verdict),
    }


def result_sheet(outcome: Outcome, seat: int, game: AnyGame, say: Translator, avatars: Sequence[Avatar]) -> Json:
    """Return how a game ended, as that seat is told."""
    winners = outcome.winners
    title = phrase("outcome.you", count=len(winners)) if seat in winners else verdict(winners)
    total = {"label": say("tally.score"), "figures": outcome.score, "is_total": True}
    return {
        "title": say(title),
        "winners": [avatars[winner]._asdict() for winner in winners],
        "has_won": seat in winners,
        "sides": _sides(game, say, avatars),
        "lines": [total] if any(outcome.score) else [],
        "verdict": say(outcome.how),
        "honours": [f"{say(f'honour.{name}')} {say(f'honour.{name}_about')}" for name in outcome.honours],
    }


def after_game(context: AppContext, ways_on: Sequence[Offer], evening: Evening | None, say: Translator) -> Json:
    """Return the ways to go on, the evening's tally and once it has ended its awards, which go under the result."""
    tally = tally_lines(context, evening) if evening else []
    given = awards(evening) if evening and evening is context.household.evenings.ended else []
    return (_closing_heading(tally, say) if given else {}) | {
        "offers": [{"name": way.name, "label": say(way.label)} for way in ways_on],
        "tally": [
            {"place": place, "avatar": avatar._asdict(), "points": say("phone_seat.points", count=points)}
            for place, avatar, points in tally
        ],
        "awards": [
            {"winners": winners_names(context, award), "title": say(award.title), "reason": say(award.reason)}
            for award in given
        ],
    }


def _closing_heading(tally: Sequence[TallyLine], say: Translator) -> Json:
    """Return what takes the place of the last game's result once the evening has ended."""
    return {
        "title": say("evening.ended"),
        "winners": [avatar._asdict() for place, avatar, points in tally if place == 1 and points],
        "has_won": False,
        "lines": [],
        "verdict": "",
        "honours": [],
    }


def _sides(game: AnyGame, say: Translator, avatars: Sequence[Avatar]) -> list[Json]:
    return [
        {"name": say("table.side", seats=side), "colour": avatars[side[0]].colour} for side in game.sides(len(avatars))
    ]
