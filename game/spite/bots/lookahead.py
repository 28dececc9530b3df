"""Samples the unseen cards and plays turns out on them, for Expert to choose among its best plans."""

from collections.abc import Callable
from itertools import zip_longest
from random import Random

import numpy as np

from game.ai.arrays import Floats, Ints
from game.ai.sampling import pick, stratified_randoms
from game.core.deadline import Deadline
from game.spite.bots import features, search
from game.spite.bots.batch import NATURAL, NO_SUIT, ONE, PAYOFF, RANDOMS, RANKS, TOP, Batch, Observation, by_rank
from game.spite.bots.features import TO_DISCARD, TURN_OVER
from game.spite.bots.network import ValueModel, card_worth, load_model, to_chance
from game.spite.stacks import KING, QUEEN

CARD_KINDS = 2 * QUEEN + 1
PLAYOUT_WIDTH = 8
_HANDS_TRIED = 4
"""How many hands are drawn for each one that the next player is dealt."""
_REPLY_PLANS = 4
"""How many of a reply's plans are followed, each as far as a new card. The network values the rest."""
_THREAT_DISTANCE = 3
"""How far below a pay-off card a card showing makes a rival think of blocking."""
_MAX_PLANS = 16
_MAX_DEFICIT = 0.8
"""A plan that the network puts more cards than this behind its favourite is not tried."""
_PRIOR_DEALS = 10
"""The network's own value for a plan counts for as much as this many deals."""
_PRIOR_VARIANCE = 0.4
_MIN_GAP = 0.01
_MIN_SUSPENSE = 0.05
"""However one-sided a game is, a card is taken to change the chance as if p(1 − p) were this much."""
_REPLY_BIAS = (0.1, 0.18)
"""How much too well a plan that ends the turn comes out against one rival, and more. They play a little too weakly."""

Loader = Callable[[ValueModel, Batch, Floats], None]
"""Makes Cutthroat's loads at the start of a turn, with a random number for each new card."""


def card_kinds(payoffs: Ints, needs: Ints) -> Ints:
    """Return, by rank and game, what a card is to a player: wild, or so far below their pay-off and playable or not."""
    ranks = np.arange(RANKS)[:, None]
    kinds: Ints = (payoffs - ranks) % QUEEN + QUEEN * (ranks[:, None] == needs).any(axis=1)
    kinds[KING] = CARD_KINDS - 1
    return kinds


def sample_deals(model: ValueModel, game: Batch, count: int, rng: np.random.Generator, may_have_changed: bool) -> Batch:
    """Return copies of one game in which the rivals' hands are dealt afresh, without suits.

    Players hold on to some cards, wild ones above all. The next player is seldom given a hand that could have paid
    off, and hardly ever one that could have won, unless the centre may have changed since their turn.
    """
    held = by_rank(game.hands[1:].sum(axis=1))
    tried = np.arange(_HANDS_TRIED * count)
    face_down = (game.face_down + held.sum(axis=0)).repeat(len(tried), axis=1)
    hands = np.zeros((len(held), len(tried)), np.int64)
    for hand, payoff, size in zip(hands, game.payoffs[1:] & TOP, held.sum(axis=(1, 2)), strict=True):
        odds = model.hold_odds[card_kinds(payoff, game.needs)]
        for randoms in stratified_randoms(rng, (size, len(tried))):
            ranks = pick(face_down * odds, randoms)
            face_down[ranks, tried] -= 1
            hand += ONE[ranks]

    missing = _cards_short_of_paying_off(game, hands[0])
    order = (8 * missing - (hands[0] >> 4 * QUEEN)).argsort(kind="stable")
    if_it_could = 0.55 if may_have_changed else 0.01 if game.payoff_sizes[1, 0] == 1 else 0.35
    likelihoods = np.where(missing[order] > 0, 1, if_it_could)
    chosen = order[pick(likelihoods[:, None], stratified_randoms(rng, (count,)))]
    deals = game.take(np.zeros(count, np.int64))
    deals.hands[1:] = 0
    deals.hands[1:, NO_SUIT] = hands[:, chosen]
    deals.face_down = face_down[:, chosen]
    return deals


