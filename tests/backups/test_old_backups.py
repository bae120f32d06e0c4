"""Backups from before permanent ids: a laptop's, its phone's, and an earlier one of the laptop's.

The phone added the early one. Then one game was finished two ways, and the phone finished another,
changed a deck and played a game of its own. The laptop imported that game's record, closed its
links, which gave every game a new id, and deleted a game.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.backups.deleting import deleted
from tests.backups.homes import NOTHING, exchange, send_back

FIXTURES = Path(__file__).parent.parent / "fixtures"
LAPTOP, PHONE, EARLY = (
    (FIXTURES / "database-8-two-devices" / f"{name}.db").read_bytes()
    for name in ("companion", "phone", "early")
)


def test_two_upgraded_devices_end_alike_with_no_game_doubled_or_revived(home, away):
    send_back(home, LAPTOP)
    send_back(away, PHONE)
    assert (home.scores()["Mia"], away.scores()["Mia"]) == ((2, 3), (2, 5))
    home.add_from(PHONE)
    assert (home.asked, deleted(home)) == ([], ["The game Mia 20–19 Dad"])
    exchange(home, away)
    for side in (home, away):
        side.add_from(EARLY)
        assert side.told == "Nothing was missing."
        assert (side.scores(), side.decks()) == ({"Mia": (2, 4), "Dad": (2, 4)}, {"Sparks": "ABC"})


@pytest.mark.parametrize("order", [(EARLY, PHONE, LAPTOP), (LAPTOP, EARLY, PHONE)], ids=["a", "b"])
def test_a_new_device_takes_them_in_any_order(home, order):
    for backup in order:
        home.add_from(backup)
    assert home.scores() == {"Mia": (2, 4), "Dad": (2, 4)}


def test_another_household_s_people_are_asked_about_though_their_rows_are_alike(home, tmp_path):
    ours = FIXTURES / "format-1" / "companion.db"
    with closing(sqlite3.connect(theirs := shutil.copy(ours, tmp_path))) as db, db:
        db.execute("UPDATE games SET id = 'x' || id, rematch_id = NULL, last_played = 1")
        db.execute("DELETE FROM games WHERE over")
    send_back(home, ours.read_bytes())
    assert home.add_from(ours.read_bytes()) == NOTHING
    home.add_from(Path(theirs).read_bytes(), same="no")
    assert "Dad" in home.asked
