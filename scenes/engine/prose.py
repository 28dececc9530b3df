"""Reads the little Markdown that the rule sheets use: headings, paragraphs, lists, tables and bold."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from scenes.engine.canvas import Canvas
from scenes.engine.theme import BODY, LABEL, Style

_ITEM = re.compile(r"(-|\d+\.) ")


class Block(NamedTuple):
    """Holds a heading, a paragraph, a list or a table, as rows of cells. A list's rows are a mark and its words."""

    kind: Literal["heading", "paragraph", "list", "table"]
    rows: list[list[str]]


class Span(NamedTuple):
    """Holds words in one style, and how far along their line they begin."""

    words: str
    x: float
    style: Style


def blocks(markdown: str) -> Iterator[Block]:
    """Yield a sheet's blocks, leaving out its title."""
    for text in markdown.strip().split("\n\n"):
        if text.startswith("## "):
            yield Block("heading", [[text[3:]]])
        elif text.startswith("|"):
            head, _, *body = ([cell.strip() for cell in row.strip("|").split("|")] for row in text.splitlines())
            yield Block("table", [[f"**{cell}**" for cell in head], *body])
        elif _ITEM.match(text):
            yield Block("list", [item.split(" ", 1) for item in re.split(r"\n(?! )", text)])
        elif not text.startswith("# "):
            yield Block("paragraph", [[text]])


def plain_lines(markdown: str) -> list[str]:
    """Return each heading, paragraph, item and row as one line without marks."""
    lines = (("; " if kind == "table" else " ").join(row) for kind, rows in blocks(markdown) for row in rows)
    return [" ".join(line.replace("**", "").removeprefix("- ").split()) for line in lines]


def wrapped(markdown: str, canvas: Canvas, width: float) -> list[list[Span]]:
    """Break a paragraph that may have bold in it into lines."""
    lines: list[list[Span]] = [[]]
    x = 0.0
    for i, span in enumerate(" ".join(markdown.split()).split("**")):
        style = LABEL if i % 2 else BODY
        words = ""
        for word in re.findall(r"\S+ ?| ", span):
            can_break = (words or x) and word[0] not in " .,:;"
            if can_break and x + canvas.width_of(words + word.rstrip(), style) > width:
                lines[-1].append(Span(words, x, style))
                lines.append([])
                x, words = 0, ""
            words += word
        lines[-1].append(Span(words, x, style))
        x += canvas.width_of(words, style)
    return lines
