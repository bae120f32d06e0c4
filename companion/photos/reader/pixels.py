"""A photo's pixels, from which any tilted part can be cut upright."""

import math

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray
from PIL import Image

from companion.photos.reader.shapes import Box

_SMALLEST_SIDE = 256


class Pixels:
    def __init__(self, photo: Image.Image) -> None:
        width, height = photo.size
        self.whole = Box(complex(width, height) / 2, 1, width, height)
        # Shrinking by more than half at once would skip pixels, and with them thin strokes.
        self._halvings: list[MatLike] = [np.asarray(photo)]
        while min(photo.size) >= _SMALLEST_SIDE:
            photo = photo.reduce(2)
            self._halvings.append(np.asarray(photo))

    def reach(self, box: Box, width: int, height: int) -> NDArray[np.bool_]:
        """Which pixels of a cut lie inside the photo. The others repeat its edge."""
        corners = np.array([box.place(corner) for corner in self.whole.outline]) * (width, height)
        inside = np.zeros((height, width), np.uint8)
        cv2.fillConvexPoly(inside, corners.round().astype(np.int32), 1)
        return inside.astype(np.bool_)

    def cut(self, box: Box, width: int, height: int) -> MatLike:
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