def _cards_short_of_paying_off(game: Batch, hands: Ints) -> Ints:
    payoffs = (game.payoffs[1] & TOP).repeat(len(hands))
    tops = game.sides[1] & features.TOP_THREE
    needs = features.counts_from(payoffs[:1], ONE[game.needs].sum(axis=0))
    missing = features.missing_cards(payoffs, tops, features.counts_from(payoffs, hands & NATURAL))
    short: Ints = features.fewest_missing(missing, needs) - (hands >> 4 * QUEEN) - (tops & TOP == KING).sum()
    return short


def _load_payoff_cards(model: ValueModel, batch: Batch, randoms: Floats) -> None:
    """Load the pay-off card in every game of Cutthroat where it can go. A bot's play-outs load nothing else."""
    victims = batch.legal_loads()[1] > 0
    if len(games := np.flatnonzero(victims.any(axis=0) & ~batch.is_over)):
        part = batch.take(games)
        sources = np.full(len(games), PAYOFF)
        part.load(sources, part.payoffs[0] & TOP, victims[:, games].argmax(axis=0), randoms[:, games])
        batch.put(games, part)


def play_turn(model: ValueModel, batch: Batch, randoms: Floats, load: Loader = _load_payoff_cards) -> Floats:
    """Play the rest of the turn in every game, as the network would. `randoms` are for each plan, then the next draw.

    Returns the turn's luck: how far the new cards after its first draw raised the player's chance of winning.
    """
    load(model, batch, randoms[-1])
    luck = np.zeros(len(batch))
    expected = np.full(len(batch), np.nan)  # The chance after the plan that led to a new card, until that card is used.
    tops = batch.sides[-1] & TOP
    is_threat = (tops == KING) | (((batch.payoffs[-1] & TOP) - tops - 1) % QUEEN < _THREAT_DISTANCE)
    keys = np.bitwise_or.reduce(ONE[tops] * is_threat)

    def observe_distinct(part: Batch, games: Ints) -> tuple[Observation, Ints]:
        # Games that differ only in the previous player's harmless cards share one answer: quicker, and fairer.
        observation = part.observe()
        keys[games] = search.hash_columns(np.vstack([observation.piles, *observation.matchups[:, :4], keys[games]]))
        _, firsts, groups = np.unique(keys[games], return_index=True, return_inverse=True)
        return observation.take(firsts), groups

    games = np.flatnonzero(~batch.is_over)
    for plan_randoms in randoms[:-1]:
        if not len(games):
            break
        part = batch.take(games)
        observation, groups = observe_distinct(part, games)
        builds = search.find_builds(observation, PLAYOUT_WIDTH)
        values = search.evaluate(model, builds, observation)
        chosen = search.best_of_each(builds.games, values)[groups]
        part.play(builds.plays_to(chosen), plan_randoms[:, games])
        batch.put(games, part)
        goes_on = (builds.results[-1, chosen] != TO_DISCARD) & ~part.is_over
        chances = to_chance(values[chosen])
        luck[games] += np.nan_to_num(chances - expected[games])
        expected[games] = np.where(goes_on, chances, np.nan)
        games = games[goes_on]
    if len(games := np.flatnonzero(~batch.is_over)):
        observation, groups = observe_distinct(batch.take(games), games)
        found = search.find_discards(observation.piles)
        values = search.evaluate(model, found, observation)
        chosen = search.best_of_each(found.games, values)[groups]
        luck[games] += np.nan_to_num(to_chance(values[chosen]) - expected[games])
        batch.end_turn(games, found.discards[:, chosen], randoms[-1])
    return luck


def play_replies(model: ValueModel, batch: Batch, randoms: Floats, load: Loader = _load_payoff_cards) -> Floats:
    """Play a turn for each of the last mover's rivals. Return how far their luck lowered that seat's chance."""
    luck = np.zeros(len(batch))
    for place, turn_randoms in enumerate(randoms, 1):
        nearest = batch.payoff_sizes.min(axis=0)
        odds = np.exp(-card_worth(nearest, nearest) * batch.payoff_sizes)
        # What one seat gains, the others lose in proportion to their chances.
        luck += odds[-place] / odds[1:].sum(axis=0) * play_turn(model, batch, turn_randoms, load)
    return luck


def chances_of_winning(model: ValueModel, batch: Batch, seat: Ints | int) -> Floats:
    """Return a seat's chance in each game. It must be to move, unless the game is over."""
    chances: Floats = (batch.winners() == seat).astype(float)
    if len(games := np.flatnonzero(~batch.is_over)):
        chances[games] = to_chance(search.best_log_odds(model, batch.take(games).observe(), PLAYOUT_WIDTH))
    return chances


