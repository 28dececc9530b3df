"""The results' list of what a game earned: stars, ratings, honours and rewards."""

from collections.abc import Mapping
from typing import NamedTuple

from game.household.careers import PLAYER, table_of
from game.household.results import Earned
from game.records.record import Record
from scenes.engine.theme import FADED, LABEL, LEAF, NOTE, ROSA, TERRACOTTA, Colour
from scenes.sheets.rewards import medal, plaque, reward_name, reward_picture, reward_price, star
from scenes.ui.context import AppContext
from scenes.ui.figures import signed
from scenes.ui.layout import Box, Row, Text
from scenes.ui.widgets import portrait

_ICON = 30
_MOST_LINES = 7


class EarningRow(NamedTuple):
    """One line of the list."""

    icon: Box
    title: str
    note: str = ""
    tag: str = ""
    tag_colour: Colour = FADED
    is_new: bool = False

    def box(self) -> Box:
        words = Row(Text(self.title, LABEL), Text(self.note, NOTE, FADED, grow=1), gap=8, grow=1)
        return plaque(
            Row(self.icon, words, Text(self.tag, LABEL, self.tag_colour, "right"), gap=8), self.is_new, (8, 2)
        )


def earnings(context: AppContext, record: Record, earned: Mapping[str, Earned]) -> list[EarningRow]:
    """Return the rows for what the game's people earned. Honours, and rewards, share a row if there are many."""
    say = context.say
    profiles = record.setup.profiles
    people = {seat: earned[profile] for seat, profile in profiles.items() if profile in earned}
    rows = _star_rows(context, record, people[PLAYER]) if table_of(record.setup) and not record.assisted else []
    rows += [
        _rating_row(context, record, seat, each) for seat, each in people.items() if each.rating or len(people) > 1
    ]
    honours = [honour for each in people.values() for honour in each.honours] if len(people) == 1 else []
    rewards = [reward for each in people.values() for reward in each.rewards]
    if len(honours) > 1 and len(rows) + len(honours) + len(rewards) > _MOST_LINES:
        names = ", ".join(say(honour.title) for honour in honours)
        rows.append(EarningRow(medal(_ICON), say("results.honours", count=len(honours)), names, is_new=True))
    else:
        rows += [EarningRow(medal(_ICON), say(honour.title), say(honour.about), is_new=True) for honour in honours]
    if len(rewards) > 1 and len(rows) + len(rewards) > _MOST_LINES:
        rows.append(
            EarningRow(
                reward_picture(context, rewards[0], _ICON), say("results.rewards", count=len(rewards)), is_new=True
            )
        )
    else:
        rows += [
            EarningRow(reward_picture(context, r, _ICON), say(reward_name(r)), say("results.unlocked"), is_new=True)
            for r in rewards
        ]
    if len(people) == 1 and not rewards:
        person = context.household.results.of(profiles[next(iter(people))])
        for reward in context.household.results.next_rewards()[: max(0, _MOST_LINES - 2 - len(rows))]:
            tag = say("reward.progress", total=person.total(reward.of), price=reward_price(reward))
            rows.append(
                EarningRow(
                    reward_picture(context, reward, _ICON), say(reward_name(reward)), say("results.next_reward"), tag
                )
            )
    return rows


def _star_rows(context: AppContext, record: Record, earned: Earned) -> list[EarningRow]:
    say = context.say
    table = table_of(record.setup)
    assert table
    held = context.household.results.of(record.setup.profiles[PLAYER]).games[record.setup.game].stars_at(table)
    rows = []
    for at, goal in enumerate(table.goals):
        icon = star(_ICON, at in held)
        if at in earned.stars:
            rows.append(EarningRow(icon, say(goal.words), tag=say("results.new"), tag_colour=ROSA, is_new=True))
        else:
            rows.append(EarningRow(icon, say(goal.words), tag=say("results.had") if at in held else ""))
    return rows


def _rating_row(context: AppContext, record: Record, seat: int, earned: Earned) -> EarningRow:
    """Return a person's change of rating. Among several people, the row has their name, honours and streak too."""
    say = context.say
    avatar = context.avatars_at(record.setup)[seat]
    row = EarningRow(portrait(avatar, _ICON), say("results.rating"))
    if len(record.setup.people) > 1:
        notes = [say(honour.title) for honour in earned.honours]
        notes += [say("results.streak_n", count=earned.streak)] if earned.streak > 1 else []
        row = row._replace(title=avatar.short_name, note=", ".join(notes), is_new=bool(earned.honours))
    if earned.is_assisted:
        row = row._replace(note=say("results.helped"))
    if earned.rating is None:
        return row
    before, after = earned.rating
    return row._replace(tag=f"{after} ({signed(after - before)})", tag_colour=LEAF if after >= before else TERRACOTTA)
