"""Photos and their cards, which wait in memory until the family keeps them.

Of all the pictures, only that of a family's own card is ever stored.
"""

import hashlib
import math
import secrets
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import msgspec
from cachetools import TTLCache

from companion.catalogue import OnProgress, own
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import BadPhoto, NoCatalogue
from companion.catalogue.printing import Printing
from companion.db import taps
from companion.db.database import Database
from companion.decks import editing as decks_editing
from companion.decks import pictures as deck_pictures
from companion.decks.contents import Contents
from companion.decks.decklist.results import DeckEntry, DeckList, SetAside, merged
from companion.decks.editing import DeckChanged
from companion.decks.store import NEW_NAME, UnknownDeck
from companion.photos import reader
from companion.photos.reader import NOT_INSTALLED, DetectedCard, Reading

new_key = partial(secrets.token_hex, 8)

MOST_PHOTOS = 20  # in one batch: a whole D20 deck, a card at a time
_MOST_BATCHES = 8
BATCH_SECONDS = 60 * 60
_TABLE_SECONDS = 10 * 60


@dataclass
class BatchItem:
    """One card of a batch: seen in a photo, or else searched for."""

    detected: DetectedCard | None = None
    crop: bytes = b""
    offers: tuple[Printing, ...] = ()  # the likeliest first
    chosen: Printing | None = None
    is_left_out: bool = False
    key: str = field(default_factory=new_key)

    @property
    def card(self) -> Printing | None:
        """What would be kept."""
        return None if self.is_left_out else self.chosen or next(iter(self.offers), None)

    @property
    def name(self) -> str:
        """Its name, even if it is set aside or left out."""
        named = self.chosen or self.detected
        return named.name if named else ""

    @property
    def is_own(self) -> bool:
        return bool(self.card and own.is_own(self.card.id))

    @property
    def is_set_aside(self) -> bool:
        is_other = self.detected is not None and self.detected.category != "Pokemon"
        return is_other and not (self.chosen or self.is_left_out)

    @property
    def was_doubtful(self) -> bool:
        seen = self.detected
        return seen is not None and seen.category == "Pokemon" and not (seen.sure and self.offers)

    @property
    def is_doubtful(self) -> bool:
        return self.was_doubtful and not (self.chosen or self.is_left_out)

    def choose(self, card: Printing) -> None:
        """Settle which card it is, and put it back if it was left out."""
        self.chosen, self.is_left_out = card, False


@dataclass
class Photo:
    """One photo, while it is being read and after."""

    digest: bytes
    progress: float = 0
    reading: Reading | None = None
    problem: str = ""
    items: list[BatchItem] = field(default_factory=list)
    # Stands for the whole photo where no card is seen in it, as a child's drawing may not be.
    unseen: BatchItem | None = None
    key: str = field(default_factory=new_key)

    @property
    def is_being_read(self) -> bool:
        return not (self.reading or self.problem)

    @property
    def is_fruitless(self) -> bool:
        return not (self.is_being_read or self.items or (self.unseen and self.unseen.card))

    @property
    def subject(self) -> BatchItem | None:
        """In a photo of one card, that card. Others may show at its edges."""
        return next(iter(self._pokemon), self.unseen)

    @property
    def offers(self) -> list[Printing]:
        """What its subject may be, and then the other Pokémon that it shows."""
        subject, *others = [each.offers for each in self._pokemon] or [()]
        return list(dict.fromkeys([*subject, *(card for each in others for card in each[:1])]))

    @property
    def is_sure(self) -> bool:
        """Whether it shows one Pokémon, beyond doubt."""
        return [each.was_doubtful for each in self._pokemon] == [False]

    @property
    def _pokemon(self) -> list[BatchItem]:
        pokemon = (each for each in self.items if not each.is_set_aside)
        return sorted(pokemon, key=_distance_from_the_middle)

    def take_in(self, reading: Reading, catalogue: Catalogue, instead_of: BatchItem | None) -> None:
        """Make an item of each detected card.

        A photo taken `instead_of` an item gives only its subject, and that item is left out.
        """
        self.items = [
            BatchItem(seen, crop, tuple(filter(None, map(catalogue.get, seen.candidates))))
            for seen, crop in zip(reading.detected_cards, reading.crops, strict=True)
        ]
        self.unseen = None if self.items else BatchItem(crop=reading.middle)
        if instead_of and (subject := self.subject) and subject.detected:
            self.items, instead_of.is_left_out = [subject], True
        self.reading = reading  # last, since pages wait for it


