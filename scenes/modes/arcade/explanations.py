"""What each part of the band means, for its tip under the pointer and for the sheet that holds them all."""

import math

from game.modes.arcade.view import table_title
from game.modes.arcade.words import figure, goal_words, interest_words, value_words
from scenes.engine.theme import COBALT, LABEL, NOTE, SMALL
from scenes.modes.arcade.band import Part
from scenes.modes.arcade.client import RunClient
from scenes.modes.arcade.parts import about_rule, about_treat, working
from scenes.ui.layout import Box, Column, TableRow, Text


def explanation(client: RunClient, part: Part) -> Box | None:
    """Return the words for a part of the band, if it has any."""
    run, say = client.run, client.say
    match part:
        case "goal", _:
            so_far = say("arcade.run_so_far", score=figure(run.score))
            return _titled(say(table_title(run.table_place)), say(goal_words(run)), so_far)
        case "sum", _ if run.counts:
            return Column(Text(say("arcade.last_play"), LABEL), working(say, run.rules, run.counts[-1]), gap=2)
        case "sum", _:
            return play_values(client)
        case "rule", _ if run.rule:
            return about_rule(say, run.rule)
        case "treat", slot if slot < len(run.treats):
            return about_treat(say, run.rules, run.treats[slot], say("arcade.off") if slot == run.slot_off else "")
        case "snack", slot if slot < len(run.snacks):
            return about_treat(say, run.rules, run.snacks[slot], say("arcade.click_to_eat"))
        case ("treat" | "snack") as kind, _:
            return Text(say(f"arcade_band.no_{kind}"), NOTE)
        case "clock", _ if run.is_timed:
            return _titled(say("speech.seconds", count=math.ceil(run.seconds)), say("arcade_band.clock"))
        case "clock", _:
            return _titled(say("arcade_board.untimed"), say("arcade_band.no_clock"))
        case "purse", _:
            counts = (say("speech.lives", count=run.lives), say("speech.hints", count=run.hints))
            return _titled(" · ".join((f"${run.money}", *counts)), say(interest_words(run)), say("arcade_band.lives"))
    return None


def play_values(client: RunClient) -> Box:
    """Return what each kind of play scores before any treat."""
    say = client.say

    lines = (
        TableRow(
            (1, 1),
            Text(say(f"arcade_play.{value.name}_about", least=value.least), NOTE),
            Text(", ".join(map(say, value_words(client.run, value))), SMALL, COBALT, "right"),
        )
        for value in client.run.rules.play_values
    )
    return Column(Text(say("arcade.how_to_score"), LABEL), *lines, gap=3)


def _titled(title: str, *lines: str) -> Box:
    return Column(Text(title, LABEL), *(Text(line, NOTE) for line in lines), gap=2)
