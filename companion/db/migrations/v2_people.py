"""Version 2: people with lasting ids, and one line-up.

Version 1 knew a player only by name, and each game's set-up kept its own copy of two of them.
"""

import sqlite3
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

from companion.db import preferences
from companion.rules.core import MAX_PLAYER_NAME, SEATS, Player
from companion.rules.text import name_key, tidy

# `name_key` is NULL once a person is removed.
_PEOPLE = """
    CREATE TABLE people (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        name_key TEXT UNIQUE,
        colour TEXT NOT NULL,
        emblem TEXT NOT NULL,
        deck INTEGER REFERENCES decks ON DELETE SET NULL,
        last_played REAL NOT NULL DEFAULT 0
    )
"""
_ONCE_THEY_ARE_COPIED = (
    "DROP TABLE players",
    "ALTER TABLE people RENAME TO players",
    "CREATE INDEX games_by_player0 ON games (player0, player1)",
    "CREATE INDEX games_by_player1 ON games (player1)",
    """
    CREATE TABLE lineup (
        seat INTEGER PRIMARY KEY CHECK (seat IN (0, 1)),
        person INTEGER NOT NULL UNIQUE REFERENCES players
    )
    """,
)
_BY_SEAT = (  # how version 1 showed a player who had chosen nothing, and its first line-up
    Player(name="Red", colour="red", emblem="fire"),
    Player(name="Blue", colour="blue", emblem="water"),
)


class _Seated(Player, frozen=True, kw_only=True):
    deck_size: int = 20
    deck: Any = ""  # for the official game, a deck's id as text


class _Setup(Struct):
    """What either game remembered."""

    players: tuple[_Seated, _Seated]
    first: int = 0
    retreat_limit: int | None = None
    edition: str = "1999"
    prizes: int = 6
    track_energy: bool = True


class _DeckChoice(Struct):
    deck_id: int | None = None
    is_whole: bool = False


class _DeckChoices(Struct):
    seats: tuple[_DeckChoice | None, _DeckChoice | None] = (None, None)


def upgrade(db: sqlite3.Connection) -> None:
    """Turn players into people, and carry over the line-up and both games' options."""
    db.execute(_PEOPLE)
    for player in db.execute("SELECT * FROM players ORDER BY id").fetchall():
        _carry_over(db, player)
    for statement in _ONCE_THEY_ARE_COPIED:
        db.execute(statement)

    d20, official = _remembered(db, "d20"), _remembered(db, "official")
    decks = preferences.recall(db, "d20 decks", _DeckChoices())
    db.execute("DELETE FROM preferences WHERE name IN ('d20', 'd20 decks', 'official')")
    lineup = [_id_of(db, each.name) for each in _BY_SEAT]
    if official:
        lineup = _carry_official(db, official)
    if d20:  # the home page showed these two, so they win
        lineup = _carry_d20(db, d20, decks)
    for seat, person in enumerate(lineup):
        db.execute("INSERT OR IGNORE INTO lineup VALUES (?, ?)", (seat, person))


def _carry_over(db: sqlite3.Connection, player: sqlite3.Row) -> None:
    """Two spellings of one name become one person, unless they have played each other."""
    written = tidy(player["name"]) or "Player"
    # Not text.numbered: an old database must get the same names whenever it is upgraded.
    numbered = (f"{written[: MAX_PLAYER_NAME - len(str(n)) - 1]} {n}" for n in count(2))
    name = written[:MAX_PLAYER_NAME]
    while namesake := _id_of(db, name, "people"):
        if name == written and tidy(player["name"]) and _joined(db, player, namesake):
            return
        name = next(numbered)
    last_seat = db.execute(
        "SELECT player1 = :id FROM games WHERE :id IN (player0, player1)"
        " ORDER BY last_played DESC LIMIT 1",
        {"id": player["id"]},
    ).fetchone()
    shown = _BY_SEAT[last_seat[0] if last_seat else 0]
    colour, emblem = player["colour"] or shown.colour, player["emblem"] or shown.emblem
    db.execute(
        "INSERT INTO people VALUES (?, ?, ?, ?, ?, NULL, ?)",
        (player["id"], name, name_key(name), colour, emblem, player["last_played"]),
    )


