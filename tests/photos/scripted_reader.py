"""Stands in for the child process, so that the pages can be tested without the photos extra."""

import itertools
from concurrent.futures import Future

import pytest

from companion.catalogue.errors import BadPhoto
from companion.photos.batches import Photos
from companion.photos.reader import DetectedCard, Reading


def seen(*candidates, sure=True, at=(0.5, 0.5), **more):
    x, y = at
    corners = (x - 0.1, y - 0.1), (x + 0.1, y - 0.1), (x + 0.1, y + 0.1), (x - 0.1, y + 0.1)
    return DetectedCard(
        corners=corners, candidates=candidates, sure=sure and bool(candidates), **more
    )


class ScriptedReader:
    def __init__(self):
        self.is_slow, self.waiting, self.wakings = False, [], 0
        self._readings, self._numbers = {}, itertools.count()

    def photo_of(self, *detected_cards):
        """Bytes that will be read as holding these cards."""
        photo = b"photo %d;" % next(self._numbers)
        crops = tuple(b"crop %d of %s" % (n, photo) for n in range(len(detected_cards)))
        preview, middle = b"preview of " + photo, b"middle of " + photo
        self._readings[photo] = Reading(preview, (800, 600), detected_cards, crops, middle)
        return photo

    def read(self, content, on_progress):
        if content not in self._readings:
            raise BadPhoto("That file is not a picture.")
        on_progress(0.4)
        self.waiting.append((future := Future(), self._readings[content]))
        if not self.is_slow:
            self.finish()
        return future

    def finish(self, problem=None):
        future, reading = self.waiting.pop(0)
        future.set_exception(BadPhoto(problem)) if problem else future.set_result(reading)

    def wake(self):
        self.wakings += 1


@pytest.fixture
def reader(app, laptop, monkeypatch):
    scripted = ScriptedReader()
    app.extensions["photos"] = Photos(laptop.catalogue, scripted.read, scripted.wake)
    monkeypatch.setattr("companion.photos.reader.is_installed", lambda: True)
    return scripted
