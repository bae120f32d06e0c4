"""Version 9: permanent ids, Recently deleted, and nothing about links.

No id here is random, so that a database and its old backups get the same ones.
"""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

_LAYOUT = (
    "ALTER TABLE players ADD COLUMN uid TEXT",
    "ALTER TABLE decks ADD COLUMN uid TEXT",
    "ALTER TABLE cups RENAME COLUMN mark TO uid",
    *(
        f"ALTER TABLE {table} ADD COLUMN changed TEXT NOT NULL DEFAULT '{{}}'"
        for table in ("players", "decks", "cups")
    ),
    *(
        f"ALTER TABLE {table} ADD COLUMN other_ids TEXT NOT NULL DEFAULT '[]'"
        for table in ("players", "decks", "cups", "games")
    ),
    "ALTER TABLE decks ADD COLUMN versions TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE cups ADD COLUMN began REAL NOT NULL DEFAULT 0",
    "ALTER TABLE entrants ADD COLUMN changed REAL NOT NULL DEFAULT 0",
    "ALTER TABLE games ADD COLUMN origin TEXT NOT NULL DEFAULT 'play'",
    "ALTER TABLE games ADD COLUMN decides TEXT",  # the id of the tie that began its run
    "CREATE INDEX games_by_tie ON games (decides) WHERE decides IS NOT NULL",
    *(
        f"CREATE UNIQUE INDEX {each}_by_uid ON {each} (uid)"
        for each in ("players", "decks", "cups")
    ),
    "CREATE TABLE deletions (id TEXT PRIMARY KEY, steps INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE recently_deleted (id TEXT PRIMARY KEY, made REAL NOT NULL, thing TEXT NOT NULL)",
    "CREATE TABLE last_adding (made REAL NOT NULL, changes TEXT NOT NULL)",
)
_OUTDATED = ("closed_links", "dead_links", "game_marks", "person_marks", "deck_marks", "deciders")
_DECIDERS = ("Sudden Death", "Tiebreaker")
_LATEST_TIME = 32_000_000_000
_MOST_PEOPLE_GUESSED = 100


def upgrade(db: sqlite3.Connection) -> None:
    """Give everything a permanent id in place of its sync ids, and number games by time."""
    for statement in _LAYOUT:
        db.execute(statement)
    oldest_game = [each for (each,) in db.execute("SELECT id FROM games ORDER BY number LIMIT 1")]
    _people(db, oldest_game)
    _decks(db)
    _cups(db, oldest_game)
    _games(db)
    _ties(db)
    _number_by_time(db)
    for table in _OUTDATED:
        db.execute(f"DROP TABLE {table}")


def _people(db: sqlite3.Connection, oldest_game: list[str]) -> None:
    """Version 8 made sync ids of row numbers and names, which another household's Dad has too."""
    names = db.execute(
        "SELECT name FROM players UNION VALUES ('Red'), ('Blue') UNION"
        " SELECT json_extract(settings, '$.players[' || column1 || '].name')"
        " FROM games, (VALUES (0), (1)) WHERE json_valid(settings)"
    ).fetchall()
    rows = range(1, _MOST_PEOPLE_GUESSED)
    guessable = {_digest(row, name) for (name,) in names for row in rows if oldest_game}
    sync_ids = _by_owner(db, "SELECT person, mark FROM person_marks")
    query = "SELECT id, name, deck, wants_sums, name_key IS NULL FROM players"
    for row, name, *optional in db.execute(query).fetchall():
        own = sync_ids[row] or [_digest(row, name)]
        ids = [_digest(each, *oldest_game) if each in guessable else each for each in own]
        is_set = zip(("deck", "wants_sums", "is_removed"), optional, strict=True)
        _identify(db, "players", row, ids, ["name", "looks", *(p for p, it in is_set if it)])


def _decks(db: sqlite3.Connection) -> None:
    """A deck's sync ids told its versions, and the same deck elsewhere has some of them."""
    sync_ids = _by_owner(db, "SELECT deck, mark FROM deck_marks ORDER BY is_current, mark DESC")
    for row, name in db.execute("SELECT id, name FROM decks").fetchall():
        versions = sync_ids[row] or [_digest(row, name)]
        _identify(db, "decks", row, versions[::-1], ["name", "cards"])
        db.execute("UPDATE decks SET versions = ? WHERE id = ?", (json.dumps(versions), row))


