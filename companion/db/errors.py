"""Trouble with the data folder, in words that say what to do."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from companion.language import phrase

_FULL = phrase("The computer's disk is full, so nothing was saved. Free some space and try again.")
_READ_ONLY = phrase(
    "The data folder cannot be written to, so nothing was saved. "
    "Check its permissions, or use another --data-dir."
)
_BUSY = phrase(
    "Another program is using the database, so nothing was saved. Try again in a moment."
)
_FAILED = phrase("The disk refused to read or write, so nothing was saved. It may be full.")

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_IOERR: _FAILED,
}
_BY_ERRNO = {
    errno.ENOSPC: _FULL,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    errno.EROFS: _READ_ONLY,
}


class StorageError(Exception):
    """Something could not be read or saved. The message is for the parent to read."""


class Unwritable(StorageError):
    """The disk is full, read-only or failing."""


class DamagedDatabase(StorageError):
    """SQLite cannot read the file."""

    def __init__(self) -> None:
        super().__init__(phrase("The database is damaged, and has been left as it is."))


class FolderReplaced(StorageError):
    """The open database's files are no longer those in the data folder."""

    def __init__(self) -> None:
        super().__init__(
            phrase(
                "The data folder was replaced or deleted while the companion was running, so "
                "nothing can be saved. Stop the companion, put back any copy while it is stopped, "
                "and start it again."
            )
        )


@contextmanager
def explained() -> Iterator[None]:
    """Turn the disk's and SQLite's failures into StorageError. Faults in our SQL pass through."""
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedDatabase from error
        if primary_code == sqlite3.SQLITE_BUSY:
            raise StorageError(_BUSY) from error
        if primary_code in _BY_SQLITE_CODE:
            raise Unwritable(_BY_SQLITE_CODE[primary_code]) from error
        raise
    except OSError as error:
        if error.errno in _BY_ERRNO:
            raise Unwritable(_BY_ERRNO[error.errno]) from error
        raise StorageError(
            phrase("A file cannot be used: {reason}.", reason=error.strerror)
        ) from error
