"""An arcade run follows from its record, and its rounds are ordinary games under ordinary rules."""

import json
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.bots.pool import BotPool
from game.core.errors import BadInput
from game.core.events import Highlight
from game.core.options import read_options
from game.core.phrases import LANGUAGES, catalogue
from game.household.profiles import Profile
from game.household.runs import RunRecord
from game.live.commands import AskHint, GiveUp, MakeMove, Pause, Undo
from game.live.session import Session
from game.modes.arcade.mode import ArcadeMode, new_run
from game.modes.arcade.rules import PLAYER, arcade_rules
from game.modes.arcade.run import HURRY_SECONDS, Run
from game.modes.arcade.scoring import Standing
from game.modes.arcade.treats import TREATS, offer
from game.records.setup import Seat
from game.registry import LEVELS
from tests.game.live import play, run_until
from tests.game.stored import migrated, refused_files
from tests.support import SAMPLES, damage
from tools.simulated_runs import SimulatedPlayer

ARCADES = ("spite", "malilla")
EASY = SimulatedPlayer("easy", 3)


@contextmanager
def at_table(household, record):
    with closing(Session(household, ArcadeMode(household, record))) as session:
        yield session.live, session.mode.run


def sample_run(folder, game="malilla"):
    (record,) = migrated(folder, {"runs/run.json": (SAMPLES / f"run-1-{game}.json").read_bytes()}).runs.all()
    return record


def players_turn(live):
    run_until(live, lambda: live.turn in (PLAYER, None), dt=1e-6)


@pytest.mark.parametrize("game", ARCADES)
@pytest.mark.parametrize("seed", range(4))
def test_a_run_replays_from_what_is_kept_to_the_same_standing(household, game, seed):
    run = EASY.play(game, seed)
    household.runs.keep(replace(run.record, score=1))
    again = Run(household.runs.get(run.record.id))
    assert (vars(again.standing), again.ending) == (vars(run.standing), run.ending)
    assert run.ending and len(run.record.rounds) == len(run.standing.treats) + 1


@pytest.mark.parametrize("game", ARCADES)
def test_version_1_is_scored_as_it_was_and_written_back_the_same(tmp_path, game):
    record = sample_run(tmp_path, game)
    run = Run(record)
    assert run.standing.score == record.score > 0 and len(record.rounds) > 2
    written = msgspec.json.encode(replace(run.record, saved=record.saved))
    assert json.loads(written) == json.loads((SAMPLES / f"run-1-{game}.json").read_bytes())


@settings(max_examples=60)
@given(st.data())
def test_a_damaged_run_opens_or_gives_our_own_error(tmp_path_factory, data):
    document = json.loads((SAMPLES / "run-1-malilla.json").read_text("utf-8"))
    damage(data, document)
    stores = migrated(tmp_path_factory.mktemp("runs"), {"runs/run.json": json.dumps(document)})
    assert len(stores.runs.all()) + len(refused_files(stores)) == 1
    try:
        assert all(Run(record).standing.score >= 0 for record in stores.runs.all())
    except BadInput as error:
        assert str(error)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"moves": ("7H",) * 9}, "illegal"),
        ({"times_ms": ()}, "has no time"),
        ({"times_ms": (600_000,)}, "after the end"),
        ({"hints": (0, 1, 2)}, "more hints"),
        ({"treat": "pizza"}, "not on offer"),
    ],
)
def test_a_record_that_could_not_have_happened_is_refused(tmp_path, change, message):
    record = sample_run(tmp_path)
    with pytest.raises(BadInput, match=message):
        Run(replace(record, rounds=(replace(record.rounds[0], **change), *record.rounds[1:])))


@pytest.mark.parametrize("game", ARCADES)
def test_rounds_use_real_house_rules_and_rivals_get_stronger_and_quicker(game):
    rules = arcade_rules(game)
    rounds = [rules.round(5, number, number - 1, Seat("human")) for number in range(1, len(rules.twists) + 2)]
    assert sorted(each.twist for each in rounds) == ["", *sorted(rules.twists)]
    assert len({each.setup.seed for each in rounds}) == len(rounds)
    for each in rounds:
        assert read_options(each.setup.rules.options, each.setup.options) == each.setup.options
        assert len({seat.character for seat in each.setup.seats}) == len(each.setup.seats)
    levels = [LEVELS.index(stage.level) for stage in rules.stages]
    assert levels == sorted(levels) and (LEVELS[levels[0]], LEVELS[levels[-1]]) == ("easy", "expert")
    assert [stage.delay for stage in rules.stages] == sorted({stage.delay for stage in rules.stages}, reverse=True)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ARCADES)
