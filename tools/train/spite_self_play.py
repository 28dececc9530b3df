"""Games of Spite & Malice that a network plays against itself, and the chances of winning that they teach."""

from typing import NamedTuple

import numpy as np

from game.ai.arrays import Bools, Floats, Ints
from game.core.options import Chosen
from game.spite import rules
from game.spite.bots.batch import HAND, PAYOFF, RANDOMS, TOP, Batch, by_rank
from game.spite.bots.features import PAID_OFF, TO_DISCARD, TURN_OVER
from game.spite.bots.lookahead import CARD_KINDS, PLAYOUT_WIDTH, card_kinds
from game.spite.bots.network import ValueModel, to_chance
from game.spite.bots.search import (
    Builds,
    Plans,
    best_log_odds,
    best_of_each,
    evaluate,
    find_builds,
    find_discards,
    log_odds_a_card,
)

LAMBDA = 0.45
"""How far what happened next is trusted over what the network expected."""
STEPS = 4
LATER_STEPS_A_SEAT = 6
"""How many more steps are played, to see how they turn out, before `STEPS` of them are learned from."""
MAX_STEPS_A_SEAT = 300
CARELESS_SEATS = 0.12
"""The share of seats that play loosely, so that the network meets other styles than its own."""
NOISE = 0.04
CARELESS_NOISE = 0.3
"""These are in pay-off cards."""
CUTTHROAT_SHARE = 0.3
HOUSE_RULES: tuple[Chosen, ...] = (
    *({} for _ in range(7)),
    *({"payoff": 10} for _ in range(5)),
    *({"payoff": 5} for _ in range(5)),
    {"payoff": 30},
    {"centre": 3, "payoff": 13},
    {"centre": 5, "payoff": 10},
    {"centre": 7, "payoff": 10},
    {"jokers": True, "recycle": "now"},
)


class Examples(NamedTuple):
    """Results of a search with their matchups, and the chance of winning from each."""

    results: Ints
    matchups: Ints
    chances: Floats

    def take(self, columns: Ints) -> "Examples":
        return Examples._make(array.take(columns, axis=-1) for array in self)


class _Step(NamedTuple):
    """One plan carried out in every game."""

    chosen: Examples
    """Its chances are the network's."""
    best: Floats
    """The chance after the best plan, which exploring may have passed over."""
    seats: Ints
    stakes: Floats
    """By seat, the share of any chance that the mover gains that is taken from it."""
    winners: Ints
    is_over: Bools
    before_discards: Examples
    """A position with the discard still to come is worth as much as its best discard."""


class SelfPlay:
    """Plays many games with one number of seats, and deals each again as soon as it ends."""

    def __init__(self, seats: int, count: int, rng: np.random.Generator) -> None:
        self.seats = seats
        self.finished = 0
        self._rng = rng
        self._batch = deal(seats, count, rng)
        self._ages = np.zeros(count, np.int64)
        self._noise = self._draw_noise(count)
        self._chances = np.ones((seats, count))
        """Each seat's chance when it last moved."""
        self._steps: list[_Step] = []
        self._held = np.ones(CARD_KINDS)
        self._held_by_chance = np.ones(CARD_KINDS)
        self._recent_draws: list[bool] = []

    def advance(self, model: ValueModel) -> Examples:
        """Play on, and return the positions whose chances are now known."""
        while len(self._steps) < STEPS + LATER_STEPS_A_SEAT * self.seats:
            self._steps.append(self._step(model))
        examples = _td_targets(self._steps)[:STEPS] + [step.before_discards for step in self._steps[:STEPS]]
        del self._steps[:STEPS]
        return Examples._make(np.concatenate(arrays, axis=-1) for arrays in zip(*examples, strict=True))

    def hold_odds(self) -> Floats:
        return (self._held / self._held_by_chance).astype(np.float32)

    def share_drawn(self) -> float:
        """Return the share of draws among the games that have ended since this was last asked."""
        draws, self._recent_draws = self._recent_draws, []
        return sum(draws) / max(1, len(draws))

    def _step(self, model: ValueModel) -> _Step:
        batch = self._batch
        everyone = np.arange(len(batch))
        seats = batch.seats[0].copy()
        make_loads(model, batch, self._rng.random((RANDOMS, len(batch)), np.float32))
        has_won_by_loading = batch.is_over.copy()
        observation = batch.observe()
        noise = self._noise[seats, everyone] * log_odds_a_card(observation)
        builds = find_builds(observation, PLAYOUT_WIDTH)
        build_values = evaluate(model, builds, observation)
        best = best_of_each(builds.games, build_values)
        chosen = self._explore(builds.games, build_values, noise)
        results = builds.results[:, chosen]
        values = build_values[chosen]
        best_values = build_values[best]
        randoms = self._rng.random((RANDOMS, len(batch)), np.float32)
        batch.play([play * ~has_won_by_loading for play in builds.plays_to(chosen)], randoms)
        results[-1, has_won_by_loading] = PAID_OFF

        ending = np.flatnonzero(results[-1] == TO_DISCARD)
        before_discards = Examples(results, observation.matchups, values).take(ending)
        if len(ending):
            found = find_discards(results[:-1, ending])
            discard_values = evaluate(model, found, observation.take(ending))
            best_discards = discard_values[best_of_each(found.games, discard_values)]
            before_discards.chances[:] = to_chance(best_discards)
            best_values[ending] = np.where(chosen[ending] == best[ending], best_discards, best_values[ending])
            discards = self._explore(found.games, discard_values, noise[ending])
            results[:, ending] = found.results[:, discards]
            values[ending] = discard_values[discards]
            batch.end_turn(ending, found.discards[:, discards], randoms)
            self._count_held_cards(batch.take(ending[::8]))

        chances, best_chances = np.where(has_won_by_loading, 1, to_chance(np.array([values, best_values])))
        self._chances[seats, everyone] = 0
        stakes = self._chances / self._chances.sum(axis=0)
        self._chances[seats, everyone] = chances + 0.01
        self._ages += 1
        is_over = batch.is_over | (self._ages == MAX_STEPS_A_SEAT * self.seats)
        chosen_plans = Examples(results, observation.matchups, chances)
        step = _Step(chosen_plans, best_chances, seats, stakes, batch.winners(), is_over, before_discards)
        if len(over := np.flatnonzero(is_over)):
            self.finished += len(over)
            self._recent_draws += (step.winners[over] < 0).tolist()
            self._ages[over] = 0
            self._chances[:, over] = 1
            self._noise[:, over] = self._draw_noise(len(over))
            batch.put(over, deal(self.seats, len(over), self._rng))
        return step

    def _explore(self, games: Ints, values: Floats, noise: Floats) -> Ints:
        """Return each game's best result after adding that game's noise."""
        return best_of_each(games, values + noise[games] * self._rng.standard_normal(len(games)))

    def _draw_noise(self, count: int) -> Floats:
        return np.where(self._rng.random((self.seats, count)) < CARELESS_SEATS, CARELESS_NOISE, NOISE)

    def _count_held_cards(self, batch: Batch) -> None:
        kinds = card_kinds(batch.payoffs[-1] & TOP, batch.needs).ravel()
        held = by_rank(batch.hands[-1].sum(axis=0))
        unseen = batch.face_down + batch.reshuffled + held
        by_chance = unseen * held.sum(axis=0) / unseen.sum(axis=0).clip(1)
        self._held = 0.998 * self._held + np.bincount(kinds, held.ravel(), CARD_KINDS)
        self._held_by_chance = 0.998 * self._held_by_chance + np.bincount(kinds, by_chance.ravel(), CARD_KINDS)


