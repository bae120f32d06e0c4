"""Database version 7, and an official game's record of format 2, must open whole for good."""

import json
from pathlib import Path

from tests.db.old_databases import starting_from
from tests.visitor import text_of

old_database = starting_from("database-7")

TIEBREAKER = "/g/TFKLAbixBOA4gruM"
RECORD = json.loads(
    (Path(__file__).parent.parent / "fixtures/format-2/official-2025.json").read_bytes()
)


def test_a_tiebreaker_keeps_its_moves_and_counts_with_its_tie(parent):
    assert parent.record(TIEBREAKER) == RECORD
    assert "Mia took the lead in prizes" in text_of(parent.get(TIEBREAKER))
    assert "1 won of 1" in text_of(parent.get("/scoreboard"))


def test_its_record_plays_to_the_same_end(parent):
    renamed = RECORD | {"players": [{"name": "Ada"}, {"name": "Bo"}]}
    assert "Oddish takes 30 ×2 Weakness = 60" in text_of(parent.get(parent.load(renamed)))
