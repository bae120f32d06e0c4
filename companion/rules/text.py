"""Reading what people type and print on cards, and writing values as text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from typing import Literal

import msgspec

_LONGEST_NORMALISED = 500  # a line of a list; every name is far shorter
_NUMBER = re.compile(r"\d{1,4}")
# Zero-width spaces, soft hyphens, marks of direction and blank "letters", as pasted from the web.
_STRAY = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\u2800\u3164\ufeff\uffa0]"
)
# Joiners, variation selectors and tags shape an emoji or a word, but show nothing themselves.
_SHAPING = re.compile("[\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e01ef]")


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Long text is left as it is, since sorting a run of accents takes quadratic time."""
    if len(text) > _LONGEST_NORMALISED:
        return text
    return unicodedata.normalize(form, text)  # noqa: TID251


def tidy(typed: str) -> str:
    """One line with single spaces and composed accents. Empty if nothing in it can be seen."""
    spaced = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in _STRAY.sub("", typed))
    line = normalised("NFC", " ".join("".join(spaced).split()))
    return line if _SHAPING.sub("", line).strip() else ""


def name_key(name: str) -> str:
    """The same for all spellings of one person's name: "Zoë", "zoë " and "ZOË"."""
    plain = normalised("NFKC", _SHAPING.sub("", tidy(name)))
    return tidy(plain.casefold()).replace("’", "'")


def is_same_name(one: str, another: str) -> bool:
    return name_key(one) == name_key(another)


def numbered(name: str, longest: int) -> Iterator[str]:
    """Yield the names to try until one is free: "Mia", "Mia 2", "Mia 3" and so on.

    A number that the name ends in is part of it, as in "Pokémon 151". Each is cut to `longest`.
    """
    yield name[:longest].rstrip()
    for number in map(str, count(2)):
        yield f"{name[: longest - len(number) - 1].rstrip()} {number}"


def numbered_like(old: str, new: str, longest: int) -> str:
    """Return a name's new words, with the number that kept the old ones apart from a namesake."""
    found = re.search(r" \d+$", old)
    number = found[0] if found and found[0] not in new else ""
    return new[: longest - len(number)].rstrip() + number


def printed_number(damage: str | None) -> int:
    """The number in a printed damage such as `30+` or `20×`; 0 where there is none."""
    found = _NUMBER.search(damage or "")
    return int(found[0]) if found else 0


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
