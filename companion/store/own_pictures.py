"""The pictures of a family's own cards. Each stays for as long as a deck or a game names it.

One that can still be put back counts too.
"""

import re
import sqlite3

from companion.cards import own

_IN_USE = """
    SELECT cards FROM decks WHERE instr(cards, :prefix)
    UNION ALL SELECT settings FROM games WHERE instr(settings, :prefix)
    UNION ALL SELECT move FROM moves WHERE instr(move, :prefix)
"""
_WAITING = """
    SELECT CAST(thing AS TEXT) FROM recently_deleted WHERE instr(thing, :prefix)
    UNION ALL SELECT CAST(changes AS TEXT) FROM last_adding WHERE instr(changes, :prefix)
"""


def add(db: sqlite3.Connection, jpeg: bytes) -> None:
    db.execute("INSERT OR IGNORE INTO own_pictures VALUES (?, ?)", (own.id_for(jpeg), jpeg))


def find(db: sqlite3.Connection, card_id: str) -> bytes | None:
    row = db.execute("SELECT jpeg FROM own_pictures WHERE id = ?", (card_id,)).fetchone()
    return row["jpeg"] if row else None


def has(db: sqlite3.Connection, card_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM own_pictures WHERE id = ?", (card_id,)).fetchone())


def count(db: sqlite3.Connection) -> int:
    """Deleting a deck makes room at once, though its pictures wait with it."""
    stored = _stored(db)
    if waiting := stored & _named_by(db, _WAITING):
        stored -= waiting - _named_by(db, _IN_USE)
    return len(stored)


def forget_unused(db: sqlite3.Connection) -> None:
    if stored := _stored(db):
        unused = stored - _named_by(db, _IN_USE) - _named_by(db, _WAITING)
        db.executemany("DELETE FROM own_pictures WHERE id = ?", zip(unused))


def _stored(db: sqlite3.Connection) -> set[str]:
    return {card_id for (card_id,) in db.execute("SELECT id FROM own_pictures")}


def _named_by(db: sqlite3.Connection, query: str) -> set[str]:
    texts = db.execute(query, {"prefix": own.PREFIX})
    return {card_id for (text,) in texts for card_id in re.findall(own.ID_PATTERN, text)}
