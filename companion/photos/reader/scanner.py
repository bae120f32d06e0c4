"""Finding and reading lines of print in one photo."""

import cmath
import math
import re
from statistics import fmean

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.photos.reader.models import STRIP_HEIGHT, Models
from companion.photos.reader.pixels import Pixels
from companion.photos.reader.shapes import Box, Line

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


class Scanner:
    def __init__(self, models: Models, pixels: Pixels) -> None:
        self._models, self._pixels = models, pixels

    def find(self, area: Box, pixel_count: float) -> list[Box]:
        """Where there is print, with the area scaled to about that many pixels."""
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
        letters = self._models.read(self._strip(box))
        if not letters:
            return Line(box, "", 0)
        text, confidences = "".join(x for x, _ in letters), [x for _, x in letters]
        if _HP_AND_SYMBOL.search(text) and confidences[-1] < _REAL_DIGIT <= confidences[-2]:
            text = text[:-1]
        return Line(box, text.strip(), fmean(confidences))

    def read_either_way(self, box: Box) -> Line:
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


def _mean_inside(chances: MatLike, contour: MatLike) -> float:
    left, top, width, height = cv2.boundingRect(contour)
    mask = np.zeros((height, width), np.uint8)
    cv2.fillPoly(mask, [contour], 1, offset=(-left, -top))
    return cv2.mean(chances[top : top + height, left : left + width], mask)[0]
