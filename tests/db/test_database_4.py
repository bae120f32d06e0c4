"""Database version 4 and record format 2 must open whole in every later version."""

import json
from pathlib import Path

from tests.d20.boards import said
from tests.d20_records import UNDO
from tests.db.old_databases import starting_from
from tests.visitor import text_of

old_database = starting_from("database-4")

GAME = "/g/5ljkYncJfMypyA50"
RECORD = json.loads((Path(__file__).parent.parent / "fixtures/format-2/numbers.json").read_bytes())


def test_a_kind_and_its_roll_are_still_one_tap(parent):
    assert (parent.version(GAME), parent.record(GAME)["moves"]) == (4, RECORD["moves"])
    parent.play(GAME, UNDO)
    assert parent.record(GAME)["moves"] == RECORD["moves"][:-2]


def test_the_sums_are_still_done(parent):
    parent.play(GAME, 20, 1, 8)
    assert said(parent, GAME).endswith("Mia, tap the HP at the top of Blue’s card.")


def test_the_family_s_pace_is_kept(parent):
    assert "20 cards each · about 45 min" in text_of(parent.get("/"))


def test_a_record_of_format_2_imports(parent):
    assert "Small hit! 30 against 60 HP." in text_of(parent.get(f"{parent.load(RECORD)}/log"))
