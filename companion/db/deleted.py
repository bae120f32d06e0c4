"""Recently deleted: what was deleted stays here for 30 days, and its id for good.

Call a `keep_` function before the thing is deleted.
"""

import sqlite3
import time

from companion import limits
from companion.db import ids, things
from companion.db.things import Cup, Deck, DeletedThing, Game, Person
from companion.rules.text import as_json


def entry(thing: Person | Deck | Cup | Game, owners: tuple[str, ...] = ()) -> DeletedThing:
    """Make an entry for a thing that is being deleted now."""
    return DeletedThing(id=ids.new(), made=time.time(), thing=thing, owners=owners)


def put(db: sqlite3.Connection, deleted: DeletedThing) -> None:
    """Save an entry."""
    query = "REPLACE INTO recently_deleted VALUES (?, ?, ?)"
    db.execute(query, (deleted.id, deleted.made, as_json(deleted)))


def keep_game(db: sqlite3.Connection, game_id: str) -> None:
    """Copy a game to Recently deleted, and note its ids as deleted."""
    for game in list(things.select(db, Game, "games.id = ?", (game_id,))):
        put(db, entry(game))
        ids.note_deletion(db, game.ids)


def keep_deck(db: sqlite3.Connection, deck_id: int) -> None:
    """Copy a deck to Recently deleted with whose it was, and note its ids as deleted."""
    owners = db.execute("SELECT uid FROM players WHERE deck = ?", (deck_id,)).fetchall()
    for deck in list(things.select(db, Deck, "decks.id = ?", (deck_id,))):
        put(db, entry(deck, tuple(uid for (uid,) in owners)))
        ids.note_deletion(db, deck.ids)


def keep_person(db: sqlite3.Connection, person_id: int) -> None:
    """Copy a person to Recently deleted. Their row stays, so no id needs noting."""
    where = "players.id = ? AND name_key IS NOT NULL"
    for person in list(things.select(db, Person, where, (person_id,))):
        put(db, entry(person))


def keep_cup(db: sqlite3.Connection, cup_id: int) -> None:
    """Copy an open cup to Recently deleted, and note its ids as deleted."""
    for cup in list(things.select(db, Cup, "cups.id = ? AND is_open", (cup_id,))):
        put(db, entry(cup))
        ids.note_deletion(db, cup.ids)


def oldest_kept() -> float:
    """Return the time before which an entry has expired."""
    return time.time() - limits.KEPT_DAYS * 24 * 60 * 60
