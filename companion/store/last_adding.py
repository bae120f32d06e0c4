"""What the last adding changed, so that it can be undone."""

import sqlite3
import time
from collections.abc import Sequence

import msgspec

from companion.rules.text import as_json
from companion.store import recently_deleted
from companion.store.changes import Change


def keep(db: sqlite3.Connection, changes: Sequence[Change]) -> None:
    forget(db)
    db.execute("INSERT INTO last_adding VALUES (?, ?)", (time.time(), as_json(changes)))


def forget(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM last_adding")


def when(db: sqlite3.Connection) -> float | None:
    query = "SELECT CAST(made AS REAL) FROM last_adding WHERE made >= ?"
    row = db.execute(query, (recently_deleted.oldest_kept(),)).fetchone()
    return row[0] if row else None


def changes(db: sqlite3.Connection) -> list[Change]:
    row = db.execute("SELECT CAST(changes AS BLOB) FROM last_adding").fetchone()
    try:
        return msgspec.json.decode(row[0], type=list[Change]) if row else []
    except msgspec.DecodeError:
        return []
