"""Finding the texts that are spelt much like a given one, without comparing it to each.

A phone has only RapidFuzz's Python, which is a hundred times slower than its C++. Texts that share
too few letters cannot be alike, so they are ruled out first, and the result is the same.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

_ENOUGH = 128  # the top bit of a byte
_LONGEST = _ENOUGH - 1  # letters that count, so that a sum stays within its byte
_PASSED = re.compile(b"[\x80-\xff]")


class Lookalikes:
    """A list of short texts, such as the keys of all names."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._lengths = bytes(min(len(text), _LONGEST) for text in texts)
        # Each text has one byte of a long number, so one addition counts a letter for them all.
        having: dict[str, bytearray] = defaultdict(lambda: bytearray(len(texts)))
        for place, text in enumerate(texts):
            for letter in _letters(text):
                having[letter][place] = 1
        self._having = {letter: int.from_bytes(flags) for letter, flags in having.items()}

    def like(self, text: str, least: int) -> list[tuple[int, float]]:
        """Return the place and likeness of each that is at least so alike, out of 100."""
        from rapidfuzz import fuzz  # slow to load

        places = self._sharing(text, _for_likeness(min(len(text), _LONGEST), least)) if text else ()
        scored = ((place, fuzz.ratio(text, self._texts[place])) for place in places)
        return sorted((each for each in scored if each[1] >= least), key=lambda each: -each[1])

    def nearest(self, text: str, most_slips: int) -> list[str]:
        """Return those that are the fewest slips away, if that is at most so many."""
        from rapidfuzz.distance import OSA

        places = self._sharing(text, _for_slips(min(len(text), _LONGEST), most_slips))
        slips = {self._texts[place]: OSA.distance(text, self._texts[place]) for place in places}
        fewest = min([*slips.values(), most_slips])
        return [each for each, count in slips.items() if count == fewest]

    def _sharing(self, text: str, head_starts: bytes) -> Iterator[int]:
        """The places of those that share enough letters to go from their head start to _ENOUGH."""
        counts = int.from_bytes(self._lengths.translate(head_starts))
        counts += sum(self._having.get(letter, 0) for letter in _letters(text))
        return (found.start() for found in _PASSED.finditer(counts.to_bytes(len(self._texts))))


def _letters(text: str) -> list[str]:
    """A text's second "a" is "aa", and its third "aaa", so that each is shared once."""
    counts = Counter(text[:_LONGEST])
    return [letter * nth for letter, count in counts.items() for nth in range(1, count + 1)]


@cache
def _for_likeness(length: int, least: int) -> bytes:
    return _head_starts([math.ceil(least * (length + other) / 200) for other in range(256)])


@cache
def _for_slips(length: int, most_slips: int) -> bytes:
    return _head_starts([max(length, other) - most_slips for other in range(256)])


def _head_starts(needed: list[int]) -> bytes:
    """For a text of each length, from how many letters it needs to share."""
    return bytes(_ENOUGH - min(max(count, 0), _ENOUGH) for count in needed)
