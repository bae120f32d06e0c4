"""Mending rows that name what is missing, as after another program has been at a backup."""

import sqlite3
from collections.abc import Sequence

from companion.db import ids
from companion.db.things import ROBOTS, DefaultName, Help
from companion.language import pgettext
from companion.limits import DECK_NAME_LETTERS
from companion.rules.core import COLOURS, EMBLEMS, MAX_PLAYER_NAME
from companion.rules.text import as_json, name_key, tidy

_LINKS = """
    SELECT tables.name, keys."from", keys."table", keys."to", keys.on_delete
    FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
    WHERE tables.type = 'table' ORDER BY tables.name = 'tallies'
"""


def mend(db: sqlite3.Connection) -> None:
    """Mend odd names and values, and drop links that lead nowhere. Foreign keys must be off."""
    with db:
        db.execute("BEGIN")
        _bring_back_players(db)
        _mend_people(db)
        _mend_robots(db)
        _mend_decks(db)
        _mend_histories(db)
        for table, column, parent, key, on_delete in db.execute(_LINKS).fetchall():
            if table.isidentifier() and parent in ("games", "players", "decks", "cups"):
                is_loose = f'"{column}" NOT IN (SELECT {"id" if key else "rowid"} FROM {parent})'
                if on_delete == "SET NULL":
                    db.execute(f'UPDATE {table} SET "{column}" = NULL WHERE {is_loose}')
                else:
                    db.execute(f"DELETE FROM {table} WHERE {is_loose}")


def _bring_back_players(db: sqlite3.Connection) -> None:
    """Add missing players as removed people, under the names that their games began with."""
    for seat in (0, 1):
        for player, name in db.execute(
            f"SELECT player{seat}, CASE WHEN json_valid(settings)"
            f" THEN json_extract(settings, '$.players[{seat}].name') END FROM games"
            f" WHERE player{seat} NOT IN (SELECT id FROM players) GROUP BY player{seat}"
        ).fetchall():
            row = db.execute(
                "INSERT INTO players (id, uid, name, colour, emblem) VALUES (?, ?, ?, '', '')",
                (player if isinstance(player, int) else None, ids.new(), name or ""),
            ).lastrowid
            db.execute(f"UPDATE games SET player{seat} = ? WHERE player{seat} = ?", (row, player))


def _mend_people(db: sqlite3.Connection) -> None:
    choices: dict[str, Sequence[object]] = {
        "colour": COLOURS,
        "emblem": EMBLEMS,
        "help": list(Help),
        "default_name": list(DefaultName),
    }
    for column, known in choices.items():
        db.execute(
            f"UPDATE players SET {column} = ?"
            f" WHERE {column} NOT IN (SELECT value FROM json_each(?))",
            (known[0], as_json(known)),
        )
    query = "UPDATE players SET last_played = 0 WHERE last_played NOT BETWEEN 0 AND ?"
    db.execute(query, (ids.LATEST_TIME,))
    for row, name in _odd_names(db, "players", MAX_PLAYER_NAME, pgettext("a lost name", "Player")):
        db.execute("UPDATE players SET name = ? WHERE id = ?", (name, row))
        query = "UPDATE OR IGNORE players SET name_key = ? WHERE id = ? AND name_key IS NOT NULL"
        db.execute(query, (name_key(name), row))


def _mend_robots(db: sqlite3.Connection) -> None:
    """A robot is known by its id. Mending the people has left nobody with a robot's face."""
    db.executemany(
        "UPDATE players SET default_name = ?, name_key = NULL, colour = ?, emblem = ?"
        " WHERE uid = ?",
        [(each.default_name, *each.looks, each.id) for each in ROBOTS],
    )


def _mend_decks(db: sqlite3.Connection) -> None:
    for row, name in _odd_names(db, "decks", DECK_NAME_LETTERS, pgettext("a lost name", "Deck")):
        db.execute("UPDATE decks SET name = ? WHERE id = ?", (name, row))


def _mend_histories(db: sqlite3.Connection) -> None:
    columns = [
        *((table, "other_ids", "[]") for table in ("players", "decks", "cups", "games")),
        *((table, "changed", "{}") for table in ("players", "decks", "cups")),
        ("decks", "versions", "[]"),
    ]
    for table, column, empty in columns:
        db.execute(
            f"UPDATE {table} SET {column} = :empty WHERE CASE WHEN json_valid({column})"
            f" THEN json_type({column}) != json_type(:empty) ELSE 1 END",
            {"empty": empty},
        )


def _odd_names(
    db: sqlite3.Connection, table: str, longest: int, otherwise: str
) -> list[tuple[int, str]]:
    rows = db.execute(f"SELECT id, name, substr(CAST(name AS TEXT), 1, ?) FROM {table}", (longest,))
    mended = ((row, name, tidy(start) or otherwise) for row, name, start in rows)
    return [(row, better) for row, name, better in mended if better != name]
