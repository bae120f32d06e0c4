"""The SQL of the cards' pictures. Each stays while anything names its card, or can be put back."""

import re
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from companion.decks import box_store
from companion.rules.text import as_json

_CARD_ID = re.compile(r'"id":("(?:[^"\\]|\\.)*")')
_MENTIONS = rf"""
    SELECT CAST(cards AS TEXT) FROM decks WHERE instr(cards, :field)
    UNION ALL SELECT CAST(card AS TEXT) {box_store.NAMED}
    UNION ALL SELECT CAST(settings AS TEXT) FROM games WHERE instr(settings, :field)
    UNION ALL SELECT CAST(move AS TEXT) FROM moves WHERE instr(move, :field)
    UNION ALL SELECT replace(thing, '\"', '"') FROM recently_deleted
    UNION ALL SELECT replace(changes, '\"', '"') FROM last_adding
"""


class StoredPicture(NamedTuple):
    """The picture of one card."""

    taken: int  # in milliseconds; 0 for the catalogue's, which gives way to any photo
    look: bytes  # as the reader's `Crop` has it, if it is known
    content: bytes


def put(db: Connection, card_id: str, picture: StoredPicture) -> None:
    """Store a card's picture, in place of any other."""
    db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?)", (card_id, *picture))


def find(db: Connection, card_id: str) -> StoredPicture | None:
    """Return a card's picture, if it is stored."""
    query = """
        SELECT CAST(taken AS INTEGER), CAST(look AS BLOB), CAST(content AS BLOB)
        FROM pictures WHERE id = ?
    """
    row = db.execute(query, (card_id,)).fetchone()
    return StoredPicture(*row) if row else None


def taken(db: Connection, card_id: str) -> int | None:
    """Return when a card's picture was taken, if it is stored, without reading the picture."""
    query = "SELECT CAST(taken AS INTEGER) FROM pictures WHERE id = ?"
    row = db.execute(query, (card_id,)).fetchone()
    return row[0] if row else None


def all_taken(db: Connection) -> dict[str, int]:
    """Return when each picture was taken, by its card's id."""
    query = "SELECT id, CAST(taken AS INTEGER) FROM pictures WHERE typeof(id) = 'text'"
    return dict(db.execute(query))


def count_photos(db: Connection) -> int:
    """Count the pictures that the family took."""
    return int(db.execute("SELECT count(*) FROM pictures WHERE taken").fetchone()[0])


def unnamed_cards(db: Connection, card_ids: Iterable[str]) -> set[str]:
    """Return the ids that nothing names.

    Decks are read first, which mostly spares reading the games.
    """
    left = {as_json(card_id): card_id for card_id in card_ids}
    if left:
        mentions = db.execute(_MENTIONS, {"field": '"id":"'})
        while left and (row := mentions.fetchone()):
            for written in _CARD_ID.findall(row[0]):
                left.pop(written, None)
        mentions.close()
    return set(left.values())


def forget_unused(db: Connection) -> None:
    """Delete the pictures that nothing names any more."""
    db.executemany("DELETE FROM pictures WHERE id = ?", zip(unnamed_cards(db, all_taken(db))))
