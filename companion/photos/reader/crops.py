"""The small pictures that stand in for a photo once it has been read."""

import numpy as np

from companion.photos.reader import CROP_SIZE, Crop
from companion.photos.reader.pixels import Colours, Pixels
from companion.photos.reader.shapes import Box, Outline

_PREVIEW_SIDE = 900
_LOOK_GRID = 10, 6  # rows and columns, which divide the crop's
_ARTWORK = np.s_[1:6, 1:5]  # of that grid


async def preview(pixels: Pixels) -> tuple[bytes, tuple[int, int]]:
    """Return the whole photo as a small JPEG, and its size."""
    scale = min(_PREVIEW_SIDE / max(pixels.whole[2:]), 1)
    width, height = (max(round(side * scale), 1) for side in pixels.whole[2:])
    return await pixels.jpeg(pixels.cut(pixels.whole, width, height)), (width, height)


async def middle(pixels: Pixels) -> bytes:
    """Return as much of the photo as has the shape of a card."""
    whole, (width, height) = pixels.whole, CROP_SIZE
    scale = min(whole.width / width, whole.height / height)
    box = whole._replace(width=width * scale, height=height * scale)
    return await pixels.jpeg(pixels.cut(box, width, height))


async def card(pixels: Pixels, outline: Outline) -> Crop:
    """Return a card as if seen from straight above."""
    colours = _straightened(pixels, outline)
    (rows, columns), (width, height) = _LOOK_GRID, CROP_SIZE
    look = colours.reshape(rows, height // rows, columns, width // columns, 3).mean(axis=(1, 3))
    return Crop(await pixels.jpeg(colours), look[_ARTWORK].astype(np.uint8).tobytes())


def _straightened(pixels: Pixels, outline: Outline) -> Colours:
    """A cut can only be a rectangle, so one is taken around the card and then stretched."""
    width, height = CROP_SIZE
    reach = np.abs(np.array([outline.box.place(corner) for corner in outline]) - 0.5).max()
    growth = min(2 * float(reach), 2)
    area: Box = outline.box.grown(growth)
    size = round(width * growth) + 1, round(height * growth) + 1
    around = pixels.cut(area, *size).reshape(-1, 3).astype(np.float32)
    across = ((np.arange(width) + 0.5) / width).astype(np.float32)
    down = ((np.arange(height) + 0.5) / height).astype(np.float32)[:, None]
    corners = (np.array([area.place(corner) for corner in outline]) * size - 0.5).astype(np.float32)
    x, y = (
        np.clip((a + (b - a) * across) * (1 - down) + (d + (c - d) * across) * down, 0, side - 1.01)
        for (a, b, c, d), side in zip(corners.T, size, strict=True)
    )
    places = y.astype(np.intp) * size[0] + x.astype(np.intp)
    rightward, downward = (x - np.floor(x))[..., None], (y - np.floor(y))[..., None]
    upper, lower = (
        around.take(row, axis=0) * (1 - rightward) + around.take(row + 1, axis=0) * rightward
        for row in (places, places + size[0])
    )
    return np.asarray(upper + (lower - upper) * downward + 0.5, np.uint8)
