"""Adding and changing people.

Someone with no name is called by their colour and face, so that the voice can speak to them. That
nickname is stored as their name. Whoever has the nickname of their own looks has no other.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import asdict, replace

from companion.db.database import Database
from companion.db.things import Help
from companion.people import ages, store
from companion.people.store import Person
from companion.rules.core import MAX_PLAYER_NAME, Face
from companion.rules.text import numbered

FACE_NAMES: dict[Face, str] = {
    "fire": "Fox",
    "water": "Bear",
    "bolt": "Rabbit",
    "leaf": "Frog",
    "star": "Lion",
    "moon": "Owl",
    "dragon": "Dragon",
    "cat": "Cat",
}


class HelpLevel(NamedTuple):
    """A level of help, as pages word it."""

    name: str
    meaning: str


HELP_LEVELS = {  # the most help first
    Help.JUST_ROLL: HelpLevel("Just roll", "No questions. Two hits knock out."),
    Help.FIND_NUMBERS: HelpLevel("Find numbers", "The app does the sums."),
    Help.COMPARE: HelpLevel("I can compare", "The game as published."),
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
    if known and replace(new, id=known.id) == known:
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
        if value != getattr(shown, field) and field != "id"
    }
    person = store.get(db, edited.id)
    if "name" in changes and own_name(person) not in ("", shown.name, edited.name):
        raise RenamedMeanwhile
    ages.say(db, person.id, is_younger)
    return store.save(db, _with_nickname(db, replace(person, **changes), person))


def nickname(person: Person) -> str:
    """Return a person's colour and face as a name, such as "Red Fox"."""
    return f"{person.colour.capitalize()} {FACE_NAMES[person.emblem]}"


def own_name(person: Person) -> str:
    """Return the name that a person was given, or "" if they go by their nickname."""
    return "" if re.fullmatch(rf"{nickname(person)}( \d+)?", person.name) else person.name


def _with_nickname(db: Connection, person: Person, before: Person | None = None) -> Person:
    """Give a person an unused nickname, if they have no name or the looks behind theirs changed."""
    if before and not own_name(before) and person.name in ("", before.name):
        is_still_right = nickname(person) == nickname(before)
        person = replace(person, name=before.name if is_still_right else "")
    if person.name:
        return person
    names = numbered(nickname(person), MAX_PLAYER_NAME)
    return replace(person, name=next(name for name in names if not store.named(db, name)))
