"""Recently deleted: what was deleted stays here for 30 days, and its id for good."""

import sqlite3
import time

from companion import limits
from companion.db import ids, snapshots
from companion.db.snapshots import Binned, Cup, Deck, Game, Person
from companion.rules.text import as_json


def entry(thing: Person | Deck | Cup | Game, owners: tuple[str, ...] = ()) -> Binned:
    return Binned(id=ids.new(), made=time.time(), thing=thing, owners=owners)


def put(db: sqlite3.Connection, binned: Binned) -> None:
    query = "REPLACE INTO recently_deleted VALUES (?, ?, ?)"
    db.execute(query, (binned.id, binned.made, as_json(binned)))


def keep_game(db: sqlite3.Connection, game_id: str) -> None:
    """Call each of these before the thing is deleted."""
    for game in list(snapshots.select(db, Game, "games.id = ?", (game_id,))):
        put(db, entry(game))
        ids.note_deletion(db, game.ids)


def keep_deck(db: sqlite3.Connection, deck_id: int) -> None:
    owners = db.execute("SELECT uid FROM players WHERE deck = ?", (deck_id,)).fetchall()
    for deck in list(snapshots.select(db, Deck, "decks.id = ?", (deck_id,))):
        put(db, entry(deck, tuple(uid for (uid,) in owners)))
        ids.note_deletion(db, deck.ids)


def keep_person(db: sqlite3.Connection, person_id: int) -> None:
    where = "players.id = ? AND name_key IS NOT NULL"
    for person in list(snapshots.select(db, Person, where, (person_id,))):
        put(db, entry(person))


def keep_cup(db: sqlite3.Connection, cup_id: int) -> None:
    for cup in list(snapshots.select(db, Cup, "cups.id = ? AND is_open", (cup_id,))):
        put(db, entry(cup))
        ids.note_deletion(db, cup.ids)


def oldest_kept() -> float:
    return time.time() - limits.KEPT_DAYS * 24 * 60 * 60
