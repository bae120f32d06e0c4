"""The pictures of the family's cards.

The database holds those that need no catalogue: photos of the family's own cards, and pictures
that were carried in by a backup. Each stays while a deck or a game names it, or can be put back.
All others are fetched by the host.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from flask import current_app

from companion.catalogue import own, picture_cache
from companion.catalogue.errors import BadPhoto
from companion.db.database import Database
from companion.decks.contents import Contents
from companion.rules.text import as_json

_IN_USE = """
    SELECT cards FROM decks WHERE instr(cards, :prefix)
    UNION ALL SELECT settings FROM games WHERE instr(settings, :prefix)
    UNION ALL SELECT move FROM moves WHERE instr(move, :prefix)
"""
_WAITING = """
    SELECT CAST(thing AS TEXT) FROM recently_deleted WHERE instr(thing, :prefix)
    UNION ALL SELECT CAST(changes AS TEXT) FROM last_adding WHERE instr(changes, :prefix)
"""

_CARD_ID = re.compile(r'"id":("(?:[^"\\]|\\.)*")')
_MENTIONS = r"""
    SELECT CAST(cards AS TEXT) FROM decks WHERE instr(cards, :field)
    UNION ALL SELECT CAST(settings AS TEXT) FROM games WHERE instr(settings, :field)
    UNION ALL SELECT CAST(move AS TEXT) FROM moves WHERE instr(move, :field)
    UNION ALL SELECT replace(thing, '\"', '"') FROM recently_deleted
    UNION ALL SELECT replace(changes, '\"', '"') FROM last_adding
"""

MOST_OWN = 500  # about 12 MB, so that a backup can still be restored from a phone
_TOO_MANY = f"At most {MOST_OWN} cards can have their own photo. Type this one by hand."


class Picture(NamedTuple):
    """A picture, as it is sent to a browser."""

    content: bytes
    media_type: str


FetchPicture = Callable[[str], Future[Path | None]]  # takes a card's id, and returns at once


def fetcher() -> FetchPicture | None:
    """Return the host's way to get a catalogue card's picture, if it has one."""
    return cast(FetchPicture | None, current_app.extensions["fetch_picture"])


def fetch_once_saved(database: Database, contents: Contents) -> None:
    """Begin to get a deck's pictures, for play offline."""
    fetch = fetcher()
    for entry in contents.cards:
        if fetch and entry.printing.id:
            database.once_saved(partial(fetch, entry.printing.id))


def has(db: sqlite3.Connection, card_id: str) -> bool:
    """Say whether the database holds a card's picture."""
    table = "own_pictures" if own.is_own(card_id) else "carried_pictures"
    return bool(db.execute(f"SELECT 1 FROM {table} WHERE id = ?", (card_id,)).fetchone())


def find(db: sqlite3.Connection, card_id: str) -> Picture | None:
    """Return a card's picture, if the database holds it."""
    if own.is_own(card_id):
        jpeg = find_own(db, card_id)
        return Picture(jpeg, "image/jpeg") if jpeg else None
    content = find_carried(db, card_id) or b""
    suffix = picture_cache.suffix_of(content)
    return Picture(content, picture_cache.MEDIA_TYPES[suffix]) if suffix else None


def keep_own(db: sqlite3.Connection, jpegs: Iterable[bytes]) -> None:
    """Store photos, in the transaction of the deck or move that names them. Raises BadPhoto."""
    for jpeg in jpegs:
        add_own(db, jpeg)
    if count_own(db) > MOST_OWN:
        raise BadPhoto(_TOO_MANY)


def add_own(db: sqlite3.Connection, jpeg: bytes) -> None:
    """Store a photo of a family's own card, however many there are."""
    db.execute("INSERT OR IGNORE INTO own_pictures VALUES (?, ?)", (own.id_for(jpeg), jpeg))


def find_own(db: sqlite3.Connection, card_id: str) -> bytes | None:
    """Return the photo of a family's own card, if it is stored."""
    row = db.execute("SELECT jpeg FROM own_pictures WHERE id = ?", (card_id,)).fetchone()
    return row["jpeg"] if row else None


def count_own(db: sqlite3.Connection) -> int:
    """Count the photos in use. Deleting a deck makes room at once, though its photos wait."""
    stored = _stored(db)
    if waiting := stored & _named_by(db, _WAITING):
        stored -= waiting - _named_by(db, _IN_USE)
    return len(stored)


def forget_unused_own(db: sqlite3.Connection) -> None:
    """Delete the photos that nothing names, not even what can be put back."""
    if stored := _stored(db):
        unused = stored - _named_by(db, _IN_USE) - _named_by(db, _WAITING)
        db.executemany("DELETE FROM own_pictures WHERE id = ?", zip(unused))


def add_carried(db: sqlite3.Connection, card_id: str, content: bytes) -> None:
    """Store a catalogue card's picture that came in a backup."""
    db.execute("INSERT OR IGNORE INTO carried_pictures VALUES (?, ?)", (card_id, content))


def find_carried(db: sqlite3.Connection, card_id: str) -> bytes | None:
    """Return a picture that came in a backup, if it is stored."""
    query = "SELECT CAST(content AS BLOB) FROM carried_pictures WHERE id = ?"
    row = db.execute(query, (card_id,)).fetchone()
    return row[0] if row else None


def _carried_ids(db: sqlite3.Connection) -> set[str]:
    query = "SELECT id FROM carried_pictures WHERE typeof(id) = 'text'"
    return {card_id for (card_id,) in db.execute(query)}


def unnamed(db: sqlite3.Connection, card_ids: Iterable[str]) -> set[str]:
    """Return the ids that no deck or game names.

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


def forget_unused_carried(db: sqlite3.Connection) -> None:
    """Delete the pictures from backups that nothing names any more."""
    for card_id in unnamed(db, _carried_ids(db)):
        db.execute("DELETE FROM carried_pictures WHERE id = ?", (card_id,))


def _stored(db: sqlite3.Connection) -> set[str]:
    return {card_id for (card_id,) in db.execute("SELECT id FROM own_pictures")}


def _named_by(db: sqlite3.Connection, query: str) -> set[str]:
    texts = db.execute(query, {"prefix": own.PREFIX})
    return {card_id for (text,) in texts for card_id in re.findall(own.ID_PATTERN, text)}
