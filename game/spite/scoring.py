"""Who has won a game of Spite & Malice, and what that is worth in a match."""

from game.events import Line, Outcome, Scored
from game.phrases import phrase
from game.spite.options import Options


def score_game(
    options: Options, left: tuple[int, ...], before: tuple[int, ...]
) -> tuple[Scored, tuple[int, ...], Outcome | None]:
    """From the cards left in each pay-off pile: the working, the new score, and the outcome unless a match goes on."""
    fewest = min(left)
    decided = fewest == 0 or (options.stalemate == "fewest" and left.count(fewest) == 1)
    winner = left.index(fewest) if decided else None
    others = sum(left) - fewest

    def for_winner(figure: int) -> tuple[int | None, ...]:
        return tuple(figure if seat == winner else None for seat in range(len(left)))

    score = tuple(points + (others - fewest) * (seat == winner) for seat, points in enumerate(before))
    lines = [Line(phrase("tally.left"), left)]
    if decided:
        lines.append(Line(phrase("tally.others"), for_winner(others)))
    if decided and fewest:
        lines.append(Line(phrase("tally.own"), for_winner(-fewest)))
    lines += [Line(phrase("tally.before"), before), Line(phrase("tally.score"), score, is_total=True)]
    verdict = phrase("tally.seat_scores", seat=winner, count=others - fewest) if decided else phrase("tally.drawn")
    working = Scored(phrase("tally.game_over", target=options.target), tuple(lines), verdict)

    if max(score) < options.target:
        return working, score, None
    if winner is None:
        return working, score, Outcome((), score, (), phrase("outcome.stalemate"))
    how = "match" if options.target else "fewest" if fewest else "paid_off"
    return working, score, Outcome((winner,), score, (), phrase(f"outcome.{how}", target=options.target))
