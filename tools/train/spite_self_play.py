"""Games of Spite & Malice in which one seat tries several plans with the same luck, to find what each is worth.

Two plans for a turn differ by far less than the luck of the next round. Played on the same cards, most of that luck
is the same for both, and so their difference is learned from far fewer games.
"""

from typing import NamedTuple

import numpy as np

from game.ai.arrays import Bools, Floats, Ints
from game.ai.network import Function
from game.core.deadline import Deadline
from game.core.options import Chosen
from game.spite import rules
from game.spite.bots.batch import RANDOMS, TOP, Batch, by_rank
from game.spite.bots.features import TO_DISCARD, TURN_OVER
from game.spite.bots.loading import make_loads
from game.spite.bots.lookahead import CARD_KINDS, PLAYOUT_WIDTH, card_kinds, chances_of_winning, play_turn
from game.spite.bots.network import ValueModel, card_worth, to_chance
from game.spite.bots.search import best_of_each, evaluate, find_builds, find_discards, log_odds_a_card

DISCARDS = np.array([5, 2, 2])
"""How many discards are tried after the best way to build, the second best, and so on."""
MAX_DEFICIT = 0.7
"""A plan that is further than this behind the best is not tried."""
NOISE = 0.07
"""It varies which plans are tried."""
LOOSE_NOISE = 0.3
"""All three are in pay-off cards."""
LOOSE_SHARE = 0.12
"""The share of turns that are played loosely, so that the networks meet other styles than their own."""
LAMBDA = 0.6
"""How far what happened next is trusted over what the network expected."""
LATER_STEPS = 5
"""How many more steps are played, to see how a game goes on, before one is learned from."""
MAX_STEPS = 300
REPLY_PLANS = 7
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
    """Plans that were tried, in order of game and then of build, and the chance of winning that each led to."""

    games: Ints
    builds: Ints
    results: Ints
    matchups: Ints
    chances: Floats
    """A result whose discard is still to come has none. It is worth as much as the best of that build's discards."""

    def take(self, columns: Ints) -> "Examples":
        return Examples._make(array.take(columns, axis=-1) for array in self)


class _Step(NamedTuple):
    """One choice in every game. The chances are the learner's, by game."""

    examples: Examples
    best: Floats
    """The network's chance after its best plan."""
    surprise: Floats
    """How much better than the network expected the plan that was followed turned out."""
    reached: Floats
    """The network's chance at the choice that this plan led to."""
    is_over: Bools


class _Loose(NamedTuple):
    """A network whose values are a little off, so that it plays loosely."""

    network: Function
    rng: np.random.Generator

    @property
    def inputs(self) -> int:
        return self.network.inputs

    def outputs(self, inputs: Floats) -> Floats:
        return self.network.outputs(inputs) + LOOSE_NOISE * self.rng.standard_normal((len(inputs), 1), np.float32)


