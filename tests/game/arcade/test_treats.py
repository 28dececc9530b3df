"""Each treat and house rule does what its words say. The cases give a play, and the treat gives the figures."""

import re
from random import Random

import pytest

from game.core.phrases import LANGUAGES, Translator, catalogue
from game.household.runs import Boss, Gain
from game.modes.arcade.commands import Eat, Restock
from game.modes.arcade.rules import arcade_rules
from game.modes.arcade.treats import Occasion, Snack
from game.modes.arcade.view import gain_words, step_title
from game.records.setup import FAMILY
from tests.game.arcade.runs import GAMES, PLAYER, at_stall, at_table, count, earlier, game_of

CARD, TRICK = {"chain": 1}, {"trick": 3}
TWO = (earlier(), earlier())


def play(cards="5C", base=CARD, before=(), lucky=True, thinking=5, **facts):
    return {"cards": cards, "facts": base | facts, "before": before, "lucky": lucky, "thinking": thinking}


def trick(cards="5C", **facts):
    return play(cards, TRICK, **facts)


# For each treat: a play, the units of its figures that it gives each time it fires there, and a play that it ignores.
FIRING = {
    "flan": (play(), [1], None),
    "bolillo": (play(), [1], None),
    "pozole": (play(), [1], None),
    "horchata": (play(before=TWO), [1], play(before=TWO * 2)),
    "churros": (play(before=TWO), [1], play()),
    "salsa": (play(), [1], None),
    "atole": (play(), [1], None),
    "elote": (play(), [2], None),
    "cacahuates": (play(thinking=4), [1], play(thinking=4.1)),
    "jamaica": (play(), [1], None),
    "arroz": (play(), [3], None),
    "toreado": (play(), [1], play(lucky=False)),
    "habanero": (play(), [1], None),
    "nieve": (play(), [6], None),
    "tostada": (play(), [4], None),
    "fresas": (play("5H"), [1], play("5D")),
    "mango": (play("5D"), [1], play("5H")),
    "nopales": (play("5C"), [1], play("5S")),
    "papel_picado": (play("9C", before=TWO), [1], play("9S", before=TWO)),
    "sandia": (play("9D", before=TWO), [1], play("9S", before=TWO)),
    "tacos": (play(chain=4), [4], None),
    "flautas": (play(chain=4), [1], play(chain=3)),
    "tunas": (play(emptied=1), [1], play()),
    "pinata": (play(clear=0), [1], play()),
    "tlacoyo": (play(side=1), [1], play()),
    "sopes": (play(side=1), [1], play()),
    "gorditas": (play(stacked=6), [6], play()),
    "pepitas": (play(base={"discard": 1}), [1], play()),
    "aguacate": (play("KC", wild=1), [1], play()),
    "queso": (play(kept=2), [2], play()),
    "pinole": (play("3C"), [1], play("4C")),
    "nogada": (play("TC"), [1], play("KC")),
    "chicharron": (play(block=0), [1], play()),
    "cajeta": (play(payoff=0), [1], play()),
    "cocada": (trick("2D 3D 4C 5D"), [1, 1, 1], trick()),
    "granada": (trick("2H 3H"), [1, 1], trick()),
    "alambre": (trick("2S 3H 4S"), [1, 1], trick()),
    "merengue": (trick(blanca=1), [1], trick()),
    "jicama": (trick("2S 6S 7S JS"), [1, 1], trick("AS")),
    "caldo": (play(base={"duck": 0}), [1], trick()),
    "esquites": (trick(void=0), [1], trick()),
    "chamoy": (trick(trump=3), [1], trick()),
    "cecina": (trick(trumps=3), [3], trick()),
    "capirotada": (trick(feed=2), [1], trick()),
    "enchiladas": (trick(streak=4), [4], None),
    "cocol": (trick(last=1), [1], trick()),
    "ate": (trick("7S 7C 2S"), [1, 1], trick()),
    "palanqueta": (trick("JS KS AS"), [1, 1], trick()),
    "mollete": (trick("AS 7S"), [1], trick()),
    "birria": (trick(trick=10), [1], trick(trick=9)),
    "camote": (trick(plain=1), [1], trick()),
}
# For each treat that grows: what it grows on, by how much, and what it does not grow on.
GROWING = {
    "tamales": (play(won=1), 1, play(lost=1)),
    "mole": (play(won=1), 1, play()),
    "chicles": (play(restock=1), 1, play(won=1)),
    "pan_de_muerto": (play(lost=1), 1, play(won=1)),
    "frijoles": (play("5S"), 1, play("5C")),
    "trompo": (play(chain=5), 1, play(chain=6)),
    "obleas": (play(payoff=3), 1, play()),
    "cana": (trick("2C 3C 4H"), 2, trick("2H")),
    "carnitas": (trick(trump=3), 1, trick()),
    "quesadilla": (trick(feed=2), 1, trick()),
}


