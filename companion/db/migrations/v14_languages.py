"""Version 14: the household's language, and which names follow it."""

import re
import sqlite3

_ANIMALS = {
    "fire": "Fox",
    "water": "Bear",
    "bolt": "Rabbit",
    "leaf": "Frog",
    "star": "Lion",
    "moon": "Owl",
    "dragon": "Dragon",
    "cat": "Cat",
}


def upgrade(db: sqlite3.Connection) -> None:
    _keep_english(db)
    _note_default_names(db)


def _keep_english(db: sqlite3.Connection) -> None:
    """Only a new database, which has no version yet, takes its first browser's language."""
    (version_before,) = db.execute("PRAGMA user_version").fetchone()
    if version_before:
        db.execute("""INSERT OR IGNORE INTO preferences VALUES ('language', '"en"')""")


def _note_default_names(db: sqlite3.Connection) -> None:
    """Until now, the app knew the names that it had given by their English words."""
    db.execute("ALTER TABLE players ADD COLUMN default_name TEXT NOT NULL DEFAULT ''")
    db.execute("UPDATE players SET default_name = name WHERE name IN ('Red', 'Blue')")
    query = "SELECT id, CAST(name AS TEXT), CAST(colour AS TEXT), CAST(emblem AS TEXT) FROM players"
    for row, name, colour, face in db.execute(query).fetchall():
        nickname = f"{str(colour).capitalize()} {_ANIMALS.get(face)}"
        if str(face).startswith("robot-") or re.sub(r" \d+$", "", str(name)) == nickname:
            db.execute("UPDATE players SET default_name = 'nickname' WHERE id = ?", (row,))
