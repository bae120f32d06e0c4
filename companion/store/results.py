"""One row for each player of each finished game, with ids in the order of the games' endings."""

import sqlite3
from collections.abc import Sequence

from companion.rules.core import SEATS, Standing, other


def add(
    db: sqlite3.Connection, game: int, players: Sequence[int], standing: Standing, ended: int
) -> None:
    """A game that has ended before keeps that millisecond, and so its place in streaks."""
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
