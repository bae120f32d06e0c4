"""The pictures of a family's own cards. Each stays for as long as a deck or a game names it."""

import re
import sqlite3

from companion.cards import own

_MENTIONS = """
    SELECT cards FROM decks WHERE instr(cards, :prefix)
    UNION ALL SELECT settings FROM games WHERE instr(settings, :prefix)
    UNION ALL SELECT move FROM moves WHERE instr(move, :prefix)
"""


def add(db: sqlite3.Connection, jpeg: bytes) -> None:
    db.execute("INSERT OR IGNORE INTO own_pictures VALUES (?, ?)", (own.id_for(jpeg), jpeg))


def find(db: sqlite3.Connection, card_id: str) -> bytes | None:
    row = db.execute("SELECT jpeg FROM own_pictures WHERE id = ?", (card_id,)).fetchone()
    return row["jpeg"] if row else None


def has(db: sqlite3.Connection, card_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM own_pictures WHERE id = ?", (card_id,)).fetchone())


def count(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM own_pictures").fetchone()[0])


def forget_unused(db: sqlite3.Connection) -> None:
    if unused := {card_id for (card_id,) in db.execute("SELECT id FROM own_pictures")}:
        for (text,) in db.execute(_MENTIONS, {"prefix": own.PREFIX}):
            unused.difference_update(re.findall(own.ID_PATTERN, text))
        db.executemany("DELETE FROM own_pictures WHERE id = ?", zip(unused))
