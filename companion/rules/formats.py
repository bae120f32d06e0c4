"""Which record format a game needs. Writing a record and refusing one both ask here."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from companion.rules.core import Move, Ruleset

OLDEST, NEWEST = 1, 3


class Need(NamedTuple):
    since_format: int
    name: str  # of the field, move or value that older formats lack
    place: str  # as in `players[1].shields`


def needs(ruleset: Ruleset[Any, Any], written: Any, read: Any, place: str = "") -> Iterator[Need]:
    """All that the oldest format lacks, in a value as it is `written` and as it was `read`.

    A field that is false, 0, empty or null sets nothing. Unknown fields are somebody's own notes,
    so nothing inside them counts.
    """
    if isinstance(read, tuple):
        for index, pair in enumerate(zip(written, read, strict=True)):
            yield from needs(ruleset, *pair, f"{place}[{index}]")
    if not isinstance(read, Struct):
        return
    if isinstance(read, Move) and read.since_format > OLDEST:
        yield Need(read.since_format, written["do"], place)
    for name, value in written.items():
        inner = f"{place}.{name}" if place else name
        if value and name in ruleset.since_format:
            yield Need(ruleset.since_format[name], name, inner)
        if isinstance(value, str) and (name, value) in ruleset.since_format:
            yield Need(ruleset.since_format[name, value], value, inner)
        if name in read.__struct_fields__ and _holds_fields(value):
            yield from needs(ruleset, value, getattr(read, name), inner)


def _holds_fields(value: Any) -> bool:
    is_list = isinstance(value, list | tuple)
    return any(isinstance(each, dict) for each in (value if is_list else [value]))
