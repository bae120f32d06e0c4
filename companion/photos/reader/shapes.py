"""Shapes in a photo. A point is a complex number, in pixels, so that multiplying turns it."""

import cmath
import math
from typing import NamedTuple

CARD_SHAPE = 88 / 63  # its height over its width
_SAME_WAY = math.radians(22)


class Box(NamedTuple):
    """A rectangle at any tilt."""

    centre: complex
    way: complex  # of length 1, from its left to its right
    width: float
    height: float

    def at(self, across: float, down: float) -> complex:
        """Return the point at these fractions of its width and height, from its top left."""
        offset = complex((across - 0.5) * self.width, (down - 0.5) * self.height)
        return self.centre + offset * self.way

    def place(self, point: complex) -> tuple[float, float]:
        """Return how far across and down a point is: the reverse of `at`."""
        offset = (point - self.centre) / self.way
        return offset.real / self.width + 0.5, offset.imag / self.height + 0.5

    def holds(self, point: complex) -> bool:
        """Say whether a point lies inside."""
        return all(0 <= fraction <= 1 for fraction in self.place(point))

    def part(self, left: float, top: float, right: float, bottom: float) -> "Box":
        """Return the rectangle between these fractions of its width and height."""
        centre = self.at((left + right) / 2, (top + bottom) / 2)
        return Box(centre, self.way, self.width * (right - left), self.height * (bottom - top))

    def grown(self, factor: float) -> "Box":
        """Return it scaled about its centre."""
        return self._replace(width=self.width * factor, height=self.height * factor)

    def turned(self, quarters: int) -> "Box":
        """Return the same rectangle, with another side as its top."""
        width, height = (self.height, self.width) if quarters % 2 else (self.width, self.height)
        return Box(self.centre, self.way * 1j**quarters, width, height)

    def facing(self, way: complex) -> "Box":
        """Return the same rectangle, as nearly that way up as it can be."""
        return self.turned(round(cmath.phase(way / self.way) / (math.pi / 2)))

    def runs_with(self, other: "Box") -> bool:
        """Say whether the two are about the same way up."""
        return abs(cmath.phase(self.way / other.way)) < _SAME_WAY

    @property
    def outline(self) -> "Outline":
        return Outline(self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1))


class Outline(NamedTuple):
    """A card's corners, which perspective keeps from being a rectangle."""

    top_left: complex
    top_right: complex
    bottom_right: complex
    bottom_left: complex

    @property
    def box(self) -> Box:
        across = (self.top_right - self.top_left + self.bottom_right - self.bottom_left) / 2
        down = (self.bottom_left - self.top_left + self.bottom_right - self.top_right) / 2
        return Box(sum(self) / 4, across / abs(across), abs(across), abs(down))

    def place(self, point: complex) -> tuple[float, float]:
        """Return how far across and down a point is, as fractions of the card."""
        left = _distance(point, self.bottom_left, self.top_left)
        right = _distance(point, self.top_right, self.bottom_right)
        top = _distance(point, self.top_left, self.top_right)
        bottom = _distance(point, self.bottom_right, self.bottom_left)
        return left / (abs(left + right) or 1), top / (abs(top + bottom) or 1)

    def holds(self, point: complex, margin: float = 0) -> bool:
        """Say whether a point lies on the card, or within that fraction of it."""
        return all(-margin <= fraction <= 1 + margin for fraction in self.place(point))


class Line(NamedTuple):
    """A line of print, the right way up."""

    box: Box
    text: str
    confidence: float = 1


class Fit(NamedTuple):
    """An outline that was fitted to the edges in a photo."""

    outline: Outline
    support: float  # how much of the outline runs along an edge, from 0 to 1
    merit: float  # that, and how like a card's its shape is


def _distance(point: complex, start: complex, end: complex) -> float:
    """From a side that runs clockwise: positive on the inner side of it."""
    return ((point - start) / (end - start)).imag * abs(end - start)
