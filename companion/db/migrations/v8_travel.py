"""Version 8: pictures that came in a backup, and what adding from a backup needs to know."""

import hashlib
import sqlite3

_LAYOUT = (
    "CREATE TABLE carried_pictures (id TEXT PRIMARY KEY, content BLOB NOT NULL)",
    """
    CREATE TABLE person_marks (
        mark TEXT PRIMARY KEY,
        person INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
    ) WITHOUT ROWID
    """,
    "CREATE INDEX person_marks_by_person ON person_marks (person)",
    """
    CREATE TABLE deck_marks (
        deck INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE,
        mark TEXT NOT NULL,
        is_current INTEGER NOT NULL,
        PRIMARY KEY (deck, mark)
    ) WITHOUT ROWID
    """,
    # For a game that went on in two ways: the ids that it has had elsewhere.
    """
    CREATE TABLE game_marks (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        mark TEXT NOT NULL,
        PRIMARY KEY (game, mark)
    ) WITHOUT ROWID
    """,
    "ALTER TABLE cups ADD COLUMN mark TEXT",
    # The closed links of deleted games, which a backup must not open again.
    "CREATE TABLE dead_links (id TEXT PRIMARY KEY) WITHOUT ROWID",
    # For a deciding game that came in a backup, and is not the next in its tie's series here.
    """
    CREATE TABLE deciders (
        tie INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        decider INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (tie, decider)
    ) WITHOUT ROWID
    """,
    "CREATE INDEX deciders_by_decider ON deciders (decider)",
)


def upgrade(db: sqlite3.Connection) -> None:
    """Add the tables, and give each person and deck a sync id, which the SQL calls a mark."""
    for statement in _LAYOUT:
        db.execute(statement)
    for row in db.execute("SELECT id, name FROM players").fetchall():
        db.execute("INSERT INTO person_marks VALUES (?, ?)", (_sync_id(row), row[0]))
    for row in db.execute("SELECT id, name, cards FROM decks").fetchall():
        db.execute("INSERT INTO deck_marks VALUES (?, ?, 1)", (row[0], _sync_id(row)))


def _sync_id(row: sqlite3.Row) -> str:
    """Return an id that is not random, so a database and its old backups get the same ones."""
    return hashlib.blake2s(ascii(tuple(row)).encode(), digest_size=8).hexdigest()
