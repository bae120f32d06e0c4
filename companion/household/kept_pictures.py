"""The pictures that lie in the database, and so need no catalogue: own ones and carried ones."""

from typing import NamedTuple

from companion.cards import own, picture_cache
from companion.store import carried_pictures, own_pictures
from companion.store.database import Database


class Picture(NamedTuple):
    content: bytes
    media_type: str


class KeptPictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def has(self, card_id: str) -> bool:
        with self._database.reading() as db:
            return (own_pictures.has if own.is_own(card_id) else carried_pictures.has)(db, card_id)

    def get(self, card_id: str) -> Picture | None:
        with self._database.reading() as db:
            if own.is_own(card_id):
                jpeg = own_pictures.find(db, card_id)
                return Picture(jpeg, "image/jpeg") if jpeg else None
            content = carried_pictures.find(db, card_id) or b""
        suffix = picture_cache.suffix_of(content)
        return Picture(content, picture_cache.MEDIA_TYPES[suffix]) if suffix else None
