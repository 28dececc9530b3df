"""For the review: plays each card out to the end of the deal, on sampled deals, and says why one is better."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np

from game.ai.appraisal import CHANCE, WORTH, Trials
from game.core.cards import Card
from game.core.deadline import Deadline
from game.core.phrases import Phrase, phrase
from game.core.rules import Moves
from game.malilla.bots.advice import reasons
from game.malilla.bots.batch import BEATERS
from game.malilla.bots.inference import Knowledge
from game.malilla.bots.match_score import MARGINS, chances_of_winning, margin_values
from game.malilla.bots.network import load_networks, policy_cards
from game.malilla.bots.replay import sample_deals
from game.malilla.bots.solver import SOLVED_FROM, best_margins
from game.malilla.tricks import POINTS, winning
from game.malilla.view import View

_DEALS = 250
_NOTABLE = 20
"""The least difference, in percent, in how often the trick is taken that is worth a mention."""


class Appraiser:
    """Compares cards with the policy playing on, and the ending solved. See `game.ai.appraisal.Appraiser`."""

    min_gap = 1.0

    def __init__(self, view: View) -> None:
        self._known = Knowledge(view)

    def contenders(self, played: Moves, rng: Random) -> list[Moves]:
        lines = [played]
        for card in sorted(self._known.sensible_cards()):
            if not any(self.are_the_same((card,), line) for line in lines):
                lines.append((card,))
        return lines[1:]

    def are_the_same(self, line: Moves, other: Moves) -> bool:
        return line == other or self._known.are_alike(line[0], other[0])

    def trials(self, lines: Sequence[Moves], rng: Random, work: float) -> Trials:
        known = self._known
        networks = load_networks()
        array_rng = np.random.default_rng(rng.getrandbits(64))
        count = math.ceil(_DEALS * work)
        sample = sample_deals(known, count, array_rng, Deadline())
        batch = sample.batch.after_each([known.number[card] for (card,) in lines])
        # An ending is solved from here, so there the policy finishes the trick on a copy.
        trick = batch if batch.played <= SOLVED_FROM else batch.take(np.arange(len(batch)))
        while trick.place:
            trick.play(policy_cards(networks, trick))
        takes_the_trick = trick.turn % 2 == known.seat % 2
        while batch.played < SOLVED_FROM:
            batch.play(policy_cards(networks, batch))
        margins = known.game.sign * best_margins(batch, Deadline())
        figures = {
            WORTH: np.interp(margins, MARGINS, margin_values(known.view)),
            CHANCE: np.interp(margins, MARGINS, chances_of_winning(known.view)),
            "points": margins,
            "trick": takes_the_trick.astype(float),
        }
        # A heavy deal counts as many, or the standard error would take an exact answer for a small sample.
        shares = sample.weights / sample.weights.sum()
        copies = np.ceil(shares * (count if sample.is_from_every_deal else 1)).astype(int)
        rows = {name: figure.reshape(len(lines), -1).repeat(copies, axis=1) for name, figure in figures.items()}
        return Trials(rows, (sample.weights / copies).repeat(copies))

    def why(self, better: Moves, played: Moves, trials: Trials) -> tuple[Phrase, ...]:
        takes, took = (round(100 * share) for share in trials.means("trick"))
        points = round(trials.gap(0, 1, "points").size)
        gain = phrase("malilla_review.points", count=points) if points > 0 else phrase("malilla_review.score")
        return *islice(_differences(self._known, better[0], played[0], takes, took), 1), gain


def _differences(known: Knowledge, better: Card, played: Card, takes: int, took: int) -> Iterator[Phrase]:
    """Yield what is true of the better card and not of the one played, most important first.

    With these cards the side takes the trick in `takes` and `took` of a hundred deals.
    """
    more_points = POINTS[better] - POINTS[played]
    if more_points < 0 and _loses_the_trick(known, played):
        yield phrase("malilla_review.gives_points", card=played)
    elif more_points < 0 and took < 50:
        yield phrase("malilla_review.risks_points", card=played, often=min(99, 100 - took))
    shared = {reason.key for reason in reasons(known, played)}
    yield from (reason for reason in islice(reasons(known, better), 1) if reason.key not in shared)
    if takes - took > _NOTABLE:
        yield phrase("malilla_review.takes_oftener", often=takes, seldom=took)
    if more_points > 0 and takes > 50:
        yield phrase("malilla_review.banks_points", count=POINTS[better], often=takes)
    if known.is_master(played) and not known.is_master(better):
        yield phrase("malilla_review.keeps_master", card=played)
    elif played[1] == known.view.trump != better[1]:
        yield phrase("malilla_review.keeps_trump")
    elif better[1] != played[1] and not known.view.trick:
        yield phrase("malilla_review.other_suit", suit=better[1], card=played)
    yield phrase("malilla_review.keeps_card", card=played)


def _loses_the_trick(known: Knowledge, card: Card) -> bool:
    """Return whether the opponents take the trick after this card, however the unseen cards lie."""
    view = known.view
    leader, best = winning((*view.trick, (known.seat, card)), view.trump)
    partner_may_win = len(view.trick) < 2 and known.may_hold(2, int(BEATERS[known.number[best]]))
    return (leader - known.seat) % 2 == 1 and not partner_may_win
