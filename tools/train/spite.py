"""Trains Spite & Malice's two networks from nothing, on one core, by TD(lambda) on two-player self-play."""

from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.arrays import Bools, Floats, Ints
from game.ai.network import WEIGHTS
from game.core.options import Chosen
from game.spite import rules
from game.spite.bots import network
from game.spite.bots.batch import RANDOMS, TOP, Batch, by_rank
from game.spite.bots.lookahead import CARD_KINDS, PLAYOUT_WIDTH, card_kinds
from game.spite.bots.network import DISCOUNT, PAID_OFF, STALEMATE, TO_DISCARD, TURN_OVER, WIN, ValueModel
from game.spite.bots.search import best_of_each, evaluate, find_builds, find_discards
from tools.train.learning import Soap, backpropagate, new_network, progress


class Schedule(NamedTuple):
    """How one network is trained."""

    sizes: tuple[int, ...]
    memory: int
    """How many of the latest positions are learned from. Early on, only the later half of them all are."""
    averaged_steps: int
    """How many steps the weights that play are averaged over, since that plays better than any one step's."""


# A network that starts from nothing must forget quickly. One with a teacher gains more from being steady.
HARD = Schedule((network.HARD_FEATURES, 80, 32, 1), 60_000, 50)
EXPERT = Schedule((network.EXPERT_FEATURES, 128, 32, 1), 800_000, 250)
HARD_SHARE = 0.25
TEACHER_SHARE = 0.1
"""The share of its time for which Expert's network learns from Hard's games, before it plays its own."""
MINIBATCH = 2048
REPEATS = 2
"""How often a position is learned from, on average."""
RATE = 3e-3
REPORTS = 20
GAMES = 768
LAMBDA = 0.3
"""How far what happened next is trusted over what the network expected."""
STEPS = 4
LATER_STEPS = 12
"""How many more steps are played, to see how they turn out, before `STEPS` of them are learned from."""
MAX_GAME_STEPS = 600
HOUSE_RULES: tuple[Chosen, ...] = (
    *({} for _ in range(12)),
    {"payoff": 10},
    {"payoff": 30},
    {"centre": 3},
    {"centre": 5, "payoff": 10},
    {"centre": 7, "payoff": 10},
    {"jokers": True, "recycle": "now"},
)

Examples = tuple[Ints, Floats]
"""A column for each of some positions, and their values."""


def train(minutes: float, seed: int, folder: Path = WEIGHTS) -> None:
    """Write new weights for Hard, and then for Expert."""
    hard = _train(HARD, HARD_SHARE * minutes, seed, folder / network.HARD_WEIGHTS.name)
    _train(EXPERT, (1 - HARD_SHARE) * minutes, seed, folder / network.EXPERT_WEIGHTS.name, hard)


