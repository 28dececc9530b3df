"""The strong bots' batched copy of the rules, their search and their sampled deals, against the rules core."""

from functools import cache
from random import Random

import numpy as np
import pytest

from game.ai.sampling import pick, stratified_randoms
from game.core.cards import JOKER, RANKS, SUITS
from game.core.deadline import Deadline, OutOfTime
from game.core.events import Moved
from game.core.rules import Budget
from game.spite.bots.advice import to_moves, view_after
from game.spite.bots.basic import easy
from game.spite.bots.batch import (
    HAND,
    NO_SUIT,
    ONE,
    PAYOFF,
    RANDOMS,
    TOP,
    Batch,
    by_rank,
    hand_sizes,
    legal_builds,
    may_end_turn,
)
from game.spite.bots.features import PAID_OFF, TO_DISCARD, TO_DRAW
from game.spite.bots.lookahead import play_replies, sample_deals
from game.spite.bots.network import load_model
from game.spite.bots.search import best_log_odds, best_of_each, find_builds, find_discards
from game.spite.notation import PASS
from game.spite.options import OPTIONS
from game.spite.rules import apply, start
from game.spite.stacks import KING, RANK
from tests.game.spite.core_search import core_builds
from tests.game.spite.setups import after, player, table

TABLES = {
    "long": (2, {"payoff": 30, "stalemate": "fewest"}),
    "long and drawn": (2, {"payoff": 30, "cutthroat": True, "centre": 7}),
    "strict": (2, {"payoff": 30, "empty_stock": "draw", "forced_aces": True}),
    "classic": (3, {"payoff": 10, "jokers": True, "recycle": "now", "centre": 3}),
    "cutthroat": (4, {"payoff": 5, "cutthroat": True, "jokers": True, "recycle": "now"}),
    "crowded": (6, {"payoff": 5, "forced_aces": True, "cutthroat": True}),
}
EVERY_WAY = 10**5
every_table = pytest.mark.parametrize("name", TABLES)


@cache
def game(name, seed, randomness):
    """Return each state with the move made in it. Random moves let the stock run out."""
    state = start(*TABLES[name], seed)[0]
    rng = Random(seed)
    found = []
    while state.turn is not None:
        view = state.view(state.turn)
        is_random = rng.random() < randomness or view.legal == (PASS,)
        found.append((state, rng.choice(view.legal) if is_random else easy(view, rng, Budget()).move))
        state = apply(*found[-1])[0]
    return found


def some_states(name, step):
    return [state for state, _ in game(name, 3, 0.2)[::step]]


def copied(state):
    return Batch.from_view(state.view(state.turn), [player.hand for player in state.players])


def card(rank, suit):
    return JOKER if suit == NO_SUIT else RANKS[rank - 1] + SUITS[suit]


def legal(batch):
    """Return the batched copy's legal moves in the game's notation."""
    piles, matchups, forced_aces = batch.observe()
    builds = legal_builds(piles, matchups[0, 0])[:, 0]
    hand = [(rank, card(rank, suit)) for rank, suit in np.argwhere(by_rank(batch.hands[0, :, 0]))]
    sources = {f"side:{i}": builds[i] for i in range(4)} | {"payoff": builds[PAYOFF]}
    sources |= {f"hand:{name}": builds[-1] if rank == KING else builds[HAND] & ONE[rank] for rank, name in hand}
    needs = list(enumerate(batch.needs[:, 0]))
    moves = {f"{source} centre:{i}" for source, met in sources.items() for i, need in needs if met & ONE[need]}
    for seat, suit, from_hand, from_payoff in zip(
        batch.seats[:, 0], batch.payoff_suits[:, 0], *batch.legal_loads()[..., 0], strict=True
    ):
        moves |= {f"hand:{card(rank, suit)} payoff:{seat}" for rank in range(KING + 1) if from_hand & ONE[rank]}
        moves |= {f"payoff payoff:{seat}"} if from_payoff else set()
    if may_end_turn(piles, matchups[0, 0], forced_aces)[0]:
        moves |= {f"hand:{name} side:{i}" for _, name in hand for i in range(4)} or {PASS}
    return moves


