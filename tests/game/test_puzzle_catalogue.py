"""What the player is told of a puzzle file that is damaged."""

import pytest

from game.core.files import SEEDS, log_path
from game.core.phrases import Translator
from game.modes.puzzles.catalogue import Catalogue

LINES = (SEEDS / "puzzles" / "spite.jsonl").read_bytes().splitlines()[:2]


def read(path, data):
    """Return how many puzzles were read, and any notice in Spanish."""
    if data is not None:
        path.write_bytes(data)
    catalogue = Catalogue("spite", path)
    list(catalogue.unread)
    notice = catalogue.take_notice()
    assert catalogue.take_notice() is None
    return len(catalogue.puzzles), notice and Translator("es")(notice)


def test_a_file_saved_on_windows_reads_whole(tmp_path):
    assert read(tmp_path / "p.jsonl", b"\r\n".join([b"\xef\xbb\xbf", *LINES, b" "])) == (2, None)


def test_the_notice_names_the_first_bad_line_and_the_log_has_each_cause(tmp_path):
    said = "Se saltaron 2 acertijos de p.jsonl, el primero en la línea 2. Los detalles están en sobremesa.log."
    assert read(tmp_path / "p.jsonl", b"\n".join([LINES[0], b'"\xf1"', LINES[1], b"{}"])) == (2, said)
    assert [line.partition("p.jsonl: ")[2] for line in log_path().read_text(encoding="utf-8").splitlines()] == [
        "line 2: not UTF-8 text; save it as UTF-8",
        "line 4: Object missing required field `id`",
    ]


@pytest.mark.parametrize(("data", "cause"), [(None, "no está ahí"), (b"\n", "está vacío")])
def test_a_file_with_no_puzzles_is_named_with_its_cause(tmp_path, data, cause):
    assert read(tmp_path / "p.jsonl", data) == (0, f"No se puede leer el archivo de acertijos p.jsonl ({cause}).")
