"""For the review: plays each card out to the end of the deal, on deals that fit what its player could see."""

import math
from collections.abc import Sequence
from itertools import islice
from random import Random

import numpy as np

from game.ai.appraisal import CHANCE, WORTH, Trials
from game.core.phrases import Phrase, phrase
from game.core.rules import Line
from game.malilla.bots.appraisal_reasons import contrasts
from game.malilla.bots.inference import weigh
from game.malilla.bots.knowledge import Knowledge
from game.malilla.bots.network import learned
from game.malilla.bots.policy import favourites
from game.malilla.bots.stakes import MARGINS, chances_of_winning, stakes
from game.malilla.bots.tables import PLAYS
from game.malilla.view import View

_DEALS = 2000


class Appraiser:
    min_gap = 1.0

    def __init__(self, view: View) -> None:
        self._view, self._known = view, Knowledge(view)

    def contenders(self, played: Line, rng: Random) -> list[Line]:
        lines = [played]
        for card in sorted(self._known.sensible()):
            if not any(self.are_the_same((card,), line) for line in lines):
                lines.append((card,))
        return lines[1:]

    def are_the_same(self, line: Line, other: Line) -> bool:
        return line == other or self._known.are_alike(line[0], other[0])

    def trials(self, lines: Sequence[Line], rng: Random, work: float) -> Trials:
        known, policy, array_rng = self._known, learned().policy, np.random.default_rng(rng.getrandbits(64))
        guesses = known.deals.draw(rng.randrange(known.deals.count), math.ceil(_DEALS * work))
        tables, weights = weigh(policy, known, guesses, array_rng, lambda: None)
        tables = tables.pick(np.tile(np.arange(len(tables)), len(lines)))
        tables.play(np.repeat([known.number[card] for (card,) in lines], len(weights)))
        while tables.place:
            tables.play(favourites(policy, tables))
        takes_the_trick = tables.turn % 2 == known.seat % 2
        while tables.played < PLAYS:
            tables.play(favourites(policy, tables))
        margins = tables.ahead / (-2 if known.seat % 2 else 2)
        figures = {
            WORTH: np.interp(margins, MARGINS, stakes(self._view)),
            CHANCE: np.interp(margins, MARGINS, chances_of_winning(self._view)),
            "points": margins,
            "trick": takes_the_trick.astype(float),
        }
        return Trials({name: figure.reshape(len(lines), -1) for name, figure in figures.items()}, weights)

    def why(self, better: Line, played: Line, trials: Trials) -> tuple[Phrase, ...]:
        takes, took = (round(100 * share) for share in trials.means("trick"))
        points = round(trials.gap(0, 1, "points").size)
        gain = phrase("malilla_review.points", count=points) if points > 0 else phrase("malilla_review.score")
        return *islice(contrasts(self._known, better[0], played[0], takes, took), 1), gain
