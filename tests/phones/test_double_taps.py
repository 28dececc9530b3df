"""In a real browser, a tap does nothing on a button that has only just come under the finger."""

import pytest

from tests.phones import pages
from tests.phones.pages import SPITE, mover, wait_for
from tools.phones.table import until

pytestmark = pytest.mark.slow
gather = pages.gather

CENTRE = """(selector) => {
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
PAUSE, RESUME, LOG = (f'#sheet[open] [data-action="{action}"]' for action in ("pause", "resume", "log"))
MENU = '[data-action="menu"]'


def test_a_button_that_has_just_replaced_another_takes_no_tap(driver, gather):
    _, phones = gather(SPITE)
    phone = mover(driver, phones)
    (other,) = (each for each in phones.values() if each is not phone)
    page = phone.page
    page.clock.install(time=0)
    page.reload()  # Or a timer from before could not be cleared, and would drop the line.
    mover(driver, phones)
    page.evaluate("""() => {
        window.tapped = [];
        addEventListener("click", ({ target }) => tapped.push(target.closest("[data-action]")?.dataset.action), true);
    }""")
    page.clock.pause_at(3600)  # From here on, the page's time passes only when the test says so.
    until(lambda: phone.shows('[data-line="open"]'), lambda: page.clock.run_for(100) or driver.app.frame(0))
    page.clock.run_for(600)

    def tap(selector):
        """Tap where the element is, and return the action of the button that took the tap, if any did."""
        page.evaluate("tapped.length = 0")
        page.touchscreen.tap(*page.evaluate(CENTRE, selector))
        return page.evaluate("tapped.find(Boolean)")

    # The player's own tap brings the buttons.
    assert tap(MENU) == "menu"
    assert tap(LOG) is None
    assert phone.shows(PAUSE)
    page.clock.run_for(600)

    # Someone else's tap turns Pause into Resume.
    other.page.tap(MENU)
    other.page.tap(PAUSE)
    wait_for(driver, phone, RESUME)
    assert tap(RESUME) is None
    page.clock.run_for(600)
    assert tap(RESUME) == "resume"

    # The sheet has closed, and uncovered the table's own buttons.
    assert tap(MENU) is None
    until(lambda: not driver.game.pause, driver.frames)
    page.clock.run_for(600)
    assert [tap('#tools [data-action="undo"]') for _ in range(3)] == ["undo"] * 3
    assert not phone.errors