class SelfPlay:
    """Plays many games with one number of seats, and deals each again as soon as it ends.

    Between steps the learner is to move in every game. Its rivals may have another network.
    """

    def __init__(self, seats: int, count: int, rivals: ValueModel, rng: np.random.Generator) -> None:
        self.seats = seats
        self.finished = 0
        self._rivals = rivals
        self._rng = rng
        self._count = count
        self._spare = self._deal(count)
        self._batch = self._take_spare(count)
        self._ages = np.zeros(count, np.int64)
        self._steps: list[_Step] = []
        self._held = np.ones(CARD_KINDS)
        self._held_by_chance = np.ones(CARD_KINDS)
        self._recent_draws: list[bool] = []

    def advance(self, model: ValueModel) -> Examples:
        """Play on, and return the earliest step's examples, corrected by how their games have gone since."""
        while len(self._steps) <= LATER_STEPS:
            self._steps.append(self._step(model))
        correction = np.zeros(len(self._batch))
        for step, following in zip(self._steps[-2::-1], self._steps[:0:-1], strict=True):
            correction = LAMBDA * ~step.is_over * (following.best + following.surprise + correction - step.reached)
        examples = self._steps.pop(0).examples
        return examples._replace(chances=examples.chances + correction[examples.games])

    def hold_odds(self) -> Floats:
        return (self._held / self._held_by_chance).astype(np.float32)

    def share_drawn(self) -> float:
        """Return the share of draws among the games that have ended since this was last asked."""
        draws, self._recent_draws = self._recent_draws, []
        return sum(draws) / max(1, len(draws))

    def _step(self, model: ValueModel) -> _Step:
        observation = self._batch.observe()
        a_card = log_odds_a_card(observation)
        builds = find_builds(observation, PLAYOUT_WIDTH)
        build_values = evaluate(model, builds, observation)
        kept, places = self._best_few(builds.games, build_values / a_card[builds.games], np.array(len(DISCARDS)))
        is_ending = builds.results[-1, kept] == TO_DISCARD
        ending, going_on = kept[is_ending], kept[~is_ending]
        found = find_discards(builds.results[:-1, ending])
        discard_values = evaluate(model, found, observation.take(builds.games[ending]))
        in_cards = discard_values / a_card[builds.games[ending[found.games]]]
        discards, _ = self._best_few(found.games, in_cards, DISCARDS[places[is_ending]][found.games])

        plans = np.concatenate([going_on, ending[found.games[discards]]])
        order = plans.argsort(kind="stable")
        plans = plans[order]
        games = builds.games[plans]
        results = np.hstack([builds.results[:, going_on], found.results[:, discards]])[:, order]
        values = np.concatenate([build_values[going_on], discard_values[discards]])[order]
        discarded = np.hstack([np.zeros((2, len(going_on)), np.int64), found.discards[:, discards]])[:, order]
        tried = self._batch.take(games)
        luck = self._play_round(model, tried, games, builds.plays_to(plans), results[-1] == TURN_OVER, discarded)
        reached = chances_of_winning(model, tried, self._batch.seats[0, games])

        every = np.concatenate([plans, ending])
        examples = Examples(
            builds.games[every],
            every,
            np.hstack([results, builds.results[:, ending]]),
            observation.matchups.take(builds.games[every], axis=-1),
            np.concatenate([reached - luck, np.zeros(len(ending))]),
        ).take(every.argsort(kind="stable"))
        noise = LOOSE_NOISE * a_card * (self._rng.random(len(a_card)) < LOOSE_SHARE)
        followed = best_of_each(games, values + noise[games] * self._rng.standard_normal(len(games)))
        surprise = (reached - luck - to_chance(values))[followed]
        is_over = self._go_on(tried.take(followed))
        return _Step(examples, to_chance(values[best_of_each(games, values)]), surprise, reached[followed], is_over)

    def _best_few(self, groups: Ints, cards: Floats, counts: Ints) -> tuple[Ints, Ints]:
        """Return where about the best `counts` values of each group are, and the place of each in its group."""
        cards = cards + NOISE * self._rng.standard_normal(len(cards))
        order = np.lexsort((-cards, groups))
        firsts = groups.searchsorted(groups)
        places = np.arange(len(groups)) - firsts
        is_kept = (places < counts) & (cards[order] > cards[order[firsts]] - MAX_DEFICIT)
        return order[is_kept], places[is_kept]

    def _play_round(
        self, model: ValueModel, tried: Batch, games: Ints, plays: list[Ints], ends_turn: Bools, discards: Ints
    ) -> Floats:
        """Play each plan as far as the learner's next choice. Return what the rivals' luck added to its chance."""
        randoms = self._rng.random((self.seats, REPLY_PLANS + 1, RANDOMS, len(self._batch)), np.float32)
        tried.play(plays, randoms[0, 0][:, games])
        ending = np.flatnonzero(ends_turn)
        tried.end_turn(ending, discards[:, ending], randoms[0, 1][:, games])
        replies = tried.take(ending)
        luck = np.zeros(len(tried))
        for place in range(1, self.seats):
            self._count_held_cards(replies.take(np.arange(0, len(replies), 16)))
            sizes = replies.payoff_sizes
            odds = np.exp(-card_worth(sizes.min(axis=0), sizes.min(axis=0)) * sizes)
            share = odds[-place] / odds[1:].sum(axis=0)  # Of what the mover gains, so much is the learner's loss.
            luck[ending] -= share * play_turn(self._rival(), replies, randoms[place][..., games[ending]], Deadline())
        tried.put(ending, replies)
        make_loads(model, tried, randoms[0, 2][:, games])
        return luck

    def _rival(self) -> ValueModel:
        is_loose = self._rng.random() < LOOSE_SHARE
        return self._rivals._replace(network=_Loose(self._rivals.network, self._rng)) if is_loose else self._rivals

    def _go_on(self, batch: Batch) -> Bools:
        """Go on with these games, and new ones in place of those that are over. Return which those were."""
        self._batch = batch
        self._ages += 1
        is_over: Bools = batch.is_over | (self._ages == MAX_STEPS)
        over = np.flatnonzero(is_over)
        self.finished += len(over)
        self._recent_draws += (batch.winners()[over] < 0).tolist()
        self._ages[over] = 0
        batch.put(over, self._take_spare(len(over)))
        return is_over

    def _take_spare(self, count: int) -> Batch:
        while len(self._spare) < count:
            self._spare = Batch.join([self._spare, self._deal(self._count)])
        taken, self._spare = map(self._spare.take, np.split(np.arange(len(self._spare)), [count]))
        return taken

    def _deal(self, count: int) -> Batch:
        """Return about that many new games, each at the first turn of any one of its seats."""
        states = []
        for seed in self._rng.integers(1 << 48, size=count).tolist():
            options = {**HOUSE_RULES[seed % len(HOUSE_RULES)], "cutthroat": bool(self._rng.random() < CUTTHROAT_SHARE)}
            states.append(rules.start(self.seats, options, seed)[0])
        batch = Batch.join(Batch.from_view(s.view(s.turn), [player.hand for player in s.players]) for s in states)
        for place in range(1, self.seats):
            games = np.flatnonzero(np.arange(count) % self.seats >= place)
            part = batch.take(games)
            play_turn(self._rivals, part, self._rng.random((REPLY_PLANS + 1, RANDOMS, len(part))), Deadline())
            batch.put(games, part)
        return batch.take(np.flatnonzero(~batch.is_over))

    def _count_held_cards(self, batch: Batch) -> None:
        kinds = card_kinds(batch.payoffs[-1] & TOP, batch.needs).ravel()
        held = by_rank(batch.hands[-1].sum(axis=0))
        unseen = batch.face_down + batch.reshuffled + held
        by_chance = unseen * held.sum(axis=0) / unseen.sum(axis=0).clip(1)
        self._held = 0.998 * self._held + np.bincount(kinds, held.ravel(), CARD_KINDS)
        self._held_by_chance = 0.998 * self._held_by_chance + np.bincount(kinds, by_chance.ravel(), CARD_KINDS)
