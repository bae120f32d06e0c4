"""Changing one seat of the line-up.

Each change names a person, and says how things should end up. So it does no harm when it comes
twice, or from a page that was drawn before another phone changed the line-up.
"""

from sqlite3 import Connection

from msgspec.structs import replace

from companion.games import Games
from companion.household import ages, lineup
from companion.household.people import UnknownPerson, add_once
from companion.rules.core import SEATS, other
from companion.store import people
from companion.store.people import NEW, Pair, Person


class Seats:
    def __init__(self, games: Games) -> None:
        self._database = games.database

    def candidates(self, seat: int) -> list[Person]:
        """Whoever sits there, whoever sits opposite, and then everyone else."""
        with self._database.reading() as db:
            pair = lineup.current(db)
            others = (each for each in people.every(db) if each not in pair)
            return [pair[seat], pair[other(seat)], *others]

    def newcomer(self, seat: int) -> Person:
        """Like a stand-in who has never played, or else like nobody else."""
        sitter, *others = self.candidates(seat)
        if sitter.id == NEW:
            return Person(NEW, "", sitter.colour, sitter.emblem)
        return people.newcomer([sitter, *others])

    def give(self, seat: int, key: str) -> None:
        with self._database.writing() as db:
            _give(db, seat, _meant(db, key))

    def give_to_new(self, seat: int, new: Person) -> Person:
        """Raises NameTaken."""
        with self._database.writing() as db:
            _give(db, seat, added := add_once(db, new))
        return added

    def to_spare(self) -> Person | None:
        """Who gives up their seat for someone who is given a deck. None if a seat is empty."""
        with self._database.reading() as db:
            return people.seated(db)[_seat_to_spare(db, lineup.current(db))]

    def give_deck(self, key: str, deck_id: int) -> Person:
        """Make it their usual deck, and seat them."""
        with self._database.writing() as db:
            person, pair = _meant(db, key), lineup.current(db)
            seat = pair.index(person) if person in pair else _seat_to_spare(db, pair)
            people.seat(db, seat, people.save(db, replace(person, deck_id=deck_id)).id)
        return person


def _meant(db: Connection, key: str) -> Person:
    is_id = key.isascii() and key.isdecimal() and len(key) < 10
    if person := people.find(db, int(key)) if is_id else lineup.called(lineup.current(db), key):
        return person
    raise UnknownPerson


def _seat_to_spare(db: Connection, pair: Pair) -> int:
    """An empty one, or else that of whoever does not start."""
    if None in (seated := people.seated(db)):
        return seated.index(None)
    return other(ages.younger_seat(db, pair[0].id, pair[1].id) or 0)


def _give(db: Connection, seat: int, person: Person) -> None:
    pair = lineup.current(db)
    if person == pair[other(seat)]:
        _swap(db, pair)
    elif person.id != NEW:
        people.seat(db, seat, person.id)


def _swap(db: Connection, pair: Pair) -> None:
    """A stand-in is stored only if it would not follow."""
    swapped = pair[1], pair[0]
    for seat in SEATS:
        if swapped[seat].id != NEW:
            people.seat(db, seat, swapped[seat].id)
    if lineup.current(db) != swapped:
        lineup.keep(db, swapped)
