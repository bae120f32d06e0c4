"""The SQL of backups: reading a snapshot, writing changes, and overwriting the whole database."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from typing import NamedTuple

import msgspec

from companion.backups.snapshot import Change, Snapshot, Summaries, Summary, is_sound
from companion.db import box_cards, deleted, files, ids
from companion.db.things import (
    ROBOT_IDS,
    AnyThing,
    BoxCard,
    DeletedThing,
    Deletion,
    PortableCup,
    PortableDeck,
    PortableGame,
    PortablePerson,
    T,
    deleted_things,
    select,
)
from companion.decks import box_store, picture_store
from companion.games import store as games_store
from companion.people.default_names import STAND_INS
from companion.rules.core import Standing, Variant
from companion.rules.text import as_json, name_key

_PERSON = "(SELECT id FROM players WHERE uid = ?)"
_DECK = "(SELECT id FROM decks WHERE uid = ?)"
_CUP = "(SELECT id FROM cups WHERE uid = ?)"
_NOTHING_NAMES_THEM = """
    NOT EXISTS (SELECT 1 FROM games WHERE players.id IN (player0, player1))
    AND NOT EXISTS (SELECT 1 FROM entrants WHERE person = players.id)
    AND NOT EXISTS (SELECT 1 FROM recently_deleted WHERE instr(thing, uid))
"""


class Counts(NamedTuple):
    """How much a database holds."""

    games: int
    people: int
    decks: int
    last_played: float | None


# Reading


def read_snapshot(db: sqlite3.Connection) -> Snapshot:
    """Read a database or a backup. Rows that the companion would never write are left out."""
    held = _read_without_boxes(db)
    held.box_cards = _by_id(filter(is_sound, select(db, BoxCard)))
    return held


def _read_without_boxes(
    db: sqlite3.Connection, games_where: str = "1", values: Sequence[object] = ()
) -> Snapshot:
    people = _by_id(select(db, PortablePerson))
    games = select(db, PortableGame, games_where, values)
    return Snapshot(
        people=people,
        decks=_by_id(filter(is_sound, select(db, PortableDeck))),
        cups=_by_id(select(db, PortableCup)),
        games=_by_id(game for game in games if len(people.keys() & set(game.seats)) == 2),
        recently_deleted=_by_id(filter(is_sound, deleted_things(db))),
        deletions=_by_id(select(db, Deletion)),
    )


def read_for_record(db: sqlite3.Connection, theirs: Snapshot) -> Snapshot:
    """Read a snapshot with only those games that a record's one game may be."""
    (game,) = theirs.games.values()
    return _read_without_boxes(
        db,
        "games.id = ? OR instr(games.other_ids, ?)"
        " OR ((over, turns, score0, score1) = (?, ?, ?, ?) AND 'unknown' IN (origin, ?))",
        (game.id, game.id, game.over, game.turns, *game.scores, game.origin),
    )


def read_for_recently_deleted(db: sqlite3.Connection) -> Snapshot:
    """Read a snapshot with only those games of which another version was deleted."""
    return _read_without_boxes(
        db,
        "games.id IN"
        " (SELECT json_extract(thing, '$.thing.id') FROM recently_deleted WHERE json_valid(thing))",
    )


def counts(db: sqlite3.Connection) -> Counts:
    """Count the games, people and decks, damaged ones included."""
    return Counts(
        *db.execute(
            "SELECT count(*), (SELECT count(*) FROM players WHERE name_key IS NOT NULL),"
            " (SELECT count(*) FROM decks),"
            " max(last_played) FILTER (WHERE last_played BETWEEN 0 AND ?) FROM games",
            (ids.LATEST_TIME,),
        ).fetchone()
    )


def idle_stand_ins(db: sqlite3.Connection) -> set[str]:
    """Return the permanent ids of a Red and a Blue who have no deck, card, game or cup."""
    rows = db.execute(
        "SELECT uid, default_name FROM players WHERE deck IS NULL AND name_key IS NOT NULL"
        " AND NOT EXISTS (SELECT 1 FROM box_cards WHERE box = uid AND copies > 0)"
        f" AND {_NOTHING_NAMES_THEM}"
    )
    return {uid for uid, default_name in rows if default_name in STAND_INS}