@dataclass
class PhotoBatch:
    """The photos and cards that one tap on "Keep them all" puts in a deck."""

    deck_id: int | None  # None until its cards have made a new deck
    photos: list[Photo] = field(default_factory=list)  # the newest first
    searched: list[BatchItem] = field(default_factory=list)

    @property
    def items(self) -> list[BatchItem]:
        """All its items, with one for each photo that showed no card and may still be one."""
        seen = (item for photo in self.photos for item in (*photo.items, photo.unseen) if item)
        return [*seen, *self.searched]

    @property
    def being_read(self) -> Photo | None:
        return next((each for each in self.photos if each.is_being_read), None)

    @property
    def size(self) -> int:
        return sum(1 for each in self.items if each.card)

    @property
    def has_cards(self) -> bool:
        return any(each.card or each.is_set_aside for each in self.items)

    @property
    def guessed(self) -> int:
        return sum(1 for each in self.items if each.is_doubtful and each.card)

    @property
    def unknown(self) -> int:
        return sum(1 for each in self.items if each.is_doubtful and not each.card)

    @property
    def fingerprint(self) -> str:
        """A digest by which a form says which cards it showed."""
        shown = [(each.key, each.card, each.is_left_out) for each in self.items]
        state = msgspec.json.encode([shown, bool(self.being_read)])
        return hashlib.blake2s(state, digest_size=16).hexdigest()

    def item(self, key: str) -> BatchItem | None:
        """Return the item with this key."""
        return next((each for each in self.items if each.key == key), None)

    def picture(self, key: str) -> bytes | None:
        """Return a photo's preview, or an item's crop."""
        previews = {each.key: each.reading.preview for each in self.photos if each.reading}
        return item.crop if (item := self.item(key)) else previews.get(key)

    def snapshot(self) -> "PhotoBatch":
        """Return a copy that later photos do not change."""
        return PhotoBatch(self.deck_id, list(self.photos), list(self.searched))

    def clear(self, kept: "PhotoBatch", deck_id: int) -> None:
        """Remove what was `kept` in a deck. The cards of any later photo will go there too."""
        self.deck_id = deck_id
        self.photos = [each for each in self.photos if each not in kept.photos]
        self.searched = [each for each in self.searched if each not in kept.searched]

    def as_list(self) -> DeckList:
        """Return its cards as a deck list."""
        from companion.decks.decklist.energy import basic_name  # its patterns would slow a start

        others = Counter(
            (each.detected.name, each.detected.category)
            for each in self.items
            if each.detected and each.is_set_aside
        )
        return DeckList(
            cards=merged(DeckEntry(each.card, 1) for each in self.items if each.card),
            set_aside=tuple(
                SetAside(f"{count} {name}", name, count, category, bool(basic_name(name)))
                for (name, category), count in others.items()
                if category != "Pokemon"
            ),
        )


class UnknownPhoto(Exception):
    """It has been discarded, or the server has started again."""