def _train(schedule: Schedule, minutes: float, seed: int, path: Path, teacher: ValueModel | None = None) -> ValueModel:
    """Train one network, and write its weights at every report and at the end."""
    rng = np.random.default_rng(seed)
    games = SelfPlay(rng)
    learner = _Learner(schedule, rng)
    model = ValueModel(learner.average, games.hold_odds())
    positions = np.zeros((schedule.memory, network.POSITION_ROWS), np.int64)
    values = np.zeros(schedule.memory, np.float32)
    seen = learned = reports = 0
    for done in progress(minutes):
        new_positions, new_values = games.advance(teacher if teacher and done < TEACHER_SHARE else model)
        places = (seen + np.arange(len(new_values))) % schedule.memory
        positions[places] = new_positions.T
        values[places] = new_values
        seen += len(places)
        while learned < seen * REPEATS:
            chosen = (seen - 1 - rng.integers(min(1 + seen // 2, schedule.memory), size=MINIBATCH)) % schedule.memory
            learner.learn(positions[chosen].T, values[chosen], RATE * (1 - done))
            learned += MINIBATCH
        if int(done * REPORTS) > reports:
            reports = int(done * REPORTS)
            model._replace(hold_odds=games.hold_odds()).save(path)
            print(f"{path.stem} {done:4.0%}: {games.report()}, error {learner.error:.3f}", flush=True)
    model._replace(hold_odds=games.hold_odds()).save(path)
    return model


class _Learner:
    """Fits a new network to examples by least squares, and keeps a running average of its weights."""

    def __init__(self, schedule: Schedule, rng: np.random.Generator) -> None:
        self._schedule = schedule
        self._network = new_network(schedule.sizes, rng)
        self._parts = [*self._network.weights, *self._network.biases]
        self._optimisers = [Soap(np.atleast_2d(part)) for part in self._parts]
        self.average = deepcopy(self._network)
        self.error = 0.0

    def learn(self, positions: Ints, values: Floats, rate: float) -> None:
        activations = self._network.activations(network.features(positions, self._schedule.sizes[0])[0])
        errors = activations[-1] - values[:, None]
        self.error += 0.01 * (float(np.mean(errors**2)) - self.error)
        for optimiser, gradient in zip(
            self._optimisers, backpropagate(self._network, activations, errors), strict=True
        ):
            optimiser.step(np.atleast_2d(gradient), rate)
        for average, part in zip([*self.average.weights, *self.average.biases], self._parts, strict=True):
            average += (part - average) / self._schedule.averaged_steps


class _Step(NamedTuple):
    """One plan carried out in every game."""

    positions: Ints
    stages: Ints
    values: Floats
    best_values: Floats
    is_over: Bools
    before_discards: Examples
    """A position with the discard still to come is worth as much as its best discard."""


class SelfPlay:
    """Games that a network plays against itself, each dealt again as soon as it ends."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._batch = self._deal(GAMES)
        self._ages = np.zeros(GAMES, np.int64)
        self._steps: list[_Step] = []
        self._held = np.ones(CARD_KINDS)
        self._held_by_chance = np.ones(CARD_KINDS)
        self._played = self._recent = self._drawn = 0

    def advance(self, model: ValueModel) -> Examples:
        """Play on, and return the positions whose values are now known."""
        while len(self._steps) < STEPS + LATER_STEPS:
            self._steps.append(self._step(model))
        examples = _td_targets(self._steps)[:STEPS] + [step.before_discards for step in self._steps[:STEPS]]
        del self._steps[:STEPS]
        return np.hstack([positions for positions, _ in examples]), np.concatenate([values for _, values in examples])

    def hold_odds(self) -> Floats:
        return (self._held / self._held_by_chance).astype(np.float32)

    def report(self) -> str:
        drawn = self._drawn / (self._recent or 1)
        self._drawn = self._recent = 0
        return f"{self._played} games, {drawn:.1%} drawn lately"

    def _step(self, model: ValueModel) -> _Step:
        batch = self._batch
        observation = batch.observe()
        builds = find_builds(observation, PLAYOUT_WIDTH)
        build_values = evaluate(model, builds, observation)
        best = best_of_each(builds.games, build_values)
        chosen = self._explore(builds.games, build_values)
        results = builds.results[:, chosen]
        values = build_values[chosen]
        best_values = build_values[best]
        randoms = self._rng.random((RANDOMS, len(batch)), np.float32)
        batch.play(builds.plays_to(chosen), randoms)

        ending = np.flatnonzero(results[-1] == TO_DISCARD)
        before_discards = (np.vstack([results, observation.matchups[0]])[:, ending], values[ending])
        if len(ending):
            found = find_discards(results[:-1, ending])
            discard_values = evaluate(model, found, observation.take(ending))
            before_discards[1][:] = discard_values[best_of_each(found.games, discard_values)]
            best_values[ending] = np.where(chosen[ending] == best[ending], before_discards[1], best_values[ending])
            discards = self._explore(found.games, discard_values)
            results[:, ending] = found.results[:, discards]
            values[ending] = discard_values[discards]
            batch.end_turn(ending, found.discards[:, discards], randoms)
            self._count_held_cards(batch.take(ending[::8]))

        self._ages += 1
        is_over = batch.is_over | (self._ages == MAX_GAME_STEPS)
        if len(over := np.flatnonzero(is_over)):
            self._played += len(over)
            self._recent += len(over)
            self._drawn += (batch.winners()[over] < 0).sum()
            self._ages[over] = 0
            batch.put(over, self._deal(len(over)))
        positions = np.vstack([results, observation.matchups[0]])
        return _Step(positions, results[-1], values, best_values, is_over, before_discards)

    def _explore(self, games: Ints, values: Floats) -> Ints:
        """Return each game's best result after adding noise, and much more of it in a tenth of the games."""
        noise = np.where(self._rng.random(games[-1] + 1) < 0.1, 0.3, 0.04)
        return best_of_each(games, values + noise[games] * self._rng.standard_normal(len(games)))

    def _deal(self, count: int) -> Batch:
        seeds = self._rng.integers(1 << 48, size=count).tolist()
        states = [rules.start(2, HOUSE_RULES[seed % len(HOUSE_RULES)], seed)[0] for seed in seeds]
        return Batch.join(Batch.from_view(s.view(s.turn), [player.hand for player in s.players]) for s in states)

    def _count_held_cards(self, batch: Batch) -> None:
        kinds = card_kinds(batch.payoffs[1] & TOP, batch.needs).ravel()
        held = by_rank(batch.hands[1].sum(axis=0))
        unseen = batch.face_down + batch.reshuffled + held
        by_chance = unseen * held.sum(axis=0) / unseen.sum(axis=0).clip(1)
        self._held = 0.998 * self._held + np.bincount(kinds, held.ravel(), CARD_KINDS)
        self._held_by_chance = 0.998 * self._held_by_chance + np.bincount(kinds, by_chance.ravel(), CARD_KINDS)


def _td_targets(steps: list[_Step]) -> list[Examples]:
    """Work back through the steps, counting a player's pay-off cards for them and the rival's against."""
    examples = []
    # For the player who makes a step, and for the other: the value of all that follows, unless it is not known yet.
    mine = theirs = following = np.full(len(steps[0].stages), np.nan, np.float32)
    for step in reversed(steps):
        paid = step.stages == PAID_OFF
        ends_turn = step.stages == TURN_OVER
        mine, theirs = np.where(ends_turn, [theirs * DISCOUNT, mine], [mine, theirs])
        mine = np.where(step.is_over, np.where(paid, WIN, STALEMATE), mine)
        theirs = np.where(step.is_over, np.where(paid, -WIN, STALEMATE), theirs)
        is_known = ~np.isnan(mine) & ~(paid & step.is_over)
        examples.append((step.positions[:, is_known], mine[is_known]))
        mine = step.best_values + LAMBDA * np.nan_to_num(mine + paid - step.values)
        # The rival's luck with new cards, and its exploring, say nothing of the other's play. They are taken out.
        luck = np.where(ends_turn | step.is_over, 0, following + paid - step.values)
        theirs = theirs + luck + step.values - step.best_values - paid
        following = step.best_values
    return examples[::-1]
