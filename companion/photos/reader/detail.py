"""Where a photo has fine detail, as cards do and tables mostly do not."""

import math
from functools import cached_property
from statistics import median

import numpy as np
from numpy.typing import NDArray

from companion.photos.reader.pixels import Levels, Pixels, blurred, lie_within, slopes
from companion.photos.reader.shapes import Box

_PIXELS = 300_000
_BRIGHTNESS = np.array([0.299, 0.587, 0.114], np.float32)  # of red, green and blue
_FULL_DETAIL = 97  # the percentile from which more contrast counts for nothing
_PATCH = 25  # pixels: about half of the smallest card that can be read
_BUSY = 0.4  # beside the busiest patch
_CARD_LIKE = 0.4  # beside the cards that were found


class Detail:
    """A map of one photo's detail, and of how much of it is still unexplained."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels, self.whole = pixels, pixels.whole
        self._scale = math.sqrt(_PIXELS / self.whole.width / self.whole.height)
        self._ruled_out: set[Box] = set()

    @cached_property
    def _map(self) -> Levels:
        size = (math.ceil(side * self._scale) for side in self.whole[2:])
        corners = _corners(self._pixels.cut(self.whole, *size) @ _BRIGHTNESS)
        corners /= float(np.percentile(corners, _FULL_DETAIL) or 1)
        return corners.clip(max=1)

    @cached_property
    def _left(self) -> Levels:
        return self._map.copy()

    def extent(self) -> Box:
        """Return the part of the photo that has all its busy patches."""
        patches = blurred(self._map, _PATCH)
        busy = patches >= _BUSY * patches.max()
        (left, right), (top, bottom) = (self._span(busy.any(axis=axis)) for axis in (0, 1))
        return Box(complex(left + right, top + bottom) / 2, 1, right - left, bottom - top)

    def rule_out(self, area: Box) -> None:
        """Leave an area out of the search for gaps."""
        if area not in self._ruled_out:
            self._ruled_out.add(area)
            height, width = self._left.shape
            self._left[lie_within(area, self.whole, width, height)] = 0

    def gap(self, cards: list[Box], width: float) -> complex | None:
        """Return the middle of the busiest place left, if a card of that width may lie there."""
        left = blurred(self._left, max(round(width * self._scale), 1), is_zero_beyond=True)
        y, x = np.unravel_index(left.argmax(), left.shape)
        usual = median(map(self._mean_around, cards)) if cards else 1
        return complex(x, y) / self._scale if left[y, x] > _CARD_LIKE * usual else None

    def _span(self, is_busy: NDArray[np.bool_] | np.bool_) -> tuple[float, float]:
        places = np.flatnonzero(is_busy)
        start, end = int(places[0]) - _PATCH // 2, int(places[-1]) + 1 + _PATCH // 2
        return max(start, 0) / self._scale, min(end, is_busy.size) / self._scale

    def _mean_around(self, card: Box) -> float:
        centre, side = card.centre * self._scale, max(round(card.width * self._scale), 1)
        steps = np.arange(side) - side // 2
        rows = self._map.take(steps + round(centre.imag), axis=0, mode="clip")
        return float(rows.take(steps + round(centre.real), axis=1, mode="clip").mean())


def _corners(grey: Levels) -> Levels:
    """How much each pixel is a corner. Wood grain and a table's rim change only one way."""
    across, down = slopes(grey)
    a, b, c = (blurred(each.astype(float), 3) for each in (across**2, across * down, down**2))
    return np.asarray(np.sqrt(np.abs(a + c - np.sqrt((a - c) ** 2 + 4 * b**2))), np.float32)
