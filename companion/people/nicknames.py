"""Someone with no name is called by their colour and face, so that the voice can speak to them.

The nickname is stored as their name. Whoever has the nickname of their own looks has no other.
"""

import re
from sqlite3 import Connection

from msgspec.structs import replace

from companion.people import store
from companion.people.store import Person
from companion.rules.core import MAX_PLAYER_NAME, Emblem
from companion.rules.text import numbered

FACE_NAMES: dict[Emblem, str] = {
    "fire": "Fox",
    "water": "Bear",
    "bolt": "Rabbit",
    "leaf": "Frog",
    "star": "Lion",
    "moon": "Owl",
    "dragon": "Dragon",
    "cat": "Cat",
}


def nickname(person: Person) -> str:
    return f"{person.colour.capitalize()} {FACE_NAMES[person.emblem]}"


def own_name(person: Person) -> str:
    """Empty for someone who goes by their nickname."""
    return "" if re.fullmatch(rf"{nickname(person)}( \d+)?", person.name) else person.name


def called(db: Connection, person: Person, before: Person | None = None) -> Person:
    """With a nickname of their own, if they have no name or the looks behind theirs changed."""
    if before and not own_name(before) and person.name in ("", before.name):
        is_still_right = nickname(person) == nickname(before)
        person = replace(person, name=before.name if is_still_right else "")
    if person.name:
        return person
    names = numbered(nickname(person), MAX_PLAYER_NAME)
    return replace(person, name=next(name for name in names if not store.named(db, name)))
