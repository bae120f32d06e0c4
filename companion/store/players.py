"""The people who play. A name is the same player whatever its letter case."""

import sqlite3

from companion.rules.core import Player


class NameTaken(Exception):
    pass


def seat(db: sqlite3.Connection, player: Player, now: float) -> int:
    """The id of the player of that name, who is added if new."""
    folded_name = player.name.casefold()
    db.execute(
        """
        INSERT INTO players (name, folded_name, colour, emblem, last_played) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (folded_name) DO UPDATE SET
            name = excluded.name,
            colour = coalesce(excluded.colour, colour),
            emblem = coalesce(excluded.emblem, emblem),
            last_played = excluded.last_played
        """,
        (player.name, folded_name, player.colour, player.emblem, now),
    )
    row = db.execute("SELECT id FROM players WHERE folded_name = ?", (folded_name,)).fetchone()
    return int(row["id"])


def name_of(db: sqlite3.Connection, player_id: int) -> str | None:
    row = db.execute("SELECT name FROM players WHERE id = ?", (player_id,)).fetchone()
    return str(row["name"]) if row else None


def recent_names(db: sqlite3.Connection, most: int) -> list[str]:
    rows = db.execute("SELECT name FROM players ORDER BY last_played DESC LIMIT ?", (most,))
    return [name for (name,) in rows]


def rename(db: sqlite3.Connection, player_id: int, name: str) -> None:
    try:
        db.execute(
            "UPDATE players SET name = ?, folded_name = ? WHERE id = ?",
            (name, name.casefold(), player_id),
        )
    except sqlite3.IntegrityError:
        raise NameTaken from None


def forget_those_without_games(db: sqlite3.Connection) -> None:
    db.execute(
        "DELETE FROM players"
        " WHERE id NOT IN (SELECT player0 FROM games UNION SELECT player1 FROM games)"
    )
