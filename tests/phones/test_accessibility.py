"""The page without sight or touch: axe-core's rules in every state, and games played through the accessibility tree."""

# ruff: noqa: F811

from dataclasses import replace
from typing import NamedTuple

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from game.live import commands
from game.records.setup import GameSetup
from scenes.engine.theme import SEAT_COLOURS
from tests.phones.pages import (  # noqa: F401
    MALILLA,
    alone,
    asked_to_cut,
    before_the_last_move,
    full_evening,
    gather,
    press,
    wait_for,
)
from tools.phones.browser import SETTLING_MS, SMALL_SIDEWAYS, spot
from tools.phones.table import lobby, until
from tools.prepared_games import crowded_table

pytestmark = pytest.mark.slow

SMALL = (320, 568)

# axe-core can't judge text over a picture, so a plain colour as light as the felt's middle takes the cloth's place.
_AUDIT = """async () => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`body { background: #256442; } #sheet-body { background: none !important; }
        body::before, body::after, main::before, main::after, .paper::before { display: none; }`);
    document.adoptedStyleSheets = [sheet];
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const pack = document.querySelector("#pack");
    pack.remove(); // axe-core would read its thousands of shapes even if told to leave them out.
    const { violations } = await axe.run(document, { runOnly, resultTypes: ["violations"] });
    document.body.append(pack);
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`));
}"""


def audit(driver, phone, state):
    """Wait for the page to show that state, and hold it to axe-core's rules."""
    wait_for(driver, phone, state)
    if not phone.page.evaluate("'axe' in window"):
        phone.page.evaluate(AXE_SCRIPT)
    assert phone.page.evaluate(_AUDIT) == [], state


def test_spite_s_states_break_no_rule(driver, gather):
    setup = alone(crowded_table())
    _, phones = gather(replace(setup, clock="bank", options={**setup.options, "target": 50}), sizes=[SMALL])
    phone = phones[0]
    audit(driver, phone, ".my-turn")
    press(driver, phone, "hint")
    audit(driver, phone, ".hinted")
    phone.tap(spot("hand:0:0", "AH"))
    audit(driver, phone, ".target")
    phone.tap(spot("centre::0"))
    audit(driver, phone, ".warning")
    phone.page.wait_for_timeout(SETTLING_MS)
    phone.tap(spot("payoff:1:0"))
    audit(driver, phone, '[data-sheet="close_up"]')
    press(driver, phone, "close", "menu")
    audit(driver, phone, '[data-sheet="menu"]')
    press(driver, phone, "piles")
    audit(driver, phone, '[data-sheet="piles"]')
    press(driver, phone, "close", "menu", "pause")
    audit(driver, phone, "#hidden-cards")
    press(driver, phone, "resume")
    wait_for(driver, phone, ".my-turn")
    driver.game.clocks.left[0] = 3
    audit(driver, phone, "#clock.low")
    until(lambda: driver.game.turn == 1, driver.frames)
    phone.turn(SMALL_SIDEWAYS)
    audit(driver, phone, '[data-tone="alert"]')
    lobby(driver).invite(0)
    audit(driver, phone, "#curtain")
    phone.page.reload()
    audit(driver, phone, "#curtain")


def test_malilla_s_states_break_no_rule(driver, gather):
    _, phones = gather(asked_to_cut(deals=2), sizes=[SMALL], languages=["es"])
    audit(driver, phones[0], "#cut")
    press(driver, phones[0], "last_trick")
    audit(driver, phones[0], '[data-sheet="last_trick"]')

    record, _ = before_the_last_move(alone(MALILLA), 40)
    _, phones = gather(replace(record, moves=record.moves[:7]), sizes=[SMALL], languages=["es"])
    phone = phones[0]
    audit(driver, phone, ".note")
    press(driver, phone, "last_trick")
    audit(driver, phone, ".last-trick")
    press(driver, phone, "close", "menu", "log")
    audit(driver, phone, ".log li")
    press(driver, phone, "close", "menu", "resign")
    audit(driver, phone, '[data-sheet="resign"]')
    press(driver, phone, "close")
    for move in record.moves[7:]:
        driver.game.send(driver.game.turn, commands.MakeMove(move))
    until(lambda: driver.game.announcement, driver.frames)
    audit(driver, phone, '[data-sheet="score"][open]')
    press(driver, phone, "close")
    audit(driver, phone, ".next")
    press(driver, phone, "menu", "last_score")
    audit(driver, phone, '[data-sheet="last_score"]')


