"""One server to a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from companion.store.errors import explained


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
