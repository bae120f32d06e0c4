"""Catalogue cards' pictures that came in a backup. Each stays while a deck or a game names it."""

import re
import sqlite3
from collections.abc import Iterable

from companion.rules.text import as_json

_CARD_ID = re.compile(r'"id":("(?:[^"\\]|\\.)*")')
_MENTIONS = r"""
    SELECT CAST(cards AS TEXT) FROM decks WHERE instr(cards, :field)
    UNION ALL SELECT CAST(settings AS TEXT) FROM games WHERE instr(settings, :field)
    UNION ALL SELECT CAST(move AS TEXT) FROM moves WHERE instr(move, :field)
    UNION ALL SELECT replace(thing, '\"', '"') FROM recently_deleted
    UNION ALL SELECT replace(changes, '\"', '"') FROM last_adding
"""


def add(db: sqlite3.Connection, card_id: str, content: bytes) -> None:
    db.execute("INSERT OR IGNORE INTO carried_pictures VALUES (?, ?)", (card_id, content))


def find(db: sqlite3.Connection, card_id: str) -> bytes | None:
    query = "SELECT CAST(content AS BLOB) FROM carried_pictures WHERE id = ?"
    row = db.execute(query, (card_id,)).fetchone()
    return row[0] if row else None


def has(db: sqlite3.Connection, card_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM carried_pictures WHERE id = ?", (card_id,)).fetchone())


def ids(db: sqlite3.Connection) -> set[str]:
    query = "SELECT id FROM carried_pictures WHERE typeof(id) = 'text'"
    return {card_id for (card_id,) in db.execute(query)}


def unnamed(db: sqlite3.Connection, card_ids: Iterable[str]) -> set[str]:
    """Those that no deck or game names. Decks are read first, which mostly spares the games."""
    left = {as_json(card_id): card_id for card_id in card_ids}
    if left:
        mentions = db.execute(_MENTIONS, {"field": '"id":"'})
        while left and (row := mentions.fetchone()):
            for written in _CARD_ID.findall(row[0]):
                left.pop(written, None)
        mentions.close()
    return set(left.values())


def forget_unused(db: sqlite3.Connection) -> None:
    for card_id in unnamed(db, ids(db)):
        db.execute("DELETE FROM carried_pictures WHERE id = ?", (card_id,))