def contents(batch, actions):
    """Return all that does not depend on which cards the move drew or turned up."""
    hands = batch.hands.sum(axis=1)
    first = 1 if "turn_up" in actions else 0
    hidden = batch.face_down + batch.reshuffled + by_rank(hands).sum(axis=0) + by_rank(ONE[batch.payoffs[0] & TOP])
    arrays = {
        **{name: getattr(batch, name) for name in ("seats", "payoff_sizes", "needs", "wilds", "set_aside", "passes")},
        "hands": batch.hands[1:] if "draw" in actions else batch.hands,
        "hand sizes": hand_sizes(hands),
        "sides": batch.sides & (1 << 52) - 1,  # A very deep stack's lowest cards are forgotten.
        "payoffs": [batch.payoffs[first:], batch.payoff_suits[first:]],
        "stock": batch.undealt + batch.reshuffled.sum(axis=0),
        "hidden": hidden,
    }
    return {name: np.array(array).tolist() for name, array in arrays.items()}


def check_move(state, move, randoms):
    batch = copied(state)
    assert legal(batch) == set(state.view(state.turn).legal)
    batch.make(move, randoms)
    result, events = apply(state, move)
    assert batch.is_over[0] == (result.turn is None)
    assert batch.winners()[0] == (result.outcome.winners[0] if result.outcome and result.outcome.winners else -1)
    if result.turn is not None:
        actions = {event.action for event in events if isinstance(event, Moved)}
        assert contents(batch, actions) == contents(copied(result), actions)
        assert min(batch.face_down.min(), batch.reshuffled.min(), batch.hands.min()) >= 0


def test_the_tables_change_every_option_that_bears_on_one_game():
    changed = {name for _, options in TABLES.values() for name in options}
    assert changed == {option.name for option in OPTIONS} - {"target"}


@every_table
@pytest.mark.parametrize("randomness", [0, 0.9])
def test_the_legal_moves_and_their_results_are_those_of_the_rules_core(name, randomness):
    rng = np.random.default_rng(0)
    for state, move in game(name, 1, randomness):
        check_move(state, move, rng.random((RANDOMS, 1)))


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        (table(player("5D 7D 5H JK", "9C 6D"), cutthroat=True), ["hand:5D payoff:1", "payoff payoff:1"]),
        (table(player("QD AD", "QD"), player("TD", "KD"), cutthroat=True), ["payoff payoff:1"]),
        (table(player("KD", "9C JK"), player("TD", "QD"), cutthroat=True), ["hand:KD payoff:1", "payoff centre:0"]),
        (table(player("QD KD", "9C JK"), player("TD", "JK"), cutthroat=True), ["hand:QD side:0"]),
        (
            table(player("KD 9S"), player("2S", "8C QD"), cutthroat=True),
            ["hand:KD payoff:1", "hand:9S side:0", "payoff centre:0"],
        ),
        (table(player("", "9C AC"), player("TD"), stock="", forced_aces=True), ["payoff centre:2", PASS]),
        (table(player("AH"), stock="2H", empty_stock="draw", stalemate="fewest"), ["hand:AH centre:0"]),
        *(
            (table(player("", "9C 9C"), player("", theirs), stock="", stalemate=stalemate), [PASS, PASS])
            for theirs in ("8C", "8C 8C", "8C 8C 8D")
            for stalemate in ("draw", "fewest")
        ),
    ],
)
def test_so_are_those_of_rare_situations(state, moves):
    for move in moves:
        check_move(state, move, np.full((RANDOMS, 1), 0.5))
        state = after(state, move)


def ranks(counts):
    return tuple(np.repeat(np.arange(KING + 1), by_rank(np.array([counts]))[:, 0]).tolist())


def unpacked(result):
    hand, needs, _, *sides, stage = result
    stacks = tuple(tuple(int(digit, 16) for digit in f"{stack:x}".lstrip("0")) for stack in sides)
    return (ranks(hand), ranks(needs), stacks), {PAID_OFF: "paid", TO_DRAW: "draw", TO_DISCARD: "discard"}[stage]


@every_table
def test_a_wide_search_finds_just_what_the_rules_core_allows(name):
    states = some_states(name, 7)
    builds = find_builds(Batch.join(map(copied, states)).observe(), EVERY_WAY)
    for number, state in enumerate(states):
        found = builds.results[:, builds.games == number].T.tolist()
        assert sorted(map(unpacked, found)) == sorted(core_builds(state))


@every_table
def test_every_sequence_found_is_legal_and_ends_where_it_says(name):
    for state in some_states(name, 11):
        view = state.view(state.turn)
        builds = find_builds(copied(state).observe(), 4)
        batch = copied(state).take(builds.games)
        batch.play(builds.plays_to(np.arange(len(batch))), np.zeros((RANDOMS, len(batch))))
        assert (batch.observe().piles == builds.results[:-1])[:, builds.results[0] > 0].all()
        for number, (*piles, stage) in enumerate(builds.results.T.tolist()):
            moves = to_moves(view, builds.sequence(number))
            now = view_after(view, moves)
            if stage == PAID_OFF:
                assert moves[-1].startswith("payoff")
            elif stage == TO_DRAW:
                assert sum(move.startswith("hand") for move in moves) == len(view.hand)
            else:
                assert Batch.from_view(now).observe().piles[:, 0].tolist() == piles
                for discard in find_discards(np.array([piles]).T).discards.T.tolist():
                    assert to_moves(now, [], discard)[0] in now.legal


