"""Who has played the D20 game before."""

import sqlite3


def has_played_d20(db: sqlite3.Connection, person_id: int) -> bool:
    """Quick score teaches no rules, so it does not count."""
    query = (
        "SELECT 1 FROM games WHERE ? IN (player0, player1)"
        " AND family = 'd20' AND title != 'Quick score' AND version > 0 LIMIT 1"
    )
    return db.execute(query, (person_id,)).fetchone() is not None
