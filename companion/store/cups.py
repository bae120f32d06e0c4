"""Family cups: who entered, and which games were played for one."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from companion.store import marks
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
    """Only one is open at a time."""
    db.execute("UPDATE cups SET is_open = 0 WHERE is_open")
    query = "INSERT INTO cups (cards, rules, mark) VALUES (?, ?, ?)"
    cup_id = db.execute(query, (cards, rules, marks.new())).lastrowid
    db.executemany(
        "INSERT INTO entrants (cup, person, place) VALUES (?, ?, ?)",
        [(cup_id, person_id, place) for place, person_id in enumerate(person_ids)],
    )
    return cup_id or 0


def find(db: sqlite3.Connection, cup_id: int) -> StoredCup | None:
    row = db.execute(f"{_CUP} WHERE id = ?", (cup_id,)).fetchone()
    return StoredCup(*row) if row else None


def latest(db: sqlite3.Connection) -> StoredCup | None:
    """The open one, if there is one: older cups may have come after it, in a backup."""
    row = db.execute(f"{_CUP} ORDER BY is_open DESC, id DESC LIMIT 1").fetchone()
    return StoredCup(*row) if row else None


def entered_by(db: sqlite3.Connection, person_id: int) -> list[StoredCup]:
    rows = db.execute(f"{_CUP} JOIN entrants ON cup = id WHERE person = ?", (person_id,))
    return [StoredCup(*row) for row in rows]


def close(db: sqlite3.Connection, cup_id: int) -> None:
    db.execute("UPDATE cups SET is_open = 0 WHERE id = ?", (cup_id,))


def open_only(db: sqlite3.Connection, cup_id: int) -> None:
    db.execute("UPDATE cups SET is_open = (id = ?)", (cup_id,))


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
    query = "UPDATE entrants SET has_left = ? WHERE cup = ? AND person = ?"
    db.execute(query, (has_left, cup_id, person_id))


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
