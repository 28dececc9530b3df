import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.bots.advise import answers
from game.core.errors import BadInput
from game.core.rules import Budget
from tests.support import SAMPLES, damage, torn

LINES = (SAMPLES / "positions.jsonl").read_text(encoding="utf-8").splitlines()
MALILLA, SPITE = map(json.loads, LINES)


def answered(data, level="medium", seed=0):
    source = io.BufferedReader(io.BytesIO(data if isinstance(data, bytes) else json.dumps(data).encode()))
    return [json.loads(line) for line in answers(source, level, seed, Budget())]


def seat(**changes):
    return {"seats": [SPITE["seats"][0] | changes, SPITE["seats"][1]]}


@pytest.mark.parametrize("position", [MALILLA, SPITE])
def test_it_works_the_legal_moves_out_for_itself(position):
    for given_legal in ({}, {"legal": ["nonsense"]}):
        (answer,) = answered({key: value for key, value in position.items() if key != "legal"} | given_legal)
        assert sorted(answer["legal"]) == sorted(position["legal"])
        assert answer["move"] in position["legal"]
        assert answer["reason"]


def test_results_and_blank_lines_get_no_answer():
    assert len(answered(f'\n{{"game": "spite", "result": {{"winners": []}}}}\n{LINES[0]}'.encode())) == 1


def test_a_seed_fixes_each_answer_whatever_came_before():
    alone = [answered(SPITE, "random", seed)[0]["move"] for seed in range(12)]
    assert alone == [answered("\n".join(LINES).encode(), "random", seed)[1]["move"] for seed in range(12)]
    assert len(set(alone)) > 1


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.lower().encode(),
        lambda text: text.upper().replace("TRUE", "true").encode(),
        lambda text: re.sub(r'"(\w+)"', r'" \1 "', text).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(save):
    text = "\n".join(LINES) + "\n"
    assert answered(save(text)) == answered(text.encode())


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (b"{nope", "not JSON"),
        (b"[1]", "Expected `object`, got `array`"),
        (b"[" * 50 + b"]" * 50, "nested more than 20"),
        (b"[" * 100_000, "nested more than 20"),
        (b"1" * 5000, "too many digits"),
        (b'"' + b"x" * 300_000 + b'"', "longer than 200,000"),
        ({"game": "poker"}, "game must be one of spite, malilla, not 'poker'"),
        ({"game": "malilla"}, "missing required field `seat`"),
        (MALILLA | {"seat": 4}, r"Expected `int` <= 3 - at `\$.seat`"),
        (MALILLA | {"seat": True}, r"Expected `int`, got `bool` - at `\$.seat`"),
        (MALILLA | {"seat": 3}, "it is seat 2's turn"),
        (MALILLA | {"plays": [[0, "KH"]]}, r"plays\[0\] is by seat 0, but it was seat 1's turn"),
        (MALILLA | {"plays": [[1, "7H"]]}, "7H appears twice"),
        (MALILLA | {"plays": [[1, "9H"]]}, r"'9H' - at `\$.plays\[0\]\[1\]`"),
        (MALILLA | {"hand": ["x\n" * 50_000]}, r"Invalid enum value 'x.*….* - at `\$.hand\[0\]`"),
        (SPITE | {"hand": ["1S"]}, r"'1s' - at `\$.hand\[0\]`"),
        (b'{"game": "espa\xf1ol"}', "not UTF-8 text; save it as UTF-8"),
        (f"{LINES[0]}\r\n".encode("utf-16"), "not UTF-8 text; save it as UTF-8"),
        (MALILLA | {"hand": ["7H"]}, "hand must have 10 cards"),
        (MALILLA | {"turned": "2D"}, "the turned card 2D belongs to the dealer"),
        (MALILLA | {"options": {"jokers": True}}, "no option 'jokers'"),
        (SPITE | {"options": {"payoff": 4}}, "payoff must be a whole number from 5 to 30"),
        (SPITE | {"options": {"jokers": 1.5}}, "jokers must be false or true"),
        (SPITE | {"centre": [["2S"], [], [], []]}, r"centre\[0\] must run up from the ace"),
        (SPITE | {"centre": [[]]}, "centre must have 4 entries, not 1"),
        (SPITE | {"hand": ["JK"]}, "the option jokers is not set"),
        (SPITE | seat(hand_size=3), "hand has 1 cards, but"),
        (SPITE | seat(payoff=[]), r"length >= 1 - at `\$.seats\[0\].payoff`"),
        (SPITE | seat(side=[["5D", "5D"], [], [], []]), "5D appears 3 times"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_position_is_refused_with_its_line_and_cause(position, cause):
    with pytest.raises(BadInput, match=f"^line 1: .*{cause}") as refused:
        answered(position)
    assert len(str(refused.value)) < 200


def test_the_lines_before_bytes_that_are_not_text_are_answered():
    lines = answers(io.BufferedReader(io.BytesIO(LINES[0].encode() + b"\n\n\x89PNG\n")), "medium", 0, Budget())
    assert json.loads(next(lines))["move"] in MALILLA["legal"]
    with pytest.raises(BadInput, match=r"^line 3: not UTF-8 text"):
        next(lines)


@given(st.sampled_from(LINES), st.data())
def test_a_damaged_position_gets_a_legal_answer_or_our_own_error(line, data):
    position = json.loads(line)
    damage(data, position)
    try:
        (answer,) = answered(position)
    except BadInput as error:
        assert "\n" not in str(error)
    else:
        assert answer["move"] in answer["legal"]


@given(st.sampled_from(LINES), st.data())
def test_a_position_with_its_bytes_torn_gets_a_legal_answer_or_our_own_error(line, data):
    try:
        assert all(answer["move"] in answer["legal"] for answer in answered(torn(data, line.encode())))
    except BadInput as error:
        assert str(error).startswith("line ")
