"""The line-up: the two people who play next, whichever game it is."""

from collections.abc import Sequence
from sqlite3 import Connection

from companion.rules.core import other
from companion.rules.text import is_same_name
from companion.store import people
from companion.store.people import NEW, Pair, Person

# They fill the empty seats, so that a first game needs no typing.
_STAND_INS = Person(NEW, "Red", "red", "fire"), Person(NEW, "Blue", "blue", "water")
STAND_IN_NAMES = tuple(each.name for each in _STAND_INS)


def current(db: Connection) -> Pair:
    near, far = people.seated(db)
    near = near or _stand_in(db, 0, far)
    return near, far or _stand_in(db, 1, near)


def keep(db: Connection, pair: Pair) -> Pair:
    """Seat two people. A stand-in is stored, and nobody is changed."""
    near, far = (people.save(db, each) if each.id == NEW else each for each in pair)
    people.seat(db, 0, near.id)
    people.seat(db, 1, far.id)
    return near, far


def key_of(person: Person) -> str:
    """What a form calls them. A stand-in has no id until it has played."""
    return person.name if person.id == NEW else str(person.id)


def called(pair: Pair, key: str) -> Person | None:
    """Whichever of the two a form means, even if the stand-in that it showed has played since."""
    for person in pair:
        if key == key_of(person) or (key in STAND_IN_NAMES and key == person.name):
            return person
    return None


def as_shown(pair: Pair, keys: Sequence[str]) -> Pair | None:
    """The two in the order in which a form showed them. None if it showed anyone else."""
    near, far = (called(pair, key) for key in keys)
    return (near, far) if near and far and near != far else None


def _stand_in(db: Connection, seat: int, rival: Person | None) -> Person:
    own_first = _STAND_INS[seat], _STAND_INS[other(seat)]
    choices = [people.named(db, each.name) or each for each in own_first]
    if rival is None:
        return choices[0]
    return min(
        choices, key=lambda it: (is_same_name(it.name, rival.name), it.colour == rival.colour)
    )
