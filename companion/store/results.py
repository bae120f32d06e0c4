"""One row for each player of each finished game. Its id is the millisecond of the ending."""

import sqlite3
from collections.abc import Sequence

from companion.rules.core import SEATS, Standing, other


def add(
    db: sqlite3.Connection, game: int, players: Sequence[int], standing: Standing, ended: int
) -> None:
    for seat in SEATS:
        while db.execute("SELECT 1 FROM results WHERE id = ?", (ended,)).fetchone():
            ended += 1
        outcome = {None: "draw", seat: "win"}.get(standing.winner, "loss")
        db.execute(
            "INSERT INTO results (id, game, player, opponent, outcome, killshots)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (ended, game, players[seat], players[other(seat)], outcome, standing.killshots[seat]),
        )
