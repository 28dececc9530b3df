"""The sum after a deal."""

from game.core.events import Scored
from game.records.timeline import Timeline
from tools.prepared_games import played, sweeping_win


def test_with_large_text_the_sum_scrolls_to_follow_its_counting(driver, words):
    timeline = Timeline(played(sweeping_win()))
    (scored,) = (event for event in timeline.events(len(timeline)) if isinstance(event, Scored))
    driver.context.change(large_text=True)
    driver.context.navigation.score(timeline.setup, scored)
    page = driver.top
    driver.until(lambda: page.is_worked_out)
    assert page.scroller.hidden and "Score" in words()
