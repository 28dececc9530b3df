"""What every game promises, at every seat count."""

import json
from collections import Counter
from functools import cache
from importlib import import_module
from itertools import cycle
from random import Random

import pytest

from game.core.decoding import read_json
from game.core.events import Moved, Outcome, Scored, Told, as_seen_by, ends_a_turn
from game.core.phrases import LANGUAGES, Translator, catalogue
from game.core.rules import Budget, IllegalMove, cuts
from game.core.visible_state import VisibleState
from game.records.setup import FAMILY
from game.registry import GAMES, LEVELS, advise, read_position, write_position

QUICK_LEVELS = LEVELS[:3]
A_LITTLE = Budget(rounds=1)
HELPERS = {name: import_module(f"tests.game.{name}.contract") for name in GAMES}
HOUSE_RULES = {name: helpers.HOUSE_RULES for name, helpers in HELPERS.items()}
TABLES = [(n, seats, i) for n, game in GAMES.items() for seats in game.seat_counts for i in range(len(HOUSE_RULES[n]))]


def marked(table):
    """The quick tests take each game's smallest table under every set of rules, and its largest under the last."""
    name, seats, rules = table
    counts = GAMES[name].seat_counts
    is_quick = seats == min(counts) or (seats == max(counts) and rules == len(HOUSE_RULES[name]) - 1)
    return pytest.param(table, id="-".join(map(str, table)), marks=() if is_quick else pytest.mark.slow)


pytestmark = pytest.mark.parametrize("table", [marked(table) for table in TABLES])


def play(table, seed, levels=QUICK_LEVELS[::-1], characters=("",)):
    name, seats, rules = table
    game, rng = GAMES[name], Random(seed)
    steps = [game.start(seats, HOUSE_RULES[name][rules], seed)]
    while (state := steps[-1][0]).turn is not None and len(steps) < 20_000:
        level = levels[state.turn % len(levels)]
        character = characters[state.turn % len(characters)]
        steps.append(
            game.apply(state, advise(game, level, game.view(state, state.turn), rng, character=character).move)
        )
    return steps


@cache
def history(table):
    return play(table, 1)