def chance_a_card(observation: Observation, chance: float) -> float:
    """Return how much a pay-off card adds to that chance of winning, in one game."""
    return float(search.log_odds_a_card(observation)[0]) * max(chance * (1 - chance), _MIN_SUSPENSE)


class Lookahead:
    """Plays one game's best plans out as far as the player's next choice, and drops those that fall behind."""

    def __init__(self, model: ValueModel, game: Batch, plans: list[search.Plan], rng: Random, errors: float) -> None:
        """The plans come best first. One is dropped once it trails the leader by that many standard errors."""
        observation = game.observe()
        matchups = observation.matchups
        has_more_rivals = len(matchups) > 1
        self.plans = [plan for plan in plans[:_MAX_PLANS] if plan.value > plans[0].value - _MAX_DEFICIT]
        self._model = model
        self._game = game
        self._rng = np.random.default_rng(rng.getrandbits(64))
        self._errors = errors
        self._may_have_changed = bool(matchups[0, -1, 0])
        results = np.array([plan.result for plan in self.plans]).T
        self._expected = to_chance(model.log_odds(results, matchups.repeat(len(self.plans), axis=-1)))
        self._a_card = chance_a_card(observation, self._expected[0])
        gains = np.array([plan.gain for plan in self.plans])
        self._expected += self._a_card * (gains + _REPLY_BIAS[has_more_rivals] * (results[-1] == TURN_OVER))
        self._residuals = np.zeros((len(self.plans), 0))
        """By plan and deal, how many cards better it turned out than the network expected."""

    @property
    def best(self) -> search.Plan:
        return self.plans[int(self._scores().argmax())]

    def run(self, trials: int, deadline: Deadline) -> None:
        """Share out some trials, each of one plan on one deal. If time runs out they count for nothing."""
        chances = self._play_out(max(2, trials // len(self.plans)), deadline).reshape(len(self.plans), -1)
        residuals = (chances - self._expected[:, None]) / self._a_card
        self._residuals = np.hstack([self._residuals, residuals])
        scores = self._scores()
        leader = int(scores.argmax())
        deals = self._residuals.shape[1]
        # All plans meet the same deals, so only their differences are uncertain.
        variance = (self._residuals - self._residuals[leader]).var(axis=1)
        error = np.sqrt((deals * variance + 4 * _PRIOR_VARIANCE) / (deals + 4) / (_PRIOR_DEALS + deals))
        is_kept = scores + self._errors * error > scores[leader] + _MIN_GAP
        is_kept[leader] = True
        self.plans = [self.plans[i] for i in np.flatnonzero(is_kept)]
        self._expected = self._expected[is_kept]
        self._residuals = self._residuals[is_kept]

    def _play_out(self, count: int, deadline: Deadline) -> Floats:
        """Return the chance of winning with each plan on each of some new deals. All plans have the same luck."""
        plans, deals = np.divmod(np.arange(len(self.plans) * count), count)
        randoms = stratified_randoms(self._rng, (len(self._game.seats), 1 + _REPLY_PLANS, RANDOMS, count))[..., deals]
        batch = sample_deals(self._model, self._game, count, self._rng, self._may_have_changed).take(deals)
        stages = np.array([plan.stage for plan in self.plans])[plans]
        plays = zip_longest(*(plan.plays for plan in self.plans), fillvalue=(0, 0, 0))
        batch.play([np.array(play).T[:, plans] for play in plays], randoms[0, 0])
        ending = np.flatnonzero(stages == TURN_OVER)
        batch.end_turn(ending, np.array([plan.discard for plan in self.plans]).T[:, plans[ending]], randoms[0, 1])

        reply = batch.take(ending)
        rivals_model = load_model("hard")._replace(deadline=deadline)  # It is much the quicker.
        rivals_luck = play_replies(rivals_model, reply, randoms[1:, ..., ending])
        batch.put(ending, reply)
        chances = chances_of_winning(self._model._replace(deadline=deadline), batch, self._game.seats[0, 0])
        chances[ending] += rivals_luck
        return chances

    def _scores(self) -> Floats:
        corrections = self._residuals.sum(axis=1) / (_PRIOR_DEALS + self._residuals.shape[1])
        scores: Floats = np.array([plan.value for plan in self.plans]) + corrections
        return scores
