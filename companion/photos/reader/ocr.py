"""Finding and reading lines of print, with the three models in RapidOCR's wheel.

They are run directly. RapidOCR's own pipeline reads every line, pads each to 320 pixels, and
fetches a model that it misses.
"""

import cmath
import math
import os
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from statistics import fmean
from typing import TYPE_CHECKING

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.photos.reader.pixels import Pixels
from companion.photos.reader.shapes import Box, Line

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

STRIP_HEIGHT = 48
_TURNING_WIDTH = 192
_MOST_THREADS = 4
_FATAL_ONLY = 4

_GRID = 32
_CORE = 0.2  # the least chance at which a pixel counts as print
_LEAST_CHANCE = 0.35
_THINNEST_CORE, _THINNEST_LINE = 2, 13  # faint print has too thin a core for its letters
_SPREAD = 1.6  # how far a line reaches beyond its core, as the model was trained
_CLEAR = 0.85
# The round symbol after an HP passes for one more digit, but a doubtful one.
_HP_AND_SYMBOL, _REAL_DIGIT = re.compile(r"\d0\d$"), 0.8
_SQUEEZE, _SHARP_HEIGHT = 0.75, 24  # print of so many pixels reads as well narrower, and sooner
_NARROWEST_STRIP, _WIDEST_STRIP = 32, 640


class Models:
    """The models: one finds print, one turns it upright, and one reads it."""

    def __init__(self) -> None:
        cv2.setNumThreads(1)
        # Loading changes how a thread rounds floats for good, so the models have their own.
        self._thread = ThreadPoolExecutor(1)
        self._finder, self._turner, self._reader = self._thread.map(_load, ("det", "cls", "rec"))
        letters = self._reader.get_modelmeta().custom_metadata_map["character"].splitlines()
        self._alphabet = ["", *letters, " "]

    def find(self, picture: MatLike) -> NDArray[np.float32]:
        """Return each pixel's chance of lying in the core of a line. Sides are multiples of 32."""
        return np.squeeze(self._run(self._finder, picture))

    def is_upside_down(self, strip: MatLike) -> bool:
        """Say whether a line of print seems to be upside down."""
        width = min(strip.shape[1], _TURNING_WIDTH)
        padded = np.full((STRIP_HEIGHT, _TURNING_WIDTH, 3), 128, np.uint8)
        padded[:, :width] = strip[:, :width]
        return bool(self._run(self._turner, padded).argmax())

    def read(self, strip: MatLike) -> list[tuple[str, float]]:
        """Return the letters of one upright line, each with the confidence in it."""
        chances = self._run(self._reader, strip)[0]
        likeliest = chances.argmax(axis=1)
        # A letter spans several steps, and a blank parts the two halves of a double letter.
        steps = np.flatnonzero((np.diff(likeliest, prepend=0) != 0) & (likeliest != 0))
        return [(self._alphabet[likeliest[step]], float(chances[step].max())) for step in steps]

    def _run(self, model: "InferenceSession", picture: MatLike) -> NDArray[np.float32]:
        batch = cv2.dnn.blobFromImage(picture, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)
        return self._thread.submit(model.run, None, {"x": batch}).result()[0]


class Scanner:
    """Runs the models on parts of one photo."""

    def __init__(self, models: Models, pixels: Pixels) -> None:
        self._models, self._pixels = models, pixels

    def find(self, area: Box, pixel_count: float) -> list[Box]:
        """Return where there is print, with the area scaled to about that many pixels."""
        scale = math.sqrt(pixel_count / area.width / area.height)
        width, height = (_GRID * math.ceil(side * scale / _GRID) for side in area[2:])
        area = area._replace(width=width / scale, height=height / scale)
        chances = self._models.find(self._pixels.cut(area, width, height))
        cores = cv2.dilate((chances > _CORE).astype(np.uint8), np.ones((2, 2), np.uint8))
        contours, _ = cv2.findContours(cores, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        boxes = []
        for contour in contours:
            (x, y), sides, degrees = cv2.minAreaRect(contour)
            if min(sides) < _THINNEST_CORE or _mean_inside(chances, contour) < _LEAST_CHANCE:
                continue
            spread = _SPREAD * math.prod(sides) / sum(sides)
            way = area.way * cmath.rect(1, math.radians(degrees))
            centre = area.at(x / width, y / height)
            lengths = (max(side + spread, _THINNEST_LINE) / scale for side in sides)
            box = Box(centre, way, *lengths)
            boxes.append(box if box.width >= box.height else box.turned(1))
        return boxes

    def read(self, box: Box) -> Line:
        """Read a line that is the right way up."""
        letters = self._models.read(self._strip(box))
        if not letters:
            return Line(box, "", 0)
        text, confidences = "".join(x for x, _ in letters), [x for _, x in letters]
        if _HP_AND_SYMBOL.search(text) and confidences[-1] < _REAL_DIGIT <= confidences[-2]:
            text = text[:-1]
        return Line(box, text.strip(), fmean(confidences))

    def read_either_way(self, box: Box) -> Line:
        """Read a line that may be upside down."""
        if self._models.is_upside_down(self._strip(box)):
            box = box.turned(2)
        line = self.read(box)
        if line.confidence >= _CLEAR:
            return line
        return max(line, self.read(box.turned(2)), key=lambda each: each.confidence)

    def _strip(self, box: Box) -> MatLike:
        squeeze = _SQUEEZE if box.height >= _SHARP_HEIGHT else 1
        width = round(squeeze * STRIP_HEIGHT * box.width / box.height)
        return self._pixels.cut(box, min(max(width, _NARROWEST_STRIP), _WIDEST_STRIP), STRIP_HEIGHT)


def _load(task: str) -> "InferenceSession":
    # ONNX Runtime reports to Microsoft, and keeps an id on disk, unless told before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(_FATAL_ONLY)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(os.cpu_count() or 1, _MOST_THREADS)
    options.enable_cpu_mem_arena = False  # it would keep the largest photo's memory for good
    # Three models take turns, and the idle threads of one must not hold up the next.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # The finder meets floats so near zero that Intel's processors take three times as long.
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    folder = files("rapidocr") / "models"
    model = max(str(each) for each in folder.iterdir() if f"_{task}_" in each.name)
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _mean_inside(chances: MatLike, contour: MatLike) -> float:
    left, top, width, height = cv2.boundingRect(contour)
    mask = np.zeros((height, width), np.uint8)
    cv2.fillPoly(mask, [contour], 1, offset=(-left, -top))
    return cv2.mean(chances[top : top + height, left : left + width], mask)[0]
