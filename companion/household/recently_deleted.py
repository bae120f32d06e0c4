"""Listing what was deleted, and putting it back."""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from companion.games import Games
from companion.household import distinct_names
from companion.household.replays import Summaries
from companion.store import changes, ids, recently_deleted, snapshots
from companion.store.errors import StorageError
from companion.store.snapshots import Binned, Cup, Deck, Game, Holdings, Person, known_as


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


class RecentlyDeleted:
    def __init__(self, games: Games) -> None:
        self._games, self._database = games, games.database

    def entries(self) -> list[Entry]:
        """The latest first."""
        with self._database.reading() as db:
            held, oldest = _read(db), recently_deleted.oldest_kept()
        return [_entry(each, held) for each in held.binned.values() if each.made >= oldest]

    def put_back(self, entry_id: str) -> Entry:
        """Raises NoLongerThere or OnePlayer."""
        with self._database.reading():
            with self._database.writing() as db:
                before = _read(db)
                after = before.copy()
                binned = after.binned.pop(entry_id, None)
                if not binned or binned.made < recently_deleted.oldest_kept():
                    raise NoLongerThere
                if back := _put_back(binned, after):
                    ids.note_deletion(db, back.ids, is_deleted=False)
                distinct_names.give(after, before)
                changes.write(db, changes.between(before, after), Summaries())
            self._games.refresh()
        return _entry(binned, before)

    def forget_expired(self) -> None:
        """Each host calls this now and then."""
        with suppress(StorageError), self._database.reading() as db:
            if recently_deleted.has_expired_entries(db):
                with self._database.writing():
                    recently_deleted.forget_expired(db)


def _read(db: Connection) -> Holdings:
    """Of the games, only those of which another version was deleted."""
    return snapshots.read(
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
        held.put(recently_deleted.entry(here))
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
