"""Finds Malilla puzzles: endings in which a card that is not the obvious one brings clearly more points."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise, permutations, takewhile
from random import Random

from game.core.cards import SUITS, Card, Cards
from game.core.deadline import Deadline, OutOfTime
from game.malilla import GAME
from game.malilla.puzzles import MOST_CARDS, MalillaSolver, Position, Search, points_taken
from game.malilla.rules import State
from game.malilla.tricks import PACK, POINTS, STRENGTH, Trick, beats, winning
from game.malilla.view import View
from game.registry import advise, write_position
from tools.puzzles.mining import PRACTISED, Puzzle, WorkLimit, bots_game, is_easy_to_guess, puzzle_id
from tools.puzzles.rating import WeakSolver, rate

GAMES_PER_PUZZLE = 10
MOST_POSITIONS = 12_000
LEAST_MARGIN = 3
"""Every wrong first card falls short by at least this many points."""
_PARTNER = 2


def mine(rng: Random) -> Iterator[Puzzle]:
    """Play one deal between bots, and yield a puzzle from its last tricks if they hold one."""
    states = list(bots_game(GAME, ("medium",) * 4, {"deals": 1}, rng))
    cards = rng.choice((2, 3, 3, 4, 4, MOST_CARDS, MOST_CARDS))
    for state in (state for state in states if len(state.hands[state.turn]) == cards):
        with suppress(OutOfTime):
            if puzzle := _puzzle(_from_seat_zero(state), rng):
                yield puzzle
                return


def obvious(view: View) -> set[Card]:
    """Return the cards of the obvious try: lead the highest card, and follow with the cheapest that is allowed."""

    def cost(card: Card) -> tuple[int, ...]:
        if not view.trick:
            return (-STRENGTH[card],)
        return 1 if card[1] == view.trump else 0, POINTS[card]

    least = min(map(cost, view.legal))
    return {card for card in view.legal if cost(card) == least}


def practised(view: View) -> Card:
    """Return the card of a practised player, which is Medium's. That bot leaves nothing to chance."""
    return advise(GAME, "medium", view, Random(0)).move


def theme(view: View, solver: MalillaSolver, can_win: bool) -> str | None:
    """Return the theme that holds for every right first card, if there is one.

    `can_win` says whether some lead would win the first trick against any defence.
    """
    best = solver.best((), Deadline())
    wrong = [card for card in view.legal if card not in best]
    themes = set()
    for card in best:
        trick = _first_trick(view, solver, card)
        if view.trick:
            themes.add(_following_theme(view, trick, wrong))
        else:
            themes.add(_leading_theme(view, trick, can_win))
    return themes.pop() if len(themes) == 1 else None


def _puzzle(state: State, rng: Random) -> Puzzle | None:
    view = state.view(0)
    tried = obvious(view)
    if len(tried) == len(view.legal):
        return None
    position = Position.of(state)
    search = Search(view)
    limit = WorkLimit(MOST_POSITIONS)
    floor = max(search.most_after(position, card, limit) for card in sorted(tried))
    if not search.makes(position, floor + LEAST_MARGIN, limit):
        return None
    results = sorted({search.most_after(position, card, limit) for card in view.legal}, reverse=True)
    # A card that is nearly as good as the best is accepted too, so the target lies just above the first clear drop.
    near = list(takewhile(lambda pair: pair[0] - pair[1] < LEAST_MARGIN, pairwise(results)))
    need = results[len(near)]
    if need <= floor or results[0] - need >= LEAST_MARGIN:
        return None
    puzzle: Puzzle = {
        "target": points_taken(view) + need,
        "hands": state.hands,
        "position": write_position(GAME, view),
    }
    solver = MalillaSolver(puzzle)
    best = solver.best((), Deadline())
    if is_easy_to_guess(len(best), len(view.legal)):
        return None
    can_win = any(_wins_the_trick(search, position, card) for card in view.legal)
    if not (key := theme(view, solver, can_win)):
        return None
    rating = rate(GAME, solver, _panel(search), rng)
    if rating >= PRACTISED and practised(view) in best:
        return None
    return {"id": puzzle_id(GAME, _content(state)), "theme": key, "rating": rating, "best": best, **puzzle}


def _from_seat_zero(state: State) -> State:
    """Return the same deal with the mover in seat 0, sorted hands and the default rules."""
    turn = state.turn
    assert turn is not None
    return state._replace(
        options=state.options._replace(deals=0),
        turn=0,
        dealer=(state.dealer - turn) % 4,
        score=state.score[::-1] if turn % 2 else state.score,
        hands=tuple(tuple(sorted(state.hands[(seat + turn) % 4], key=PACK.index)) for seat in range(4)),
        plays=tuple(((seat - turn) % 4, card) for seat, card in state.plays),
    )


