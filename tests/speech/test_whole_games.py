"""From the menu to the results, with nothing but the keys and the spoken words."""

import json
import re

import pytest

WORDS = {
    "en": {
        "spite": "Spite & Malice: Play",
        "malilla": "Malilla: Play",
        "turn": "Your turn",
        "end": "Rematch",
        "continue": "Continue",
        "cut": "Escape declines",
        "playable": ", playable",
        "nothing": "Nothing can be played",
        "pass": "P passes",
        "holding": "Holding",
        "own_move": r"Player 1 (plays|discards|passes)",
    },
    "es": {
        "spite": ": Jugar",
        "malilla": "Malilla: Jugar",
        "turn": "Te toca",
        "end": "Revancha",
        "continue": "Continuar",
        "cut": "Enter corta",
        "playable": ", se puede jugar",
        "nothing": "No puedes jugar nada",
        "pass": "Con P pasas",
        "holding": "Tomas",
        "own_move": r"Jugador 1 (tira|juega|pone|deja|pasa)",
    },
}


def make_a_move(player, words):
    if words["nothing"] not in player.press("n"):
        player.tab_to(words["playable"])
        assert words["holding"] in player.press("return")
        return player.press("return")
    if words["pass"] in player.press("i"):
        return player.press("p")
    player.press("tab")
    assert words["holding"] in player.press("return")
    return player.press("tab", "return")


@pytest.mark.slow
@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("game", ["spite", "malilla"])
def test_a_whole_game_is_played_by_ear(driver, player, home, game, language):
    words = WORDS[language]
    driver.context.change(language=language, speed="instant")
    player.press("return")
    player.tab_to(words[game])
    heard = player.press("return")
    moves = 0
    while words["end"] not in heard:
        heard = player.wait_for(words["turn"], words["continue"], words["cut"], words["end"], heard=heard)
        if words["end"] in heard:
            break
        if words["continue"] in heard:
            heard = player.press("return")
            heard = heard or player.press("return")
        elif words["turn"] in heard:
            heard = make_a_move(player, words)
            assert re.search(words["own_move"], heard), heard
            moves += 1
            heard += player.press("i") if words["continue"] not in heard and words["end"] not in heard else ""
        else:
            heard = player.press("escape")

    driver.context.stack.unwind()
    (saved,) = (home / "games").glob("*.json")
    record = json.loads(saved.read_text(encoding="utf-8"))
    assert moves >= 9
    assert record["result"] and not record["assisted"]
    assert re.search("win|gana|draw|empate", heard, re.IGNORECASE)
