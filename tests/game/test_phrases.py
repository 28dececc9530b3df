import re
from string import Formatter

import pytest

from game.core.files import CODE, SEEDS
from game.core.phrases import LANGUAGES, Translator, catalogue, phrase
from game.registry import GAMES


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_the_same_sentences_with_the_same_blanks(language):
    assert {k: blanks(t) for k, t in catalogue(language).items()} == {k: blanks(t) for k, t in catalogue("en").items()}


def test_every_key_that_the_code_names_is_in_the_catalogue():
    sections = "|".join({key.split(".")[0] for key in catalogue("en")})
    code = "".join(
        p.read_text(encoding="utf-8") for folder in ("game", "scenes") for p in (CODE / folder).rglob("*.py")
    )
    keys = set(re.findall(rf'"((?:{sections})\.(?!npz|json|lock)\w+)"', code))
    assert len(keys) > 100
    assert keys <= catalogue("en").keys()


def test_no_number_follows_an_article_that_would_be_wrong_for_8_or_11():
    numbers = "count|number|chance|possible|share|often|seldom|total|target"
    assert not [text for text in catalogue("en").values() if re.search(rf"\b[Aa]n? \{{({numbers})\}}", text)]


def test_cards_are_named_for_the_pack_and_language():
    beat = phrase("refusal.beat", card="QH")
    assert Translator("en", "french")(beat) == "You must beat the queen of hearts"
    assert Translator("es", "spanish")(beat) == "Tienes que montar: supera el caballo de copas"


def test_a_name_stays_text():
    assert Translator(names=["{card} %s"])("news.passes", seat=0) == "{card} %s passes"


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
