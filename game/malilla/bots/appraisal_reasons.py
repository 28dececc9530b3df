"""For the review: what is true of a better card, and not of the one that was played."""

from collections.abc import Iterator

from game.core.cards import Card
from game.core.phrases import Phrase, phrase
from game.malilla.bots.knowledge import Knowledge
from game.malilla.bots.reasons import reason
from game.malilla.tricks import POINTS, beats, winning

_TELLING = 20
"""A difference in how often the trick is taken that is worth a mention."""


def contrasts(known: Knowledge, better: Card, played: Card, takes: int, took: int) -> Iterator[Phrase]:
    """The weightiest first. With these cards the side takes the trick in `takes` and `took` of a hundred deals."""
    trump, more_points = known.view.trump, POINTS[better] - POINTS[played]
    if more_points < 0 and took < 50:
        key = "malilla_review.risks_points" if took else "malilla_review.gives_points"
        yield phrase(key, card=played, often=100 - took)
    said = reason(known, better)
    if said.key != reason(known, played).key and not _fits_too(known, said, better, played):
        yield said
    if takes - took > _TELLING:
        yield phrase("malilla_review.takes_oftener", often=takes, seldom=took)
    if more_points > 0 and takes > 50:
        yield phrase("malilla_review.banks_points", count=POINTS[better], often=takes)
    if known.is_master(played) and not known.is_master(better):
        yield phrase("malilla_review.keeps_master", card=played)
    elif played[1] == trump != better[1]:
        yield phrase("malilla_review.keeps_trump")
    elif more_points < 0:
        yield phrase("malilla_review.keeps_card", card=played)


def _fits_too(known: Knowledge, said: Phrase, better: Card, played: Card) -> bool:
    """Whether a hint's reason for the better card would do for the other as well."""
    view = known.view
    goes_ahead = not view.trick or beats(played, winning(view.trick, view.trump)[1], view.trump)
    match said.key.removeprefix("malilla_advice."):
        case "unbeatable":
            return goes_ahead and known.is_safe_from_rivals(played)
        case "master":
            return goes_ahead and known.is_master(played)
        case "covers_partner" | "beats":
            return goes_ahead
        case "partner_has_it":
            return not goes_ahead
        case "draws_trumps" | "partner_may_trump":
            return played[1] == better[1]
        case "risks_nothing" | "gives_least":
            return POINTS[played] <= POINTS[better]
        case "feeds" | "backs_partner":
            return POINTS[played] >= POINTS[better]
        case "judgement":
            return True
    return False