def _by_id(things: Iterator[T]) -> dict[str, T]:
    return {thing.id: thing for thing in things}


# Writing


def write_changes(db: sqlite3.Connection, changes: Sequence[Change], summaries: Summaries) -> None:
    """Write changes between two snapshots, and count the results again."""
    for change in changes:
        if isinstance(change.before, PortablePerson):  # two may be swapping names
            db.execute("UPDATE players SET name_key = NULL WHERE uid = ?", (change.before.id,))
    for change in changes:
        if change.after:
            _put(db, change.after, summaries)
    for change in changes:
        if isinstance(change.after, PortableGame) and change.after.rematch:
            games_store.link_unless_a_ring(db, change.after.id, change.after.rematch)
    for change in reversed(changes):
        if change.before and not change.after:
            _take_away(db, change.before)
    games_store.recount_ties(db)


def copy_lineup(db: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """Seat the two people who are seated in the backup."""
    query = "SELECT seat, uid FROM lineup JOIN players ON id = person WHERE seat IN (0, 1)"
    db.executemany(
        "REPLACE INTO lineup SELECT ?, id FROM players WHERE uid = ? AND name_key IS NOT NULL",
        map(tuple, backup.execute(query)),
    )


def _put(db: sqlite3.Connection, thing: AnyThing, summaries: Summaries) -> None:
    match thing:
        case PortablePerson():
            _put_person(db, thing)
        case PortableDeck():
            _put_deck(db, thing)
        case BoxCard():
            box_cards.put(db, [thing])
        case PortableCup():
            _put_cup(db, thing)
        case PortableGame():
            _put_game(db, thing, summaries(thing))
        case DeletedThing():
            deleted.put(db, thing)
        case Deletion():
            db.execute("REPLACE INTO deletions VALUES (?, ?)", (thing.id, thing.steps))


def _take_away(db: sqlite3.Connection, thing: AnyThing) -> None:
    if isinstance(thing, PortableGame):
        games_store.take_away(db, thing.id)
        return
    if isinstance(thing, BoxCard):
        box_cards.remove(db, thing)
        return
    if isinstance(thing, PortablePerson):
        db.execute(f"DELETE FROM lineup WHERE person = {_PERSON}", (thing.id,))
    rows = {
        PortablePerson: "players WHERE uid",
        PortableDeck: "decks WHERE uid",
        PortableCup: "cups WHERE uid",
        DeletedThing: "recently_deleted WHERE id",
        Deletion: "deletions WHERE id",
    }
    db.execute(f"DELETE FROM {rows[type(thing)]} = ?", (thing.id,))


def _put_person(db: sqlite3.Connection, person: PortablePerson) -> None:
    _upsert(
        db,
        "players",
        person,
        name=person.name,
        default_name=person.default_name,
        name_key=None if person.is_removed else name_key(person.name),
        colour=person.looks[0],
        emblem=person.looks[1],
        deck=_row(db, _DECK, person.deck),
        help=person.help,
        elders=as_json(sorted(person.elders)),
        last_played=person.last_played,
    )
    if person.is_removed:
        db.execute(f"DELETE FROM lineup WHERE person = {_PERSON}", (person.id,))


def _put_deck(db: sqlite3.Connection, deck: PortableDeck) -> None:
    _upsert(
        db,
        "decks",
        deck,
        name=deck.name,
        default_name=deck.default_name,
        cards=deck.cards,
        versions=as_json(deck.versions),
    )


def _put_cup(db: sqlite3.Connection, cup: PortableCup) -> None:
    _upsert(db, "cups", cup, cards=cup.cards, rules=cup.rules, began=cup.began, is_open=cup.is_open)
    db.execute(f"DELETE FROM entrants WHERE cup = {_CUP}", (cup.id,))
    db.executemany(
        "INSERT OR IGNORE INTO entrants (cup, person, place, has_left, changed)"
        f" VALUES ({_CUP}, {_PERSON}, ?, ?, ?)",
        [(cup.id, e.person, place, e.has_left, e.changed) for place, e in enumerate(cup.entrants)],
    )


def _put_game(db: sqlite3.Connection, game: PortableGame, summary: Summary | None) -> None:
    """Write a game. Its result is what the log says, whatever a backup claims."""
    variant, standing = summary or (Variant("damaged"), Standing(False, None, 0, game.scores))
    for table in ("moves", "results", "saved_cards", "feats", "victors"):
        query = f"DELETE FROM {table} WHERE game = (SELECT number FROM games WHERE id = ?)"
        db.execute(query, (game.id,))
    number = game.number
    taken = "SELECT 1 FROM games WHERE number = ? AND id != ?"
    while db.execute(taken, (number, game.id)).fetchone():
        number += 1
    seats = [_row(db, _PERSON, each) or 0 for each in game.seats]
    columns = {
        "id": game.id,
        "other_ids": as_json(sorted(game.other_ids)),
        "number": number,
        "series": game.series,
        "origin": game.origin,
        "player0": seats[0],
        "player1": seats[1],
        "cup": _row(db, _CUP, game.cup if game.family == "d20" else None),
        "decides": game.decides,
        "rematch_id": None,
        "family": game.family,
        **variant._asdict(),
        "settings": game.settings,
        "version": game.version,
        "last_played": game.last_played,
        "ended": game.ended,
        "gift": game.gift,
        "timer": game.timer,
        "timed_turns": game.timed[0],
        "timed_seconds": game.timed[1],
        "over": standing.over,
        "winner": standing.winner,
        "turns": standing.turns,
        "score0": standing.scores[0],
        "score1": standing.scores[1],
        "studied": 0,  # so that its badges are counted again
    }
    _insert_or_update(db, "games", "id", columns)
    log = game.log.split("\n") if game.log else []
    first_version = 0 if len(log) > game.version else 1  # an opening comes before the first
    db.executemany(
        "INSERT INTO moves (game, version, move) VALUES (?, ?, ?)",
        [(number, *each) for each in enumerate(log, first_version)],
    )
    db.executemany(
        "REPLACE INTO saved_cards SELECT ?, ?, ?, id FROM decks WHERE uid = ?",
        [(number, each.seat, each.version, each.deck) for each in game.saved],
    )
    if standing.over:
        games_store.add_results(db, number, seats, standing, int(game.last_played * 1000))


def _upsert(
    db: sqlite3.Connection,
    table: str,
    thing: PortablePerson | PortableDeck | PortableCup,
    **more: object,
) -> None:
    columns = {
        "uid": thing.id,
        "other_ids": as_json(sorted(thing.other_ids)),
        "changed": as_json(thing.changed),
    }
    _insert_or_update(db, table, "uid", columns | more)


def _insert_or_update(
    db: sqlite3.Connection, table: str, key: str, columns: dict[str, object]
) -> None:
    """Write a row. SQLite's upsert would use up row numbers, which give binders their colours."""
    settings = ", ".join(f"{name} = :{name}" for name in columns)
    if not db.execute(f"UPDATE {table} SET {settings} WHERE {key} = :{key}", columns).rowcount:
        blanks = ", ".join(f":{name}" for name in columns)
        db.execute(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks})", columns)


