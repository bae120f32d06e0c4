"""What lets two devices agree: permanent ids, times of change, and the ids that were deleted."""

import secrets
import sqlite3
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta

LATEST_TIME = 32_000_000_000  # some systems cannot write a later date

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]  # safe in an address or a cookie
Time = Annotated[float, Meta(ge=0, le=LATEST_TIME)]
Changed = dict[str, Time]  # when each part of something was last changed


def new() -> str:
    """Return a new permanent id."""
    return secrets.token_urlsafe(12)


def just_after(*times: float) -> float:
    """Return a time that is a millisecond later than all of these."""
    return min(max(times) + 0.001, LATEST_TIME)


def now_after(earlier: float) -> float:
    """Return the time of a change that follows another, whatever this device's clock says."""
    return max(time.time(), just_after(earlier))


def changed_now(changed: Mapping[str, float], parts: Iterable[str]) -> Changed:
    """Return the times of change, with these parts changed now."""
    return {**changed, **{part: now_after(changed.get(part, 0)) for part in parts}}


def changes_of(db: sqlite3.Connection, table: str, row: int) -> Changed:
    """Read when each part of a row was last changed. Damaged times count as unknown."""
    with suppress(msgspec.DecodeError):
        query = f"SELECT CAST(changed AS BLOB) FROM {table} WHERE id = ?"
        return msgspec.json.decode(db.execute(query, (row,)).fetchone()[0], type=Changed)
    return {}


def note_change(db: sqlite3.Connection, table: str, row: int, parts: list[str]) -> None:
    """Save that these parts of a row were changed now."""
    if not parts:
        return
    written = msgspec.json.encode(changed_now(changes_of(db, table, row), parts)).decode()
    db.execute(f"UPDATE {table} SET changed = ? WHERE id = ?", (written, row))


def note_deletion(db: sqlite3.Connection, ids: Iterable[str], *, is_deleted: bool = True) -> None:
    """Save that a thing's ids were deleted, or put back.

    `steps` counts both, so it is odd while the thing is deleted.
    """
    ids, query = list(ids), "SELECT steps FROM deletions WHERE id = ?"
    steps = max((each for one in ids for (each,) in db.execute(query, (one,))), default=0)
    steps += 2 if steps % 2 == is_deleted else 1
    db.executemany("REPLACE INTO deletions VALUES (?, ?)", [(one, steps) for one in ids])
