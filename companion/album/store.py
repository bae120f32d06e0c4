"""The SQL of the album: a person's finished games, in the order in which they first ended."""

import sqlite3

# Results are read because their index is small, and a game's row is not. A tie has no result once
# a later game has decided it, but keeps its creature.
_FINISHED = """
    WITH finished (ended, game) AS (
        SELECT id, game FROM results WHERE player = :person
        UNION ALL SELECT ended, number FROM games
        WHERE id IN (
            SELECT decides FROM games WHERE decides IS NOT NULL
            UNION SELECT id FROM games INDEXED BY games_by_tie WHERE decides IS NOT NULL
        )
            AND +over AND :person IN (+player0, +player1)
            AND NOT EXISTS (SELECT 1 FROM results WHERE game = number)
    )
"""


def count_finished(db: sqlite3.Connection, person_id: int, up_to: str | None) -> int:
    """Count a person's finished games: all, or up to and with this one."""
    last = "SELECT ended FROM finished WHERE game = (SELECT number FROM games WHERE id = :up_to)"
    query = f"{_FINISHED} SELECT count(*) FROM finished WHERE :up_to IS NULL OR ended <= ({last})"
    return int(db.execute(query, {"person": person_id, "up_to": up_to}).fetchone()[0])


def eggs(db: sqlite3.Connection, person_id: int, *, skip: int, most: int) -> list[str]:
    """List a text for each of these finished games, which is the same on every device.

    Two devices may know a game by different ids, but both know all of them.
    """
    rows = db.execute(
        f"""
        {_FINISHED}
        SELECT (
            SELECT min(value) FROM (
                SELECT games.id AS value
                UNION SELECT value
                FROM json_each(CASE WHEN json_valid(other_ids) THEN other_ids ELSE '[]' END)
            )
        ) || ' ' || (player1 = :person)
        FROM (SELECT * FROM finished ORDER BY ended LIMIT :most OFFSET :skip) AS chosen
        JOIN games ON number = chosen.game ORDER BY chosen.ended
        """,
        {"person": person_id, "skip": skip, "most": most},
    )
    return [egg for (egg,) in rows]
