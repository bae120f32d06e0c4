"""Scaling and turning a photo on a laptop, with OpenCV."""

from io import BytesIO
from typing import Self

import cv2
import numpy as np
from PIL import Image

from companion.photos.reader import JPEG_QUALITY
from companion.photos.reader.pixels import Colours
from companion.server.photo_files import open_photo

cv2.setNumThreads(1)


class LaptopPicture:
    """A photo, as the reader's `Picture`."""

    def __init__(self, colours: Colours) -> None:
        self._colours = colours
        self.size = colours.shape[1], colours.shape[0]

    @classmethod
    def open(cls, content: bytes) -> Self:
        """Return the picture in a file. Raises BadPhoto."""
        return cls(np.asarray(open_photo(content)))

    def halved(self) -> Self:
        """Return it at half its width and height."""
        width, height = (side // 2 for side in self.size)
        even = self._colours[: 2 * height, : 2 * width]
        return type(self)(
            np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        )

    def sampled(
        self, start: complex, across: complex, down: complex, size: tuple[int, int]
    ) -> Colours:
        """Return a grid of its colours, which has its corner at `start` and takes these steps."""
        # OpenCV counts from the middle of a pixel, and a box from its corner.
        steps = np.array([across, down, start + (across + down - 1 - 1j) / 2])
        is_enlarged = min(abs(across), abs(down)) < 1
        grid = cv2.warpAffine(
            self._colours,
            np.array([steps.real, steps.imag]),
            size,
            flags=cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if is_enlarged else cv2.INTER_LINEAR),
            borderMode=cv2.BORDER_REPLICATE,
        )
        return np.asarray(grid)

    async def jpeg(self, colours: Colours) -> bytes:
        """Return any colours as a JPEG."""
        Image.fromarray(colours).save(saved := BytesIO(), "JPEG", quality=JPEG_QUALITY)
        return saved.getvalue()
