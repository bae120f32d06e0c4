"""Trouble with the data folder, in words that say what to do."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

DAMAGED = (
    "The database is damaged, and has been left as it is. "
    "With the companion stopped, put a backup in its place with `companion restore FILE`, "
    "or use another --data-dir."
)
_FULL = "The computer's disk is full, so nothing was saved. Free some space and try again."
_READ_ONLY = (
    "The data folder cannot be written to, so nothing was saved. "
    "Check its permissions, or use another --data-dir."
)
_BUSY = "Another program is using the database, so nothing was saved. Try again in a moment."
_FAILED = "The disk refused to read or write, so nothing was saved. It may be full."

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_IOERR: _FAILED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
_BY_ERRNO = {
    errno.ENOSPC: _FULL,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    errno.EROFS: _READ_ONLY,
}


class StorageError(Exception):
    """The message is for the parent to read."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn the disk's and SQLite's failures into StorageError. Faults in our SQL pass through."""
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code not in _BY_SQLITE_CODE:
            raise
        raise StorageError(_BY_SQLITE_CODE[primary_code]) from error
    except OSError as error:
        fallback = f"A file cannot be used: {error.strerror}."
        raise StorageError(_BY_ERRNO.get(error.errno or 0, fallback)) from error
