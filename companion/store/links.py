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


def successor(db: sqlite3.Connection, game_id: str) -> str | None:
    """The id that a game has now, if this one was closed."""
    row = db.execute(
        "SELECT games.id FROM closed_links JOIN games ON number = game WHERE closed_links.id = ?",
        (game_id,),
    ).fetchone()
    return row["id"] if row else None
