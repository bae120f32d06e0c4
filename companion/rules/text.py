"""Reading what people type, save and print on cards, and writing values as text."""

import codecs
import re
import unicodedata

import msgspec

_NUMBER = re.compile(r"\d{1,4}")


def decode(data: bytes) -> str:
    """A file's text, whether it was saved as UTF-8, UTF-16 or Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    # Without a BOM, UTF-16 gives itself away by the zero half of each Latin letter.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) * 4 > len(data):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def tidy(typed: str) -> str:
    """One line with single spaces, composed accents and no control characters."""
    visible = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in typed)
    return unicodedata.normalize("NFC", " ".join("".join(visible).split()))


def printed_number(damage: str | None) -> int:
    """The number in a printed damage such as `30+` or `20×`; 0 where there is none."""
    found = _NUMBER.search(damage or "")
    return int(found[0]) if found else 0


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