def test_every_twist_treat_and_award_has_its_words(game, language):
    rules = arcade_rules(game)
    named = [*(f"arcade_twist.{name}" for name in rules.twists), *(f"treat.{name}" for name in TREATS)]
    awards = [
        *(honour.kind for honour in rules.honours),
        *(f"rival_{r.kind}" if r.by == "rival" else r.kind for r in rules.rewards),
    ]
    keys = {*named, *(f"{key}_about" for key in named), *(f"arcade_award.{kind}" for kind in awards)}
    assert keys <= catalogue(language).keys()


@given(st.integers(0, 999), st.lists(st.sampled_from(list(TREATS))), st.integers(1, 4), st.floats(0.1, 200))
def test_a_treat_on_offer_never_ends_the_run_and_a_lasting_one_comes_once(seed, taken, lives, seconds):
    offered = offer(seed, 1, taken, lives, seconds)
    assert 2 <= len(set(offered)) <= 3
    for name in offered:
        treat = TREATS[name]
        assert lives + treat.lives > 0 and seconds + treat.seconds > 0 and not (treat.lasts and name in taken)


def test_points_are_multiplied_and_the_bank_fills_only_to_its_start():
    rules = arcade_rules("spite")
    payoff = next(reward for reward in rules.rewards if reward.kind == "payoff")
    standing = Standing(rules)
    standing.steps = 8
    standing.spend(5)
    assert standing.reward(payoff, Highlight("payoff", 0, 4), rules.stages[0])[:3] == ("payoff", 300, 5)
    standing.take("habanero")
    standing.take("atole")
    standing.spend(50)
    assert (standing.seconds, standing.lives, standing.multiplier) == (85, 2, 2)
    assert standing.reward(payoff, Highlight("payoff", 0, 3), rules.stages[0])[:3] == ("payoff", 400, 20)


def test_a_gift_takes_the_multiplier_and_a_quarter_of_the_score_a_point_and_a_capote_pays_big():
    rules = arcade_rules("malilla")
    standing = Standing(rules)
    standing.steps = 9
    awards = standing.win(35, ("capote", "zapato", "shutout"), rules.stages[0])
    assert [award.points for award in awards] == [5400, 15_000, 2400]
    assert len(Standing(rules).win(11, ("shutout",), rules.stages[0])) == 1
    standing.reward(next(r for r in rules.rewards if r.kind == "gift"), Highlight("gift", 0, 2), rules.stages[0])
    assert (standing.score, standing.multiplier) == (12_825, 1)


@pytest.mark.parametrize("game", ARCADES)
def test_the_third_lost_round_ends_a_run(game):
    run = SimulatedPlayer("random", 0).play(game, 1)
    lives_gained = sum(TREATS[treat].lives for treat in run.standing.treats)
    assert (run.ending, run.standing.lives, run.offer) == ("lives", 0, ())
    assert run.round.number - run.standing.wins >= 3 + lives_gained


@pytest.mark.parametrize("game", ARCADES)
def test_idling_at_the_table_scores_nothing_and_no_card_is_played_for_the_player(household, game):
    with at_table(household, RunRecord(game, "a1", seed=2)) as (live, run):
        run_until(live, lambda: live.turn is None)
        assert PLAYER not in map(live.timeline.turn, range(len(live.timeline)))
        assert live.send(PLAYER, MakeMove(live.view(PLAYER).legal[0])).key == "refusal.over"
    saved = household.runs.get(run.record.id)
    assert (run.ending, saved.score, saved.is_over) == ("time", 0, True)


def test_the_bank_drains_only_on_the_players_turn_and_is_saved_meanwhile(household):
    record = RunRecord("malilla", "a1", seed=2)
    with closing(Session(household, ArcadeMode(household, record))) as session:
        live = session.live
        players_turn(live)
        for _ in range(2):
            live.update(2.5)
        session.flush()
        assert household.runs.get(record.id).thinking_ms == 5000
        while live.turn == PLAYER:
            play(live, PLAYER)
        left = live.clocks.left[PLAYER]
        live.update(0.1)
        live.send(None, Pause())
        live.update(99)
        assert live.clocks.left[PLAYER] == left
    again = Run(household.runs.unfinished("malilla", "a1"))
    assert (again.timeline.moves, again.seconds_left(PLAYER)) == (live.timeline.moves, left)


