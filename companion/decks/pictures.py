"""The pictures of the family's cards.

The database holds those that need no catalogue: the crop of each card that was photographed, and
pictures that were carried in by a backup. All others are fetched by the host.
"""

import sqlite3
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from flask import current_app

from companion.catalogue import picture_cache
from companion.catalogue.errors import BadPhoto
from companion.db.database import Database
from companion.decks import picture_store
from companion.decks.contents import Contents
from companion.decks.picture_store import StoredPicture
from companion.language import grouped, phrase

MOST_PHOTOS = 10_000  # about 120 MB, which a phone must hold in its memory
_TOO_MANY = phrase("At most {most} cards can have their own photo. Nothing was changed.")
_LATEST = 2**53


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
    stored = picture_store.find(db, card_id)
    suffix = stored and picture_cache.suffix_of(stored.content)
    return Picture(stored.content, picture_cache.MEDIA_TYPES[suffix]) if stored and suffix else None


def keep_photos(db: sqlite3.Connection, crops: Mapping[str, tuple[bytes, bytes]]) -> None:
    """Make each JPEG, which comes with its look, the picture of the card with that id.

    Call this in the transaction of the change that names them. Raises BadPhoto.
    """
    now = round(time.time() * 1000)
    if picture_store.count_photos(db) + len(crops) > MOST_PHOTOS:
        picture_store.forget_unused(db)
    for card_id, (jpeg, look) in crops.items():
        # It must count as the later one, even if a clock was wrong.
        taken = max(now, min(picture_store.taken(db, card_id) or 0, _LATEST) + 1)
        picture_store.put(db, card_id, StoredPicture(taken, look, jpeg))
    if picture_store.count_photos(db) > MOST_PHOTOS:
        raise BadPhoto(_TOO_MANY.format(most=grouped(MOST_PHOTOS)))
