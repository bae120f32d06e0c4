"""A backup's pictures, as far as a deck or a game here names them."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from companion.cards import own, picture_cache
from companion.store import carried_pictures, decks, own_pictures


class AddedPictures(NamedTuple):
    new: int
    without_room: int


def add(
    db: sqlite3.Connection, backup: sqlite3.Connection, data_folder: Path, most_own: int
) -> AddedPictures:
    """Call this once the decks and games are in. The decks' own pictures get room first."""
    carried_pictures.forget_unused(db)
    own_pictures.forget_unused(db)
    new = without_room = 0
    in_decks = {entry.printing.id for deck in decks.every(db) for entry in deck.contents.cards}
    wanted = _wanted(db, backup, "own_pictures")
    room = most_own - own_pictures.count(db)
    for card_id in sorted(wanted, key=lambda each: each not in in_decks):
        jpeg = own_pictures.find(backup, card_id)
        if not (isinstance(jpeg, bytes) and own.id_for(jpeg) == card_id):
            continue
        if new < room:
            own_pictures.add(db, jpeg)
            new += 1
        else:
            without_room += 1
    for card_id in _wanted(db, backup, "carried_pictures"):
        content = carried_pictures.find(backup, card_id) or b""
        is_here = own.is_own(card_id) or picture_cache.small_picture(data_folder, card_id)
        if picture_cache.suffix_of(content) and not is_here:
            carried_pictures.add(db, card_id, content)
            new += 1
    return AddedPictures(new, without_room)


def _wanted(db: sqlite3.Connection, backup: sqlite3.Connection, table: str) -> list[str]:
    query = f"SELECT id FROM {table} WHERE typeof(id) = 'text'"
    theirs, ours = ({card_id for (card_id,) in each.execute(query)} for each in (backup, db))
    return sorted(theirs - ours - carried_pictures.unnamed(db, theirs - ours))
