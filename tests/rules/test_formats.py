"""A record is written in the oldest format that holds it, and refused in any older one."""

import json
from pathlib import Path

import pytest

from companion.rules import records
from tests.d20_records import card, house, identify, number, record
from tests.official import playing

FIXTURES = Path(__file__).parent.parent / "fixtures"
RELEASED = sorted(set(FIXTURES.glob("format-*/*.json")) - {FIXTURES / "format-1/expected.json"})
BOTH = ["Fire", "Water"]
WORKED_OUT = {"do": "attack", "damage": 0, "worked_out": [{"slot": "active1", "damage": 20}]}


def read(written):
    return records.read(json.dumps(written).encode())


def format_written_for(written):
    return json.loads(records.write(read(written)[0]))["format"]


@pytest.mark.parametrize(
    ("written", "since", "named", "move"),
    [
        (house(shields=(0, 2)), 2, "`players[1].shields`", None),
        (record(damage_adds_up=True), 2, "`damage_adds_up`", None),
        (record(weakness=True), 2, "`weakness`", None),
        (record(1, identify(0, 60, weakness=["Fire"])), 2, "`moves[1].card.weakness`", 1),
        (record(identify(0, 60, 10, damage_unknown=True)), 2, "`damage_unknown`", 0),
        (record(number(0, "hp", 60)), 2, "`set_number`", 0),
        (record({"do": "limit_retreats", "each": 0}), 2, "`limit_retreats`", 0),
        (record(8, just_roll=True), 3, "`just_roll`", None),
        (record(identify(0, 60, types=BOTH)), 3, "`moves[0].card.types`", 0),
        (record(decks=([], [card(60, types=BOTH)])), 3, "`players[1].deck[0].types`", None),
        (playing.record(mia=(), dad=(), edition="2025"), 2, "`edition`", None),
        (playing.record(mia=[{"hp": 50, "weakness_unknown": True}]), 2, "`weakness_unknown`", 0),
        (playing.record(playing.START, WORKED_OUT), 2, "`worked_out`", 5),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_a_format_lacks_is_refused_by_name(written, since, named, move):
    for older in range(1, since):
        with pytest.raises(records.BadRecord, match=f"`format` to {since}") as caught:
            read(written | {"format": older})
        assert named in str(caught.value)
        assert caught.value.move == move
    assert format_written_for(written | {"format": since}) == since
    assert format_written_for(written | {"format": 3}) == since


@pytest.mark.parametrize("written_format", [1, 2, 3])
def test_just_roll_must_be_true_or_false(written_format):
    with pytest.raises(records.BadRecord, match="In `just_roll`"):
        read(record(8, format=written_format, just_roll="yes"))


@pytest.mark.parametrize("other", ["damage_adds_up", "weakness"])
def test_just_roll_is_refused_beside_a_rule_that_needs_numbers(other):
    with pytest.raises(records.BadRecord) as caught:
        read(record(format=3, just_roll=True, **{other: True}))
    assert str(caught.value) == (
        f"In the record: `just_roll` cannot be played with `{other}`. Take one of them out."
    )


def test_a_rule_that_is_off_needs_no_newer_format():
    off = house(identify(0, 60, weakness=None, types=[]), weakness=False, just_roll=False)
    assert format_written_for(off | {"format": 1}) == 1


def test_a_note_may_hold_any_words():
    noted = record(1, notes={"shields": 2, "types": BOTH}, rain=True)
    assert read(noted)[1] == read(record(1))[1]


def test_a_list_of_one_type_is_that_type():
    listed = record(identify(0, 60, types=["Fire", "Fire"]), format=3)
    assert read(listed)[1] == read(record(identify(0, 60, type="Fire")))[1]
    assert format_written_for(listed) == 1


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_record_opens_and_keeps_its_format(path):
    written = json.loads(path.read_bytes())
    assert format_written_for(written) == written["format"]
