"""Restoring a backup or adding from it while serving: an upload, or a copy that was kept here."""

import hashlib
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.games import Games
from companion.store import files, restoring
from companion.store.errors import explained
from companion.store.restoring import BadBackup as BadBackup
from companion.store.restoring import Holdings

if TYPE_CHECKING:
    from companion.household.adding import Added

_SIGNATURE = b"SQLite format 3\0"
_UPLOADED = "uploaded"
_REPLACED_SHOWN = 3


class UnknownBackup(Exception):
    pass


class Replaced(NamedTuple):
    name: str
    when: float


class Comparison(NamedTuple):
    now: Holdings
    backup: Holdings


def is_backup(content: bytes) -> bool:
    return content.startswith(_SIGNATURE)


def is_upload(name: str) -> bool:
    return name.startswith(_UPLOADED)


class Restores:
    def __init__(self, games: Games) -> None:
        self._games, self._database = games, games.database
        self._folder = games.database.folder / files.KEPT_FOLDER

    def hold(self, content: bytes) -> str:
        """Keep an upload until it is confirmed, in place of any other, and give its name.

        Raises BadBackup.
        """
        self._database.check_folder()
        name = f"{_UPLOADED}-{hashlib.sha256(content).hexdigest()[:16]}"
        with explained():
            self._folder.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                (upload := Path(scratch, name)).write_bytes(content)
                with restoring.opened(upload):
                    for earlier in self._named(_UPLOADED):
                        earlier.unlink(missing_ok=True)
                upload.replace(self._folder / f"{name}.db")
        return name

    def replaced(self) -> list[Replaced]:
        """What the latest restores took away, newest first."""
        return self._kept(restoring.BEFORE_RESTORE)[:_REPLACED_SHOWN]

    def before_adding(self) -> Replaced | None:
        """How things stood before the last time that something was added."""
        return next(iter(self._kept(restoring.BEFORE_ADDING)), None)

    def compare(self, name: str) -> Comparison:
        with restoring.opened(self._path(name)) as backup, self._database.reading() as db:
            return Comparison(restoring.holdings(db), restoring.holdings(backup))

    def restore(self, name: str) -> None:
        path = self._path(name)
        with restoring.opened(path) as backup, self._database.replacing() as db:
            kept = files.safety_copy_path(self._database.folder, restoring.BEFORE_RESTORE)
            files.copy(db, kept)
            restoring.overwrite(db, backup)
        if is_upload(name):
            _discard(path)
        self._games.refresh()

    def add(self, name: str) -> "Added":
        added = self.add_from(path := self._path(name))
        if is_upload(name):
            self._database.once_saved(partial(_discard, path))
        return added

    def add_from(self, file: Path) -> "Added":
        """Adding is a habit, so only the last copy from before it is kept. Raises BadBackup."""
        from companion.household.adding import Adding  # not needed to start

        with restoring.opened(file) as backup:
            adding = Adding(self._games, backup)
            with self._database.reading() as db:
                self._database.check_folder()
                outdated = self._named(restoring.BEFORE_ADDING)
                kept = files.safety_copy_path(self._database.folder, restoring.BEFORE_ADDING)
                files.copy(db, kept)
                try:
                    added = adding.add()
                except BaseException:
                    _discard(kept)
                    raise
        self._database.once_saved(partial(_discard, *(outdated if added.is_a_change else [kept])))
        return added

    def _kept(self, kind: str) -> list[Replaced]:
        with explained():
            found = [Replaced(path.stem, path.stat().st_mtime) for path in self._named(kind)]
        return sorted(found, key=lambda each: each.when, reverse=True)

    def _named(self, kind: str) -> list[Path]:
        return list(self._folder.glob(f"{kind}-*.db"))

    def _path(self, name: str) -> Path:
        for kind in (_UPLOADED, restoring.BEFORE_RESTORE, restoring.BEFORE_ADDING):
            for path in self._named(kind):
                if path.stem == name:
                    return path
        raise UnknownBackup


def _discard(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
