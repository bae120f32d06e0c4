"""Saved decks. Each holds a copy of its cards, so it outlives the catalogue."""

import sqlite3
from collections.abc import Iterator
from itertools import count

import msgspec

from companion.cards.deck import Contents as Contents
from companion.rules.text import as_json

MAX_NAME = 40
_MAX_ID = 2**63 - 1  # SQLite cannot even be asked about a bigger one


class Deck(msgspec.Struct, frozen=True):
    id: int
    name: str
    contents: Contents


def add(db: sqlite3.Connection, name: str, contents: Contents) -> int:
    cursor = db.execute("INSERT INTO decks (name, cards) VALUES (?, ?)", (name, as_json(contents)))
    return cursor.lastrowid or 0


def add_once(db: sqlite3.Connection, name: str, contents: Contents) -> Deck:
    """A name that is taken gets a number. Asking for the same deck again gives the first one."""
    taken = {deck.name.casefold(): deck for deck in every(db)}
    names = _numbered(name)
    while namesake := taken.get((name := next(names)).casefold()):
        if namesake.contents == contents:
            return namesake
    return Deck(add(db, name, contents), name, contents)


def unused_name(db: sqlite3.Connection, name: str) -> str:
    taken = {row["name"].casefold() for row in db.execute("SELECT name FROM decks")}
    return next(each for each in _numbered(name) if each.casefold() not in taken)


def update(db: sqlite3.Connection, deck: Deck) -> None:
    db.execute(
        "UPDATE decks SET name = ?, cards = ? WHERE id = ?",
        (deck.name, as_json(deck.contents), deck.id),
    )


def delete(db: sqlite3.Connection, deck_id: int) -> None:
    if abs(deck_id) <= _MAX_ID:
        db.execute("DELETE FROM decks WHERE id = ?", (deck_id,))


def find(db: sqlite3.Connection, deck_id: int) -> Deck | None:
    if abs(deck_id) > _MAX_ID:
        return None
    row = db.execute("SELECT id, name, cards FROM decks WHERE id = ?", (deck_id,)).fetchone()
    return _deck(row) if row else None


def every(db: sqlite3.Connection) -> list[Deck]:
    rows = db.execute("SELECT id, name, cards FROM decks ORDER BY name COLLATE NOCASE, id")
    return [deck for row in rows if (deck := _deck(row))]


def _numbered(name: str) -> Iterator[str]:
    yield name[:MAX_NAME].rstrip()
    for number in map(str, count(2)):
        yield f"{name[: MAX_NAME - len(number) - 1].rstrip()} {number}"


def _deck(row: sqlite3.Row) -> Deck | None:
    """None for a damaged deck, which must not take other pages down with it."""
    try:
        return Deck(row["id"], row["name"], msgspec.json.decode(row["cards"], type=Contents))
    except msgspec.DecodeError:
        return None
