"""The honours on a person's page, earned and not, and the rewards that they and stars unlock."""

from pygame import FRect

from game.core.phrases import Translator
from game.household.careers import Honour, Reward, honours, rewards
from game.household.results import Achievements
from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.theme import FADED, INK, LABEL, LEAF, PAPER, SMALL, TINY, Style
from scenes.engine.transcript import as_sentences
from scenes.sheets.rewards import draw_reward, medal, plaque, reward_price
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Picture, Row, Spoken, Text

_ABOUT = Style("regular", 15)
_REWARD = 52


def honours_grid(context: AppContext, person: Achievements) -> Box:
    return Column(
        Grid((_honour(context.say, person, honour) for honour in honours()), 4, gap=6),
        Grid((_reward(context, reward) for reward in rewards()), len(rewards()), gap=6),
        gap=8,
    )


def _honour(say: Translator, person: Achievements, honour: Honour) -> Box:
    is_earned = honour.name in person.honours
    steps = f"{person.steps[honour.name]} / {honour.count}" if honour.count > 1 and not is_earned else ""
    title = Text(say(honour.title), LABEL, INK if is_earned else FADED, grow=1)
    about = as_sentences([say(honour.about), say("speech.earned" if is_earned else "speech.unearned")])
    words = Column(
        Row(title, Text(steps, TINY, FADED), gap=4),
        Spoken(about, Text(say(honour.about), _ABOUT, FADED)),
        gap=0,
        grow=1,
        width=180,
    )
    return plaque(Row(medal(40, is_earned), words, gap=8), is_earned, (8, 2))


def _reward(context: AppContext, reward: Reward) -> Box:
    say = context.say
    is_unlocked = reward in context.household.results.unlocked
    colour = LEAF if is_unlocked else FADED

    def draw(canvas: Canvas, rect: FRect) -> None:
        draw_reward(canvas, context, reward, rect.center, _REWARD)
        badge = rect.move(-4, -10).bottomright
        canvas.dot(badge, 24, colour, PAPER, 2)
        canvas.put(shapes.icon("tick" if is_unlocked else "lock", canvas.px(14), PAPER), badge)

    return Column(
        Picture((_REWARD, _REWARD), draw),
        Text(say(f"value.{reward.value}"), SMALL, INK, "centre"),
        Text(say("reward.unlocked" if is_unlocked else reward_price(reward)), _ABOUT, colour, "centre"),
        gap=0,
        width=120,
    )