def _cups(db: sqlite3.Connection, oldest_game: list[str]) -> None:
    query = "SELECT id, uid, cards, rules, is_open FROM cups"
    for row, sync_id, *terms, is_open in db.execute(query).fetchall():
        uid = sync_id if isinstance(sync_id, str) else _digest(row, *terms, *oldest_game)
        _identify(db, "cups", row, [uid], [] if is_open else ["is_open"])
    db.execute(
        "UPDATE cups SET began = coalesce((SELECT min(last_played) FROM games"
        " WHERE cup = cups.id AND last_played BETWEEN 0 AND ?), 0)",
        (_LATEST_TIME,),
    )
    db.execute("UPDATE entrants SET changed = 1 WHERE has_left")


def _games(db: sqlite3.Connection) -> None:
    """Closing links gave games new ids, and old backups hold the earlier ones."""
    query = "SELECT game, id FROM closed_links UNION SELECT game, mark FROM game_marks"
    db.executemany(
        "UPDATE games SET other_ids = ? WHERE number = ?",
        [(json.dumps(ids), number) for number, ids in _by_owner(db, query).items()],
    )
    db.execute("INSERT INTO deletions SELECT id, 1 FROM dead_links")
    # An import took no time to play. The other kind got a new id when it went two ways.
    db.execute(
        "UPDATE games SET origin = 'unknown' WHERE (over AND version > 1 AND timed_seconds = 0)"
        " OR number IN (SELECT game FROM game_marks)"
    )


def _ties(db: sqlite3.Connection) -> None:
    """A deciding game was the next in its tie's series, unless `deciders` said otherwise."""
    elsewhere = dict(map(tuple, db.execute("SELECT decider, tie FROM deciders")))
    first_of_run: dict[int, str] = {}
    for number, game_id, title, before in db.execute(
        "SELECT number, id, title, lag(number) OVER (PARTITION BY series, player0 ORDER BY number)"
        " FROM games WHERE family = 'official' ORDER BY number"
    ).fetchall():
        tie = first_of_run.get(elsewhere.get(number, before)) if title in _DECIDERS else None
        first_of_run[number] = tie or game_id
        db.execute("UPDATE games SET decides = ? WHERE number = ?", (tie, number))


def _number_by_time(db: sqlite3.Connection) -> None:
    """In their old order, so that games from elsewhere fall into place between them."""
    numbers = _as_milliseconds(db, "SELECT number, last_played FROM games ORDER BY number")
    results = _as_milliseconds(
        db,
        "SELECT results.id, last_played FROM results LEFT JOIN games ON number = game"
        " ORDER BY results.id",
    )
    db.executemany("UPDATE results SET id = ? WHERE id = ?", results)
    db.executemany("UPDATE games SET number = ? WHERE number = ?", numbers)
    for table in ("moves", "results", "saved_cards", "feats", "victors"):
        db.executemany(f"UPDATE {table} SET game = ? WHERE game = ?", numbers)


def _as_milliseconds(db: sqlite3.Connection, query: str) -> list[tuple[int, int]]:
    """Each row's new number and its old one. It came before all that follow it."""
    rows = db.execute(query).fetchall()
    times = [
        when if isinstance(when, float) and 0 < when < _LATEST_TIME else None for _, when in rows
    ]
    latest = max(filter(None, times), default=0)
    earliest = accumulate((when or latest for when in reversed(times)), min)
    renumbered, number = [], max((old for old, _ in rows), default=0)
    for (old, _), when in zip(rows, reversed(list(earliest)), strict=True):
        number = max(number + 1, int(when * 1000))
        renumbered.append((number, old))
    return renumbered


def _identify(
    db: sqlite3.Connection, table: str, row: int, ids: list[str], parts: Iterable[str]
) -> None:
    """Nobody knows when the parts were changed, so any change from now on is later."""
    uid = ids[0]
    while db.execute(f"SELECT 1 FROM {table} WHERE uid = ? AND id != ?", (uid, row)).fetchone():
        uid = _digest(uid)
    others, changed = [each for each in ids if each != uid], dict.fromkeys(parts, 1.0)
    db.execute(
        f"UPDATE {table} SET uid = ?, other_ids = ?, changed = ? WHERE id = ?",
        (uid, json.dumps(others), json.dumps(changed), row),
    )


def _by_owner(db: sqlite3.Connection, query: str) -> defaultdict[int, list[str]]:
    found = defaultdict(list)
    for owner, sync_id in db.execute(query):
        if isinstance(sync_id, str):
            found[owner].append(sync_id)
    return found


def _digest(*values: object) -> str:
    return hashlib.blake2s(ascii(values).encode(), digest_size=8).hexdigest()
