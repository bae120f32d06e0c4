"""Scores, and what each game earned its players, which is worked out again after a change."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from companion.people.store import COLUMNS, ROBOT_ROWS, Person, from_row


class CardKnockouts(NamedTuple):
    """A card that knocked others out, and how many."""

    name: str  # empty if nobody named it
    knockouts: int
    game_id: str
    seat: int
    fighter: str


class Tally(NamedTuple):
    """A player's results against one opponent."""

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
    """A person's results against everyone."""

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


def games_to_count(db: sqlite3.Connection, *, most: int, of: Sequence[int]) -> list[str]:
    """List the games that changed since their badges were counted: all, or those `of` two."""
    theirs = "AND (player0 IN (:one, :another) OR player1 IN (:one, :another))" if of else ""
    rows = db.execute(
        f"""
        SELECT id FROM games INDEXED BY games_by_time
        WHERE over = 0 AND (version > 0) = 1 AND studied != version {theirs}
        UNION ALL SELECT id FROM games INDEXED BY games_to_study
        WHERE over AND studied != version {theirs} LIMIT :most
        """,
        {"most": most, **dict(zip(("one", "another"), of, strict=False))},
    )
    return [game_id for (game_id,) in rows]


def save_earned(
    db: sqlite3.Connection,
    game_id: str,
    feats: Iterable[tuple[int, str]],
    cards: Iterable[CardKnockouts],
) -> None:
    """Save what a game has earned, in place of what it had. A feat comes with its seat."""
    row = db.execute(
        "SELECT number, player0, player1 FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        return
    number, *players = row
    db.execute("UPDATE games SET studied = version WHERE number = ?", (number,))
    db.execute("DELETE FROM feats WHERE game = ?", (number,))
    db.execute("DELETE FROM victors WHERE game = ?", (number,))
    db.executemany(
        "INSERT OR IGNORE INTO feats VALUES (?, ?, ?)",
        [(players[seat], feat, number) for seat, feat in feats],
    )
    db.executemany(
        "INSERT OR IGNORE INTO victors VALUES (?, ?, ?, ?, ?, ?)",
        [
            (players[card.seat], card.name, card.knockouts, number, card.seat, card.fighter)
            for card in cards
        ],
    )


def progress(db: sqlite3.Connection, person_id: int, feat: str, *, most: int) -> tuple[int, str]:
    """Count the games with this feat, up to `most`. Also return the id of the last of those."""
    count, game_id = db.execute(
        "SELECT found, (SELECT id FROM games WHERE number = last) FROM ("
        " SELECT count(*) AS found, max(game) AS last FROM ("
        "  SELECT game FROM feats WHERE player = ? AND feat = ? ORDER BY game LIMIT ?))",
        (person_id, feat, most),
    ).fetchone()
    return count, game_id or ""


def best_card(db: sqlite3.Connection, person_id: int) -> CardKnockouts | None:
    """Return the named card with the most knockouts in all, or else the best unnamed one."""
    name, total = db.execute(
        "SELECT name, knockouts FROM victor_totals WHERE player = ?"
        " ORDER BY knockouts DESC, name LIMIT 1",
        (person_id,),
    ).fetchone() or ("", 0)
    row = db.execute(
        "SELECT knockouts, games.id, seat, fighter FROM victors JOIN games ON number = game"
        " WHERE player = ? AND name = ? ORDER BY knockouts DESC, game DESC LIMIT 1",
        (person_id, name),
    ).fetchone()
    return CardKnockouts(name, total or row[0], *row[1:]) if row else None


def ranking(db: sqlite3.Connection, *, most: int, skip: int = 0) -> list[Score]:
    """List everyone who has begun a game, with the most wins first."""
    rows = db.execute(
        f"""
        SELECT {COLUMNS} FROM players
        WHERE name_key IS NOT NULL
            AND EXISTS (SELECT 1 FROM games WHERE players.id IN (player0, player1))
        ORDER BY (
            SELECT total(wins) FROM tallies WHERE player = id AND opponent NOT IN {ROBOT_ROWS}
        ) DESC, last_played DESC, id
        LIMIT ? OFFSET ?
        """,
        (most, skip),
    ).fetchall()
    return [Score(from_row(row), _tallies(db, row["id"]), _streak(db, row["id"])) for row in rows]


def _tallies(db: sqlite3.Connection, player: int) -> list[Tally]:
    rows = db.execute(
        "SELECT name, wins, losses, draws, killshots FROM tallies"
        " JOIN players ON players.id = opponent"
        f" WHERE player = ? AND opponent NOT IN {ROBOT_ROWS} ORDER BY last_played DESC",
        (player,),
    )
    return [Tally(*row) for row in rows]


def _streak(db: sqlite3.Connection, player: int) -> Streak | None:
    newest_first = db.execute(
        "SELECT outcome, games.id FROM results JOIN games ON number = game"
        f" WHERE player = ? AND opponent NOT IN {ROBOT_ROWS} ORDER BY results.id DESC",
        (player,),
    )
    with closing(newest_first):
        for outcome, rows in groupby(newest_first, key=lambda row: row["outcome"]):
            run = list(rows)
            return Streak(outcome, len(run), run[0]["id"])
    return None
