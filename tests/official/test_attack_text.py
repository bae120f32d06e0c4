"""An attack's sum follows what its text prints. The wordings are the catalogue's kinds."""

import re

import pytest

from companion.official import attack_text, suggestions
from companion.rules.official.cards import CardAttack
from tests.official.playing import PLAIN, charged
from tests.people.pages import form_on
from tests.visitor import text_of

W, R, BOTH = {"weakness"}, {"resistance"}, {"weakness", "resistance"}
ALL = BOTH | {"darkness", "metal"}
BENCH = "(Don't apply Weakness and Resistance for Benched Pokémon.)"
IGNORES_BOTH = "This attack's damage isn't affected by Weakness or Resistance."
SHARES_OUT = "Put 12 damage counters on your opponent's Pokémon in any way you like."
PROTECTS = "Flip a coin. If heads, prevent all damage done to it during your opponent's next turn."
WEAK = {"name": "Vulpix", "hp": 500, "types": ["Fire"], "weakness": ["Water"]}
FORM = "official/0/attack?attack=0"


def attacker(effect, damage="", kind="Water"):
    attack = {"name": "Beam", "damage": damage, "effect": effect}
    return [{"name": "Starmie", "hp": 330, "types": [kind], "attacks": [attack]}]


def attack(game, changes=(), without=()):
    """Send the form as it was drawn, and give the table's text."""
    form = form_on(game.visitor, game.address(FORM))
    for name in without:
        del form.fields[name]
    game.post(FORM, **form.fields | dict(changes))
    return text_of(game.open())


@pytest.mark.parametrize(
    ("damage", "effect", "left_out"),
    [
        ("210", IGNORES_BOTH, BOTH),
        ("50", "This attack’s damage isn’t affected by Weakness.", W),
        ("50", "This attack's damage is not affected by Resistance.", R),
        ("20", "Don't apply Weakness and Resistance for this attack.", BOTH),
        ("20", "Don't apply Resistance.", R),
        ("30", "This attack's damage isn't affected by any effects on that Pokémon.", {"metal"}),
        ("", "Does 20 damage to each of your opponent's Pokémon. (Don't apply Weakness.)", W),
        ("", SHARES_OUT, ALL),
        ("", "Place 2 damage counters on your opponent's Active Pokémon.", ALL),
        ("", "Move all damage counters from this Pokémon to the Defending Pokémon.", ALL),
        ("200", "Put 6 damage counters on your opponent's Benched Pokémon.", set()),
        ("30", f"Does 10 damage to 1 of your opponent's Benched Pokémon. {BENCH}", set()),
        ("", f"This attack does 30 damage to 1 of your opponent's Pokémon. {BENCH}", set()),
        ("90", "Weezing does 90 damage to itself, and don't apply Weakness to this damage.", set()),
        ("30", "If it retreats, do 10 damage to it. (Don't apply Weakness and Resistance.)", set()),
        ("70+", "If it has a Tool, and this attack's damage isn't affected by Resistance.", set()),
        ("20", "It takes 20 less damage (after applying Weakness and Resistance).", set()),
        ("10", "During your opponent's next turn, this Pokémon has no Weakness.", set()),
    ],
)
def test_which_steps_a_text_leaves_out(damage, effect, left_out):
    assert attack_text.read(CardAttack(damage=damage, effect=effect)).left_out == left_out


def test_an_attack_that_ignores_weakness_deals_what_it_prints(under_way):
    game = under_way(mia=attacker(IGNORES_BOTH, "210"), dad=[WEAK])
    assert "Beam 210 damage" in text_of(game.open("official/0/attacks"))
    in_sight = game.open(FORM).json()["sheet"].partition("<details")[0]
    assert re.findall(r'checked id="(ignore_\w+)"', in_sight) == [
        "ignore_weakness",
        "ignore_resistance",
    ]
    assert "takes 210 damage" in attack(game)
    assert game.visitor.record(game.path)["format"] == 2


def test_the_switch_can_be_turned_off(under_way):
    game = under_way(mia=attacker(IGNORES_BOTH, "210"), dad=[WEAK])
    assert "210 ×2 Weakness = 420" in attack(game, without=["ignore_weakness"])


def test_a_switch_shows_only_where_its_step_could_count(under_way):
    assert "Leave out Weakness" in text_of(under_way(mia=attacker("", "20"), dad=[WEAK]).open(FORM))
    assert "Leave out" not in text_of(under_way(mia=attacker("", "20"), dad=[PLAIN]).open(FORM))


