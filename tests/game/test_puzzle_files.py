"""The shipped puzzles, checked by a brute force that knows only the rules, and the solvers that judge them in play."""

import json
from collections import Counter
from functools import cache
from itertools import chain, permutations
from random import Random

import pytest

from game.core.cards import SUITS
from game.core.deadline import Deadline, OutOfTime
from game.core.files import SEEDS
from game.core.phrases import LANGUAGES, Translator, catalogue
from game.malilla import puzzles as malilla_solver
from game.malilla.tricks import points, winning
from game.registry import GAMES, read_position
from game.spite import puzzles as spite_solver
from game.spite.stacks import RANK
from tools.puzzles import malilla as malilla_miner
from tools.puzzles import spite as spite_miner
from tools.puzzles.__main__ import main
from tools.puzzles.mining import PRACTISED, band

each_game = pytest.mark.parametrize("game", ["spite", "malilla"])
sample_then_all = pytest.mark.parametrize("count", [20, pytest.param(None, marks=pytest.mark.slow, id="all")])

SLICE = 500
"""About how many moves a solver tries in its share of a frame."""
MOST_BETWEEN_CHECKS = 100
MOST_SLICES = 60


@cache
def shipped(game):
    return read(SEEDS / "puzzles" / f"{game}.jsonl")


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def sample(game, count):
    return Random(1).sample(shipped(game), count) if count else shipped(game)


def view_of(puzzle):
    return read_position(puzzle["position"])[1]


def start_of(game, puzzle):
    """Return the state that the table is set up with, once it is seen to be the puzzle's own position."""
    solver = GAMES[game].solver(puzzle)
    state = GAMES[game].read_start(solver.start, solver.options, 0)
    view = view_of(puzzle)
    assert state.view(view.seat).piles() == view.piles()
    assert list(state.view(view.seat).legal) == puzzle["position"]["legal"]
    return state


def right_spite_moves(puzzle):
    """Return the first moves after which the rules let the pay-off pile be emptied in the same turn."""
    start = start_of("spite", puzzle)
    seat = start.turn
    assert start.no_drawing
    known = {}

    def wins(state, move):
        state, _ = GAMES["spite"].apply(state, move)
        me = state.players[seat]
        if not me.face_up and not me.face_down:
            return True
        if state.turn != seat:
            return False
        key = me, tuple(sorted(map(len, state.centre)))
        if key not in known:
            known[key] = any(wins(state, move) for move in state.view(seat).legal if " centre:" in move)
        return known[key]

    return {move for move in start.view(seat).legal if wins(start, move)}


def right_malilla_moves(puzzle):
    """Return the first cards after which the rules let the mover's side reach the target against any defence."""
    start = start_of("malilla", puzzle)
    assert list(map(list, start.hands)) == puzzle["hands"]
    side = start.turn % 2
    known = {}

    def with_trick(taken, trick):
        worth = points(trick) + 1
        is_ours = winning(trick, start.turned[1])[0] % 2 == side
        return (taken[0] + worth, taken[1]) if is_ours else (taken[0], taken[1] + worth)

    def makes(state, taken, card):
        plays = (*state.plays, (state.turn, card))
        open_cards = len(plays) % 4
        if not open_cards:
            taken = with_trick(taken, plays[-4:])
        if taken[0] >= puzzle["target"] or 70 - taken[1] < puzzle["target"]:
            return taken[0] >= puzzle["target"]
        state, _ = GAMES["malilla"].apply(state, card)
        suits_led = frozenset(lead[1] for _, lead in plays[::4])
        key = state.hands, state.turn, plays[len(plays) - open_cards :], suits_led, taken
        if key not in known:
            results = (makes(state, taken, card) for card in state.view(state.turn).legal)
            known[key] = any(results) if state.turn % 2 == side else all(results)
        return known[key]

    taken = 0, 0
    for end in range(4, len(start.plays) + 1, 4):
        taken = with_trick(taken, start.plays[end - 4 : end])
    return {card for card in start.view(start.turn).legal if makes(start, taken, card)}


RIGHT_MOVES = {"spite": right_spite_moves, "malilla": right_malilla_moves}


def without_suits(game, puzzle):
    """Return what a puzzle has in common with every one that differs from it only in suits."""
    view = view_of(puzzle)
    if game == "spite":
        hand, payoff, *side = ([RANK[card] for card in pile] for pile in (view.hand, view.me.payoff, *view.me.side))
        return str((sorted(hand), payoff, sorted(side), sorted(map(len, view.centre))))
    piles = [*puzzle["hands"], *([card] for _, card in view.trick), [f"T{view.trump}"]]
    renamings = (str.maketrans(SUITS, "".join(order)) for order in permutations(SUITS))
    return min(str([sorted(card.translate(names) for card in pile) for pile in piles]) for names in renamings)


