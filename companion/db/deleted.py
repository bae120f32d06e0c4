"""Recently deleted: what was deleted stays here for 30 days, and its id for good."""

import sqlite3
import time

from companion import limits
from companion.db import ids, things
from companion.db.things import (
    Deletable,
    DeletedThing,
    PortableCup,
    PortableDeck,
    PortableGame,
    PortablePerson,
)
from companion.rules.text import as_json

_TABLES = {
    PortablePerson: "players",
    PortableDeck: "decks",
    PortableCup: "cups",
    PortableGame: "games",
}


def entry(thing: Deletable, owners: tuple[str, ...] = ()) -> DeletedThing:
    """Make an entry for a thing that is being deleted now."""
    return DeletedThing(id=ids.new(), made=time.time(), thing=thing, owners=owners)


def put(db: sqlite3.Connection, deleted: DeletedThing) -> None:
    """Save an entry."""
    query = "REPLACE INTO recently_deleted VALUES (?, ?, ?)"
    db.execute(query, (deleted.id, deleted.made, as_json(deleted)))


def keep(db: sqlite3.Connection, kind: type[Deletable], row_id: int | str) -> None:
    """Copy a row to Recently deleted, and note its ids as deleted. Call this before deleting it."""
    owners: tuple[str, ...] = ()
    if kind is PortableDeck:
        rows = db.execute("SELECT uid FROM players WHERE deck = ?", (row_id,))
        owners = tuple(uid for (uid,) in rows)
    for thing in list(things.select(db, kind, f"{_TABLES[kind]}.id = ?", (row_id,))):
        put(db, entry(thing, owners))
        if kind is not PortablePerson:  # their row stays, and says that they were removed
            ids.note_deletion(db, thing.ids)


def oldest_kept() -> float:
    """Return the time before which an entry has expired."""
    return time.time() - limits.KEPT_DAYS * 24 * 60 * 60
