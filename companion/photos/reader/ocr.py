"""Finding and reading lines of print, with the three models in RapidOCR's wheel.

They are run directly. RapidOCR's own pipeline reads every line, pads each to 320 pixels, and
fetches a model that it misses.
"""

import math
import re
from statistics import fmean
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from companion.photos.reader.cores import cores_in
from companion.photos.reader.pixels import Colours, Pixels
from companion.photos.reader.shapes import Box, Line

Task = Literal["det", "cls", "rec"]  # finding print, turning it upright, and reading it
Tensor = NDArray[np.float32]

_STRIP_HEIGHT = 48
_TURNING_WIDTH = 192
_GRID = 32
_THINNEST_LINE = 13  # faint print has too thin a core for its letters
_SPREAD = 1.6  # how far a line reaches beyond its core, as the model was trained
_CLEAR = 0.85
# The round symbol after an HP passes for one more digit, but a doubtful one.
_HP_AND_SYMBOL, _REAL_DIGIT = re.compile(r"\d0\d$"), 0.8
# The label before an HP is too small to read well, which says nothing against the number.
_TINY_LABEL = re.compile(r"(?:[pP]5|[^\W\d]{1,2}) ?(?=[1-9]\d?0$)")
_SQUEEZE, _SHARP_HEIGHT = 0.75, 24  # print of so many pixels reads as well narrower, and sooner
_NARROWEST_STRIP, _WIDEST_STRIP = 32, 640


class Models(Protocol):
    """A host's way to run the models. A browser's cannot be waited for, so reading is async."""

    letters: str  # those that the reading model knows, one to a line

    async def run(self, task: Task, batch: Tensor) -> Tensor:
        """Return a model's output for a batch of one picture."""


class Scanner:
    """Runs the models on parts of one photo."""

    def __init__(self, models: Models, pixels: Pixels) -> None:
        self._models, self._pixels = models, pixels
        self._alphabet = ["", *models.letters.splitlines(), " "]

    async def find(self, area: Box, pixel_count: float) -> list[Box]:
        """Return where there is print, with the area scaled to about that many pixels."""
        scale = math.sqrt(pixel_count / area.width / area.height)
        width, height = (_GRID * math.ceil(side * scale / _GRID) for side in area[2:])
        area = area._replace(width=width / scale, height=height / scale)
        (chances,) = await self._run("det", self._pixels.cut(area, width, height))
        boxes = []
        for core in cores_in(chances):
            spread = _SPREAD * core.width * core.height / (core.width + core.height)
            centre = area.at(core.centre.real / width, core.centre.imag / height)
            lengths = (max(side + spread, _THINNEST_LINE) / scale for side in core[2:])
            box = Box(centre, area.way * core.way, *lengths)
            box = box if box.width >= box.height else box.turned(1)
            boxes.append(box if (box.way / area.way).real >= 0 else box.turned(2))
        return boxes

    async def read(self, box: Box) -> Line:
        """Read a line that is the right way up."""
        chances = await self._run("rec", self._strip(box))
        likeliest = chances.argmax(axis=1)
        # A letter spans several steps, and a blank parts the two halves of a double letter.
        steps = np.flatnonzero((np.diff(likeliest, prepend=0) != 0) & (likeliest != 0))
        if not steps.size:
            return Line(box, "", 0)
        text = "".join(self._alphabet[letter] for letter in likeliest[steps])
        confidences = chances[steps, likeliest[steps]].tolist()
        if _HP_AND_SYMBOL.search(text) and confidences[-1] < _REAL_DIGIT <= confidences[-2]:
            text = text[:-1]
        if label := _TINY_LABEL.match(text):
            confidences = confidences[label.end() :]
        return Line(box, text.strip(), fmean(confidences))

    async def read_either_way(self, box: Box) -> Line:
        """Read a line that may be upside down."""
        if await self._is_upside_down(box):
            box = box.turned(2)
        line = await self.read(box)
        if line.confidence >= _CLEAR:
            return line
        return max(line, await self.read(box.turned(2)), key=lambda each: each.confidence)

    async def _is_upside_down(self, box: Box) -> bool:
        strip = self._strip(box)[:, :_TURNING_WIDTH]
        padded = np.full((_STRIP_HEIGHT, _TURNING_WIDTH, 3), 128, np.uint8)
        padded[:, : strip.shape[1]] = strip
        return bool((await self._run("cls", padded)).argmax())

    def _strip(self, box: Box) -> Colours:
        squeeze = _SQUEEZE if box.height >= _SHARP_HEIGHT else 1
        width = round(squeeze * _STRIP_HEIGHT * box.width / box.height)
        return self._pixels.cut(
            box, min(max(width, _NARROWEST_STRIP), _WIDEST_STRIP), _STRIP_HEIGHT
        )

    async def _run(self, task: Task, colours: Colours) -> Tensor:
        # The models take planes of blue, green and red, from -1 to 1.
        batch = np.ascontiguousarray(colours.transpose(2, 0, 1)[None, ::-1], np.float32)
        batch /= 127.5
        batch -= 1
        return np.asarray((await self._models.run(task, batch))[0])
