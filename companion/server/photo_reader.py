"""Reading photos behind a running server, one at a time."""

import threading
from concurrent.futures import Future
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.catalogue import OnProgress
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import BadPhoto
from companion.photos.reader import Reading
from companion.server.worker import Job, Worker

if TYPE_CHECKING:
    from companion.photos.reader.engine import Engine

MOST_WAITING = 4
_SECONDS_FOR_A_PHOTO = 120
_IDLE_SECONDS = 180  # long enough to lay out the next cards
_UNFINISHED = "That photo could not be read to the end. Try again."
_TOO_BUSY = "Other photos are still being read. Try again in a moment."


class PhotoReader(Worker):
    """The worker that reads photos. Its child stays for a while, since it is slow to start."""

    def __init__(self, data_dir: Path, idle_seconds: float = _IDLE_SECONDS) -> None:
        super().__init__(
            preload="companion.photos.reader.engine",
            error=BadPhoto,
            unfinished=_UNFINISHED,
            job_seconds=_SECONDS_FOR_A_PHOTO,
            idle_seconds=idle_seconds,
        )
        self._data_dir = data_dir
        self._places = threading.Semaphore(MOST_WAITING)

    def wake(self) -> None:
        """Have the child load its models while the photo is still being taken."""
        self.warm_up(partial(_load_models, self._data_dir))

    def read(self, content: bytes, on_progress: OnProgress) -> Future[Reading]:
        """Queue a photo, and return at once.

        Raises BadPhoto for a bad header or a full queue. Any later failure is in the future.
        """
        from companion.photos.reader.images import check

        check(content)
        if not self._places.acquire(blocking=False):
            raise BadPhoto(_TOO_BUSY)
        reading = self.submit(partial(_read_photo, self._data_dir, content), on_progress)
        reading.add_done_callback(lambda _: self._places.release())
        return reading


# The rest runs in the child. Its imports would cost the server hundreds of megabytes.


@cache
def _engine(folder: Path) -> "Engine":
    from companion.photos.reader.engine import Engine

    return Engine(Catalogue(folder))


def _load_models(folder: Path, _job: Job) -> None:
    _engine(folder)


def _read_photo(folder: Path, content: bytes, job: Job) -> Reading:
    from companion.photos.reader.images import open_photo, reading_of

    with closing(open_photo(content)) as photo:
        return reading_of(photo, _engine(folder).read(photo, job.on_progress))
