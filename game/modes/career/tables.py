"""Which of a career's tables are open to a person, and what they might play next."""

from game.core.phrases import Phrase, phrase
from game.household.careers import Table, career
from game.household.ratings import Rating, bot_ratings
from game.household.results import GameProgress
from game.records.record import Record
from game.records.setup import FAMILY, GameSetup, Seat
from game.registry import GAMES, Level


def why_locked(progress: GameProgress, table: Table) -> Phrase | None:
    """Return why a table is not open yet, or `None` if it is."""
    tables = career(progress.game).tables
    number = tables.index(table)
    if progress.stars_at(table):
        return None
    if number and 0 not in progress.stars_at(tables[number - 1]):
        return phrase("career.win_first", number=number)
    if progress.star_count < table.stars_needed:
        return phrase("career.needs_stars", count=table.stars_needed - progress.star_count)
    return None


def next_table(progress: GameProgress, besides: Table | None = None) -> Table | None:
    """Return the first open table that is not won, or else the first with a star left, if any has."""
    tables = [table for table in career(progress.game).tables if table != besides and not why_locked(progress, table)]
    unwon = [table for table in tables if 0 not in progress.stars_at(table)]
    return next(iter(unwon + [table for table in tables if len(progress.stars_at(table)) < len(table.goals)]), None)


def suggestion(progress: GameProgress, player: Seat) -> GameSetup:
    """Return a quick game against the level nearest to the rating. The family takes turns to play it."""
    return quick_game(progress.game, player, nearest_level(progress.game, progress.rating), progress.rated_games)


def suggestion_after(progress: GameProgress, record: Record, seat: int) -> GameSetup:
    """Return a quick game to follow a finished one, hosted by one of the family who was not at its table.

    Its level is the nearest to the rating, but above any that was just beaten, and not above any that was lost to.
    """
    setup = record.setup
    levels = list(bot_ratings(setup.game))
    level = levels.index(nearest_level(setup.game, progress.rating))
    if strongest := strongest_rival(setup, seat):
        if has_won_unhelped(record, seat):
            level = min(max(level, levels.index(strongest) + 1), len(levels) - 1)
        else:
            level = min(level, levels.index(strongest))
    present = {each.character or FAMILY[at] for at, each in enumerate(setup.seats) if at != seat}
    turns = range(progress.rated_games, progress.rated_games + len(FAMILY))
    host = next(turn for turn in turns if FAMILY[turn % len(FAMILY)] not in present)
    return quick_game(setup.game, setup.seats[seat], levels[level], host)


def strongest_rival(setup: GameSetup, seat: int) -> Level | None:
    """Return the highest level among a seat's rivals, if any of them is a bot with a rating."""
    rivals = {setup.seats[other].player for other in setup.rivals_of(seat)}
    return next((level for level in reversed(bot_ratings(setup.game)) if level in rivals), None)


def has_won_unhelped(record: Record, seat: int) -> bool:
    return bool(record.result and seat in record.result.winners and not record.assisted)


def quick_game(game: str, player: Seat, level: Level = "easy", host: int = 0) -> GameSetup:
    """Return a short game at the smallest table, with bots of one level from that member of the family on."""
    members = range(host, host + GAMES[game].seat_counts[0] - 1)
    bots = (Seat(level, character=FAMILY[member % len(FAMILY)]) for member in members)
    return GameSetup(game, (player, *bots), career(game).quick)


def nearest_level(game: str, rating: Rating) -> Level:
    """Return the level that would give someone the most even game."""
    bots = bot_ratings(game)
    return min(bots, key=lambda level: abs(bots[level] - rating.mu), default="easy")