def test_the_sheets_of_six_seats_and_a_whole_evening_break_no_rule(driver, gather, monkeypatch):
    setup = GameSetup.of("spite", ("phone",) * len(SEAT_COLOURS), {"payoff": 5, "target": 20}, seed=5)
    record, last_move = before_the_last_move(alone(setup))
    _, phones = gather(record, sizes=[SMALL])
    phone = phones[0]
    full_evening(driver, monkeypatch)
    driver.game.send(driver.game.turn, commands.MakeMove(last_move))
    until(lambda: driver.game.announcement, driver.frames)
    audit(driver, phone, "#sheet .by-side")
    press(driver, phone, "continue")
    until(lambda: phone.shows("#sheet .awards"), driver.frames)
    phone.turn((320, 1500))  # axe-core judges only what is in sight.
    audit(driver, phone, "#sheet .awards")


class Node(NamedTuple):
    role: str
    name: str
    within: str
    """The name of the group or dialog that it is in."""
    states: dict
    element: int


class ScreenReader:
    """Knows only Chromium's accessibility tree, and works the page only by moving the focus and pressing keys."""

    def __init__(self, phone):
        self._keyboard = phone.page.keyboard
        self._session = phone.page.context.new_cdp_session(phone.page)
        self.nodes = []

    def read(self):
        tree = {node["nodeId"]: node for node in self._session.send("Accessibility.getFullAXTree")["nodes"]}
        self.nodes = list(self._walk(tree, next(iter(tree)), ""))
        return self

    def _walk(self, tree, number, within):
        node = tree[number]
        if not node["ignored"]:
            role = node["role"]["value"]
            name = node.get("name", {}).get("value", "")
            states = {state["name"]: state["value"].get("value") for state in node.get("properties", ())}
            yield Node(role, name, within, states, node.get("backendDOMNodeId"))
            if role in ("group", "dialog", "log", "status", "timer"):
                within = name or role
        for child in node.get("childIds", ()):
            yield from self._walk(tree, child, within) if child in tree else ()

    def find(self, role, name="", within=None):
        return [n for n in self.nodes if n.role == role and name in n.name and within in (None, n.within)]

    def text(self, within):
        return " ".join(node.name for node in self.find("StaticText", within=within))

    @property
    def focus(self):
        return next((node for node in self.nodes[1:] if node.states.get("focused")), None)

    def use(self, node, key="Enter"):
        self._session.send("DOM.focus", {"backendNodeId": node.element})
        self._keyboard.press(key)
        self.read()


def play_to_the_end(driver, reader, choose):
    """Play the phone's seat until the result is read out. `choose` presses what makes one move."""
    live = driver.game

    def let_the_bots_play():
        is_waited_for = live.turn == 0 and not live.gestures.is_automatic(live.view(0))
        driver.app.frame(0) if live.announcement or (is_waited_for and not live.score) else driver.frames(5)

    def is_asked():
        reader.read()
        return reader.find("dialog") or any(words in reader.text("status") for words in ("Your turn", "to cut"))

    presses = 0
    while True:
        until(is_asked, let_the_bots_play)
        assert reader.focus or not presses
        if reader.find("button", "Rematch"):
            return presses
        before = (live.revision, live.score)
        heard = [node.name for node in reader.nodes if node.role == "button"]
        if going_on := reader.find("button", "Continue"):
            assert reader.find("rowheader", "Score")
            reader.use(going_on[0])
        else:
            choose(reader)
        presses += 1
        until(lambda before=before: (live.revision, live.score) != before, lambda: driver.app.frame(0))
        until(
            lambda heard=heard: (
                not reader.read().find("button", "takes the selected card")
                and [node.name for node in reader.nodes if node.role == "button"] != heard
            ),
            let_the_bots_play,
        )


