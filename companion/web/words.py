"""Small pieces of English."""

import time
from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """Word a number of things, such as "1 card" or "2 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def about(minutes: float) -> str:
    """Word a length of game, no more exactly than it is known."""
    step = 1 if minutes < 15 else 5 if minutes < 60 else 10
    return f"about {max(1, step * round(minutes / step))} min"


def listed(names: Sequence[str]) -> str:
    """Join names as in "Mia, Leo and Dad"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def day(moment: float, with_time: bool = False) -> str:
    """Word a moment as a date in local time."""
    try:
        shape = "%d %b %Y, %H:%M" if with_time else "%d %b %Y"
        return time.strftime(shape, time.localtime(moment)).lstrip("0")
    except (OSError, OverflowError, TypeError, ValueError):
        return "no date"  # one damaged game must not take a list down
