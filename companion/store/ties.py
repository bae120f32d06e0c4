"""A tie counts as a draw only until a game that decides it is over. The two are one game.

A deciding game may be a tie too. Each of such a run names its first tie, in `decides`.
"""

import sqlite3

from companion.rules.core import Standing
from companion.rules.official.editions import EDITIONS
from companion.store import results

DECIDERS = frozenset(edition.decider for edition in EDITIONS.values())  # their titles

_TIES = """
    SELECT number, player0, player1, EXISTS (
        SELECT 1 FROM games AS later
        WHERE later.decides = coalesce(games.decides, games.id) AND later.over
            AND (later.number > games.number OR games.decides IS NULL)
    ) FROM games WHERE family = 'official' AND over AND winner IS NULL
"""


def recount(db: sqlite3.Connection, first_tie: str) -> None:
    query = f"{_TIES} AND (id = :first OR decides = :first)"
    _recount(db, db.execute(query, {"first": first_tie}).fetchall())


def recount_all(db: sqlite3.Connection) -> None:
    _recount(db, db.execute(_TIES).fetchall())


def _recount(db: sqlite3.Connection, ties: list[sqlite3.Row]) -> None:
    for number, *players, is_decided in ties:
        if is_decided:
            db.execute("DELETE FROM results WHERE game = ?", (number,))
        elif not db.execute("SELECT 1 FROM results WHERE game = ?", (number,)).fetchone():
            results.add(db, number, players, Standing(True, None, 0, (0, 0)), number)
