import pytest
from msgspec.structs import replace

from companion.rules.official import events, queries
from companion.rules.official.cards import Card, CardAttack
from companion.rules.official.damage import DamageStep, Working
from companion.rules.official.moves import Attack, BenchDamage, Damage
from tests.rules.official.helpers import (
    PLAIN,
    SQUIRTLE,
    STEELIX,
    UMBREON,
    VULPIX,
    assert_refused,
    at,
    charged,
    game,
    given,
    inflicting,
    play,
    told,
)

LOTAD = Card(hp=200, resistance=("Water",))


def dealt(state, base=30, **fields):
    return at(play(state, Attack(base, **fields)), 1).damage


def test_weakness_doubles():
    assert dealt(game([SQUIRTLE], [VULPIX])) == 60


@pytest.mark.parametrize(("base", "damage"), [(50, 20), (20, 0)])
def test_resistance_takes_off_30_never_below_0(base, damage):
    assert dealt(game([SQUIRTLE], [LOTAD]), base) == damage


def test_weakness_comes_before_resistance():
    assert dealt(game([SQUIRTLE], [replace(LOTAD, weakness=("Water",))]), 40) == 50


def test_a_cards_own_weakness_and_resistance_values_are_used():
    assert dealt(game([SQUIRTLE], [replace(VULPIX, weakness_plus=20)])) == 50
    assert dealt(game([SQUIRTLE], [replace(LOTAD, resistance_minus=20)])) == 10


def test_an_attack_without_damage_gains_none():
    assert dealt(game([SQUIRTLE], [replace(VULPIX, weakness_plus=20)]), 0) == 0
    assert dealt(charged(game([UMBREON]), 0, "Darkness"), 0) == 0


def test_an_attack_may_ignore_weakness_or_resistance():
    assert dealt(game([SQUIRTLE], [VULPIX]), ignore_weakness=True) == 30
    assert dealt(game([SQUIRTLE], [LOTAD]), ignore_resistance=True) == 30


def test_neither_weakness_nor_resistance_applies_on_the_bench():
    attack = Attack(20, targets=("bench1",), bench=(BenchDamage(1, "bench2", 10),))
    state = play(game([SQUIRTLE], [PLAIN, VULPIX, LOTAD]), attack)
    assert [each.damage for each in state.sides[1].in_play.values()] == [0, 20, 10]


def test_an_attack_may_hurt_heal_and_cost_its_own_side():
    state = play(charged(game(), 0, "Fire", "Water"), Damage(0, "active1", 30))
    bench = (BenchDamage(0, "bench1", 10),)
    state = play(state, Attack(10, recoil=20, heal=10, discard=("Fire",), bench=bench))
    assert (at(state, 0).damage, at(state, 0).energy) == (40, ("Water",))
    assert at(state, 0, "bench1").damage == 10


def test_darkness_energy_adds_10_each_before_weakness():
    state = game([UMBREON], [replace(VULPIX, weakness=("Darkness",))])
    assert dealt(charged(state, 0, "Darkness", "Darkness")) == 100


@pytest.mark.parametrize(("name", "damage"), [("Dark Raichu", 40), ("Raichu", 30)])
def test_darkness_energy_needs_the_type_or_dark_in_the_name(name, damage):
    assert dealt(charged(game([Card(name=name, hp=70)]), 0, "Darkness")) == damage


def test_darkness_energy_adds_nothing_on_the_bench():
    state = play(charged(game([UMBREON]), 0, "Darkness"), Attack(10, targets=("bench1",)))
    assert at(state, 1, "bench1").damage == 10


def test_metal_energy_takes_off_10_each_after_weakness():
    assert dealt(charged(game([SQUIRTLE], [STEELIX]), 1, "Metal", "Metal")) == 40


def test_metal_energy_only_protects_a_metal_type():
    assert dealt(charged(game(), 1, "Metal")) == 30


def test_metal_energy_softens_recoil_and_bench_damage():
    state = charged(charged(game([STEELIX, STEELIX]), 0, "Metal"), 0, "Metal", slot="bench1")
    state = play(state, Attack(0, recoil=30, bench=(BenchDamage(0, "bench1", 20),)))
    assert (at(state, 0).damage, at(state, 0, "bench1").damage) == (20, 10)


def test_metal_energy_stops_no_counters():
    state = play(charged(game(blue=[STEELIX]), 1, "Metal"), Damage(1, "active1", 10))
    assert dealt(state, 0, inflicts=("poisoned",)) == 20


def test_basic_darkness_and_metal_energy_change_nothing():
    state = charged(game([UMBREON], [STEELIX]), 0, "Basic Darkness", "Basic Darkness")
    assert dealt(charged(state, 1, "Basic Metal")) == 30


def test_1999_has_no_darkness_or_metal_energy():
    state = charged(game([UMBREON], [STEELIX], "1999"), 0, "Darkness", "Darkness")
    assert dealt(charged(state, 1, "Metal")) == 30


def test_the_preview_shows_the_working_that_the_attack_then_logs():
    state = charged(game([UMBREON], [replace(VULPIX, weakness=("Darkness",))]), 0, "Darkness")
    working = Working(30, (DamageStep("darkness", "+", 10), DamageStep("weakness", "×", 2)))
    assert [hit.working for hit in queries.preview(state, Attack(30))] == [working]
    assert [hit.working for hit in told(state, Attack(30), events.Damaged)] == [working]
    assert working.total == 80


@pytest.mark.parametrize(
    ("attack", "words"),
    [
        (Attack(0, targets=("bench4",)), "no Pokémon"),
        (Attack(10, targets=("active1", "active1")), "only once"),
        (Attack(10, discard=("Fire",)), "not on this"),
        (inflicting("asleep", targets=("bench1",)), "Only an Active"),
    ],
)
def test_a_faulty_attack_is_refused_before_any_coin(attack, words):
    assert_refused(given(game(), 0, "confused"), attack, words)


@pytest.mark.parametrize(("printed", "points"), [("30+", 30), ("", 0), (20, 20), ("9999", 9990)])
def test_printed_damage_gives_a_base_that_an_attack_accepts(printed, points):
    assert CardAttack(damage=printed).points == points
