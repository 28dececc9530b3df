import re
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from game.core.errors import BadInput
from game.core.phrases import LANGUAGES, Translator, catalogue
from game.household.household import Household
from game.live.commands import MakeMove
from game.live.live_game import LiveGame
from game.malilla.tricks import finished_tricks, points, winning
from game.malilla.view import SIDES
from game.modes.lessons.lesson import FOLDER, LEARNER, read_lesson
from game.modes.lessons.mode import BOT_DELAY, READING_TIME, LessonMode
from game.records.timeline import deal

NAMES = sorted(path.stem for path in FOLDER.glob("*.toml"))
JUNK = ('""', '"["', '"JK"', '"a\\nb"', "-1", "1e400", "nan", "[]", "[[1]]", "{}", "{ a = 1 }", "1979-05-27", "false")
WORDS_A_SECOND, SECONDS_A_MOVE = 200 / 60, 2


def lesson(name):
    return read_lesson(FOLDER / f"{name}.toml")


def begin(name):
    with closing(Household()) as household:
        mode = LessonMode(household, name)
        return LiveGame(mode.begin(), mode)


def decisions(live):
    """Lets the bots play and the reading pass, and stops at each of the learner's moves."""
    while live.turn is not None:
        if live.mode.step.is_for_reading:
            live.mode.next_step()
        elif live.mode.wanted():
            yield live.mode.step.words.key.split(".")[1]
        else:
            live.update(READING_TIME)


def follow(live, move):
    is_refused = bool(live.mode.step.refused)
    assert bool(live.send(LEARNER, MakeMove(move))) == is_refused


def at(name, step):
    live = begin(name)
    for reached in decisions(live):
        if reached == step:
            return live
        follow(live, live.mode.wanted()[0])
    raise AssertionError(f"{name} never reaches {step}")


def turned_down(live, move):
    before = len(live.timeline)
    reason = live.send(LEARNER, MakeMove(move))
    assert len(live.timeline) == before
    return "nudge" if live.mode.refused.is_legal else "refusal", Translator(pack=live.rules.pack, names="ABCD")(reason)


def seconds(name, language):
    """A reader who finds each move at once. The bots' words are read while they move."""
    live, say = begin(name), Translator(language)
    steps, tried, talk = live.mode.lesson.steps, 0, []
    for _ in decisions(live):
        tried += 1
        follow(live, live.mode.wanted()[0])
    for step in (step for step in steps if step.ask or step.is_for_reading):
        talk += [say(said) for said in (step.words, step.ask) if said]
    talk += [catalogue(language).get(f"lesson_{name}.{part}", "") for part in ("scoring", "summary")]
    watched = sum(live.timeline.turn(move) != LEARNER for move in range(len(live.timeline)))
    return len(" ".join(talk).split()) / WORDS_A_SECOND + tried * SECONDS_A_MOVE + watched * (BOT_DELAY + 0.7)


@pytest.mark.parametrize("name", NAMES)
def test_a_prepared_deal_uses_each_card_of_the_pack_once(name):
    taught = lesson(name)
    dealt, _ = taught.setup.rules.start(len(taught.setup.seats), taught.setup.options, 1)

    def cards(state):
        return Counter(card for pile in taught.setup.rules.all_face_up(state).values() for card in pile)

    assert cards(deal(taught.setup)[0]) == cards(dealt)


@pytest.mark.parametrize("name", NAMES)
def test_every_way_through_a_lesson_ends_in_a_win(name):
    taught = lesson(name)
    game, states = taught.setup.rules, [deal(taught.setup)[0]]

    def after(states, step, made):
        ways = [taught.accepted_moves(game.view(state, state.turn), step, made) for state in states]
        assert all(ways)
        return [game.apply(state, move)[0] for state, moves in zip(states, ways, strict=True) for move in moves]

    for step in taught.steps:
        for made in range(len(step.moves)):
            states = after(states, step, made)
        for _ in range(16 * step.is_free):
            states = after(states, step, 0)
    assert all(state.outcome and LEARNER in state.outcome.winners for state in states)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_a_learner_who_tries_anything_is_answered_in_words_and_gets_through(name, language):
    live, rng = begin(name), Random(name + language)
    say = Translator(language, live.rules.pack, "ABCD")
    for _ in decisions(live):
        assert say(live.mode.step.ask)
        for move in set(live.view(LEARNER).legal) - set(live.mode.wanted()):
            assert turned_down(live, move)[0] == "nudge"
            assert say(live.mode.refused.reason)
        follow(live, rng.choice(live.mode.wanted()))
    assert live.mode.number == len(live.mode.lesson.steps) - 1
    assert LEARNER in live.timeline.outcome.winners


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "minutes"), [("spite", 3), ("malilla", 3), ("cutthroat", 1)])
def test_a_lessons_words_and_moves_add_up_to_its_length(name, minutes, language):
    assert seconds(name, language) == pytest.approx(60 * minutes, rel=0.2)


def test_any_empty_stack_serves_for_the_first_ace():
    assert at("spite", "ace").mode.wanted() == tuple(f"hand:AS centre:{i}" for i in range(4))


def test_a_wasted_king_is_nudged_and_a_misfit_is_refused_by_the_rules():
    live = at("spite", "wild")
    assert turned_down(live, "hand:KC centre:1") == ("nudge", "Use the king to fill the gap, on the 3")
    assert turned_down(live, "hand:5H centre:0") == ("refusal", "That stack needs a 4")


