"""Version 11: a box of cards for each person, in place of the collections that decks carried.

A collection goes to the one person whose usual deck carried it. Any other becomes a box that waits
to be claimed. Nothing here is random, so a database and its old backups get the same rows.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from companion.db.box_cards import digest, key_of
from companion.rules.text import as_json

_LAYOUT = """
    CREATE TABLE box_cards (
        id INTEGER PRIMARY KEY,
        box TEXT NOT NULL,
        key TEXT NOT NULL,
        added INTEGER NOT NULL,
        taken INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        is_line INTEGER NOT NULL,
        label TEXT NOT NULL,
        emptied REAL, -- when its last copy was taken out here, while it can be put back
        card_id TEXT, -- these four repeat what `card` says, to search and sort by
        name TEXT NOT NULL,
        hp INTEGER NOT NULL,
        type TEXT NOT NULL,
        card TEXT NOT NULL,
        UNIQUE (box, key)
    )
"""
# It spares reading the cards themselves, to count, search or sort a box.
_INDEX = """
    CREATE INDEX box_cards_at_a_glance
    ON box_cards (box, is_line, added, taken, revision, type, hp, name, key, emptied, card_id)
"""
_INSERT = """
    INSERT INTO box_cards (
        box, key, added, taken, revision, is_line, label, card, card_id, name, hp, type
    ) VALUES (
        :box, :key, :count, :taken, :revision, :is_line, :label, :card,
        json_extract(:card, '$.id'), coalesce(json_extract(:card, '$.name'), ''),
        coalesce(json_extract(:card, '$.hp'), 0), coalesce(json_extract(:card, '$.types[0]'), '')
    ) ON CONFLICT (box, key) DO UPDATE SET added = max(added, :count)
"""
_DAMAGE = (ValueError, RecursionError, msgspec.DecodeError)

_Count = Annotated[int, Meta(ge=1, le=10**6)]


class _Entry(Struct):
    printing: dict[str, Any]
    count: _Count


class _Owned(Struct, array_like=True):
    name: str
    count: _Count
    card: str | dict[str, Any]  # of a catalogue's card, only the id
    line: str = ""  # where its printing was still open


class _Collection(Struct):
    cards: list[_Owned]
    unknown: list[dict[str, Any]] = []


class _Deck(Struct):
    cards: list[_Entry] = []
    collection: _Collection | None = None


class _Row(NamedTuple):
    key: str
    card: dict[str, Any]
    copies: int
    revision: int = 1
    is_line: bool = False


def upgrade(db: sqlite3.Connection) -> None:
    """Make the boxes, fill them from usual decks and collections, and take those off the decks."""
    db.execute(_LAYOUT)
    db.execute(_INDEX)
    owners: defaultdict[str, set[str]] = defaultdict(set)
    for person, is_here, cards in db.execute(
        "SELECT players.uid, name_key IS NOT NULL, CAST(cards AS BLOB)"
        " FROM players JOIN decks ON decks.id = deck WHERE players.uid IS NOT NULL"
    ).fetchall():
        deck = _read(cards)
        _fill(db, person, (_Row(key_of(e.printing), e.printing, e.count) for e in deck.cards))
        if deck.collection and is_here:
            owners[digest(deck.collection)].add(person)

    found: dict[str, tuple[str, _Collection]] = {}
    for name, collection in _take_collections(db):
        found.setdefault(digest(collection), (name, collection))
    for box, (name, collection) in found.items():
        rows = list(_rows(collection))[::-1]  # a box shows its newest first
        is_claimed = len(owners[box]) == 1
        # A claimed one is noted too, since in some backup it may be nobody's.
        _fill(db, box, rows, label=name, is_claimed=is_claimed)
        if is_claimed:
            _fill(db, owners[box].pop(), rows)


def _read(cards: bytes | str) -> _Deck:
    with suppress(*_DAMAGE):
        return msgspec.json.decode(cards, type=_Deck)
    return _Deck()


def _take_collections(db: sqlite3.Connection) -> list[tuple[str, _Collection]]:
    """Take the collection off every deck, wherever it is stored, and list each with its name."""
    taken = []

    def without_collection(thing: dict[str, Any]) -> dict[str, Any]:
        cards = thing.get("cards")
        if not (isinstance(cards, str) and (collection := _read(cards).collection)):
            return thing
        taken.append((str(thing.get("name")), collection))
        rest = {name: value for name, value in json.loads(cards).items() if name != "collection"}
        return thing | {"cards": as_json(rest)}

    query = "SELECT id, CAST(name AS BLOB), CAST(cards AS BLOB) FROM decks ORDER BY id"
    for row, name, cards in db.execute(query).fetchall():
        if _read(cards).collection:
            deck = {"name": name.decode(errors="replace"), "cards": cards.decode(errors="replace")}
            query = "UPDATE decks SET cards = ? WHERE id = ?"
            db.execute(query, (without_collection(deck)["cards"], row))
    for table, column in (("recently_deleted", "thing"), ("last_adding", "changes")):
        query = f"SELECT rowid, CAST({column} AS BLOB) FROM {table} WHERE instr({column}, ?)"
        for row, written in db.execute(query, ("collection",)).fetchall():
            with suppress(*_DAMAGE):
                changed = as_json(json.loads(written, object_hook=without_collection))
                db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, row))
    return taken


def _rows(collection: _Collection) -> Iterator[_Row]:
    for line in collection.unknown:
        yield _Row(digest([line.get("line"), 0]), line, 1, is_line=True)
    for owned in collection.cards:
        if owned.line:
            line = {"line": owned.line, "count": owned.count, "candidates": [str(owned.card)]}
            yield _Row(digest([owned.line, owned.count]), line, 1, is_line=True)
        elif isinstance(owned.card, str):
            known = {"id": owned.card, "name": owned.name, "hp": 0}
            yield _Row(key_of(known), known, owned.count, revision=0)
        else:
            yield _Row(key_of(owned.card), owned.card, owned.count)


def _fill(
    db: sqlite3.Connection,
    box: str,
    rows: Iterable[_Row],
    label: str = "",
    *,
    is_claimed: bool = False,
) -> None:
    """Bring a box up to these counts. A deck that was chosen from a collection adds nothing."""
    summed: dict[str, _Row] = {}
    for row in rows:
        earlier = summed[row.key].copies if row.key in summed else 0
        summed[row.key] = row._replace(copies=earlier + row.copies)
    for row in summed.values():
        counts = {"count": row.copies, "taken": row.copies if is_claimed else 0}
        place = {"box": box, "label": label, "card": as_json(row.card)}
        db.execute(_INSERT, row._asdict() | counts | place)
