"""A backup's decks. A change on one side only is taken over. After one on each, both stay."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.text import tidy
from companion.store import decks
from companion.store.adding import rows
from companion.store.decks import Contents

_UNNAMED = "Deck"


@dataclass
class AddedDecks:
    ids: dict[int, int] = field(default_factory=dict)  # theirs to ours
    new: set[int] = field(default_factory=set)  # by our ids
    updated: int = 0
    damaged: int = 0


class _Row(msgspec.Struct):
    id: int
    name: str
    cards: bytes


class _Deck(NamedTuple):
    id: int
    name: str
    contents: Contents
    marks: set[str]
    current: set[str]  # those of its marks that stand for the cards that it has now


def add(db: sqlite3.Connection, backup: sqlite3.Connection) -> AddedDecks:
    ours, theirs = _read(db), _read(backup)
    added = AddedDecks(damaged=backup.execute("SELECT count(*) FROM decks").fetchone()[0])
    added.damaged -= len(theirs)

    def match(
        fits: Callable[[_Deck, _Deck], object], *, one_each: bool = True
    ) -> list[tuple[_Deck, _Deck]]:
        pairs = []
        for their in (deck for deck in theirs if deck.id not in added.ids):
            taken = set(added.ids.values()) if one_each else set()
            if our := next((it for it in ours if it.id not in taken and fits(it, their)), None):
                added.ids[their.id] = our.id
                pairs.append((our, their))
        return pairs

    match(lambda our, their: our.current & their.current, one_each=False)
    match(lambda our, their: our.marks & their.current, one_each=False)  # ours is the later
    for our, their in match(lambda our, their: our.current & their.marks):
        decks.update(db, decks.Deck(our.id, our.name, their.contents))
        _take_marks(db, our.id, their, kept=set())
        added.updated += not _has_same_cards(our, their)
    for our, their in match(_is_twin):
        _take_marks(db, our.id, their, kept=our.current)
    # Under two names it may be two people's copies, so neither will follow the other's changes.
    match(lambda our, their: our.contents.cards and _has_same_cards(our, their))
    for their in (deck for deck in theirs if deck.id not in added.ids):
        added.ids[their.id] = new_id = decks.add(
            db, decks.unused_name(db, their.name), their.contents
        )
        added.new.add(new_id)
        _take_marks(db, new_id, their, kept=set())
    return added


def _is_twin(our: _Deck, their: _Deck) -> bool:
    return our.name.casefold() == their.name.casefold() and _has_same_cards(our, their)


def _has_same_cards(our: _Deck, their: _Deck) -> bool:
    one, another = our.contents, their.contents
    rest = [replace(each, cards=(), taken_out=()) for each in (one, another)]
    return Counter(one.cards) == Counter(another.cards) and rest[0] == rest[1]


def _take_marks(db: sqlite3.Connection, deck_id: int, their: _Deck, kept: set[str]) -> None:
    if their.current:
        db.execute("UPDATE deck_marks SET is_current = 0 WHERE deck = ?", (deck_id,))
        db.executemany(
            "INSERT OR REPLACE INTO deck_marks VALUES (?, ?, ?)",
            [(deck_id, mark, mark in their.current or mark in kept) for mark in their.marks | kept],
        )


def _read(db: sqlite3.Connection) -> list[_Deck]:
    query = "SELECT deck AS owner, mark FROM deck_marks"
    marks = rows.marks_by_owner(db, query)
    current = rows.marks_by_owner(db, f"{query} WHERE is_current")
    query = "SELECT id, CAST(name AS TEXT) AS name, CAST(cards AS BLOB) AS cards FROM decks"
    return [
        _Deck(row.id, tidy(row.name) or _UNNAMED, contents, marks[row.id], current[row.id])
        for row in rows.well_formed(db, f"{query} ORDER BY id", _Row)
        if (contents := _contents(row.cards))
    ]


def _contents(written: bytes) -> Contents | None:
    try:
        contents = msgspec.json.decode(written, type=Contents)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None
    is_possible = contents.size <= MAX_DECK_SIZE and all(e.count > 0 for e in contents.cards)
    return contents if is_possible else None
