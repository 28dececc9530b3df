"""Splits text into what a reader takes for letters, so that no emoji or accent is ever cut in two."""

import re
import unicodedata

JOINERS = "\u200c\u200d"
_PICTURES = "\U0001f000-\U0001faff"
_TAGS = "\U000e0020-\U000e007f"
_KEPT = re.compile(f"[{JOINERS}{_TAGS}{_PICTURES}]")
"""Python calls these unprintable: parts of emoji, and any emoji that is newer than itself."""
_ATTACHED = re.compile(f"[{JOINERS}{_TAGS}\U0001f3fb-\U0001f3ff]")
_HALF_A_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]")
_EMOJI = re.compile(f"[{_PICTURES}\ufe0f]")


def printable(text: str) -> str:
    """Return the text with a space in place of each control character."""
    if text.isprintable():
        return text
    return "".join(point if point.isprintable() or _KEPT.match(point) else " " for point in text)


def letters(text: str) -> list[str]:
    """Return the text's letters, each with its accents, and each emoji with all its parts."""
    found: list[str] = []
    for point in text:
        if found and _continues(found[-1], point):
            found[-1] += point
        else:
            found.append(point)
    return found


def cut(text: str, longest: int) -> str:
    """Return as many whole letters as take no more than so many code points."""
    kept = ""
    for letter in letters(text[: longest + 1]):
        if len(kept + letter) > longest:
            break
        kept += letter
    return kept


def is_emoji(letter: str) -> bool:
    is_wide_symbol = "\u231a" <= letter[0] <= "\u2b55" and unicodedata.east_asian_width(letter[0]) == "W"
    return is_wide_symbol or bool(_EMOJI.search(letter))


def _continues(letter: str, point: str) -> bool:
    return bool(
        unicodedata.category(point).startswith("M")
        or _ATTACHED.match(point)
        or (letter.endswith("\u200d") and unicodedata.category(point) in ("So", "Sm", "Cn"))
        or (_HALF_A_FLAG.fullmatch(letter) and _HALF_A_FLAG.match(point))
    )
