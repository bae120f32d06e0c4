"""The line-up: the two people who play next, whichever game it is."""

from collections.abc import Sequence
from sqlite3 import Connection

from msgspec.structs import replace

from companion.household import nicknames
from companion.rules.core import SEATS, other
from companion.rules.text import is_same_name, name_key
from companion.store import people
from companion.store.people import NEW as NEW
from companion.store.people import Pair as Pair
from companion.store.people import Person

# They fill the empty seats, so that a first game needs no typing.
_STAND_INS = Person(NEW, "Red", "red", "fire"), Person(NEW, "Blue", "blue", "water")
STAND_IN_NAMES = tuple(each.name for each in _STAND_INS)


def current(db: Connection) -> Pair:
    near, far = people.seated(db)
    near = near or _stand_in(db, 0, far)
    return near, far or _stand_in(db, 1, near)


def keep(db: Connection, pair: Pair, *, with_decks: bool = False) -> Pair:
    """Seat two people with their colours and faces. Someone new is added; only nicknames change."""
    kept = []
    for seat, wanted in zip(SEATS, pair, strict=True):
        known = people.find(db, wanted.id) or people.named(db, wanted.name)
        person = known or replace(wanted, id=NEW, deck_id=None, wants_sums=False)
        deck_id = wanted.deck_id if with_decks else person.deck_id
        person = replace(person, colour=wanted.colour, emblem=wanted.emblem, deck_id=deck_id)
        kept.append(people.save(db, nicknames.called(db, person, known)))
        people.seat(db, seat, kept[seat].id)
    return kept[0], kept[1]


def meant(everyone: Sequence[Person], shown: Person, name: str) -> Person:
    """Who a name means, when it was left in, or typed over, a form that showed someone."""
    key = name_key(name)
    is_unchanged = key == name_key(shown.name)
    by_id = (each for each in everyone if is_unchanged and each.id == shown.id)
    by_name = (each for each in everyone if name_key(each.name) == key)
    new = replace(shown, id=NEW, name=name, deck_id=shown.deck_id if is_unchanged else None)
    return next(by_id, None) or next(by_name, new)


def newcomers(everyone: Sequence[Person], pair: Pair) -> list[Person]:
    """How someone new would look in each seat: like its stand-in, or else like nobody else."""
    looks: list[Person] = []
    for person in pair:
        if any(is_same_name(person.name, each.name) for each in _STAND_INS):
            looks.append(replace(person, id=NEW, name="", deck_id=None))
        else:
            looks.append(people.newcomer([*everyone, *pair, *looks]))
    return looks


def stand_in_named(db: Connection, name: str) -> Person | None:
    """As they are stored, if they have played."""
    return next((people.named(db, name) or each for each in _STAND_INS if each.name == name), None)


def _stand_in(db: Connection, seat: int, rival: Person | None) -> Person:
    own_first = _STAND_INS[seat], _STAND_INS[other(seat)]
    choices = [people.named(db, each.name) or each for each in own_first]
    if rival is None:
        return choices[0]
    return min(
        choices, key=lambda it: (is_same_name(it.name, rival.name), it.colour == rival.colour)
    )
