"""Version 14: the household's language."""

import sqlite3


def upgrade(db: sqlite3.Connection) -> None:
    _keep_english(db)
    _note_unnamed_decks(db)


def _keep_english(db: sqlite3.Connection) -> None:
    """Only a new database, which has no version yet, takes its first browser's language."""
    (version_before,) = db.execute("PRAGMA user_version").fetchone()
    if version_before:
        db.execute("""INSERT OR IGNORE INTO preferences VALUES ('language', '"en"')""")


def _note_unnamed_decks(db: sqlite3.Connection) -> None:
    """Until now, only its English name showed that nobody had named a deck."""
    db.execute(
        """
        INSERT OR IGNORE INTO preferences
        SELECT 'unnamed decks', json_group_object(CAST(id AS TEXT), name) FROM decks
        WHERE typeof(name) = 'text' AND rtrim(name, ' 0123456789') = 'My deck' HAVING count(*)
        """
    )
