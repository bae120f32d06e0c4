"""Pictures in a backup: packing the decks' pictures in, and adding those that came in one."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from companion import limits
from companion.catalogue import own, picture_cache
from companion.db import files
from companion.decks import pictures
from companion.decks import store as decks_store


class AddedPictures(NamedTuple):
    new: int
    without_room: int


def pack(backup: Path, data_folder: Path) -> None:
    """Nothing is downloaded."""
    with closing(files.connect(backup)) as db, db:
        db.execute("BEGIN")
        pictures.forget_unused_carried(db)
        room = limits.PACKED_PICTURE_BYTES
        for card_id in _cards_in_decks(db):
            content = picture_cache.small_picture(data_folder, card_id)
            if content and len(content) <= room:
                pictures.add_carried(db, card_id, content)
                room -= len(content)


def add_from(
    db: sqlite3.Connection, backup: sqlite3.Connection, data_folder: Path, most_own: int
) -> AddedPictures:
    """Call this once the decks and games are in. The decks' own pictures get room first."""
    pictures.forget_unused_carried(db)
    pictures.forget_unused_own(db)
    new = without_room = 0
    in_decks = {
        entry.printing.id for deck in decks_store.every(db) for entry in deck.contents.cards
    }
    wanted = _wanted(db, backup, "own_pictures")
    room = most_own - pictures.count_own(db)
    for card_id in sorted(wanted, key=lambda each: each not in in_decks):
        jpeg = pictures.find_own(backup, card_id)
        if not (isinstance(jpeg, bytes) and own.id_for(jpeg) == card_id):
            continue
        if new < room:
            pictures.add_own(db, jpeg)
            new += 1
        else:
            without_room += 1
    for card_id in _wanted(db, backup, "carried_pictures"):
        content = pictures.find_carried(backup, card_id) or b""
        is_here = own.is_own(card_id) or picture_cache.small_picture(data_folder, card_id)
        if picture_cache.suffix_of(content) and not is_here:
            pictures.add_carried(db, card_id, content)
            new += 1
    return AddedPictures(new, without_room)


def _cards_in_decks(db: sqlite3.Connection) -> list[str]:
    entries = (entry for deck in decks_store.every(db) for entry in deck.contents.cards)
    return list(dict.fromkeys(entry.printing.id for entry in entries if entry.printing.id))


def _wanted(db: sqlite3.Connection, backup: sqlite3.Connection, table: str) -> list[str]:
    query = f"SELECT id FROM {table} WHERE typeof(id) = 'text'"
    theirs, ours = ({card_id for (card_id,) in each.execute(query)} for each in (backup, db))
    return sorted(theirs - ours - pictures.unnamed(db, theirs - ours))
