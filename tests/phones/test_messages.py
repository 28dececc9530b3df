from random import Random
from xml.etree import ElementTree

import pytest
from msgspec import json

from game.core.phrases import LANGUAGES, Phrase, Translator
from game.malilla.tricks import PACK
from game.records.record import Record
from game.records.setup import GameSetup
from game.records.timeline import Timeline
from game.registry import GAMES
from game.spite.options import Options
from scenes.games.registry import LAYOUTS
from scenes.phones import files, packs
from scenes.phones.gestures import Gesture, to_move
from scenes.phones.messages import NumberingTranslator, hand, picks
from scenes.phones.protocol import RuleSheet
from scenes.ui.avatars import avatars
from tests.phones import secrecy
from tools.phones import page_types
from tools.prepared_games import crowded_table

HOUSE_RULES = {"payoff": 5, "cutthroat": True, "jokers": True, "forced_aces": True}
SETUPS = {
    "malilla": GameSetup.of("malilla", ("phone",) * 4, seed=3),
    "spite": GameSetup.of("spite", ("phone",) * 2, seed=3),
    "cutthroat": GameSetup.of("spite", ("phone",) * 6, HOUSE_RULES, seed=3),
}


def translator(setup, language="en"):
    return Translator(language, setup.rules.pack, tuple(avatar.name for avatar in avatars(setup.seats, Translator())))


def message(setup, view, say):
    layout = LAYOUTS[setup.game](setup)
    zones = layout.phone_zones(view, say, avatars(setup.seats, say))
    parts = {"zones": zones, "hand": hand(view, setup.gestures, say), "picks": picks(view, setup.gestures, say)}
    return json.decode(json.encode(parts))


def positions(setup, most=60):
    """Every seat's view, all through a random game."""
    timeline = Timeline(Record(setup))
    rng = Random(1)
    while len(timeline) < most and (turn := timeline.turn(len(timeline))) is not None:
        yield from (timeline.view(len(timeline), seat) for seat in range(len(setup.seats)))
        timeline.make(rng.choice(timeline.view(len(timeline), turn).legal))


def test_every_game_has_its_layout():
    assert LAYOUTS.keys() == GAMES.keys()


def test_the_check_finds_a_card_in_notation_or_in_words():
    say = Translator("es", "spanish")
    assert secrecy.cards_in({"hand:0:0 7H": [{"prompt": "Mata el rey de oros"}]}, say) == {"7H", "KD"}


@pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)
def test_the_marked_places_are_exactly_the_legal_moves(setup):
    say = translator(setup)
    gestures = setup.gestures
    for view in (view for view in positions(setup) if not gestures.is_automatic(view)):
        sent = message(setup, view, say)
        made = [Gesture(1, *key.split(), target) for key, pick in sent["picks"].items() for target in pick["targets"]]
        passing = [Gesture(1)] if gestures.pass_move in view.legal else []
        assert sorted(to_move(gesture, gestures, view) for gesture in made + passing) == sorted(view.legal)
        assert not sent["picks"] or view.legal
        shown = {item.get("pile") for zone in sent["zones"].values() for item in zone} | {sent["hand"]["pile"]}
        assert {pile for gesture in made for pile in (gesture.source, gesture.target)} <= shown


def test_every_card_and_count_of_a_crowded_table_is_sent():
    setup = crowded_table()
    view = Timeline(Record(setup)).view(0, 0)
    zones = message(setup, view, translator(setup))["zones"]
    assert [tuple(card for card, _ in side["cards"]) for side in zones["own"][1:]] == list(view.me.side)
    assert [fact["fact"] for fact in zones["facts"]] == [f"Stock {view.stock}", "Cleared 0"]
    for sent, rival in zip(zones["rivals"], view.seats[1:], strict=True):
        assert [depth for _, depth in sent["aside"]] == list(map(len, rival.side))
        spread = [tuple(card for card, _ in reversed(row["cards"])) for row in sent["opens"]["rows"]]
        assert spread == [rival.payoff, *rival.side]
        assert sent["owner"]["hand_size"] == rival.hand_size


def test_a_match_s_score_the_dealer_and_the_deals_left_are_sent():
    match = GameSetup.of("spite", ("phone",) * 2, {"target": 50}, seed=3)
    view = Timeline(Record(match)).view(0, 0)._replace(score=(7, 12))
    zones = message(match, view, translator(match))["zones"]
    assert (zones["facts"][-1]["fact"], zones["rivals"][0]["owner"]["badge"]) == ("7 of 50", "12/50")
    short = GameSetup.of("malilla", ("phone",) * 4, {"deals": 2}, seed=3)
    view = Timeline(Record(short)).view(0, 0)
    zones = message(short, view, translator(short))["zones"]
    assert zones["facts"] == [{"type": "fact", "fact": "2 deals to go"}]
    assert [place["owner"]["seat"] for place in zones["trick"] if place["owner"]["badge"] == "Dealer"] == [view.dealer]


def test_a_card_that_cannot_be_played_comes_with_the_rule_that_forbids_it():
    setup = SETUPS["malilla"]
    say = translator(setup, "es")
    count = 0
    for view in positions(setup):
        for key, pick in message(setup, view, say)["picks"].items():
            if not pick["targets"]:
                count += 1
                assert pick["prompt"] == say(view.refusal(key[-2:]))
    assert count > 20


def test_a_gesture_reaches_only_the_seat_s_own_cards_and_real_piles():
    setup = SETUPS["spite"]
    gestures = setup.gestures
    view = next(view for view in positions(setup) if view.legal)
    rival = 1 - view.seat
    hand = f"hand:{view.seat}:0"
    for gesture, why in {
        Gesture(1, f"payoff:{rival}:0", view.seats[rival].payoff[-1], "centre::0"): "not_held",
        Gesture(1, f"hand:{rival}:0", view.hand[0], "centre::0"): "not_held",
        Gesture(1, hand, view.hand[0], "centre::9"): "no_such_pile",
        Gesture(1, hand, view.hand[0], f"side:{rival}:0"): "rivals_side",
    }.items():
        refusal = to_move(gesture, gestures, view)
        assert isinstance(refusal, Phrase) and refusal.key == f"refusal.{why}"


@pytest.mark.parametrize(("pack", "pack_cards"), [("spanish", PACK), ("french", Options(jokers=True).pack(1))])
def test_one_file_holds_a_whole_pack(pack, pack_cards):
    names = {symbol.get("id") for symbol in ElementTree.fromstring(packs.sheet(pack, False))}
    assert {name for name in names if name.startswith("card-")} == {f"card-{card}" for card in pack_cards}
    assert packs.sheet("french", True) != packs.sheet("french", False)


def test_the_page_s_types_are_those_of_the_messages():
    assert page_types.PATH.read_text(encoding="utf-8") == page_types.declarations()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_its_rules_and_a_short_summary_in_every_language(game, language):
    sheet = json.decode(files.named(f"rules-{game}-{language}.json").body, type=RuleSheet)
    assert "heading" in {block.kind for block in sheet.rules}
    assert 100 < sum(len(cell) for block in sheet.summary for row in block.rows for cell in row) < 450


def test_a_court_card_s_name_has_its_number_only_where_the_card_is_marked_with_one():
    assert NumberingTranslator("en", "spanish")("hint.play", card="KH") == "Play the king of cups (the 12)"
    assert NumberingTranslator("es", "spanish").card("JD") == "la sota de oros (el 10)"
    for pack, card in (("spanish", "5H"), ("french", "KH"), ("french", "JK")):
        assert NumberingTranslator("en", pack).card(card) == Translator("en", pack).card(card)
