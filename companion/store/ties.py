"""A tie counts as a draw only until the game that decides it is over. The two are one game."""

import sqlite3
from itertools import pairwise

from companion.rules.official.editions import EDITIONS

DECIDERS = frozenset(edition.decider for edition in EDITIONS.values())  # their titles


def recount(db: sqlite3.Connection, series: str, player0: int) -> None:
    """Bring the results of a series' ties into line."""
    games = db.execute(
        "SELECT number, title, over, over AND winner IS NULL FROM games"
        " WHERE player0 = ? AND series = ? ORDER BY number",
        (player0, series),
    ).fetchall()
    for (number, _, _, is_level), (_, title, is_over, _) in pairwise([*games, (0, "", 0, 0)]):
        if is_level and is_over and title in DECIDERS:
            db.execute("DELETE FROM results WHERE game = ?", (number,))
        elif is_level:
            _count_as_a_draw(db, number)


def _count_as_a_draw(db: sqlite3.Connection, game: int) -> None:
    for player, opponent in (("player0", "player1"), ("player1", "player0")):
        db.execute(
            "INSERT INTO results (game, player, opponent, outcome, killshots)"
            f" SELECT number, {player}, {opponent}, 'draw', 0 FROM games WHERE number = ?"
            f" AND NOT EXISTS (SELECT 1 FROM results WHERE game = number AND player = {player})",
            (game,),
        )