def _content(state: State) -> list[list[str]]:
    """Return the hands and the open trick, with the suits renamed in the one way that all like endings share."""
    trump = state.turned[1]
    piles = [*state.hands, *((card,) for _, card in state.view(0).trick)]
    orders = ([trump, *others] for others in permutations(SUITS.replace(trump, "")))
    return min([sorted(f"{order.index(card[1])}{card[0]}" for card in pile) for pile in piles] for order in orders)


def _first_trick(view: View, solver: MalillaSolver, first: Card) -> Trick:
    """Return the first trick as the solver plays it from that card."""
    line: Cards = (first,)
    while len(view.trick) + len(line) < 4:
        line = (*line, solver.reply(line, Deadline()) or solver.best(line, Deadline())[0])
    return (*view.trick, *enumerate(line))


def _wins_the_trick(search: Search, position: Position, card: Card) -> bool:
    """Say whether the mover's side can be sure of the open trick after that card."""
    after, gain = search.step(position, card)
    if not after.trick:
        return gain > 0
    wins = (_wins_the_trick(search, after, following) for following in search.legal(after))
    return any(wins) if search.is_ours(after) else all(wins)


def _leading_theme(view: View, trick: Trick, can_win: bool) -> str | None:
    card = trick[0][1]
    taker, top = winning(trick, view.trump)
    is_trumped = top[1] != card[1]
    if taker % 2:
        if is_trumped:
            return "force_trump"
        if any(beats(other, top, view.trump) for other in view.hand if other[1] == card[1]):
            return "duck"
        if can_win:
            return "give_lead"
    if card[1] == view.trump:
        return "draw_trumps" if any(seat % 2 and played[1] == view.trump for seat, played in trick) else None
    if taker == _PARTNER:
        return "partner_trumps" if is_trumped else "to_partner"
    return None if taker % 2 else "cash"


def _following_theme(view: View, trick: Trick, wrong: list[Card]) -> str | None:
    card = trick[len(view.trick)][1]
    tried = obvious(view)
    leader, top = winning(view.trick, view.trump)
    taker, _ = winning(trick, view.trump)
    is_ahead = beats(card, top, view.trump)
    if is_ahead and leader == _PARTNER:
        return None if any(beats(other, top, view.trump) for other in tried) else "overtake"
    # A trump that is worth more is held back for another reason, so it doesn't spoil the theme.
    poorer = tried.union(other for other in wrong if other[1] != view.trump)
    if taker == _PARTNER and all(POINTS[card] > POINTS[other] for other in poorer):
        return "feed"
    if is_ahead and all(beats(card, other, view.trump) for other in tried):
        return "go_high"
    return None if is_ahead else "keep"


def _panel(search: Search) -> list[WeakSolver]:
    """Return the weaker solvers, with an empty memory for one puzzle."""

    @cache
    def outlook(position: Position, card: Card, tricks: int) -> float:
        """Return the points to be had in that many tricks, and half of the rest."""
        after, gain = search.step(position, card)
        tricks = tricks if after.trick else tricks - 1
        if not tricks or not after.left:
            return gain + after.left / 2
        results = [outlook(after, card, tricks) for card in search.legal(after)]
        return gain + (max(results) if search.is_ours(after) else min(results))

    def look_ahead(tricks: int, noise: float, state: State, rng: Random) -> Card:
        position = Position.of(state)
        return max(search.legal(position), key=lambda card: outlook(position, card, tricks) + rng.gauss(0, noise))

    def bot(level: str, state: State, rng: Random) -> Card:
        return advise(GAME, level, state.view(state.turn), rng).move

    @cache
    def medium(state: State) -> Card:
        return practised(state.view(state.turn))  # It is slow on the ninth trick.

    return [
        WeakSolver(300, partial(bot, "random")),
        WeakSolver(500, partial(bot, "easy")),
        WeakSolver(800, partial(look_ahead, 1, 1.5)),
        WeakSolver(1000, lambda state, rng: medium(state)),
        WeakSolver(1200, partial(look_ahead, 2, 3.0)),
        WeakSolver(1450, partial(look_ahead, 2, 1.0)),
        WeakSolver(1700, partial(look_ahead, 3, 2.0)),
        WeakSolver(1950, partial(look_ahead, 3, 0.5)),
    ]
