"""The page of honours, earned and not, and of the rewards that they and stars unlock."""

from pygame import FRect

from game.household.careers import Honour, Reward, honours, rewards
from scenes.cards.poses import columns
from scenes.engine import shapes
from scenes.engine.canvas import Canvas
from scenes.engine.theme import (
    FADED,
    GAP,
    HEADING,
    INK,
    LABEL,
    LEAF,
    MARGIN,
    MARIGOLD,
    NOTE,
    PAPER,
    PARCHMENT,
    SAND,
    SMALL,
    TINY,
    Style,
)
from scenes.engine.transcript import as_sentences
from scenes.sheets.rewards import draw_medal, draw_reward, reward_name, reward_price
from scenes.ui.context import AppContext
from scenes.ui.old_page import Page, centred
from scenes.ui.old_widgets import Widget

_COLUMNS = 4
_GRID_HEIGHT = 444
_ABOUT = Style("regular", 15)


def draw_backlog(canvas: Canvas, context: AppContext, sheet: FRect) -> None:
    """Say that stored games are still being counted, while they are."""
    if count := context.household.backlog:
        canvas.text(context.say("ledger.counting", count=count), (sheet.centerx, sheet.y + 20), TINY, FADED)


def draw_next_reward(canvas: Canvas, context: AppContext, reward: Reward, box: FRect) -> None:
    """Draw a locked reward, and how near the person who is playing is to it."""
    total = context.household.results.of(context.profile.id).total(reward.of)
    draw_reward(canvas, context, reward, (box.x + box.h / 2, box.centery), box.h)
    text = FRect(box.x + box.h + 6, box.y, box.w - box.h - 6, box.h)
    canvas.text(context.say(reward_name(reward)), (text.x, text.y + 9), SMALL, INK, "midleft", text.w)
    canvas.progress_bar(FRect(text.x, text.y + 22, text.w - GAP, 8), total / reward.count, MARIGOLD)
    words = context.say("reward.progress", total=total, price=reward_price(reward))
    canvas.text(words, (text.x, text.y + 42), NOTE, FADED, "midleft", text.w)


class HonoursPage(Page):
    """Lists every honour with what it takes, and every reward with its price."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, centred(1216, 676))

    def build(self) -> list[Widget]:
        return self.footer(("button.back", self.back, "main"))

    def update(self, dt: float) -> bool:
        return bool(self.context.household.backlog)

    def draw_contents(self, canvas: Canvas) -> None:
        say = self.say
        sheet = self.sheet
        profile = self.context.profile
        every = honours()
        canvas.text(say("button.honours"), (sheet.x + MARGIN + 4, sheet.y + 50), HEADING, INK, "midleft")
        person = self.context.household.results.of(profile.id)
        count = say("honours.count", earned=person.total("honours"), total=len(every), stars=person.total("stars"))
        corner = (sheet.right - MARGIN - 4, sheet.y + 52)
        canvas.text(f"{profile.shown_name(say)}  ·  {count}", corner, LABEL, INK, "midright", 700)
        pitch = _GRID_HEIGHT / -(-len(every) // _COLUMNS)
        cells = columns(FRect(sheet.x + MARGIN - 4, sheet.y + 82, sheet.w - 2 * MARGIN + 8, pitch), _COLUMNS, sheet.w)
        for i, honour in enumerate(every):
            self._draw_honour(canvas, honour, cells[i % _COLUMNS].move(0, pitch * (i // _COLUMNS)).inflate(-8, -6))
        strip = FRect(sheet.x + MARGIN, sheet.bottom - 140, sheet.w - 2 * MARGIN - 192, 116)
        for reward, cell in zip(rewards(), columns(strip, len(rewards()), 130), strict=True):
            self._draw_reward(canvas, reward, cell)
        draw_backlog(canvas, self.context, sheet)

    def _draw_honour(self, canvas: Canvas, honour: Honour, cell: FRect) -> None:
        person = self.context.household.results.of(self.context.profile.id)
        is_earned = honour.name in person.honours
        canvas.box(cell, "#FFFDF6" if is_earned else PARCHMENT, edge=MARIGOLD if is_earned else SAND, pen=1.5)
        draw_medal(canvas, (cell.x + 30, cell.centery), 44, is_earned)
        text = FRect(cell.x + 60, cell.y, cell.w - 68, cell.h)
        lines = canvas.wrap(self.say(honour.about), _ABOUT, text.w)
        top = cell.centery - 9 * len(lines) - 1
        taken = 0.0
        if honour.count > 1 and not is_earned:
            steps = f"{person.steps[honour.name]} / {honour.count}"
            taken = canvas.text(steps, (text.right, top), TINY, FADED, "midright") + 6
        canvas.text(
            self.say(honour.title), (text.x, top), LABEL, INK if is_earned else FADED, "midleft", text.w - taken
        )
        about = as_sentences([self.say(honour.about), self.say("speech.earned" if is_earned else "speech.unearned")])
        with canvas.spoken_as(about, (cell.right, top)):
            for i, line in enumerate(lines, 1):
                canvas.text(line, (text.x, top + 2 + 17 * i), _ABOUT, FADED, "midleft")

    def _draw_reward(self, canvas: Canvas, reward: Reward, cell: FRect) -> None:
        is_unlocked = reward in self.context.household.results.unlocked
        draw_reward(canvas, self.context, reward, (cell.centerx, cell.y + 36), 70)
        badge = (cell.centerx + 28, cell.y + 58)
        canvas.dot(badge, 26, LEAF if is_unlocked else FADED, PAPER, 2)
        canvas.put(shapes.icon("tick" if is_unlocked else "lock", canvas.px(15), PAPER), badge)
        canvas.text(self.say(f"value.{reward.value}"), (cell.centerx, cell.y + 86), SMALL, INK, widest=cell.w - 6)
        price = self.say("reward.unlocked" if is_unlocked else reward_price(reward))
        canvas.text(price, (cell.centerx, cell.y + 105), _ABOUT, LEAF if is_unlocked else FADED, widest=cell.w - 6)
