"""Getting a photo into a draft: storing it, having the host read it, and taking in its cards."""

import hashlib
from abc import ABC, abstractmethod
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from companion.catalogue.errors import BadPhoto
from companion.db.database import Database
from companion.decks import picture_store
from companion.language import Words, phrase
from companion.photos import looks, overlap, store
from companion.photos.drafts import Draft, Item, Photo, Place
from companion.photos.reader import Progress, Reading

MOST_PHOTOS = 40  # in one draft
MOST_DRAFTS = 20
_TOO_MANY_PHOTOS = phrase(
    "That makes over {most} photos. Keep these cards first.", most=MOST_PHOTOS
)
_WAS_OFF = phrase("Reading photos was off when this one was taken.")
_TOO_MANY_DRAFTS = phrase(
    "Too many photos are waiting under Our cards. Keep or discard their cards first."
)

News = Progress | Reading | Words  # the last says why it failed


class Job(NamedTuple):
    """The keys of a photo that is to be read."""

    draft: str
    photo: str


class Upload(NamedTuple):
    """A photo, as a page sends it."""

    content: bytes
    middle: bytes | None = None  # for a card's picture where the photo cannot be read
    instead_of: str = ""  # the key of an item that it shows alone


class Reader(ABC):
    """A host's photo reader. The host passes what it finds to `hear`."""

    def __init__(self) -> None:
        self.under_way: dict[str, Progress] = {}  # by each photo's key

    @abstractmethod
    def why_off(self) -> str:
        """Return why no photo can be read here, or nothing if one can."""

    @abstractmethod
    def wake(self) -> None:
        """Get ready, since a photo is being taken."""

    @abstractmethod
    def check(self, content: bytes) -> None:
        """Raise BadPhoto if it is clear at once that this photo will not be read."""

    @abstractmethod
    def start(self, job: Job, content: bytes) -> None:
        """Begin to read a photo, and return at once."""

    def hear(self, database: Database, job: Job, news: News) -> None:
        """Note how far a photo has been read, or put the outcome in its draft."""
        if isinstance(news, Progress):
            earlier = self.under_way.get(job.photo, Progress())
            has_crops = news.crops is not None
            self.under_way[job.photo] = news if has_crops else replace(earlier, share=news.share)
            return
        try:
            _finish(database, job, news)
        finally:
            self.under_way.pop(job.photo, None)  # last, since pages wait for it


def add(database: Database, reader: Reader, key: str, place: Place, upload: Upload) -> bool:
    """Begin to read a photo into a draft, which may be new. False if it lies there already.

    A host that cannot read still takes one that came with its middle. Raises BadPhoto.
    """
    why_off = reader.why_off()
    if not why_off:
        reader.check(upload.content)
    elif not upload.middle:
        raise BadPhoto(why_off)
    digest = hashlib.sha256(upload.content).digest()
    photo = Photo(digest=digest, instead_of=upload.instead_of, problem=_WAS_OFF if why_off else "")
    pictures = {} if place.game_id else {photo.file_name: upload.content}
    if upload.middle:
        photo.unseen = Item(has_crop=True)
        pictures[photo.unseen.key] = upload.middle
    store.forget_spent(database)
    with database.writing() as db:
        draft = store.find(db, key) or _new_draft(db, key, place)
        earlier = [each for each in draft.photos if _stays(each, photo, draft, reader)]
        if any(each.digest == digest for each in earlier):
            return False
        if len(earlier) >= MOST_PHOTOS:
            raise BadPhoto(_TOO_MANY_PHOTOS)
        draft.photos = [photo, *earlier]
        if why_off:
            draft.retake(photo)
        store.save(db, draft, pictures)
    if not why_off:
        database.once_saved(partial(_start, reader, Job(key, photo.key), upload.content))
    return True


def try_again(database: Database, reader: Reader, job: Job) -> None:
    """Read a photo whose reading failed or was cut short. Raises BadPhoto or UnknownDraft."""
    with store.changing(database, job.draft) as draft, database.reading() as db:
        photo = draft.photo(job.photo)
        content = photo and store.picture(db, job.draft, photo.file_name)
        if not (photo and content) or photo.key in reader.under_way:
            return
        if why_off := reader.why_off():
            raise BadPhoto(why_off)
        reader.check(content)
        photo.problem = ""
    database.once_saved(partial(_start, reader, job, content))


def _new_draft(db: Connection, key: str, place: Place) -> Draft:
    if not place.game_id and len(store.waiting(db)) >= MOST_DRAFTS:
        raise BadPhoto(_TOO_MANY_DRAFTS)
    return Draft(key, place)


def _stays(earlier: Photo, new: Photo, draft: Draft, reader: Reader) -> bool:
    """A new photo takes the place of any that came to nothing, and of a card's earlier picture."""
    if draft.place.card_key:
        return False
    # One with a middle is a picture, so it may yet be read.
    may_be_tried_again = earlier.is_unread and earlier.unseen and earlier.digest != new.digest
    return bool(may_be_tried_again or not earlier.is_fruitless or earlier.key in reader.under_way)


def _start(reader: Reader, job: Job, content: bytes) -> None:
    reader.under_way[job.photo] = Progress()
    reader.start(job, content)


def _finish(database: Database, job: Job, outcome: Reading | Words) -> None:
    with database.writing() as db:
        draft = store.find(db, job.draft)
        photo = draft and draft.photo(job.photo)
        if not (draft and photo and photo.is_unread and photo.is_fruitless):
            return  # it has been discarded meanwhile, or its numbers have been tapped
        if not isinstance(outcome, Reading):
            photo.problem = outcome
            draft.retake(photo)
            store.save(db, draft)
            return
        found = _items_in(outcome)
        pictures = {item.key: crop.jpeg for item, crop in zip(found, outcome.crops, strict=True)}
        photo.size, photo.problem, photo.unseen = outcome.size, "", None
        for item in found:
            _tell_reprints_apart(db, outcome, draft, item)
            photo.items.append(item)
        if not found:
            photo.unseen = Item(has_crop=True)
            pictures[photo.unseen.key] = outcome.middle
        draft.retake(photo)
        for earlier in draft.photos[draft.photos.index(photo) + 1 :]:
            overlap.compare(photo, earlier)
        store.save(db, draft, pictures | {photo.key: outcome.preview})


def _items_in(reading: Reading) -> list[Item]:
    return [
        Item(
            detected=seen,
            has_crop=True,
            look=b"" if seen.is_cut_off else crop.look,
            offers=tuple(filter(None, map(reading.printings.get, seen.candidates))),
        )
        for seen, crop in zip(reading.detected_cards, reading.crops, strict=True)
    ]


def _tell_reprints_apart(db: Connection, reading: Reading, draft: Draft, item: Item) -> None:
    """Take an item for a reprint, if the family's picture of its card shows other artwork.

    A card has one picture, and this keeps one child's card from getting that of another's.
    """

    def is_free(card_id: str) -> bool:
        known = [each.look for each in draft.items if each.card and each.card.id == card_id]
        if stored := picture_store.find(db, card_id):
            known.append(stored.look)
        return not any(looks.differ(item.look, look) for look in known)

    if item.detected and item.offers and item.detected.reprints:
        ids = item.offers[0].id or "", *item.detected.reprints
        reprint = reading.printings.get(next(filter(is_free, ids), ids[0]))
        item.offers = (reprint or item.offers[0], *item.offers[1:])
