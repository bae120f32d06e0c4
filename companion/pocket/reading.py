"""The photo reader's host inside a browser. browser/reader-worker.js is its only caller."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import msgspec
import numpy as np

from companion.catalogue.catalogue import Catalogue
from companion.photos import jpeg
from companion.photos.reader import JPEG_QUALITY
from companion.photos.reader.engine import Engine
from companion.photos.reader.ocr import Task, Tensor
from companion.photos.reader.pixels import Colours

JavaScript = Any  # an object of the worker's


class PhonePicture:
    """A photo on a canvas, as the reader's `Picture`."""

    def __init__(self, canvas: JavaScript) -> None:
        self._canvas = canvas
        self.size: tuple[int, int] = canvas.width, canvas.height

    def halved(self) -> Self:
        """Return it at half its width and height."""
        return type(self)(self._canvas.halved())

    def sampled(
        self, start: complex, across: complex, down: complex, size: tuple[int, int]
    ) -> Colours:
        """Return a grid of its colours, which has its corner at `start` and takes these steps."""
        matrix = (float(part) for each in (across, down, start) for part in (each.real, each.imag))
        grid = np.empty((size[1], size[0], 4), np.uint8)
        self._canvas.sampled(*size, *matrix).assign_to(grid.reshape(-1))
        return grid[..., :3]

    async def jpeg(self, colours: Colours) -> bytes:
        """Return any colours as a JPEG."""
        height, width, _ = colours.shape
        opaque = np.pad(colours, ((0, 0), (0, 0), (0, 1)), constant_values=255)
        made = await self._canvas.jpeg(opaque.tobytes(), width, height, JPEG_QUALITY / 100)
        return jpeg.bare(made.to_bytes())[0]


class PhoneModels:
    """The reader's `Models`, which ONNX Runtime's WebAssembly runs."""

    def __init__(self, run: JavaScript, letters: str) -> None:
        self._run, self.letters = run, letters

    async def run(self, task: Task, batch: Tensor) -> Tensor:
        """Return a model's output."""
        output = await self._run(task, batch.reshape(-1), *batch.shape)
        chances = np.empty(tuple(output.dims), np.float32)
        output.data.assign_to(chances.reshape(-1))
        return chances


class PhoneEngine:
    """Reads one photo after another. The catalogue is in `folder`."""

    def __init__(self, folder: str, run_model: JavaScript, letters: str) -> None:
        self._engine = Engine(Catalogue(Path(folder)), PhoneModels(run_model, letters))

    async def read(self, canvas: JavaScript, send: Callable[[bytes], None]) -> bytes:
        """Return a photo's reading, and send its progress meanwhile. Both are packed."""
        pack = msgspec.msgpack.encode
        return pack(await self._engine.read(PhonePicture(canvas), lambda news: send(pack(news))))
