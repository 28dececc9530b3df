"""The screens beyond the table, and the other kinds of seat, with a pad alone."""

from contextlib import closing

from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.history.viewer import Viewer
from scenes.menu.main_menu import Menu
from scenes.sheets.pad_seating import PadSeating
from scenes.ui.widgets import Field
from tests.scenes import test_pads
from tools.phones import table as phones
from tools.phones.socket_phone import SocketPhone
from tools.prepared_games import played, store

plug = test_pads.plug
MALILLA = GAMES["malilla"]


def test_every_sheet_of_the_menu_opens_and_closes(driver, plug):
    pad = plug()
    opened = set()
    paths = [("Arcade",), ("Settings", "Keys for speech"), ("Learn", "Rules"), ("Play together", "Numbered deal")]
    paths += [("Play the family", label) for label in ("All tables", "Set up")]
    paths += [("Today and puzzles", label) for label in ("Calendar", "Your puzzles")]
    for path in (*paths, *(("Player 1", label) for label in ("Name and face", "Someone else"))):
        for label in path:
            pad.choose(label)
            opened.add(type(driver.top))
            assert "cancel" in driver.top.prompts()
        pad.press(*"b" * len(path))
        assert isinstance(driver.top, Menu)
    assert len(opened - {Menu}) == 15


def test_a_saved_game_is_watched_and_another_deal_is_played_by_its_number(driver, plug):
    store(
        driver.context.household.games.folder,
        [played(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=18))],
    )
    pad = plug()
    driver.context.navigation.person()
    driver.catch_up()
    pad.choose("History")
    pad.press("right", "left", "left", "left", "down", "a")  # To the filter, and back through it to everybody's games.
    pad.choose(driver.context.say("button.watch"))
    pad.press("right", "right", "left")
    assert isinstance(driver.top, Viewer)
    assert driver.top.index == 1
    pad.press("b")
    pad.choose(driver.context.say("button.same_cards"))
    pad.go_to(lambda widget: isinstance(widget, Field))
    pad.press("a", "x")
    pad.type("07")
    pad.press("start", "start")
    assert driver.game.setup.seed == 107


def test_a_pad_the_mouse_a_phone_and_a_bot_share_a_trick(driver, plug):
    pad = plug()
    table = phones.sit(driver, GameSetup.of("malilla", ("human", "human", "phone", "easy"), seed=2))
    client = table.client
    with closing(SocketPhone(phones.address(driver, 2))) as phone:
        phones.until(lambda: not phones.lobby(driver).seats_that_are("awaited"), driver.frames)
        pad.press_until("b", lambda: isinstance(driver.top, PadSeating))
        pad.press("rb", "rb", "a", "start")
        assert list(table.pads.claims.holders) == [0]
        while len(driver.game.timeline) < 4:
            driver.until(lambda: client.awaited is not None or (client.live.turn == 2 and client.animator.is_idle))
            seat = client.live.turn
            made = len(driver.game.timeline)
            pad.press("a", "a", "a")
            assert (len(driver.game.timeline) > made) == (seat == 0)
            if seat == 1:
                driver.play_out(moves=1)
            elif seat == 2:
                phones.until(lambda: phone.view.get("revision") == client.live.revision, driver.frames)
                phone.make(phones.good_gesture(driver))
                phones.until(lambda: client.live.turn != 2, driver.frames)
    assert {driver.game.timeline.turn(at) for at in range(4)} == {0, 1, 2, 3}
