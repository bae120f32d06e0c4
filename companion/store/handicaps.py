"""The handicap between each two people.

It names them by permanent ids, so it follows every kind of merge. The latest that fits holds.
"""

import sqlite3

from msgspec import Struct

from companion.rules.d20.handicap import Handicap
from companion.store import people, preferences

_PREFERENCE = "handicaps"


class _Agreed(Struct, frozen=True):
    people: tuple[str, str]
    handicap: Handicap


class _Stored(Struct, frozen=True):
    latest_first: tuple[_Agreed, ...] = ()


def between(db: sqlite3.Connection, near: int, far: int) -> Handicap | None:
    """None where these two have never had one."""
    for seated, agreed in _read(db):
        if seated == (near, far):
            return agreed.handicap
        if seated == (far, near):
            return agreed.handicap.swapped
    return None


def agree(db: sqlite3.Connection, near: int, far: int, handicap: Handicap) -> None:
    kept = [agreed for seated, agreed in _read(db) if set(seated) != {near, far}]
    pair = people.permanent_id(db, near), people.permanent_id(db, far)
    preferences.remember(db, _PREFERENCE, _Stored((_Agreed(pair, handicap), *kept)))


def _read(db: sqlite3.Connection) -> list[tuple[tuple[int | None, ...], _Agreed]]:
    found = preferences.recall(db, _PREFERENCE, _Stored()).latest_first
    known = people.by_permanent_id(db) if found else {}
    return [(tuple(map(known.get, each.people)), each) for each in found]