def positions(table, most=30):
    states = [state for state, _ in history(table)[:-1]]
    return states[:: 1 + len(states) // most]


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_games_end_with_an_outcome(table, level):
    state, events = play(table, 2, [level])[-1]
    assert state.turn is None
    assert events[-1] is state.outcome
    assert state.outcome.winners in ((), *GAMES[table[0]].sides(table[1]))


@pytest.mark.parametrize("level", QUICK_LEVELS[1:])
def test_the_family_plays_games_to_their_end(table, level):
    state, _ = play(table, 2, [level], Random(str(table)).sample(FAMILY, len(FAMILY)))[-1]
    assert state.outcome


def test_the_same_seed_gives_the_same_game_and_another_seed_another(table):
    name, seats, rules = table
    assert play(table, 1) == history(table)
    assert GAMES[name].start(seats, HOUSE_RULES[name][rules], 2)[1] != history(table)[0][1]


def test_cards_are_conserved(table):
    for state, _ in history(table):
        present = Counter(card for pile in GAMES[table[0]].all_face_up(state).values() for card in pile)
        assert present == Counter(HELPERS[table[0]].pack(state))


def test_exactly_the_legal_moves_are_accepted_and_the_rest_refused_with_a_reason(table):
    game = GAMES[table[0]]
    for state in positions(table):
        view, accepted = game.view(state, state.turn), []
        for move in [*HELPERS[game.name].conceivable_moves(view), "", "payoff", "hand:ZZ side:0", "7H 7H"]:
            try:
                game.apply(state, move)
                accepted.append(move)
            except IllegalMove as refused:
                assert refused.reason == view.refusal(move)
                assert Translator(pack=game.pack)(refused.reason)
        assert accepted
        assert sorted(accepted) == sorted(view.legal)


def test_the_clock_ends_any_turn_with_legal_moves_that_it_can_name(table):
    game = GAMES[table[0]]
    gestures = game.gestures(table[1], HOUSE_RULES[table[0]][table[2]])
    for state in positions(table):
        for _ in range(8):
            view = game.view(state, state.turn)
            move = game.timeout_move(view)
            assert f"clock_move.{gestures.verb(gestures.route(view, move))}" in catalogue("en")
            state, events = game.apply(state, move)
            if any(map(ends_a_turn, events)):
                break
        else:
            pytest.fail("the turn never ended")


def test_every_legal_move_has_a_gesture_that_makes_it(table):
    game = GAMES[table[0]]
    gestures = game.gestures(table[1], HOUSE_RULES[table[0]][table[2]])
    for state in positions(table):
        view = game.view(state, state.turn)
        for move in view.legal:
            route = gestures.route(view, move)
            assert move == (gestures.move(route) if route else gestures.pass_move) or move in cuts(view)
            assert not route or (route[:2] in gestures.sources(view) and route.target in gestures.places(view.seat))


def test_nobody_moves_out_of_turn_or_after_the_end(table):
    game, first, last = GAMES[table[0]], history(table)[0][0], history(table)[-1][0]
    move, waiting = game.view(first, first.turn).legal[0], game.view(first, (first.turn + 1) % table[1])
    assert (waiting.legal, waiting.refusal(move).key) == ((), "refusal.wait")
    assert game.view(last, 0).legal == game.view(last, None).legal == ()
    with pytest.raises(IllegalMove):
        game.apply(last, move)


def test_a_seats_events_rebuild_its_view(table):
    def tidy(piles):
        return {place: Counter(pile) if place.pile == "hand" else tuple(pile) for place, pile in piles.items() if pile}

    game, steps = GAMES[table[0]], history(table)
    for seat in (None, 0, table[1] - 1):
        visible = VisibleState(len(HELPERS[game.name].pack(steps[0][0])))
        for state, events in steps:
            for event in as_seen_by(seat, events):
                visible.follow(event)
            view = game.view(state, seat)
            assert tidy(visible.piles) == tidy(view.piles())
            assert (visible.facts, visible.outcome) == (view.facts(), state.outcome)


def test_no_event_shows_a_seat_the_stock_or_anothers_hand(table):
    moved = [e for _, events in history(table) for e in as_seen_by(0, events) if isinstance(e, Moved)]
    hidden = [e for e in moved if e.target.pile == "stock" or (e.target.pile == "hand" and e.target.seat != 0)]
    assert hidden
    assert not any(card for event in hidden for card in event.cards)


def test_re_dealing_the_unseen_cards_changes_neither_a_view_nor_a_seeded_bots_move(table):
    game, rng, differences = GAMES[table[0]], Random(3), 0
    for state in positions(table, 12):
        other = HELPERS[game.name].redealt(state, state.turn, rng)
        differences += other._replace(seed=state.seed) != state
        view, other_view = game.view(state, state.turn), game.view(other, state.turn)
        assert view == other_view
        for level in LEVELS:
            assert advise(game, level, view, Random(5), A_LITTLE) == advise(
                game, level, other_view, Random(5), A_LITTLE
            )
    assert differences


def test_re_dealing_the_unseen_cards_changes_no_characters_move(table):
    game = GAMES[table[0]]
    rng = Random(4)
    for state, character in zip(positions(table, 6), cycle(rng.sample(FAMILY, len(FAMILY)))):
        views = [game.view(each, state.turn) for each in (state, HELPERS[game.name].redealt(state, state.turn, rng))]
        for level in LEVELS:
            first, second = (advise(game, level, view, Random(5), A_LITTLE, character) for view in views)
            assert first == second
            assert first.move in views[0].legal
            assert "{" not in Translator(pack=game.pack)(first.reason)


def test_a_position_reads_back_as_the_same_view(table):
    game = GAMES[table[0]]
    for state in positions(table, 200):
        view = game.view(state, state.turn)
        if not cuts(view):  # No bot is asked to cut.
            assert read_position(read_json(json.dumps(write_position(game, view)).encode())) == (game, view)


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_a_game_or_a_bot_says_can_be_put_into_words(table, language):
    game = GAMES[table[0]]
    said = [
        advise(game, level, game.view(s, s.turn), Random(1), A_LITTLE).reason
        for s in positions(table, 8)
        for level in LEVELS
    ]
    for event in (event for _, events in history(table) for event in events):
        match event:
            case Told(news=news) if news:
                said.append(news)
            case Scored(title, lines, verdict, _):
                said += [title, verdict, *(line.label for line in lines)]
            case Outcome(how=how):
                said.append(how)
    assert all("{" not in Translator(language, game.pack)(phrase) for phrase in said)
