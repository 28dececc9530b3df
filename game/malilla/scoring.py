"""The sum at the end of a deal."""

from game.events import Line, Outcome, Scored
from game.malilla.tricks import RANK_POINTS, finished_tricks, winning
from game.malilla.view import SIDES, View
from game.phrases import Phrase, phrase

HALF = 35
"""Half of a deal's 70 points, and also the score that wins the game."""


def score_deal(table: View) -> tuple[Scored, tuple[int, ...], Outcome | None]:
    """The working, the new score, and the outcome if that ends the game."""
    ranks_taken: tuple[list[str], ...] = ([], [])
    for trick in finished_tricks(table.plays):
        ranks_taken[winning(trick, table.trump)[0] % 2].extend(card[0] for _, card in trick)
    tricks = tuple(len(ranks) // 4 for ranks in ranks_taken)
    totals = tuple(sum(RANK_POINTS.get(rank, 0) for rank in ranks) + len(ranks) // 4 for ranks in ranks_taken)
    gains = tuple(max(0, total - HALF) for total in totals)
    score = [before + gain for before, gain in zip(table.score, gains, strict=True)]

    lines = [
        Line(phrase("tally.rank", ranks=rank), tuple(ranks.count(rank) * each for ranks in ranks_taken), each)
        for rank, each in RANK_POINTS.items()
    ]
    lines += [
        Line(phrase("tally.tricks"), tricks, 1),
        Line(phrase("tally.taken"), totals, is_total=True),
        Line(phrase("tally.excess"), gains),
        Line(phrase("tally.before"), table.score),
    ]
    if table.held and max(score) < HALF:
        score[table.dealer % 2] += table.held
        held = tuple(table.held if table.dealer in side else None for side in SIDES)
        lines.append(Line(phrase("tally.held"), held))
    lines.append(Line(phrase("tally.score"), tuple(score), is_total=True))
    working = Scored(phrase("tally.deal_over"), tuple(lines), _verdict(gains, tricks), tuple(t - HALF for t in totals))
    return working, tuple(score), _outcome(tuple(score), tricks)


def _verdict(gains: tuple[int, ...], tricks: tuple[int, ...]) -> Phrase:
    if not any(gains):
        return phrase("tally.even")
    side = gains.index(max(gains))
    return phrase("tally.capote" if tricks[side] == 10 else "tally.side_scores", seats=SIDES[side], count=gains[side])


def _outcome(score: tuple[int, ...], tricks: tuple[int, ...]) -> Outcome | None:
    if max(score) < HALF:
        return None
    side = score.index(max(score))
    earned = {"capote": tricks[side] == 10, "zapato": score[1 - side] == 0}
    honours = tuple(honour for honour in earned if earned[honour])
    return Outcome(SIDES[side], score, honours, phrase("outcome.points", high=score[side], low=score[1 - side]))