def _joined(db: sqlite3.Connection, player: sqlite3.Row, namesake: int) -> bool:
    """Give a player's games to their namesake, unless the two have played each other."""
    pair = {"old": player["id"], "new": namesake}
    met = "SELECT 1 FROM games WHERE (player0, player1) IN (VALUES (:old, :new), (:new, :old))"
    if db.execute(met, pair).fetchone():
        return False
    db.execute("UPDATE games SET player0 = :new WHERE player0 = :old", pair)
    db.execute("UPDATE games SET player1 = :new WHERE player1 = :old", pair)
    # The triggers move the tallies only for a row that is taken out and put back.
    results = db.execute(
        "SELECT id, game, outcome, killshots, coalesce(nullif(player, :old), :new),"
        " coalesce(nullif(opponent, :old), :new) FROM results WHERE :old IN (player, opponent)",
        pair,
    ).fetchall()
    db.execute("DELETE FROM results WHERE :old IN (player, opponent)", pair)
    db.executemany(
        "INSERT INTO results (id, game, outcome, killshots, player, opponent)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        map(tuple, results),
    )
    # Uses up the id, so that an old link to it can never name someone new.
    db.execute("UPDATE sqlite_sequence SET seq = ? WHERE name = 'people'", (player["id"],))
    return True


def _carry_d20(db: sqlite3.Connection, setup: _Setup, decks: _DeckChoices) -> list[int | None]:
    ids, piles = _people_of(db, setup, overrule=True), []
    for person, player, choice in zip(ids, setup.players, decks.seats, strict=True):
        deck = choice or _DeckChoice()
        db.execute(
            "UPDATE players SET deck = (SELECT id FROM decks WHERE id = ?) WHERE id = ?",
            (deck.deck_id, person),
        )
        size = {"size": player.deck_size, "deck_id": deck.deck_id, "is_whole": deck.is_whole}
        piles.append({"person_id": person or 0, **size})
    options = {"piles": piles, "first": setup.first, "retreat_limit": setup.retreat_limit}
    preferences.remember(db, "d20", options)
    return ids


def _carry_official(db: sqlite3.Connection, setup: _Setup) -> list[int | None]:
    ids = _people_of(db, setup, overrule=False)
    decks = {
        person: int(player.deck)
        for person, player in zip(ids, setup.players, strict=True)
        if person and str(player.deck).isdecimal()
    }
    rules = {"edition": setup.edition, "prizes": setup.prizes, "track_energy": setup.track_energy}
    preferences.remember(db, "official", {**rules, "decks": decks})
    return ids


def _people_of(db: sqlite3.Connection, setup: _Setup, *, overrule: bool) -> list[int | None]:
    """Adds those whose games were all deleted. `overrule` undoes what a later game overwrote."""
    update = "UPDATE SET name = excluded.name, colour = excluded.colour, emblem = excluded.emblem"
    for seat in reversed(SEATS):
        player, shown = setup.players[seat], _BY_SEAT[seat]
        if name := tidy(player.name)[:MAX_PLAYER_NAME]:
            look = player.colour or shown.colour, player.emblem or shown.emblem
            db.execute(
                "INSERT INTO players (name, name_key, colour, emblem) VALUES (?, ?, ?, ?)"
                f" ON CONFLICT (name_key) DO {update if overrule else 'NOTHING'}",
                (name, name_key(name), *look),
            )
    return [_id_of(db, player.name) for player in setup.players]


def _id_of(db: sqlite3.Connection, name: str, table: str = "players") -> int | None:
    row = db.execute(f"SELECT id FROM {table} WHERE name_key = ?", (name_key(name),)).fetchone()
    return row["id"] if row else None


def _remembered(db: sqlite3.Connection, name: str) -> _Setup | None:
    row = db.execute("SELECT value FROM preferences WHERE name = ?", (name,)).fetchone()
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(row["value"], type=_Setup) if row else None
    return None
