"""Comparing two cards' artwork, by the coarse grids of colours that the reader calls looks.

A card that was cut off or not seen has no look, and neither agrees nor differs.
"""

from contextlib import suppress
from statistics import StatisticsError, correlation, fmean

_OTHER_ARTWORK, _SAME_ARTWORK = 0.35, 0.8


def agree(look: bytes, other: bytes) -> bool:
    """Say whether two looks are clearly of the same artwork."""
    return (likeness := _likeness(look, other)) is not None and likeness >= _SAME_ARTWORK


def differ(look: bytes, other: bytes) -> bool:
    """Say whether two looks are clearly not of one printing."""
    return (likeness := _likeness(look, other)) is not None and likeness < _OTHER_ARTWORK


def _likeness(look: bytes, other: bytes) -> float | None:
    """From -1 to 1, whatever the colour of the light."""
    with suppress(StatisticsError):
        return fmean(correlation(look[colour::3], other[colour::3]) for colour in range(3))
    return None
