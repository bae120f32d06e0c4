"""Saved decks. Each holds a copy of its cards, so it outlives the catalogue."""

import sqlite3

import msgspec

from companion.cards.decklist import Entry, SetAside
from companion.cards.printing import Printing


class Contents(msgspec.Struct, frozen=True):
    cards: tuple[Entry, ...] = ()
    set_aside: tuple[SetAside, ...] = ()  # Trainers and Energy, which only the official game uses

    @property
    def pokemon(self) -> list[Printing]:
        """Every copy, one by one."""
        return [entry.printing for entry in self.cards for _ in range(entry.count)]


class Deck(msgspec.Struct, frozen=True):
    id: int
    name: str
    contents: Contents


def add(db: sqlite3.Connection, name: str, contents: Contents) -> int:
    cursor = db.execute("INSERT INTO decks (name, cards) VALUES (?, ?)", (name, _json(contents)))
    return cursor.lastrowid or 0


def update(db: sqlite3.Connection, deck: Deck) -> None:
    db.execute(
        "UPDATE decks SET name = ?, cards = ? WHERE id = ?",
        (deck.name, _json(deck.contents), deck.id),
    )


def delete(db: sqlite3.Connection, deck_id: int) -> None:
    db.execute("DELETE FROM decks WHERE id = ?", (deck_id,))


def find(db: sqlite3.Connection, deck_id: int) -> Deck | None:
    row = db.execute("SELECT id, name, cards FROM decks WHERE id = ?", (deck_id,)).fetchone()
    return _deck(row) if row else None


def every(db: sqlite3.Connection) -> list[Deck]:
    rows = db.execute("SELECT id, name, cards FROM decks ORDER BY name COLLATE NOCASE, id")
    return [deck for row in rows if (deck := _deck(row))]


def _deck(row: sqlite3.Row) -> Deck | None:
    """None for a damaged deck, which must not take other pages down with it."""
    try:
        return Deck(row["id"], row["name"], msgspec.json.decode(row["cards"], type=Contents))
    except msgspec.DecodeError:
        return None


def _json(contents: Contents) -> str:
    return msgspec.json.encode(contents).decode()