def test_a_narrow_search_still_finds_a_long_chain():
    state = table(player("5H 6H KH 2D 3D", "9C 9C TC", ["9D 8D", "AD", "4D"]), centre=["AS 2S 3S 4S"])
    assert PAID_OFF in find_builds(copied(state).observe(), 6).results[-1]


def test_every_discard_is_found_once():
    states = [state for state, _ in game("long", 1, 0.9)]
    found = find_discards(Batch.join(map(copied, states)).observe().piles)
    for number, state in enumerate(states):
        me = state.players[state.turn]
        sides = [tuple(RANK[card] for card in stack) for stack in me.side]
        expected = {(RANK[card], sides.index(stack)) for card in me.hand for stack in sides} or {(0, 0)}
        is_mine = found.games == number
        assert sorted(map(tuple, found.discards[:, is_mine].T.tolist())) == sorted(expected)
        batch = copied(state).take(found.games[is_mine] - number)
        batch.end_turn(np.arange(len(batch)), found.discards[:, is_mine], None)
        assert (batch.hands[-1].sum(axis=0) == found.results[0, is_mine]).all()
        assert (batch.sides[-1] == found.results[3:7, is_mine] & (1 << 56) - 1).all()


@every_table
def test_sampled_deals_look_like_the_real_one(name):
    for state in some_states(name, 13):
        real = copied(state)
        blind = Batch.from_view(state.view(state.turn))
        sampled = sample_deals(load_model("hard"), blind, 3, np.random.default_rng(1), False)
        for batch in (blind, sampled):
            assert all((its == reals).all() for its, reals in zip(batch.observe(), real.observe(), strict=True))
            assert (batch.payoff_sizes == real.payoff_sizes).all()
            assert batch.face_down.min() >= 0


def test_a_rival_is_seldom_dealt_the_card_that_would_have_let_them_pay_off():
    model = load_model("hard")._replace(hold_odds=np.ones_like(load_model("hard").hold_odds))

    def share_of_fives(payoff):
        state = table(player("9H TH TS QH JD", "9C 9C QC"), player("TD TD 8D 8D", payoff), centre=["AS 2S 3S 4S"])
        deals = sample_deals(model, Batch.from_view(state.view(0)), 500, np.random.default_rng(1), False)
        return (by_rank(deals.hands[1].sum(axis=0))[5] > 0).mean()

    assert 0 < share_of_fives("2D 6D") < 0.7 * share_of_fives("2D JC")


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_in_a_play_out_every_rival_takes_a_turn(seats):
    rivals = [player("3H 7H TH TS QH", "9C 9C 5C") for _ in range(seats - 1)]
    state = table(player("9H 9S 9D JH JS", "9C 9C 2D"), *rivals, centre=["AS 2S 3S 4S"] * 4)
    batch = Batch.from_view(state.view(0), [each.hand for each in state.players])
    randoms = np.random.default_rng(0).random((seats, 5, RANDOMS, 1))
    batch.make("hand:JH side:0", randoms[0, 0])
    play_replies(load_model("hard"), batch, randoms[1:])
    assert batch.seats[:, 0].tolist() == list(range(seats))
    assert batch.sides.any(axis=1).all()
    assert batch.payoff_sizes[1, 0] < batch.payoff_sizes[0, 0]


def test_a_search_stops_once_its_time_is_up():
    observation = Batch.from_view(table(player("7D TH", "9C QC")).view(0)).observe()
    with pytest.raises(OutOfTime):
        best_log_odds(load_model("hard")._replace(deadline=Deadline(0)), observation, 8)


def test_stratified_randoms_pick_each_row_as_often_as_its_odds_say():
    picked = pick(np.array([[0], [1], [0], [3], [0]]), stratified_randoms(np.random.default_rng(0), (40,)))
    assert np.bincount(picked, minlength=5).tolist() == [0, 10, 0, 30, 0]


def test_each_games_best_is_found_and_a_tie_goes_to_the_first():
    assert best_of_each(np.array([0, 0, 1, 2, 2, 2]), np.array([1, 3, -2, 5, 0, 5])).tolist() == [1, 2, 3]
