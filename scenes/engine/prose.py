"""Lays out the little Markdown that the rule sheets use: headings, paragraphs, lists, tables and bold."""

import re
from typing import NamedTuple

from scenes.engine.canvas import LEADING, Canvas
from scenes.engine.theme import BODY, GAP, INK, LABEL, SUBHEADING, TERRACOTTA, Colour, Style

_INDENT = 28
_ITEM = re.compile(r"(-|\d+\.) ")


class Run(NamedTuple):
    """Words in one style on one line, placed from the top left of the page."""

    words: str
    x: float
    y: float
    style: Style = BODY
    colour: Colour = INK


def lay_out(markdown: str, canvas: Canvas, width: float) -> list[Run]:
    runs: list[Run] = []
    y = 8.0
    for block in markdown.strip().split("\n\n"):
        if block.startswith("# "):
            continue
        if block.startswith("## "):
            y += GAP
            runs.append(Run(block[3:], 0, y, SUBHEADING, TERRACOTTA))
            y += SUBHEADING.size * LEADING + 4
            continue
        if block.startswith("|"):
            y = _table(block, runs, canvas, y, width)
        elif _ITEM.match(block):
            for item in re.split(r"\n(?! )", block):
                mark, words = item.split(" ", 1)
                runs.append(Run(mark.replace("-", "•"), 6, y, LABEL, TERRACOTTA))
                y = _flow(words, runs, canvas, _INDENT, y, width) + 4
        else:
            y = _flow(block, runs, canvas, 0, y, width)
        y += GAP
    return runs


def plain_lines(markdown: str) -> list[str]:
    """Return each heading, paragraph, item and row as one line without marks, leaving out the title."""
    lines = []
    for block in markdown.replace("**", "").strip().split("\n\n"):
        if block.startswith("|"):
            head, _, *rows = _cells(block)
            lines += ["; ".join(row) for row in (head, *rows)]
        elif _ITEM.match(block):
            lines += [item.removeprefix("- ") for item in re.split(r"\n(?! )", block)]
        elif not block.startswith("# "):
            lines.append(block.removeprefix("## "))
    return [" ".join(line.split()) for line in lines]


def _cells(table: str) -> list[list[str]]:
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in table.splitlines()]


def _flow(text: str, runs: list[Run], canvas: Canvas, left: float, y: float, right: float) -> float:
    x = left
    for i, span in enumerate(" ".join(text.split()).split("**")):
        style = LABEL if i % 2 else BODY
        words = ""
        for word in re.findall(r"\S+ ?| ", span):
            can_break = (words or x > left) and word[0] not in " .,:;"
            if can_break and x + canvas.width_of(words + word.rstrip(), style) > right:
                runs.append(Run(words, x, y, style))
                x = left
                y = y + BODY.size * LEADING
                words = ""
            words += word
        runs.append(Run(words, x, y, style))
        x += canvas.width_of(words, style)
    return y + BODY.size * LEADING


def _table(block: str, runs: list[Run], canvas: Canvas, y: float, width: float) -> float:
    head, _, *body = _cells(block)
    rows = [[f"**{cell}**" for cell in head], *body]
    longest = [max(len(row[i].replace("*", "")) for row in rows) + 6 for i in range(len(head))]
    edges = [width * sum(longest[:i]) / sum(longest) for i in range(len(head) + 1)]
    for row in rows:
        y = max(_flow(cell, runs, canvas, edges[i], y, edges[i + 1] - GAP) for i, cell in enumerate(row)) + 4
    return y
