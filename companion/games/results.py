"""Results: a row for each player of each finished game, in the order of the games' endings.

A tie counts as a draw only until a game that decides it is over, since the two are one game.
A deciding game may be a tie too. Each of such a run names its first tie, in `decides`.
"""

import sqlite3
from collections.abc import Sequence

from companion.rules.core import SEATS, Standing, other
from companion.rules.official.editions import EDITIONS

DECIDERS = frozenset(edition.decider for edition in EDITIONS.values())  # their titles

_TIES = """
    SELECT number, player0, player1, EXISTS (
        SELECT 1 FROM games AS later
        WHERE later.decides = coalesce(games.decides, games.id) AND later.over
            AND (later.number > games.number OR games.decides IS NULL)
    ) FROM games WHERE family = 'official' AND over AND winner IS NULL
"""


def add(
    db: sqlite3.Connection, game: int, players: Sequence[int], standing: Standing, ended: int
) -> None:
    """Save a game's two results. One that ended before keeps its time, and its place in streaks."""
    db.execute(
        "UPDATE games SET ended = ? WHERE number = ? AND typeof(ended) != 'integer'", (ended, game)
    )
    (ended,) = db.execute("SELECT ended FROM games WHERE number = ?", (game,)).fetchone()
    for seat in SEATS:
        while db.execute("SELECT 1 FROM results WHERE id = ?", (ended,)).fetchone():
            ended += 1
        outcome = {None: "draw", seat: "win"}.get(standing.winner, "loss")
        db.execute(
            "INSERT INTO results (id, game, player, opponent, outcome, killshots)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (ended, game, players[seat], players[other(seat)], outcome, standing.killshots[seat]),
        )


def recount(db: sqlite3.Connection, first_tie: str) -> None:
    """Bring the results of one run of ties into line with the games that decide them."""
    query = f"{_TIES} AND (id = :first OR decides = :first)"
    _recount(db, db.execute(query, {"first": first_tie}).fetchall())


def recount_all(db: sqlite3.Connection) -> None:
    """Bring the results of every tie into line with the games that decide them."""
    _recount(db, db.execute(_TIES).fetchall())


def head_to_head(db: sqlite3.Connection, one: int, another: int) -> tuple[int, int]:
    """Return how often each of two people has beaten the other."""
    row = db.execute(
        "SELECT wins, losses FROM tallies WHERE player = ? AND opponent = ?", (one, another)
    ).fetchone()
    return (row["wins"], row["losses"]) if row else (0, 0)


def _recount(db: sqlite3.Connection, ties: list[sqlite3.Row]) -> None:
    for number, *players, is_decided in ties:
        if is_decided:
            db.execute("DELETE FROM results WHERE game = ?", (number,))
        elif not db.execute("SELECT 1 FROM results WHERE game = ?", (number,)).fetchone():
            add(db, number, players, Standing(True, None, 0, (0, 0)), number)
