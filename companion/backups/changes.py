"""The differences between two holdings: writing them, and keeping the last adding's to undo."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.backups.holdings import Holdings, is_sound
from companion.db import deleted
from companion.db.snapshots import AnyThing, Binned, Cup, Deck, Deletion, Game, Person
from companion.games import results
from companion.games import store as games_store
from companion.games.replay import log_reader
from companion.rules.core import IllegalMove, Move, Standing
from companion.rules.d20 import D20
from companion.rules.d20.kind_rematch import ExtraHelp
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.d20.timer import Timer
from companion.rules.history import History
from companion.rules.records import RULESETS
from companion.rules.text import as_json, name_key

_PERSON = "(SELECT id FROM players WHERE uid = ?)"
_DECK = "(SELECT id FROM decks WHERE uid = ?)"
_CUP = "(SELECT id FROM cups WHERE uid = ?)"


class Change(Struct, frozen=True):
    before: AnyThing | None
    after: AnyThing | None


class Summary(NamedTuple):
    title: str
    standing: Standing


Summarise = Callable[[Game], Summary | None]  # None for a damaged game


class Summaries:
    """Plays each game once. That is the slow part, so ask before the database is locked."""

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], Summary | None] = {}

    def __call__(self, game: Game) -> Summary | None:
        if essence(game) not in self._known:
            history = history_of(game)
            self.note(game, Summary(history.settings.title, history.standing) if history else None)
        return self._known[essence(game)]

    def note(self, game: Game, summary: Summary | None) -> None:
        self._known[essence(game)] = summary


def between(old: Holdings, new: Holdings) -> list[Change]:
    """Each comes after those of the things that it may name."""
    return [
        Change(before.get(each), after.get(each))
        for before, after in zip(old.shelves.values(), new.shelves.values(), strict=True)
        for each in before | after
        if before.get(each) != after.get(each)
    ]


def write(db: sqlite3.Connection, changes: Sequence[Change], summarise: Summarise) -> None:
    for change in changes:
        if isinstance(change.before, Person):  # two may be swapping names
            db.execute("UPDATE players SET name_key = NULL WHERE uid = ?", (change.before.id,))
    for change in changes:
        if change.after:
            _put(db, change.after, summarise)
    for change in changes:
        if isinstance(game := change.after, Game) and game.rematch:
            games_store.link_unless_a_ring(db, game.id, game.rematch)
    for change in reversed(changes):
        if change.before and not change.after:
            _take_away(db, change.before)
    results.recount_all(db)


def keep_last_adding(db: sqlite3.Connection, changes: Sequence[Change]) -> None:
    forget_last_adding(db)
    db.execute("INSERT INTO last_adding VALUES (?, ?)", (time.time(), as_json(changes)))


def forget_last_adding(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM last_adding")


def time_of_last_adding(db: sqlite3.Connection) -> float | None:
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


def essence(game: Game) -> tuple[object, ...]:
    """All that playing it through depends on."""
    return game.family, game.settings, game.log, game.version, game.gift, game.timer


def history_of(game: Game) -> History | None:
    """None for a damaged game."""
    try:
        ruleset = RULESETS[game.family]
        settings = msgspec.json.decode(game.settings, type=ruleset.settings_type)
        log = map(log_reader(ruleset).decode, game.log.split("\n") if game.log else ())
        history = History.begin(ruleset, settings).after(log)
        if game.timer:
            msgspec.json.decode(game.timer, type=Timer)
        is_whole = history.version == game.version and _is_possible(game.gift, history)
    except (LookupError, ValueError, RecursionError, msgspec.DecodeError, IllegalMove):
        return None
    return history if is_whole else None


def play_of(history: History) -> list[Any | Move]:
    """The settings without who is playing, and then the moves that stand. A record has as much."""
    nobodies = (replace(p, name="", colour=None, emblem=None) for p in history.settings.players)
    return [replace(history.settings, players=tuple(nobodies)), *(s.move for s in history.steps)]


def _put(db: sqlite3.Connection, thing: AnyThing, summarise: Summarise) -> None:
    match thing:
        case Person():
            _put_person(db, thing)
        case Deck():
            versions = as_json(thing.versions)
            _upsert(db, "decks", thing, name=thing.name, cards=thing.cards, versions=versions)
        case Cup():
            _put_cup(db, thing)
        case Game():
            _put_game(db, thing, summarise(thing))
        case Binned():
            deleted.put(db, thing)
        case Deletion():
            db.execute("REPLACE INTO deletions VALUES (?, ?)", (thing.id, thing.steps))


def _take_away(db: sqlite3.Connection, thing: AnyThing) -> None:
    if isinstance(thing, Game):
        return games_store.take_away(db, thing.id)
    if isinstance(thing, Person):
        db.execute(f"DELETE FROM lineup WHERE person = {_PERSON}", (thing.id,))
    rows = {
        Person: "players WHERE uid",
        Deck: "decks WHERE uid",
        Cup: "cups WHERE uid",
        Binned: "recently_deleted WHERE id",
        Deletion: "deletions WHERE id",
    }
    db.execute(f"DELETE FROM {rows[type(thing)]} = ?", (thing.id,))
    return None


def _put_person(db: sqlite3.Connection, person: Person) -> None:
    _upsert(
        db,
        "players",
        person,
        name=person.name,
        name_key=None if person.is_removed else name_key(person.name),
        colour=person.looks[0],
        emblem=person.looks[1],
        deck=_row(db, _DECK, person.deck),
        wants_sums=person.wants_sums,
        elders=as_json(sorted(person.elders)),
        last_played=person.last_played,
    )
    if person.is_removed:
        db.execute(f"DELETE FROM lineup WHERE person = {_PERSON}", (person.id,))


def _put_cup(db: sqlite3.Connection, cup: Cup) -> None:
    _upsert(db, "cups", cup, cards=cup.cards, rules=cup.rules, began=cup.began, is_open=cup.is_open)
    db.execute(f"DELETE FROM entrants WHERE cup = {_CUP}", (cup.id,))
    db.executemany(
        "INSERT OR IGNORE INTO entrants (cup, person, place, has_left, changed)"
        f" VALUES ({_CUP}, {_PERSON}, ?, ?, ?)",
        [(cup.id, e.person, place, e.has_left, e.changed) for place, e in enumerate(cup.entrants)],
    )


def _put_game(db: sqlite3.Connection, game: Game, summary: Summary | None) -> None:
    """Its result is what the log says, whatever a backup does."""
    title, standing = summary or ("Damaged", Standing(False, None, 0, game.scores))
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
        "title": title,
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
        "studied": 0,
    }
    _insert_or_update(db, "games", "id", columns)
    db.executemany(
        "INSERT INTO moves (game, version, move) VALUES (?, ?, ?)",
        [(number, *each) for each in enumerate(game.log.split("\n") if game.log else (), 1)],
    )
    db.executemany(
        "REPLACE INTO saved_cards SELECT ?, ?, ?, id FROM decks WHERE uid = ?",
        [(number, each.seat, each.version, each.deck) for each in game.saved],
    )
    if standing.over:
        results.add(db, number, seats, standing, int(game.last_played * 1000))


def _upsert(db: sqlite3.Connection, table: str, thing: Person | Deck | Cup, **more: object) -> None:
    columns = {
        "uid": thing.id,
        "other_ids": as_json(sorted(thing.other_ids)),
        "changed": as_json(thing.changed),
    }
    _insert_or_update(db, table, "uid", columns | more)


def _insert_or_update(
    db: sqlite3.Connection, table: str, key: str, columns: dict[str, object]
) -> None:
    """SQLite's own upsert would use up a row number each time, and a binder's colour is that."""
    settings = ", ".join(f"{name} = :{name}" for name in columns)
    if not db.execute(f"UPDATE {table} SET {settings} WHERE {key} = :{key}", columns).rowcount:
        blanks = ", ".join(f":{name}" for name in columns)
        db.execute(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks})", columns)


def _row(db: sqlite3.Connection, query: str, uid: str | None) -> int | None:
    row: int | None = db.execute(f"SELECT {query}", (uid,)).fetchone()[0]
    return row


def _is_possible(written_gift: str | None, history: History) -> bool:
    if not written_gift:
        return True
    if history.ruleset is not D20:
        return False
    gift = msgspec.json.decode(written_gift, type=ExtraHelp)
    shields = history.settings.players[gift.seat].shields
    return bool(0 <= gift.shields <= shields and 0 <= gift.cards < MAX_DECK_SIZE)
