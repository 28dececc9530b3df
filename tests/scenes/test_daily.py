"""The daily deal on screen, by mouse, keyboard and pad."""

from contextlib import closing
from datetime import date, timedelta
from random import Random

import pygame
import pytest

from game.core.phrases import LANGUAGES
from game.household.daily_tries import DailyTry
from game.household.household import Household
from game.household.profiles import Profile
from game.live.session import Session
from game.modes.daily.marks import MARK_LEVELS, Marks
from game.modes.daily.mode import DailyMode
from game.records.record import Record
from game.registry import GAMES
from scenes.menu.main_menu import Menu
from scenes.modes.daily.buttons import DayButton, PersonButton
from scenes.modes.daily.page import DailyPage
from scenes.modes.daily.results import DailyResults
from scenes.modes.review.page import ReviewPage
from scenes.table.scene import TableScene
from tests.game.daily import DAY, EVEN_MARKS, deal_for, finished_try, moves_of, store_quick_marks
from tests.game.live import workers
from tests.scenes import test_pads
from tools.tours.arcade import HOUSEHOLD
from tools.tours.daily import await_marks, play_to_results

plug = test_pads.plug
each_game = pytest.mark.parametrize("game", GAMES)
YESTERDAY = DAY - timedelta(1)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Set its `reading` to change the computer's date."""

    class Clock(date):
        reading = DAY

        @classmethod
        def today(cls):
            return cls.reading

    monkeypatch.setattr("game.modes.daily.deal.date", Clock)
    return Clock


@pytest.fixture(autouse=True)
def household(driver):
    """Marta is playing."""
    for profile in HOUSEHOLD:
        driver.context.save_profile(profile)
    driver.context.change(profile="a1", speed="instant")


def open_page(driver, game="spite"):
    driver.context.stack.unwind()
    driver.context.navigation.daily(game)
    driver.app.repaint()
    driver.frames()
    return driver.top


def nearly_finished(game="spite", level="medium", left=12):
    """Store Marta's first try at the day's deal, a few moves from its end."""
    with closing(Household()) as household:
        household.daily_tries.keep(DailyTry(DAY, Record(deal_for(game).setup, moves_of(game, DAY, level)[:-left])))


def keep(driver, played, marks):
    driver.context.household.daily_tries.keep(played.with_marks(marks) if marks else played)
    return played


def labels(driver, kind):
    return [widget.label for widget in driver.top.widgets if isinstance(widget, kind)]


def stored(game="spite", day=DAY, profile="a1"):
    with closing(Household()) as household:
        return household.daily_tries.get(game, day, profile)


@each_game
@pytest.mark.parametrize("by", ["tap", "keys"])
def test_a_first_try_ends_in_a_medal_that_the_calendar_keeps(driver, words, game, by):
    store_quick_marks(game)
    nearly_finished(game)
    open_page(driver, game)
    driver.press("Continue") if by == "tap" else driver.key(pygame.K_RETURN)
    assert "First try · no hints or undo" in words()
    play_to_results(driver, by)
    medal = stored(game).medal.title()
    assert {medal, "Marta", "Easy", "Medium", "Hard", "Expert"} <= set(words())
    driver.press("Calendar") if by == "tap" else driver.key(pygame.K_RETURN)
    assert f"Wednesday 6 January: {medal}" in labels(driver, DayButton)
    assert {"1 day in a row", f"{medal}: 1"} <= set(words())
    assert driver.context.settings.tried == (game,)


@pytest.mark.slow
@each_game
def test_a_whole_deal_played_at_random_gets_the_workers_marks_and_can_be_looked_back_at(driver, monkeypatch, game):
    rng = Random(1)
    monkeypatch.setattr(driver, "good_move", lambda: rng.choice(driver.table.client.view.legal))
    open_page(driver, game)
    driver.press("Play")
    results = play_to_results(driver)
    await_marks(driver)
    assert list(stored(game).marks) == list(MARK_LEVELS)
    assert stored(game).result == results.played.result
    driver.press("Watch Expert")
    assert driver.top.difference
    driver.press("Close")
    driver.press("Review")
    assert isinstance(driver.top, ReviewPage)
    driver.key(pygame.K_ESCAPE)
    assert driver.top is results


