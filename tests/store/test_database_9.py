"""Database version 9 must open whole in every later version."""

import pytest

from tests.store.old_databases import starting_from
from tests.web.deleting import deleted, put_back
from tests.web.people import form_on, names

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
    monkeypatch.setattr("companion.store.recently_deleted.oldest_kept", lambda: 0)


def test_all_that_was_deleted_can_be_put_back(parent, services):
    assert deleted(parent) == WAITING
    for _ in WAITING[1:]:
        put_back(parent, -1)
    household = services.household
    mia = next(each for each in household.people.every() if each.name == "Mia")
    assert household.decks.get(mia.deck_id).name == "Sparks"
    assert household.scoreboard.ranking(1).rows[0].wins == 2
    assert (household.cups.current().is_under_way, "Cy" in names(parent)) == (True, True)


def test_its_last_adding_can_be_undone(parent):
    form_on(parent, "/household/undo-adding").send()
    assert (sorted(names(parent)), len(deleted(parent))) == (["Al", "Bo", "Dad", "Mia"], 4)
