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
    """Another process holds the data folder."""


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Hold the folder, or raise AlreadyRunning. The system lets go however this process ends."""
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
    """Delete what killed processes left half written.

    Call this while holding the folder, and before writing to it.
    """
    for place in (folder, folder / files.KEPT_FOLDER, Path(tempfile.gettempdir())):
        sweep(place)
    for path in folder.glob("pictures/*.part"):
        with suppress(OSError):
            path.unlink()


def sweep(place: Path) -> None:
    """Delete the scratch folders here whose processes are gone.

    Call this before making any there: in a container, the killed one had this process's id.
    """
    for path in place.glob(f"{files.SCRATCH_PREFIX}*{files.SCRATCH_SUFFIX}"):
        found = _SCRATCH.fullmatch(path.name)
        if not found:
            continue
        owner = int(found[1])
        if owner == os.getpid() or not psutil.pid_exists(owner):
            shutil.rmtree(path, ignore_errors=True)
