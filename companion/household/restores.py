"""Restoring a backup while serving: one that was uploaded, or what an earlier restore replaced."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.games import Games
from companion.store import files, restoring
from companion.store.errors import explained
from companion.store.restoring import BadBackup as BadBackup
from companion.store.restoring import Holdings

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
        with explained():
            kept = self._named(restoring.BEFORE_RESTORE)
            found = [Replaced(path.stem, path.stat().st_mtime) for path in kept]
        return sorted(found, key=lambda each: each.when, reverse=True)[:_REPLACED_SHOWN]

    def compare(self, name: str) -> Comparison:
        with restoring.opened(self._path(name)) as backup, self._database.reading() as db:
            return Comparison(restoring.holdings(db), restoring.holdings(backup))

    def restore(self, name: str) -> None:
        path = self._path(name)
        with restoring.opened(path) as backup, self._database.replacing() as db:
            kept = files.safety_copy_path(self._database.folder, restoring.BEFORE_RESTORE)
            files.copy(db, kept)
            restoring.overwrite(db, backup)
        if name.startswith(_UPLOADED):
            with suppress(OSError):
                path.unlink()
        self._games.refresh()

    def _named(self, kind: str) -> list[Path]:
        return list(self._folder.glob(f"{kind}-*.db"))

    def _path(self, name: str) -> Path:
        for path in (*self._named(_UPLOADED), *self._named(restoring.BEFORE_RESTORE)):
            if path.stem == name:
                return path
        raise UnknownBackup
