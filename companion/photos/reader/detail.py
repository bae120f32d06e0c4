"""Where a photo has fine detail, as cards do and tables mostly do not."""

import math

import cv2
import numpy as np

from companion.photos.reader.pixels import Pixels
from companion.photos.reader.shapes import Box

_PIXELS = 300_000
_FULL_DETAIL = 97  # the percentile from which more contrast counts for nothing
_PATCH = 25  # pixels: about half of the smallest card that can be read
_BUSY = 0.4  # beside the busiest patch
_CARD_LIKE = 0.4  # beside the cards that were found


class Detail:
    def __init__(self, pixels: Pixels) -> None:
        self._whole = whole = pixels.whole
        self._scale = math.sqrt(_PIXELS / whole.width / whole.height)
        size = math.ceil(whole.width * self._scale), math.ceil(whole.height * self._scale)
        grey = cv2.cvtColor(pixels.cut(whole, *size), cv2.COLOR_RGB2GRAY)
        # Corners, not edges: wood grain and a table's rim change in only one direction.
        corners = np.sqrt(np.abs(cv2.cornerMinEigenVal(grey, 3)))
        self._map = np.minimum(corners / (np.percentile(corners, _FULL_DETAIL) or 1), 1)
        self._left = self._map.copy()

    def extent(self) -> Box:
        """The part of the photo that has all its busy patches."""
        patches = cv2.blur(self._map, (_PATCH, _PATCH))
        busy = (patches >= _BUSY * patches.max()).astype(np.uint8)
        busy = cv2.dilate(busy, np.ones((_PATCH, _PATCH), np.uint8)).astype(np.uint8)
        left, top, width, height = (each / self._scale for each in cv2.boundingRect(busy))
        return Box(complex(left + width / 2, top + height / 2), 1, width, height)

    def rule_out(self, area: Box) -> None:
        corners = np.array([(each.real, each.imag) for each in area.outline]) * self._scale
        cv2.fillConvexPoly(self._left, corners.round().astype(np.int32), 0)

    def gap(self, cards: list[Box], width: float) -> complex | None:
        """The middle of the busiest place that is left, if a card of that width may lie there."""
        window = (max(round(width * self._scale), 1),) * 2
        left = cv2.blur(self._left, window, borderType=cv2.BORDER_CONSTANT)
        _, most, _, (x, y) = cv2.minMaxLoc(left)
        usual = np.median([self._mean_around(card) for card in cards]) if cards else 1
        return complex(x, y) / self._scale if most > _CARD_LIKE * usual else None

    def _mean_around(self, card: Box) -> float:
        centre, side = card.centre * self._scale, max(round(card.width * self._scale), 1)
        return float(cv2.getRectSubPix(self._map, (side, side), (centre.real, centre.imag)).mean())
