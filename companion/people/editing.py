"""Adding and changing people.

Someone with no name is called by their colour and face, so that the voice can speak to them.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import asdict, replace

from companion.db.database import Database
from companion.db.things import DefaultName, Help
from companion.language import Phrase, phrase
from companion.people import ages, default_names, store
from companion.people.store import Person


class HelpLevel(NamedTuple):
    """A level of help, as pages word it."""

    name: Phrase
    meaning: Phrase


HELP_LEVELS = {  # the most help first
    Help.JUST_ROLL: HelpLevel(phrase("Just roll"), phrase("No questions. Two hits knock out.")),
    Help.FIND_NUMBERS: HelpLevel(phrase("Find numbers"), phrase("The app does the sums.")),
    Help.COMPARE: HelpLevel(phrase("I can compare"), phrase("The game as published.")),
}


class RenamedMeanwhile(Exception):
    """Another device gave the person a new name while this page was open."""


@contextmanager
def saving(database: Database) -> Iterator[Connection]:
    """Run the block as a transaction, and then announce it if it changed or removed anyone.

    An announcement has every game replayed, which a page that is saved unchanged is not worth.
    """
    with database.lock:
        with database.writing() as db:
            before = set(store.every(db))
            yield db
            has_changed = not before <= set(store.every(db))
        if has_changed:
            database.announce_change()


def add(db: Connection, new: Person, is_younger: Mapping[int, bool]) -> Person:
    """Add a person, who takes an empty seat if there is one. Raises NameTaken or DoesNotFit."""
    added, seated = add_once(db, new), store.seated(db)
    ages.say(db, added.id, is_younger)
    if None in seated and added not in seated:
        store.seat(db, seated.index(None), added.id)
    return added


def add_once(db: Connection, new: Person) -> Person:
    """Store a person, unless one has that name and those looks. One with no name is always new."""
    new = _with_nickname(db, new)
    known = store.named(db, new.name)
    if known and replace(new, id=known.id, default_name=known.default_name) == known:
        return known
    return store.save(db, new)


def edit(db: Connection, shown: Person, edited: Person, is_younger: Mapping[int, bool]) -> Person:
    """Save what differs from how the page had `shown` them, so a page left open undoes nothing.

    Raises UnknownPerson, NameTaken, DoesNotFit or RenamedMeanwhile.
    """
    if not edited.name and not own_name(shown):
        edited = replace(edited, name=shown.name)  # the empty field was left as it was drawn
    edited = replace(edited, help=edited.help or shown.help)  # nobody is asked a second time
    changes = {
        field: value
        for field, value in asdict(edited).items()
        if value != getattr(shown, field) and field not in ("id", "default_name")
    }
    person = store.get(db, edited.id)
    if "name" in changes:
        if not person.default_name and person.name not in (shown.name, edited.name):
            raise RenamedMeanwhile
        changes["default_name"] = DefaultName.NONE
    ages.say(db, person.id, is_younger)
    return store.save(db, _with_nickname(db, replace(person, **changes), person))


def own_name(person: Person) -> str:
    """Return a person's name, or "" if they go by their nickname."""
    return "" if person.default_name == DefaultName.NICKNAME else person.name


def _with_nickname(db: Connection, person: Person, before: Person | None = None) -> Person:
    """Give a person an unused nickname, if they have no name or the looks behind theirs changed."""
    if own_name(person):
        return person
    if (
        before
        and not own_name(before)
        and (person.colour, person.emblem) == (before.colour, before.emblem)
    ):
        name = before.name
    else:
        name = default_names.first_free(db, default_names.nickname(person.colour, person.emblem))
    return replace(person, name=name, default_name=DefaultName.NICKNAME)