def select(reader, card):
    assert card.states["pressed"] == "false"
    reader.use(card)
    assert (reader.focus.element, reader.focus.states["pressed"]) == (card.element, "true")
    return reader.find("button", "takes the selected card")


def test_a_game_of_malilla_is_played_through_the_accessibility_tree(driver, gather):
    _, phones = gather(asked_to_cut(("phone", *["easy"] * 3), deals=2))
    reader = ScreenReader(phones[0])

    def choose(reader):
        if reader.find("group", "Cut the pack"):
            assert reader.focus.name == "Cut"
            reader.use(reader.find("slider", "Cards to lift")[0], "ArrowRight")
            reader.use(reader.find("button", "Cut")[0])
            return
        playable = reader.find("button", ", playable", "Your hand")
        assert len(playable) == len(driver.game.view(0).legal)
        assert len(playable) + len(reader.find("button", "can't be played")) == len(driver.game.view(0).hand)
        assert reader.find("image", "Trump") and len(reader.find("image", within="The trick")) == 3
        reader.use(select(reader, playable[0])[0])

    assert play_to_the_end(driver, reader, choose) == 1 + 2 * (9 + 1)
    assert driver.game.timeline.moves[0] == "cut:21" and not driver.game.timeline.made_by
    assert reader.focus.role == "heading" and reader.find("dialog", reader.focus.name)
    assert not phones[0].errors


def test_a_game_of_spite_is_played_through_the_accessibility_tree(driver, gather):
    table, phones = gather(GameSetup.of("spite", ("phone", "medium"), {"payoff": 5}, seed=50))
    reader = ScreenReader(phones[0])
    news = set()

    def choose(reader):
        news.update(node.name for node in reader.find("StaticText", within="News"))
        assert len(reader.find("button", "Centre stack")) == len(reader.find("button", "Side stack")) == 4
        playable = reader.find("button", ", playable")
        if not playable and (passing := reader.find("button", "Pass")):
            reader.use(passing[0])
            return
        targets = select(reader, (playable or reader.find("button", within="Your hand"))[0])
        assert targets[0].name.startswith("Centre stack" if playable else "Side stack")
        reader.use(targets[0] if playable else targets[len(driver.game.timeline) % 4])

    assert play_to_the_end(driver, reader, choose) > 10
    assert driver.game.timeline.outcome and driver.game.timeline.resigned is None
    assert any(line.startswith(f"{table.renderer.avatars[1].name} discards") for line in news)


def test_the_clock_can_be_read_but_speaks_only_once_and_the_page_can_be_zoomed(driver, gather):
    _, phones = gather(replace(alone(crowded_table()), clock="blitz"))
    phone = phones[0]
    reader = ScreenReader(phone)
    wait_for(driver, phone, ".my-turn")
    phone.page.evaluate("""() => {
        window.spoken = [];
        const listener = new MutationObserver((changes) => spoken.push(...changes.map((c) => c.target.textContent)));
        for (const region of document.querySelectorAll("[role=status], [role=log], [aria-live]")) {
            listener.observe(region, { childList: true, characterData: true, subtree: true });
        }
    }""")
    for seconds in range(9, 0, -1):
        driver.game.clocks.left[0] = seconds
        until(lambda s=seconds: reader.read().text("Time left") == f"0:0{s}", lambda: driver.app.frame(0))
    assert [words.endswith("Five seconds left") for words in phone.page.evaluate("spoken")] == [True]

    x, y = phone.middle(spot("hand:0:0", "3H"))
    session = phone.page.context.new_cdp_session(phone.page)
    for gap in range(10, 180, 10):  # Chromium's own synthetic pinch zooms no page when it is headless.
        fingers = [{"id": 0, "x": x, "y": y - gap}, {"id": 1, "x": x + gap, "y": y}]
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if gap > 10 else "touchStart", "touchPoints": fingers}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    until(lambda: phone.page.evaluate("visualViewport.scale") > 1.25)
    assert not driver.game.timeline.moves