def obvious_moves(game, puzzle):
    """Return the first moves of the obvious try, and for a harder puzzle those of the practised one too."""
    view = view_of(puzzle)
    is_harder = puzzle["rating"] >= PRACTISED
    if game == "malilla":
        return malilla_miner.obvious(view) | ({malilla_miner.practised(view)} if is_harder else set())
    position = spite_solver.Position.of(view)
    plays = spite_miner.obvious(position) | spite_miner.obvious(position, is_practised=is_harder)
    return {move for move, play in spite_solver.centre_plays(view).items() if play in plays}


@each_game
@sample_then_all
def test_best_is_every_first_move_that_keeps_the_goal_within_reach(game, count):
    for puzzle in sample(game, count):
        assert puzzle["best"], puzzle["id"]
        assert sorted(puzzle["best"]) == sorted(RIGHT_MOVES[game](puzzle)), puzzle["id"]


@each_game
def test_there_are_500_and_no_two_are_the_same_but_for_suits(game):
    puzzles = shipped(game)
    assert len(puzzles) >= 500
    assert len({puzzle["id"] for puzzle in puzzles}) == len(puzzles)
    assert len({without_suits(game, puzzle) for puzzle in puzzles}) == len(puzzles)


@each_game
@sample_then_all
def test_the_obvious_try_fails(game, count):
    for puzzle in sample(game, count):
        moves = obvious_moves(game, puzzle)
        assert moves, puzzle["id"]
        assert moves.isdisjoint(puzzle["best"]), puzzle["id"]


@each_game
def test_the_puzzles_are_spread_over_difficulties_and_themes(game):
    bands = Counter(min(band(puzzle), 1800) for puzzle in shipped(game))
    themes = Counter(puzzle["theme"] for puzzle in shipped(game))
    assert all(bands[lowest] >= 25 for lowest in range(400, 2000, 200))
    assert len(themes) >= 8
    assert max(themes.values()) <= len(shipped(game)) / 5


def test_every_theme_has_a_name_and_a_nudge_and_every_name_has_puzzles():
    themes = {puzzle["theme"] for puzzle in chain(shipped("spite"), shipped("malilla"))}
    for language in LANGUAGES:
        for section in ("puzzle_theme.", "puzzle_nudge."):
            assert {key.removeprefix(section) for key in catalogue(language) if key.startswith(section)} == themes


@pytest.mark.slow
@each_game
def test_the_miner_writes_proved_puzzles_and_the_same_ones_each_time(game, tmp_path, capsys):
    for folder in ("first", "second"):
        main(["--game", game, "--count", "2", "--folder", str(tmp_path / folder)])
        assert f"{game}: kept 2 " in capsys.readouterr().out
    mined = read(tmp_path / "first" / f"{game}.jsonl")
    assert all(set(puzzle["best"]) == RIGHT_MOVES[game](puzzle) for puzzle in mined)
    assert mined == read(tmp_path / "second" / f"{game}.jsonl")


class Slices(Deadline):
    """A deadline that passes once a solver has tried a slice's worth of moves, and starts afresh for the next slice."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.most_between_checks = 0
        self.most_slices = 0
        self._in_slice = 0
        self._since_check = 0
        for owner, name in ((spite_solver.Position, "after"), (malilla_solver.Search, "step")):
            monkeypatch.setattr(owner, name, self._counted(getattr(owner, name)))

    def check(self):
        self._since_check = 0
        if self._in_slice >= SLICE:
            raise OutOfTime

    def ask(self, question, line):
        """Ask again in every slice, as the table does, until there is an answer."""
        for slices in range(1, 10 * MOST_SLICES):
            self._in_slice = self._since_check = 0
            self.most_slices = max(self.most_slices, slices)
            try:
                return question(line, self)
            except OutOfTime:
                continue
        raise AssertionError(f"there is still no answer after {line}")

    def _counted(self, method):
        def counted(*arguments):
            self._in_slice += 1
            self._since_check += 1
            self.most_between_checks = max(self.most_between_checks, self._since_check)
            return method(*arguments)

        return counted


@each_game
@sample_then_all
def test_a_solver_refutes_a_wrong_move_and_solves_the_puzzle_in_slices_that_fit_a_frame(game, count, monkeypatch):
    slices = Slices(monkeypatch)
    for puzzle in sample(game, count):
        solver = GAMES[game].solver(puzzle)
        assert list(slices.ask(solver.best, ())) == puzzle["best"]
        line = (next(move for move in puzzle["position"]["legal"] if move not in puzzle["best"]),)
        while reply := slices.ask(solver.reply, line):
            line = (*line, reply)
        assert not solver.is_solved(line)
        assert Translator("en")(solver.why_failed(line))

        state = start_of(game, puzzle)
        line = ()
        while not solver.is_solved(line):
            move = slices.ask(solver.best, line)[0] if state.turn in solver.seats else slices.ask(solver.reply, line)
            state, _ = GAMES[game].apply(state, move)
            line = (*line, move)
    assert 0 < slices.most_between_checks <= MOST_BETWEEN_CHECKS
    assert 1 < slices.most_slices <= MOST_SLICES
