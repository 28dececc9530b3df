"""Guesses at the hidden hands, each weighted by how well it explains the cards that the others have played."""

from typing import NamedTuple

import numpy as np

from game.ai.arrays import Bools, Floats, Ints
from game.ai.sampling import pick, resample
from game.core.deadline import Deadline
from game.malilla.bots.batch import BIT, NUMBERS, WHOLE_PACK, Batch
from game.malilla.bots.inference import Knowledge, with_movers_hand
from game.malilla.bots.network import MEDIUMS_STYLE, OWN_STYLE, Choices, load_networks, softmax

EARLY_PLAYS = 20
"""For so many plays Hard keeps to the policy, and Expert nearly does, which tells their partner much."""
PLAYS_WITHOUT_REPLAY = 4
"""Until more cards than this are played, the belief says all that a replay would."""

# A seat may play the policy's favourite while it is early, follow the policy closely or loosely, or play like Medium.
_STYLES = np.array([OWN_STYLE, OWN_STYLE, OWN_STYLE, MEDIUMS_STYLE])
_EARLY_TEMPERATURES = np.array([0.02, 1, 3, 1], np.float32)
_LATE_TEMPERATURES = np.array([2.2, 1.5, 3.5, 1], np.float32)
_PARTNERS_SHARES = np.array([0.55, 0.05, 0.2, 0.2])
_RIVALS_SHARES = np.array([0, 0.4, 0.35, 0.25])
"""These two say how common each way is. Only partner's cards are replayed closely enough to tell the first."""
_RANDOM_SHARE = 0.04
_REPLAY_TRUST = 0.75
"""The policy misreads some players, so the weights go only part of the way from the belief to its view."""
_DRAWS_A_DEAL = 7
_REPLAYS_A_DEAL = 2.5
"""For each deal that is kept, partner's cards are replayed on that many, and the rivals' on this many of the best."""
_LAYOUTS_A_DRAW = 2
"""If no more deals fit than this many for each draw, all are replayed, since they share most of their hands."""


class Sample(NamedTuple):
    """Guesses at the hidden hands, each with a weight, and with a style in which each of seats 0 to 3 plays on."""

    batch: Batch
    weights: Floats
    """Those of two samples of one position are on the same scale."""
    styles: Ints
    is_from_every_deal: bool = False
    """Whether all the deals that fit were weighed, so that a heavy one is no accident of the draw."""


def sample_deals(known: Knowledge, count: int, rng: np.random.Generator, deadline: Deadline) -> Sample:
    """Return that many of the deals that best explain the plays so far, or all that fit if there are no more."""
    belief = known.likely_deals
    if len(known.view.plays) <= PLAYS_WITHOUT_REPLAY:
        return Sample(known.with_hands(belief.draw(count, rng)), np.ones(count), np.full((4, count), OWN_STYLE))
    draws = _DRAWS_A_DEAL * count
    is_from_every_deal = known.layouts <= _LAYOUTS_A_DRAW * draws
    # The order is random, since the replay lets the first of some hands stand for them all.
    hands = rng.permutation(belief.every(), axis=1) if is_from_every_deal else belief.draw(draws, rng)
    chances = belief.chances(hands)
    weights = count * chances if is_from_every_deal else np.full(draws, count / draws)

    partners = _replay(known, hands, deadline, is_partner=True)
    weights *= partners.sum(axis=1)[0]
    kept, weights = resample(weights, round(_REPLAYS_A_DEAL * count), rng)
    hands, chances, partners = hands[:, kept], chances[kept], partners[..., kept]
    rivals = _replay(known, hands, deadline, is_partner=False)
    weights *= (rivals.sum(axis=1).prod(axis=0) / chances) ** _REPLAY_TRUST
    kept, weights = resample(weights, count, rng)

    styles = np.full((4, len(kept)), OWN_STYLE)
    for step, likelihoods in zip((2, 1, 3), (*partners, *rivals), strict=True):
        styles[(known.seat + step) % 4] = _STYLES[pick(likelihoods[:, kept], rng.random(len(kept)))]
    return Sample(known.with_hands(hands[:, kept]), weights, styles, is_from_every_deal)


def _replay(known: Knowledge, hands: Ints, deadline: Deadline, is_partner: bool) -> Floats:
    """Return, for partner or for each rival, by way of playing and deal, the chance of that way and of their cards."""
    steps = (2,) if is_partner else (1, 3)
    plays = [at for at, (seat, _) in enumerate(known.view.plays) if (seat - known.seat) % 4 in steps]
    earlier = Batch.join([known.public_games[at] for at in plays])
    cards = np.array([known.number[known.view.plays[at][1]] for at in plays])
    movers = (earlier.turn - known.seat) % 4
    played_since = earlier.hands[0] & np.take(known.played, earlier.turn)
    held = played_since[:, None] | hands[movers - 1]

    # The policy is asked once for each play and hand. When a rival follows suit, hands alike in that suit count as one.
    telling = np.where((BIT[cards] & earlier.led != 0) & (not is_partner), earlier.led, WHOLE_PACK)
    keys = held & telling[:, None] | np.arange(len(plays))[:, None] << WHOLE_PACK.bit_length()
    _, firsts, groups = np.unique(keys.ravel(), return_index=True, return_inverse=True)
    which = firsts // hands.shape[1]
    batch = with_movers_hand(earlier.take(which), held.take(firsts))
    chances = _chances_of_cards(batch, cards[which], np.take(plays, which) < EARLY_PLAYS, deadline)

    by_play = chances[:, groups].reshape(len(_STYLES), *held.shape)
    shares = _PARTNERS_SHARES if is_partner else _RIVALS_SHARES
    return np.array([shares[:, None] * by_play[:, movers == step].prod(axis=1) for step in steps])


def _chances_of_cards(batch: Batch, cards: Ints, is_early: Bools, deadline: Deadline) -> Floats:
    """Return, by way of playing and game, the chance that the mover plays that card."""
    legal = batch.legal()
    choices = Choices.of(batch, legal)
    free = choices.games
    temperatures = np.where(is_early[free], _EARLY_TEMPERATURES[:, None], _LATE_TEMPERATURES[:, None])
    odds = softmax(choices.logits(load_networks(), deadline)[_STYLES] / temperatures[..., None])
    by_policy = odds[:, np.arange(len(free)), NUMBERS.searchsorted(cards[free])]
    chances = np.ones((len(_STYLES), len(batch)))
    chances[:, free] = (1 - _RANDOM_SHARE) * by_policy + _RANDOM_SHARE / np.bitwise_count(legal[free])
    return chances
