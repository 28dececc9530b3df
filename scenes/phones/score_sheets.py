"""The sheets that a phone shows after a deal and after a game, already put into words."""

from collections.abc import Sequence

from game.core.events import Outcome, Scored
from game.core.phrases import Translator
from game.core.rules import AnyGame
from scenes.cards.phone_panels import Json
from scenes.ui.avatars import Avatar
from scenes.ui.context import AfterGame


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
    title = "outcome.you" if seat in winners else "outcome.winners" if winners else "outcome.draw"
    total = {"label": say("tally.score"), "figures": outcome.score, "is_total": True}
    return {
        "title": say(title, seats=winners, count=len(winners)),
        "winners": [avatars[winner]._asdict() for winner in winners],
        "has_won": seat in winners,
        "sides": _sides(game, say, avatars),
        "lines": [total] if any(outcome.score) else [],
        "verdict": say(outcome.how),
        "honours": [f"{say(f'honour.{name}')} {say(f'honour.{name}_about')}" for name in outcome.honours],
    }


def after_game(after: AfterGame, say: Translator) -> Json:
    """Return the ways to go on, the evening's tally and its awards, which go under the result."""
    return (_closing_heading(after, say) if after.awards else {}) | {
        "offers": [{"name": offer.name, "label": say(offer.label)} for offer in after.offers],
        "tally": [
            {"place": place, "avatar": avatar._asdict(), "points": say("phone_seat.points", count=points)}
            for place, avatar, points in after.tally
        ],
        "awards": [
            {"winners": winners, "title": say(title), "reason": say(reason)} for winners, title, reason in after.awards
        ],
    }


def _closing_heading(after: AfterGame, say: Translator) -> Json:
    """Return what takes the place of the last game's result once the evening has ended."""
    return {
        "title": say("evening.ended"),
        "winners": [avatar._asdict() for place, avatar, points in after.tally if place == 1 and points],
        "has_won": False,
        "lines": [],
        "verdict": "",
        "honours": [],
    }


def _sides(game: AnyGame, say: Translator, avatars: Sequence[Avatar]) -> list[Json]:
    return [
        {"name": say("table.side", seats=side), "colour": avatars[side[0]].colour} for side in game.sides(len(avatars))
    ]
