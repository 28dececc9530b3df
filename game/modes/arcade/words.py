"""The figures and sentences about a run that the screen and the phones both show."""

from game.core.phrases import Phrase, phrase
from game.household.runs import Count, Gain
from game.modes.arcade.rules import PlayValue
from game.modes.arcade.view import Preview, RunView, gain_words

_LONGEST_FIGURE = 10**10


def figure(number: float) -> str:
    """Return a score or a multiplier with its thousands marked, as both languages do with commas, or as a power."""
    if number >= _LONGEST_FIGURE:
        return f"{number:.2e}".replace("e+", "e")
    return f"{number:,.{1 if number < 1000 else 0}f}".removesuffix(".0")


def sum_words(count: Count) -> Phrase:
    return phrase("arcade.sum", base=figure(count.base), mult=figure(count.mult), points=figure(count.points))


def goal_words(run: RunView) -> Phrase:
    return phrase("arcade.goal_piles" if run.rules.piles else "arcade.goal_deal", target=figure(run.target))


def interest_words(run: RunView) -> Phrase:
    return phrase("arcade.interest", every=run.rules.prices.interest_every, most=run.rules.prices.most_interest)


def preview_words(preview: Preview) -> Phrase:
    """Word what a move would score, and whether the rest of the trick or a gamble may change that."""
    kind = "if_it_holds" if not preview.is_complete else "or_more" if preview.may_gain else "sure"
    return phrase(f"arcade_preview.{kind}", points=figure(preview.points))


def value_words(run: RunView, value: PlayValue) -> list[Phrase]:
    """Word each part of what one kind of play scores before any treat."""
    parts = gain_words(Gain(value.base, value.mult, seconds=value.seconds if run.is_timed else 0))
    parts += [phrase("arcade.per_size", amount=value.base_per_size)] if value.base_per_size else []
    return parts + ([phrase("arcade.per_earlier", amount=value.base_per_earlier)] if value.base_per_earlier else [])
