"""Malilla on the table, and the charts of its ranks and points that a lesson can lay out there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.cards import Card
from game.core.events import Event, Moved, Place, Told
from game.core.phrases import Phrase, Translator, phrase
from game.core.visible_state import VisibleState
from game.malilla.highlights import RICH_TRICK
from game.malilla.rules import HALF
from game.malilla.tricks import LOW_TO_HIGH, RANK_POINTS, Trick, beats, finished_tricks, open_trick, winning
from game.malilla.view import PLAYED, SIDES, TAKEN, options_from
from game.records.setup import GameSetup
from scenes.cards.card_pictures import draw_card, sign
from scenes.cards.cues import Celebration, Cue, usual_cue
from scenes.cards.faces import ASPECT
from scenes.cards.layout import DrawContext, GameLayout, LessonChart, Slot
from scenes.cards.marks import draw_chip, draw_pile_outline, fitting, fitting_name
from scenes.cards.poses import Pose, columns, squared
from scenes.engine import theme, timing
from scenes.engine.theme import (
    FADED,
    GAP,
    INK,
    LABEL,
    MARIGOLD,
    MIST,
    PAPER,
    SAND,
    SMALL,
    SMOKE,
    TERRACOTTA,
    TINY,
    WOOD,
)
from scenes.games.malilla import phone
from scenes.games.malilla.gauge import gauge_of
from scenes.games.malilla.readings import MalillaReadings
from scenes.ui.page import draw_paper

_CHART_SUIT = "H"
_CHART_WIDTH = 860


def _draw_ranking(drawing: DrawContext, layout: GameLayout, has_points: bool) -> None:
    canvas, _, card_style, say, _ = drawing
    between = layout.slot("hand", 1).box.left - layout.slot("hand", 3).box.right
    width = min(_CHART_WIDTH, between - 2 * GAP)
    height = (width - 4 * GAP) / len(LOW_TO_HIGH) * 0.92 / ASPECT
    sheet = FRect(0, 0, width, height + 98).move_to(center=layout.slot("stock").box.center)
    row = sheet.inflate(-4 * GAP, 0)
    draw_paper(canvas, sheet)
    cells = columns(row, len(LOW_TO_HIGH), row.w)
    below = sheet.bottom - 32
    for rank, cell in zip(reversed(LOW_TO_HIGH), cells, strict=True):
        draw_card(canvas, rank + _CHART_SUIT, Pose(cell.centerx, sheet.y + 44 + height / 2, height), card_style)
        if rank in RANK_POINTS:
            name = fitting_name(canvas, TINY, cell.w - 2, say("tally.rank", ranks=rank))
            canvas.text(name, (cell.centerx, sheet.y + 28), TINY, INK)
            if has_points:
                worth = say("coach.points", count=RANK_POINTS[rank])
                worth = fitting(canvas, SMALL, cell.w - GAP, worth, str(RANK_POINTS[rank]))
                draw_chip(canvas, worth, (cell.centerx, below), SMALL, MARIGOLD, WOOD)
    if has_points:
        left = cells[len(RANK_POINTS)].left + 4
        canvas.box(FRect(left, below, row.right - 4 - left, 3), SAND, 1)
        draw_chip(canvas, say("coach.no_points"), (cells[-3].centerx, below), SMALL, PAPER, FADED)
    else:
        left = row.left + 4 + canvas.text(say("coach.highest"), (row.left + 4, below), SMALL, TERRACOTTA, "midleft")
        right = row.right - 4 - canvas.text(say("coach.lowest"), (row.right - 4, below), SMALL, FADED, "midright")
        canvas.box(FRect(left + GAP, below, right - left - 2 * GAP, 3), SAND, 1)


def _ranking_in_words(say: Translator) -> str:
    ranks = (say(f"{say.pack}.{rank}") for rank in reversed(LOW_TO_HIGH))
    return say("speech_chart.ranking", ranks_in_order=", ".join(ranks))


def _points_in_words(say: Translator) -> str:
    worths = (f"{say('tally.rank', ranks=rank)}, {say('coach.points', count=n)}" for rank, n in RANK_POINTS.items())
    return say("speech_chart.ranking_points", worths="; ".join(worths))


_CHARTS = {
    "ranking": LessonChart(partial(_draw_ranking, has_points=False), _ranking_in_words),
    "points": LessonChart(partial(_draw_ranking, has_points=True), _points_in_words),
}


def _side_name(drawing: DrawContext, seats: Sequence[int], width: float) -> str:
    """Return two partners' names, each in a short form if they don't both fit."""
    canvas, say = drawing.canvas, drawing.say
    whole = say("table.side", seats=seats)
    one, other = (canvas.width_of(say.name(seat), SMALL) for seat in seats)
    room = width - (canvas.width_of(whole, SMALL) - one - other)
    each = max(room / 2, room - min(one, other))
    short = replace(say, names=[fitting_name(canvas, SMALL, each, name) for name in say.names])
    return fitting(canvas, SMALL, width, whole, short("table.side", seats=seats))


_ANGLES = (-2, 4, 2, -4)
_RICHER_TRICKS = (4, 8, RICH_TRICK)
"""A trick lands harder at each of these worths."""


def _celebrate_trump(place: Place, card: Card, visible: VisibleState) -> tuple[Celebration, ...]:
    """Mark a trump that takes a trick of another suit from a rival, and mark it more if the rival had trumped too."""
    trick = open_trick(visible.facts.get("plays", ()))
    trump = (visible.facts.get("turned") or "??")[1]
    if not trick or card[1] != trump or trick[0][1][1] == trump:
        return ()
    rival, best = winning(trick, trump)
    if (rival - PLAYED.index(place)) % 2 == 0 or not beats(card, best, trump):
        return ()
    if best[1] != trump:
        return (Celebration(place, "whoosh", phrase("moment.trump"), (theme.FOCUS, PAPER)),)
    return (Celebration(place, "overtrump", phrase("moment.overtrump"), (theme.FOCUS, MARIGOLD), 3, "crown"),)


def _celebrate_trick(taker: int, worth: int, visible: VisibleState) -> tuple[Celebration, ...]:
    """Mark a trick by its worth, and any malilla that it took from a rival."""
    size = sum(worth >= least for least in _RICHER_TRICKS)
    caption = phrase("moment.points", count=worth) if size > 1 else None
    coins = worth * (size - 1) if size else 0
    trick = Celebration(PLAYED[taker], "trick", caption, (MARIGOLD, PAPER), size, coins=coins, step=size + 1)
    rivals = (PLAYED[seat] for seat in SIDES[1 - taker % 2])
    lost = [place for place in rivals if any(card and card[0] == "7" for card in visible.piles[place])]
    words = phrase("moment.malilla")
    return trick, *(Celebration(place, "malilla_taken", words, (theme.ROSA, PAPER), 3, "lasso") for place in lost[:1])


class MalillaLayout(GameLayout):
    """Shows the trick in the middle, each side's taken cards, the score and the trump."""

    showcase = ("JS", "QC", "7D", "KH", "AD")
    table_slots = ("turned", "taken:0", "taken:1", "score", "trump")
    seat_slots = ("played",)
    shortcuts = (("keys.last_trick", "does.last_trick"),)
    has_tricks = True
    rank_points = tuple(RANK_POINTS.items())
    countdown_slot = "taken:0"
    charts = _CHARTS
    phone_zones = staticmethod(phone.zones)
    readings = MalillaReadings

    def __init__(self, setup: GameSetup) -> None:
        super().__init__(setup)
        self._options = options_from(setup.options)
        self._score_rows = (self.bottom % 2, 1 - self.bottom % 2)

    def spot(self, place: Place) -> Pose:
        return super().spot(Place(f"taken:{(place.number - self.first_seat) % 2}") if place in TAKEN else place)

    def area(self, place: Place) -> FRect:
        """Return the whole middle of the table, since a card is played by putting it anywhere near there."""
        first, *others = (self.spot(played).rect for played in PLAYED)
        return first.unionall(others).inflate(160, 40)

    def arrange(self, place: Place, faces: Sequence[Card | None]) -> list[Pose]:
        if place.pile == "hand":
            return self.hand(place, faces)
        angle = _ANGLES[PLAYED.index(place) - self.first_seat] if place in PLAYED else 0
        return squared(len(faces), self.spot(place)._replace(angle=angle), 7)

    def last_trick(self, visible: VisibleState) -> Sequence[tuple[int, Card, bool]]:
        tricks = finished_tricks(visible.facts.get("plays", ()))
        if not tricks:
            return []
        taker, _ = winning(tricks[-1], visible.facts["turned"][1])
        return [(seat, card, seat == taker) for seat, card in tricks[-1]]

    def cue(self, event: Event, visible: VisibleState) -> Cue:
        match event:
            case Moved("play", _, target, (str(card),)):
                return Cue("slide", "place", celebrations=_celebrate_trump(target, card, visible))
            case Moved("show"):
                return Cue("flip")
            case Moved("trick"):
                return Cue("sweep", flight=timing.SWEEP)
            case Told(_, Phrase("news.trick", {"seat": taker, "count": count})):
                return Cue(waits=True, lingers=True, tone="news", celebrations=_celebrate_trick(taker, count, visible))
            case Told(_, Phrase("news.turned" | "news.turned_points" | "news.held")):
                return Cue(hold=timing.SHOW_TURNED, tone="news")
        return usual_cue(event)

    def closeness(self, visible: VisibleState) -> float:
        is_last_deal = visible.facts.get("deals_left") == 1
        cards_played = len(visible.facts.get("plays", ())) / 40 if is_last_deal else 0
        return float(min(1, max(cards_played, max(visible.facts.get("score", (0, 0))) / HALF)))

    def badge(self, seat: int, visible: VisibleState) -> Phrase | None:
        return phrase("table.dealer") if visible.facts.get("dealer") == seat else None

    def draw_under(self, drawing: DrawContext) -> None:
        for place in TAKEN:
            draw_pile_outline(drawing.canvas, self.spot(place))
        if self.shows_score and not self.is_open:
            self._draw_score(drawing, self.slot("score"))
        self._draw_trump(drawing, self.slot("trump"))

    def draw_over(self, drawing: DrawContext) -> None:
        canvas, piles, _, say, avatars = drawing
        trump = (piles.visible.facts.get("turned") or "??")[1]
        plays = piles.visible.facts.get("plays", ())
        drop = -6 if canvas.is_large_text else 16  # In large text, the dealer's badge needs the room below.
        for side, place in enumerate(TAKEN):
            words = phone.tricks_taken(plays, trump, side, say)
            draw_chip(canvas, words, self.spot(place).rect.move(0, drop).midbottom, fill=avatars[side].colour)
        self._mark_trick(drawing, plays, trump)

    def _mark_trick(self, drawing: DrawContext, plays: Trick, trump: str) -> None:
        canvas, piles, _, say, avatars = drawing
        # The facts learn of a fourth card only once the trick is swept.
        trick = open_trick(plays)
        on_table = [(seat, card) for seat, place in enumerate(PLAYED) for card in piles.visible.piles[place] if card]
        trick += tuple(play for play in on_table if play not in trick)
        for seat, _ in trick:
            notes = [say("table.led")] if seat == trick[0][0] else []
            if len(trick) > 1 and seat == winning(trick, trump)[0]:
                notes.append(say("table.winning"))
            if notes and any(not card.is_travelling for card in piles.sprites[PLAYED[seat]]):
                at = self.spot(PLAYED[seat]).rect.move(0, -2).midbottom
                draw_chip(canvas, " · ".join(notes), at, TINY, avatars[seat].colour)

    def _draw_score(self, drawing: DrawContext, slot: Slot) -> None:
        canvas, piles, _, say, avatars = drawing
        box = slot.box
        canvas.box(box, SMOKE)
        facts = piles.visible.facts
        figures = canvas.width_of("00", theme.FIGURE) + canvas.width_of("/00", TINY)
        for row, side in enumerate(self._score_rows):
            points, goal, to_beat, bonus = gauge_of(facts, side, self._options)
            y = box.y + box.h * (0.2 + 0.46 * row)
            right = box.right - GAP - canvas.text(f"/{goal}", (box.right - GAP, y + 11), TINY, MIST, "midright")
            canvas.text(str(points), (right - 2, y + 7), theme.FIGURE, PAPER, "midright")
            track = FRect(box.x + GAP + 2, y + canvas.size_of(SMALL) / 2 + 7, box.w - figures - 3 * GAP, 6)
            held = facts.get("held", 0) if facts.get("dealer") in SIDES[side] else 0
            note = fitting(canvas, TINY, track.w / 2, say("table.held", count=held), f"+{held}") if held else ""
            note = f"+{bonus}" if bonus else note
            tag = canvas.text(note, (track.right, y), TINY, MARIGOLD, "midright") + 4 if note else 0
            canvas.text(_side_name(drawing, SIDES[side], track.w - tag), (track.x, y), SMALL, PAPER, "midleft")
            canvas.progress_bar(track, min(1, points / goal), avatars[side].colour, theme.CHALK)
            if to_beat:
                canvas.box(FRect(track.x + track.w * to_beat / goal - 1, track.y - 3, 2, track.h + 6), PAPER, 0)
        if facts.get("deals_left"):
            words = phone.deals_note(facts, self._options, say)
            draw_chip(canvas, words, box.move(0, canvas.size_of(TINY) / 2 - 2).midbottom, TINY, PAPER, WOOD)

    def _draw_trump(self, drawing: DrawContext, slot: Slot) -> None:
        canvas, piles, card_style, say, _ = drawing
        turned = piles.visible.facts.get("turned")
        box = slot.box.inflate(slot.stretched.w - slot.size.x, 0)
        canvas.box(box, SMOKE)
        card = Pose(box.right - GAP - box.h * 0.29, box.centery, box.h - 2 * GAP + 2)
        left = box.x + GAP + 2
        canvas.text(say("table.trump"), (left, box.y + 22), SMALL, MIST, "midleft")
        if not turned:
            draw_pile_outline(canvas, card)
            return
        draw_card(canvas, turned, card, card_style)
        disc = FRect(left, box.y + 39, 42, 42)
        canvas.box(disc, PAPER, disc.w)
        canvas.put(sign(turned[1], canvas.px(32), card_style), disc.center)
        suit = say("table.suit", suit=turned[1]).capitalize()
        room = card.rect.left - disc.right - 10
        if style := next(
            (each for each in (theme.SUBHEADING, LABEL, SMALL) if canvas.width_of(suit, each) <= room), None
        ):
            canvas.text(suit, (disc.right + 7, disc.centery), style, PAPER, "midleft")
        else:
            canvas.text(suit, (left, box.bottom - canvas.size_of(SMALL) / 2 - 2), SMALL, PAPER, "midleft")
