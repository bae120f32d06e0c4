"""Marks tell that something in a backup is something here, whatever its id and name are by now.

A person has one from the start, and gains those of whoever turns out to be the same person.
A deck gets a new one whenever its cards change and keeps the old ones, which tell its history.
"""

import secrets
import sqlite3


def new() -> str:
    return secrets.token_hex(8)


def give_to_person(db: sqlite3.Connection, person_id: int) -> None:
    db.execute("INSERT INTO person_marks VALUES (?, ?)", (new(), person_id))


def hand_over(db: sqlite3.Connection, giver: int, taker: int) -> None:
    db.execute("UPDATE person_marks SET person = ? WHERE person = ?", (taker, giver))


def give_to_deck(db: sqlite3.Connection, deck_id: int) -> None:
    db.execute("UPDATE deck_marks SET is_current = 0 WHERE deck = ? AND is_current", (deck_id,))
    db.execute("INSERT INTO deck_marks VALUES (?, ?, 1)", (deck_id, new()))
