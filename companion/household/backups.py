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
from companion.games import Games
from companion.store import files, packing, recently_deleted, restoring, scratch, snapshots
from companion.store.errors import explained
from companion.store.restoring import Counts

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


class Backups:
    def __init__(self, games: Games) -> None:
        self._games, self._database = games, games.database
        self._folder = games.database.folder / files.KEPT_FOLDER

    def make(self) -> tuple[str, bytes]:
        """The file's name and contents. Raises TooLarge for one that could not come back."""
        with explained(), scratch.folder() as folder:
            self._database.back_up(file := folder / time.strftime(files.BACKUP_NAME))
            packing.pack_pictures(file, self._database.folder)
            if file.stat().st_size > limits.BACKUP_BYTES:
                raise TooLarge
            return file.name, file.read_bytes()

    def hold(self, upload: IO[bytes]) -> str:
        """Keep a backup or a record, in place of any other, and give its name. Raises BadBackup."""
        self._database.check_folder()
        with explained():
            self._folder.mkdir(exist_ok=True)
            with scratch.folder(self._folder) as folder:
                with (path := folder / _UPLOADED).open("w+b") as file:
                    shutil.copyfileobj(upload, file)
                    file.seek(0)
                    needs_checking = is_backup(file)
                    name = f"{_UPLOADED}-{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
                if needs_checking:
                    with restoring.opened(path) as backup:
                        files.copy(backup, path)  # so that it is upgraded and mended only once
                _discard(*self._named(_UPLOADED))
                path.replace(self._folder / f"{name}.db")
        return name

    def held_record(self, name: str) -> bytes | None:
        """None if it is a backup."""
        with explained(), self._path(name).open("rb") as file:
            return None if is_backup(file) else file.read()

    @contextmanager
    def opened(self, name: str) -> Iterator[Connection]:
        with restoring.opened(self._path(name)) as backup:
            yield backup

    def let_go(self, name: str) -> None:
        if is_upload(name):
            self._database.once_saved(partial(_discard, self._path(name)))

    def compare(self, backup: Connection) -> tuple[Counts, Counts]:
        """What is here, and what it holds."""
        with self._database.reading() as db:
            return restoring.counts(db), restoring.counts(backup)

    def restore(self, name: str) -> bool:
        """Whether there was anything else here, of which a copy is then kept."""
        with self.opened(name) as backup, self._database.replacing() as db:
            if is_a_change := not _holds_the_same(db, backup):
                kept = files.safety_copy_path(self._database.folder, restoring.BEFORE_RESTORE)
                files.copy(db, kept)
            restoring.overwrite(db, backup)
        _discard(self._path(name))  # all of it is here now, and the next restore keeps it again
        self._games.refresh()
        return is_a_change

    def replaced(self) -> list[Replaced]:
        """What restores took away, newest first."""
        return [Replaced(path.stem, when) for when, path in self._fresh(restoring.BEFORE_RESTORE)]

    def drop_old_copies(self) -> None:
        """For a host with little room."""
        for kind in {path.name.partition("-2")[0] for path in self._folder.glob("before-*.db")}:
            _discard(*set(self._named(kind)).difference(path for _, path in self._fresh(kind)))
        declined = time.time() - _UPLOAD_SECONDS
        _discard(*(path for path in self._named(_UPLOADED) if path.stat().st_mtime < declined))

    def _fresh(self, kind: str) -> list[tuple[float, Path]]:
        with explained():
            found = sorted(((p.stat().st_mtime, p) for p in self._named(kind)), reverse=True)
        older = [each for each in found[_ALWAYS_KEPT:] if each[0] >= recently_deleted.oldest_kept()]
        return found[:_ALWAYS_KEPT] + older

    def _named(self, kind: str) -> list[Path]:
        return list(self._folder.glob(f"{kind}-*.db"))

    def _path(self, name: str) -> Path:
        for path in self._named(_UPLOADED) + self._named(restoring.BEFORE_RESTORE):
            if path.stem == name:
                return path
        raise UnknownBackup


def _holds_the_same(db: Connection, backup: Connection) -> bool:
    counts = restoring.counts(db)
    if counts != restoring.counts(backup):
        return False
    ours = snapshots.read(db)
    is_whole = (len(ours.games), len(ours.decks)) == (counts.games, counts.decks)
    return is_whole and ours == snapshots.read(backup)


def _discard(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