def test_a_pad_alone_finishes_a_deal_watches_expert_and_goes_through_the_calendar(driver, plug, words):
    store_quick_marks("malilla")
    nearly_finished("malilla", "easy", left=8)
    pad = plug()
    open_page(driver, "malilla")
    pad.press("start")
    table = driver.table
    while not isinstance(driver.top, DailyResults):
        driver.wait(1)
        if driver.top is table and table.client.is_players_turn:
            pad.make(driver.good_move())
        elif driver.top is not table and not isinstance(driver.top, DailyResults):
            pad.press("a")
    driver.until(lambda: driver.top.is_ready)
    pad.choose("Watch Expert")
    assert "Expert played" in words()
    pad.press("b")
    pad.choose("Copy to share")
    assert driver.top.focused.label == "Copied!"
    pad.press("b")
    pad.choose("Earlier month")
    pad.choose("Tuesday 1 December 2026: Not played")
    pad.press("down", "right", "a")
    assert driver.top.day == date(2026, 12, 9)
    pad.press("b")
    assert isinstance(driver.top, Menu)


def test_the_table_opens_before_the_marks_and_a_result_gets_its_medal_when_they_come(driver, words):
    nearly_finished()
    open_page(driver)
    driver.press("Continue")
    (worker,) = workers()
    worker.suspend()
    try:
        results = play_to_results(driver)
        assert "The bots are still playing your cards…" in words()
        assert (stored().result, stored().marks) == (results.played.result, {})
    finally:
        worker.kill()
    await_marks(driver)
    assert "Your result is kept" in " ".join(words())
    store_quick_marks()
    driver.press("Ask the bots again")
    assert stored().medal.title() in words()


def test_a_first_try_offers_no_help_or_restart_and_waits_where_it_was_left(driver, words):
    store_quick_marks()
    open_page(driver)
    driver.press("Play")
    driver.play_out(moves=2)
    driver.await_turn()
    moves = driver.game.record.moves
    for key in (pygame.K_u, pygame.K_h, pygame.K_ESCAPE):
        driver.key(key)
    assert (driver.game.record.moves, driver.table.live.assisted) == (moves, False)
    assert not {"Restart", "Resign"} & set(words())
    driver.press(driver.context.say("button.leave"))
    open_page(driver)
    assert "Wednesday 6 January: Unfinished" in labels(driver, DayButton)
    driver.press("Continue")
    assert driver.game.record.moves == moves


def test_giving_up_asks_first_and_then_only_practice_is_left(driver, words):
    store_quick_marks()
    open_page(driver)
    driver.press("Play")
    driver.await_turn()
    driver.key(pygame.K_ESCAPE)
    driver.press("Give up")
    assert driver.session.flush() and not stored().is_over
    driver.press("Give up")
    driver.until(lambda: isinstance(driver.top, DailyResults) and driver.top.is_ready, most=50)
    assert "Given up" in words() and "Copy to share" not in words()
    driver.press("Watch Expert")
    assert "You gave up before you and Expert parted." in words()
    driver.press("Close")
    driver.press("Calendar")
    driver.press("Practise")
    assert "Practice · this one doesn't count" in words()
    play_to_results(driver)
    assert "Practice" in words() and "Copy to share" not in words()
    assert (stored().result, stored().medal) == (None, None)


def test_an_ordinary_game_on_a_daily_deals_cards_is_assisted(driver):
    store_quick_marks()
    open_page(driver)
    driver.press("Play")
    driver.context.navigation.play(driver.game.setup)
    assert driver.game.mode.is_recorded and driver.table.live.assisted


def test_a_deal_that_another_window_has_is_refused(driver, words):
    other = Household()
    with closing(other), closing(Session(other, DailyMode(other, Marks(other), "spite", DAY))) as elsewhere:
        elsewhere.flush()
        page = open_page(driver)
        driver.press("Continue")
        assert driver.top is page
        assert driver.context.say("history.in_use") in " ".join(words())


