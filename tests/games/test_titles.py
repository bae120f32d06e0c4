"""What lists call each kind of game, in any language and from any version's database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.db.database import Database
from companion.db.files import FILE_NAME
from companion.games import store
from tests.backups.deleting import delete, put_back
from tests.d20_records import FINISH, record
from tests.visitor import text_of

FIXTURES = Path(__file__).parent.parent / "fixtures"
WITH_TITLES = ["format-1", "database-6-tie", *(f"database-{version}" for version in range(2, 14))]
TITLES = [
    (record(FINISH), "Classic", "Klassisch"),
    (record(FINISH, sizes=(6, 6), retreat_limit=1), "Quick", "Schnell"),
    (record(FINISH, quick_score=True), "Quick score", "Nur zählen"),
    (record(FINISH, sizes=(10, 20)), "10 v 20", "10 gegen 20"),
]


@pytest.mark.parametrize(("written", "english", "german"), TITLES)
def test_a_title_follows_the_language_even_through_recently_deleted(
    parent, written, english, german
):
    game = parent.load(written)
    assert f"· {english} ·" in text_of(parent.get("/games"))
    delete(parent, game)
    put_back(parent)
    parent.submit("/language", {"language": "de"})
    assert f"· {german} ·" in text_of(parent.get("/games"))


@pytest.mark.parametrize("folder", WITH_TITLES)
def test_an_old_database_s_games_keep_their_english_titles(tmp_path, folder):
    with closing(sqlite3.connect(shutil.copy(FIXTURES / folder / FILE_NAME, tmp_path))) as old:
        before = dict(old.execute("SELECT id, title FROM games"))
    with closing(Database(tmp_path)) as database, database.reading() as db:
        after = {game_id: str(store.listing(db, game_id).title) for game_id in before}
    assert after == {key: title.replace("2003-2on2", "2-on-2") for key, title in before.items()}
