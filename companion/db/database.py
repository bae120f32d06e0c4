"""The open database, and its transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from companion.db import files, mending, migrations
from companion.db.errors import FolderReplaced, StorageError, explained
from companion.db.files import FILE_NAME
from companion.db.open_files import OpenFiles

_WAL_BYTES = 4_000_000  # a longer write-ahead log (WAL) is moved into the database


class Batch(ExitStack):
    """Holds a transaction open from a thread's first write until `one_transaction` ends."""

    def __init__(self) -> None:
        super().__init__()
        self.db: sqlite3.Connection | None = None  # in its transaction, from the first write on
        self.afterwards: list[Callable[[], object]] = []


class _PerThread(threading.local):
    batch: Batch | None = None


class Database:
    """One connection behind one lock. Threads get their turn sooner than on SQLite's own lock."""

    def __init__(
        self, folder: Path, *, is_beside_a_server: bool = False, is_in_a_browser: bool = False
    ) -> None:
        """Open a data folder's database, making or upgrading it first.

        Beside a server only the WAL is written, or the server would take the file for replaced.
        In a browser no other program can reach the files, and every byte of them slows a start.
        """
        self.folder = folder
        self._checkpoint = "TRUNCATE" if is_in_a_browser else "PASSIVE"
        self._is_beside_a_server = is_beside_a_server
        self.lock = threading.RLock()  # hold it to make several steps look like one
        self.watchers: list[Callable[[], None]] = []  # told of each announced change, once saved
        self._announced_changes = 0
        self._thread = _PerThread()
        self._reversals = 0
        self._is_closed = False
        with explained():
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = files.connect_live(folder)
            try:
                self._prepare()
                self._files = OpenFiles(
                    folder / FILE_NAME, self._outside_commits(), is_out_of_reach=is_in_a_browser
                )
            except BaseException:
                self._connection.close()
                raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Lend the connection for queries. Other threads wait meanwhile."""
        with self.lock:
            try:
                yield self._connection
            except (sqlite3.Error, OSError):
                with explained():  # entered only now, since a tap comes here a dozen times
                    raise

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Run the block as a transaction. It is on the disk when the block ends.

        A block inside another, or inside `one_transaction`, is saved when that one ends.
        """
        batch = self._thread.batch
        with self.reading() as connection:  # with the lock, an open transaction is this thread's
            is_nested = connection.in_transaction
        if is_nested:
            with self._savepoint():
                yield self._connection
            return
        with ExitStack() as stack:
            stack.enter_context(self._transaction(batch))
            yield self._connection
            if batch:
                batch.db = self._connection
                batch.enter_context(stack.pop_all())

    @contextmanager
    def changing(self) -> Iterator[sqlite3.Connection]:
        """Write something that any game's table may show, and then announce the change."""
        with self.lock:
            with self.writing() as db:
                yield db
            self.announce_change()

    def announce_change(self) -> None:
        """Have every game read afresh, and every open table drawn again."""
        with self.lock:
            self._announced_changes += 1
        for watcher in self.watchers:
            self.once_saved(watcher)

    @contextmanager
    def one_transaction(self) -> Iterator[Batch]:
        """Make all that this thread writes in the block one transaction.

        Other threads wait only from the first write on, so slow work before it holds up nobody.
        """
        self._thread.batch = batch = Batch()
        try:
            with batch:
                yield batch
        finally:
            self._thread.batch = None
        for action in batch.afterwards:
            action()

    def once_saved(self, action: Callable[[], object]) -> None:
        """Run an action now, or at the end of an open `one_transaction`. Call after `writing`."""
        if batch := self._thread.batch:
            batch.afterwards.append(action)
        else:
            action()

    @contextmanager
    def replacing(self) -> Iterator[sqlite3.Connection]:
        """Lend the connection for a restore, which SQLite makes in a transaction of its own."""
        with self.lock, explained():
            self.check_folder()
            self._reversals += 1
            try:
                yield self._connection
            finally:
                self._took_commit()

    def outside_changes(self) -> int:
        """Return a number that rises whenever what was read before may no longer hold."""
        with self.lock, explained():
            return self._outside_commits() + self._reversals

    def changes_so_far(self) -> int:
        """Return a number that rises with every announced or outside change, to key a cache by."""
        return self.outside_changes() + self._announced_changes

    def check_folder(self) -> None:
        """Raise FolderReplaced if a write would not be found again."""
        with self.lock, explained():
            if not self._files.are_intact(self._outside_commits()):
                raise FolderReplaced

    def back_up(self, target: Path) -> None:
        """Copy the database to a file."""
        with self.reading() as connection:
            if self._files.is_moved:  # only this connection still has the games
                return files.copy(connection, target)
        return files.back_up(self.folder, target)

    def close(self) -> None:
        """Close the connection. If its file was replaced, keep a copy of the games first."""
        with self.lock:
            if self._is_closed:
                return
            self._is_closed = True
            with suppress(StorageError):
                self.check_folder()
            with suppress(StorageError), explained():
                if self._files.is_moved and self.folder.is_dir():
                    self.back_up(files.safety_copy_path(self.folder, "before-replacement"))
            with explained(), self._files.closing():
                self._connection.close()

    @contextmanager
    def _transaction(self, batch: Batch | None) -> Iterator[None]:
        connection = self._connection
        with self.lock, explained():
            self.check_folder()
            try:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    yield
                if not self._took_commit():
                    raise FolderReplaced
            except BaseException:
                if batch and batch.db:  # caches took those writes for saved
                    self._reversals += 1
                raise

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        connection = self._connection
        with self.lock, explained():
            connection.execute("SAVEPOINT block")
            try:
                yield
            except BaseException:
                if connection.in_transaction:  # a full disk may have ended it
                    connection.execute("ROLLBACK TO block")
                raise
            finally:
                if connection.in_transaction:
                    connection.execute("RELEASE block")

    def _took_commit(self) -> bool:
        """Say whether a commit reached the folder's files, and move a long WAL into the database.

        This is the one place where the database's own file is written to while it is open.
        """
        if not self._files.took_commit():
            return False
        if self._files.wal_bytes > _WAL_BYTES and not self._is_beside_a_server:
            with suppress(sqlite3.OperationalError):  # the change is safe in the WAL
                self._connection.execute(f"PRAGMA wal_checkpoint({self._checkpoint})").fetchall()
            return self._files.took_commit()
        return True

    def _outside_commits(self) -> int:
        return files.pragma(self._connection, "data_version")

    def _prepare(self) -> None:
        is_old = 0 < files.check(self._connection) < len(migrations.MIGRATIONS)
        self._connection.execute("PRAGMA journal_mode = WAL")
        self._connection.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES}")
        if is_old:
            files.copy(self._connection, files.safety_copy_path(self.folder, "before-upgrade"))
        files.migrate(self._connection)
        if is_old:
            mending.mend(self._connection)  # earlier versions restored backups as they came
        self._connection.execute("PRAGMA foreign_keys = ON")  # a step may rebuild a table
