"""Whichever two lines the review compares, what it says of them is checked on the rules core."""

from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from game.core.phrases import LANGUAGES, Translator
from game.spite.bots.review import Appraiser
from game.spite.notation import parse
from game.spite.stacks import RANK, is_wild, needs
from tests.game.claims import keys_under, made_up_trials, percentages
from tests.game.spite.setups import after, player, table
from tests.game.spite.test_strong_reasons import claims as reason_claims
from tests.game.spite.test_strong_reasons import games, parts, random_plan

NOT_REASONS = {f"spite_review.{name}" for name in ("chart", "deal", "when", "task")}


class Played(NamedTuple):
    """One card of a line. `need` is the rank that it stood for in the centre, and `covered` the side card under it."""

    source: str
    card: str
    target: str
    number: int
    need: int
    covered: tuple[str, ...]


class Account:
    """What a line did, read from the rules core."""

    def __init__(self, state, line):
        seat = state.turn
        self.cards = []
        for move in line:
            view = state.view(seat)
            if step := parse(move):
                need = needs(view.centre[step.number]) if step.target == "centre" else 0
                covered = view.me.side[step.number][-1:] if step.target == "side" else ()
                self.cards.append(Played(step.source, view.card_moved_by(step), *step[-2:], need, covered))
            state = after(state, move)
        self.built, self.loads, discards = (
            [card for card in self.cards if card.target == target] for target in ("centre", "payoff", "side")
        )
        self.discard = discards[0] if discards else None
        self.pays_off = line[-1].startswith("payoff")
        self.sources = Counter(card.source for card in self.built)
        self.ranks = Counter(card.need for card in self.built)
        self.wilds = Counter(card.need for card in self.built if is_wild(card.card))
        self.wilds_spent = len([card for card in self.built if is_wild(card.card) and card.source != "payoff"])
        self.wanted = Counter(map(needs, state.centre))


@cache
def pairs(count):
    """Return positions, each with two random lines that come to different things."""
    rng = Random(0)
    found = []
    for state, _ in games("medium", count):
        appraiser = Appraiser(state.view(state.turn))
        better, played = (tuple(random_plan(state, rng)) for _ in range(2))
        if not appraiser.are_the_same(better, played):
            found.append((state, better, played))
    return found


def claims(state, better, played, trials, details):
    """Return a test for each reason, which says whether it is true of the two lines, with those details."""
    view = state.view(state.turn)
    its, theirs = (Account(state, line) for line in (better, played))
    count, rank, card, rival = map(details.get, ("count", "rank", "card", "rival"))
    shares = details.get("often"), details.get("seldom")

    def is_chain():
        *chain, _ = (play for play in its.built if play.number == its.cards[-1].number)
        return its.pays_off and not theirs.pays_off and len(chain) == count

    return {
        "gain": lambda: float(details["cards"]) == pytest.approx(trials.gap(0, 1).size, abs=0.05),
        "chain": is_chain,
        "winning_chain": lambda: is_chain() and after(state, *better).outcome.winners == (view.seat,),
        "pays_again": lambda: theirs.pays_off and shares == percentages(trials, "pays_again"),
        "blocks": lambda: (
            rival == (view.seat + 1) % len(view.seats) and shares[::-1] == percentages(trials, "rival_pays")
        ),
        "wild_as": lambda: its.wilds.total() == theirs.wilds.total() and its.wilds[rank] > theirs.wilds[rank],
        "loads": lambda: any(load.number == rival and load not in theirs.loads for load in its.loads),
        "no_load": lambda: any(
            (load.number, load.card) == (rival, card) for load in Counter(theirs.loads) - Counter(its.loads)
        ),
        "keeps_wild": lambda: theirs.wilds_spent - its.wilds_spent == count,
        "fresh_hand": lambda: theirs.sources["hand"] < its.sources["hand"] == len(view.hand),
        "draws_more": lambda: its.sources["hand"] - theirs.sources["hand"] == count,
        "digs": lambda: its.sources["side"] - theirs.sources["side"] == count,
        "holds_back": lambda: its.built and len(theirs.built) - len(its.built) == count,
        "builds_nothing": lambda: not its.built and len(theirs.built) == count,
        "wild_shown": lambda: is_wild(theirs.discard.card) and not is_wild(its.discard.card),
        "buries": lambda: theirs.discard.covered == (card,) and its.discard.number != theirs.discard.number,
        "also_builds": lambda: its.ranks[rank] > theirs.ranks[rank],
        "stops_before": lambda: its.wanted[rank] > theirs.wanted[rank],
        "keeps_card": lambda: theirs.discard.card == card and RANK[its.discard.card] != RANK[card],
        "other_stack": lambda: (
            its.discard.number + 1 == details["number"] != details["other"] == theirs.discard.number + 1
        ),
        "other_cards": lambda: its.ranks == theirs.ranks and its.built != theirs.built,
    }


def checked_corrections(compared):
    """Check the reasons for preferring the first line of each pair, and return their keys."""
    rng = Random(0)
    state, line, _ = compared[0]
    names = Appraiser(state.view(state.turn)).trials([line], rng, 0.05).figures
    given = set()
    for state, better, played in compared:
        trials = made_up_trials(names, rng)
        why = Appraiser(state.view(state.turn)).why(better, played, trials)
        assert why[0].key != "spite_review.gain"
        for key, details in (part for reason in why for part in parts(reason)):
            section, name = key.split(".")
            if section == "spite_reason":
                assert reason_claims(after(state, *better[:-1]), better[-1:], details)[name](), (key, better, state)
            else:
                assert claims(state, better, played, trials, details)[name](), (key, better, played, state)
                given.add(key)
        assert all(Translator(language)(reason) for language in LANGUAGES for reason in why)
    return given


@pytest.mark.slow
def test_the_corrections_in_a_few_games_are_true():
    assert len(checked_corrections(pairs(3))) > 10


@pytest.mark.slow
def test_every_correction_is_true_and_each_is_used():
    assert len(pairs(24)) > 3000
    twins = table(player("TH QD", side=["9D 5D", "8C 5C"]), centre=["AS 2S 3S 4S"])
    rare = (twins, *((f"side:{stack} centre:0", "hand:QD side:3") for stack in (0, 1)))
    assert checked_corrections([*pairs(24), rare]) == keys_under("spite_review") - NOT_REASONS