def test_ignoring_resistance_still_meets_a_weakness(under_way):
    effect = "This attack's damage isn't affected by Resistance."
    game = under_way(mia=attacker(effect, "50"), dad=[WEAK | {"resistance": ["Water"]}])
    assert "50 ×2 Weakness = 100" in attack(game)


def test_counters_are_shared_out_with_no_sum(under_way):
    game = under_way(mia=attacker(SHARES_OUT), dad=[WEAK, PLAIN])
    in_sight = game.open(FORM).json()["sheet"].partition("<details")[0]
    assert re.findall(r'data-damage="(\d+)"', in_sight) == [str(n) for n in range(0, 130, 10)]
    assert 'name="far-bench1"' in in_sight
    told = attack(game, {"damage": 70, "far-bench1": 50})
    assert "Vulpix takes 70 damage. Dad’s Chansey takes 50 damage" in told


def test_all_of_them_may_go_to_the_bench(under_way):
    game = under_way(mia=attacker(SHARES_OUT), dad=[WEAK, PLAIN])
    assert "Chansey takes 120 damage" in attack(game, {"far-bench1": 120})


def test_neither_darkness_nor_metal_energy_changes_counters(under_way):
    steelix = {"name": "Steelix", "hp": 200, "types": ["Metal"]}
    energy = [*charged(0, "Darkness"), *charged(1, "Metal", "Metal")]
    energy += charged(1, "Metal", slot="bench1")
    mia = attacker(SHARES_OUT, kind="Darkness")
    game = under_way(*energy, mia=mia, dad=[steelix] * 2, edition="2003")
    told = attack(game, {"damage": 70, "far-bench1": 50})
    assert re.findall(r"takes (.*?) damage", told)[:2] == ["70", "50"]
    assert game.visitor.record(game.path)["format"] == 3


@pytest.mark.parametrize(
    "effect",
    [
        PROTECTS,
        "Heal 30 damage from this Pokémon.",
        "Remove 2 damage counters from Chansey.",
        "During your next turn, this Pokémon's Slash attack does 60 more damage.",
        "It is now Poisoned. Put 2 damage counters instead of 1 on it between turns.",
    ],
)
def test_an_attack_that_hurts_nobody_needs_no_number(under_way, effect):
    game = under_way(mia=attacker(effect))
    assert "Beam No damage" in text_of(game.open("official/0/attacks"))
    attack(game)
    assert (game.last_move["name"], game.last_move["damage"]) == ("Beam", 0)


def test_an_attack_on_the_bench_offers_no_number_for_the_defender(under_way):
    effect = f"This attack does 30 damage to 1 of your opponent's Benched Pokémon. {BENCH}"
    game = under_way(mia=attacker(effect))
    assert "Beam Work it out" in text_of(game.open("official/0/attacks"))
    assert "data-damage" not in game.open(FORM).json()["sheet"]


def test_counters_are_offered_as_damage():
    effect = "Put 10 damage counters on the Defending Pokémon."
    assert suggestions.amounts(CardAttack("Curse", effect=effect)) == [0, 100]


@pytest.mark.parametrize(("effect", "damage"), [(IGNORES_BOTH, "210"), (PROTECTS, "")])
def test_an_unknown_weakness_is_not_asked_where_it_cannot_count(under_way, effect, damage):
    game = under_way(mia=attacker(effect, damage), dad=[PLAIN | {"weakness_unknown": True}, PLAIN])
    assert "weak to" not in text_of(game.open("official/0/attacks")) + text_of(game.open(FORM))
    attack(game)
    assert game.last_move["name"] == "Beam"


def test_it_is_asked_once_the_switch_is_off(under_way):
    game = under_way(mia=attacker(IGNORES_BOTH, "20"), dad=[PLAIN | {"weakness_unknown": True}])
    asked = game.post(FORM, damage=20, targets="active1")
    assert "Is Chansey weak to Water?" in text_of(asked)


def test_symbols_are_shown_as_words(under_way):
    game = under_way(mia=attacker("Discard {R}{R} or [W] Energy from a {F} Pokémon.", "20"))
    for sheet in ("official/0/attacks", FORM, "official/0/pokemon/active1"):
        assert "Fire Fire or Water Energy from a Fighting Pokémon" in text_of(game.open(sheet))


def test_a_stored_attack_keeps_the_sum_that_it_was_played_with(under_way):
    played = {"do": "attack", "damage": 210, "name": "Beam"}
    game = under_way(played, mia=attacker(IGNORES_BOTH, "210"), dad=[WEAK])
    assert "= 420" in text_of(game.open())
