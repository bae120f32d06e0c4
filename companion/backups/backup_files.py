"""Backup files: making one, checking one, holding it until it is confirmed, and restoring it."""

import hashlib
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from companion import limits
from companion.backups import store
from companion.catalogue import picture_cache
from companion.db import deleted, files, mending
from companion.db.database import Database
from companion.db.errors import DamagedDatabase, StorageError, explained
from companion.decks import box_store, picture_store, pictures
from companion.decks import store as decks_store
from companion.decks.picture_store import StoredPicture
from companion.language import phrase
from companion.photos import store as drafts_store

BEFORE_RESTORE = "before-restore"
_UPLOADED = "uploaded"
_SIGNATURE = b"SQLite format 3\0"
_UPLOAD_SECONDS = 60 * 60  # one that has waited longer was declined
_ALWAYS_KEPT = 3


class BadBackup(StorageError):
    """The file is damaged, or is not one that this version can open."""


class UnknownBackup(Exception):
    """No file of that name is being held."""


class TooLarge(Exception):
    """The backup would be too large to upload again."""


class Replaced(NamedTuple):
    """A copy of what a restore took away."""

    name: str
    when: float


class AddedPictures(NamedTuple):
    """How many pictures came in a backup, and how many more were past the limit."""

    new: int
    without_room: int


# Making, checking and restoring a backup


def make(database: Database) -> tuple[str, bytes]:
    """Return a new backup's file name and contents. Raises TooLarge."""
    with explained(), files.scratch_folder() as folder:
        file = folder / time.strftime(files.BACKUP_NAME)
        database.back_up(file)
        pack_pictures(file, database.folder)
        if file.stat().st_size > limits.BACKUP_BYTES:
            raise TooLarge
        return file.name, file.read_bytes()


def is_backup(file: IO[bytes]) -> bool:
    """Say whether a file begins as an SQLite database does, and rewind it."""
    start = file.read(len(_SIGNATURE))
    file.seek(0)
    return start == _SIGNATURE


@contextmanager
def opened(backup: Path) -> Iterator[sqlite3.Connection]:
    """Open a checked and upgraded copy, so the backup is never written to. Raises BadBackup."""
    not_whole = BadBackup(phrase("That file is not a whole companion backup. Nothing was changed."))
    with explained(), files.opened_copy(backup) as source:
        try:
            with explained():
                if files.check(source) == 0:
                    raise not_whole
                files.migrate(source)
                if not store.has_our_layout(source):
                    raise not_whole
                mending.mend(source)
        except (DamagedDatabase, sqlite3.Error):
            raise not_whole from None
        except files.NotOurs as error:
            raise BadBackup(error.of_a_backup) from None
        yield source


def restore(database: Database, name: str) -> bool:
    """Replace everything with a held backup, and keep a copy of what was here.

    Return False, and keep no copy, if the backup holds just what was here.
    """
    path = held_path(database, name)
    with opened(path) as backup, database.replacing() as db:
        is_a_change = not _holds_the_same(db, backup)
        overwrite(db, backup, keep_in=database.folder if is_a_change else None)
    _discard(path)  # all of it is here now, and the next restore keeps it again
    database.announce_change()
    return is_a_change


def overwrite(
    db: sqlite3.Connection, backup: sqlite3.Connection, keep_in: Path | None
) -> Path | None:
    """Replace a database's contents. Given a data folder, first keep a copy, and return that."""
    kept = files.safety_copy_path(keep_in, BEFORE_RESTORE) if keep_in else None
    if kept:
        files.copy(db, kept)
    store.overwrite(db, backup)
    return kept


def _holds_the_same(db: sqlite3.Connection, backup: sqlite3.Connection) -> bool:
    counts = store.counts(db)
    has_later_pictures = any(_later_pictures(db, than=backup).values())
    if counts != store.counts(backup) or has_later_pictures or drafts_store.waiting(db):
        return False
    ours = store.read_snapshot(db)
    is_whole = (len(ours.games), len(ours.decks)) == (counts.games, counts.decks)
    return is_whole and ours == store.read_snapshot(backup)


# Uploads that wait for a yes, and copies of what was replaced


def hold(database: Database, upload: IO[bytes]) -> str:
    """Keep an uploaded backup or record in place of any other, and return its name.

    Raises BadBackup.
    """
    database.check_folder()
    with explained():
        _folder(database).mkdir(exist_ok=True)
        with files.scratch_folder(_folder(database)) as folder:
            path = folder / _UPLOADED
            with path.open("w+b") as file:
                shutil.copyfileobj(upload, file)
                file.seek(0)
                needs_checking = is_backup(file)
                name = f"{_UPLOADED}-{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
            if needs_checking:
                with opened(path) as backup:
                    files.copy(backup, path)  # so that it is upgraded and mended only once
            _discard(*_named(database, _UPLOADED))
            path.replace(_folder(database) / f"{name}.db")
    return name


