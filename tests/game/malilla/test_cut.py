"""The cut: what it does to the cards, who is asked, and what follows from it in a live game and its record."""

import json
from contextlib import closing

import pytest

from game.core.rules import DECLINE_CUT, cuts, is_cut
from game.live.commands import AskHint, CloseScore, MakeMove, SetAbsence, Undo
from game.live.live_game import LiveGame
from game.live.turn_manager import CUT_SECONDS
from game.modes.review.decisions import DecisionReader
from game.records.narration import log_lines
from game.records.record import Record
from game.records.save_format import as_json, read_record
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from tests.support import outside_bot, run
from tools.prepared_games import played


def setup_of(players="human human human human", seed=3, cut=True, **fields):
    return GameSetup.of("malilla", players.split(), {"cut": True} if cut else {}, seed=seed, **fields)


def pack_of(timeline):
    """The order in which the last deal's cards were dealt."""
    events = timeline.events(len(timeline))
    return [event.cards[0] for event in events if getattr(event, "action", "") in ("deal", "show")]


def log_of(timeline):
    return [line.key for line in log_lines(timeline, range(len(timeline) + 1))]


@pytest.mark.parametrize("depth", [0, 1, 17, 39])
def test_a_cut_puts_the_top_cards_underneath_and_declining_deals_the_uncut_pack(depth):
    uncut = pack_of(Timeline(Record(setup_of(cut=False))))
    assert pack_of(Timeline(Record(setup_of(), moves=(f"cut:{depth}",)))) == uncut[depth:] + uncut[:depth]


def test_the_dealers_left_is_asked_before_each_deal_and_sees_no_card():
    record = played(setup_of())
    timeline = Timeline(record)
    asked = [at for at, move in enumerate(record.moves) if is_cut(move)]
    assert asked == list(range(0, len(record.moves), 41)) and len(asked) > 1
    for at in asked:
        view = timeline.view(at, timeline.turn(at))
        assert view.seat == (view.dealer - 1) % 4 and len(cuts(view)) == 40
        assert not any(any(cards) for cards in view.piles().values()) and view.facts()["turned"] is None


def test_the_log_tells_of_a_cut_only_if_there_was_one():
    assert "news.cuts" not in log_of(Timeline(Record(setup_of(cut=False))))
    assert "news.cuts" not in log_of(Timeline(Record(setup_of(), moves=(DECLINE_CUT,))))
    assert "news.cuts" in log_of(Timeline(Record(setup_of(), moves=("cut:9",))))


@pytest.mark.parametrize("clock", ["none", "blitz", "bank"])
def test_a_person_who_lets_the_offer_pass_declines_at_no_cost_and_play_has_not_begun(clock):
    with closing(LiveGame(Record(setup_of(clock=clock)))) as live:
        before = live.record.left_ms
        live.update(CUT_SECONDS - 1, speed=1000)
        assert live.cut_seconds_left == pytest.approx(1)
        live.update(1)
        assert live.timeline.moves == [DECLINE_CUT] and live.cut_seconds_left is None
        assert (live.record.left_ms, live.record.made_by, live.assisted, live.has_begun) == (before, {}, False, False)


def test_the_offer_waits_for_a_phone_that_has_not_come():
    with closing(LiveGame(Record(setup_of("phone phone phone phone")))) as live:
        live.send(live.turn, SetAbsence("awaited"))
        live.update(99)
        assert live.cut_seconds_left == CUT_SECONDS


def test_a_cut_has_no_hint_and_cannot_be_undone():
    seed = next(seed for seed in range(99) if Timeline(Record(setup_of(seed=seed))).turn(0) == 0)
    with closing(LiveGame(Record(setup_of("human easy easy easy", seed)))) as live:
        assert live.send(0, AskHint()).key == "refusal.cut_first"
        assert live.send(0, MakeMove("cut:40")).key == "refusal.cut_first"
        assert live.send(0, MakeMove("cut:12")) is None
        assert live.send(0, Undo()).key == "undo.nothing"
        assert live.send(0, MakeMove("cut:12")) and not live.assisted


def test_a_bot_declines_at_once():
    with closing(LiveGame(Record(setup_of("expert expert expert expert")))) as live:
        assert live.cut_seconds_left is None
        live.update(0)
        assert live.timeline.moves == [DECLINE_CUT]


def test_an_outside_bot_is_never_asked(tmp_path):
    source = """for line in sys.stdin:
    position = json.loads(line)
    if "legal" in position:
        assert len(position["legal"]) <= 10
        print(json.dumps({"move": position["legal"][0]}), flush=True)
"""
    seats = f"{outside_bot(tmp_path, source)},random,random,random"
    common = ("arena", "malilla", "--seats", seats, "--games", "2", "--seed", "1", "--json")
    with_cut, without = (json.loads(run(*common, *more).stdout) for more in (("--option", "cut=true"), ()))
    assert with_cut["wins"] == without["wins"] and with_cut["points_a_deal"] == without["points_a_deal"]


def test_the_same_cards_repeat_the_cuts_unasked_and_survive_saving(tmp_path):
    earlier = Record(setup_of(), moves=("cut:7",))
    path = tmp_path / "game.json"
    path.write_text(as_json(Record(earlier.setup.with_cards_of(earlier.moves))), encoding="utf-8")
    with closing(LiveGame(read_record(path))) as live:
        assert live.cut_seconds_left is None and live.send(live.turn, MakeMove("cut:8"))
        live.update(0)
        assert pack_of(live.timeline) == pack_of(Timeline(earlier))
        while not live.score:
            live.send(live.turn, MakeMove(live.view(live.turn).legal[0]))
        live.send(None, CloseScore())
        assert live.cut_seconds_left == CUT_SECONDS


def test_a_numbered_deal_offers_no_cut():
    assert setup_of().with_numbered_deal(5).options == setup_of().with_cards_of([DECLINE_CUT]).options == {}


def test_the_review_passes_over_cuts():
    def decisions(cut):
        reader = DecisionReader(played(setup_of(cut=cut)), 0)
        reader.advance(10**6)
        return [(each.deal, each.turn, each.line) for each in reader.decisions]

    assert decisions(cut=True) == decisions(cut=False) != []
