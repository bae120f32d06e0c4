"""Backing up and restoring from outside the server, also while one is running."""

from contextlib import closing
from pathlib import Path

from companion.store import files, leftovers, packing, restoring, scratch
from companion.store.claim import AlreadyRunning, claim
from companion.store.errors import DamagedDatabase, StorageError, explained


def back_up(folder: Path, target: Path) -> None:
    """With the decks' pictures. The file appears only once it is whole."""
    leftovers.sweep(target.parent)
    with explained(), scratch.folder(target.parent) as within:
        files.back_up(folder, unpacked := within / files.FILE_NAME)
        packing.pack_pictures(unpacked, folder)
        unpacked.replace(target)


def restore(folder: Path, backup: Path) -> Path | None:
    """Replace everything with a backup. Gives the file that keeps what was replaced."""
    live = folder / files.FILE_NAME
    with restoring.opened(backup) as source:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        kept = _keep(folder) if live.exists() else None
        with closing(files.connect(live)) as target:
            restoring.overwrite(target, source)
    return kept


def _keep(folder: Path) -> Path:
    kept = files.safety_copy_path(folder, restoring.BEFORE_RESTORE)
    try:
        files.back_up(folder, kept)
    except DamagedDatabase:
        _move_aside(folder, kept)
    return kept


def _move_aside(folder: Path, kept: Path) -> None:
    """SQLite cannot copy what it cannot read. A running server would follow the moved files."""
    try:
        with claim(folder):
            for suffix in ("", "-wal", "-shm"):
                if (part := folder / f"{files.FILE_NAME}{suffix}").exists():
                    part.rename(f"{kept}{suffix}")
    except AlreadyRunning:
        raise StorageError(
            "The database is damaged, so stop the companion first. Nothing was changed."
        ) from None
