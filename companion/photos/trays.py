"""Photos on their way to a deck or a table. Only an own card's picture is ever stored."""

import hashlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Protocol

from cachetools import TTLCache

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import BadPhoto, NoCatalogue
from companion.db import taps
from companion.db.database import Database
from companion.decks import editing as decks_editing
from companion.decks import pictures as deck_pictures
from companion.decks.contents import Contents
from companion.decks.editing import DeckChanged
from companion.decks.store import NEW_NAME, UnknownDeck
from companion.photos.reader import NOT_INSTALLED
from companion.photos.reader.results import Reading
from companion.photos.tray import Find, Photo, Tray

MOST_PHOTOS = 20  # on one tray: a whole D20 deck, a card at a time
_MOST_TRAYS = 8
TRAY_SECONDS = 60 * 60
_TABLE_SECONDS = 10 * 60


class ReadsPhotos(Protocol):
    def is_installed(self) -> bool: ...
    def wake(self) -> None: ...
    def read(self, content: bytes, on_progress: Callable[[float], None]) -> Future[Reading]: ...


class UnknownPhoto(Exception):
    """It has been discarded, or the server has started again."""


class Photos:
    def __init__(self, reader: ReadsPhotos, catalogue: Catalogue) -> None:
        self._reader, self._catalogue = reader, catalogue
        self._lock = threading.RLock()
        self._trays: TTLCache[str, Tray] = TTLCache(_MOST_TRAYS, TRAY_SECONDS)
        # Apart from the trays, so that a guest's photos never push out the family's.
        self._at_tables: TTLCache[tuple[str, str], Photo] = TTLCache(_MOST_TRAYS, _TABLE_SECONDS)

    @property
    def is_installed(self) -> bool:
        return self._reader.is_installed()

    @property
    def has_catalogue(self) -> bool:
        return self._catalogue.exists()

    @property
    def is_ready(self) -> bool:
        return self.is_installed and self.has_catalogue

    def expect_one(self) -> None:
        if self.is_ready:
            self._reader.wake()

    def forget_old(self) -> None:
        """A cache looks at its clock only when it is used."""
        with self._lock:
            self._trays.expire()
            self._at_tables.expire()

    def tray(self, key: str) -> Tray:
        with self._lock:
            if key not in self._trays:
                raise UnknownPhoto
            self._trays[key] = tray = self._trays[key]  # its time begins again
            return tray

    def add(self, key: str, deck_id: int | None, content: bytes, instead_of: str = "") -> bool:
        """Begin to read a photo onto a tray, which may be new. False if it lies there already.

        `instead_of` is the key of a find that this photo shows alone. Raises CardError.
        """
        photo = Photo(hashlib.sha256(content).digest())
        with self._lock:
            tray = self._trays.get(key) or Tray(deck_id)
            earlier = [each for each in tray.photos if not each.is_fruitless]
            if any(each.digest == photo.digest for each in earlier):
                return False
            if len(earlier) >= MOST_PHOTOS:
                raise BadPhoto(f"That makes over {MOST_PHOTOS} photos. Keep these cards first.")
            self._read(photo, content, tray.find(instead_of))
            tray.photos, self._trays[key] = [photo, *earlier], tray
        return True

    def remove(self, tray: Tray, photo_key: str) -> None:
        with self._lock:
            tray.photos = [each for each in tray.photos if each.key != photo_key]

    def add_at_table(self, game_id: str, content: bytes) -> Photo:
        """Raises CardError."""
        self._read(photo := Photo(b""), content)
        with self._lock:
            self._at_tables[game_id, photo.key] = photo
        return photo

    def at_table(self, game_id: str, key: str) -> Photo | None:
        with self._lock:
            return self._at_tables.get((game_id, key))

    def _read(self, photo: Photo, content: bytes, instead_of: Find | None = None) -> None:
        if not self.is_installed:
            raise BadPhoto(NOT_INSTALLED)
        if not self.has_catalogue:
            raise NoCatalogue
        reading = self._reader.read(content, partial(setattr, photo, "progress"))
        reading.add_done_callback(partial(self._finish, photo, instead_of))

    def _finish(self, photo: Photo, instead_of: Find | None, reading: Future[Reading]) -> None:
        if error := reading.exception():
            photo.problem = str(error)
        else:
            photo.take_in(reading.result(), self._catalogue, instead_of)


def keep(database: Database, tray: Tray, stamp: str) -> int:
    """Put a tray's cards in the deck that the photos were taken for, or else in a new one.

    Return the deck's id. Raises CardError, or DeckChanged unless `stamp` is the tray's.
    """
    kept = tray.snapshot()
    with database.writing() as db:
        # The tray is cleared only after the commit, and a second phone may come in between.
        if stamp != kept.stamp or taps.answer_to(db, stamp) or not kept.has_cards:
            raise DeckChanged
        deck_pictures.keep_own(db, (each.cutting for each in kept.finds if each.is_own))
        deck_id = _add_to_a_deck(database, kept)
        taps.add(db, stamp, taps.Answer())
    database.once_saved(partial(tray.clear, kept, deck_id))
    return deck_id


def _add_to_a_deck(database: Database, tray: Tray) -> int:
    with suppress(UnknownDeck):  # it was deleted meanwhile
        if tray.deck_id:
            with decks_editing.draft_of(database, tray.deck_id) as draft:
                draft.contents = draft.contents.adding_list(tray.as_list())
            return tray.deck_id
    return decks_editing.add(database, NEW_NAME, Contents().adding_list(tray.as_list())).id
