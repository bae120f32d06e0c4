"""Putting added games among ours by time, with each side's own order kept.

Gifts and badges go by the games' numbers, and streaks by the results' ids.
"""

import heapq
import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate

_NAMING_A_NUMBER = """
    SELECT tables.name, keys."from" FROM sqlite_master AS tables,
        pragma_foreign_key_list(tables.name) AS keys
    WHERE tables.type = 'table' AND keys."table" = 'games' AND keys."to" IS NULL
"""


def interleave_games(db: sqlite3.Connection, added: Sequence[int]) -> dict[int, int]:
    """Gives the new number of each game that had to move. Foreign keys must be deferred."""
    times = dict(map(tuple, db.execute("SELECT number, last_played FROM games")))
    moved = _renumbered(sorted(times.keys() - set(added)), added, times)
    for table, column in [("games", "number"), *db.execute(_NAMING_A_NUMBER)]:
        _renumber(db, table, column, moved)
    return moved


def interleave_results(db: sqlite3.Connection, added_games: Sequence[int]) -> None:
    times, of_game = {}, defaultdict(list)
    query = "SELECT results.id, game, last_played FROM results JOIN games ON number = game"
    for result, game, finished in db.execute(f"{query} ORDER BY results.id"):
        times[result] = finished
        of_game[game].append(result)
    added = [result for game in added_games for result in of_game[game]]
    _renumber(db, "results", "id", _renumbered(sorted(times.keys() - set(added)), added, times))


def _renumbered(
    ours: Sequence[int], added: Sequence[int], times: Mapping[int, float]
) -> dict[int, int]:
    """Only a row that is out of order moves, and to a number that no row has."""
    moved, previous, highest = {}, 0, max(times, default=0)
    for _, number in heapq.merge(_timed(ours, times), _timed(added, times), key=lambda it: it[0]):
        if number > previous:
            previous = number
        else:
            moved[number] = previous = highest = highest + 1
    return moved


def _timed(numbers: Sequence[int], times: Mapping[int, float]) -> list[tuple[float, int]]:
    """An old game may have been played on today, but it began before all that follow it."""
    latest = accumulate((_as_time(times[number]) for number in reversed(numbers)), min)
    return list(zip(reversed(list(latest)), numbers, strict=True))


def _as_time(stored: object) -> float:
    return stored if isinstance(stored, float) else float("inf")  # damage stays in its row


def _renumber(db: sqlite3.Connection, table: str, column: str, moved: Mapping[int, int]) -> None:
    db.executemany(
        f'UPDATE "{table}" SET "{column}" = ? WHERE "{column}" = ?',
        [(new, old) for old, new in moved.items()],
    )
