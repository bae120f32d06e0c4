"""A photo's pixels: cutting any tilted part upright, and the filters that the reader needs.

They are written for NumPy, which is the one image library that runs on both hosts.
"""

import math
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from companion.photos.reader.shapes import Box

Colours = NDArray[np.uint8]  # by row, column and then red, green and blue
Levels = NDArray[np.float32]  # by row and column

_SMALLEST_SIDE = 256


class Picture(Protocol):
    """A photo, as a host holds it."""

    size: tuple[int, int]

    def halved(self) -> Self:
        """Return it at half its width and height."""

    def sampled(
        self, start: complex, across: complex, down: complex, size: tuple[int, int]
    ) -> Colours:
        """Return a grid of its colours, which has its corner at `start` and takes these steps."""

    async def jpeg(self, colours: Colours) -> bytes:
        """Return any colours as a JPEG."""


class Pixels:
    """A photo at several sizes."""

    def __init__(self, photo: Picture) -> None:
        width, height = photo.size
        self.whole = Box(complex(width, height) / 2, 1, width, height)
        self.jpeg = photo.jpeg
        # Shrinking by more than half at once would skip pixels, and with them thin strokes.
        self._halvings = [photo]
        while min(photo.size) >= _SMALLEST_SIDE:
            self._halvings.append(photo := photo.halved())

    def cut(self, box: Box, width: int, height: int) -> Colours:
        """Return a part of the photo, upright and at that size. What lies beyond it is made up."""
        shrinking = min(box.width / width, box.height / height)
        halvings = min(int(math.log2(max(shrinking * 1.2, 1))), len(self._halvings) - 1)
        across = box.way * box.width / width / 2**halvings
        down = box.way * 1j * box.height / height / 2**halvings
        start = box.at(0, 0) / 2**halvings
        return self._halvings[halvings].sampled(start, across, down, (width, height))


def lie_within(area: Box, grid: Box, width: int, height: int) -> NDArray[np.bool_]:
    """Return which pixels lie within an area, where `grid` is cut at that size."""
    corner = area.place(grid.at(0, 0))
    right, bottom = area.place(grid.at(1, 0)), area.place(grid.at(0, 1))
    columns = (np.arange(width, dtype=np.float32) + 0.5) / width
    rows = (np.arange(height, dtype=np.float32)[:, None] + 0.5) / height
    across, down = (
        np.abs(
            columns * (right[n] - corner[n]) + (rows * (bottom[n] - corner[n]) + corner[n] - 0.5)
        )
        for n in (0, 1)
    )
    return np.asarray((across <= 0.5) & (down <= 0.5))


def slopes(levels: Levels) -> tuple[Levels, Levels]:
    """Return how steeply the last two axes' levels change across and down: Sobel's filter."""
    padded = np.pad(levels, [(0, 0)] * (levels.ndim - 2) + [(1, 1)] * 2, "reflect")
    across = padded[..., 2:] - padded[..., :-2]
    down = padded[..., 2:, :] - padded[..., :-2, :]
    return (
        across[..., :-2, :] + 2 * across[..., 1:-1, :] + across[..., 2:, :],
        down[..., :-2] + 2 * down[..., 1:-1] + down[..., 2:],
    )


def blurred(levels: Levels, side: int, *, is_zero_beyond: bool = False) -> Levels:
    """Return the mean of the square around each pixel."""
    margins = side // 2 + 1, (side - 1) // 2
    sums = np.pad(levels, margins, "constant" if is_zero_beyond else "reflect").cumsum(axis=0)
    sums = (sums[side:] - sums[:-side]).cumsum(axis=1)
    return np.asarray((sums[:, side:] - sums[:, :-side]) / side**2)


def greatest_around(levels: Levels, rows: int, columns: int) -> Levels:
    """Return the greatest level within so many rows and columns of each pixel."""
    height, width = levels.shape
    padded = np.pad(levels, ((rows, rows), (columns, columns)), "edge")
    padded = np.max([padded[top : top + height] for top in range(2 * rows + 1)], axis=0)
    return np.asarray(
        np.max([padded[:, left : left + width] for left in range(2 * columns + 1)], axis=0)
    )
