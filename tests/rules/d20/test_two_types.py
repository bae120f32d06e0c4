"""Weakness looks at both of an attacker's types."""

import json
from pathlib import Path

import pytest

from companion.catalogue.conversion import corrected, to_d20
from companion.catalogue.printing import Printing
from companion.rules import records
from tests.d20_records import NOT_WEAK, WEAK, identify, record

FIXTURE = Path(__file__).parents[2] / "fixtures/format-3/two-types.json"
STEAM = identify(0, 180, 40, types=["Fire", "Water"])
HIT, MISS, LOSE = 12, 1, {"do": "knock_out", "player": 0}


def after(*moves):
    written = record(*moves, format=3, weakness=True, damage_adds_up=True)
    return records.read(json.dumps(written).encode())[1]


@pytest.mark.parametrize(
    ("weakness", "damage"),
    [(["Fire"], 80), (["Water"], 80), (["Fire", "Water"], 80), (["Grass"], 40)],
)
def test_either_type_doubles_and_only_once(weakness, damage):
    assert after(STEAM, identify(1, 300, 10, weakness=weakness), HIT).sides[1].damage == damage


@pytest.mark.parametrize(
    ("first", "answer", "second", "damage"),
    [
        (["Fire", "Water"], NOT_WEAK, ["Water"], 80),
        (["Fire", "Water"], WEAK, ["Fire"], None),
        (["Water"], WEAK, ["Fire", "Water"], 160),
        (["Fire"], NOT_WEAK, ["Fire", "Water"], None),
    ],
)
def test_an_answer_is_used_again_only_where_it_settles_the_matter(first, answer, second, damage):
    told = identify(0, 60, 40, types=first), identify(1, 300, 10, weakness=None), HIT
    again = MISS, LOSE, identify(0, 60, 40, types=second), HIT
    state = after(*told, answer | {"by_type": True}, *again)
    assert (state.question == "weak") if damage is None else (state.sides[1].damage == damage)


def test_only_a_game_with_weakness_holds_the_second_type():
    printing = Printing(name="Steam", hp=180, types=("Fire", "Water"))
    plain, whole = to_d20(printing), to_d20(printing, with_weakness=True)
    assert (plain.all_types, whole.all_types) == (("Fire",), ("Fire", "Water"))
    assert Printing.from_card(whole).types == corrected(printing, plain).types == ("Fire", "Water")


def test_a_record_of_format_3_ends_as_it_did():
    summary = records.summarise(FIXTURE.read_bytes())
    assert [(each["graveyard"], each["damage"]) for each in summary["players"]] == [
        (0, 10),
        (1, 80),
    ]
