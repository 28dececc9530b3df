"""Every reason is a claim. These tests check each against the cards, with all hands open, in thousands of positions."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from game.core.phrases import LANGUAGES, Translator
from game.core.rules import Budget
from game.malilla import rules
from game.malilla.bots.advice import GENERAL, explain, reasons
from game.malilla.bots.basic import medium
from game.malilla.bots.inference import Knowledge
from game.malilla.bots.strong import hard
from game.malilla.tricks import PACK, POINTS, STRENGTH, beats, points, winning
from game.malilla.view import Options
from tests.game.claims import keys_under
from tests.game.malilla.setups import say, trick


def deals(count, choose):
    """Yield every position with a choice to make in so many deals, and the card that was then played."""
    rng = Random(0)
    for seed in range(count):
        state, _ = rules.deal(Options(seed % 3 > 0, seed % 5 > 0), seed, 1, seed % 4, (0, 0))
        for _ in PACK:
            view = state.view(state.turn)
            advice = choose(view, rng)
            if len(view.legal) > 1:
                yield state, advice
            state, _ = rules.apply(state, advice.move)


@cache
def states(count):
    def loosely(view, rng):
        advice = medium(view, rng, Budget())
        return advice._replace(move=rng.choice(view.legal)) if rng.random() < 0.3 else advice

    return [state for state, _ in deals(count, loosely)]


def claims(state, card, details):
    """Return whether each reason would be true of the card, with those details."""
    view = state.view(state.turn)
    seat, trump, trick = view.seat, view.trump, view.trick
    following, partner, preceding = (state.hands[(seat + i) % 4] for i in (1, 2, 3))
    out = following + partner + preceding
    to_come = [(seat + step) % 4 for step in (1, 3) if step < 4 - len(trick)]
    leader, best = winning((*trick, (seat, card)), trump)
    was_leader, was_best = winning(trick, trump) if trick else (seat, card)
    led = (trick[0][1] if trick else card)[1]

    def could_be_beaten(top):
        return any(beats(other, top, trump) for rival in to_come for other in state.hands[rival])

    def higher(than):
        return [other for other in out if other[1] == than[1] and STRENGTH[other] > STRENGTH[than]]

    is_mine = leader == seat
    is_partners = leader == (seat + 2) % 4
    was_partners = was_leader == (seat + 2) % 4
    beats_theirs = is_mine and (was_leader - seat) % 2 == 1
    rival = details.get("rival")
    lacks_the_suit = rival in to_come and all(other[1] != led for other in state.hands[rival])
    may_trump = lacks_the_suit and any(other[1] == trump and beats(other, card, trump) for other in out)
    suits = [other[1] for other in view.hand if other != card]
    lowest = min(view.legal, key=STRENGTH.get)
    cheaper = [other for other in view.legal if POINTS[other] < POINTS[card]]
    return {
        "unbeatable": is_mine and not could_be_beaten(card),
        "master": is_mine and not higher(card) and card[1] != trump,
        "master_at_risk": is_mine and not higher(card) and may_trump,
        "partner_may_trump": card[1] != trump and all(other[1] != card[1] for other in partner),
        "forces_a_trump": not trick and not POINTS[card] and may_trump,
        "draws_trumps": not trick and card[1] == trump,
        "makes_a_void": card[1] not in suits and trump in suits,
        "one_higher": not trick and higher(card) == [details.get("card")],
        "risks_nothing": not POINTS[card],
        "cheapest": all(POINTS[other] >= POINTS[card] > 0 for other in view.hand),
        "keeps_trumps": cheaper and all(other[1] == trump for other in cheaper),
        "keeps_master": details.get("card") in cheaper and not higher(details["card"]),
        "partner_may_win": not trick and len(higher(card)) == details.get("count"),
        "takes": is_mine and len(trick) == 3 and details.get("count") == points(trick) + POINTS[card] + 1,
        "takes_the_lead": is_mine and was_partners and not could_be_beaten(was_best),
        "lowest_at_risk": is_mine and may_trump and STRENGTH[card] == STRENGTH[lowest],
        "ahead_at_risk": is_mine and may_trump,
        "covers_partner": is_mine and was_partners and any(beats(other, was_best, trump) for other in out),
        "lowest_to_beat": beats_theirs and STRENGTH[card] == STRENGTH[lowest],
        "harder_to_beat": beats_theirs and any(beats(o, lowest, trump) and not beats(o, card, trump) for o in out),
        "as_strong_and_richer": beats_theirs and cheaper and could_be_beaten(card) == could_be_beaten(lowest),
        "feeds": is_partners and not could_be_beaten(best) and POINTS[card],
        "partner_has_it": is_partners and not could_be_beaten(best),
        "backs_partner": is_partners and POINTS[card] and to_come == [rival],
        "waits": is_partners and not POINTS[card] and to_come == [rival] and any(beats(o, best, trump) for o in out),
        "gives_least": (leader - seat) % 2 and not cheaper and not any(beats(o, was_best, trump) for o in view.legal),
        "partner_plays_last": len(trick) == 1 and POINTS[card] and any(beats(other, best, trump) for other in out),
    }


def checked_reasons(positions):
    """Check every reason for every card in these positions, and return their keys."""
    given = set()
    for state in positions:
        known = Knowledge(state.view(state.turn))
        for card in known.view.legal:
            for key, details in reasons(known, card):
                given.add(key)
                assert claims(state, card, details)[key.removeprefix("malilla_reason.")], (key, card, state)
    return given


def test_the_reasons_in_a_few_deals_are_true():
    assert len(checked_reasons(states(10))) > 15


@pytest.mark.slow
def test_every_reason_for_any_card_is_true_and_each_is_used():
    assert len(states(120)) > 3000
    assert checked_reasons(states(120)).union(GENERAL) == keys_under("malilla_reason")


def test_any_first_lead_has_a_reason_of_its_own():
    for seed in range(60):
        state, _ = rules.deal(Options(), seed, 1, seed % 4, (0, 0))
        known = Knowledge(state.view(state.turn))
        assert not any(explain(known, card).key in GENERAL for card in known.view.legal)


@pytest.mark.slow
def test_few_of_hards_cards_get_the_general_phrase():
    keys = Counter(advice.reason.key for _, advice in deals(15, lambda view, rng: hard(view, rng, Budget())))
    assert sum(keys[key] for key in GENERAL) < keys.total() / 10


def test_the_best_of_a_suit_comes_with_a_warning_when_the_next_player_has_shown_out():
    view = trick("", hand="AH 2S 3S 4S 5S 6S JS QS", earlier="7H 2D 3H 4H")
    view = view._replace(plays=(*view.plays, (1, "2C"), (2, "3C"), (3, "4C"), (0, "7C")))
    assert say(explain(Knowledge(view), "AH")) == "It is the best of its suit, though seat 1 may trump it"


@pytest.mark.parametrize("language", LANGUAGES)
def test_reasons_are_short_and_can_be_worded(language):
    worded = Translator(language, "spanish", ("Ana", "Lupe", "Chuy", "Rosario"))
    for state in states(10):
        known = Knowledge(state.view(state.turn))
        assert all(len(worded(explain(known, card))) <= 70 for card in known.view.legal)