def deal(seats: int, count: int, rng: np.random.Generator) -> Batch:
    """Return new games, under a mixture of house rules."""
    states = []
    for seed in rng.integers(1 << 48, size=count).tolist():
        options = {**HOUSE_RULES[seed % len(HOUSE_RULES)], "cutthroat": bool(rng.random() < CUTTHROAT_SHARE)}
        states.append(rules.start(seats, options, seed)[0])
    return Batch.join(Batch.from_view(s.view(s.turn), [player.hand for player in s.players]) for s in states)


def carry_out(batch: Batch, builds: Builds, plans: Plans, randoms: Floats) -> Ints:
    """Carry out one plan in each game, and return the games in which that ended the turn."""
    batch.play(builds.plays_to(plans.builds), randoms[0])
    ending = np.flatnonzero(plans.results[-1] == TURN_OVER)
    batch.end_turn(ending, plans.discards[:, ending], randoms[1])
    return ending


def make_loads(model: ValueModel, batch: Batch, randoms: Floats) -> None:
    """Make Cutthroat's loads one by one: the pay-off card whenever it can go, and a hand card if that is best."""
    games = np.flatnonzero(batch.legal_loads().any(axis=(0, 1)) & ~batch.is_over)
    while len(games):
        part = batch.take(games)
        which, from_payoff, victims, ranks = by_rank(part.legal_loads()).transpose(3, 0, 1, 2).nonzero()
        if not len(which):
            break
        sources = np.where(from_payoff, PAYOFF, HAND)
        tried = part.take(which)
        tried.load(sources, ranks, victims, None)
        tried.payoffs[0] |= tried.payoffs[0] == 0  # Any card will do in place of one that is still face down.
        values = best_log_odds(model, Batch.join([part, tried]).observe(), PLAYOUT_WIDTH // 2, has_played=True)
        gains = np.where(from_payoff, 100 - part.payoff_sizes[victims, which], values[len(part) :] - values[which])
        best = best_of_each(np.unique(which, return_inverse=True)[1], gains)
        best = best[gains[best] > 0]
        part = part.take(which[best])
        games = games[which[best]]
        part.load(sources[best], ranks[best], victims[best], randoms[:, games])
        randoms = np.roll(randoms, 1, axis=0)  # Or a second pay-off card would be a copy of the first.
        batch.put(games, part)
        games = games[~part.is_over]


def _td_targets(steps: list[_Step]) -> list[Examples]:
    """Work back through the steps. A draw is no win for anyone, so that nobody learns to hoard."""
    examples = []
    seats, count = steps[0].stakes.shape
    everyone = np.arange(count)
    later = np.full((seats, count), np.nan)  # By seat, the chance as all that follows shows it, if that is known yet.
    following = np.full(count, np.nan)
    for step in reversed(steps):
        results, matchups, expected = step.chosen
        later = np.where(step.is_over, np.arange(seats)[:, None] == step.winners, later)
        own = later[step.seats, everyone]
        has_won = step.is_over & (results[-1] == PAID_OFF)
        examples.append(Examples(results, matchups, own).take(np.flatnonzero(~np.isnan(own) & ~has_won)))
        # The mover's luck with new cards, and its exploring, say nothing of the others' play. They are taken out.
        luck = np.where((results[-1] == TURN_OVER) | step.is_over, 0, following - expected)
        later = later + step.stakes * (luck + expected - step.best)
        later[step.seats, everyone] = step.best + LAMBDA * np.nan_to_num(own - expected)
        following = step.best
    return examples[::-1]
