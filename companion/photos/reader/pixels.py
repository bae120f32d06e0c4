"""A photo's pixels: cutting any tilted part upright, and finding where there is fine detail."""

import math

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray
from PIL import Image

from companion.photos.reader.shapes import Box

_SMALLEST_SIDE = 256

_PIXELS = 300_000
_FULL_DETAIL = 97  # the percentile from which more contrast counts for nothing
_PATCH = 25  # pixels: about half of the smallest card that can be read
_BUSY = 0.4  # beside the busiest patch
_CARD_LIKE = 0.4  # beside the cards that were found


class Pixels:
    """A photo at several sizes."""

    def __init__(self, photo: Image.Image) -> None:
        width, height = photo.size
        self.whole = Box(complex(width, height) / 2, 1, width, height)
        # Shrinking by more than half at once would skip pixels, and with them thin strokes.
        self._halvings: list[MatLike] = [np.asarray(photo)]
        while min(photo.size) >= _SMALLEST_SIDE:
            photo = photo.reduce(2)
            self._halvings.append(np.asarray(photo))

    def reach(self, box: Box, width: int, height: int) -> NDArray[np.bool_]:
        """Return which pixels of a cut lie inside the photo. The others repeat its edge."""
        corners = np.array([box.place(corner) for corner in self.whole.outline]) * (width, height)
        inside = np.zeros((height, width), np.uint8)
        cv2.fillConvexPoly(inside, corners.round().astype(np.int32), 1)
        return inside.astype(np.bool_)

    def cut(self, box: Box, width: int, height: int) -> MatLike:
        """Return a part of the photo, upright and at that size."""
        shrinking = min(box.width / width, box.height / height)
        halvings = min(int(math.log2(max(shrinking * 1.2, 1))), len(self._halvings) - 1)
        across = box.way * box.width / width / 2**halvings
        down = box.way * 1j * box.height / height / 2**halvings
        # OpenCV counts from the middle of a pixel, and a box from its corner.
        start = box.at(0, 0) / 2**halvings + (across + down - 1 - 1j) / 2
        steps = np.array([across, down, start])
        return cv2.warpAffine(
            self._halvings[halvings],
            np.array([steps.real, steps.imag]),
            (width, height),
            flags=cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if shrinking < 1 else cv2.INTER_LINEAR),
            borderMode=cv2.BORDER_REPLICATE,
        )


class Detail:
    """Where a photo has fine detail, as cards do and tables mostly do not."""

    def __init__(self, pixels: Pixels) -> None:
        self.whole = whole = pixels.whole
        self._scale = math.sqrt(_PIXELS / whole.width / whole.height)
        size = math.ceil(whole.width * self._scale), math.ceil(whole.height * self._scale)
        grey = cv2.cvtColor(pixels.cut(whole, *size), cv2.COLOR_RGB2GRAY)
        # Corners, not edges: wood grain and a table's rim change in only one direction.
        corners = np.sqrt(np.abs(cv2.cornerMinEigenVal(grey, 3)))
        self._map = np.minimum(corners / (np.percentile(corners, _FULL_DETAIL) or 1), 1)
        self._left = self._map.copy()

    def extent(self) -> Box:
        """Return the part of the photo that has all its busy patches."""
        patches = cv2.blur(self._map, (_PATCH, _PATCH))
        busy = (patches >= _BUSY * patches.max()).astype(np.uint8)
        busy = cv2.dilate(busy, np.ones((_PATCH, _PATCH), np.uint8)).astype(np.uint8)
        left, top, width, height = (each / self._scale for each in cv2.boundingRect(busy))
        return Box(complex(left + width / 2, top + height / 2), 1, width, height)

    def rule_out(self, area: Box) -> None:
        """Leave an area out of the search for gaps."""
        corners = np.array([(each.real, each.imag) for each in area.outline]) * self._scale
        cv2.fillConvexPoly(self._left, corners.round().astype(np.int32), 0)

    def gap(self, cards: list[Box], width: float) -> complex | None:
        """Return the middle of the busiest place left, if a card of that width may lie there."""
        window = (max(round(width * self._scale), 1),) * 2
        left = cv2.blur(self._left, window, borderType=cv2.BORDER_CONSTANT)
        _, most, _, (x, y) = cv2.minMaxLoc(left)
        usual = np.median([self._mean_around(card) for card in cards]) if cards else 1
        return complex(x, y) / self._scale if most > _CARD_LIKE * usual else None

    def _mean_around(self, card: Box) -> float:
        centre, side = card.centre * self._scale, max(round(card.width * self._scale), 1)
        return float(cv2.getRectSubPix(self._map, (side, side), (centre.real, centre.imag)).mean())
