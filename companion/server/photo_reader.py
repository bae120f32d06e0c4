"""Reading photos behind a running server, one at a time."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import BadPhoto
from companion.photos import reader
from companion.photos.reader import Reading
from companion.server.worker import JobFailed, OnProgress, Worker, ignore_progress

if TYPE_CHECKING:
    from companion.photos.reader.engine import Engine

MOST_WAITING = 4
_SECONDS_FOR_A_PHOTO = 120
_IDLE_SECONDS = 180  # long enough to lay out the next cards
_UNFINISHED = "That photo could not be read to the end. Try again."
_TOO_BUSY = "Other photos are still being read. Try again in a moment."


class PhotoReader:
    def __init__(self, data_dir: Path, idle_seconds: float = _IDLE_SECONDS) -> None:
        self._data_dir = data_dir
        self._queue = ThreadPoolExecutor(max_workers=1)
        self._places = threading.Semaphore(MOST_WAITING)
        self._worker = Worker(
            preload="companion.photos.reader.engine",
            unfinished=_UNFINISHED,
            job_seconds=_SECONDS_FOR_A_PHOTO,
            idle_seconds=idle_seconds,
        )

    def is_installed(self) -> bool:
        """Say whether the `photos` extra is there."""
        return reader.is_installed()

    def wake(self) -> None:
        """Have the child load its models while the photo is still being taken."""
        if self._worker.wake():
            self._queue.submit(self._worker.run, _load_models, ignore_progress, self._data_dir)

    def read(self, content: bytes, on_progress: OnProgress) -> Future[Reading]:
        """Queue a photo. What its header gives away is a BadPhoto now, and the rest later."""
        from companion.photos.reader.images import check

        check(content)
        if not self._places.acquire(blocking=False):
            raise BadPhoto(_TOO_BUSY)
        return self._queue.submit(self._read, content, on_progress)

    def close(self) -> None:
        """End the child. Photos that still wait fail at once."""
        self._worker.close()

    def _read(self, content: bytes, on_progress: OnProgress) -> Reading:
        try:
            return self._worker.run(_read_photo, on_progress, self._data_dir, content)
        except JobFailed as error:
            raise BadPhoto(str(error)) from None
        finally:
            self._places.release()


# The rest runs in the child. Its imports would cost the server hundreds of megabytes.


@cache
def _engine(folder: Path) -> "Engine":
    from companion.photos.reader.engine import Engine

    return Engine(Catalogue(folder))


def _load_models(_on_progress: OnProgress, folder: Path) -> None:
    _engine(folder)


def _read_photo(on_progress: OnProgress, folder: Path, content: bytes) -> Reading:
    from companion.photos.reader.images import open_photo, reading_of

    with closing(open_photo(content)) as photo:
        return reading_of(photo, _engine(folder).read(photo, on_progress))
