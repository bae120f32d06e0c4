"""The SQL of saved decks.

Each deck holds a copy of its cards, so it outlives the catalogue.
"""

import sqlite3
from collections.abc import Callable
from sqlite3 import Connection
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from companion.catalogue.printing import Printing
from companion.db import deleted, ids, preferences
from companion.db.things import PortableDeck
from companion.decks import box_store
from companion.decks.contents import Contents
from companion.language import phrase
from companion.limits import DECK_NAME_LETTERS
from companion.rules.text import as_json, numbered

_COLUMNS = "id, name, cards, CAST(default_name AS TEXT) AS default_name"
_RESERVED = "reserved decks"
_MOST_RESERVED = 100
_MAX_ID = 2**63 - 1  # SQLite cannot even be asked about a bigger one

NEW_NAME = phrase("My deck")
UNNAMED = "new"  # the `default_name` of a deck that is still called that

Card = TypeVar("Card")


class Deck(msgspec.Struct, frozen=True):
    """A saved deck."""

    id: int
    name: str
    contents: Contents
    default_name: str = ""  # which of the app's names it has, if nobody has typed one


class UnknownDeck(Exception):
    pass


def add(
    db: sqlite3.Connection,
    name: str,
    contents: Contents,
    default_name: str = "",
    deck_id: int | None = None,
) -> int:
    """Save a new deck, and return its id."""
    cursor = db.execute(
        "INSERT INTO decks (id, uid, name, default_name, cards, versions)"
        " VALUES (?, ?, ?, ?, ?, json_array(?))",
        (deck_id, ids.new(), name, default_name, as_json(contents), ids.new()),
    )
    deck_id = cursor.lastrowid or 0
    ids.note_change(db, "decks", deck_id, ["name", "cards"])
    return deck_id


def reserve(db: sqlite3.Connection) -> int:
    """Return an id for a deck that is saved only once it changes. No other deck gets it."""
    deck_id = db.execute("INSERT INTO decks (name, cards) VALUES ('', '{}')").lastrowid or 0
    db.execute("DELETE FROM decks WHERE id = ?", (deck_id,))
    preferences.remember(db, _RESERVED, [*reserved(db), deck_id][-_MOST_RESERVED:])
    return deck_id


def reserved(db: sqlite3.Connection) -> list[int]:
    """Return the ids of the decks that have been begun but not saved."""
    return preferences.recall(db, _RESERVED, list[int]())


def add_reserved(db: sqlite3.Connection, deck: Deck) -> None:
    """Save a deck under the id that was reserved for it."""
    preferences.remember(db, _RESERVED, [each for each in reserved(db) if each != deck.id])
    add(db, deck.name, deck.contents, deck.default_name, deck.id)


def find_copy(db: sqlite3.Connection, name: str, contents: Contents) -> Deck | None:
    """Return the deck with these contents and this name, or this name and a number."""
    taken = _ids_by_name(db)
    names = numbered(name, DECK_NAME_LETTERS)
    while namesake_id := taken.get(next(names).casefold()):
        if (namesake := find(db, namesake_id)) and namesake.contents == contents:
            return namesake
    return None


def unused_name(db: sqlite3.Connection, name: str, for_id: int | None = None) -> str:
    """Return the name, with a number if a deck has it already, other than the one it is for."""
    taken = {each for each, deck_id in _ids_by_name(db).items() if deck_id != for_id}
    return next(each for each in numbered(name, DECK_NAME_LETTERS) if each.casefold() not in taken)


def update(db: sqlite3.Connection, deck: Deck) -> None:
    """Save a deck's name and contents, and note for backups which of them changed."""
    before = find(db, deck.id) or deck
    if before.name != deck.name:
        ids.note_change(db, "decks", deck.id, ["name"])
    if before.contents != deck.contents:
        ids.note_change(db, "decks", deck.id, ["cards"])
        query = "UPDATE decks SET versions = json_insert(versions, '$[#]', ?) WHERE id = ?"
        db.execute(query, (ids.new(), deck.id))
    db.execute(
        "UPDATE decks SET name = ?, default_name = ?, cards = ? WHERE id = ?",
        (deck.name, deck.default_name, as_json(deck.contents), deck.id),
    )