def treat(name):
    return arcade_rules(game_of(name)).treats[name]


def gains(counted, slot=0):
    return [step.gain for step in counted.steps if step.kind == "treat" and step.slot == slot]


def figures(name, units=1):
    own = treat(name)
    times = round(1 + (own.times - 1) * units, 2)
    return Gain(own.base * units, own.mult * units, times, own.money * units, own.seconds * units)


@pytest.mark.parametrize("name", FIRING)
def test_a_treat_fires_on_its_own_plays(name):
    fitting, units, other = FIRING[name]
    assert gains(count(name, **fitting)) == [figures(name, each) for each in units]
    assert other is None or not gains(count(name, **other))


@pytest.mark.parametrize("name", GROWING)
def test_a_treat_grows_before_it_fires(name):
    fitting, by, other = GROWING[name]
    first = treat(name).first_growth
    assert gains(count(name, **fitting)) == [figures(name, first + by)]
    assert gains(count(name, **other)) == [figures(name, first)]


@pytest.mark.parametrize(("name", "lucky", "money"), [("bunuelos", 0, 1), ("rosca", 1, 1), ("rosca", 0, 0)])
def test_a_treat_pays_for_a_win(name, lucky, money):
    assert treat(name).earn(Occasion({}, (), lambda *_: lucky), 0) == money * treat(name).money


def test_the_piggy_bank_pays_for_savings_up_to_its_limit():
    bank = treat("alcancia")
    paid = [bank.earn(Occasion({"money": money}, (), None), 0) for money in (0, 2 * bank.every, 999)]
    assert paid == [0, 2 * bank.money, bank.limit]


def test_order_matters():
    assert count("flan salsa").points > count("salsa flan").points


def test_repeaters_take_their_neighbours_part_and_never_go_round_in_a_circle():
    assert gains(count("tortilla flan")) == gains(count("flan totopos"), 1) == [figures("flan")]
    assert not gains(count("flan totopos", lucky=False), 1)
    assert gains(count("tortilla tortilla flan")) == [figures("flan")]
    assert count("tortilla totopos").points == count("totopos tortilla").points == count("", game="spite").points


def test_the_lime_counts_only_those_that_fired_before_it():
    assert gains(count("flan fresas bolillo limon salsa"), 3) == [figures("limon", 2)]


def after_a_table(names, lucky=False):
    held = [arcade_rules("spite").held(name) for name in names.split()]
    treat(names.split()[0]).after_table(Occasion({}, (), lambda *_: lucky), 0, held)
    return [each and each.growth for each in held]


def test_treats_melt_spoil_and_grind():
    assert after_a_table("nieve") == [treat("nieve").first_growth - 1]
    assert (after_a_table("habanero"), after_a_table("habanero", lucky=True)) == ([0], [None])
    assert after_a_table("tortilla flan", lucky=True) == [None, 0]
    assert (after_a_table("molcajete flan salsa"), after_a_table("molcajete")) == ([1, None, 0], [0])


def test_treats_change_the_clocks():
    for name in ("salsa", "atole"):
        run = at_table("spite", treats=[name])
        run.think(10)
        assert run.rules.bank - run.record.seconds == pytest.approx(10 * treat(name).drain)
    assert [at_table("spite", treats=names).bot_level(1) for names in ([], ["jamaica"])] == ["easy", "random"]


def test_a_run_tells_its_treats_of_wins_and_restocks():
    run = at_table("spite", treats=["tamales", "chicles", "bunuelos"])
    run.table.target = 1
    list(PLAYER.play_table(run, Random(0)))
    run.carry_out(Restock())
    assert [held.growth - treat(held.name).first_growth for held in run.record.treats] == [1, 1, 0]
    assert ("bunuelos", treat("bunuelos").money) in [(each.name, each.money) for each in run.table.earnings]


@pytest.mark.parametrize(("name", "what"), [("cafe", "seconds"), ("concha", "lives"), ("mazapan", "hints")])
def test_a_snack_gives_its_figure_once(name, what):
    run = at_table("spite", snacks=[name])
    before = getattr(run.record, what)
    run.carry_out(Eat(0))
    assert getattr(run.record, what) == before + getattr(treat(name), what)
    assert run.refusal(0, Eat(0))


