"""A database as a file: connecting, checking, migrating, copying and moving aside."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from companion.db import migrations
from companion.db.errors import DamagedDatabase, StorageError, Unwritable, explained
from companion.language import Words, phrase

FILE_NAME = "companion.db"
BACKUP_NAME = "companion-backup-%Y-%m-%d-%H%M%S.db"
KEPT_FOLDER = "backups"
APPLICATION_ID = 0x44323043  # "D20C"

SCRATCH_PREFIX, SCRATCH_SUFFIX = "companion-", ".partial"


class NotOurs(StorageError):
    """The database is another program's, or a newer companion's."""

    def __init__(self, of_the_database: str, of_a_backup: Words) -> None:
        super().__init__(of_the_database)
        self.of_a_backup = of_a_backup


def connect(path: Path) -> sqlite3.Connection:
    """Connect to a database file, with the settings that every connection needs."""
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda text: text.decode(errors="replace")  # damage stays in its row
    # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
    connection.execute("PRAGMA fullfsync = ON")
    # A backup copies free pages too, and a discarded photo must not be in it.
    connection.execute("PRAGMA secure_delete = ON")
    # Only `Database` moves the WAL into the file, so it knows every change to that as its own.
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    return connection


def connect_live(folder: Path) -> sqlite3.Connection:
    """Connect to a data folder's database. Raises DamagedDatabase if its file was emptied.

    SQLite would take an emptied file for a new one, and wipe what its WAL still holds.
    """
    path, wal = folder / FILE_NAME, folder / f"{FILE_NAME}-wal"
    was_used = (wal.exists() and wal.stat().st_size) or (folder / "server.json").exists()
    if was_used and path.exists() and not path.stat().st_size:
        raise DamagedDatabase
    return connect(path)


def pragma(connection: sqlite3.Connection, name: str) -> int:
    """Read a pragma whose value is a number."""
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def check(connection: sqlite3.Connection) -> int:
    """Return a database's version, or 0 if it is empty. Raises NotOurs or DamagedDatabase."""
    version = pragma(connection, "user_version")
    if version > len(migrations.MIGRATIONS):
        raise NotOurs(
            "The database was written by a newer companion, and has been left as it is. "
            "Upgrade this one, or use another --data-dir.",
            phrase(
                "That backup was written by a newer companion. Upgrade this one. "
                "Nothing was changed."
            ),
        )
    is_empty = pragma(connection, "schema_version") == 0
    if not is_empty and pragma(connection, "application_id") != APPLICATION_ID:
        raise NotOurs(
            "The database belongs to another program, and has been left as it is.",
            phrase("That file belongs to another program. Nothing was changed."),
        )
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedDatabase
    return version


def migrate(connection: sqlite3.Connection) -> None:
    """Apply the steps that a database lacks, in one transaction."""
    connection.execute("PRAGMA synchronous = FULL")
    if pending := migrations.MIGRATIONS[pragma(connection, "user_version") :]:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in pending:
                _apply(connection, step)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(migrations.MIGRATIONS)}")


def back_up(folder: Path, target: Path) -> None:
    """Copy a data folder's database through a connection of its own, so games go on meanwhile."""
    if not (folder / FILE_NAME).exists():
        raise StorageError(f"There is nothing to back up in {folder}.")
    with ExitStack() as stack, explained():
        try:
            with explained():
                source = stack.enter_context(closing(connect_live(folder)))
                check(source)
        except Unwritable:
            # Even to read, SQLite makes a file beside the database, unless a server has made it.
            source = stack.enter_context(opened_copy(folder / FILE_NAME, target.parent))
            check(source)
        copy(source, target)


@contextmanager
def opened_copy(path: Path, scratch_in: Path | None = None) -> Iterator[sqlite3.Connection]:
    """Open a scratch copy of a database. Nobody may be writing to the original."""
    with scratch_folder(scratch_in) as folder:
        # One that was left by a server that died has its newest moves in the WAL beside it.
        for suffix in ("", "-wal") if Path(f"{path}-wal").exists() else ("",):
            shutil.copyfile(f"{path}{suffix}", folder / f"{FILE_NAME}{suffix}")
        with closing(connect(folder / FILE_NAME)) as connection:
            yield connection


def copy(source: sqlite3.Connection, target: Path) -> None:
    """Write a consistent copy as one plain file, which appears only once it is whole."""
    with draft_of(target) as draft, closing(connect(draft)) as connection:
        source.backup(connection)
        connection.execute("PRAGMA journal_mode = DELETE")


def move_aside(folder: Path, reason: str) -> Path:
    """Move a database that SQLite cannot copy to the safety copies, and return where it is."""
    kept = safety_copy_path(folder, reason)
    for suffix in ("", "-wal", "-shm", "-journal"):
        if (part := folder / f"{FILE_NAME}{suffix}").exists():
            part.rename(f"{kept}{suffix}")
    return kept


def safety_copy_path(folder: Path, reason: str) -> Path:
    """Return an unused name in the data folder for a copy of the database before a change."""
    (folder / KEPT_FOLDER).mkdir(exist_ok=True)
    stem = f"{reason}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    paths = (folder / KEPT_FOLDER / f"{stem}-{number}.db" for number in count(1))
    return next(path for path in paths if not path.exists())


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Lend an empty, private file, which takes the target's place if the block succeeds."""
    with scratch_folder(target.parent) as folder:
        draft = folder / "draft"
        draft.touch(mode=0o600)
        yield draft
        draft.replace(target)


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    """Make a temporary folder that only its owner can read."""
    with tempfile.TemporaryDirectory(
        SCRATCH_SUFFIX, f"{SCRATCH_PREFIX}{os.getpid()}-", within
    ) as made:
        yield Path(made)


def _apply(connection: sqlite3.Connection, step: migrations.Step) -> None:
    if callable(step):
        step(connection)
        return
    statement = ""
    for part in step.split(";"):  # `executescript` would commit the steps before
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
