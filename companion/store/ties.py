"""A tie counts as a draw only until the game that decides it is over. The two are one game."""

import sqlite3
from itertools import pairwise

from companion.rules.official.editions import EDITIONS

DECIDERS = frozenset(edition.decider for edition in EDITIONS.values())  # their titles


def recount(db: sqlite3.Connection, series: str, player0: int) -> None:
    """Bring into line the results of a series' ties, and of those elsewhere that it decides."""
    decided_here = db.execute(
        "SELECT tied.series, tied.player0 FROM deciders"
        " CROSS JOIN games AS tied ON tied.number = tie"
        " CROSS JOIN games ON games.number = decider WHERE games.series = ?",
        (series,),
    )
    for each in {(series, player0), *map(tuple, decided_here)}:
        _recount(db, *each)


def recount_all(db: sqlite3.Connection) -> None:
    query = (
        "SELECT DISTINCT series, player0 FROM games"
        " WHERE family = 'official' AND over AND winner IS NULL"
    )
    for series, player0 in db.execute(query).fetchall():
        _recount(db, series, player0)


def deciders(db: sqlite3.Connection) -> set[tuple[int, int]]:
    """The number of each deciding game, after that of the game that it follows."""
    in_series = db.execute(
        "SELECT lag(number) OVER (PARTITION BY series, player0 ORDER BY number), number, title"
        " FROM games WHERE family = 'official'"
    )
    pairs = {(tie, number) for tie, number, title in in_series if tie and title in DECIDERS}
    return pairs | set(map(tuple, db.execute("SELECT tie, decider FROM deciders")))


def note_deciders(db: sqlite3.Connection, pairs: set[tuple[int, int]]) -> None:
    """Only those are stored that the order of a series does not tell."""
    db.executemany("INSERT INTO deciders VALUES (?, ?)", pairs - deciders(db))


def _recount(db: sqlite3.Connection, series: str, player0: int) -> None:
    games = db.execute(
        "SELECT number, title, over, over AND winner IS NULL FROM games"
        " WHERE player0 = ? AND series = ? ORDER BY number",
        (player0, series),
    ).fetchall()
    for (number, _, _, is_level), (_, title, is_over, _) in pairwise([*games, (0, "", 0, 0)]):
        if is_level and ((is_over and title in DECIDERS) or _is_decided_elsewhere(db, number)):
            db.execute("DELETE FROM results WHERE game = ?", (number,))
        elif is_level:
            _count_as_a_draw(db, number)


def _is_decided_elsewhere(db: sqlite3.Connection, tie: int) -> bool:
    query = "SELECT 1 FROM deciders JOIN games ON number = decider WHERE tie = ? AND over"
    return bool(db.execute(query, (tie,)).fetchone())


def _count_as_a_draw(db: sqlite3.Connection, game: int) -> None:
    for player, opponent in (("player0", "player1"), ("player1", "player0")):
        db.execute(
            "INSERT INTO results (game, player, opponent, outcome, killshots)"
            f" SELECT number, {player}, {opponent}, 'draw', 0 FROM games WHERE number = ?"
            f" AND NOT EXISTS (SELECT 1 FROM results WHERE game = number AND player = {player})",
            (game,),
        )
