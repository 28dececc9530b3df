"""The strong bots' batched copy of the rules, and their guesses at the hidden hands, against the rules core."""

from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest

from game.ai.sampling import resample
from game.core.deadline import Deadline
from game.core.events import Scored
from game.core.rules import Budget
from game.malilla import rules
from game.malilla.bots.basic import medium
from game.malilla.bots.batch import BIT, NUMBERS, TRUMPS, Batch, holdings, mask_of, numbering
from game.malilla.bots.deals import Deals
from game.malilla.bots.features import play_features, policy_features
from game.malilla.bots.inference import Knowledge
from game.malilla.bots.network import MEDIUMS_STYLE, OWN_STYLE, STYLES, load_networks, policy_cards
from game.malilla.bots.replay import sample_deals
from game.malilla.bots.strong import hard
from game.malilla.tricks import PACK, beats, winning
from game.malilla.view import Options


def random_deal(seed, dealer, options):
    """Return the forty states in which a card is played, the cards, and side 0's margin."""
    rng = Random(seed)
    states = []
    cards = []
    state, events = rules.deal(options, seed, 1, dealer, (0, 0))
    for _ in PACK:
        states.append(state)
        cards.append(rng.choice(state.view(state.turn).legal))
        state, events = rules.apply(state, cards[-1])
    return states, cards, next(event.margins[0] for event in events if isinstance(event, Scored))


def fits(state, others):
    """Return whether the rules core would have allowed every play so far, had the others held these cards now."""
    now = {state.turn: state.hands[state.turn]} | {(state.turn + i) % 4: hand for i, hand in enumerate(others, 1)}
    for i, (seat, card) in enumerate(state.plays):
        hand = (*now[seat], *(later for by, later in state.plays[i:] if by == seat))
        if card not in state.view(seat)._replace(turn=seat, hand=hand, plays=state.plays[:i]).legal:
            return False
    return state.turned in now[state.dealer] or (state.dealer, state.turned) in state.plays


def as_cards(known, hands):
    return [
        tuple(frozenset(card for card in PACK if hand >> known.number[card] & 1) for hand in deal)
        for deal in hands.T.tolist()
    ]


def drawn(known, deals, count):
    return as_cards(known, deals.draw(count, np.random.default_rng(7)))


@pytest.mark.parametrize(
    ("seven_ban", "turned_points", "dealer"), [(False, False, 0), (False, True, 1), (True, False, 2), (True, True, 3)]
)
def test_a_batch_agrees_with_the_rules_core(seven_ban, turned_points, dealer):
    deals = [random_deal(seed, dealer, Options(seven_ban, turned_points)) for seed in range(60)]
    firsts = [states[0] for states, _, _ in deals]
    trumps = [first.turned[1] for first in firsts]
    hands = np.array([[mask_of(hand, first.turned[1]) for hand in first.hands] for first in firsts]).T
    turned = np.array([numbering(first.turned[1])[first.turned] for first in firsts])
    batch = Batch.dealt(hands, dealer, turned, seven_ban)
    for i in range(len(PACK)):
        views = [states[i].view(states[i].turn) for states, _, _ in deals]
        assert batch.turn.tolist() == [view.seat for view in views]
        assert batch.legal().tolist() == [mask_of(view.legal, view.trump) for view in views]
        assert not (batch.hands & ~batch.may_hold).any()
        batch.play(np.array([numbering(trump)[cards[i]] for trump, (_, cards, _) in zip(trumps, deals, strict=True)]))
    assert batch.lead.tolist() == [2 * margin for _, _, margin in deals]


@pytest.mark.parametrize("seven_ban", [True, False])
def test_every_deal_drawn_fits_what_is_known(seven_ban):
    for seed in range(12):
        for state in random_deal(seed, seed % 4, Options(seven_ban))[0][seed % 3 :: 3]:
            known = Knowledge(state.view(state.turn))
            true_hands = [state.hands[(state.turn + step) % 4] for step in (1, 2, 3)]
            for others in drawn(known, known.likely_deals, 5):
                assert list(map(len, others)) == list(map(len, true_hands))
                assert frozenset.union(*others) == set(sum(true_hands, ()))
                assert fits(state, others)


