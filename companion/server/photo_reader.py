"""Reading photos behind a running server, one at a time."""

from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import BadPhoto, CardError
from companion.db.database import Database
from companion.db.errors import StorageError
from companion.language import Words, phrase
from companion.photos import reading
from companion.photos.reader import Reading
from companion.server import photo_extra
from companion.server.worker import Job, Worker

if TYPE_CHECKING:
    from companion.photos.reader.engine import Engine

MOST_WAITING = 4
_SECONDS_FOR_A_PHOTO = 120
_IDLE_SECONDS = 180  # long enough to lay out the next cards
_UNFINISHED = phrase("That photo could not be read to the end. Try again.")
_TOO_BUSY = phrase("Other photos are still being read. Try again in a moment.")
_NO_CARDS = phrase(
    "Reading photos needs the list of all cards. Choose “Get the cards”, under Grown-ups."
)


class LaptopReader(reading.Reader):
    """Reads in a child process, which stays for a while since it is slow to start."""

    def __init__(
        self, database: Database, catalogue: Catalogue, idle_seconds: float = _IDLE_SECONDS
    ) -> None:
        super().__init__()
        self._database, self._catalogue = database, catalogue
        self._worker = Worker(
            preload="companion.server.photo_pixels",
            error=BadPhoto,
            unfinished=_UNFINISHED,
            job_seconds=_SECONDS_FOR_A_PHOTO,
            idle_seconds=idle_seconds,
        )

    def why_off(self) -> str:
        return photo_extra.why_off() or ("" if self._catalogue.exists() else str(_NO_CARDS))

    def wake(self) -> None:
        self._worker.warm_up(partial(_load_models, self._database.folder))

    def check(self, content: bytes) -> None:
        from companion.server.photo_files import check

        check(content)
        if len(self.under_way) >= MOST_WAITING:
            raise BadPhoto(_TOO_BUSY)

    def start(self, job: reading.Job, content: bytes) -> None:
        hear = partial(self.hear, self._database, job)

        def finish(outcome: Future[Reading]) -> None:
            # If it cannot be saved, the draft says that its reading was cut short.
            with suppress(StorageError):
                error = outcome.exception()
                hear(_words_of(error) if error else outcome.result())

        work = partial(_read_photo, self._database.folder, content)
        self._worker.submit(work, hear).add_done_callback(finish)

    def close(self) -> None:
        """End the child process."""
        self._worker.close()


def _words_of(error: BaseException) -> Words:
    """A phrase is left as it is, since this thread knows no language."""
    return error.args[0] if isinstance(error, CardError) else str(error)


# The rest runs in the child. Its imports would cost the server hundreds of megabytes.


@cache
def _engine(folder: Path) -> "Engine":
    from companion.photos.reader.engine import Engine
    from companion.server.photo_models import LaptopModels

    return Engine(Catalogue(folder), LaptopModels())


def _load_models(folder: Path, _job: Job) -> None:
    _engine(folder)


def _read_photo(folder: Path, content: bytes, job: Job) -> Reading:
    import asyncio

    from companion.server.photo_pixels import LaptopPicture

    return asyncio.run(_engine(folder).read(LaptopPicture.open(content), job.on_progress))