def held_path(database: Database, name: str) -> Path:
    """Return the file of an upload, or of what a restore replaced. Raises UnknownBackup."""
    for path in _named(database, _UPLOADED) + _named(database, BEFORE_RESTORE):
        if path.stem == name:
            return path
    raise UnknownBackup


def is_upload(name: str) -> bool:
    """Say whether a held file was uploaded, and is not a copy of what was replaced."""
    return name.startswith(_UPLOADED)


def held_record(database: Database, name: str) -> bytes | None:
    """Return the contents of a held record, or None if the file is a backup."""
    with explained(), held_path(database, name).open("rb") as file:
        return None if is_backup(file) else file.read()


def discard_upload(database: Database, name: str) -> None:
    """Delete an upload once the change that used it is saved. Any other held file stays."""
    if is_upload(name):
        database.once_saved(partial(_discard, held_path(database, name)))


def replaced(database: Database) -> list[Replaced]:
    """List what restores took away, newest first."""
    return [Replaced(path.stem, when) for when, path in _fresh(database, BEFORE_RESTORE)]


def drop_old_copies(database: Database) -> None:
    """Delete old safety copies and declined uploads, for a host with little room."""
    for kind in {path.name.partition("-2")[0] for path in _folder(database).glob("before-*.db")}:
        kept = {path for _, path in _fresh(database, kind)}
        _discard(*(path for path in _named(database, kind) if path not in kept))
    declined = time.time() - _UPLOAD_SECONDS
    _discard(*(path for path in _named(database, _UPLOADED) if path.stat().st_mtime < declined))


def _fresh(database: Database, kind: str) -> list[tuple[float, Path]]:
    """List the copies that are worth keeping, newest first, each with its time."""
    with explained():
        found = sorted(((p.stat().st_mtime, p) for p in _named(database, kind)), reverse=True)
    older = [each for each in found[_ALWAYS_KEPT:] if each[0] >= deleted.oldest_kept()]
    return found[:_ALWAYS_KEPT] + older


def _named(database: Database, kind: str) -> list[Path]:
    return list(_folder(database).glob(f"{kind}-*.db"))


def _discard(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _folder(database: Database) -> Path:
    return database.folder / files.KEPT_FOLDER


# The cards' pictures in a backup


def pack_pictures(backup: Path, data_folder: Path) -> None:
    """Add the decks' downloaded pictures to a backup, and take out all but pictures of cards."""
    with closing(files.connect(backup)) as db, db:
        files.migrate(db)  # the command may find a database that no server has upgraded yet
        db.execute("BEGIN")
        drafts_store.delete_all(db)
        picture_store.forget_unused(db)
        room, stored = limits.PACKED_PICTURE_BYTES, picture_store.all_taken(db)
        for card_id in _cards_in_decks(db):
            content = card_id not in stored and picture_cache.small_picture(data_folder, card_id)
            if content and len(content) <= room:
                picture_store.put(db, card_id, StoredPicture(0, b"", content))
                room -= len(content)


def unpack_pictures(
    db: sqlite3.Connection, backup: sqlite3.Connection, data_folder: Path
) -> AddedPictures:
    """Add a backup's pictures that are missing here, or were taken later than ours.

    Call this once the decks and games are in. The decks' own pictures get room first.
    """
    picture_store.forget_unused(db)
    new = without_room = 0
    in_decks, ours = set(_cards_in_decks(db)), picture_store.all_taken(db)
    later = _later_pictures(backup, than=db).keys()
    room = pictures.MOST_PHOTOS - picture_store.count_photos(db)
    wanted = later - picture_store.unnamed_cards(db, later)
    for card_id in sorted(wanted, key=lambda each: (each not in in_decks, each)):
        picture = picture_store.find(backup, card_id)
        if not (picture and picture_cache.suffix_of(picture.content)):
            continue
        if not picture.taken and picture_cache.small_picture(data_folder, card_id):
            continue
        needs_room = bool(picture.taken and not ours.get(card_id))
        if needs_room and room <= 0:
            without_room += 1
            continue
        picture_store.put(db, card_id, picture)
        new, room = new + 1, room - needs_room
    return AddedPictures(new, without_room)


def _later_pictures(db: sqlite3.Connection, than: sqlite3.Connection) -> dict[str, int]:
    """When each picture was taken, of those that the other database lacks or has from earlier."""
    others = picture_store.all_taken(than)
    own = picture_store.all_taken(db).items()
    return {card_id: taken for card_id, taken in own if taken > others.get(card_id, -1)}


def _cards_in_decks(db: sqlite3.Connection) -> list[str]:
    entries = (entry for deck in decks_store.every(db) for entry in deck.contents.cards)
    in_decks = (entry.printing.id for entry in entries if entry.printing.id)
    return list(dict.fromkeys([*in_decks, *box_store.card_ids(db)]))
