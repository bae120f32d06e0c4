"""What the scoreboard shows."""

import sqlite3
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from companion.rules.core import Colour, Emblem


class Tally(NamedTuple):
    opponent: str
    wins: int
    losses: int
    draws: int
    killshots: int


class Streak(NamedTuple):
    """A player's latest run of the same outcome."""

    outcome: str
    length: int
    opponent: str  # in the latest game


class Score(NamedTuple):
    id: int
    name: str
    colour: Colour | None
    emblem: Emblem | None
    against: list[Tally]
    streak: Streak | None

    @property
    def wins(self) -> int:
        return sum(tally.wins for tally in self.against)

    @property
    def games(self) -> int:
        return sum(tally.wins + tally.losses + tally.draws for tally in self.against)

    @property
    def killshots(self) -> int:
        return sum(tally.killshots for tally in self.against)


def recent_players(db: sqlite3.Connection, *, most: int, skip: int = 0) -> list[Score]:
    rows = db.execute(
        "SELECT id, name, colour, emblem FROM players ORDER BY last_played DESC LIMIT ? OFFSET ?",
        (most, skip),
    ).fetchall()
    return [
        Score(player, name, colour, emblem, _tallies(db, player), _streak(db, player))
        for player, name, colour, emblem in rows
    ]


def head_to_head(db: sqlite3.Connection, game_id: str) -> tuple[int, int]:
    """How often each player of a game has beaten the other."""
    row = db.execute(
        "SELECT wins, losses FROM games JOIN tallies ON player = player0 AND opponent = player1"
        " WHERE games.id = ?",
        (game_id,),
    ).fetchone()
    return (row["wins"], row["losses"]) if row else (0, 0)


def _tallies(db: sqlite3.Connection, player: int) -> list[Tally]:
    rows = db.execute(
        "SELECT name, wins, losses, draws, killshots FROM tallies"
        " JOIN players ON players.id = opponent WHERE player = ? ORDER BY last_played DESC",
        (player,),
    )
    return [Tally(*row) for row in rows]


def _streak(db: sqlite3.Connection, player: int) -> Streak | None:
    newest_first = db.execute(
        "SELECT outcome, name FROM results JOIN players ON players.id = opponent"
        " WHERE player = ? ORDER BY results.id DESC",
        (player,),
    )
    with closing(newest_first):
        for outcome, rows in groupby(newest_first, key=lambda row: row["outcome"]):
            run = list(rows)
            return Streak(outcome, len(run), run[0]["name"])
    return None
