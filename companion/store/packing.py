"""Putting the decks' pictures into a backup, so that they show where there is no catalogue."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion import limits
from companion.cards import picture_cache
from companion.store import carried_pictures, decks, files


def pack_pictures(backup: Path, data_folder: Path) -> None:
    """As many as leave the backup small enough to be uploaded. Nothing is downloaded."""
    with closing(files.connect(backup)) as db:
        with db:
            db.execute("BEGIN")
            carried_pictures.forget_unused(db)
            in_decks = _cards_in_decks(db)
            for card_id in in_decks:
                if _is_too_large(db):
                    break
                if content := picture_cache.small_picture(data_folder, card_id):
                    carried_pictures.add(db, card_id, content)
            _make_it_fit(db, in_decks)
        if backup.stat().st_size > limits.BACKUP_BYTES:
            db.execute("VACUUM")


def _cards_in_decks(db: sqlite3.Connection) -> list[str]:
    entries = (entry for deck in decks.every(db) for entry in deck.contents.cards)
    return list(dict.fromkeys(entry.printing.id for entry in entries if entry.printing.id))


def _make_it_fit(db: sqlite3.Connection, in_decks: list[str]) -> None:
    """The pictures that only old games show go first."""
    for card_id in (*sorted(carried_pictures.ids(db).difference(in_decks)), *reversed(in_decks)):
        if not _is_too_large(db):
            return
        carried_pictures.delete(db, card_id)


def _is_too_large(db: sqlite3.Connection) -> bool:
    pages = files.pragma(db, "page_count") - files.pragma(db, "freelist_count")
    return pages * files.pragma(db, "page_size") > limits.BACKUP_BYTES