@each_game
def test_experts_game_opens_where_the_two_parted_and_leads_back_there(driver, words, game):
    store_quick_marks(game)
    own = keep(driver, finished_try(game, level="easy"), {}).record.moves
    open_page(driver, game)
    driver.press("Results and Expert's game")
    driver.press("Watch Expert")
    viewer = driver.top
    experts = moves_of(game, DAY)
    at = viewer.replay.frames[viewer.index].at
    assert own[:at] == experts[:at] and own[at] != experts[at]
    (_, own_words), (_, experts_words) = viewer.compared
    assert own_words != experts_words and all(said in " ".join(words()) for said in (own_words, experts_words))
    driver.key(pygame.K_END)
    assert viewer.replay.frames[viewer.index].at == len(experts)
    driver.press("Where you parted")
    assert viewer.replay.frames[viewer.index].at == at


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "🥇 Sobremesa · Malilla · 6 Jan 2027 · Gold · as good as 4 of 4 bots · 2 days in a row"),
        ("es", "🥇 Sobremesa · Malilla · 6 ene 2027 · Oro · a la altura de 4 de 4 bots · 2 días seguidos"),
    ],
)
def test_one_click_copies_a_line_with_no_card_and_no_score(driver, language, line):
    driver.context.change(language=language)
    for day in (YESTERDAY, DAY):
        keep(driver, finished_try("malilla", day), EVEN_MARKS)
    open_page(driver, "malilla")
    driver.press(driver.context.say("daily.share"))
    assert pygame.scrap.get_text() == line


def test_with_no_clipboard_the_line_is_shown_instead(driver, words, monkeypatch):
    def refuse(text):
        raise pygame.error("no clipboard")

    monkeypatch.setattr(pygame.scrap, "put_text", refuse)
    keep(driver, finished_try(), EVEN_MARKS)
    open_page(driver)
    driver.press("Copy to share")
    assert "Copied!" not in words()
    assert "as good as 0 of 4 bots" in " ".join(words())


def test_the_households_scores_stand_side_by_side_once_you_have_played(driver, words):
    marks = dict(zip(MARK_LEVELS, (-11, -10, 0, 0), strict=True))
    keep(driver, finished_try(profile="b2"), marks)
    keep(driver, finished_try(profile="c3", level="easy"), marks)
    open_page(driver)
    assert labels(driver, PersonButton) == [
        "Abuela: Silver, 1 day in a row",
        "Sam: Bronze, 1 day in a row",
        "Marta: Not played",
    ]
    assert not {"−10", "−11"} & set(words())
    driver.press("Sam: Bronze, 1 day in a row")
    assert driver.context.profile.name == "Sam"
    assert labels(driver, PersonButton)[:2] == [
        "Abuela: Silver, −10, 1 day in a row",
        "Sam: Bronze, −11, 1 day in a row",
    ]
    assert "Wednesday 6 January: Bronze" in labels(driver, DayButton)


def test_someone_new_has_a_first_try_and_a_large_household_keeps_them_in_view(driver):
    keep(driver, finished_try(), EVEN_MARKS)
    open_page(driver)
    driver.press("Someone new")
    driver.key(0, "Zoe")
    driver.press("Done")
    for number in range(5):
        driver.context.save_profile(Profile(f"d{number}", f"Primo {number}"))
    open_page(driver)
    assert labels(driver, PersonButton)[-1] == "Zoe: Not played"
    assert driver.top.focused.label == "Play"
    driver.press("3 more…")
    driver.press("Sam")
    assert "Sam: Not played" in labels(driver, PersonButton)


def test_a_missed_day_can_be_played_and_one_to_come_cannot(driver):
    store_quick_marks(day=date(2026, 12, 31))
    open_page(driver)
    assert len(labels(driver, DayButton)) == DAY.day
    driver.key(pygame.K_PAGEDOWN)
    assert len(labels(driver, DayButton)) == DAY.day
    driver.key(pygame.K_PAGEUP)
    driver.press("Thursday 31 December 2026: Not played")
    driver.press("Play")
    assert driver.game.mode.is_first_try
    assert driver.game.setup.seed == deal_for(day=date(2026, 12, 31)).setup.seed


