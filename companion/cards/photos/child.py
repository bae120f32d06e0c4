"""The process that reads photos. Each comes as a line with its length, and then its bytes."""

import os
import sys
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import msgspec

from companion.cards import child
from companion.cards.catalogue import Catalogue
from companion.cards.errors import CardError
from companion.cards.photos.cuttings import reading_of
from companion.cards.photos.engine import Engine
from companion.cards.photos.opening import open_photo
from companion.cards.photos.results import Report


def _report(report: Report) -> None:
    try:
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()
    except OSError:  # the server is gone
        os._exit(1)


def _main(folder: Path) -> None:
    engine = cache(partial(Engine, Catalogue(folder)))
    child.step_back()  # before the engine starts its threads, which take this one's priority
    with suppress(CardError):
        engine()  # while the photo is still being taken
    for length in sys.stdin.buffer:
        try:
            photo = open_photo(sys.stdin.buffer.read(int(length)))
            sightings = engine().read(photo, lambda done: _report(Report(done)))
            _report(Report(reading=reading_of(photo, sightings)))
            photo.close()
        except CardError as error:
            _report(Report(problem=str(error)))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
