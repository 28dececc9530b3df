"""What a pad's buttons do at a table, from one moment to the next."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scenes.table.scene import Table

_ON_ONES_TURN = ("hint", "undo", "redo")
_AT_ANY_TIME = ("last_trick", "log", "pause")


def table_prompts(table: "Table") -> dict[str, str]:
    play, controls, tools = table.play, table.controls, table.tools()
    keys = {}
    if play.awaited is not None:
        keys = {"peek": "pad.peek"} if play.hands.mode == "peek" else {"confirm": "pad.show"}
    if controls.selected:
        keys |= {"confirm": "pad.put_down"} if controls.targets() else {}
        keys |= {"cancel": "pad.put_back"}
    elif play.is_players_turn and controls.focus:
        keys |= {"confirm": "pad.pick_up", "previous next": "pad.playable"}
    if "pass" in table.buttons.showing():
        keys["pass"] = "table.pass"
    offered = _ON_ONES_TURN * (play.is_players_turn and play.sees_hand) + _AT_ANY_TIME
    keys |= {name: f"pad.{name}" for name in offered if name in tools}
    return {commands: table.say(key) for commands, key in keys.items()}
