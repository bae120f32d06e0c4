"""Which of the drawings in templates/web/art.svg make up a face or a creature."""

import textwrap
import zlib
from typing import NamedTuple

# No two of these counts share a factor, so 840 numbers in a row give 840 different creatures.
COLOURS = ("peach", "mint", "lilac", "lemon", "rose", "ice", "lime")
_TOPS, _BODIES, _EYES = 8, 5, 3
CREATURES = len(COLOURS) * _TOPS * _BODIES * _EYES
_SECOND_PILE = 61  # beyond the largest first pile, and unlike it in every feature

_NAME_WIDTH, _LARGEST_LETTER = 80, 14
_WIDE_LETTERS = frozenset("MWmw@%&")


class Creature(NamedTuple):
    """The parts of a drawn creature."""

    colour: str
    top: int
    body: int
    eyes: int


class Lettering(NamedTuple):
    """A name in lines, and the size of their letters."""

    lines: list[str]
    size: float


def creature(number: int) -> Creature:
    """Return the creature that has this number."""
    return Creature(
        COLOURS[number % len(COLOURS)], number % _TOPS, number % _BODIES, number % _EYES
    )


def number_of(name: str) -> int:
    """Number the creature for a named card, the same on every device and every day."""
    return zlib.crc32(name.encode())


def number_in_game(game_id: str, seat: int, place: int) -> int:
    """Number the creature for an unknown card, by its place in the pile as it was dealt."""
    return number_of(game_id) + seat * _SECOND_PILE + place


def lettering(name: str) -> Lettering:
    """Break a whole name into lines that fit the top of a drawn card."""
    lines = textwrap.wrap(name, 13 if len(name) <= 26 else 16)
    widest = max((sum(map(_width, line)) for line in lines), default=1)
    largest = _LARGEST_LETTER if len(lines) < 3 else 10
    return Lettering(lines, round(min(largest, _NAME_WIDTH / widest), 1))


def _width(letter: str) -> float:
    """Roughly, as a share of the font's size."""
    if letter in _WIDE_LETTERS or letter > "\u2e7f":
        return 1
    return 0.7 if letter.isupper() else 0.57
