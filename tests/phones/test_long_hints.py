"""The longest hints fit the narrowest phone."""

# ruff: noqa: F811

import pytest

from game.core.phrases import LANGUAGES, Translator, phrase
from game.live.hints import Hint
from game.records.setup import GameSetup
from tests.game.claims import keys_under
from tests.phones.pages import alone, gather, mover, wait_for  # noqa: F401
from tools.phones.browser import SMALL_UPRIGHT

pytestmark = pytest.mark.slow

NAMES = ("Ana", "María Guadalupe")
_OVERFLOWS = """() => {
    const [words, bar] = ["prompt", "status"].map((id) => document.getElementById(id).getBoundingClientRect());
    const last = Math.max(...[...document.querySelectorAll("main .held")].map((e) => e.getBoundingClientRect().bottom));
    return words.top < bar.top - 1 || words.bottom > bar.bottom + 1 || bar.right > innerWidth
        || Math.max(bar.bottom, last) > innerHeight + 1;
}"""


def longest_reason(game, language):
    """Return the longest reason, with the longest warning if it can have one."""
    details = {"rival": 1, "card": "QD", "count": 10}
    keys = [key for key in keys_under(f"{game}_reason") if "opens" not in key]
    say = Translator(language, names=NAMES)
    reason = max((phrase(key, **details) for key in sorted(keys)), key=lambda reason: len(say(reason)))
    return phrase("spite_reason.opens_last", reason=reason, rival=1) if game == "spite" else reason


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "seats"), [("spite", 2), ("malilla", 4)])
def test_the_longest_hint_fits_the_status_bar_and_leaves_the_hand_on_the_screen(driver, gather, game, seats, language):
    setups = (GameSetup.of(game, ("human",) * seats, seed=seed, clock="bank") for seed in range(50))
    setup = next(setup for setup in setups if setup.rules.start(seats, {}, setup.seed)[0].turn == 0)
    _, phones = gather(alone(setup, *NAMES), languages=[language], sizes=[SMALL_UPRIGHT])
    phone = mover(driver, phones)
    view = driver.game.view(0)
    driver.game._hints.current = Hint(view, view.legal[-1:], longest_reason(game, language))
    wait_for(driver, phone, '[data-tone="hint"]')
    assert len(phone.text("#prompt")) > 70
    assert not phone.page.evaluate(_OVERFLOWS)
