"""Whichever two cards the review compares, what it says of them is checked against the cards, with all hands open."""

from random import Random

import pytest

from game.core.phrases import LANGUAGES, Translator
from game.malilla import rules
from game.malilla.bots.review import Appraiser
from game.malilla.tricks import POINTS, STRENGTH, winning
from tests.game.claims import keys_under, made_up_trials, percentages
from tests.game.malilla.test_reasons import claims as reason_claims
from tests.game.malilla.test_reasons import states

NOT_REASONS = {f"malilla_review.{name}" for name in ("chart", "deal", "when", "task")}


def takers(state, card):
    """Return the sides that could take the trick after that card, on any legal play."""
    view = state.view(state.turn)
    if len(view.trick) == 3:
        return {winning((*view.trick, (view.seat, card)), view.trump)[0] % 2}
    state, _ = rules.apply(state, card)
    return set().union(*(takers(state, other) for other in state.view(state.turn).legal))


def claims(state, better, played, trials, details):
    """Return a test for each reason, which says whether it is true of the two cards, with those details."""
    view = state.view(state.turn)
    out = [card for seat, hand in enumerate(state.hands) if seat != view.seat for card in hand]
    takes, took = percentages(trials, "trick")
    gain = round(trials.figures["points"][0].mean() - trials.figures["points"][1].mean())
    is_named = details.get("card") == played
    is_dearer = POINTS[played] > POINTS[better]
    return {
        "points": lambda: details["count"] == gain > 0,
        "score": lambda: gain <= 0,
        "gives_points": lambda: is_named and is_dearer and takers(state, played) == {1 - view.seat % 2},
        "risks_points": lambda: is_named and is_dearer and details["often"] == min(99, 100 - took),
        "takes_oftener": lambda: details == {"often": takes, "seldom": took} and takes > took,
        "banks_points": lambda: details == {"count": POINTS[better], "often": takes} and not is_dearer,
        "keeps_master": lambda: is_named and all(STRENGTH[c] < STRENGTH[played] for c in out if c[1] == played[1]),
        "keeps_trump": lambda: played[1] == view.trump != better[1],
        "other_suit": lambda: is_named and not view.trick and details["suit"] == better[1] != played[1],
        "keeps_card": lambda: is_named,
    }


def checked_corrections(positions):
    """Check the reasons for preferring a random card to another in each position, and return their keys."""
    rng = Random(0)
    view = positions[0].view(positions[0].turn)
    names = Appraiser(view).trials([view.legal[:1]], rng, 0.001).figures
    given = set()
    for state in positions:
        view = state.view(state.turn)
        better, played = rng.sample(view.legal, 2)
        trials = made_up_trials(names, rng)
        why = Appraiser(view).why((better,), (played,), trials)
        assert len(why) == 2
        for reason in why:
            section, name = reason.key.split(".")
            if section == "malilla_reason":
                assert reason_claims(state, better, reason.details)[name], (reason, better, state)
            else:
                assert claims(state, better, played, trials, reason.details)[name](), (reason, better, played, state)
                given.add(reason.key)
            assert all(Translator(language, "spanish")(reason) for language in LANGUAGES)
    return given


def test_the_corrections_in_a_few_deals_are_true():
    assert len(checked_corrections(states(10))) > 5


@pytest.mark.slow
def test_every_correction_is_true_and_each_is_used():
    assert checked_corrections(states(120)) == keys_under("malilla_review") - NOT_REASONS