def test_in_mid_turn_the_bank_drains_while_the_players_own_cards_move(household):
    for seed in range(99):
        run = Run(RunRecord("spite", "a1", seed=seed))
        if builds := [move for move in run.timeline.view(0, PLAYER).legal if "centre" in move]:
            break
    with at_table(household, run.record) as (live, run):
        live.follow(lambda: True)
        live.update(1)
        assert not run.thinking
        play(live, PLAYER, builds[0])
        live.update(1)
        assert run.thinking == 1


def test_a_move_that_a_hint_was_taken_for_is_never_penalised():
    for seed in range(99):
        record = SimulatedPlayer("random", 0).play("malilla", seed, rounds=1).record
        timeline = Run(record).timeline
        gifts = [at for at in range(40) if "gift" in [found.kind for found in timeline.highlights(at + 1, PLAYER)]]
        if len(gifts) == 1 and gifts[0] > 20:
            break
    hinted = replace(record, rounds=(replace(record.rounds[0], hints=tuple(gifts)),))
    assert Run(hinted).standing.score > record.score


def test_a_run_dated_by_a_wrong_clock_hides_no_other(household):
    runs = household.runs
    for year in (1, 9999):
        runs.keep(replace(EASY.play("malilla", year).record, saved=datetime(year, 12, 31, 23, tzinfo=UTC)))
    runs.keep(record := EASY.play("malilla", 3, rounds=1).record)
    assert (runs.unfinished("malilla", record.profile).id, len(runs.high_scores("malilla"))) == (record.id, 2)


def test_hints_run_out_and_nothing_can_be_taken_back(household):
    with at_table(household, RunRecord("malilla", "a1", seed=2)) as (live, run):
        players_turn(live)
        assert [live.send(PLAYER, AskHint()) for _ in range(2)] == [None, None]
        play(live, PLAYER)
        players_turn(live)
        assert [live.send(PLAYER, tool).key for tool in (AskHint(), Undo())] == ["arcade.no_hints", "refusal.not_here"]
    assert not run.assisted


@pytest.mark.parametrize(("seconds", "is_pressed"), [(0.3, True), (4, False)])
def test_quick_play_runs_the_rivals_short_and_they_then_play_a_level_lower(household, monkeypatch, seconds, is_pressed):
    asked = set()

    def poll(pool, player, view, thinking_time):
        asked.add((view.seat, player))
        return view.legal[0]

    monkeypatch.setattr(BotPool, "poll", poll)
    with at_table(household, RunRecord("malilla", "a1", seed=2)) as (live, run):
        lowest = run.full_clock
        for _ in range(8):
            players_turn(live)
            lowest = min(lowest, live.clocks.left[1])
            live.update(seconds)
            play(live, PLAYER)
    assert ((1, "random") in asked, lowest < HURRY_SECONDS) == (is_pressed, is_pressed)
    assert {player for seat, player in asked if seat == 2} == {"medium"}


@pytest.mark.parametrize("game", ARCADES)
def test_a_bots_delay_is_the_same_whatever_the_cards(game):
    delays = set()
    for seed in range(20):
        run = Run(RunRecord(game, "a1", seed=seed))
        delays.add(run.bot_delay(1))
    assert delays == {run.round.stage.delay}


def test_a_stand_in_or_a_seed_seen_before_keeps_a_run_off_the_high_scores(household):
    first = new_run(household, "malilla", Profile("a1", "Ana"), 7)
    household.runs.keep(first)
    assert (first.assisted, new_run(household, "malilla", Profile("b2", "Sam"), 7).assisted) == (False, True)
    with at_table(household, first) as (live, run):
        players_turn(live)
        live.timeline.made_by[0] = "medium"
        play(live, PLAYER)
        live.send(PLAYER, GiveUp())
    kept = household.runs.get(first.id)
    assert run.assisted and kept.assisted and kept.is_over and not household.runs.high_scores("malilla")


def test_high_scores_are_the_finished_runs_in_order_each_once_and_a_bad_file_is_named(tmp_path):
    records = [EASY.play("malilla", seed).record for seed in range(10)]
    others = [SimulatedPlayer("medium", 1).play("malilla", 11, rounds=4).record, EASY.play("spite", 1).record]
    files = {f"runs/{record.id}.json": msgspec.json.encode(record) for record in (*records, *others)}
    stores = migrated(tmp_path, files | {"runs/copy.json": msgspec.json.encode(records[0]), "runs/torn.json": "{"})
    scores = sorted((record.score for record in records), reverse=True)
    assert [best.score for best in stores.runs.high_scores("malilla")] == scores
    assert [best.score for best in stores.runs.high_scores("malilla", 8)] == scores[:8]
    assert refused_files(stores) == ["torn.json"]
