"""Opening, checking and migrating the database, and its transactions."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from threading import RLock

from companion.store.errors import DAMAGED, StorageError, explained
from companion.store.migrations import MIGRATIONS, Step

FILE_NAME = "companion.db"
BACKUP_NAME = "companion-backup-%Y-%m-%d-%H%M%S.db"
APPLICATION_ID = 0x44323043  # "D20C"


class Database:
    """One connection behind one lock. Threads queue on it sooner than on SQLite's own."""

    def __init__(self, folder: Path, migrations: Sequence[Step] = MIGRATIONS) -> None:
        self.folder = folder
        self._lock = RLock()
        with explained():
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = connect_live(folder)
            try:
                self._prepare(migrations)
            except BaseException:
                self._connection.close()
                raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, explained():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk, whole, when the block ends; or not at all."""
        with self.reading() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def outside_changes(self) -> int:
        """A number that changes when another process writes, as `companion restore` does."""
        with self.reading() as connection:
            return pragma(connection, "data_version")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _prepare(self, migrations: Sequence[Step]) -> None:
        version = check(self._connection, migrations)
        self._connection.execute("PRAGMA journal_mode = WAL")
        if 0 < version < len(migrations):
            copy(self._connection, safety_copy_path(self.folder, "before-upgrade"))
        migrate(self._connection, migrations)
        self._connection.execute("PRAGMA foreign_keys = ON")  # a step may rebuild a table


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda text: text.decode(errors="replace")  # damage stays in its row
    return connection


def connect_live(folder: Path) -> sqlite3.Connection:
    """SQLite would take an emptied file for a new one, and wipe what its log still holds."""
    path, log = folder / FILE_NAME, folder / f"{FILE_NAME}-wal"
    was_used = (log.exists() and log.stat().st_size) or (folder / "server.json").exists()
    if was_used and path.exists() and not path.stat().st_size:
        raise StorageError(DAMAGED)
    return connect(path)


def pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def check(connection: sqlite3.Connection, migrations: Sequence[Step] = MIGRATIONS) -> int:
    """The version of a database that is ours and whole; 0 for an empty one. Writes nothing."""
    version = pragma(connection, "user_version")
    if version > len(migrations):
        raise StorageError(
            "The database was written by a newer companion, and has been left as it is. "
            "Upgrade this one, or use another --data-dir."
        )
    is_empty = pragma(connection, "schema_version") == 0
    if not is_empty and pragma(connection, "application_id") != APPLICATION_ID:
        raise StorageError("The database belongs to another program, and has been left as it is.")
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise StorageError(DAMAGED)
    return version


def migrate(connection: sqlite3.Connection, migrations: Sequence[Step] = MIGRATIONS) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    if pending := migrations[pragma(connection, "user_version") :]:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in pending:
                _apply(connection, step)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(migrations)}")


def _apply(connection: sqlite3.Connection, step: Step) -> None:
    if callable(step):
        step(connection)
        return
    statement = ""
    for part in step.split(";"):  # `executescript` would commit the steps before
        if sqlite3.complete_statement(statement := f"{statement}{part};"):
            connection.execute(statement)
            statement = ""


def back_up(folder: Path, target: Path) -> None:
    """Through a connection of its own, so that games go on meanwhile."""
    if not (folder / FILE_NAME).exists():
        raise StorageError(f"There is nothing to back up in {folder}.")
    with explained(), closing(connect_live(folder)) as source:
        check(source)
        copy(source, target)


def copy(source: sqlite3.Connection, target: Path) -> None:
    """Write a consistent copy as one plain file, which appears only once it is whole."""
    partial = target.with_name(target.name + ".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)  # it holds every game's link
    try:
        with closing(connect(partial)) as connection:
            source.backup(connection)
            connection.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def safety_copy_path(folder: Path, reason: str) -> Path:
    """An unused name in the data folder for a database that is about to be changed."""
    (folder / "backups").mkdir(exist_ok=True)
    stem = f"{reason}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    paths = (folder / "backups" / f"{stem}-{number}.db" for number in count(1))
    return next(path for path in paths if not path.exists())
