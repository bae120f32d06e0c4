"""Database version 9 must open whole in every later version."""

import pytest

from companion.cup import cups
from companion.decks import store as decks_store
from companion.people import store as people_store
from companion.trophies import store as trophies_store
from tests.backups.deleting import deleted, put_back
from tests.calls import read
from tests.db.old_databases import starting_from
from tests.people.pages import form_on, names

old_database = starting_from("database-9")

WAITING = [
    "The game Mia 20–19 Papa",  # the other way of one that is here
    "Cy",
    "The cup of Al, Bo, Cy",
    "The deck “Sparks”",
    "The game Mia 20–19 Papa",
]


@pytest.fixture(autouse=True)
def _within_thirty_days(monkeypatch):
    monkeypatch.setattr("companion.db.deleted.oldest_kept", lambda: 0)


def test_all_that_was_deleted_can_be_put_back(parent, laptop):
    assert deleted(parent) == WAITING
    for _ in WAITING[1:]:
        put_back(parent, -1)
    database = laptop.database
    mia = next(each for each in read(database, people_store.every) if each.name == "Mia")
    assert read(database, decks_store.get, mia.deck_id).name == "Sparks"
    assert read(database, trophies_store.ranking, most=1)[0].wins == 2
    assert (read(database, cups.current).is_under_way, "Cy" in names(parent)) == (True, True)


def test_its_last_adding_can_be_undone(parent):
    form_on(parent, "/household/undo-adding").send()
    assert (sorted(names(parent)), len(deleted(parent))) == (["Al", "Bo", "Dad", "Mia"], 4)
