"""Deals of Malilla that the policy plays against itself, and what each network can learn from them.

At every choice, each likely card is played out on the real hands to the end of the next trick, and the critic values
the rest. The last three tricks are solved. Some seats play loosely or like Medium, so that no network counts on others
playing as the policy does.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Floats, Ints
from game.core.rules import Budget
from game.malilla import rules
from game.malilla.bots.basic import medium
from game.malilla.bots.batch import BIT, NUMBERS, PLAYS, Batch, holdings, mask_of, numbering, only_card
from game.malilla.bots.features import critic_features
from game.malilla.bots.network import (
    MEDIUMS_STYLE,
    OWN_STYLE,
    Choices,
    Networks,
    belief_features,
    policy_cards,
    predict_margins,
    softmax,
)
from game.malilla.bots.solver import SOLVED_FROM

LOOSE_SEATS = 0.2
MEDIUM_SEATS = 0.12
LOOSENESS = (1.0, 4.5)
"""By how many logits a seat likes each card more or less than the policy does, all deal long: usual, and loose."""
RANDOM_CARDS = 0.02
TRIAL_TEMPERATURE = 3.0
"""The policy, softened so much, says how much each card's value counts."""
ALWAYS_TRIED = 1 / 6
"""A card that counts for less than this share is tried only now and then, and counts for this much when it is."""
SEVEN_BAN_SHARE = 0.8
BELIEF_SHARE = 0.2
"""The share of positions that the belief learns from."""


class ChoiceExamples(NamedTuple):
    """For each choice: the policy's features, the cards that were tried, and what each of the forty is worth."""

    suit_rows: Ints
    game_rows: Ints
    tried: Ints
    weights: Floats
    values: Floats


class MediumExamples(NamedTuple):
    """For each of Medium's choices: the policy's features, the legal cards, and which of the forty it played."""

    suit_rows: Ints
    game_rows: Ints
    legal: Ints
    played: Ints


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
    """Return new games that seat 3 has dealt."""
    packs = rng.permuted(np.tile(NUMBERS, (count, 1)), axis=1)
    packs ^= packs[:, -1:] & 48  # Renames the suits, so that the turned card's comes first.
    return Batch.dealt(BIT[packs].reshape(count, 4, -1).sum(axis=2).T, 3, packs[:, -1], rng.random() < SEVEN_BAN_SHARE)


def play_deals(
    networks: Networks, count: int, rng: np.random.Generator
) -> tuple[list[ChoiceExamples], list[HandExamples], list[TrickExamples]]:
    """Play that many deals, and return the examples for the policy, the belief and the critic."""
    batch = deal(count, rng)
    styles = np.where(rng.random((4, count)) < MEDIUM_SEATS, MEDIUMS_STYLE, OWN_STYLE)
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
        by_style = choice.logits(networks)
        choices.append(_try_cards(networks, batch, choice, by_style[OWN_STYLE], styles, likings, tricks, rng))
        logits = choice.in_movers_style(by_style, batch.turn, styles)
        logits[rng.random(len(logits)) < RANDOM_CARDS] /= 100
        cards[played], seats[played] = only_card(legal), batch.turn
        cards[played, choice.games] = NUMBERS[(logits + likings[choice.games]).argmax(axis=1)]
        batch.play(cards[played])
    return choices, hands, tricks


def watch_medium(count: int, rng: np.random.Generator) -> list[MediumExamples]:
    """Have Medium play that many deals, short of the two last tricks, which it works out. Return its choices."""
    seven_ban = bool(rng.random() < SEVEN_BAN_SHARE)
    hands, turned, cards = zip(
        *(_medium_deal(seven_ban, seed) for seed in rng.integers(1 << 48, size=count).tolist()), strict=True
    )
    batch = Batch.dealt(np.array(hands).T, 3, np.array(turned), seven_ban)
    examples = []
    for played in np.array(cards).T:
        choice = Choices.of(batch, batch.legal())
        examples.append(
            MediumExamples(choice.suit_rows, choice.game_rows, choice.legal, NUMBERS.searchsorted(played[choice.games]))
        )
        batch.play(played)
    return examples


def _medium_deal(seven_ban: bool, seed: int) -> tuple[list[int], int, list[int]]:
    """Return the hands from the first leader's on, the turned card, and the cards played, as a batch has them."""
    state, _ = rules.start(4, {"seven_ban": seven_ban}, seed)
    trump = state.turned[1]
    hands = [mask_of(state.hands[(state.dealer + step) % 4], trump) for step in (1, 2, 3, 4)]
    rng = Random(seed)
    for _ in range(PLAYS - 8):
        state, _ = rules.apply(state, medium(state.view(state.turn), rng, Budget(0)).move)
    return hands, numbering(trump)[state.turned], [numbering(trump)[card] for _, card in state.plays]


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
    styles: Ints,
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
    likings, styles = likings[games], styles[:, games]
    styles[batch.turn[games], np.arange(len(games))] = OWN_STYLE  # A card is worth what the policy can make of it.
    while trials.place and trials.played < SOLVED_FROM:
        trials.play(policy_cards(networks, trials, styles, likings))
    if trials.played < SOLVED_FROM:
        rows, banked, sign = critic_features(trials), trials.lead / 2, trials.sign
        for _ in range(4):
            trials.play(policy_cards(networks, trials, styles, likings))
        margins = predict_margins(networks, trials)
        tricks.append(TrickExamples(rows.swapaxes(0, 1), (sign * (margins - banked)).astype(np.float32)))
    else:
        margins = predict_margins(networks, trials)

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
