"""Deals of Malilla that the policy plays against itself, and what each network can learn from them.

At every choice, each likely card is played out on the real hands to the end of the next trick, and the critic values
the rest. Some seats play loosely, so that no network counts on others playing as the policy does.
"""

from typing import NamedTuple

import numpy as np

from game.ai.arrays import Floats, Ints
from game.malilla.bots.batch import BIT, NUMBERS, PLAYS, Batch, holdings, only_card
from game.malilla.bots.features import critic_features
from game.malilla.bots.network import Choices, Networks, belief_features, policy_cards, predict_margins, softmax

LOOSE_SEATS = 0.25
LOOSENESS = (1.0, 4.5)
"""By how many logits a seat likes each card more or less than the policy does, all deal long: usual, and loose."""
RANDOM_CARDS = 0.02
TRIAL_TEMPERATURE = 3.0
"""The policy, softened so much, says how much each card's value counts."""
ALWAYS_TRIED = 1 / 6
"""A card that counts for less than this share is tried only now and then, and counts for this much when it is."""
BELIEF_SHARE = 0.2
"""The share of positions that the belief learns from."""


class ChoiceExamples(NamedTuple):
    """For each choice: the policy's features, the cards that were tried, and what each of the forty is worth."""

    suit_rows: Ints
    game_rows: Ints
    tried: Ints
    weights: Floats
    values: Floats


class HandExamples(NamedTuple):
    """For each suit of a position: the belief's features, and what each other seat may hold of it, and does."""

    rows: Ints
    may_hold: Ints
    holds: Ints


class TrickExamples(NamedTuple):
    """For each position between tricks: the critic's features, and a better guess at the margin to come."""

    rows: Ints
    to_come: Floats


def deal(count: int, rng: np.random.Generator) -> Batch:
    """Return new games that seat 3 has dealt. One batch in five is played without the seven ban."""
    packs = rng.permuted(np.tile(NUMBERS, (count, 1)), axis=1)
    packs ^= packs[:, -1:] & 48  # Renames the suits, so that the turned card's comes first.
    return Batch.dealt(BIT[packs].reshape(count, 4, -1).sum(axis=2).T, 3, packs[:, -1], rng.random() < 0.8)


def play_deals(
    networks: Networks, count: int, rng: np.random.Generator
) -> tuple[list[ChoiceExamples], list[HandExamples], list[TrickExamples]]:
    """Play that many deals, and return the examples for the policy, the belief and the critic."""
    batch = deal(count, rng)
    is_loose = rng.random((4, count, 1)) < LOOSE_SEATS
    looseness = (np.where(is_loose, *LOOSENESS[::-1]) * (batch.hands[..., None] & BIT[NUMBERS] > 0)).sum(axis=0)
    likings = (looseness * rng.gumbel(size=looseness.shape)).astype(np.float32)
    cards, seats = np.zeros((2, PLAYS, count), np.int64)
    choices, hands = [], []
    tricks: list[TrickExamples] = []
    for played in range(PLAYS - 4):
        some = np.flatnonzero(rng.random(count) < BELIEF_SHARE)
        hands.append(_hand_examples(batch.take(some), cards[:played, some], seats[:played, some]))
        legal = batch.legal()
        choice = Choices.of(batch, legal)
        logits = choice.logits(networks)
        choices.append(_try_cards(networks, batch, choice, logits, likings, tricks, rng))
        logits[rng.random(len(logits)) < RANDOM_CARDS] /= 100
        cards[played], seats[played] = only_card(legal), batch.turn
        cards[played, choice.games] = NUMBERS[(logits + likings[choice.games]).argmax(axis=1)]
        batch.play(cards[played])
    return choices, hands, tricks


def _hand_examples(batch: Batch, cards: Ints, seats: Ints) -> HandExamples:
    unseen = np.bitwise_or.reduce(batch.hands[1:])
    may_hold, holds = (holdings(masks).reshape(3, -1).T for masks in (batch.may_hold[1:] & unseen, batch.hands[1:]))
    is_open = np.flatnonzero(may_hold.any(axis=1))
    rows = belief_features(batch, cards, seats)
    return HandExamples(rows.reshape(-1, rows.shape[-1])[is_open], may_hold[is_open], holds[is_open])


def _try_cards(
    networks: Networks,
    batch: Batch,
    choice: Choices,
    logits: Floats,
    likings: Floats,
    tricks: list[TrickExamples],
    rng: np.random.Generator,
) -> ChoiceExamples:
    """Play the likely cards out, and some of the others. What the critic can learn on the way is added to `tricks`."""
    shares = softmax(logits / TRIAL_TEMPERATURE)
    is_tried = ALWAYS_TRIED * rng.random(shares.shape, np.float32) < shares
    open_choices = np.flatnonzero(is_tried.sum(axis=1) > 1)
    is_tried = is_tried[open_choices]
    which, cards = is_tried.nonzero()
    games = choice.games[open_choices[which]]
    trials = batch.take(games)
    trials.play(NUMBERS[cards])
    likings = likings[games]
    while trials.place:
        trials.play(policy_cards(networks, trials, likings))
    rows, banked, sign = critic_features(trials), trials.lead / 2, trials.sign
    horizon = trials.played + 4 if trials.played < PLAYS - 12 else PLAYS
    is_for_critic = trials.played < PLAYS - 8
    while trials.played < horizon:
        trials.play(policy_cards(networks, trials, likings))
    margins = predict_margins(networks, trials)
    if is_for_critic:
        tricks.append(TrickExamples(rows.swapaxes(0, 1), (sign * (margins - banked)).astype(np.float32)))

    values = np.zeros(is_tried.shape, np.float32)
    values[which, cards] = batch.sign[games] * margins
    weights = np.maximum(shares[open_choices], ALWAYS_TRIED) * is_tried
    return ChoiceExamples(
        choice.suit_rows[open_choices],
        choice.game_rows[open_choices],
        holdings(is_tried @ BIT[NUMBERS]),
        weights,
        values,
    )
