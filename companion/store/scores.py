"""What the scoreboard shows."""

import sqlite3
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from companion.store.people import COLUMNS, Person, from_row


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
    game_id: str  # the latest


class Score(NamedTuple):
    person: Person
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


class Meeting(NamedTuple):
    """A finished D20 game that the app refereed, as one of its two players saw it."""

    game_id: str
    outcome: str
    was_opponent_helped: bool  # by a gift


def ranking(db: sqlite3.Connection, *, most: int, skip: int = 0) -> list[Score]:
    """Everyone who has begun a game, with the most wins first."""
    rows = db.execute(
        f"""
        SELECT {COLUMNS} FROM players
        WHERE name_key IS NOT NULL
            AND EXISTS (SELECT 1 FROM games WHERE players.id IN (player0, player1))
        ORDER BY (SELECT total(wins) FROM tallies WHERE player = id) DESC, last_played DESC, id
        LIMIT ? OFFSET ?
        """,
        (most, skip),
    ).fetchall()
    return [Score(from_row(row), _tallies(db, row["id"]), _streak(db, row["id"])) for row in rows]


def head_to_head(db: sqlite3.Connection, one: int, another: int) -> tuple[int, int]:
    """How often each of two people has beaten the other."""
    row = db.execute(
        "SELECT wins, losses FROM tallies WHERE player = ? AND opponent = ?", (one, another)
    ).fetchone()
    return (row["wins"], row["losses"]) if row else (0, 0)


def meetings(
    db: sqlite3.Connection, player: int, opponent: int, *, most: int, up_to: str | None = None
) -> list[Meeting]:
    """The latest first. With `up_to`, from that game back."""
    last = db.execute(
        "SELECT max(results.id) FROM results JOIN games ON number = game WHERE games.id = ?",
        (up_to,),
    ).fetchone()[0]
    rows = db.execute(
        "SELECT games.id, outcome,"
        " CASE WHEN json_valid(gift) THEN json_extract(gift, '$.seat') = (player1 = opponent) END"
        " FROM results JOIN games ON number = game"
        " WHERE player = ? AND opponent = ? AND results.id <= coalesce(?, results.id)"
        " AND family = 'd20' AND title != 'Quick score' ORDER BY results.id DESC LIMIT ?",
        (player, opponent, last, most),
    )
    return [Meeting(game_id, outcome, bool(was_helped)) for game_id, outcome, was_helped in rows]


def _tallies(db: sqlite3.Connection, player: int) -> list[Tally]:
    rows = db.execute(
        "SELECT name, wins, losses, draws, killshots FROM tallies"
        " JOIN players ON players.id = opponent WHERE player = ? ORDER BY last_played DESC",
        (player,),
    )
    return [Tally(*row) for row in rows]


def _streak(db: sqlite3.Connection, player: int) -> Streak | None:
    newest_first = db.execute(
        "SELECT outcome, games.id FROM results JOIN games ON number = game"
        " WHERE player = ? ORDER BY results.id DESC",
        (player,),
    )
    with closing(newest_first):
        for outcome, rows in groupby(newest_first, key=lambda row: row["outcome"]):
            run = list(rows)
            return Streak(outcome, len(run), run[0]["id"])
    return None
