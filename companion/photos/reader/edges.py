"""Finding a card's four edges near where its print says that they should be."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion.photos.reader.pixels import Colours, Pixels, greatest_around, lie_within, slopes
from companion.photos.reader.shapes import CARD_SHAPE, Box, Fit, Outline

Points = NDArray[np.complex128]
Strengths = NDArray[np.float32]

_WIDTH = 144  # of the guessed card, in the patch that is searched
_HEIGHT = round(_WIDTH * CARD_SHAPE)
_MARGIN = 72
_PATCH = _WIDTH + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN
_GUESSED = Box(complex(*_PATCH) / 2, 1, _WIDTH, _HEIGHT).outline
_RIM = 3  # pixels of the patch: a photo's own rim must not pass for an edge
_REACH = (16, 44, 60, 34)  # how far off the top, right, bottom and left may be, in pixels
_SLOPES = np.linspace(-0.27, 0.27, 37)
_ALONG = np.linspace(0.06, 0.94, 32, dtype=np.float32)  # the corners are round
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
    (width, height), scale = _PATCH, guess.width / _WIDTH
    area = guess._replace(width=width * scale, height=guess.height * height / _HEIGHT)
    strengths = _strengths(pixels.cut(area, width, height))
    photo, rim = pixels.whole, _RIM * scale
    seen = photo._replace(width=max(photo.width - rim, 1), height=max(photo.height - rim, 1))
    strengths[:, ~lie_within(seen, area, width, height)] = _UNSEEN
    # Beyond the patch nothing shows, so the last place of each is a zero for all points there.
    strengths = np.pad(strengths.reshape(2, -1), ((0, 0), (0, 1)))
    sides = [_likely_lines(strengths[side % 2], side) for side in range(4)]
    # Each side's choices get an axis of their own, so every outline that they make is tried.
    chosen = np.ix_(*(range(len(each)) for each in sides))
    lines = [each[choice] for each, choice in zip(sides, chosen, strict=True)]
    corners = [_crossing(lines[side - 1], lines[side]) for side in range(4)]
    along = (_places_along(corners[side], corners[(side + 1) % 4]) for side in range(4))
    support = sum(strengths[side % 2][places].mean(axis=-1) for side, places in enumerate(along))
    support, outlines = np.ravel(support) / 4, np.reshape(np.broadcast_arrays(*corners), (4, -1))
    merit = support + _likelihood(np.roll(outlines, -1, axis=0) - outlines)
    best = np.argmax(merit)
    found = (area.at((x.real + 0.5) / width, (x.imag + 0.5) / height) for x in outlines[:, best])
    return Fit(Outline(*map(complex, found)), float(support[best]), float(merit[best]))


def _strengths(patch: Colours) -> Strengths:
    """How clearly each pixel lies on an edge that runs across, and on one that runs down."""
    planes = np.ascontiguousarray(patch.transpose(2, 0, 1), np.float32)
    down, across = (np.sqrt(np.square(slope).sum(axis=0)) for slope in slopes(planes))
    # Artwork and cloth change in every direction, and an edge in only one.
    each, other = np.array([across, down]), np.array([down, across])
    return np.asarray(np.clip((each - other) / (other + _FULL_CONTRAST), 0, 1))


def _likely_lines(strength: Strengths, side: int) -> Points:
    """The guessed side and the clearest lines near it, each as two of its points."""
    starts, ends, places = _lines_near(side)
    support = strength.take(places).mean(axis=-1)
    peaks = np.flatnonzero(support == greatest_around(support, 4, 2))
    best = peaks[np.argsort(-support.flat[peaks], kind="stable")[:_CHOICES]]
    guessed = _GUESSED[side], _GUESSED[(side + 1) % 4]
    return np.array([guessed, *zip(starts.flat[best], ends.flat[best], strict=True)])


@cache
def _lines_near(side: int) -> tuple[Points, Points, NDArray[np.intp]]:
    """The starts and ends of all lines that are tried for a side, and the places along them."""
    start, end, reach = _GUESSED[side], _GUESSED[(side + 1) % 4], _REACH[side]
    length = abs(end - start)
    inward = 1j * (end - start) / length
    offsets, tilts = np.meshgrid(np.arange(-reach, reach + 1), _SLOPES)
    starts = start + inward * (offsets - tilts * length / 2)
    ends = end + inward * (offsets + tilts * length / 2)
    return starts, ends, _places_along(starts, ends)


def _places_along(starts: Points, ends: Points) -> NDArray[np.intp]:
    """Where some points of each line lie in the flattened patch, or -1 beyond it."""
    points = starts[..., None] + (ends - starts)[..., None] * _ALONG
    across, down, (width, height) = np.rint(points.real), np.rint(points.imag), _PATCH
    is_inside = (across >= 0) & (across < width) & (down >= 0) & (down < height)
    return np.where(is_inside, down * width + across, -1).astype(np.intp)


def _crossing(first: Points, second: Points) -> Points:
    way, other_way = first[..., 1] - first[..., 0], second[..., 1] - second[..., 0]
    share = ((second[..., 0] - first[..., 0]) / other_way).imag / (way / other_way).imag
    return np.asarray(first[..., 0] + share * way)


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
