import ast
import re
from functools import cache
from string import Formatter
from typing import NamedTuple

import pytest

from game.core.files import ASSETS, CODE, SEEDS
from game.core.phrases import LANGUAGES, Translator, catalogue, phrase
from game.household.profiles import FACES
from game.registry import GAMES

NOT_A_KEY = re.compile(r"\.(css|db|jsonl?|lock|md|npz|ogg|png|svg|tmx|toml|ttf|txt|wav)$")
ENDINGS = ("one", "ask", "nudge")
"""The translator and the lessons add these to other keys."""
SECTIONS_BY_VARIABLE = (*GAMES, "french", "spanish", "resign")
"""These fill a template's first blank, though its own file doesn't name them."""


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_the_same_sentences_with_the_same_blanks(language):
    assert {k: blanks(t) for k, t in catalogue(language).items()} == {k: blanks(t) for k, t in catalogue("en").items()}


class Template(NamedTuple):
    """A string that builds keys, with `@` for each blank, and the plain strings of its file."""

    shape: str
    strings: set[str]

    def blanks_in(self, key):
        """Return what would have to fill the blanks to give that key, or `None` if nothing could."""
        if not key.startswith(self.shape.partition("@")[0]):
            return None
        match = re.fullmatch(re.escape(self.shape).replace("@", r"([\w-]+?)" if "." in self.shape else r"(.+)"), key)
        return match and match.groups()


def shape_of(node):
    """Return a string as a template's shape. One that ends in a dot or an underscore is taken to begin a key."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    shape = "".join(part.value if isinstance(part, ast.Constant) else "@" for part in parts)
    return f"{shape}@" if shape.endswith((".", "_")) else shape


@cache
def read_code():
    """Return the program's plain strings, its templates, and every word that could fill a blank."""
    strings, templates, words = set(), [], set()
    for path in (path for folder in ("game", "scenes") for path in (CODE / folder).rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        built = [node for node in nodes if isinstance(node, ast.JoinedStr)]
        pieces = {piece for node in built for piece in node.values}
        plain = [n for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str) and n not in pieces]
        strings |= (own := {node.value for node in plain})
        shapes = {shape for shape in map(shape_of, (*built, *plain)) if "@" in shape and not NOT_A_KEY.search(shape)}
        templates += [Template(shape, own) for shape in shapes if re.fullmatch(r"[a-z_@]+\.[a-z_@]+|@_[a-z]+", shape)]
        words |= {getattr(node.target, "id", "") for node in nodes if isinstance(node, ast.AnnAssign)}
    for path in (*SEEDS.rglob("*.toml"), *SEEDS.rglob("*.jsonl")):
        words |= set(re.findall(r"\w+", path.read_text(encoding="utf-8")))
    return strings, templates, words | strings | set(FACES)


def test_every_key_that_the_code_names_is_in_the_catalogue():
    sections = "|".join({key.split(".")[0] for key in catalogue("en")})
    keys = {text for text in read_code()[0] if re.fullmatch(rf"({sections})\.\w+", text) and not NOT_A_KEY.search(text)}
    assert len(keys) > 100
    assert not keys - catalogue("en").keys()


def test_every_key_that_the_code_builds_can_be_in_the_catalogue():
    built = [each for each in read_code()[1] if not each.shape.startswith("@")]
    assert len(built) > 50
    assert not [each.shape for each in built if not any(map(each.blanks_in, catalogue("en")))]


@cache
def phone_words():
    paths = (*(ASSETS / "phone").glob("*.js"), *(ASSETS / "phone").glob("*.html"))
    return {word for path in paths for word in re.findall(r"\w+", path.read_text(encoding="utf-8"))}


def is_word(text):
    """Say whether the program has this word, or can join it from others."""
    halves = ((text[:at], text[at + 1 :]) for at, letter in enumerate(text) if letter == "_")
    return text in read_code()[2] or text.isdigit() or any(is_word(first) and is_word(rest) for first, rest in halves)


