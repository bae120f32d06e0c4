"""A game's id is its link. Closing a link gives the game a new id."""

import secrets
import sqlite3


def new_id() -> str:
    return secrets.token_urlsafe(12)


def close_all(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA defer_foreign_keys = ON")  # until the rematches have their new ids too
    renamed = [(new_id(), old) for (old,) in db.execute("SELECT id FROM games")]
    db.execute("INSERT INTO closed_links (id, game) SELECT id, number FROM games")
    db.executemany("UPDATE games SET id = ? WHERE id = ?", renamed)
    db.executemany("UPDATE games SET rematch_id = ? WHERE rematch_id = ?", renamed)


def close(db: sqlite3.Connection, game_id: str, next_id: str) -> None:
    """Foreign keys must be deferred."""
    db.execute("INSERT INTO closed_links SELECT id, number FROM games WHERE id = ?", (game_id,))
    db.execute("UPDATE games SET id = ? WHERE id = ?", (next_id, game_id))
    db.execute("UPDATE games SET rematch_id = ? WHERE rematch_id = ?", (next_id, game_id))


def keep_closed(db: sqlite3.Connection, game_id: str) -> None:
    """Before a game is deleted, since a backup may bring it back under an old id."""
    db.execute(
        "INSERT OR IGNORE INTO dead_links SELECT closed_links.id"
        " FROM closed_links JOIN games ON number = game WHERE games.id = ?",
        (game_id,),
    )


def is_dead(db: sqlite3.Connection, game_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM dead_links WHERE id = ?", (game_id,)).fetchone())


def is_used(db: sqlite3.Connection, game_id: str) -> bool:
    is_open = db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone()
    return bool(is_open or successor(db, game_id) or is_dead(db, game_id))


def successor(db: sqlite3.Connection, game_id: str) -> str | None:
    """The id that a game has now, if this one was closed."""
    row = db.execute(
        "SELECT games.id FROM closed_links JOIN games ON number = game WHERE closed_links.id = ?",
        (game_id,),
    ).fetchone()
    return row["id"] if row else None
