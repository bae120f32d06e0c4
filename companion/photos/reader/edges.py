"""Finding a card's four edges near where its print says that they should be."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.photos.reader.pixels import Pixels
from companion.photos.reader.shapes import CARD_SHAPE, Box, Fit, Outline

Points = NDArray[np.complex128]
Strengths = NDArray[np.float32]

_WIDTH = 144  # of the guessed card, in the patch that is searched
_HEIGHT = round(_WIDTH * CARD_SHAPE)
_MARGIN = 72
_REACH = (16, 44, 60, 34)  # how far off the top, right, bottom and left may be, in pixels
_SLOPES = np.linspace(-0.27, 0.27, 37)
_ALONG = np.linspace(0.06, 0.94, 32)  # the corners are round
_CHOICES = 6
_FULL_CONTRAST = 45
_UNSEEN = 0.6  # the strength of an edge beyond the photo, where a closely cropped card has its own
_SHAPE_TOLERANCE = 0.04
_SHAPE_COST, _SKEW_COST, _DRIFT_COST = 1.2, 0.35, 0.15
_SIZE_BONUS = 0.45  # the inner side of the border is as clear an edge as its outer side


def fit(pixels: Pixels, guess: Box) -> Fit:
    """Return the likeliest outline near a guess.

    A side that shows no edge stays about where it was.
    """
    width, height = _WIDTH + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN
    area = guess._replace(
        width=guess.width * width / _WIDTH, height=guess.height * height / _HEIGHT
    )
    strengths = _strengths(pixels.cut(area, width, height))
    strengths[:, ~pixels.reach(area, width, height)] = _UNSEEN
    guessed = Box(complex(width, height) / 2, 1, _WIDTH, _HEIGHT).outline
    sides = [
        _likely_lines(strengths[side % 2], guessed[side], guessed[(side + 1) % 4], _REACH[side])
        for side in range(4)
    ]
    choices = np.indices([len(each) for each in sides]).reshape(4, -1)
    lines = [each[chosen] for each, chosen in zip(sides, choices, strict=True)]
    corners = np.array([_crossing(lines[side - 1], lines[side]) for side in range(4)])
    ends = np.roll(corners, -1, axis=0)
    support = np.mean([_support(strengths[n % 2], corners[n], ends[n]) for n in range(4)], axis=0)
    merit = support + _likelihood(ends - corners)
    best = np.argmax(merit)
    found = (area.at((x.real + 0.5) / width, (x.imag + 0.5) / height) for x in corners[:, best])
    return Fit(Outline(*map(complex, found)), float(support[best]), float(merit[best]))


def _strengths(patch: MatLike) -> Strengths:
    """How clearly each pixel lies on an edge that runs across, and on one that runs down."""
    colours = cv2.split(patch)
    across, down = (
        np.sqrt(sum(np.square(cv2.Sobel(colour, cv2.CV_32F, dx, 1 - dx)) for colour in colours))
        for dx in (0, 1)
    )
    # Artwork and cloth change in every direction, and an edge in only one.
    each, other = np.array([across, down]), np.array([down, across])
    return np.asarray(np.clip((each - other) / (other + _FULL_CONTRAST), 0, 1))


def _likely_lines(strength: Strengths, start: complex, end: complex, reach: int) -> Points:
    """The guessed side and the clearest lines near it, each as two of its points."""
    length = abs(end - start)
    inward = 1j * (end - start) / length
    offsets, slopes = np.meshgrid(np.arange(-reach, reach + 1), _SLOPES)
    starts = start + inward * (offsets - slopes * length / 2)
    ends = end + inward * (offsets + slopes * length / 2)
    support = _support(strength, starts, ends)
    peaks = np.flatnonzero(support == cv2.dilate(support, np.ones((9, 5), np.uint8)))
    best = peaks[np.argsort(-support.flat[peaks], kind="stable")[:_CHOICES]]
    return np.array([(start, end), *zip(starts.flat[best], ends.flat[best], strict=True)])


def _support(strength: Strengths, starts: Points, ends: Points) -> Strengths:
    """The mean strength along each line."""
    points = starts.reshape(-1, 1) + (ends - starts).reshape(-1, 1) * _ALONG
    across, down = points.real.astype(np.float32), points.imag.astype(np.float32)
    samples = np.asarray(cv2.remap(strength, across, down, cv2.INTER_NEAREST), np.float32)
    return np.reshape(samples.mean(axis=1), starts.shape)


def _crossing(first: Points, second: Points) -> Points:
    way, other_way = first[:, 1] - first[:, 0], second[:, 1] - second[:, 0]
    share = ((second[:, 0] - first[:, 0]) / other_way).imag / (way / other_way).imag
    return np.asarray(first[:, 0] + share * way)


def _likelihood(sides: Points) -> Strengths:
    """Higher for shapes that are more like a card's, and nearer the guessed size."""
    top, right, bottom, left = np.abs(sides)
    misshape = np.abs(np.log((left + right) / (top + bottom) / CARD_SHAPE))
    skew = np.abs(np.angle(np.roll(sides, -1, axis=0) / sides / 1j)).mean(axis=0)
    size = np.log((top + bottom) * (left + right) / (4 * _WIDTH * _HEIGHT)) / 2
    return np.asarray(
        _SIZE_BONUS * size
        - _DRIFT_COST * (size / 0.3) ** 2
        - _SHAPE_COST * np.maximum(misshape - _SHAPE_TOLERANCE, 0)
        - _SKEW_COST * skew
    )
