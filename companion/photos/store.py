"""The SQL of drafts and of their pictures."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from sqlite3 import Connection

import msgspec

from companion.db.database import Database
from companion.photos.drafts import Draft
from companion.rules.text import as_json

SPENT_SECONDS = 10 * 60  # for a table's photo, and for a draft with nothing to lose
_MOST_AT_TABLES = 8


class UnknownDraft(Exception):
    """Its cards have been kept or discarded."""


def find(db: Connection, key: str) -> Draft | None:
    """Return a draft, or None if it is missing or damaged."""
    return next(_drafts(db, "key = ?", key), None)


def get(db: Connection, key: str) -> Draft:
    """Return a draft. Raises UnknownDraft."""
    if draft := find(db, key):
        return draft
    raise UnknownDraft


def waiting(db: Connection) -> list[Draft]:
    """Return the drafts that the family has yet to keep, the latest first."""
    return [each for each in _drafts(db, "game IS NULL") if each.is_worth_keeping]


@contextmanager
def changing(database: Database, key: str) -> Iterator[Draft]:
    """Lend a draft, and save it after. Raises UnknownDraft."""
    with database.writing() as db:
        yield (draft := get(db, key))
        save(db, draft)


def save(db: Connection, draft: Draft, pictures: Mapping[str, bytes] = {}) -> None:
    """Save a draft with any new pictures, and delete those that it no longer needs."""
    values = draft.key, draft.place.game_id, time.time(), as_json(draft)
    db.execute(
        "INSERT OR REPLACE INTO drafts (key, game, changed, body) VALUES (?, ?, ?, ?)", values
    )
    rows = ((draft.key, name, content) for name, content in pictures.items())
    db.executemany("INSERT OR REPLACE INTO draft_pictures VALUES (?, ?, ?)", rows)
    needed = [each.file_name if each.is_unread else each.key for each in draft.photos]
    db.execute(
        "DELETE FROM draft_pictures WHERE draft = ?"
        " AND name NOT IN (SELECT value FROM json_each(?))",
        (draft.key, as_json(needed + [each.key for each in draft.items])),
    )


def picture(db: Connection, key: str, name: str) -> bytes | None:
    """Return one of a draft's pictures."""
    query = "SELECT CAST(content AS BLOB) FROM draft_pictures WHERE draft = ? AND name = ?"
    row = db.execute(query, (key, name)).fetchone()
    return row[0] if row else None


def delete(db: Connection, key: str) -> None:
    """Delete a draft and its pictures."""
    db.execute("DELETE FROM drafts WHERE key = ?", (key,))
    db.execute("DELETE FROM draft_pictures WHERE draft = ?", (key,))


def delete_all(db: Connection) -> None:
    """Delete every draft."""
    db.execute("DELETE FROM drafts")
    db.execute("DELETE FROM draft_pictures")


def forget_spent(database: Database) -> None:
    """Delete the photos that no table wants any more, and old drafts with nothing to lose.

    It is called often, so a draft that stays is marked, and not read again until it has changed.
    """
    query = """
        SELECT key FROM drafts WHERE (changed < ? AND NOT stays) OR key IN (
            SELECT key FROM drafts WHERE game NOT NULL ORDER BY changed DESC LIMIT -1 OFFSET ?
        )
    """
    with database.reading() as db:
        old = db.execute(query, (time.time() - SPENT_SECONDS, _MOST_AT_TABLES)).fetchall()
    for (key,) in old:
        with database.writing() as db:
            if (draft := find(db, key)) and not draft.place.game_id and draft.is_worth_keeping:
                db.execute("UPDATE drafts SET stays = 1 WHERE key = ?", (key,))
            else:
                delete(db, key)


def _drafts(db: Connection, where: str, *values: str) -> Iterator[Draft]:
    query = f"SELECT CAST(body AS BLOB) FROM drafts WHERE {where} ORDER BY changed DESC"
    for (body,) in db.execute(query, values).fetchall():
        with suppress(ValueError, msgspec.DecodeError):
            yield msgspec.json.decode(body, type=Draft)