def reword(db: sqlite3.Connection, deck_id: int, name: str) -> None:
    """Give a deck the app's new words for its name. No other device takes that as a change."""
    db.execute("UPDATE decks SET name = ? WHERE id = ?", (unused_name(db, name, deck_id), deck_id))


def delete(db: sqlite3.Connection, deck_id: int) -> None:
    """Move a deck to Recently deleted."""
    if abs(deck_id) <= _MAX_ID:
        deleted.keep(db, PortableDeck, deck_id)
        db.execute("DELETE FROM decks WHERE id = ?", (deck_id,))


def find(db: sqlite3.Connection, deck_id: int) -> Deck | None:
    """Return a saved deck, or None if it is missing or damaged."""
    if abs(deck_id) > _MAX_ID:
        return None
    row = db.execute(f"SELECT {_COLUMNS} FROM decks WHERE id = ?", (deck_id,)).fetchone()
    return _deck(row) if row else None


def get(db: sqlite3.Connection, deck_id: int) -> Deck:
    """Return a saved deck, or an empty one for a reserved id. Raises UnknownDeck."""
    if deck := find(db, deck_id):
        return deck
    if deck_id in reserved(db):
        return Deck(deck_id, unused_name(db, str(NEW_NAME)), Contents(), UNNAMED)
    raise UnknownDeck


def every(db: sqlite3.Connection) -> list[Deck]:
    """Return all decks that can be read, by name."""
    rows = db.execute(f"SELECT {_COLUMNS} FROM decks ORDER BY name COLLATE NOCASE, id")
    return [deck for row in rows if (deck := _deck(row))]


def card_ids(db: sqlite3.Connection) -> list[str]:
    """Return the catalogue's ids of the cards in all decks and boxes."""
    rows = db.execute(
        """
        SELECT DISTINCT json_extract(value, '$.printing.id') FROM decks, json_each(cards, '$.cards')
        WHERE json_valid(cards)
        """
    )
    return list(dict.fromkeys([*(each for (each,) in rows if each), *box_store.card_ids(db)]))


def is_saved_from_a_game(db: sqlite3.Connection, deck_id: int) -> bool:
    """Say whether a deck was made on a game's winner screen."""
    query = "SELECT 1 FROM saved_cards WHERE deck = ?"
    return abs(deck_id) <= _MAX_ID and bool(db.execute(query, (deck_id,)).fetchone())


def with_mended_cards(db: Connection, settings: Any, mend: Callable[[Card, Printing], Card]) -> Any:
    """Return either game's settings, with `mend` applied to each card that a saved deck has.

    A rematch copies the last game's decks, in which an older release may have misread a card. The
    saved decks still hold each card as it is printed.
    """
    saved = (entry.printing for deck in every(db) for entry in deck.contents.cards)
    printings = {(x.id, name): x for x in saved if x.id for name in (x.name, x.rules_name)}

    def mended(card: Any) -> Any:
        printed = printings.get((card.id, card.name))
        return mend(card, printed) if printed else card

    players = (replace(each, deck=tuple(map(mended, each.deck))) for each in settings.players)
    return replace(settings, players=tuple(players))


def _ids_by_name(db: sqlite3.Connection) -> dict[str, int]:
    return {name.casefold(): deck_id for deck_id, name in db.execute("SELECT id, name FROM decks")}


def _deck(row: sqlite3.Row) -> Deck | None:
    """None for a damaged deck, which must not take other pages down with it."""
    try:
        contents = msgspec.json.decode(row["cards"], type=Contents)
        return Deck(row["id"], row["name"], contents, row["default_name"])
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