def test_near_the_end_every_deal_that_fits_is_counted_listed_and_drawn():
    for seed in range(20):
        state = random_deal(seed, seed % 4, Options())[0][32]
        known = Knowledge(state.view(state.turn))
        unseen = [card for seat, hand in enumerate(state.hands) if seat != state.turn for card in hand]
        every = {tuple(frozenset(order[i : i + 2]) for i in (0, 2, 4)) for order in permutations(unseen)}
        deals = set(drawn(known, known.deals(), 20 * known.layouts))
        assert len(deals) == known.layouts
        assert deals == {others for others in every if fits(state, others)}
        assert Counter(as_cards(known, known.deals().every())) == Counter(deals)


def test_a_deal_is_drawn_as_often_as_the_odds_of_its_cards_say():
    rng = np.random.default_rng(0)
    deals = Deals(1 << np.arange(4), rng.random((4, 3)), [1, 1, 2])
    hands, counts = np.unique(deals.draw(20_000, rng), axis=1, return_counts=True)
    chances = deals.chances(hands)
    assert (len(chances), chances.sum()) == (12, pytest.approx(1))
    assert chances.max() > 10 * chances.min()
    assert counts / 20_000 == pytest.approx(chances, abs=0.01)


def after_tricks(count, bots, seed):
    state, _ = rules.deal(Options(), seed, 1, 0, (0, 0))
    for _ in range(4 * count):
        state, _ = rules.apply(state, bots[state.turn](state.view(state.turn), Random(0), Budget()).move)
    return state


@pytest.mark.slow
@pytest.mark.parametrize("bot", [hard, medium])
def test_the_belief_and_the_replay_each_bring_a_guess_nearer_to_the_real_hands(bot):
    rng = np.random.default_rng(0)
    right = []
    for seed in range(25):
        state = after_tricks(5, [bot] * 4, seed)
        known = Knowledge(state.view(state.turn))
        real = np.array([[mask_of(state.hands[(state.turn + step) % 4], state.turned[1])] for step in (1, 2, 3)])
        sample = sample_deals(known, 200, rng, Deadline())
        guesses = [known.deals().draw(200, rng), known.likely_deals.draw(200, rng), sample.batch.hands[1:]]
        even, likely, replayed = (np.bitwise_count(hands & real).sum(axis=0) for hands in guesses)
        right.append([even.mean(), likely.mean(), np.average(replayed, weights=sample.weights)])
    assert (np.diff(np.mean(right, axis=0)) > 0.1).all()


@pytest.mark.slow
def test_a_partner_who_keeps_to_the_policy_is_read_better_than_a_rival_who_does():
    rng = np.random.default_rng(0)
    right = []
    for seed in range(40):
        state = after_tricks(5, [hard] * 4, seed)
        sample = sample_deals(Knowledge(state.view(state.turn)), 100, rng, Deadline())
        real = np.array([[mask_of(state.hands[(state.turn + step) % 4], state.turned[1])] for step in (1, 2, 3)])
        right.append(np.average(np.bitwise_count(sample.batch.hands[1:] & real), axis=1, weights=sample.weights))
    next_player, partner, last_player = np.mean(right, axis=0)
    assert partner > max(next_player, last_player)


