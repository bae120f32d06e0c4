"""Version 13: each person's level of help, and a list of changes for each card in a box.

The level replaces the switch that had their sums done, and the list two counts that only rose.
Nothing here is random, so a database and its old backups get the same rows.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from companion.rules.text import as_json

_NOT_ASKED, _FIND_NUMBERS, _COMPARE = 0, 1, 3
_AT_LEAST, _TAKEN_BEFORE = 0, 1
_DAMAGE = (TypeError, ValueError, RecursionError)

_BOX_CARDS = (
    "ALTER TABLE box_cards RENAME TO old_box_cards",
    """
    CREATE TABLE box_cards (
        id INTEGER PRIMARY KEY,
        box TEXT NOT NULL,
        key TEXT NOT NULL,
        copies INTEGER NOT NULL, -- what `changes` come to
        revision INTEGER NOT NULL,
        is_line INTEGER NOT NULL,
        label TEXT NOT NULL,
        emptied REAL, -- when its last copy was taken out here, while it can be put back
        card_id TEXT, -- these four repeat what `card` says, to search and sort by
        name TEXT NOT NULL,
        hp INTEGER NOT NULL,
        type TEXT NOT NULL,
        card TEXT NOT NULL,
        changes TEXT NOT NULL,
        UNIQUE (box, key)
    )
    """,
    """
    INSERT INTO box_cards SELECT id, box, key, added - taken, revision, is_line, label, emptied,
        card_id, name, hp, type, card, '[]'
    FROM old_box_cards
    WHERE typeof(added) = 'integer' AND typeof(taken) = 'integer' AND taken BETWEEN 0 AND added
    """,
)
# It spares reading the cards themselves, to count, search or sort a box.
_INDEX = """
    CREATE INDEX box_cards_at_a_glance
    ON box_cards (box, is_line, copies, revision, type, hp, name, key, emptied, card_id)
"""

_Thing = dict[str, Any]
_Owners = dict[str, list[str]]  # all the ids of each box's owner


def upgrade(db: sqlite3.Connection) -> None:
    """Change people and boxes, wherever they are stored."""
    owners = _owners(db)

    def upgraded(thing: _Thing) -> _Thing:
        if thing.get("type") == "Person":
            return _with_help(thing)
        if thing.get("type") == "BoxCard":
            counts = thing.pop("added", 0), thing.pop("taken", 0)
            return thing | {"changes": _changes(owners, thing.get("box", ""), *counts)}
        return thing

    _upgrade_people(db)
    _upgrade_boxes(db, owners)
    _upgrade_things(db, upgraded)


def _upgrade_people(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE players RENAME COLUMN wants_sums TO help")
    db.execute("UPDATE players SET help = help IS 1")
    query = "SELECT id, help, CAST(changed AS BLOB) FROM players"
    for row, wants_sums, changed in db.execute(query).fetchall():
        with suppress(*_DAMAGE):
            person = _with_help({"wants_sums": wants_sums, "changed": json.loads(changed)})
            values = person["help"], as_json(person["changed"]), row
            db.execute("UPDATE players SET help = ?, changed = ? WHERE id = ?", values)


def _upgrade_boxes(db: sqlite3.Connection, owners: _Owners) -> None:
    for statement in _BOX_CARDS:
        db.execute(statement)
    rows = db.execute(
        "SELECT id, CAST(old.box AS BLOB), added, taken"
        " FROM old_box_cards AS old JOIN box_cards USING (id)"
    )
    db.executemany(
        "UPDATE box_cards SET changes = ? WHERE id = ?",
        [
            (as_json(_changes(owners, box.decode(errors="replace"), added, taken)), row)
            for row, box, added, taken in rows
        ],
    )
    db.execute("DROP TABLE old_box_cards")
    db.execute(_INDEX)


def _upgrade_things(db: sqlite3.Connection, upgraded: Callable[[_Thing], _Thing]) -> None:
    for table, column in (("recently_deleted", "thing"), ("last_adding", "changes")):
        query = f"SELECT rowid, CAST({column} AS BLOB) FROM {table}"
        for row, written in db.execute(query).fetchall():
            with suppress(*_DAMAGE):
                changed = as_json(json.loads(written, object_hook=upgraded))
                db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, row))


def _with_help(person: _Thing) -> _Thing:
    """Someone whose switch was ever turned off can compare, which must outweigh an older "on"."""
    changed = dict(person.get("changed", {}))
    level = _NOT_ASKED
    if "wants_sums" in changed:
        level, changed["help"] = _COMPARE, changed.pop("wants_sums")
    if person.pop("wants_sums", False):
        level = _FIND_NUMBERS
    return person | {"help": level, "changed": changed}


def _owners(db: sqlite3.Connection) -> _Owners:
    owners = {}
    for uid, other_ids in db.execute("SELECT uid, CAST(other_ids AS BLOB) FROM players"):
        with suppress(*_DAMAGE):
            owners[uid] = sorted({uid, *json.loads(other_ids)})
    return owners


def _changes(owners: _Owners, box: str, added: int, taken: int) -> list[list[Any]]:
    """Of each of the two counts the highest still holds, among all of a household's old backups."""
    counts = (_AT_LEAST, added), (_TAKEN_BEFORE, taken)
    return [[0, kind, copies, owners.get(box, [box]), ""] for kind, copies in counts if copies]
