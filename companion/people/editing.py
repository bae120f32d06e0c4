"""Adding and changing people."""

from collections.abc import Mapping
from sqlite3 import Connection

from msgspec.structs import asdict, replace

from companion.people import ages, nicknames, store
from companion.people.store import Person


class RenamedMeanwhile(Exception):
    pass


def add(db: Connection, new: Person, is_younger: Mapping[int, bool]) -> Person:
    """Add a person, who takes an empty seat if there is one. Raises NameTaken or DoesNotFit."""
    added, seated = add_once(db, new), store.seated(db)
    ages.say(db, added.id, is_younger)
    if None in seated and added not in seated:
        store.seat(db, seated.index(None), added.id)
    return added


def add_once(db: Connection, new: Person) -> Person:
    """Store a person, unless one has that name and those looks. One with no name is always new."""
    new = nicknames.called(db, new)
    known = store.named(db, new.name)
    if known and replace(new, id=known.id) == known:
        return known
    return store.save(db, new)


def edit(db: Connection, shown: Person, edited: Person, is_younger: Mapping[int, bool]) -> Person:
    """Save what differs from how the page had `shown` them, so a page left open undoes nothing.

    Raises UnknownPerson, NameTaken, DoesNotFit or RenamedMeanwhile.
    """
    if not edited.name and not nicknames.own_name(shown):
        edited = replace(edited, name=shown.name)  # the empty field was left as it was drawn
    changes = {
        field: value
        for field, value in asdict(edited).items()
        if value != getattr(shown, field) and field != "id"
    }
    person = store.get(db, edited.id)
    if "name" in changes and nicknames.own_name(person) not in ("", shown.name, edited.name):
        raise RenamedMeanwhile
    ages.say(db, person.id, is_younger)
    return store.save(db, nicknames.called(db, replace(person, **changes), person))