@pytest.mark.parametrize(
    ("step", "card", "why"),
    [
        ("duck", "3H", "You must beat the jack of cups"),
        ("feed_seven", "7S", "You can't throw that 7 until swords have been led"),
    ],
)
def test_the_learner_runs_into_malillas_own_refusals(step, card, why):
    live = at("malilla", step)
    assert turned_down(live, "3C")[0] == "refusal"
    assert not live.mode.is_step_done
    assert turned_down(live, card) == ("refusal", why)
    assert live.mode.is_step_done


@pytest.mark.parametrize(("step", "quoted"), [("points", "5 + 2 + 1"), ("play_out", "40")])
def test_the_points_that_the_coach_quotes_are_the_ones_taken(step, quoted):
    live = at("malilla", step)
    ours = [trick for trick in finished_tricks(live.view(None).plays) if winning(trick, "D")[0] in SIDES[0]]
    assert sum(points(trick) + 1 for trick in ours) == sum(map(int, quoted.split("+")))
    assert all(quoted in Translator(language)(live.mode.step.words) for language in LANGUAGES)


def test_a_quick_learner_need_not_wait_for_the_next_step():
    live = at("spite", "ace")
    follow(live, "hand:AS centre:2")
    follow(live, "hand:2D centre:2")
    assert live.view(None).centre[2] == ("AS", "2D")


def test_nobody_moves_while_there_is_something_to_read():
    live = begin("cutthroat")
    live.update(60)
    assert live.is_bots_turn
    assert not live.timeline.moves


def test_the_words_for_a_bots_move_stay_long_enough_at_any_speed():
    live = at("spite", "downward")
    follow(live, live.mode.wanted()[0])
    for _ in range(10):
        live.update(READING_TIME / 20, speed=1e6)
    assert (live.turn, live.mode.step.words.key) == (LEARNER, "lesson_spite.blocked")


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("spite", 'game = "spite"', "game = ", "not TOML: Invalid value"),
        ("spite", 'game = "spite"', 'game = "poker"', "game must be one of spite, malilla"),
        ("spite", "payoff = 5 }", "payoff = 99 }", "option payoff must be"),
        ("spite", '"QC", "9S"', '"AS", "AS"', "start uses AS 3 times, but the pack holds 2"),
        ("spite", '"QC", "9S"', '"QC", "1S"', r"start: Invalid enum value '1s' - at `\$.draws\[6\]`"),
        ("spite", '"hand:2D centre:AS"', '"hand:9C centre:AS"', r"steps\[2\].moves\[0\] .* no legal move matches"),
        ("spite", ', "payoff centre:KD"', "", "the last step must end the game"),
        ("spite", 'say = "wild"', 'say = "tame"', r"steps\[4\] needs 'lesson_spite.tame'"),
        ("spite", 'about = { card = "AS" }', "", r"steps\[1\] needs 'card'"),
        ("spite", "quiz = true", "quizz = true", r"unknown field `quizz` - at `\$.steps\[\d+\]`"),
        ("spite", "quiz = true", r'"qu\niz" = true', "unknown field `qu iz`"),
        ("spite", "quiz = true", 'quiz = "yes"', r"Expected `bool`, got `str` - at `\$.steps\[\d+\].quiz`"),
        ("cutthroat", '["AH", "2S"]', '["AH", "3S"]', r"centre\[1\] must run up from the ace"),
        ("malilla", 'turned = "6D"', 'turned = "7D"', "one of the dealer's cards"),
        ("malilla", '"JD", "6D"', '"7D", "6D"', "start uses 7D 2 times"),
        ("malilla", 'refused = ["3H"]', 'refused = ["KH"]', "not a card that the learner holds and may not play"),
        ("malilla", 'refused = ["3H"]', 'refused = ["2H"]', "not a card that the learner holds and may not play"),
        ("malilla", 'refused = ["3H"]', 'refused = ["3H"]\nfree = true', "only one of moves, refused and free"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, old, new, cause):
    path = tmp_path / f"{name}.toml"
    path.write_text((FOLDER / path.name).read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(BadInput, match=f"{name}.toml: .*{cause}"):
        read_lesson(path)


@pytest.mark.parametrize(
    ("data", "cause", "reason"),
    [
        (None, "can't read it", "missing"),
        (b"# \xf1\n", "save it as UTF-8", "not_text"),
        ("# ñ".encode("utf-16"), "save it as UTF-8", "not_text"),
        (b"#" * 300_000, "longer than", "too_large"),
        (b"", "game is", "damaged"),
    ],
    ids=["missing", "ansi", "utf-16", "huge", "empty"],
)
def test_an_unreadable_file_is_refused_with_its_cause(tmp_path, data, cause, reason):
    if data is not None:
        (tmp_path / "spite.toml").write_bytes(data)
    with pytest.raises(BadInput, match=cause) as refused:
        read_lesson(tmp_path / "spite.toml")
    assert refused.value.reason.key == f"fault.{reason}"


@pytest.mark.parametrize("name", NAMES)
def test_only_our_own_error_comes_of_a_mangled_file(tmp_path, name):
    path, rng, refused = tmp_path / f"{name}.toml", Random(name), 0
    pieces = re.split(r'("[^"]*"|\b\d+\b|true)', (FOLDER / path.name).read_text(encoding="utf-8"))
    for _ in range(100):
        mangled = pieces[:]
        mangled[rng.randrange(1, len(pieces), 2)] = rng.choice(JUNK)
        path.write_text("".join(mangled), encoding="utf-8")
        try:
            read_lesson(path)
        except BadInput as error:
            refused += 1
            assert "\n" not in str(error)
    assert refused > 50


def test_a_lesson_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "malilla.toml"
    path.write_text((FOLDER / path.name).read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert read_lesson(path) == lesson("malilla")