def test_the_chiltepin_multiplies_one_play_and_waits_for_a_table():
    run = at_table("malilla", snacks=["chiltepin"])
    run.carry_out(Eat(0))
    list(PLAYER.play_table(run, Random(0)))
    boosts = [[step.gain.times for step in each.steps if step.kind == "snack"] for each in run.table.counts]
    assert boosts[0] == [treat("chiltepin").times]
    assert not any(boosts[1:])
    run = at_stall()
    run.record.snacks = (run.rules.held("chiltepin"),)
    assert run.refusal(0, Eat(0)).key == "arcade_refusal.on_your_turn"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("rule", "cut", "spared"),
    [
        ("patience", {"before": TWO}, {"before": TWO * 2}),
        ("offside", {"before": TWO}, {"before": TWO, "cards": "5S"}),
        ("red_card", {"cards": "5H"}, {"cards": "5D"}),
        ("jealousy", {"cards": "QC"}, {"cards": "AC"}),
        ("evens", {"before": TWO[:1]}, {"before": TWO}),
        ("rising", {"before": (earlier(points=999),)}, {"before": TWO}),
    ],
)
def test_a_house_rule_cuts_some_plays(game, rule, cut, spared):
    plain = count("flan", game=game).points
    times = arcade_rules(game).house_rules[rule].times
    assert count("flan", rule=rule, game=game, **cut).points == pytest.approx(plain * times, abs=1)
    assert count("flan", rule=rule, game=game, **spared).points == plain


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("rule", "slots"), [("old_ways", [1, 2]), ("collateral", [0, 2]), ("taste", [0, 1]), ("plot_twist", [2, 1, 0])]
)
def test_a_house_rule_changes_which_treats_fire(game, rule, slots):
    steps = count("flan pozole bolillo", rule=rule, before=TWO, game=game).steps
    assert [step.slot for step in steps if step.kind == "treat"] == slots


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("rule", "shares"), [("commission", 10), ("second_helping", 1), ("derby", 1)])
def test_a_house_rule_raises_the_target(game, rule, shares):
    run = at_table(game)
    own = run.rules.house_rules[rule]
    run.record.place, run.record.money, run.record.bosses = 2, 10, (Boss(own.relative, rule),)
    run.deal()
    assert run.table.target == pytest.approx(run.rules.targets[2] * (1 + shares * own.percent / 100), rel=0.05)
    rival = run.table.setup.seats[1]
    assert (rival.character, rival.player) == (own.relative, "medium" if rule == "derby" else "easy")


def test_there_are_enough_treats_and_house_rules():
    first, second = (set(arcade_rules(game).treats) for game in GAMES)
    assert len(first | second) >= 60
    assert len(first ^ second) >= len(first | second) / 2
    relatives = [rule.relative for rule in arcade_rules("spite").house_rules.values()]
    assert all(relatives.count(relative) >= 2 for relative in FAMILY)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_has_words_whose_figures_are_its_own(game, language):
    rules, say = arcade_rules(game), Translator(language)
    for each in (*rules.treats.values(), *rules.house_rules.values(), *rules.trays.values(), *rules.stakes):
        assert say(each.title)
        assert len(say(each.about)) <= 90
        assert not re.search("[02-9]", catalogue(language)[each.about.key])
    assert all(say(deed.words) for deed in rules.deeds().values())
    assert all(say(rule.line(when)) for rule in rules.house_rules.values() for when in ("before", "won", "lost"))
    assert all(say(treat.now(2) or treat.title) for treat in rules.treats.values())
    steps = count("salsa", facts={value.on: 9 for value in rules.play_values}, rule="patience", game=game).steps
    assert all(say(step_title(rules, step)) and all(map(say, gain_words(step.gain))) for step in steps)
    assert not rules.trays.keys() & rules.treats.keys()
    snacks = (each for each in rules.treats.values() if isinstance(each, Snack) and each.alteration)
    assert {snack.alteration for snack in snacks} == set(at_table(game).game.alterations)


@pytest.mark.parametrize("game", GAMES)
def test_no_treat_or_house_rule_can_fine_a_play(game):
    rules = arcade_rules(game)
    for each in (*rules.treats.values(), *rules.play_values):
        assert min(each.base, each.mult, each.seconds) >= 0, each.name
    assert all(each.times >= 1 and each.money >= 0 for each in rules.treats.values())
    assert all(rule.times > 0 for rule in rules.house_rules.values())