def _row(db: sqlite3.Connection, query: str, uid: str | None) -> int | None:
    row: int | None = db.execute(f"SELECT {query}", (uid,)).fetchone()[0]
    return row


# What is kept for 30 days


def keep_last_adding(db: sqlite3.Connection, changes: Sequence[Change]) -> None:
    """Save what an adding changed, so that it can be undone. Only the last is kept."""
    forget_last_adding(db)
    db.execute("INSERT INTO last_adding VALUES (?, ?)", (time.time(), as_json(changes)))


def forget_last_adding(db: sqlite3.Connection) -> None:
    """Delete the note of what the last adding changed."""
    db.execute("DELETE FROM last_adding")


def time_of_last_adding(db: sqlite3.Connection) -> float | None:
    """Return when the last adding was made, or None if it can no longer be undone."""
    query = "SELECT CAST(made AS REAL) FROM last_adding WHERE made >= ?"
    row = db.execute(query, (deleted.oldest_kept(),)).fetchone()
    return row[0] if row else None


def last_adding(db: sqlite3.Connection) -> list[Change]:
    """Return what the last adding changed, or nothing if that is damaged."""
    row = db.execute("SELECT CAST(changes AS BLOB) FROM last_adding").fetchone()
    try:
        kept = msgspec.json.decode(row[0], type=list[Change]) if row else []
    except msgspec.DecodeError:
        return []
    return kept if all(is_sound(each.before) and is_sound(each.after) for each in kept) else []


