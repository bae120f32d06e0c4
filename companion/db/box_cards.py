"""The rows of everybody's box of cards, and how two versions of a row become one."""

import hashlib
import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from companion.db import box_changes, things
from companion.db.things import BoxCard, PortablePerson
from companion.rules.text import as_json

_PUT = """
    INSERT INTO box_cards (
        box, key, copies, changes, revision, is_line, label, card, card_id, name, hp, type
    ) VALUES (
        :box, :key, :copies, :changes, :revision, :is_line, :label, :card,
        json_extract(:card, '$.id'), coalesce(json_extract(:card, '$.name'), ''),
        coalesce(json_extract(:card, '$.hp'), 0), coalesce(json_extract(:card, '$.types[0]'), '')
    ) ON CONFLICT (box, key) DO UPDATE SET
        copies = :copies, changes = :changes, revision = :revision, label = :label, card = :card,
        name = excluded.name, hp = excluded.hp, type = excluded.type
"""


def key_of(card: Mapping[str, Any]) -> str:
    """Return what a card, given as plain values, is known by in every box and on every device.

    That is its id, whatever has been corrected, or else all that was typed. Stored keys depend on
    this, so it must never change.
    """
    return digest(card.get("id") or _without_blanks(card))


def digest(value: object) -> str:
    """Return a short name for some plain values."""
    return hashlib.blake2s(msgspec.json.encode(value, order="sorted"), digest_size=8).hexdigest()


def in_box(row: BoxCard, box: str) -> BoxCard:
    """Return a row as another box would hold it."""
    return replace(row, id=f"{box}/{row.key}", box=box)


def merged(one: BoxCard, another: BoxCard) -> BoxCard:
    """Merge two versions of a row, from two devices or from two people who are really one."""
    later = max(one, another, key=lambda row: (row.revision, row.card, row.label))
    return replace(later, changes=box_changes.merged(one.changes, another.changes))


def put(db: sqlite3.Connection, rows: Iterable[BoxCard]) -> None:
    """Save rows, in place of any with the same box and key."""
    values = (asdict(row) | {"copies": row.count, "changes": as_json(row.changes)} for row in rows)
    db.executemany(_PUT, values)


def remove(db: sqlite3.Connection, row: BoxCard) -> None:
    """Delete a row as if it had never been, so that another device may bring it back."""
    db.execute("DELETE FROM box_cards WHERE box = ? AND key = ?", (row.box, row.key))


def every(db: sqlite3.Connection, box: str) -> dict[str, BoxCard]:
    """Return a box's rows by key, the oldest first."""
    return {row.key: row for row in things.select(db, BoxCard, "box = ?", (box,))}


def owners_of(db: sqlite3.Connection, box: str) -> frozenset[str]:
    """Return all the ids of a box's owner, under any of which another device may have the box."""
    owner = next(things.select(db, PortablePerson, "uid = ?", (box,)), None)
    return owner.ids if owner else frozenset([box])


def hand_over(db: sqlite3.Connection, giver: str, taker: str) -> None:
    """Join one box to another, as two people are merged."""
    held = every(db, taker)
    moved = (in_box(row, taker) for row in every(db, giver).values())
    put(db, [merged(row, held.get(row.key, row)) for row in moved])
    db.execute("DELETE FROM box_cards WHERE box = ?", (giver,))


def _without_blanks(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _without_blanks(each) for name, each in value.items() if each}
    return list(map(_without_blanks, value)) if isinstance(value, list | tuple) else value
