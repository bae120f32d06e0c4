"""Stands in for the child process, so that the pages can be tested without the photos extra."""

import itertools

import pytest

from companion.catalogue.errors import BadPhoto
from companion.photos.reader import Crop, DetectedCard, Progress, Reading
from companion.photos.reading import Reader

JPEG = b"\xff\xd8\xff"


def seen(*candidates, sure=True, at=(0.5, 0.5), **more):
    x, y = at
    corners = (x - 0.1, y - 0.1), (x + 0.1, y - 0.1), (x + 0.1, y + 0.1), (x - 0.1, y + 0.1)
    return DetectedCard(
        corners=corners, candidates=candidates, sure=sure and bool(candidates), **more
    )


def crop_of(photo, number=0):
    return JPEG + b"crop %d of %s" % (number, photo)


class ScriptedReader(Reader):
    def __init__(self, laptop):
        super().__init__()
        self.is_slow, self.waiting, self.wakings, self.off = False, [], 0, ""
        self._laptop, self._readings, self._numbers = laptop, {}, itertools.count()

    def photo_of(self, *cards, looks=()):
        """Bytes that will be read as holding these cards."""
        photo = b"photo %d;" % next(self._numbers)
        looks = looks or [b""] * len(cards)
        crops = tuple(Crop(crop_of(photo, number), look) for number, look in enumerate(looks))
        ids = (each for card in cards for each in (*card.candidates, *card.reprints))
        printings = {each: self._laptop.catalogue.get(each) for each in ids}
        preview, middle = b"preview of " + photo, JPEG + b"middle of " + photo
        self._readings[photo] = Reading(preview, (800, 600), cards, crops, middle, printings)
        return photo

    def why_off(self):
        return self.off

    def wake(self):
        self.wakings += 1

    def check(self, content):
        if content not in self._readings:
            raise BadPhoto("That file is not a picture.")

    def start(self, job, content):
        reading = self._readings[content]
        first = tuple(each.jpeg for each in reading.crops[:1])
        for news in (Progress(0.2, first), Progress(0.4)):
            self.hear(self._laptop.database, job, news)
        self.waiting.append((job, reading))
        if not self.is_slow:
            self.finish()

    def finish(self, problem=None):
        job, reading = self.waiting.pop(0)
        self.hear(self._laptop.database, job, problem or reading)

    def restart(self):
        self.under_way.clear()
        self.waiting.clear()


@pytest.fixture
def reader(app, laptop):
    app.extensions["photo_reader"] = scripted = ScriptedReader(laptop)
    return scripted
