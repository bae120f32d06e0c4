"""Names and numbers, reduced to what stays the same however they are typed."""

import re
import unicodedata

from companion.rules.text import normalised

_SYMBOLS = str.maketrans(
    {"♀": " f ", "♂": " m ", "δ": " delta ", "☆": " star ", "★": " star ", "◇": " prism star "}
    | {"&": " and "}
    | dict.fromkeys("'’‘`´ʼ", "")
)
_WORD = re.compile(r"[^\W_]+")
_SOUNDS = {"ee": "i", "oo": "u", "ew": "u", "ph": "f", "ck": "k", "qu": "kw", "ight": "ite"}
_SOUNDS |= {"ch": "ch", "c": "k", "x": "ks", "y": "i", "z": "s"}
_SOUND = re.compile("|".join(_SOUNDS))
_DOUBLED = re.compile(r"(.)\1+")
_PADDING = re.compile(r"(?<!\d)0+(?=\d)")


def words(name: str) -> list[str]:
    """Split a name into lower-case words without accents or punctuation."""
    if name.isascii():  # nearly always, and several times as fast
        return _WORD.findall(name.lower().replace("&", " and ").replace("'", "").replace("`", ""))
    letters = normalised("NFKD", name.casefold().translate(_SYMBOLS))
    return _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))


def key(name: str) -> str:
    """Return a key that is the same for "Mr. Mime", "mr mime" and "MRMIME"."""
    return "".join(words(name))


def namesake_key(name: str) -> str:
    """Return a key that tells "Charizard EX", a Basic, from "Charizard ex", a Stage 2."""
    return key(name) + ("!" if name.endswith("EX") else "")


def sound(name_key: str) -> str:
    """Return a key that is the same for "pikachu" and "peekachoo"."""
    return _DOUBLED.sub(r"\1", _SOUND.sub(lambda found: _SOUNDS[found[0]], name_key))


def number_key(number: str) -> str:
    """Return a key that is the same for "GG06" and "gg6"."""
    return _PADDING.sub("", number.upper().removeprefix("#"))


def without_letters(number: str) -> str:
    """Return a number without its series, since lists write SWSH068 as 68 too."""
    return number_key(number).lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
