"""Noticing that the database was deleted or replaced while it is open.

SQLite would go on writing to files that no longer have a name, and those moves would be lost.
"""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple


class _FileStatus(NamedTuple):
    inode: int
    size: int
    written: int


class OpenFiles:
    """The database and its write-ahead log (WAL) as this process last left them."""

    def __init__(self, path: Path, outside_commits: int, *, is_out_of_reach: bool) -> None:
        self._is_out_of_reach = is_out_of_reach
        self._path, self._wal_path = path, Path(f"{path}-wal")
        # It stays open, because closing any handle on a file drops the process's locks on it.
        self._file = path.open("rb", buffering=0)
        self._outside_commits = outside_commits
        self._database, self._wal = _status(self._path), _status(self._wal_path)
        self._digest = self._read_digest()
        self.is_overwritten = False

    def are_intact(self, outside_commits: int) -> bool:
        """Say, before a write, whether the files are still ours.

        Another program's commit changes the files too, and is welcome.
        """
        database, wal = _status(self._path), _status(self._wal_path)
        if self.is_overwritten or not self._are_ours(database, wal):
            return False
        if database != self._database:
            digest = self._read_digest()
            if digest != self._digest and outside_commits == self._outside_commits:
                self.is_overwritten = True
                return False
            self._digest = digest
        self._database, self._wal, self._outside_commits = database, wal, outside_commits
        return True

    def took_commit(self) -> bool:
        """Say, after a write, whether it went into files that are still in the folder."""
        database, wal = _status(self._path), _status(self._wal_path)
        if not self._are_ours(database, wal):
            return False
        if database != self._database:  # the WAL was moved into it
            self._digest = self._read_digest()
        self._database, self._wal = database, wal
        return True

    @property
    def wal_bytes(self) -> int:
        return self._wal.size if self._wal else 0

    @property
    def is_moved(self) -> bool:
        return _inode(_status(self._path)) != _inode(self._database)

    @contextmanager
    def closing(self) -> Iterator[None]:
        """Guard the connection's closing, which would write our WAL into what took its place."""
        is_wal_astray = (self.is_overwritten or self.is_moved) and self._path.exists()
        spare = None
        if is_wal_astray and _status(self._wal_path) == self._wal:
            with suppress(OSError):
                spare = shutil.copy2(self._path, f"{self._path}.spare")
        with self._file:
            yield
        if spare:
            for suffix in ("-wal", "-shm"):
                Path(f"{self._path}{suffix}").unlink(missing_ok=True)
            Path(spare).replace(self._path)

    def _are_ours(self, database: _FileStatus | None, wal: _FileStatus | None) -> bool:
        return (_inode(database), _inode(wal)) == (_inode(self._database), _inode(self._wal))

    def _read_digest(self) -> bytes:
        """Hash the file, since a new date alone, as a backup program may leave, is no change."""
        if self._is_out_of_reach:
            return b""
        self._file.seek(0)
        return hashlib.file_digest(self._file, "sha1").digest()


def _status(path: Path) -> _FileStatus | None:
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return _FileStatus(status.st_ino, status.st_size, status.st_mtime_ns)


def _inode(status: _FileStatus | None) -> int | None:
    return status.inode if status else None