def has_expired_entries(db: sqlite3.Connection) -> bool:
    """Say whether `drop_expired` has anything to do."""
    made = "SELECT made FROM recently_deleted UNION ALL SELECT made FROM last_adding"
    return bool(
        db.execute(f"SELECT 1 FROM ({made}) WHERE made < ?", (deleted.oldest_kept(),)).fetchone()
    )


def drop_expired(db: sqlite3.Connection) -> None:
    """Delete what has waited 30 days, and the pictures that nothing needs.

    A removed person's row is how their id is remembered, so only their name goes.
    """
    for table in ("recently_deleted", "last_adding"):
        db.execute(f"DELETE FROM {table} WHERE made < ?", (deleted.oldest_kept(),))
    db.execute(
        "UPDATE players SET name = 'Player', default_name = '',"
        " changed = json_remove(changed, '$.name')"
        " WHERE name_key IS NULL AND json_valid(changed)"
        f" AND uid NOT IN (SELECT value FROM json_each(?)) AND {_NOTHING_NAMES_THEM}",
        (as_json(sorted(ROBOT_IDS)),),
    )
    box_store.drop_expired(db)
    picture_store.forget_unused(db)


# Restoring


def has_our_layout(db: sqlite3.Connection) -> bool:
    """Say whether a database has every table and column of a new one."""
    return _our_columns() <= _columns(db)


def overwrite(live: sqlite3.Connection, source: sqlite3.Connection) -> None:
    """Replace the live database's contents with those of a backup."""
    _keep_ids_used(live, source)
    _keep_deletions(live, source)
    source.backup(live)  # one transaction, so a running server sees all or nothing


@cache
def _our_columns() -> frozenset[tuple[str, str, int]]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        files.migrate(model)
        return _columns(model)


def _columns(db: sqlite3.Connection) -> frozenset[tuple[str, str, int]]:
    query = "SELECT tbl_name, c.name, c.pk FROM sqlite_master, pragma_table_info(tbl_name) AS c"
    return frozenset(map(tuple, db.execute(f"{query} WHERE sqlite_master.type = 'table'")))


def _keep_ids_used(live: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """Keep row ids given out since the backup used, so an open page never names someone new."""
    if files.pragma(live, "user_version"):
        for table, last in live.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            used = backup.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,))
            highest = max([last, *(seq for (seq,) in used)])
            backup.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            backup.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, highest))


def _keep_deletions(live: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """Carry deletions over. One counts as put back if this backup holds the thing."""
    if not live.execute("SELECT 1 FROM sqlite_master WHERE name = 'deletions'").fetchone():
        return
    query = """
        SELECT id FROM games UNION SELECT value FROM games, json_each(other_ids)
            WHERE json_valid(other_ids)
        UNION SELECT uid FROM decks UNION SELECT value FROM decks, json_each(other_ids)
            WHERE json_valid(other_ids)
    """
    held = {each for (each,) in backup.execute(query)}
    with backup:
        backup.execute("BEGIN")
        backup.executemany(
            "INSERT INTO deletions VALUES (?, ?)"
            " ON CONFLICT (id) DO UPDATE SET steps = max(steps, excluded.steps)",
            [
                (each, steps + steps % 2 if each in held else steps)
                for each, steps in live.execute("SELECT id, CAST(steps AS INTEGER) FROM deletions")
            ],
        )
