"""Holding a data folder for one server, and sweeping up after one that was killed."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from companion.db import files
from companion.db.errors import explained

_SCRATCH = re.compile(rf"{files.SCRATCH_PREFIX}(\d{{1,9}})-\w+\{files.SCRATCH_SUFFIX}")


class AlreadyRunning(Exception):
    pass


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Hold the folder. The system lets go of it however this process ends."""
    lock = FileLock(folder / "server.lock")
    with explained():
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise AlreadyRunning from None
    try:
        yield
    finally:
        lock.release()


def sweep_data_folder(folder: Path) -> None:
    """Call this while holding the folder, and before writing to it."""
    for place in (folder, folder / files.KEPT_FOLDER, Path(tempfile.gettempdir())):
        sweep(place)
    # Earlier versions left the first kind.
    for path in (
        *folder.glob(f"{files.KEPT_FOLDER}/*.db.partial*"),
        *folder.glob("pictures/*.part"),
    ):
        with suppress(OSError):
            path.unlink()


def sweep(place: Path) -> None:
    """Call this before making any there: in a container, the killed one had this process's id."""
    for path in place.glob(f"{files.SCRATCH_PREFIX}*{files.SCRATCH_SUFFIX}"):
        found = _SCRATCH.fullmatch(path.name)
        if found and ((owner := int(found[1])) == os.getpid() or not psutil.pid_exists(owner)):
            shutil.rmtree(path, ignore_errors=True)
