"""Version 9 did not mark a cup as stopped, nor keep when a game first ended."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.backups import recently_deleted
from companion.cup import cups
from companion.games import store as games_store
from tests.backups.homes import Home
from tests.calls import change, read

OLD = Path(__file__).parents[1] / "fixtures" / "database-9" / "companion.db"
NEXT_CUP = """
    INSERT INTO cups (uid, cards, rules, began)
    SELECT 'next', cards, rules, json_extract(changed, '$.is_open') + {seconds} FROM cups
"""
FORGET = "DELETE FROM recently_deleted"


@pytest.fixture
def upgraded(tmp_path, compiled_templates):
    def open_after(*statements):
        with closing(sqlite3.connect(shutil.copy(OLD, tmp_path))) as db:
            db.executescript(";".join(statements))
        return closing(Home.open(tmp_path, compiled_templates))

    return open_after


@pytest.mark.parametrize(
    ("statements", "is_stopped"),
    [
        ([], True),
        ([FORGET], True),
        ([NEXT_CUP.format(seconds=0.5)], True),
        ([FORGET, NEXT_CUP.format(seconds=60)], True),
        ([FORGET, NEXT_CUP.format(seconds=0.001)], False),
    ],
)
def test_a_closed_cup_was_stopped_unless_the_next_one_closed_it(upgraded, statements, is_stopped):
    with upgraded(*statements) as home:
        assert read(home.database, cups.find, 1).is_stopped == is_stopped


def test_old_games_are_put_back_in_their_places(upgraded):
    order = "SELECT game, player FROM results ORDER BY id"
    with upgraded("UPDATE games SET last_played = last_played + 3600") as home:
        before = home.rows(order)
        for (game_id,) in home.rows("SELECT id FROM games WHERE over ORDER BY number LIMIT 1"):
            change(home.database, games_store.delete, game_id)
            waiting = recently_deleted.entries(home.database)
            recently_deleted.put_back(home.database, max(waiting, key=lambda each: each.deleted).id)
        assert len(before) > 2
        assert home.rows(order) == before
