"""Reading rows that may hold anything."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion.store.restoring import LATEST_TIME

T = TypeVar("T")

Token = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]  # safe in an address or a cookie
Time = Annotated[float, Meta(ge=0, le=LATEST_TIME)]


class _Mark(Struct):
    owner: int
    mark: Token


def well_formed(db: sqlite3.Connection, query: str, shape: type[T]) -> list[T]:
    """The rows that have the shape. Its fields are named as the query's columns are."""
    found = []
    for row in db.execute(query):
        with suppress(msgspec.ValidationError):
            found.append(msgspec.convert(dict(row), shape))
    return found


def marks_by_owner(db: sqlite3.Connection, query: str) -> defaultdict[int, set[str]]:
    """The query gives an `owner` and a `mark`."""
    marks = defaultdict(set)
    for row in well_formed(db, query, _Mark):
        marks[row.owner].add(row.mark)
    return marks
