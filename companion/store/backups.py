"""Backing up and restoring the database, also while a server is using it."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from companion.store import database
from companion.store.claim import AlreadyRunning, claim
from companion.store.database import back_up as back_up
from companion.store.errors import DAMAGED, StorageError, explained

FILE_NAME = database.BACKUP_NAME


def restore(folder: Path, backup: Path) -> Path | None:
    """Replace everything with a backup. Gives the file that keeps what was replaced."""
    live = folder / database.FILE_NAME
    with explained(), tempfile.TemporaryDirectory() as scratch:
        # Checked and upgraded as a copy, so the backup is never written to.
        staged = Path(scratch, "staged.db")
        staged.write_bytes(backup.read_bytes())
        # A database rescued from a server that died has its newest moves in the log beside it.
        if (log := Path(f"{backup}-wal")).exists():
            Path(f"{staged}-wal").write_bytes(log.read_bytes())
        with closing(database.connect(staged)) as source:
            _prepare(source)
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            kept = _keep(folder) if live.exists() else None
            with closing(database.connect(live)) as target:
                _keep_ids_used(target, source)
                source.backup(target)  # one transaction, so a running server sees all or nothing
    return kept


def _prepare(backup: sqlite3.Connection) -> None:
    not_a_backup = StorageError("That file is not a whole companion backup. Nothing was changed.")
    try:
        with explained():
            version = database.check(backup)
    except StorageError as error:
        raise not_a_backup if str(error) == DAMAGED else error from None
    if version == 0:
        raise not_a_backup
    database.migrate(backup)


def _keep_ids_used(live: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """Ids given out since the backup stay used, so a page left open never names someone new."""
    if database.pragma(live, "user_version"):
        for table, last in live.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            used = backup.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,))
            highest = max([last, *(seq for (seq,) in used)])
            backup.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            backup.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, highest))


def _keep(folder: Path) -> Path:
    kept = database.safety_copy_path(folder, "before-restore")
    try:
        back_up(folder, kept)
    except StorageError as error:
        if str(error) != DAMAGED:
            raise
        _move_aside(folder, kept)
    return kept


def _move_aside(folder: Path, kept: Path) -> None:
    """SQLite cannot copy what it cannot read. A running server would follow the moved files."""
    try:
        with claim(folder):
            for suffix in ("", "-wal", "-shm"):
                if (part := folder / f"{database.FILE_NAME}{suffix}").exists():
                    part.rename(f"{kept}{suffix}")
    except AlreadyRunning:
        raise StorageError(
            "The database is damaged, so stop the companion first. Nothing was changed."
        ) from None
