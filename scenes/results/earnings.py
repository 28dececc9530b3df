"""The results' list of what a game earned: stars, ratings, honours and rewards."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.household.careers import PLAYER, Reward, table_of
from game.household.results import Earned
from game.records.record import Record
from scenes.engine.canvas import Canvas, Point
from scenes.engine.theme import FADED, GAP, INK, LABEL, LEAF, MARIGOLD, NOTE, PARCHMENT, ROSA, TERRACOTTA, Colour
from scenes.sheets.rewards import draw_medal, draw_reward, draw_star, reward_name, reward_price
from scenes.ui.avatars import draw_portrait
from scenes.ui.context import AppContext

LEAST_PITCH = 36
_MOST_PITCH = 62
_TWO_LINES = 50

Icon = Callable[[Canvas, Point, float], None]
"""Draws a row's picture, given its centre and its size."""


class Row(NamedTuple):
    """One line of the list."""

    draw_icon: Icon
    title: str
    note: str = ""
    tag: str = ""
    tag_colour: Colour = FADED
    is_new: bool = False


def earning_rows(context: AppContext, record: Record, earned: Mapping[str, Earned], room: int) -> list[Row]:
    """Return the rows for what the game's people earned. Honours, and rewards, share a row if there is no room."""
    say = context.say
    profiles = record.setup.profiles
    people = {seat: earned[profile] for seat, profile in profiles.items() if profile in earned}
    rows = _star_rows(context, record, people[PLAYER]) if table_of(record.setup) and not record.assisted else []
    rows += [
        _rating_row(context, record, seat, each) for seat, each in people.items() if each.rating or len(people) > 1
    ]
    honours = [honour for each in people.values() for honour in each.honours] if len(people) == 1 else []
    rewards = [reward for each in people.values() for reward in each.rewards]
    if len(honours) > 1 and len(rows) + len(honours) + len(rewards) > room:
        names = ", ".join(say(honour.title) for honour in honours)
        rows.append(Row(draw_medal, say("results.honours", count=len(honours)), names, is_new=True))
    else:
        rows += [Row(draw_medal, say(honour.title), say(honour.about), is_new=True) for honour in honours]
    if len(rewards) > 1 and len(rows) + len(rewards) > room:
        rows.append(Row(_picture(context, rewards[0]), say("results.rewards", count=len(rewards)), is_new=True))
    else:
        rows += [Row(_picture(context, r), say(reward_name(r)), say("results.unlocked"), is_new=True) for r in rewards]
    if len(people) == 1 and not rewards:
        person = context.household.results.of(profiles[next(iter(people))])
        for reward in context.household.results.next_rewards()[: max(0, room - 1 - len(rows))]:
            tag = say("reward.progress", total=person.total(reward.of), price=reward_price(reward))
            rows.append(Row(_picture(context, reward), say(reward_name(reward)), say("results.next_reward"), tag))
    return rows


def _picture(context: AppContext, reward: Reward) -> Icon:
    return lambda canvas, at, side: draw_reward(canvas, context, reward, at, side)


def _star_rows(context: AppContext, record: Record, earned: Earned) -> list[Row]:
    say = context.say
    table = table_of(record.setup)
    assert table
    held = context.household.results.of(record.setup.profiles[PLAYER]).games[record.setup.game].stars_at(table)
    rows = []
    for star, goal in enumerate(table.goals):
        icon = partial(draw_star, is_earned=star in held)
        if star in earned.stars:
            rows.append(Row(icon, say(goal.words), tag=say("results.new"), tag_colour=ROSA, is_new=True))
        else:
            rows.append(Row(icon, say(goal.words), tag=say("results.had") if star in held else ""))
    return rows


def _rating_row(context: AppContext, record: Record, seat: int, earned: Earned) -> Row:
    """Return a person's change of rating. Among several people, the row has their name, honours and streak too."""
    say = context.say
    avatar = context.avatars_at(record.setup)[seat]
    row = Row(lambda canvas, at, side: draw_portrait(canvas, avatar, at, side), say("results.rating"))
    if len(record.setup.people) > 1:
        notes = [say(honour.title) for honour in earned.honours]
        notes += [say("results.streak_n", count=earned.streak)] if earned.streak > 1 else []
        row = row._replace(title=avatar.short_name, note=", ".join(notes), is_new=bool(earned.honours))
    if earned.is_assisted:
        row = row._replace(note=say("results.helped"))
    if earned.rating is None:
        return row
    before, after = earned.rating
    change = f"{after - before:+}".replace("-", "−")
    return row._replace(tag=f"{after}  ({change})", tag_colour=LEAF if after >= before else TERRACOTTA)


def draw_rows(canvas: Canvas, box: FRect, rows: list[Row], shown: int) -> None:
    """Draw the first so many rows, spaced as they will be when all show."""
    pitch = min(_MOST_PITCH, box.h / max(1, len(rows)))
    for i, row in enumerate(rows[:shown]):
        cell = FRect(box.x, box.y + pitch * i, box.w, pitch - 4)
        canvas.box(cell, "#FFFDF6" if row.is_new else PARCHMENT, 10, MARIGOLD, 2 if row.is_new else 0)
        side = min(44, cell.h - 6)
        row.draw_icon(canvas, (cell.x + 8 + side / 2, cell.centery), side)
        left = cell.x + side + 18
        right = cell.right - GAP
        right -= canvas.text(row.tag, (right, cell.centery), LABEL, row.tag_colour, "midright") + 4
        if row.note and cell.h >= _TWO_LINES:
            canvas.text(row.title, (left, cell.centery - 10), LABEL, INK, "midleft", right - left)
            canvas.text(row.note, (left, cell.centery + 11), NOTE, FADED, "midleft", right - left)
        else:
            left += canvas.text(row.title, (left, cell.centery), LABEL, INK, "midleft", right - left) + 10
            canvas.text(row.note, (left, cell.centery + 1), NOTE, FADED, "midleft", max(1, right - left))
