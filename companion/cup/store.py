"""Family cups: who entered, and which games were played for one.

A cup is closed by being stopped, which counts as deleting it, or by the start of the next one.
"""

import sqlite3
import time
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from companion.db import deleted, ids
from companion.db.things import PortableCup
from companion.people.store import COLUMNS, Person, from_row


class StoredCup(NamedTuple):
    """A cup's own row."""

    id: int
    cards: int
    rules: bytes
    began: float
    is_open: bool
    is_stopped: bool


class Entrant(NamedTuple):
    """Someone who entered a cup."""

    person: Person
    went: float | None  # when they left or were removed, whichever came first
    is_removed: bool

    @property
    def has_left(self) -> bool:
        return self.went is not None


class CupGame(NamedTuple):
    """What a cup needs to know of one of its games, without replaying it."""

    id: str
    person_ids: tuple[int, int]
    over: bool
    scores: tuple[int, int]
    has_begun: bool
    last_played: float


_CUP = """
    SELECT id, cards, CAST(rules AS BLOB), CAST(began AS REAL), is_open, NOT is_open AND EXISTS (
        SELECT 1 FROM deletions WHERE deletions.id = uid AND steps % 2 = 1
    ) FROM cups
"""


def add(db: sqlite3.Connection, person_ids: Sequence[int], cards: int, rules: str) -> int:
    """Save a new cup, close the others, and return its id."""
    for earlier in open_ones(db):
        _keep_out_the_removed(db, earlier)
        _close(db, earlier.id)
    query = "INSERT INTO cups (uid, cards, rules, began) VALUES (?, ?, ?, ?)"
    cup_id = db.execute(query, (ids.new(), cards, rules, time.time())).lastrowid
    db.executemany(
        "INSERT INTO entrants (cup, person, place) VALUES (?, ?, ?)",
        [(cup_id, person_id, place) for place, person_id in enumerate(person_ids)],
    )
    return cup_id or 0


def find(db: sqlite3.Connection, cup_id: int) -> StoredCup | None:
    """Return the cup with this id, if there is one."""
    row = db.execute(f"{_CUP} WHERE id = ?", (cup_id,)).fetchone()
    return StoredCup(*row) if row else None


def open_ones(db: sqlite3.Connection) -> list[StoredCup]:
    """List the open cups, the latest first. There are several if two devices each began one."""
    return [StoredCup(*row) for row in db.execute(f"{_CUP} WHERE is_open ORDER BY began DESC, uid")]


def entered_by(db: sqlite3.Connection, person_id: int) -> list[StoredCup]:
    """List the cups that a person entered."""
    rows = db.execute(f"{_CUP} JOIN entrants ON cup = id WHERE person = ?", (person_id,))
    return [StoredCup(*row) for row in rows]


def stop(db: sqlite3.Connection, cup_id: int) -> None:
    """Close an open cup, and put it in Recently deleted."""
    deleted.keep(db, PortableCup, cup_id)
    _close(db, cup_id)


def entrants(db: sqlite3.Connection, cup: StoredCup) -> list[Entrant]:
    """List who entered a cup. Being removed counts as leaving, unless it was closed by then."""
    closed = inf if cup.is_open else ids.changes_of(db, "cups", cup.id).get("is_open", inf)
    rows = db.execute(
        "SELECT person, has_left, CAST(entrants.changed AS REAL), name_key IS NULL"
        " FROM entrants JOIN players ON id = person WHERE cup = ? ORDER BY place",
        (cup.id,),
    ).fetchall()
    found = []
    for person_id, has_left, changed, is_removed in rows:
        times = [changed] if has_left else []
        if is_removed:
            removed = ids.changes_of(db, "players", person_id).get("is_removed", 0)
            times += [removed] if removed <= closed else []
        row = db.execute(f"SELECT {COLUMNS} FROM players WHERE id = ?", (person_id,)).fetchone()
        found.append(Entrant(from_row(row), min(times, default=None), bool(is_removed)))
    return found


def set_left(db: sqlite3.Connection, cup_id: int, person_id: int, has_left: bool) -> None:
    """Save that a person has left a cup, or is back in it."""
    db.execute(
        "UPDATE entrants SET has_left = ?, changed = max(?, changed + 0.001)"
        " WHERE cup = ? AND person = ? AND has_left != ?",
        (has_left, time.time(), cup_id, person_id, has_left),
    )


def games_of(db: sqlite3.Connection, cup_id: int) -> list[CupGame]:
    """List a cup's games, the oldest first."""
    rows = db.execute(
        "SELECT id, player0, player1, over, score0, score1, version, CAST(last_played AS REAL)"
        " FROM games WHERE cup = ? ORDER BY number",
        (cup_id,),
    )
    return [CupGame(row[0], row[1:3], bool(row[3]), row[4:6], row[6] > 0, row[7]) for row in rows]


def _keep_out_the_removed(db: sqlite3.Connection, cup: StoredCup) -> None:
    """Note removed people as having left, so that putting one back takes away no walkover."""
    db.executemany(
        "UPDATE entrants SET has_left = 1, changed = ? WHERE cup = ? AND person = ?",
        [(each.went, cup.id, each.person.id) for each in entrants(db, cup) if each.is_removed],
    )


def _close(db: sqlite3.Connection, cup_id: int) -> None:
    db.execute("UPDATE cups SET is_open = 0 WHERE id = ?", (cup_id,))
    ids.note_change(db, "cups", cup_id, ["is_open"])
