"""Putting the decks' pictures into a backup, so that they show where there is no catalogue."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion import limits
from companion.cards import picture_cache
from companion.store import carried_pictures, decks, files


def pack_pictures(backup: Path, data_folder: Path) -> None:
    """Nothing is downloaded."""
    with closing(files.connect(backup)) as db, db:
        db.execute("BEGIN")
        carried_pictures.forget_unused(db)
        room = limits.PACKED_PICTURE_BYTES
        for card_id in _cards_in_decks(db):
            content = picture_cache.small_picture(data_folder, card_id)
            if content and len(content) <= room:
                carried_pictures.add(db, card_id, content)
                room -= len(content)


def _cards_in_decks(db: sqlite3.Connection) -> list[str]:
    entries = (entry for deck in decks.every(db) for entry in deck.contents.cards)
    return list(dict.fromkeys(entry.printing.id for entry in entries if entry.printing.id))
