"""Listing what was deleted, and putting it back."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from companion.backups import snapshot, store
from companion.backups.snapshot import Snapshot, Summaries, known_as
from companion.backups.store import drop_expired, has_expired_entries, read_for_recently_deleted
from companion.db import deleted, ids
from companion.db.database import Database
from companion.db.errors import StorageError
from companion.db.things import (
    Deletable,
    DeletedThing,
    PortableCup,
    PortableDeck,
    PortableGame,
    PortablePerson,
)
from companion.decks import default_names

_KINDS = {PortablePerson: "person", PortableDeck: "deck", PortableCup: "cup", PortableGame: "game"}


class NoLongerThere(Exception):
    """The entry has expired, or has been put back already."""


class OnePlayer(Exception):
    """The game's two players have been merged since."""


class DeletedEntry(NamedTuple):
    """Something in Recently deleted, as its page shows it."""

    id: str
    deleted: float
    kind: str
    thing: Deletable
    people: list[PortablePerson]  # a game's players, or a cup's
    is_another_version: bool  # of something that is here


def entries(database: Database) -> list[DeletedEntry]:
    """List what can be put back, the latest first."""
    with database.reading() as db:
        held, oldest = read_for_recently_deleted(db), deleted.oldest_kept()
    return [_entry(each, held) for each in held.recently_deleted.values() if each.made >= oldest]


def put_back(database: Database, entry_id: str) -> DeletedEntry:
    """Put an entry back, and return it. Raises NoLongerThere or OnePlayer."""
    with database.changing() as db:
        before = read_for_recently_deleted(db)
        after = before.copy()
        stored = after.recently_deleted.pop(entry_id, None)
        if not stored or stored.made < deleted.oldest_kept():
            raise NoLongerThere
        back = _put_back(stored, after)
        if back:
            ids.note_deletion(db, back.ids, is_deleted=False)
        snapshot.give_distinct_names(after, before)
        store.write_changes(db, snapshot.changes_between(before, after), Summaries())
    return _entry(stored, before)


def forget_expired(database: Database) -> None:
    """Delete for good what has waited 30 days. Each host calls this now and then."""
    with suppress(StorageError):
        with database.reading() as db:
            has_expired = has_expired_entries(db)
        if has_expired:
            with database.writing() as db:
                drop_expired(db)


def _entry(stored: DeletedThing, held: Snapshot) -> DeletedEntry:
    thing, seated = stored.thing, list[str]()
    if isinstance(thing, PortablePerson):  # their row has followed the language since
        thing = held.twin_of(thing) or thing
    if isinstance(thing, PortableDeck):
        thing = default_names.translated(thing, held.people.values())
    if isinstance(thing, PortableGame | PortableCup):
        seated += (
            thing.seats if isinstance(thing, PortableGame) else (e.person for e in thing.entrants)
        )
    people = [person for each in seated if (person := known_as(held.people, each))]
    is_another = isinstance(thing, PortableGame | PortableDeck) and held.twin_of(thing) is not None
    return DeletedEntry(stored.id, stored.made, _KINDS[type(thing)], thing, people, is_another)


def _put_back(
    stored: DeletedThing, held: Snapshot
) -> PortableDeck | PortableCup | PortableGame | None:
    """Put a thing back in a snapshot. Return it if its id had been noted as deleted."""
    thing = stored.thing
    if isinstance(thing, PortableGame):
        return _put_game_back(thing, held)
    if isinstance(thing, PortableDeck):
        return _put_deck_back(thing, stored.owners, held)
    here = held.twin_of(thing)
    if isinstance(here, PortablePerson):
        held.put(
            replace(here, is_removed=False, changed=ids.changed_now(here.changed, ["is_removed"]))
        )
    elif isinstance(here, PortableCup):
        held.put(replace(here, is_open=True, changed=ids.changed_now(here.changed, ["is_open"])))
        return here
    else:
        raise NoLongerThere
    return None


def _put_game_back(game: PortableGame, held: Snapshot) -> PortableGame | None:
    """Put a game back. Two versions of it change places, so that it still counts once."""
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


def _put_deck_back(
    deck: PortableDeck, owners: tuple[str, ...], held: Snapshot
) -> PortableDeck | None:
    """Put a deck back. Beside another version of it, it becomes a deck of its own."""
    deck = default_names.translated(deck, held.people.values())
    if is_a_copy := held.twin_of(deck) is not None:
        deck = replace(deck, id=ids.new(), other_ids=frozenset())
    if any(each.name.casefold() == deck.name.casefold() for each in held.decks.values()):
        deck = replace(deck, changed=ids.changed_now(deck.changed, ["name"]))  # so it gives way
    held.put(deck)
    for owner in filter(None, (known_as(held.people, each) for each in owners)):
        if not owner.deck:
            held.put(replace(owner, deck=deck.id, changed=ids.changed_now(owner.changed, ["deck"])))
    return None if is_a_copy else deck
