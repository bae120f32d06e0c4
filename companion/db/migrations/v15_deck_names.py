"""Version 15: each deck notes whether the app named it, so that the note travels with it."""

import json
import re
import sqlite3
from contextlib import suppress
from typing import Any

from msgspec import Struct

from companion.db import preferences
from companion.db.migrations import v14_languages
from companion.rules.text import as_json

_AFTER_A_PERSON = re.compile(r"(.+)’s (deck|fair deck|cards)(?: \d+)?")
_KINDS = {"deck": "usual", "fair deck": "dealt", "cards": "played"}
_UNNAMED, _NAMED = "unnamed decks", "decks named after people"
_NOTE = "UPDATE decks SET default_name = ? WHERE id = ? AND name = ?"


class _Notes(Struct):
    by_deck: dict[int, tuple[str, str, int]] = {}  # its name, the kind, and the person's row


def upgrade(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE decks ADD COLUMN default_name TEXT NOT NULL DEFAULT ''")
    people = dict(map(tuple, db.execute("SELECT name, uid FROM players WHERE name_key NOT NULL")))
    (version_before,) = db.execute("PRAGMA user_version").fetchone()
    if version_before == 14:
        _move_notes(db)
    else:
        decks = db.execute("SELECT id, name FROM decks").fetchall()
        db.executemany(_NOTE, [(_by_its_words(str(x), people), row, x) for row, x in decks])
    _note_what_may_come_back(db, people)


def _move_notes(db: sqlite3.Connection) -> None:
    """A note counted while its deck still had that name."""
    ids = dict(map(tuple, db.execute("SELECT id, uid FROM players")))
    for deck, (name, kind, person) in preferences.recall(db, _NAMED, _Notes()).by_deck.items():
        db.execute(_NOTE, (f"{kind}:{ids.get(person)}", deck, name))
    for row, name in preferences.recall(db, _UNNAMED, dict[str, str]()).items():
        db.execute(_NOTE, ("new", row, name))
    db.execute("DELETE FROM preferences WHERE name IN (?, ?)", (_UNNAMED, _NAMED))


def _by_its_words(name: str, people: dict[str, str]) -> str:
    if name.rstrip(" 0123456789") == "My deck":
        return "new"
    found = _AFTER_A_PERSON.fullmatch(name)
    return f"{_KINDS[found[2]]}:{people[found[1]]}" if found and found[1] in people else ""


def _note_what_may_come_back(db: sqlite3.Connection, people: dict[str, str]) -> None:
    """Recently deleted and the last adding keep people and decks as JSON."""

    def noted(thing: dict[str, Any]) -> dict[str, Any]:
        match thing:
            case {"type": "Person", "name": str(name), "looks": [str(colour), str(face)]}:
                thing.setdefault("default_name", v14_languages.default_name(name, colour, face))
            case {"type": "Deck", "name": str(name)}:
                thing.setdefault("default_name", _by_its_words(name, people))
        return thing

    for table, column in (("recently_deleted", "thing"), ("last_adding", "changes")):
        query = f"SELECT rowid, CAST({column} AS BLOB) FROM {table}"
        for row, kept in db.execute(query).fetchall():
            with suppress(ValueError, RecursionError):  # what is damaged stays as it is
                written = as_json(json.loads(kept, object_hook=noted))
                db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (written, row))