class Photos:
    """The batches, and the photos taken at tables, that are waiting now."""

    def __init__(
        self,
        catalogue: Catalogue,
        start_reading: Callable[[bytes, OnProgress], Future[Reading]],
        wake_reader: Callable[[], None],
    ) -> None:
        self._catalogue = catalogue
        self._start_reading, self._wake_reader = start_reading, wake_reader
        self._lock = threading.RLock()
        self._batches: TTLCache[str, PhotoBatch] = TTLCache(_MOST_BATCHES, BATCH_SECONDS)
        # Apart from the batches, so that a guest's photos never push out the family's.
        self._at_tables: TTLCache[tuple[str, str], Photo] = TTLCache(_MOST_BATCHES, _TABLE_SECONDS)

    @property
    def has_catalogue(self) -> bool:
        return self._catalogue.exists()

    @property
    def is_ready(self) -> bool:
        return reader.is_installed() and self.has_catalogue

    def expect_one(self) -> None:
        """Wake the reader, since a photo is being taken."""
        if self.is_ready:
            self._wake_reader()

    def forget_old(self) -> None:
        """Discard what has waited too long. A cache looks at its clock only when it is used."""
        with self._lock:
            self._batches.expire()
            self._at_tables.expire()

    def batch(self, key: str) -> PhotoBatch:
        """Return a batch, and keep it for longer. Raises UnknownPhoto."""
        with self._lock:
            if key not in self._batches:
                raise UnknownPhoto
            self._batches[key] = batch = self._batches[key]  # its time begins again
            return batch

    def add(self, key: str, deck_id: int | None, content: bytes, instead_of: str = "") -> bool:
        """Begin to read a photo into a batch, which may be new. False if it lies there already.

        `instead_of` is the key of an item that this photo shows alone. Raises CardError.
        """
        photo = Photo(hashlib.sha256(content).digest())
        with self._lock:
            batch = self._batches.get(key) or PhotoBatch(deck_id)
            earlier = [each for each in batch.photos if not each.is_fruitless]
            if any(each.digest == photo.digest for each in earlier):
                return False
            if len(earlier) >= MOST_PHOTOS:
                raise BadPhoto(f"That makes over {MOST_PHOTOS} photos. Keep these cards first.")
            self._read(photo, content, batch.item(instead_of))
            batch.photos, self._batches[key] = [photo, *earlier], batch
        return True

    def remove(self, batch: PhotoBatch, photo_key: str) -> None:
        """Discard a photo and its cards."""
        with self._lock:
            batch.photos = [each for each in batch.photos if each.key != photo_key]

    def add_at_table(self, game_id: str, content: bytes) -> Photo:
        """Begin to read a photo that was taken at a game's table. Raises CardError."""
        photo = Photo(b"")
        self._read(photo, content)
        with self._lock:
            self._at_tables[game_id, photo.key] = photo
        return photo

    def at_table(self, game_id: str, key: str) -> Photo | None:
        """Return a photo of that game's table, if it is still there."""
        with self._lock:
            return self._at_tables.get((game_id, key))

    def _read(self, photo: Photo, content: bytes, instead_of: BatchItem | None = None) -> None:
        if not reader.is_installed():
            raise BadPhoto(NOT_INSTALLED)
        if not self.has_catalogue:
            raise NoCatalogue
        reading = self._start_reading(content, partial(setattr, photo, "progress"))
        reading.add_done_callback(partial(self._finish, photo, instead_of))

    def _finish(self, photo: Photo, instead_of: BatchItem | None, reading: Future[Reading]) -> None:
        if error := reading.exception():
            photo.problem = str(error)
        else:
            photo.take_in(reading.result(), self._catalogue, instead_of)


def keep(database: Database, batch: PhotoBatch, seen: str) -> int:
    """Put a batch's cards in the deck that the photos were taken for, or else in a new one.

    Return the deck's id. Raises CardError, or DeckChanged unless `seen` is its fingerprint.
    """
    kept = batch.snapshot()
    with database.writing() as db:
        # The batch is cleared only after the commit, and a second phone may come in between.
        if seen != kept.fingerprint or taps.answer_to(db, seen) or not kept.has_cards:
            raise DeckChanged
        deck_pictures.keep_own(db, (each.crop for each in kept.items if each.is_own))
        deck_id = _add_to_a_deck(database, kept)
        taps.add(db, seen, taps.Answer())
    database.once_saved(partial(batch.clear, kept, deck_id))
    return deck_id


def _add_to_a_deck(database: Database, batch: PhotoBatch) -> int:
    with suppress(UnknownDeck):  # it was deleted meanwhile
        if batch.deck_id:
            with decks_editing.draft_of(database, batch.deck_id) as draft:
                draft.contents = draft.contents.adding_list(batch.as_list())
            return batch.deck_id
    return decks_editing.add(database, NEW_NAME, Contents().adding_list(batch.as_list())).id


def _distance_from_the_middle(item: BatchItem) -> float:
    return math.dist(item.detected.centre, (0.5, 0.5)) if item.detected else 0
