"""Version 14: the household's language."""

import sqlite3


def upgrade(db: sqlite3.Connection) -> None:
    _keep_english(db)


def _keep_english(db: sqlite3.Connection) -> None:
    """Only a new database, which has no version yet, takes its first browser's language."""
    (version_before,) = db.execute("PRAGMA user_version").fetchone()
    if version_before:
        db.execute("""INSERT OR IGNORE INTO preferences VALUES ('language', '"en"')""")
