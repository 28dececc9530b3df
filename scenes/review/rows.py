"""The list of the costliest moves. A row shows the move that was made, until its answer is known."""

from pygame import FRect, Vector2

from game.core.cards import Card
from game.review.report import Finding
from scenes.cards.card_pictures import draw_card
from scenes.cards.faces import ASPECT
from scenes.cards.poses import Pose, compact
from scenes.engine.canvas import Canvas
from scenes.engine.theme import FADED, GAP, INK, LEAF, NOTE, PARCHMENT, SMALL, TERRACOTTA
from scenes.review.chart import BADGE, draw_badge
from scenes.review.state import ReviewState, percent, routes, why_in_words

HEIGHT = 54
BUTTON = 140
_WHEN = 160
_CARDS = 170
_CARD = 44
_MOST_CARDS = 6


def draw_rows(canvas: Canvas, review: ReviewState, first: FRect, focus: int | None) -> None:
    costliest = review.report.costliest
    most = max((len(_cards(review, finding)) for finding in costliest), default=0)
    for i, finding in enumerate(costliest):
        row = first.move(0, i * HEIGHT)
        canvas.box(row.inflate(0, -4), PARCHMENT + ("" if i == focus else "70"))
        _draw_row(canvas, review, row, i + 1, finding, min(_CARDS, most * (_CARD * ASPECT + 2)))


def _cards(review: ReviewState, finding: Finding) -> list[Card]:
    decision, appraisal = finding
    line = appraisal.better if decision.at in review.answered else decision.line
    return [route.card for route in routes(review.gestures, decision.view, line)][-_MOST_CARDS:]


def _draw_row(canvas: Canvas, review: ReviewState, row: FRect, number: int, finding: Finding, for_cards: float) -> None:
    decision, appraisal = finding
    is_answered = decision.at in review.answered
    badge = Vector2(row.x + GAP + BADGE / 2, row.centery)
    draw_badge(canvas, badge, number, review.answered.get(decision.at, False), False)

    left = row.x + BADGE + 2 * GAP
    upper = row.centery - 10
    lower = row.centery + 10
    canvas.text(review.when(finding), (left, upper), SMALL, INK, "midleft", _WHEN - GAP)
    cost = review.say("review.cost", share=percent(appraisal.cost))
    canvas.text(cost, (left, lower), SMALL, TERRACOTTA, "midleft", _WHEN - GAP)

    left += _WHEN
    cards = _cards(review, finding)
    width = _CARD * ASPECT
    step = min(width + 2, (for_cards - width) / max(1, len(cards) - 1))
    for i, card in enumerate(cards):
        pose = Pose(left + width / 2 + i * step, row.centery, _CARD)
        pose = compact(pose) if review.card_style.pack == "french" else pose
        draw_card(canvas, card, pose, review.card_style, LEAF if is_answered else "")

    left += for_cards + 1.5 * GAP
    widest = row.right - BUTTON - 2 * GAP - left
    if is_answered:
        first = review.as_advised(finding)
        second = why_in_words(review.say, finding, most=1)
    else:
        chance = percent(appraisal.chance)
        possible = chance + percent(appraisal.cost)
        first = review.as_played(finding)
        second = review.say("review.fall", chance=chance, possible=min(100, possible))
    canvas.text(first, (left, upper), SMALL, LEAF if is_answered else INK, "midleft", widest)
    canvas.text(second, (left, lower), NOTE, FADED, "midleft", widest)
