"""The catalogue's SQLite file. It is written once, and replaced rather than changed."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from companion.catalogue.printing import Printing
from companion.catalogue.spelling import number_key, without_letters

FILE_NAME = "catalogue.sqlite3"
_FORMAT = 1
_REPLACE_ATTEMPTS = 50
_SCHEMA = f"""
    PRAGMA journal_mode = OFF;
    PRAGMA user_version = {_FORMAT};
    CREATE TABLE sets (id TEXT PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE cards (
        id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, category TEXT NOT NULL, set_id TEXT NOT NULL,
        number TEXT NOT NULL, digits TEXT NOT NULL, picture TEXT, printing BLOB
    );
    CREATE INDEX cards_by_name ON cards (name, category);
    CREATE INDEX cards_by_digits ON cards (digits);
"""
_LISTINGS = "SELECT id, name, category, set_id, number FROM cards"
SET_CODES = "set codes"
_STOCK = {
    "Pokémon": "category = 'Pokemon'",
    "Trainers": "category = 'Trainer'",
    "Energy cards": "category = 'Energy'",
    "cards with attacks": "json_extract(CAST(printing AS TEXT), '$.attacks') IS NOT NULL",
    "cards with pictures": "picture IS NOT NULL",
}

Category = Literal["Pokemon", "Trainer", "Energy"]


class CardSet(msgspec.Struct, frozen=True):
    """A set of cards, such as Base Set."""

    id: str
    name: str
    released: str = ""
    size: int = 0  # the 102 of 58/102
    codes: tuple[str, ...] = ()  # the one to write in a deck list comes first


class CardListing(NamedTuple):
    """Where a card of any category stands in its set."""

    id: str
    name: str
    category: Category
    set_id: str
    number: str


class CardRecord(NamedTuple):
    """All that the file holds about one card."""

    listing: CardListing
    printing: Printing | None = None  # Pokémon only
    picture: str | None = None  # a path on the picture host


def write(
    path: Path,
    sets: Iterable[CardSet],
    records: Iterable[CardRecord],
    check: Callable[["CardDatabase"], None] = lambda _: None,
) -> None:
    """Replace the file whole, or not at all if `check` raises. Look-ups keep the records' order."""
    draft = path.with_suffix(".part")
    encode = msgspec.json.encode
    rows = (
        (*card[:4], number_key(card.number), without_letters(card.number), picture, body)
        for card, printing, picture in records
        for body in [encode(printing) if printing else None]
    )
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as connection:
            connection.executescript(_SCHEMA)
            connection.executemany(
                "INSERT INTO sets VALUES (?, ?)", ((each.id, encode(each)) for each in sets)
            )
            connection.executemany("INSERT INTO cards VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
            connection.commit()
        with closing(CardDatabase(draft)) as database:
            check(database)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while a search or a virus scanner has the file open.
    for _ in range(_REPLACE_ATTEMPTS):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.1)
    draft.replace(path)


class CardDatabase:
    """The file, opened for one short read.

    Nothing holds it open for longer, so it can always be replaced.
    """

    def __init__(self, path: Path) -> None:
        # An empty authority keeps a Windows network path (//server/share) from being refused.
        address = path.absolute().as_uri().removeprefix("file://")
        address = address if address.startswith("/") else f"//{address}"
        self._connection = sqlite3.connect(f"file://{address}?immutable=1&mode=ro", uri=True)

    def close(self) -> None:
        self._connection.close()

    def check(self) -> None:
        """Raise sqlite3.DatabaseError if the file is damaged, or of another format."""
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version != _FORMAT:
            raise sqlite3.DatabaseError("not a catalogue of this format")
        if self._connection.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("not a whole catalogue")

    def stock(self) -> dict[str, int]:
        """Count each thing that an update could lose."""
        counts = (f"count(*) FILTER (WHERE {condition})" for condition in _STOCK.values())
        row = self._connection.execute(f"SELECT {', '.join(counts)} FROM cards").fetchone()
        codes = sum(len(each.codes) for each in self.sets())
        return dict(zip(_STOCK, row, strict=True)) | {SET_CODES: codes}

    def sets(self) -> list[CardSet]:
        """Return every set."""
        rows = self._connection.execute("SELECT body FROM sets")
        return [msgspec.json.decode(body, type=CardSet) for (body,) in rows]

    def names(self) -> list[tuple[str, Category, int]]:
        """Return each name, with its category and how often it was printed."""
        query = "SELECT name, category, count(*) FROM cards GROUP BY name, category"
        return self._connection.execute(query).fetchall()

    def named(self, name: str, category: Category) -> list[CardListing]:
        """Return the cards with exactly this name, the likeliest first."""
        query = f"{_LISTINGS} WHERE name = ? AND category = ? ORDER BY rowid"
        return list(map(CardListing._make, self._connection.execute(query, (name, category))))

    def everything(self) -> Iterator[tuple[CardListing, bytes | None]]:
        """Yield each card with its printing as JSON, by name and then the likeliest first."""
        query = """
            SELECT id, name, category, set_id, number, printing FROM cards
            ORDER BY name, category, rowid
        """
        for row in self._connection.execute(query):
            yield CardListing._make(row[:-1]), row[-1]

    def numbered(self, number: str) -> list[CardListing]:
        """Return the cards with this number, whatever letters stand before it."""
        query = f"{_LISTINGS} WHERE digits = ? ORDER BY rowid"
        return list(
            map(CardListing._make, self._connection.execute(query, (without_letters(number),)))
        )

    def printing(self, card_id: str) -> Printing | None:
        """Return the Pokémon with this id, if there is one."""
        query = "SELECT printing FROM cards WHERE id = ?"
        row = self._connection.execute(query, (card_id,)).fetchone()
        return msgspec.json.decode(row[0], type=Printing) if row and row[0] else None

    def printings(self, listings: Iterable[CardListing]) -> tuple[Printing, ...]:
        """Return the Pokémon among these cards."""
        return tuple(found for listing in listings if (found := self.printing(listing.id)))

    def picture(self, card_id: str) -> str | None:
        """Return a card's path on the picture host, if it has one."""
        query = "SELECT picture FROM cards WHERE id = ?"
        row = self._connection.execute(query, (card_id,)).fetchone()
        return row[0] if row else None
