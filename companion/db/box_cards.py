"""The rows of everybody's box of cards, and how two versions of a box become one.

A row counts the copies that were ever added, and those that were ever taken out. Both only rise,
so two devices agree by taking the higher of each. That needs no clock, and never doubles a card.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from companion.db import things
from companion.db.things import BoxCard

_PUT = """
    INSERT INTO box_cards (
        box, key, added, taken, revision, is_line, label, card, card_id, name, hp, type
    ) VALUES (
        :box, :key, :added, :taken, :revision, :is_line, :label, :card,
        json_extract(:card, '$.id'), coalesce(json_extract(:card, '$.name'), ''),
        coalesce(json_extract(:card, '$.hp'), 0), coalesce(json_extract(:card, '$.types[0]'), '')
    ) ON CONFLICT (box, key) DO UPDATE SET
        added = :added, taken = :taken, revision = :revision, label = :label, card = :card,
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


def caught_up(one: BoxCard, another: BoxCard) -> BoxCard:
    """Merge two devices' versions of a row, so that what either added or took out counts."""
    later = max(one, another, key=lambda row: (row.revision, row.card, row.label))
    added, taken = max(one.added, another.added), max(one.taken, another.taken)
    return replace(later, added=added, taken=taken)


def joined(one: BoxCard, another: BoxCard) -> BoxCard:
    """Merge the rows of two boxes that turn out to be one person's. The larger count stays."""
    row = caught_up(one, another)
    return replace(row, added=row.taken + max(one.count, another.count))


def put(db: sqlite3.Connection, rows: Iterable[BoxCard]) -> None:
    """Save rows, in place of any with the same box and key."""
    db.executemany(_PUT, map(asdict, rows))


def remove(db: sqlite3.Connection, row: BoxCard) -> None:
    """Delete a row as if it had never been, so that another device may bring it back."""
    db.execute("DELETE FROM box_cards WHERE box = ? AND key = ?", (row.box, row.key))


def every(db: sqlite3.Connection, box: str) -> dict[str, BoxCard]:
    """Return a box's rows by key, the oldest first."""
    return {row.key: row for row in things.select(db, BoxCard, "box = ?", (box,))}


def hand_over(db: sqlite3.Connection, giver: str, taker: str) -> None:
    """Join one box to another, as two people are merged."""
    held = every(db, taker)
    moved = (in_box(row, taker) for row in every(db, giver).values())
    put(db, [joined(row, held.get(row.key, row)) for row in moved])
    db.execute("DELETE FROM box_cards WHERE box = ?", (giver,))


def _without_blanks(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _without_blanks(each) for name, each in value.items() if each}
    return list(map(_without_blanks, value)) if isinstance(value, list | tuple) else value
