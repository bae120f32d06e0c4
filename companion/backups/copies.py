"""Backups while serving: making one, holding an upload until it is confirmed, and restoring."""

import hashlib
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import IO, NamedTuple

from companion import limits
from companion.backups import holdings, pictures, restoring
from companion.db import deleted, files
from companion.db.database import Database
from companion.db.errors import explained

_SIGNATURE = b"SQLite format 3\0"
_UPLOADED = "uploaded"
_UPLOAD_SECONDS = 60 * 60  # one that has waited longer was declined
_ALWAYS_KEPT = 3


class UnknownBackup(Exception):
    pass


class TooLarge(Exception):
    pass


class Replaced(NamedTuple):
    name: str
    when: float


def is_backup(file: IO[bytes]) -> bool:
    start = file.read(len(_SIGNATURE))
    file.seek(0)
    return start == _SIGNATURE


def is_upload(name: str) -> bool:
    return name.startswith(_UPLOADED)


def make(database: Database) -> tuple[str, bytes]:
    """The file's name and contents. Raises TooLarge for one that could not come back."""
    with explained(), files.scratch_folder() as folder:
        database.back_up(file := folder / time.strftime(files.BACKUP_NAME))
        pictures.pack(file, database.folder)
        if file.stat().st_size > limits.BACKUP_BYTES:
            raise TooLarge
        return file.name, file.read_bytes()


def hold(database: Database, upload: IO[bytes]) -> str:
    """Keep a backup or a record, in place of any other, and give its name. Raises BadBackup."""
    database.check_folder()
    with explained():
        _folder(database).mkdir(exist_ok=True)
        with files.scratch_folder(_folder(database)) as folder:
            with (path := folder / _UPLOADED).open("w+b") as file:
                shutil.copyfileobj(upload, file)
                file.seek(0)
                needs_checking = is_backup(file)
                name = f"{_UPLOADED}-{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
            if needs_checking:
                with restoring.opened(path) as backup:
                    files.copy(backup, path)  # so that it is upgraded and mended only once
            _discard(*_named(database, _UPLOADED))
            path.replace(_folder(database) / f"{name}.db")
    return name


def held_record(database: Database, name: str) -> bytes | None:
    """None if it is a backup."""
    with explained(), _path(database, name).open("rb") as file:
        return None if is_backup(file) else file.read()


@contextmanager
def opened(database: Database, name: str) -> Iterator[Connection]:
    with restoring.opened(_path(database, name)) as backup:
        yield backup


def let_go(database: Database, name: str) -> None:
    if is_upload(name):
        database.once_saved(partial(_discard, _path(database, name)))


def restore(database: Database, name: str) -> bool:
    """Whether there was anything else here, of which a copy is then kept."""
    with opened(database, name) as backup, database.replacing() as db:
        if is_a_change := not _holds_the_same(db, backup):
            kept = files.safety_copy_path(database.folder, restoring.BEFORE_RESTORE)
            files.copy(db, kept)
        restoring.overwrite(db, backup)
    _discard(_path(database, name))  # all of it is here now, and the next restore keeps it again
    database.announce_change()
    return is_a_change


def replaced(database: Database) -> list[Replaced]:
    """What restores took away, newest first."""
    return [Replaced(path.stem, when) for when, path in _fresh(database, restoring.BEFORE_RESTORE)]


def drop_old_copies(database: Database) -> None:
    """For a host with little room."""
    for kind in {path.name.partition("-2")[0] for path in _folder(database).glob("before-*.db")}:
        _discard(
            *set(_named(database, kind)).difference(path for _, path in _fresh(database, kind))
        )
    declined = time.time() - _UPLOAD_SECONDS
    _discard(*(path for path in _named(database, _UPLOADED) if path.stat().st_mtime < declined))


def _fresh(database: Database, kind: str) -> list[tuple[float, Path]]:
    with explained():
        found = sorted(((p.stat().st_mtime, p) for p in _named(database, kind)), reverse=True)
    older = [each for each in found[_ALWAYS_KEPT:] if each[0] >= deleted.oldest_kept()]
    return found[:_ALWAYS_KEPT] + older


def _named(database: Database, kind: str) -> list[Path]:
    return list(_folder(database).glob(f"{kind}-*.db"))


def _path(database: Database, name: str) -> Path:
    for path in _named(database, _UPLOADED) + _named(database, restoring.BEFORE_RESTORE):
        if path.stem == name:
            return path
    raise UnknownBackup


def _holds_the_same(db: Connection, backup: Connection) -> bool:
    counts = restoring.counts(db)
    if counts != restoring.counts(backup):
        return False
    ours = holdings.read(db)
    is_whole = (len(ours.games), len(ours.decks)) == (counts.games, counts.decks)
    return is_whole and ours == holdings.read(backup)


def _discard(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _folder(database: Database) -> Path:
    return database.folder / files.KEPT_FOLDER
