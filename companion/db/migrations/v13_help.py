"""Version 13: each person's level of help, in place of the switch that had their sums done."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from companion.rules.text import as_json

_NOT_ASKED, _FIND_NUMBERS, _COMPARE = 0, 1, 3
_DAMAGE = (TypeError, ValueError, RecursionError)


def upgrade(db: sqlite3.Connection) -> None:
    """Give everyone a level of help, wherever people are stored."""
    db.execute("ALTER TABLE players RENAME COLUMN wants_sums TO help")
    query = "SELECT id, help IS 1, CAST(changed AS BLOB) FROM players"
    for row, wants_sums, changed in db.execute(query).fetchall():
        db.execute("UPDATE players SET help = ? WHERE id = ?", (wants_sums, row))
        with suppress(*_DAMAGE):
            person = _with_help({"wants_sums": wants_sums, "changed": json.loads(changed)})
            values = person["help"], as_json(person["changed"]), row
            db.execute("UPDATE players SET help = ?, changed = ? WHERE id = ?", values)
    for table, column in (("recently_deleted", "thing"), ("last_adding", "changes")):
        query = f"SELECT rowid, CAST({column} AS BLOB) FROM {table} WHERE instr({column}, ?)"
        for row, written in db.execute(query, ("wants_sums",)).fetchall():
            with suppress(*_DAMAGE):
                changed = as_json(json.loads(written, object_hook=_upgraded))
                db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, row))


def _upgraded(thing: dict[str, Any]) -> dict[str, Any]:
    return _with_help(thing) if thing.get("type") == "Person" else thing


def _with_help(person: dict[str, Any]) -> dict[str, Any]:
    """Someone whose switch was ever turned off can compare, which must outweigh an older "on"."""
    changed = dict(person.get("changed", {}))
    level = _NOT_ASKED
    if "wants_sums" in changed:
        level, changed["help"] = _COMPARE, changed.pop("wants_sums")
    if person.pop("wants_sums", False):
        level = _FIND_NUMBERS
    return person | {"help": level, "changed": changed}
