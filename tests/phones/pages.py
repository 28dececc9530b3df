"""Phones with real browsers at a table, for the tests of the page."""

import json
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from game.core.phrases import phrase
from game.household.evenings import Evening, EveningGame, Evenings, Performance
from game.household.profiles import FACES, Profile
from game.live.mode import WayOn
from game.records.record import Record
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from game.registry import GAMES
from tools.phones.browser import SIDEWAYS, SMALL_SIDEWAYS, SMALL_UPRIGHT, UPRIGHT, Phone
from tools.phones.table import address, lobby, resume, until
from tools.prepared_games import played, reseated

SIZES = (UPRIGHT, SIDEWAYS, SMALL_UPRIGHT, SMALL_SIDEWAYS)
MARKUP = "<img src=x> & {1}"
MALILLA = GameSetup.of("malilla", ("phone",) * 4, seed=18, names=("Ana", MARKUP, "Мария", "Íñigo"))
SPITE = GameSetup.of("spite", ("phone",) * 2, {"payoff": 5, "cutthroat": True, "jokers": True}, seed=50)
MISFITS = """() => {
    const misfits = [];
    for (const element of document.querySelectorAll("main *:not(svg, svg *, .unseen, .unseen *, .more)")) {
        if (!element.checkVisibility()) continue;
        const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
        const text = [...element.childNodes].map((node) => node.data ?? "").join("");
        const name = `${element.className || element.id} ${text}`;
        if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) misfits.push(`${name}: off the screen`);
        if (element.matches("button") && Math.min(width, height) < 34) misfits.push(`${name}: hard to touch`);
        if (!text.trim()) continue;
        if (parseFloat(getComputedStyle(element).fontSize) < 11) misfits.push(`${name}: small`);
        if (getComputedStyle(element).display === "inline") continue; // It has no box that could cut its text off.
        if (element.scrollWidth > element.clientWidth + 1) misfits.push(`${name}: cut off`);
    }
    return misfits;
}"""
LONG_NAMES = ("Ana María", "Maximiliano", "Rosario", "María José", "Guadalupe", "Inés")


class WatchedPhone(Phone):
    """Keeps all that it is sent, and all that goes wrong."""

    def __init__(self, browser, size, language="en"):
        super().__init__(browser, size, language=language)
        self.messages = []
        self.fetched = []
        self.errors = []
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._keep))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        # A page buzzes only once it has been touched, and Playwright's own calls count as touches whenever they land.
        self.page.add_init_script("Object.defineProperty(navigator, 'userActivation', {value: {hasBeenActive: true}});")
        self.page.add_init_script("window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern);")
        self.page.add_init_script(
            "window.WebSocket = class extends WebSocket { constructor(url) { window.lastSocket = super(url); } };"
        )

    def _keep(self, text):
        self.messages.append(json.loads(text))

    def text(self, selector):
        return self.page.text_content(selector)


@pytest.fixture
def gather(driver, browser):
    with ExitStack() as stack:

        def gather(game, reduced_motion=True, languages=("en",) * 4, sizes=SIZES):
            """Seat a set-up or a record, and return its table and its phones by seat."""
            driver.context.change(reduced_motion=reduced_motion)
            table = resume(driver, game if isinstance(game, Record) else Record(game))
            phones = {}
            for seat, size, language in zip(lobby(driver).seats, sizes, languages, strict=False):
                phones[seat] = stack.enter_context(closing(WatchedPhone(browser, size, language)))
                phones[seat].page.goto(address(driver, seat))
            # Time stops as the game begins, so that no clock or cut runs out while a page loads.
            until(lambda: driver.top is table, driver.frames)
            for phone in phones.values():
                wait_for(driver, phone, ".pile")
            return table, phones

        yield gather


def mover(driver, phones):
    """The phone whose turn it is, once it shows so."""
    live = driver.game
    until(lambda: driver.top is driver.table and not driver.table.client.animator.is_before_a_score, driver.frames)
    until(lambda: phones[live.turn].shows(f'.my-turn[data-revision="{live.revision}"]'), driver.frames)
    return phones[live.turn]


def await_moves(driver, count):
    until(lambda: len(driver.game.timeline) == count, driver.frames)


def wait_for(driver, phone, selector):
    """Serve the phones, with no time passing at the table, until the page shows that."""
    until(lambda: phone.shows(selector), lambda: driver.app.frame(0))


def press(driver, phone, *actions):
    for action in actions:
        wait_for(driver, phone, f'[data-action="{action}"]:not(dialog:not([open]) *)')
        phone.press(action)


def alone(setup, *names):
    """The set-up with a phone in its first seat, and people at the screen, who never move by themselves."""
    return reseated(setup, ("phone", *["human"] * (len(setup.seats) - 1)), names)


def before_the_last_move(setup, moves=None):
    """A record, and the move that is to follow it."""
    record = played(setup, moves)
    return replace(record, moves=record.moves[:-1], result=None), record.moves[-1]


def asked_to_cut(players=("phone", *["human"] * 3), **options):
    """A set-up in which the first seat cuts first."""
    setups = (GameSetup.of("malilla", players, {"cut": True, **options}, seed=seed) for seed in range(50))
    return next(setup for setup in setups if Timeline(Record(setup)).turn(0) == 0)


def full_evening(driver, monkeypatch):
    """Put the most under a result that it can have. Return the list that gets the name of each way on that is taken."""
    household = driver.context.household
    names = [MARKUP, *(f"{name} {initial}." for name in LONG_NAMES for initial in "AB")][:12]
    feats = [name for game in GAMES.values() for name in game.awards]
    people = []
    for i, name in enumerate(names):
        household.profiles.save(profile := Profile(name=name, face=FACES[i]))
        people.append(Performance(profile.id, i, i + 1, 12 - i, dict.fromkeys(feats[i : i + 1], 14)))
    monkeypatch.setattr(Evenings, "ended", Evening("full", games=(EveningGame("last", "spite", tuple(people)),)))
    labels = [phrase(key) for key in ("button.rematch", "evening.new_partners", "evening.change_players")]
    labels += [phrase("evening.play", game=phrase("spite.name")), phrase("evening.end")]
    ways = [WayOn(f"way_{i}", label, None) for i, label in enumerate(labels)]
    taken = []
    monkeypatch.setattr(driver.session, "ways_on", lambda: ways)
    monkeypatch.setattr(driver.session, "choose", lambda name: taken.append(name) or True)
    return taken
