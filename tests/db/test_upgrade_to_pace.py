"""Every older database gains the sums switch and the timings, with nothing switched on."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.d20 import store as d20_store
from companion.db.database import Database
from companion.db.files import FILE_NAME
from companion.games.play import Games
from companion.people.editing import People

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.mark.parametrize("version", ["format-1", "database-2", "database-3"])
def test_old_games_are_untimed_and_nobody_wants_the_sums_until_they_ask(tmp_path, version):
    shutil.copy(FIXTURES / version / FILE_NAME, tmp_path)
    with closing(Database(tmp_path)) as database:
        people = People(Games(database))
        first, *others = people.every()
        assert [each.wants_sums for each in (first, *others)] == [False] * (1 + len(others))
        people.set_sums(first.id, wanted=True)
        assert people.get(first.id).wants_sums is True
        with database.reading() as db:
            assert d20_store.timings(db, "d20", most=10) == []
