"""Saved decks. Each holds a copy of its cards, so it outlives the catalogue."""

import sqlite3
from collections.abc import Iterator
from itertools import count

import msgspec

from companion.cards.deck import Contents as Contents
from companion.rules.text import as_json
from companion.store import carried_pictures, marks, own_pictures

MAX_NAME = 40
_MAX_ID = 2**63 - 1  # SQLite cannot even be asked about a bigger one


class Deck(msgspec.Struct, frozen=True):
    id: int
    name: str
    contents: Contents


def add(db: sqlite3.Connection, name: str, contents: Contents) -> int:
    cursor = db.execute("INSERT INTO decks (name, cards) VALUES (?, ?)", (name, as_json(contents)))
    marks.give_to_deck(db, deck_id := cursor.lastrowid or 0)
    return deck_id


def add_once(db: sqlite3.Connection, name: str, contents: Contents) -> Deck:
    """A name that is taken gets a number. Asking for the same deck again gives the first one."""
    taken = _ids_by_name(db)
    names = _numbered(name)
    while namesake_id := taken.get((name := next(names)).casefold()):
        if (namesake := find(db, namesake_id)) and namesake.contents == contents:
            return namesake
    return Deck(add(db, name, contents), name, contents)


def unused_name(db: sqlite3.Connection, name: str) -> str:
    taken = _ids_by_name(db)
    return next(each for each in _numbered(name) if each.casefold() not in taken)


def update(db: sqlite3.Connection, deck: Deck) -> None:
    if (before := find(db, deck.id)) and before.contents != deck.contents:
        marks.give_to_deck(db, deck.id)
    db.execute(
        "UPDATE decks SET name = ?, cards = ? WHERE id = ?",
        (deck.name, as_json(deck.contents), deck.id),
    )


def delete(db: sqlite3.Connection, deck_id: int) -> None:
    if abs(deck_id) <= _MAX_ID:
        db.execute("DELETE FROM decks WHERE id = ?", (deck_id,))
        own_pictures.forget_unused(db)
        carried_pictures.forget_unused(db)


def find(db: sqlite3.Connection, deck_id: int) -> Deck | None:
    if abs(deck_id) > _MAX_ID:
        return None
    row = db.execute("SELECT id, name, cards FROM decks WHERE id = ?", (deck_id,)).fetchone()
    return _deck(row) if row else None


def every(db: sqlite3.Connection) -> list[Deck]:
    rows = db.execute("SELECT id, name, cards FROM decks ORDER BY name COLLATE NOCASE, id")
    return [deck for row in rows if (deck := _deck(row))]


def card_ids(db: sqlite3.Connection) -> list[str]:
    """The catalogue's ids of the cards in all decks."""
    rows = db.execute(
        """
        SELECT DISTINCT json_extract(value, '$.printing.id') FROM decks, json_each(cards, '$.cards')
        WHERE json_valid(cards)
        """
    )
    return [card_id for (card_id,) in rows if card_id]


def note_saved_from(db: sqlite3.Connection, game_id: str, seat: int, deck_id: int) -> None:
    db.execute(
        "INSERT OR REPLACE INTO saved_cards SELECT number, ?, version, ? FROM games WHERE id = ?",
        (seat, deck_id, game_id),
    )


def seats_saved_from(db: sqlite3.Connection, game_id: str) -> set[int]:
    """Whose cards were saved from a game as it stands, in a deck that is still there."""
    rows = db.execute(
        "SELECT seat FROM saved_cards JOIN games"
        " ON number = game AND games.version = saved_cards.version WHERE id = ?",
        (game_id,),
    )
    return {seat for (seat,) in rows}


def is_saved_from_a_game(db: sqlite3.Connection, deck_id: int) -> bool:
    query = "SELECT 1 FROM saved_cards WHERE deck = ?"
    return abs(deck_id) <= _MAX_ID and bool(db.execute(query, (deck_id,)).fetchone())


def _ids_by_name(db: sqlite3.Connection) -> dict[str, int]:
    return {name.casefold(): deck_id for deck_id, name in db.execute("SELECT id, name FROM decks")}


def _numbered(name: str) -> Iterator[str]:
    yield name[:MAX_NAME].rstrip()
    for number in map(str, count(2)):
        yield f"{name[: MAX_NAME - len(number) - 1].rstrip()} {number}"


def _deck(row: sqlite3.Row) -> Deck | None:
    """None for a damaged deck, which must not take other pages down with it."""
    try:
        return Deck(row["id"], row["name"], msgspec.json.decode(row["cards"], type=Contents))
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
