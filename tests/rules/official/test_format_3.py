"""What format 3 adds to a record of an official game."""

import json
from pathlib import Path

import pytest

from companion.rules import records
from tests.official.playing import PASS, START, WARTORTLE, record

FIXTURE = Path(__file__).parents[2] / "fixtures/format-3/official-2025.json"


def test_its_record_plays_to_the_same_table():
    _, state = records.read(FIXTURE.read_bytes())
    assert [state.pokemon(player, "active1").hp_left for player in (0, 1)] == [70, 10]


@pytest.mark.parametrize(
    ("move", "field"),
    [
        ({"do": "tool", "slot": "active1"}, {"extra_hp": 50}),
        ({"do": "attack", "damage": 10}, {"ignore_metal": True}),
        ({"do": "attack", "damage": 10}, {"ignore_darkness": True}),
        ({"do": "evolve", "slot": "active1", "card": {"hp": 90}}, {"rare_candy": True}),
        (
            {"do": "replace", "player": 0, "slot": "bench1", "card": WARTORTLE},
            {"keep_answers": True},
        ),
    ],
)
def test_format_2_refuses_each_by_name(move, field):
    written = record(START, PASS, PASS, move | field, edition="2025")
    with pytest.raises(records.BadRecord, match=f"format 2 has no `{next(iter(field))}`"):
        records.read(json.dumps(written).encode())
    played, _ = records.read(json.dumps(written | {"format": 3}).encode())
    assert json.loads(records.write(played))["format"] == 3
