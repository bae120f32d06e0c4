"""Upgrading database version 9.

What its Options held becomes an age, a length and handicaps. It did not note a cup as stopped, nor
keep when a game first ended.
"""

import json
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
from tests.games.evening import each
from tests.people.pages import form_on, seat
from tests.visitor import text_of

FIXTURE = Path(__file__).parent.parent / "fixtures/database-9/companion.db"
MIA, PAPA = 1, 2
NEXT_CUP = """
    INSERT INTO cups (uid, cards, rules, began)
    SELECT 'next', cards, rules, json_extract(changed, '$.is_open') + {seconds} FROM cups
"""
FORGET = "DELETE FROM recently_deleted"


def pile(person, size, saved=0, is_whole=False):
    return {"person_id": person, "size": size, "is_whole": is_whole, "saved": saved}


GIVEN_SINCE = {"deck_id": None}
PLAIN = pile(MIA, 20), pile(PAPA, 20)


@pytest.fixture
def _old_options(tmp_path, old):
    (folder := tmp_path / "data").mkdir()
    with closing(sqlite3.connect(shutil.copy(FIXTURE, folder))) as db, db:
        db.execute("DELETE FROM lineup")
        db.executemany("INSERT INTO lineup VALUES (?, ?)", enumerate((MIA, PAPA)))
        piles = []
        for one in old["piles"]:
            cards = [{"printing": {"name": "Card", "hp": 60}, "count": one["saved"]}]
            row = f"deck-{len(piles)}", json.dumps({"cards": cards})
            query = "INSERT INTO decks (uid, name, cards) VALUES (?1, ?1, ?2)"
            deck = db.execute(query, row).lastrowid if one["saved"] else None
            db.execute("UPDATE players SET deck = ? WHERE id = ?", (deck, one["person_id"]))
            piles.append({"deck_id": deck} | one)
        db.execute(
            "REPLACE INTO preferences VALUES ('d20', ?)", [json.dumps(old | {"piles": piles})]
        )


@pytest.mark.parametrize(
    ("old", "sizes"),
    [
        ({"piles": (pile(MIA, 20), pile(PAPA, 18))}, [20, 18]),
        ({"piles": (pile(PAPA, 7), pile(MIA, 9))}, [9, 7]),
        ({"piles": (pile(MIA, 15, 18), pile(PAPA, 20, 20, True))}, [15, 20]),
        ({"piles": (pile(MIA, 20, 3), pile(PAPA, 20))}, [20, 20]),
        ({"piles": (pile(MIA, 30, 30, True), pile(PAPA, 30, 30, True))}, [30, 30]),
        ({"piles": (pile(MIA, 18, 18, True), pile(PAPA, 14))}, [18, 14]),
        ({"piles": (pile(MIA, 6, 30) | GIVEN_SINCE, pile(PAPA, 6, 40) | GIVEN_SINCE)}, [6, 6]),
        ({"piles": (pile(MIA, 20, 24) | GIVEN_SINCE, pile(PAPA, 16))}, [20, 16]),
        # Nobody chose these.
        ({"piles": (pile(MIA, 6, 6, True), pile(PAPA, 20))}, [6, 6]),
        ({"piles": (pile(MIA, 18, 18, True), pile(PAPA, 51, 51, True))}, [18, 18]),
        ({"piles": (pile(MIA, 20), pile(PAPA, 51, 51, True))}, [20, 20]),
    ],
)
@pytest.mark.usefixtures("_old_options")
def test_piles_that_were_chosen_stay_as_they_were(parent, sizes):
    assert each(parent, parent.start(), "deck_size") == sizes


@pytest.mark.parametrize(
    "old",
    [{"piles": (pile(MIA, 20), pile(PAPA, 18)), "shields": {MIA: 2, PAPA: 0}, "weakness": True}],
)
@pytest.mark.usefixtures("_old_options")
def test_a_person_s_shields_hold_against_everyone_who_is_here(parent):
    assert "weakness" in form_on(parent, "/options").fields
    for rival, sizes in (("Papa", [20, 18]), ("Al", [20, 20])):
        seat(parent, 1, rival)
        game = parent.start()
        assert (each(parent, game, "shields"), each(parent, game, "deck_size")) == ([2, 0], sizes)


@pytest.mark.parametrize(
    ("old", "sentence"),
    [
        ({"piles": PLAIN}, "Mia starts. Who is younger?"),
        ({"piles": PLAIN, "by_age": [MIA, PAPA]}, "Mia is youngest"),
        ({"piles": PLAIN, "first": 1}, "Papa is youngest"),
        ({"piles": PLAIN, "by_age": [PAPA, MIA]}, "Papa is youngest"),
        ({"piles": (pile(0, 20), pile(0, 20)), "first": 1, "by_age": [0, 0]}, "Papa is youngest"),
        ({"piles": PLAIN, "by_age": [3, MIA]}, "Mia starts. Who is younger?"),
        ({"piles": PLAIN, "first": "damaged"}, "Mia starts. Who is younger?"),
    ],
)
@pytest.mark.usefixtures("_old_options")
def test_the_youngest_is_kept_where_it_was_said(parent, sentence):
    assert sentence in text_of(parent.get("/"))


@pytest.fixture
def upgraded(tmp_path, compiled_templates):
    def open_after(*statements):
        with closing(sqlite3.connect(shutil.copy(FIXTURE, tmp_path))) as db:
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
