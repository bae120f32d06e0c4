"""Family cups: who entered, and which games were played for one."""

import sqlite3
import time
from collections.abc import Sequence
from typing import NamedTuple

from companion.store import ids, recently_deleted
from companion.store.people import COLUMNS, Person, from_row


class StoredCup(NamedTuple):
    id: int
    cards: int
    rules: bytes
    is_open: bool


class Entrant(NamedTuple):
    person: Person
    has_left: bool
    is_removed: bool


class CupGame(NamedTuple):
    id: str
    person_ids: tuple[int, int]
    over: bool
    scores: tuple[int, int]
    has_begun: bool


_CUP = "SELECT id, cards, CAST(rules AS BLOB), is_open FROM cups"


def add(db: sqlite3.Connection, person_ids: Sequence[int], cards: int, rules: str) -> int:
    """It closes the others."""
    for earlier in open_ones(db):
        _close(db, earlier.id)
    query = "INSERT INTO cups (uid, cards, rules, began) VALUES (?, ?, ?, ?)"
    cup_id = db.execute(query, (ids.new(), cards, rules, time.time())).lastrowid
    db.executemany(
        "INSERT INTO entrants (cup, person, place) VALUES (?, ?, ?)",
        [(cup_id, person_id, place) for place, person_id in enumerate(person_ids)],
    )
    return cup_id or 0


def find(db: sqlite3.Connection, cup_id: int) -> StoredCup | None:
    row = db.execute(f"{_CUP} WHERE id = ?", (cup_id,)).fetchone()
    return StoredCup(*row) if row else None


def open_ones(db: sqlite3.Connection) -> list[StoredCup]:
    """The latest first. There are several where each of two devices began one."""
    return [StoredCup(*row) for row in db.execute(f"{_CUP} WHERE is_open ORDER BY began DESC, uid")]


def entered_by(db: sqlite3.Connection, person_id: int) -> list[StoredCup]:
    rows = db.execute(f"{_CUP} JOIN entrants ON cup = id WHERE person = ?", (person_id,))
    return [StoredCup(*row) for row in rows]


def stop(db: sqlite3.Connection, cup_id: int) -> None:
    if (cup := find(db, cup_id)) and cup.is_open:
        recently_deleted.keep_cup(db, cup_id)
        _close(db, cup_id)


def entrants(db: sqlite3.Connection, cup_id: int) -> list[Entrant]:
    rows = db.execute(
        "SELECT person, has_left, name_key IS NULL FROM entrants JOIN players ON id = person"
        " WHERE cup = ? ORDER BY place",
        (cup_id,),
    ).fetchall()
    query = f"SELECT {COLUMNS} FROM players WHERE id = ?"
    return [
        Entrant(from_row(db.execute(query, (each,)).fetchone()), bool(left or gone), bool(gone))
        for each, left, gone in rows
    ]


def set_left(db: sqlite3.Connection, cup_id: int, person_id: int, has_left: bool) -> None:
    db.execute(
        "UPDATE entrants SET has_left = ?, changed = max(?, changed + 0.001)"
        " WHERE cup = ? AND person = ? AND has_left != ?",
        (has_left, time.time(), cup_id, person_id, has_left),
    )


def games_of(db: sqlite3.Connection, cup_id: int) -> list[CupGame]:
    """The oldest first."""
    rows = db.execute(
        "SELECT id, player0, player1, over, score0, score1, version FROM games"
        " WHERE cup = ? ORDER BY number",
        (cup_id,),
    )
    return [CupGame(row[0], row[1:3], bool(row[3]), row[4:6], row[6] > 0) for row in rows]


def hand_over(db: sqlite3.Connection, giver: int, taker: int) -> None:
    """In a cup that both entered, the taker keeps their own place."""
    db.execute("UPDATE OR IGNORE entrants SET person = ? WHERE person = ?", (taker, giver))


def _close(db: sqlite3.Connection, cup_id: int) -> None:
    db.execute("UPDATE cups SET is_open = 0 WHERE id = ?", (cup_id,))
    ids.note_change(db, "cups", cup_id, ["is_open"])
