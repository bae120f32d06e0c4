"""Database version 5, and the house rules of format 2, must open whole in every later version."""

import json
from pathlib import Path

from tests.d20.boards import said
from tests.db.old_databases import starting_from
from tests.games.evening import each
from tests.visitor import text_of

old_database = starting_from("database-5")

KIND_REMATCH, CUP_GAME = "/g/-ffQgNYUYQeVNQln", "/g/5H45qfRQ35m5wdrs"
FILE = Path(__file__).parent.parent / "fixtures/format-2/house-rules.json"


def test_the_house_rules_are_kept_and_their_record_is_the_same_game(parent):
    written = json.loads(FILE.read_bytes())
    assert parent.record(KIND_REMATCH) == written
    assert parent.load(written) == KIND_REMATCH
    assert all(words in text_of(parent.get("/")) for words in ("Damage adds up", "Weakness"))


def test_the_gift_is_still_easing_off(parent):
    assert each(parent, KIND_REMATCH, "shields") == [2, 1]
    assert each(parent, parent.start("quick"), "shields") == [1, 1]


def test_the_last_round_ends_and_the_cup_goes_on(parent):
    assert "Last round!" in said(parent, CUP_GAME)
    parent.play(CUP_GAME, 20)
    assert said(parent, CUP_GAME).endswith("Next in the cup: Gran against Dad.")


def test_the_shelves_are_kept(parent):
    assert "Favourite card: Ember, with 1 knockout." in parent.get("/scoreboard").text
