"""The pictures of the family's cards.

The database holds those that need no catalogue: photos of the family's own cards, and pictures
that were carried in by a backup. Each stays while a deck or a game names it, or can be put back.
All others are fetched by the host.
"""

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
from companion.decks import store
from companion.decks.contents import Contents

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


def find(db: sqlite3.Connection, card_id: str) -> Picture | None:
    """Return a card's picture, if the database holds it."""
    if own.is_own(card_id):
        jpeg = store.find_own_picture(db, card_id)
        return Picture(jpeg, "image/jpeg") if jpeg else None
    content = store.find_carried_picture(db, card_id) or b""
    suffix = picture_cache.suffix_of(content)
    return Picture(content, picture_cache.MEDIA_TYPES[suffix]) if suffix else None


def keep_own(db: sqlite3.Connection, jpegs: Iterable[bytes]) -> None:
    """Store photos, in the transaction of the deck or move that names them. Raises BadPhoto."""
    for jpeg in jpegs:
        store.add_own_picture(db, jpeg)
    if store.count_own_pictures(db) > MOST_OWN:
        raise BadPhoto(_TOO_MANY)
