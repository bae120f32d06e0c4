"""Checking a backup, and putting it in the live database's place."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from companion.db import files, ids, mending
from companion.db.errors import DamagedDatabase, StorageError, explained

BEFORE_RESTORE = "before-restore"


class BadBackup(StorageError):
    pass


class Counts(NamedTuple):
    games: int
    people: int
    decks: int
    last_played: float | None


@contextmanager
def opened(backup: Path) -> Iterator[sqlite3.Connection]:
    """A checked and upgraded copy, so the backup is never written to. Raises BadBackup."""
    not_whole = BadBackup("That file is not a whole companion backup. Nothing was changed.")
    with explained(), files.opened_copy(backup) as source:
        try:
            with explained():
                if files.check(source) == 0:
                    raise not_whole
                files.migrate(source)
                if not _has_our_layout(source):
                    raise not_whole
                mending.mend(source)
        except (DamagedDatabase, sqlite3.Error):
            raise not_whole from None
        except files.NotOurs as error:
            raise BadBackup(error.of_a_backup) from None
        yield source


def counts(db: sqlite3.Connection) -> Counts:
    return Counts(
        *db.execute(
            "SELECT count(*), (SELECT count(*) FROM players WHERE name_key IS NOT NULL),"
            " (SELECT count(*) FROM decks),"
            " max(last_played) FILTER (WHERE last_played BETWEEN 0 AND ?) FROM games",
            (ids.LATEST_TIME,),
        ).fetchone()
    )


def overwrite(live: sqlite3.Connection, source: sqlite3.Connection) -> None:
    _keep_ids_used(live, source)
    _keep_deletions(live, source)
    source.backup(live)  # one transaction, so a running server sees all or nothing


def _has_our_layout(db: sqlite3.Connection) -> bool:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        files.migrate(model)
        return _columns(model) <= _columns(db)


def _columns(db: sqlite3.Connection) -> set[tuple[str, str, int]]:
    query = "SELECT tbl_name, c.name, c.pk FROM sqlite_master, pragma_table_info(tbl_name) AS c"
    return set(map(tuple, db.execute(f"{query} WHERE sqlite_master.type = 'table'")))


def _keep_ids_used(live: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """Ids given out since the backup stay used, so a page left open never names someone new."""
    if files.pragma(live, "user_version"):
        for table, last in live.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            used = backup.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,))
            highest = max([last, *(seq for (seq,) in used)])
            backup.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            backup.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, highest))


def _keep_deletions(live: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """What was deleted here stays deleted, or counts as put back if this backup holds it."""
    if not live.execute("SELECT 1 FROM sqlite_master WHERE name = 'deletions'").fetchone():
        return
    query = """
        SELECT id FROM games UNION SELECT value FROM games, json_each(other_ids)
            WHERE json_valid(other_ids)
        UNION SELECT uid FROM decks UNION SELECT value FROM decks, json_each(other_ids)
            WHERE json_valid(other_ids)
    """
    held = {each for (each,) in backup.execute(query)}
    with backup:
        backup.execute("BEGIN")
        backup.executemany(
            "INSERT INTO deletions VALUES (?, ?)"
            " ON CONFLICT (id) DO UPDATE SET steps = max(steps, excluded.steps)",
            [
                (each, steps + steps % 2 if each in held else steps)
                for each, steps in live.execute("SELECT id, CAST(steps AS INTEGER) FROM deletions")
            ],
        )