def test_samples_of_a_position_agree_whether_deals_are_drawn_or_all_are_weighed():
    rng = np.random.default_rng(0)
    state = after_tricks(6, [hard] * 4, 3)
    known = Knowledge(state.view(state.turn))
    whole = sample_deals(known, known.layouts, rng, Deadline())
    parts = [sample_deals(known, known.layouts // 50, rng, Deadline()) for _ in range(50)]
    assert (len(whole.batch), whole.is_from_every_deal, parts[0].is_from_every_deal) == (known.layouts, True, False)

    def weights_of_holding(sample):
        return (sample.batch.hands[1:, :, None] & BIT[NUMBERS] > 0).swapaxes(1, 2) @ sample.weights

    expected = weights_of_holding(whole)
    assert sum(map(weights_of_holding, parts)) == pytest.approx(expected, abs=0.15 * expected.max())


def test_games_at_different_points_of_a_deal_look_the_same_together_as_alone():
    for seed in range(6):
        states = random_deal(seed, seed % 4, Options())[0][:36]
        games = [Knowledge(state.view(state.turn)).game for state in states]
        together = Batch.join(games)
        assert together.legal().tolist() == [mask_of(s.view(s.turn).legal, s.turned[1]) for s in states]
        for joined, *alone in zip(policy_features(together), *map(policy_features, games), strict=True):
            assert (joined == np.concatenate(alone)).all()


def test_a_seat_that_has_played_like_medium_is_expected_to_go_on_so():
    rng = np.random.default_rng(0)
    shares = {hard: [], medium: []}
    bots = [hard, hard, medium, medium]
    for seed in range(25):
        state = after_tricks(5, bots, seed)
        sample = sample_deals(Knowledge(state.view(state.turn)), 100, rng, Deadline())
        assert (sample.styles[state.turn] == OWN_STYLE).all()
        for seat in {0, 1, 2, 3} - {state.turn}:
            shares[bots[seat]].append(np.average(sample.styles[seat] == MEDIUMS_STYLE, weights=sample.weights))
    assert np.mean(shares[hard]) < 0.25
    assert np.mean(shares[medium]) > 0.6


def test_in_mediums_style_the_policy_plays_mediums_card():
    agrees = []
    for seed in range(20):
        for state in random_deal(seed, seed % 4, Options())[0][:32]:
            if len((view := state.view(state.turn)).legal) > 1:
                known = Knowledge(view)
                cards = [policy_cards(load_networks(), known.game, np.full((4, 1), style))[0] for style in STYLES]
                agrees.append(np.array(cards) == known.number[medium(view, Random(0), Budget()).move])
    shares = np.mean(agrees, axis=0)
    assert shares[OWN_STYLE] < 0.75
    assert shares[MEDIUMS_STYLE] > 0.9


def test_throwing_a_banned_seven_shows_a_hand_of_nothing_else():
    hands = [["2D", "3D"], ["7S", "7C"], ["4D", "5D"], ["6D", "JD"]]
    for seven_ban in (True, False):
        batch = Batch.dealt(np.array([[mask_of(hand, "D")] for hand in hands]), 3, numbering("D")["JD"], seven_ban)
        for card in ("2D", "7S"):
            batch.play(np.array([numbering("D")[card]]))
        assert (batch.may_hold[3, 0] == mask_of(["7S", "7C", "7H"], "D")) == seven_ban


def test_resampling_keeps_the_heavy_games_and_the_total_weight():
    weights = np.append(np.full(990, 0.1), np.full(10, 5.0))
    kept, new_weights = resample(weights, 109, np.random.default_rng(0))
    assert (len(kept), new_weights.sum(), list(new_weights).count(5)) == (109, pytest.approx(149), 10)


def test_the_belief_is_told_who_played_each_card_and_in_what_way():
    seen = set()
    for seed in range(30):
        state = random_deal(seed, seed % 4, Options())[0][5 + seed]
        trump = state.turned[1]
        expected = np.zeros((4, 7), np.int64)
        for at, (seat, card) in enumerate(state.plays):
            way = 0
            if trick := state.plays[at - at % 4 : at]:
                leader, best = winning(trick, trump)
                way = 1 if beats(card, best, trump) else 3 if leader == (seat + 2) % 4 else 2
                way += 3 * (card[1] != trick[0][1][1])
            seen.add(way)
            expected[(seat - state.turn) % 4, way] |= mask_of([card], trump)
        plays = np.array([[[numbering(trump)[card]], [(seat - state.turn) % 4]] for seat, card in state.plays])
        told = play_features(plays[:, 0], plays[:, 1])[0].view("<u2") & TRUMPS
        assert told.tolist() == holdings(expected[1:].ravel()).T.tolist()
    assert seen == set(range(7))
