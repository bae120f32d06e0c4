"""From the finding model's map of chances to a rectangle around the core of each line of print."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from companion.photos.reader.pixels import Levels
from companion.photos.reader.shapes import Box

_CORE = 0.2  # the least chance at which a pixel counts as print
_LEAST_CHANCE = 0.35  # on average
_THINNEST = 2
_DIRECTIONS = np.exp(1j * np.radians(np.arange(0.5, 360)))[:, None]


def cores_in(chances: Levels) -> Iterator[Box]:
    """Yield the smallest rectangle around each patch of likely print, from the bottom up."""
    is_print = chances > _CORE
    is_print[1:] |= is_print[:-1]
    is_print[:, 1:] |= is_print[:, :-1]
    # A run is a row's pixels from one change to the next, as places in the flattened map.
    changes = np.flatnonzero(np.diff(is_print, axis=1, prepend=False, append=False))
    starts, ends, stride = changes[::2], changes[1::2], chances.shape[1] + 1
    if not changes.size:
        return
    lengths = ends - starts
    sums = np.add.reduceat(chances[is_print], lengths.cumsum() - lengths)
    lefts = starts % stride + starts // stride * 1j
    for runs in reversed(_patches(starts, ends, stride)):
        if len(runs) > _THINNEST and sums[runs].sum() >= _LEAST_CHANCE * lengths[runs].sum():
            core = _around(np.concatenate([lefts[runs], lefts[runs] + lengths[runs] - 1]))
            if min(core.width, core.height) >= _THINNEST:
                yield core


def _patches(starts: NDArray[np.intp], ends: NDArray[np.intp], stride: int) -> list[list[int]]:
    """Group the runs that touch, if only by a corner."""
    first_above = np.searchsorted(ends, starts - stride).tolist()
    past_above = np.searchsorted(starts, ends - stride, side="right").tolist()
    leaders = list(range(len(starts)))

    def leader_of(run: int) -> int:
        while leaders[run] != run:
            leaders[run] = leaders[leaders[run]]
            run = leaders[run]
        return run

    for run, (first, past) in enumerate(zip(first_above, past_above, strict=True)):
        for above in range(first, past):
            leaders[leader_of(run)] = leader_of(above)
    patches = defaultdict(list)
    for run in range(len(starts)):
        patches[leader_of(run)].append(run)
    return list(patches.values())


def _around(points: NDArray[np.complex128]) -> Box:
    """The smallest rectangle around some points, which has a side along their hull."""
    # The points that lie furthest out in each direction are that hull, in order.
    hull = points[(points * _DIRECTIONS).real.argmax(axis=1)]
    sides = np.diff(hull, append=hull[:1])
    hull, sides = hull[sides != 0], sides[sides != 0]
    turned = hull / (ways := sides / np.abs(sides))[:, None]
    parts = np.array([turned.real, turned.imag])
    low, high = parts.min(axis=2), parts.max(axis=2)
    best = (high - low).prod(axis=0).argmin()
    way, (width, height) = complex(ways[best]), (high - low)[:, best].tolist()
    return Box(complex(*(low + high)[:, best]) / 2 * way, way, width, height)
