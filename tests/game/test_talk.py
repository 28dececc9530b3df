"""What the family says, and when."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from game.core.phrases import LANGUAGES, catalogue
from game.live.table_talk import QUIET_MOVES, TOPICS, Conversation, lines
from game.records.setup import FAMILY, GameSetup, Seat
from game.records.timeline import Timeline
from tools.prepared_games import played

SEATS = (Seat("human"), Seat("medium", character="lupe"), Seat("easy", character="beto"), Seat("medium"))
TABLES = {"malilla": {}, "spite": {"cutthroat": True, "payoff": 12}}
CAUSES = {
    "blocks": ("block", "seat"),
    "blocked": ("block", "other"),
    "loads": ("load", "seat"),
    "loaded": ("load", "other"),
    "trumps": ("trump", "seat"),
    "trumped": ("trump", "other"),
    "feeds": ("feed", "seat"),
    "fed": ("feed", "other"),
}


@cache
def record(game):
    return played(GameSetup(game, SEATS, TABLES[game], seed=4))


def responses(timeline, heard):
    conversation = Conversation(timeline, heard)
    return {at: conversation.respond(at) for at in range(1, len(timeline) + 1)}


def remarks(timeline, heard):
    return {at: response.remark for at, response in responses(timeline, heard).items() if response.remark}


@pytest.mark.parametrize("language", LANGUAGES)
def test_everyone_has_short_lines_of_their_own_on_every_topic(language):
    keys = [lines(character, topic) for character in FAMILY for topic in TOPICS]
    texts = [catalogue(language)[key] for each in keys for key in each]
    assert min(map(len, keys)) >= 3
    assert max(map(len, texts)) <= 34
    assert len(set(texts)) == len(texts) == len([key for key in catalogue(language) if key.startswith("talk_")])


@pytest.mark.parametrize("game", TABLES)
def test_remarks_are_spaced_out_and_fit_the_speaker_and_the_move(game):
    timeline = Timeline(record(game))
    said = remarks(timeline, [])
    assert len(said) > 2
    assert all(later - earlier >= QUIET_MOVES for earlier, later in pairwise(said))
    assert len({key for _, key in said.values()}) == len(said)
    for at, (seat, key) in said.items():
        topic = next(topic for topic in TOPICS if key in lines(SEATS[seat].character, topic))
        if topic in CAUSES:
            kind, role = CAUSES[topic]
            assert any(each.kind == kind and getattr(each, role) == seat for each in timeline.highlights(at))


@pytest.mark.parametrize("game", TABLES)
def test_only_bots_with_a_character_react(game):
    seats = (Seat("human", character="tono"), *SEATS[1:3], Seat("scripted", character="ines"))
    timeline = Timeline(replace(record(game), setup=replace(record(game).setup, seats=seats)))
    assert {seat for response in responses(timeline, []).values() for seat in response.moods} == {1, 2}


def test_lines_that_were_heard_wait_their_turn():
    timeline = Timeline(record("malilla"))
    heard = []
    firsts = [next(iter(remarks(timeline, heard).values())).key for _ in range(2)]
    assert firsts[0] != firsts[1]
    for _ in range(8):
        assert remarks(timeline, heard)  # Even once every line has been used.
    assert len(heard) == len(set(heard))
