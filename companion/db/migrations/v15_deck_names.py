"""Version 15: each deck notes whether the app named it, so that the note travels with it."""

import re
import sqlite3

from msgspec import Struct

from companion.db import preferences

_AFTER_A_PERSON = re.compile(r"(.+)’s (deck|fair deck|cards)(?: \d+)?")
_KINDS = {"deck": "usual", "fair deck": "dealt", "cards": "played"}
_UNNAMED, _NAMED = "unnamed decks", "decks named after people"
_NOTE = "UPDATE decks SET default_name = ? WHERE id = ? AND name = ?"


class _Notes(Struct):
    by_deck: dict[int, tuple[str, str, int]] = {}  # its name, the kind, and the person's row


def upgrade(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE decks ADD COLUMN default_name TEXT NOT NULL DEFAULT ''")
    (version_before,) = db.execute("PRAGMA user_version").fetchone()
    if version_before == 14:
        _move_notes(db)
    else:
        _go_by_english_words(db)


def _move_notes(db: sqlite3.Connection) -> None:
    """A note counted while its deck still had that name."""
    ids = dict(map(tuple, db.execute("SELECT id, uid FROM players")))
    for deck, (name, kind, person) in preferences.recall(db, _NAMED, _Notes()).by_deck.items():
        db.execute(_NOTE, (f"{kind}:{ids.get(person)}", deck, name))
    for row, name in preferences.recall(db, _UNNAMED, dict[str, str]()).items():
        db.execute(_NOTE, ("new", row, name))
    db.execute("DELETE FROM preferences WHERE name IN (?, ?)", (_UNNAMED, _NAMED))


def _go_by_english_words(db: sqlite3.Connection) -> None:
    db.execute("UPDATE decks SET default_name = 'new' WHERE rtrim(name, ' 0123456789') = 'My deck'")
    ids = dict(map(tuple, db.execute("SELECT name, uid FROM players WHERE name_key IS NOT NULL")))
    query = "SELECT id, name FROM decks WHERE typeof(name) = 'text'"
    for deck, name in db.execute(query).fetchall():
        if (found := _AFTER_A_PERSON.fullmatch(name)) and found[1] in ids:
            db.execute(_NOTE, (f"{_KINDS[found[2]]}:{ids[found[1]]}", deck, name))