def is_used(key):
    strings, templates, _ = read_code()
    stem, _, ending = key.rpartition("_")
    if key in strings or (ending in ENDINGS and stem in catalogue("en") and is_used(stem)):
        return True
    section, _, name = key.partition(".")
    if section in ("phone_page", "join_page") and {name, re.sub(r"(?<=_)[a-z]+$", "", name)} & phone_words():
        return True
    for template in templates:
        match template.blanks_in(key):
            case None:
                pass
            case [other] if "." in other:
                if is_used(other):
                    return True
            case [_, *rest] if template.shape.startswith("@."):
                if section in (*template.strings, *SECTIONS_BY_VARIABLE) and all(map(is_word, rest)):
                    return True
            case words if all(map(is_word, words)):
                return True
    return False


def test_every_key_in_the_catalogue_is_used():
    assert not [key for key in catalogue("en") if not is_used(key)]
    assert not any(map(is_used, ("button.xyzzy", "spite.xyzzy", "phone_page.xyzzy", "evening.undo")))


def test_no_number_follows_an_article_that_would_be_wrong_for_8_or_11():
    numbers = "count|number|chance|possible|share|often|seldom|total|target"
    assert not [text for text in catalogue("en").values() if re.search(rf"\b[Aa]n? \{{({numbers})\}}", text)]


def test_cards_are_named_for_the_pack_and_language():
    beat = phrase("refusal.beat", card="QH")
    assert Translator("en", "french")(beat) == "You must beat the queen of hearts"
    assert Translator("es", "spanish")(beat) == "Tienes que montar: supera el caballo de copas"


def test_a_name_stays_text():
    assert Translator(names=["{card} %s"])("news.passes", seat=0) == "{card} %s passes"


NOT_NUMBERS = (
    "seat seats rival card suit rank ranks name names game who chooser player level folder file cause side"
    " play aim discard"
)
ONE_AND_A_PLURAL = re.compile(
    r"\b1 (?:(?:more|más|new|rated|different|pay-off) )?(?!(?:is|es|was|has|as|más|menos|los|las|tras)\b)[^\W\d]+s\b"
)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_has_a_plural_after_the_number_one(language, monkeypatch):
    monkeypatch.setattr(Translator, "_spell", lambda _, name, value: "Ana" if name in NOT_NUMBERS.split() else value)
    say = Translator(language)
    ones = dict.fromkeys(set().union(*map(blanks, catalogue(language).values())), 1)
    said = {key: say(key, **ones) for key in catalogue(language)}
    assert not {key: text for key, text in said.items() if ONE_AND_A_PLURAL.search(text)}
    assert all(map(ONE_AND_A_PLURAL.search, ("1 points", "con 1 puntos.", "1 more stars")))


def test_a_plural_follows_its_own_number():
    lines = [Translator()("outcome.points", high=high, low=low) for high, low in ((1, 0), (2, 1), (11, 1))]
    assert lines == ["1 point to 0", "2 points to 1", "11 points to 1"]


def test_the_words_that_a_phone_fills_in_have_no_plural_forms():
    for language in LANGUAGES:
        assert not [
            key
            for key, text in catalogue(language).items()
            if key.startswith(("phone_page.", "join_page.")) and "|" in text
        ]


def test_one_is_singular():
    assert [Translator()("moment.to_go", count=n) for n in (1, 2)] == ["Last card!", "2 to go"]


def test_spanish_joins_names_with_e_before_the_sound_of_i():
    say = Translator("es", names=["Ana", "Inés", "Hilda", "Hierro"])
    lists = [say("table.side", seats=seats) for seats in ((0, 1), (0, 1, 2), (0, 3))]
    assert lists == ["Ana e Inés", "Ana, Inés e Hilda", "Ana y Hierro"]


@pytest.mark.parametrize("game", GAMES)
def test_rule_sheets_have_the_same_shape_in_every_language(game):
    sheets = [(SEEDS / "rules" / f"{game}.{language}.md").read_text(encoding="utf-8") for language in LANGUAGES]
    assert len({tuple(re.findall(r"^(?:#+|-|\d\.|\|)", sheet, re.MULTILINE)) for sheet in sheets}) == 1
