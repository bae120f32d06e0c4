"""Listing what was deleted, and putting it back."""

import sqlite3
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from flask import Blueprint, Response, flash, render_template, request
from msgspec.structs import replace

from companion.backups import changes, holdings
from companion.backups.changes import Summaries
from companion.backups.holdings import Holdings, contents_of, known_as
from companion.db import deleted, ids
from companion.db.database import Database
from companion.db.deleted import oldest_kept
from companion.db.errors import StorageError
from companion.db.snapshots import Binned, Cup, Deck, Game, Person
from companion.decks import pictures
from companion.web import replies
from companion.web.context import get_database

blueprint = Blueprint("recently_deleted", __name__, url_prefix="/recently-deleted")

_BACK = {
    "game": "The game is back.",
    "deck": "The deck is back.",
    "cup": "The cup goes on.",
    "person": "{name} is back.",
}
_SWAPPED = "This way of the game counts now, and the other one is here."


class NoLongerThere(Exception):
    pass


class OnePlayer(Exception):
    """The game's two players have been merged since."""


class Entry(NamedTuple):
    id: str
    deleted: float
    kind: str
    thing: Person | Deck | Cup | Game
    people: list[Person]  # a game's players, or a cup's
    is_another_version: bool  # of something that is here


def entries(database: Database) -> list[Entry]:
    """The latest first."""
    with database.reading() as db:
        held, oldest = _read(db), deleted.oldest_kept()
    return [_entry(each, held) for each in held.binned.values() if each.made >= oldest]


def put_back(database: Database, entry_id: str) -> Entry:
    """Raises NoLongerThere or OnePlayer."""
    with database.changing() as db:
        before = _read(db)
        after = before.copy()
        binned = after.binned.pop(entry_id, None)
        if not binned or binned.made < deleted.oldest_kept():
            raise NoLongerThere
        if back := _put_back(binned, after):
            ids.note_deletion(db, back.ids, is_deleted=False)
        holdings.give_distinct_names(after, before)
        changes.write(db, changes.between(before, after), Summaries())
    return _entry(binned, before)


def forget_expired(database: Database) -> None:
    """Each host calls this now and then."""
    with suppress(StorageError), database.reading() as db:
        if _has_expired_entries(db):
            with database.writing():
                drop_expired(db)


def _has_expired_entries(db: sqlite3.Connection) -> bool:
    made = "SELECT made FROM recently_deleted UNION ALL SELECT made FROM last_adding"
    return bool(db.execute(f"SELECT 1 FROM ({made}) WHERE made < ?", (oldest_kept(),)).fetchone())


def drop_expired(db: sqlite3.Connection) -> None:
    """A removed person's row is how their id is remembered, so only their name goes."""
    for table in ("recently_deleted", "last_adding"):
        db.execute(f"DELETE FROM {table} WHERE made < ?", (oldest_kept(),))
    db.execute(
        "UPDATE players SET name = 'Player', changed = json_remove(changed, '$.name')"
        " WHERE name_key IS NULL AND json_valid(changed)"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE players.id IN (player0, player1))"
        " AND NOT EXISTS (SELECT 1 FROM entrants WHERE person = players.id)"
        " AND NOT EXISTS (SELECT 1 FROM recently_deleted WHERE instr(thing, uid))"
    )
    pictures.forget_unused_own(db)
    pictures.forget_unused_carried(db)


@blueprint.get("")
def show() -> str:
    return render_template(
        "backups/recently-deleted.html", entries=entries(get_database()), contents_of=contents_of
    )


@blueprint.post("")
def bring_back() -> Response:
    try:
        entry = put_back(get_database(), request.form.get("entry", ""))
    except NoLongerThere:
        flash("That is no longer here. It may have been put back already.")
    except OnePlayer:
        flash("That game cannot come back, because its two players have been merged.")
    else:
        is_swapped = entry.kind == "game" and entry.is_another_version
        name = getattr(entry.thing, "name", "")
        flash(_SWAPPED if is_swapped else _BACK[entry.kind].format(name=name))
    return replies.go_to(".show")


def _read(db: Connection) -> Holdings:
    """Of the games, only those of which another version was deleted."""
    return holdings.read(
        db,
        "games.id IN"
        " (SELECT json_extract(thing, '$.thing.id') FROM recently_deleted WHERE json_valid(thing))",
    )


def _entry(binned: Binned, held: Holdings) -> Entry:
    thing, seated = binned.thing, list[str]()
    if isinstance(thing, Game | Cup):
        seated += thing.seats if isinstance(thing, Game) else (e.person for e in thing.entrants)
    people = [person for each in seated if (person := known_as(held.people, each))]
    is_another = isinstance(thing, Game | Deck) and held.twin_of(thing) is not None
    return Entry(binned.id, binned.made, type(thing).__name__.lower(), thing, people, is_another)


def _put_back(binned: Binned, held: Holdings) -> Deck | Cup | Game | None:
    """Gives it, if its id had been noted as deleted."""
    thing = binned.thing
    if isinstance(thing, Game):
        return _put_game_back(thing, held)
    if isinstance(thing, Deck):
        return _put_deck_back(thing, binned.owners, held)
    here = held.twin_of(thing)
    if isinstance(here, Person):
        held.put(replace(here, is_removed=False, changed=ids.stamped(here.changed, ["is_removed"])))
    elif isinstance(here, Cup):
        held.put(replace(here, is_open=True, changed=ids.stamped(here.changed, ["is_open"])))
        return here
    else:
        raise NoLongerThere
    return None


def _put_game_back(game: Game, held: Holdings) -> Game | None:
    """Two versions of one game change places, so that it still counts once."""
    first, second = (known_as(held.people, each) for each in game.seats)
    if not (first and second):
        raise NoLongerThere
    if first == second:
        raise OnePlayer
    game = replace(game, seats=(first.id, second.id))
    if here := held.twin_of(game):
        held.put(deleted.entry(here))
        chosen = ids.now_after(here.last_played)  # so that another device keeps this one too
        game = replace(game, id=here.id, other_ids=here.other_ids, last_played=chosen)
    held.put(game)
    return None if here else game


def _put_deck_back(deck: Deck, owners: tuple[str, ...], held: Holdings) -> Deck | None:
    """Beside another version of it, it becomes a deck of its own."""
    if is_a_copy := held.twin_of(deck) is not None:
        deck = replace(deck, id=ids.new(), other_ids=frozenset())
    if any(each.name.casefold() == deck.name.casefold() for each in held.decks.values()):
        deck = replace(deck, changed=ids.stamped(deck.changed, ["name"]))  # so it gives way
    held.put(deck)
    for owner in filter(None, (known_as(held.people, each) for each in owners)):
        if not owner.deck:
            held.put(replace(owner, deck=deck.id, changed=ids.stamped(owner.changed, ["deck"])))
    return None if is_a_copy else deck