def test_a_day_that_is_played_late_earns_its_medal_and_no_streak(driver, words):
    store_quick_marks("malilla", YESTERDAY)
    keep(driver, finished_try("malilla"), EVEN_MARKS)
    open_page(driver, "malilla")
    driver.press("Tuesday 5 January: Not played")
    assert "For the medal, not the streak. No hints, no undo." in words()
    driver.press("Play")
    script = moves_of("malilla", YESTERDAY)
    driver.good_move = lambda: script[len(driver.game.timeline)]
    play_to_results(driver)
    assert "Gold" in words()
    driver.press("Calendar")
    assert "Tuesday 5 January: Gold" in labels(driver, DayButton)
    assert "1 day in a row" in words() and "2 days in a row" not in " ".join(words())


def test_a_deal_that_runs_past_midnight_counts_for_the_day_it_began(driver, words, clock):
    store_quick_marks()
    nearly_finished()
    open_page(driver)
    driver.press("Continue")
    clock.reading = DAY + timedelta(1)
    play_to_results(driver)
    driver.press("Calendar")
    assert stored().medal and stored(day=clock.reading) is None
    assert labels(driver, DayButton)[-1] == "Thursday 7 January: Not played"
    assert {"YESTERDAY", "1 day in a row"} <= set(words())


def test_at_midnight_the_page_turns_to_the_new_day_and_offers_the_unfinished_one(driver, words, clock):
    store_quick_marks()
    nearly_finished()
    open_page(driver)
    clock.reading = DAY + timedelta(1)
    driver.frames()
    assert {"Thursday 7 January", "Play"} <= set(words())
    driver.press("Finish yesterday's")
    assert driver.game.record.id == stored().record.id


@pytest.mark.parametrize("wrong", [date(1970, 1, 1), date(2099, 7, 4)])
def test_under_a_wrong_clock_and_after_it_the_later_medal_is_one_turn_of_the_calendar_away(driver, clock, wrong):
    for day in (DAY, wrong):
        keep(driver, finished_try(day=day), dict.fromkeys(MARK_LEVELS, -30))
    clock.reading = min(DAY, wrong)
    open_page(driver)
    first = labels(driver, DayButton)
    driver.press("Later month")
    assert [label.endswith(f"{max(DAY, wrong).year}: Gold") for label in labels(driver, DayButton)] == [True]
    driver.press("Earlier month")
    assert labels(driver, DayButton) == first


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("day", [date.min, DAY, date.max])
def test_any_dates_page_has_a_label_of_its_own_on_every_button(driver, language, day):
    driver.context.change(language=language)
    driver.context.navigation.daily("spite", day)
    for key in (pygame.K_PAGEDOWN, pygame.K_PAGEUP):
        driver.key(key)
        said = labels(driver, object)
        assert isinstance(driver.top, DailyPage) and all(said) and len(set(said)) == len(said)


@pytest.mark.slow
@each_game
def test_stray_keys_and_clicks_never_start_a_first_try_again(driver, game):
    rng = Random(2)
    store_quick_marks(game)
    nearly_finished(game)
    first = stored(game).record
    names = ("RETURN", "TAB", "LEFT", "RIGHT", "UP", "DOWN", "ESCAPE", "PAGEUP", "PAGEDOWN", "u", "h")
    keys = [getattr(pygame, f"K_{name}") for name in names]
    tables = 0
    for _ in range(1500):
        if isinstance(driver.top, Menu):
            driver.context.change(profile="a1")
            driver.context.navigation.daily(game)
        tables += isinstance(driver.top, TableScene)
        driver.key(rng.choice(keys)) if rng.random() < 0.6 else driver.click((rng.randrange(1280), rng.randrange(720)))
    driver.context.stack.unwind()
    assert tables
    assert (stored(game).record.id, stored(game).record.moves[: len(first.moves)]) == (first.id, first.moves)
