"""The two seats: who plays next, whichever game it is.

Each change names a person, and says how things should end up. So it does no harm when it comes
twice, or from a page that was drawn before another phone changed the seats.

A robot only borrows a seat, for the D20 game. Whoever has that seat keeps it for all that takes
two people, and is back when the robot leaves.
"""

from collections.abc import Sequence
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from companion.db import preferences
from companion.db.things import DefaultName
from companion.people import ages, robots, store
from companion.people.default_names import STAND_INS
from companion.people.store import NEW, Pair, Person, UnknownPerson
from companion.rules.core import COLOURS, SEATS, Seat, other, with_one
from companion.rules.text import is_same_name

# They fill the empty seats, so that a first game needs no typing.
_STAND_INS = (
    Person(NEW, "", "red", "fire", default_name=DefaultName.RED),
    Person(NEW, "", "blue", "water", default_name=DefaultName.BLUE),
)

_ROBOT = "robot"  # among the preferences


class _SeatedRobot(Struct, frozen=True):
    face: str = ""  # empty while no robot plays
    seat: Seat = 0


def current(db: Connection) -> Pair:
    """Return the two people who are seated. A stand-in fills an empty seat."""
    near, far = store.seated(db)
    near = near or _stand_in(db, 0, far)
    return near, far or _stand_in(db, 1, near)


def with_robot(db: Connection) -> Pair:
    """Return the two who play the next D20 game, of whom one may be a robot."""
    seated = preferences.recall(db, _ROBOT, _SeatedRobot())
    robot = robots.with_face(db, seated.face)
    return with_one(current(db), seated.seat, robot) if robot else current(db)


def keep(db: Connection, pair: Pair) -> Pair:
    """Seat two players. A stand-in or a new robot is stored, and nobody is changed."""
    near, far = (_with_id(db, each) for each in pair)
    _seat_robot(db, _SeatedRobot())
    for seat, each in enumerate((near, far)):
        if each.is_robot:
            _seat_robot(db, _SeatedRobot(each.emblem, seat))
        else:
            store.seat(db, seat, each.id)
    return near, far


def stored(db: Connection, person: Person) -> Person:
    """Return a person with an id. A stand-in is stored for that, and keeps its seat."""
    if person.id != NEW:
        return person
    seat, saved = current(db).index(person), store.save(db, person)
    store.seat(db, seat, saved.id)
    return saved


def key_of(person: Person) -> str:
    """Return what a form calls a person: their id, which stand-in they are, or a robot's face."""
    if person.is_robot:
        return person.emblem
    return person.default_name.value if person.id == NEW else str(person.id)


def called(pair: Pair, key: str) -> Person | None:
    """Return whichever of the two a form means, even if its stand-in has played since."""
    for person in pair:
        if key == key_of(person) or (key in STAND_INS and key == person.default_name):
            return person
    return None


def as_shown(pair: Pair, keys: Sequence[str]) -> Pair | None:
    """Return the two in the order in which a form showed them, or None if it showed anyone else."""
    near, far = (called(pair, key) for key in keys)
    return (near, far) if near and far and near != far else None


def candidates(db: Connection, seat: int) -> list[Person]:
    """List whoever sits there, whoever sits opposite, and then everyone else."""
    pair = current(db)
    others = (each for each in store.every(db) if each not in pair)
    return [pair[seat], pair[other(seat)], *others]


def newcomer(db: Connection, seat: int) -> Person:
    """Suggest looks for someone new: those of an unused stand-in, or else like nobody else's."""
    sitter, *others = candidates(db, seat)
    if sitter.id == NEW:
        return Person(NEW, "", sitter.colour, sitter.emblem)
    return store.newcomer([sitter, *others])


def give(db: Connection, seat: int, person: Person) -> None:
    """Seat a person or a robot. If they sat opposite, the two change places.

    A second robot takes the seat of the first, so that none ever plays itself.
    """
    pair, playing = current(db), with_robot(db)
    robot_seat = robots.seat_in(playing)
    if person.is_robot:
        _seat_robot(db, _SeatedRobot(person.emblem, seat if robot_seat is None else robot_seat))
        return
    if person == pair[other(seat)]:
        _swap(db, pair)
    elif person.id != NEW:
        store.seat(db, seat, person.id)
    if robot_seat == seat:
        changes_places = person == pair[other(seat)]
        moved = _SeatedRobot(playing[seat].emblem, other(seat))
        _seat_robot(db, moved if changes_places else _SeatedRobot())


def who_makes_room(db: Connection) -> Person | None:
    """Return who gives up their seat for someone who is given a deck. None if a seat is empty."""
    return store.seated(db)[_seat_to_spare(db, with_robot(db))]


def give_deck(db: Connection, person: Person, deck_id: int) -> None:
    """Make a deck a person's usual one, and seat them."""
    pair = with_robot(db)
    seat = pair.index(person) if person in pair else _seat_to_spare(db, pair)
    store.seat(db, seat, store.save(db, replace(person, deck_id=deck_id)).id)


def person_called(db: Connection, key: str) -> Person:
    """Return whom a form means by a `key_of`. Raises UnknownPerson."""
    is_id = key.isascii() and key.isdecimal() and len(key) < 10
    person = store.find(db, int(key)) if is_id else called(current(db), key)
    if person is None:
        raise UnknownPerson
    return person


def player_called(db: Connection, key: str) -> Person:
    """Return the person or the robot that a form means. Raises UnknownPerson."""
    return robots.with_face(db, key) or person_called(db, key)


def told_apart(pair: Pair) -> Pair:
    """Return two players in different colours. A robot borrows another, or else the second does."""
    if pair[0].colour != pair[1].colour:
        return pair
    seat = 0 if pair[0].is_robot else 1
    colour = next(each for each in COLOURS if each != pair[seat].colour)
    return with_one(pair, seat, replace(pair[seat], colour=colour))


def _with_id(db: Connection, person: Person) -> Person:
    if person.is_robot:
        return robots.stored(db, person)
    return store.save(db, person) if person.id == NEW else person


def _seat_robot(db: Connection, seated: _SeatedRobot) -> None:
    if seated != preferences.recall(db, _ROBOT, _SeatedRobot()):
        preferences.remember(db, _ROBOT, seated)


def _stand_in(db: Connection, seat: int, rival: Person | None) -> Person:
    own_first = _STAND_INS[seat], _STAND_INS[other(seat)]
    choices = [_as_known(db, each) for each in own_first]
    if rival is None:
        return choices[0]
    return min(
        choices, key=lambda it: (is_same_name(it.name, rival.name), it.colour == rival.colour)
    )


def _as_known(db: Connection, stand_in: Person) -> Person:
    """The stand-in as it is stored, or whoever has typed its name, or else a new one."""
    name = str(STAND_INS[stand_in.default_name])
    known = store.with_default_name(db, stand_in.default_name) or store.named(db, name)
    return known or replace(stand_in, name=name)


def _seat_to_spare(db: Connection, pair: Pair) -> int:
    """An empty one, or else that of whoever does not start. A robot stays."""
    if (robot_seat := robots.seat_in(pair)) is not None:
        return other(robot_seat)
    if None in (seated := store.seated(db)):
        return seated.index(None)
    return other(ages.younger_seat(db, pair[0].id, pair[1].id) or 0)


def _swap(db: Connection, pair: Pair) -> None:
    """A stand-in is stored only if it would not follow."""
    swapped = pair[1], pair[0]
    for seat in SEATS:
        if swapped[seat].id != NEW:
            store.seat(db, seat, swapped[seat].id)
    if current(db) != swapped:
        keep(db, swapped)
