"""One server to a data folder, and a note of where it runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from companion.network import Reach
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


def note_reach(folder: Path, reach: Reach) -> None:
    with explained():
        (folder / "server.json").write_bytes(msgspec.json.encode(reach))


def last_reach(folder: Path) -> Reach | None:
    try:
        return msgspec.json.decode((folder / "server.json").read_bytes(), type=Reach)
    except (OSError, msgspec.DecodeError):
        return None
