"""Games and their logs."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.core import SEATS, Player, Standing, other
from companion.store import players


class StoredGame(NamedTuple):
    series: str
    rematch_id: str | None
    family: str
    settings: bytes
    names: tuple[str, str]
    version: int
    log: list[bytes]


class Listing(NamedTuple):
    """A game as lists show it."""

    id: str
    title: str
    names: tuple[str, str]
    scores: tuple[int, int]
    turns: int
    over: bool
    winner: int | None
    last_played: float


_WITH_NAMES = """
    first.name AS name0, second.name AS name1 FROM games
    JOIN players AS first ON first.id = player0 JOIN players AS second ON second.id = player1
"""
_LISTING = f"""
    SELECT games.id, title, score0, score1, turns, over, winner, games.last_played, {_WITH_NAMES}
"""


def add(
    db: sqlite3.Connection,
    game_id: str,
    *,
    series: str,
    family: str,
    title: str,
    settings: str,
    seated: Sequence[Player],
    now: float,
) -> None:
    first, second = (players.seat(db, player, now) for player in seated)
    db.execute(
        "INSERT INTO games (id, series, family, title, settings, player0, player1, last_played)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (game_id, series, family, title, settings, first, second, now),
    )


def find(db: sqlite3.Connection, game_id: str) -> StoredGame | None:
    # JSON is read as bytes, so that damage shows up when it is parsed and not as a SQL error.
    row = db.execute(
        "SELECT number, series, rematch_id, family, version, CAST(settings AS BLOB) AS settings,"
        f" {_WITH_NAMES} WHERE games.id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    log = db.execute(
        "SELECT CAST(move AS BLOB) FROM moves WHERE game = ? ORDER BY version", (row["number"],)
    )
    return StoredGame(
        series=row["series"],
        rematch_id=row["rematch_id"],
        family=row["family"],
        settings=row["settings"],
        names=(row["name0"], row["name1"]),
        version=row["version"],
        log=[move for (move,) in log],
    )


def append(
    db: sqlite3.Connection, game_id: str, moves: Sequence[str], standing: Standing, now: float
) -> None:
    """Add moves to a log, and bring its summary and the scoreboard into line."""
    number, version, was_over, *player_ids = db.execute(
        "SELECT number, version, over, player0, player1 FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    db.executemany(
        "INSERT INTO moves (game, version, move) VALUES (?, ?, ?)",
        [(number, at, move) for at, move in enumerate(moves, version + 1)],
    )
    summary = (standing.over, standing.winner, standing.turns, *standing.scores)
    db.execute(
        "UPDATE games SET version = ?, last_played = ?,"
        " over = ?, winner = ?, turns = ?, score0 = ?, score1 = ? WHERE number = ?",
        (version + len(moves), now, *summary, number),
    )
    if was_over:
        db.execute("DELETE FROM results WHERE game = ?", (number,))
    if standing.over:
        _add_results(db, number, player_ids, standing)


def link_rematch(db: sqlite3.Connection, game_id: str, rematch_id: str | None) -> None:
    db.execute("UPDATE games SET rematch_id = ? WHERE id = ?", (rematch_id, game_id))


def delete(db: sqlite3.Connection, game_id: str) -> None:
    """Remove a game. Those before it then lead on to the one after."""
    db.execute(
        "UPDATE games SET rematch_id = (SELECT rematch_id FROM games WHERE id = :id)"
        " WHERE rematch_id = :id",
        {"id": game_id},
    )
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    players.forget_those_without_games(db)


def recent(db: sqlite3.Connection, *, over: bool, most: int, skip: int = 0) -> list[Listing]:
    rows = db.execute(
        f"{_LISTING} WHERE over = ? ORDER BY games.last_played DESC LIMIT ? OFFSET ?",
        (over, most, skip),
    )
    return [_listing(row) for row in rows]


def listing(db: sqlite3.Connection, game_id: str) -> Listing | None:
    row = db.execute(f"{_LISTING} WHERE games.id = ?", (game_id,)).fetchone()
    return _listing(row) if row else None


def _listing(row: sqlite3.Row) -> Listing:
    return Listing(
        id=row["id"],
        title=row["title"],
        names=(row["name0"], row["name1"]),
        scores=(row["score0"], row["score1"]),
        turns=row["turns"],
        over=bool(row["over"]),
        winner=row["winner"],
        last_played=row["last_played"],
    )


def _add_results(db: sqlite3.Connection, game: int, ids: list[int], standing: Standing) -> None:
    for seat in SEATS:
        outcome = {None: "draw", seat: "win"}.get(standing.winner, "loss")
        db.execute(
            "INSERT INTO results (game, player, opponent, outcome, killshots)"
            " VALUES (?, ?, ?, ?, ?)",
            (game, ids[seat], ids[other(seat)], outcome, standing.killshots[seat]),
        )
